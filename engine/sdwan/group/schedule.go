package group

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// scheduler orders a draft's changes, and finds the deploys that they call for.
type scheduler struct {
	*Session
	sorted
	sources *sources
	after   projection
	// needsAfter gives the variables of groups as the run leaves them.
	needsAfter needs
	// edited holds the changes to profiles, features, custom applications and groups, by key.
	edited map[string]*engine.Change
	// own holds the changes to routers' places, and retagged the routers whose tags give them another role.
	own      map[seatKey]*engine.Change
	retagged map[string]bool
	// unsettled holds the engine's verifications of routers that no check has taken over.
	unsettled map[seatKey]*engine.Change
	// causes holds, by group or profile, the keys of the edits that reach it.
	causes map[string][]string

	// debts are the entries that the ledger gets ahead of the first write.
	debts  map[seatKey]func(*seatState)
	checks []*check
	// placed holds the seats that the plan deploys to or verifies.
	placed map[seatKey]bool
	plan   []engine.Transaction
}

// sorted is a draft's changes by the part that they play.
type sorted struct {
	writes, removals, taggings, leaves []*engine.Change
	joins                              map[string][]*engine.Change // by kind of group
	activation                         *engine.Change
	verifications                      []*engine.Change
}

// Schedule returns two runs of transactions, between which those of templates go, since a router may move either way.
// The first stores all edits, which changes no router, and takes routers out of groups. The second puts routers
// in groups, deploys each kind of group in turn, and deletes what has been in use until then.
func (s *Session) Schedule(ctx context.Context, changes []*engine.Change) (first, second []engine.Transaction, err error) {
	s.draft, s.hasPlanned = s.fleet.Draft, true
	p := &scheduler{
		Session: s, sources: s.newSources(), after: s.newProjection(), edited: map[string]*engine.Change{},
		own: map[seatKey]*engine.Change{}, retagged: map[string]bool{}, causes: map[string][]string{},
		unsettled: map[seatKey]*engine.Change{}, debts: map[seatKey]func(*seatState){}, placed: map[seatKey]bool{},
	}
	p.needsAfter = s.newNeeds(p.after, s.partsAfter)
	p.sort(changes)
	p.updateStates()
	if err := p.prove(ctx); err != nil {
		return nil, nil, err
	}
	clashing, early, late := p.splitRemovals()
	roleTags, otherTags := p.splitTags()
	p.addBatches(clashing, p.deleteParts)
	p.addBatches(p.writes, p.writeParts)
	p.addBatches(early, p.deleteParts)
	p.add("tags", roleTags, p.writeTags)
	p.addLeaves()
	first, p.plan = p.plan, nil

	if err := p.findHubs(ctx); err != nil {
		return nil, nil, err
	}
	for _, kind := range groupKinds {
		p.addBatches(p.joins[kind], p.join)
		if err := p.addDeploys(ctx, kind); err != nil {
			return nil, nil, err
		}
	}
	p.addBatches(late, p.deleteParts)
	p.add("tags", otherTags, p.writeTags)
	p.addVerifications()
	p.addCaveats()
	return first, p.plan, nil
}

// Label lets selectors pick the routers that the model lacks.
func (s *Session) Label() {
	labels := map[string][]engine.Label{}
	for _, g := range s.groupsWhere(func(g *group) bool { return g.kind != document.TopologyGroup }) {
		for _, one := range g.seats {
			labels[one.ID] = append(labels[one.ID], document.GroupLabel(g.Name))
		}
	}
	for id, groups := range labels {
		s.fleet.LabelOther(s.fleet.Devices[id], groups...)
	}
}

func (p *scheduler) sort(changes []*engine.Change) {
	p.joins = map[string][]*engine.Change{}
	for _, c := range changes {
		switch {
		case c.Action == engine.Verify:
			if p.verifications = append(p.verifications, c); isMember(c.Kind) {
				p.unsettled[seatKeyOf(c.Kind, c.Key)] = c
			}
		case c.Kind == document.RouterTagKind:
			p.taggings = append(p.taggings, c)
		case c.Kind == document.TopologyActivationKind:
			p.activation = c
		case isMember(c.Kind) && c.Action == engine.Delete:
			p.own[seatKeyOf(c.Kind, c.Key)], p.leaves = c, append(p.leaves, c)
		case isMember(c.Kind):
			key := seatKeyOf(c.Kind, c.Key)
			p.own[key], p.joins[key.kind] = c, append(p.joins[key.kind], c)
			p.sendSecrets(c)
		case c.Action == engine.Delete:
			p.edited[c.Key], p.removals = c, append(p.removals, c)
		default:
			p.edited[c.Key], p.writes = c, append(p.writes, c)
			fleet.SendNewSecrets(c)
		}
	}
}

// updateStates has the ledger keep what the plan has learnt, and drop what no longer holds.
func (p *scheduler) updateStates() {
	for key := range p.draft.DriverState {
		holder, isFeatures := strings.CutPrefix(key, featuresKey)
		gone := isFeatures && holder != document.CustomApplication && p.catalog.byUUID[holder] == nil
		if (isFeatures || key == quirksKey) && !p.hasOnlyTags() && (gone || len(p.model.Objects) == 0 && !p.undoing) {
			delete(p.draft.DriverState, key)
		}
	}
	for holder := range p.catalog.held {
		if states := p.featureStates(holder); states != nil {
			p.draft.DriverState.Set(featuresKey+holder, states)
		}
	}
	for key, state := range p.states {
		p.fleet.Interrupted = p.fleet.Interrupted || state.Owed
		if one := p.seats[key]; one == nil || !state.Owed && !p.undoing && p.own[key] == nil && !p.sources.concerns(one) {
			delete(p.states, key)
			delete(p.draft.DriverState, key.String())
		}
	}
	for id, m := range p.model.Members {
		if key := (seatKey{m.Kind, m.Router}); p.wanted[id] != nil {
			was := p.states[key]
			if now := p.withModel(m, was, p.own[key] == nil); !now.saysSameOfModel(was) {
				p.setState(key, now)
			}
		}
	}
}

// withModel adds to an entry what Manager does not keep. Unless the seat matches the model, the old values may still be the stored ones.
func (p *scheduler) withModel(m *document.Member, state seatState, matches bool) seatState {
	if !p.undoing || state.Group == "" {
		state.Paused = m.Paused
	}
	if matches || state.Group == "" {
		state.Group, state.Label, state.Spellings = m.GroupID(), m.Object.Attributes.Get(document.LabelAttribute), nil
	}
	state.Spellings = spellings(m, state.Spellings)
	return state
}

func (p *scheduler) setState(key seatKey, state seatState) {
	p.states[key] = state
	p.draft.DriverState.Set(key.String(), state)
}

// splitRemovals finds when each delete can go. A removal must reach the routers too, so it goes before the deploys,
// unless a group that is deleted uses it until its routers have moved. One that may clash with a new feature goes before the writes.
func (p *scheduler) splitRemovals() (clashing, early, late []*engine.Change) {
	var dying []string
	kept := map[string]bool{}
	for key := range p.groups {
		if c := p.edited[key]; c != nil && c.Action == engine.Delete {
			dying = append(append(dying, key), p.partsNow(key).Profiles...)
			continue
		}
		for _, profile := range p.partsAfter(key).Profiles {
			kept[profile] = profile != document.PolicyObjectProfile
		}
	}
	waits := map[string]bool{}
	for _, key := range fleet.Reach(p.catalog.Below, slices.DeleteFunc(dying, func(key string) bool { return kept[key] })...) {
		waits[key] = true
	}
	first := p.findClashes()
	for _, c := range p.removals {
		switch {
		case first[c.Key]:
			c.Stage, clashing = engine.ReleaseStage, append(clashing, c)
		case waits[c.Key]:
			late = append(late, c)
		default:
			early = append(early, c)
		}
	}
	return clashing, early, late
}

// findClashes picks the features that a new one of the same kind or name takes over from, such as a renamed VPN, if nothing else uses them.
func (p *scheduler) findClashes() map[string]bool {
	type place struct{ parent, what string }
	created, first := map[place]bool{}, map[string]bool{}
	for _, c := range p.writes {
		if c.Action == engine.Create && c.Object.Parent != "" {
			created[place{c.Object.Parent, p.model.Profiles.Name(c.Key)}] = true
			created[place{c.Object.Parent, c.Kind}] = c.Object.Parent != document.PolicyObjectProfile
		}
	}
	users := map[string][]string{}
	for _, id := range slices.Sorted(maps.Keys(p.draft.Live)) {
		for _, used := range p.draft.Live[id].Uses {
			if p.edited[used] != nil {
				users[used] = append(users[used], id)
			}
		}
	}
	for _, c := range p.removals {
		n := p.catalog.byKey[c.Key]
		if n == nil || !created[place{n.parent, c.Kind}] && !created[place{n.parent, n.name}] {
			continue
		}
		inside := fleet.Reach(p.catalog.childrenOf, c.Key)
		outsider := func(user string) bool { return !slices.Contains(inside, user) && !first[user] }
		if !slices.ContainsFunc(inside, func(key string) bool { return slices.ContainsFunc(users[key], outsider) }) {
			for _, key := range inside {
				first[key] = true
			}
		}
	}
	return first
}

// splitTags puts off taking a tag from a router, unless it gives the router its role. A group that is deleted may name it until then.
func (p *scheduler) splitTags() (early, late []*engine.Change) {
	for _, c := range p.taggings {
		router, tag := document.TagOf(c.Key)
		_, isRole := p.partsAfter(p.groupAfter(seatKey{document.ConfigurationGroup, router})).Roles[tag]
		if isRole && !p.hasLabels() {
			p.retagged[router] = true
		}
		if isRole || c.Action == engine.Create {
			early = append(early, c)
		} else {
			late = append(late, c)
		}
	}
	return early, late
}

// groupAfter is the key of the group that a device will be in, or "".
func (p *scheduler) groupAfter(key seatKey) string {
	switch c, now := p.own[key], p.seats[key]; {
	case c != nil && c.Action == engine.Delete:
		return ""
	case c != nil:
		return p.model.Members[c.Key].GroupID()
	case now != nil:
		return now.group.key
	}
	return ""
}

type job func(context.Context, *engine.Journal, []*engine.Change) error

func (p *scheduler) add(name string, changes []*engine.Change, do job) {
	if len(changes) > 0 {
		p.plan = append(p.plan, p.fleet.Transaction(name, changes, func(ctx context.Context, journal *engine.Journal) error { return do(ctx, journal, changes) }))
	}
}

// addBatches makes a transaction of each stage's changes.
func (p *scheduler) addBatches(changes []*engine.Change, do job) {
	for batch := range fleet.ByStage(changes) {
		p.add(batch[0].Stage, batch, do)
	}
}

// addLeaves takes routers out of their policy groups first.
func (p *scheduler) addLeaves() {
	for _, kind := range []string{document.RouterPolicyKind, document.RouterKind} {
		leaves := slices.DeleteFunc(slices.Clone(p.leaves), func(c *engine.Change) bool { return c.Kind != kind })
		for _, c := range leaves {
			if c.Reason == "" && kind == document.RouterKind {
				c.Reason = "it leaves its group, and goes to CLI mode"
			}
		}
		p.add("leave", leaves, p.leave)
	}
}

// owe records, once and ahead of the run's first write, each deploy that the run's writes call for.
func (p *scheduler) owe(ctx context.Context, journal *engine.Journal) error {
	if p.debts == nil {
		return nil
	}
	if err := p.recheckReach(ctx); err != nil {
		return err
	}
	for key, change := range p.debts {
		p.remember(journal, key, change)
	}
	p.debts = nil
	return journal.Save(ctx)
}
