package engine

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/schema"
)

// PlanFormat numbers the JSON form of a plan.
const PlanFormat = 1

// Plan is everything that an apply would do, as data. Its JSON holds no secret.
type Plan struct {
	Format int     `json:"format"`
	Stages []Stage `json:"stages"`
	// Controllers are those that the plan is for, and Ledger says where its ledger is kept.
	Controllers []Target `json:"controllers,omitempty"`
	Ledger      string   `json:"ledger,omitempty"`
	// Undoes is the number of the run that the plan takes back.
	Undoes int `json:"undoes,omitempty"`
	// Findings and Policies are filled in by whoever runs the policies.
	Findings []Finding `json:"findings"`
	Policies []string  `json:"policies,omitempty"`
	Guards   []Guard   `json:"guards,omitempty"`
	// Guarded says where in the model each of the guards' objects is.
	Guarded map[string]ModelPlace `json:"-"`
	// Impact is set if a controller can say whom the changes affect.
	Impact *Impact `json:"impact,omitempty"`
	// Warnings are about the model; Notes come from the drivers.
	Warnings schema.Problems `json:"warnings,omitempty"`
	Notes    []Note          `json:"notes,omitempty"`
	// Unmanaged lists what lies inside managed objects but was never in the model.
	Unmanaged []Subject `json:"unmanaged,omitempty"`
	// Unverified lists write-only secrets that converge has never sent.
	Unverified []UnverifiedSecret `json:"unverified,omitempty"`
	// Unset lists the secrets that were not compared, since their variables have no value.
	Unset   []UnsetSecret `json:"unset,omitempty"`
	Skipped []Skipped     `json:"skipped,omitempty"`
	// Only holds the selectors that narrow the run.
	Only []string `json:"only,omitempty"`
	// MadeUp lists what a sandbox pretends to have, since the model names it without defining it.
	MadeUp []string `json:"made_up,omitempty"`
	// Postponed is set if work is owed that this plan leaves for a later run, such as the rest of a pilot.
	Postponed bool `json:"postponed,omitempty"`
	// Caveats are sentences about what the run leaves unseen.
	Caveats []string `json:"caveats,omitempty"`
	// Objects counts what the run covers. Adopted counts those that already match and
	// will enter the ledger, and Forgotten those that will leave it untouched.
	Objects   int `json:"objects"`
	Adopted   int `json:"adopted"`
	Forgotten int `json:"released"`

	unfedEdits func() []Field
}

// Target is a controller that a plan is for.
type Target struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	Release string `json:"release,omitempty"`
}

// ModelPlace is an object's path or, if Inside is set, that of the nearest one that holds it.
type ModelPlace struct {
	Path   string
	Inside bool
}

// Versioned is a Session that knows its controller's release.
type Versioned interface {
	// Release makes no request. It is empty if the controller has not said.
	Release() string
}

// Stage is a run of changes on one controller. A name may recur, as with push rounds.
type Stage struct {
	Controller string    `json:"controller"`
	Name       string    `json:"name"`
	Changes    []*Change `json:"changes"`
}

// Severities of a finding.
const (
	Deny = "deny"
	Warn = "warn"
)

// Finding is a policy's objection.
type Finding struct {
	Policy   string     `json:"policy"`
	Severity string     `json:"severity"`
	Message  string     `json:"message"`
	ID       string     `json:"id,omitempty"`
	Path     string     `json:"path,omitempty"`
	Source   schema.Pos `json:"source,omitzero"`
	// Waived is the reason of the waiver that excuses the finding.
	Waived string `json:"waived,omitempty"`
}

// Denies reports whether the finding stops an apply.
func (f Finding) Denies() bool { return f.Severity == Deny && f.Waived == "" }

// Note is something that a driver wants people to know.
type Note struct {
	Controller string `json:"controller"`
	Message    string `json:"message"`
}

// UnverifiedSecret is an attribute that may or may not hold the model's value.
type UnverifiedSecret struct {
	Subject
	Attribute string     `json:"attribute"`
	Source    schema.Pos `json:"source"`
}

// Skipped is a skip entry that is in force.
type Skipped struct {
	Selector string `json:"selector"`
	Reason   string `json:"reason"`
	Expires  string `json:"expires,omitempty"`
	// IDs lists what the entry leaves alone.
	IDs []string `json:"ids"`
}

// Changes yields every change in running order.
func (p *Plan) Changes() iter.Seq[*Change] {
	return func(yield func(*Change) bool) {
		for _, stage := range p.Stages {
			for _, change := range stage.Changes {
				if !yield(change) {
					return
				}
			}
		}
	}
}

// Count returns how many changes there are of each action.
func (p *Plan) Count() map[Action]int {
	counts := map[Action]int{}
	for change := range p.Changes() {
		counts[change.Action]++
	}
	return counts
}

// UnfedEdits lists the edited keys that are no attribute of any object, and yet may shape several.
func (p *Plan) UnfedEdits() []Field {
	if p.unfedEdits == nil {
		return nil
	}
	return p.unfedEdits()
}

// Empty reports whether the controllers already match the model.
func (p *Plan) Empty() bool { return len(p.Stages) == 0 }

// Denied reports whether a policy stops the apply.
func (p *Plan) Denied() bool { return slices.ContainsFunc(p.Findings, Finding.Denies) }

// add puts a change in the last stage, or in a new one if that is not its own.
func (p *Plan) add(controller string, change *Change) {
	last := len(p.Stages) - 1
	if last < 0 || p.Stages[last].Controller != controller || p.Stages[last].Name != change.Stage {
		p.Stages, last = append(p.Stages, Stage{Controller: controller, Name: change.Stage}), last+1
	}
	p.Stages[last].Changes = append(p.Stages[last].Changes, change)
}

// describe says what a finished plan is for, and ties its changes to the YAML.
func (r *Run) describe(plan *Plan) {
	plan.Ledger, plan.Guarded = r.options.LedgerName, map[string]ModelPlace{}
	var edits []*edit
	before := r.ledger.Unfed
	plan.unfedEdits = sync.OnceValue(func() (fields []Field) {
		for _, e := range edits {
			fields = append(fields, e.unfedEdits(before, r.Graph.unfed())...)
		}
		return slices.DeleteFunc(unique(fields), r.isBesideTheRun())
	})
	for _, c := range r.controllers {
		target := Target{Name: c.name, Address: c.identity[0]}
		if versioned, able := c.session.(Versioned); able {
			target.Release = versioned.Release()
		}
		plan.Controllers, plan.Postponed = append(plan.Controllers, target), plan.Postponed || c.draft.postponed
		if writes := slices.DeleteFunc(slices.Collect(c.scheduled), func(change *Change) bool { return !change.Writes() }); len(writes) > 0 {
			e := r.newEdit(c.draft)
			e.tie(writes)
			if r.undo == nil && e.remembersKeys() { // An undo has no model.
				edits = append(edits, e)
			}
		}
		plan.placeGuarded(c.draft)
	}
}

// isBesideTheRun picks the fields in an item that the run leaves out, while it covers another item of that list.
func (r *Run) isBesideTheRun() func(Field) bool {
	covered := map[string]bool{}
	cover := func(path string) {
		if item := schema.OutermostItem(path); !covered[item] {
			covered[item], covered[schema.Enclosing(item)] = true, true
		}
	}
	for _, c := range r.controllers {
		for _, object := range c.draft.Objects {
			cover(object.Path)
		}
		for _, record := range c.draft.Removed {
			cover(record.Path)
		}
	}
	return func(field Field) bool {
		item := schema.OutermostItem(field.Path)
		return !r.selection.coversAll() && !covered[item] && covered[schema.Enclosing(item)]
	}
}

// placeGuarded finds the model's path for the lines of each guard. A line is an id, or starts with one.
func (p *Plan) placeGuarded(d *Draft) {
	for _, guard := range p.Guards {
		for _, line := range guard.Objects {
			place, found := d.placeOf(line)
			if id, _, more := strings.Cut(line, " "); more && !found {
				place, found = d.placeOf(id)
			}
			if found {
				p.Guarded[line] = place
			}
		}
	}
}
