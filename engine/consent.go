package engine

import (
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/nacconverge/nacconverge/plugins/sdk/selector"
	"github.com/nacconverge/nacconverge/schema"
)

// MaxDeletes is how many objects a plan may delete without consent.
const MaxDeletes = 100

// The guards that consent can lift.
const (
	GuardTraffic           = "traffic"
	GuardManyDeletes       = "many-deletes"
	GuardIgnoredKeys       = "ignored-keys"
	GuardOtherPaths        = "other-paths"
	GuardOtherOrchestrator = "other-orchestrator"
	GuardLostFile          = "lost-file"
	GuardTakeover          = "takeover"
	GuardOtherLedger       = "other-ledger"
	GuardLiveTraffic       = "live-traffic"
	GuardUnexplainedPush   = "unexplained-push"
	GuardExclusive         = "exclusive"
	GuardUndone            = "undone"
	GuardChangedSince      = "changed-since"
)

var consentGuards = []string{
	GuardTraffic, GuardManyDeletes, GuardIgnoredKeys, GuardOtherPaths, GuardOtherOrchestrator,
	GuardLostFile, GuardTakeover, GuardOtherLedger, GuardChangedSince, GuardLiveTraffic, GuardUnexplainedPush, GuardExclusive, GuardUndone,
}

// guardPrefix starts the consent that names a guard, not objects.
const guardPrefix = "guard="

// GuardConsent lifts one guard.
func GuardConsent(name string) Selectors {
	return Selectors{{form: selector.Parse(guardPrefix + name)}}
}

// CheckConsent refuses a consent that names a guard which does not exist, or which nothing lifts.
func CheckConsent(consent Selectors) error {
	for _, text := range consent.Strings() {
		if name, namesGuard := strings.CutPrefix(text, guardPrefix); namesGuard && !slices.Contains(consentGuards, name) {
			return fmt.Errorf("--allow %s: consent lifts no guard of that name%s", text, schema.Suggest(name, consentGuards))
		}
	}
	return nil
}

// NeedsConsent reports whether a guard is waiting for consent.
func (p *Plan) NeedsConsent() bool { return slices.ContainsFunc(p.Guards, Guard.waits) }

func (g Guard) waits() bool { return g.Consent && !g.Allowed }

// Allow lifts each guard that the consent names, or whose objects it all covers.
func (p *Plan) Allow(consent Selectors) {
	for i := range p.Guards {
		guard := &p.Guards[i]
		guard.Allowed = guard.Allowed || guard.liftedBy(consent)
	}
}

// AllowEach lifts every guard that consent can lift, for a person who has seen them.
func (p *Plan) AllowEach() {
	for i := range p.Guards {
		p.Guards[i].Allowed = p.Guards[i].Consent
	}
}

func (g Guard) liftedBy(consent Selectors) bool {
	if g.Name == GuardUndone { // A pipeline that always passes all would make the bad change again by itself.
		consent = slices.DeleteFunc(slices.Clone(consent), func(s Selector) bool { return s.String() == "all" })
	}
	uncovered := func(subject Subject) bool { return !consent.Matches(subject) }
	return g.Consent && (slices.Contains(consent.Strings(), guardPrefix+g.Name) || !slices.ContainsFunc(g.Subjects, uncovered))
}

// narrowestConsent lists the outermost places that a guard is about or, if they are many, names the guard.
func (g Guard) narrowestConsent() []string {
	const mostPlaces = 4
	whole := []string{guardPrefix + g.Name}
	subjects := slices.SortedFunc(slices.Values(g.Subjects), func(a, b Subject) int { return len(a.Path) - len(b.Path) })
	var consent Selectors
	for _, subject := range subjects {
		if consent.Matches(subject) {
			continue
		}
		selector, err := ParseSelector(subject.Path)
		if err != nil || !selector.Matches(subject) {
			selector, err = ParseSelector(subject.ID)
		}
		if consent = append(consent, selector); err != nil || !selector.Matches(subject) || len(consent) > mostPlaces {
			return whole
		}
	}
	return slices.Sorted(slices.Values(consent.Strings()))
}

// AllowFlags spells consents as they are typed in a shell.
func AllowFlags(consent []string) string {
	var words []string
	for _, text := range consent {
		words = append(words, "--allow", shellescape.Quote(text))
	}
	return strings.Join(words, " ")
}

// requirements gathers what needs consent, as one guard for each name.
type requirements []Guard

func (r *requirements) add(name, message string, subjects ...Subject) {
	if len(subjects) == 0 {
		return
	}
	at := slices.IndexFunc(*r, func(guard Guard) bool { return guard.Name == name })
	if at < 0 {
		at, *r = len(*r), append(*r, Guard{Name: name, Message: message, Consent: true})
	}
	guard := &(*r)[at]
	if !strings.Contains(guard.Message, message) {
		guard.Message += "; " + message
	}
	guard.Subjects = append(guard.Subjects, subjects...)
}

func (r requirements) guards() []Guard {
	for i := range r {
		guard := &r[i]
		guard.Subjects = unique(guard.Subjects)
		for _, subject := range guard.Subjects {
			guard.Objects = append(guard.Objects, subject.ID)
		}
		guard.Allow = guard.narrowestConsent()
	}
	return r
}

func subjectsOf(changes []*Change) []Subject {
	subjects := make([]Subject, len(changes))
	for i, change := range changes {
		subjects[i] = change.Subject()
	}
	return subjects
}

// requiredConsent finds what in a run's plan is a surprise, or is in use.
func (r *Run) requiredConsent(plan *Plan) []Guard {
	var required requirements
	if r.undo == nil {
		r.requireForModel(plan, &required)
	} else {
		r.requireForUndo(&required)
	}
	for change := range plan.Changes() {
		if overwrites(change) && change.Live != nil && change.Live.Foreign != "" {
			required.add(GuardOtherOrchestrator, "the plan changes objects that "+change.Live.Foreign+" marks as its own", change.Subject())
		}
	}
	for _, c := range r.controllers {
		for _, guard := range c.draft.required {
			required.add(guard.Name, guard.Message, guard.Subjects...)
		}
	}
	return required.guards()
}

// requireForUndo asks less: what the run created is expected to go, and the model has no part in it.
func (r *Run) requireForUndo(required *requirements) {
	for _, c := range r.controllers {
		for _, change := range c.draft.Changes {
			if change.Writes() && c.draft.changedSinceRun(change) {
				required.add(GuardChangedSince, fmt.Sprintf("these objects have changed since run %d", r.undo.run.Number), change.Subject())
			}
		}
	}
}

func (r *Run) requireForModel(plan *Plan, required *requirements) {
	where := func(needs func(*Change) bool) (subjects []Subject) {
		for change := range plan.Changes() {
			if change.Writes() && needs(change) {
				subjects = append(subjects, change.Subject())
			}
		}
		return subjects
	}
	required.add(GuardTraffic, "the plan deletes, replaces or cuts off objects that carry traffic", where((*Change).cutsTraffic)...)
	if deletes := where(func(c *Change) bool { return c.Action == Delete }); len(deletes) > MaxDeletes {
		required.add(GuardManyDeletes, fmt.Sprintf("the plan deletes %d objects, more than %d", len(deletes), MaxDeletes), deletes...)
	}
	removals := where(func(c *Change) bool { return c.Object == nil })
	if r.Graph.Model.IgnoredKeys > 0 {
		required.add(GuardIgnoredKeys, "unknown keys are being ignored, and a mistyped key reads as a removal", removals...)
	}
	if last := r.ledger.Paths; last != nil && !slices.Equal(r.options.Paths, last) {
		required.add(GuardOtherPaths, fmt.Sprintf("the last apply read %s, not %s, and a file left out reads as a removal",
			strings.Join(last, ", "), strings.Join(r.options.Paths, ", ")), removals...)
	}
	r.requireForLostFiles(required)
	required.add(GuardTakeover, "the plan adopts objects that exist already, and would change or drop values that the model does not state; "+
		"to keep those values, write them in the model", where((*Change).takesOver)...)
	r.requireForOtherLedgers(required)
	required.add(GuardChangedSince, "the plan deletes objects that someone has changed or made again since the ledger last saw them",
		where(func(c *Change) bool { return c.changedSince })...)
	required.add(GuardExclusive, "the plan deletes objects that were never in the model, since exclusive covers them",
		where(func(c *Change) bool { return c.Unmanaged })...)
	required.add(GuardUndone, "the plan makes changes again that were undone; correct the model, or consent by name, since --allow all does not lift this guard",
		where(func(c *Change) bool { return c.Undone != 0 })...)
}

func (c *Change) cutsTraffic() bool {
	return c.Action == Delete && c.kind.Traffic || c.Action != Create && c.kind.Cuts != nil && c.kind.Cuts(c)
}
