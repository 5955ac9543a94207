package group

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// round is a deploy to some devices, with its canaries and waves.
type round struct {
	name, kind string
	// activation is the change of the active topology group, or nil.
	activation *engine.Change
	targets    []*target
}

// target is one device's part in a round.
type target struct {
	fleet.Target
	key   seatKey
	group string
	// edits are the keys of those that call for the deploy.
	edits []string
	// whole is set if Manager deploys to all of the group's routers at once.
	whole bool
}

// fewEdits is how many a reason names.
const fewEdits = 3

// editsTo returns the keys of the run's edits that reach a group, before or after them, sorted.
func (p *scheduler) editsTo(group string) []string {
	if known, seen := p.causes[group]; seen {
		return known
	}
	var edits []string
	if c := p.edited[group]; c != nil && c.Action == engine.Update {
		edits = append(edits, group)
	}
	for _, profile := range slices.Concat(p.partsNow(group).Profiles, p.partsAfter(group).Profiles) {
		edits = append(edits, p.editsIn(profile)...)
	}
	p.causes[group] = slices.Compact(slices.Sorted(slices.Values(edits)))
	return p.causes[group]
}

func (p *scheduler) editsIn(profile string) []string {
	if known, seen := p.causes[profile]; seen || profile == document.PolicyObjectProfile || len(p.edited) == 0 {
		return known
	}
	both := func(key string) []string { return append(p.catalog.Below(key), p.after.Below(key)...) }
	p.causes[profile] = slices.DeleteFunc(fleet.Reach(both, profile), func(key string) bool { return p.edited[key] == nil })
	return p.causes[profile]
}

// addDeploys plans those of one kind of group.
func (p *scheduler) addDeploys(ctx context.Context, kind string) error {
	if kind == document.TopologyGroup && p.activation != nil {
		p.addActivation()
		return nil
	}
	var targets []*target
	var suspects []*seat
	for _, key := range p.seatsAfter(kind) {
		if reason, edits := p.reasonFor(key); reason != "" {
			targets = append(targets, p.newTargets(key, reason, edits)...)
		} else if one := p.seats[key]; p.mustVerify(one) {
			suspects = append(suspects, one)
		}
	}
	stale, err := p.findStale(ctx, kind, suspects)
	if err != nil {
		return err
	}
	if targets = append(targets, stale...); kind == document.PolicyGroup {
		targets = p.spreadPriority(targets)
	}
	if len(targets) > 0 {
		p.addGate()
	}
	for _, r := range p.roundsOf(kind, targets) {
		p.addRound(r)
	}
	return nil
}

// seatsAfter lists the seats of a kind that the groups concerned will have, ordered by group and device.
func (p *scheduler) seatsAfter(kind string) []seatKey {
	groups := map[seatKey]string{}
	for key, one := range p.seats {
		if key.kind == kind && one.group.concerned {
			groups[key] = p.groupAfter(key)
		}
	}
	for _, c := range p.joins[kind] {
		groups[seatKeyOf(c.Kind, c.Key)] = p.model.Members[c.Key].GroupID()
	}
	byGroup := map[string][]seatKey{}
	for key, group := range groups {
		if group != "" {
			byGroup[group] = append(byGroup[group], key)
		}
	}
	var keys []seatKey
	for _, group := range slices.Sorted(maps.Keys(byGroup)) {
		slices.SortFunc(byGroup[group], func(a, b seatKey) int { return cmp.Compare(a.device, b.device) })
		keys = append(keys, byGroup[group]...)
	}
	return keys
}

// joinsGroup reports whether the run puts a device in a group that it is not in yet.
func (p *scheduler) joinsGroup(key seatKey) bool {
	return p.groupAfter(key) != "" && (p.seats[key] == nil || p.seats[key].group.key != p.groupAfter(key))
}

// reasonFor says why the run's own writes call for a deploy to a device, or is "".
func (p *scheduler) reasonFor(key seatKey) (reason string, edits []string) {
	group := p.groupAfter(key)
	if p.joinsGroup(key) {
		return "it joins " + document.NameOf(group), nil
	}
	switch edits = p.editsTo(group); {
	case len(edits) == 1:
		return edits[0] + " changes", edits
	case len(edits) > 1:
		return engine.Abridged(edits, fewEdits) + " change", edits
	case p.own[key] != nil:
		return "its variables change", nil
	case key.kind == document.ConfigurationGroup && p.retagged[key.device]:
		return "its tags give it another role", nil
	case key.kind == document.PolicyGroup && p.joinsGroup(seatKey{document.ConfigurationGroup, key.device}):
		return "its configuration group changes", nil
	}
	return "", nil
}

// paused goes by the model even where the run leaves a router out. An undo has only the ledger.
func (p *scheduler) paused(key seatKey) bool {
	if m := p.model.Members[key.id()]; m != nil && !p.undoing && key.kind != document.TopologyGroup {
		return m.Paused
	}
	return p.states[key].Paused
}

// isBlank reports whether someone else has put a router in a configuration group and given it no values yet, so that nothing can be deployed to it.
func (p *scheduler) isBlank(one *seat) bool {
	return one != nil && one.key.kind == document.ConfigurationGroup && one.values[document.SystemIPVariable] == nil && p.wanted[one.key.id()] == nil
}

// stages reports whether a router is offline on purpose. One that has ever been verified is simply down.
func (p *scheduler) stages(key seatKey) bool {
	return p.states[key].Own == nil && p.fleet.Stages(p.fleet.Devices[key.device])
}

func (p *scheduler) deviceChange(action engine.Action, key seatKey, reason string) *engine.Change {
	c := p.fleet.DeviceChange(action, p.fleet.Devices[key.device], reason, p.stages(key))
	c.After[key.kind] = document.NameOf(p.groupAfter(key))
	return c
}

func (p *scheduler) newTarget(key seatKey, reason string) *target {
	if one := p.seats[key]; one != nil && !p.joinsGroup(key) && !p.undoing && !p.sources.isCurrent(one) {
		reason += fleet.Carries(p.states[key].Pending)
	}
	t := &target{key: key, group: p.groupAfter(key)}
	t.Target = fleet.Target{Device: p.fleet.Devices[key.device], Source: document.NameOf(t.group), Push: p.deviceChange(engine.Push, key, reason), Staged: p.stages(key)}
	return t
}

// newTargets returns the deploy that the run's writes call for, unless something keeps it from the device. Either way, it will be owed.
func (p *scheduler) newTargets(key seatKey, reason string, edits []string) []*target {
	d, one, left := p.fleet.Devices[key.device], p.seats[key], &p.fleet.Left
	switch {
	case p.isBlank(one):
		return nil
	case p.spares(key, edits):
		return nil
	}
	if one != nil && !p.joinsGroup(key) && !p.undoing && p.lacksOthersEdits(one) {
		reason += "; it also gets what was saved in Manager earlier and never deployed"
	}
	t, held := p.newTarget(key, reason), p.fleet.OutsidePilot(d) && p.own[key] == nil && !p.paused(key)
	t.edits, p.debts[key] = edits, p.debt(key, edits, held)
	switch {
	case p.paused(key):
		left.Paused = append(left.Paused, d.String())
	case held:
		left.Held = append(left.Held, d.String())
	case p.draft.Skips(t.Push) && d.IsController():
		p.fleet.Problem(p.edited[edits[0]], "Manager deploys a topology group to all controllers, so %s cannot be skipped alone", d)
	case p.draft.Skips(t.Push):
		left.Owed = append(left.Owed, d.String())
	case t.Staged && key.kind == document.PolicyGroup: // Manager takes no policy before the configuration has arrived.
		left.Staged = append(left.Staged, d.String())
	default:
		if len(edits) > 0 {
			p.checkNewVariables(one, edits)
		}
		p.placed[key] = true
		return []*target{t}
	}
	return nil
}

// lacksOthersEdits reports whether Manager holds something back from a router that no run of converge has stored.
func (p *scheduler) lacksOthersEdits(one *seat) bool {
	state := p.states[one.key]
	return !state.Owed && len(state.Pending) == 0 && !one.upToDate() && !p.sources.excuses(one)
}

// pendingName is how the ledger notes what one run has stored for a device.
func (p *scheduler) pendingName(key seatKey, edits []string) string {
	if p.own[key] != nil || p.retagged[key.device] {
		edits = append([]string{"its own values"}, edits...)
	}
	return engine.Abridged(edits, fewEdits)
}

func (p *scheduler) debt(key seatKey, edits []string, held bool) func(*seatState) {
	own, one, group := p.own[key], p.seats[key], p.groupAfter(key)
	current, name := one != nil && p.sources.isCurrent(one), p.pendingName(key, edits)
	// No fingerprint shows a new secret or a new tag.
	unseen := p.retagged[key.device] || p.joinsGroup(seatKey{document.ConfigurationGroup, key.device}) || own != nil && slices.ContainsFunc(own.Changed, own.Object.IsSecret)
	return func(state *seatState) {
		if current {
			state.Pending, state.Held = nil, false
		}
		if unseen {
			state.Verified, state.Sent = "", ""
		}
		if !p.undoing && name != "" {
			state.Pending = append(slices.Clip(state.Pending), name)
		}
		state.Group, state.Owed, state.Held = group, true, state.Held || held
	}
}

// spares plans for a device that an undo need not deploy to, because what it takes back never reached the device.
func (p *scheduler) spares(key seatKey, edits []string) bool {
	state, one := p.states[key], p.seats[key]
	last := len(state.Pending) - 1
	if !p.undoing || last < 0 || state.Pending[last] != p.pendingName(key, edits) || state.Verified == "" || p.joinsGroup(key) || one.upToDate() {
		return false
	}
	switch {
	case p.paused(key) || last > 0 && !state.Held:
		return false
	case last > 0:
		p.debts[key] = func(state *seatState) { state.Pending = state.Pending[:last] }
	default:
		p.addCheck(key, "the change that is undone never reached it", "").excused = true
	}
	return true
}

// roundsOf has a round for each set of edits if the rollout goes in steps, so that each edit has canaries. Those with hubs go last.
func (p *scheduler) roundsOf(kind string, targets []*target) (rounds []*round) {
	byEdits := map[string]*round{}
	for _, t := range targets {
		key, name := "", "deploy of "+strings.ReplaceAll(kind, "_", " ")+"s"
		if p.options.Rollout.InSteps() && len(t.edits) > 0 && kind != document.TopologyGroup {
			key, name = strings.Join(t.edits, "\n"), "deploy of "+engine.Abridged(t.edits, fewEdits)
		}
		if byEdits[key] == nil {
			byEdits[key] = &round{name: name, kind: kind}
			rounds = append(rounds, byEdits[key])
		}
		byEdits[key].targets = append(byEdits[key].targets, t)
	}
	hubs := map[*round]int{}
	for _, r := range rounds {
		if len(rounds) > 1 && slices.ContainsFunc(r.targets, func(t *target) bool { return p.fleet.IsHub(&t.Target) }) {
			hubs[r] = 1
		}
	}
	slices.SortStableFunc(rounds, func(a, b *round) int { return cmp.Compare(hubs[a], hubs[b]) })
	return rounds
}

func (p *scheduler) addRound(r *round) {
	fleet.Arrange(p.fleet, r.name, r.targets)
	// A request is for one group.
	slices.SortStableFunc(r.targets, func(a, b *target) int { return cmp.Or(cmp.Compare(a.Wave, b.Wave), cmp.Compare(a.group, b.group)) })
	var changes []*engine.Change
	if r.activation != nil {
		changes = append(changes, r.activation)
	}
	for _, t := range r.targets {
		changes = append(changes, t.Push)
	}
	p.add(r.name, changes, func(ctx context.Context, journal *engine.Journal, _ []*engine.Change) error {
		return p.deploy(ctx, journal, r)
	})
}

// addActivation plans the deploy that puts a topology group in force, or takes it out.
func (p *scheduler) addActivation() {
	r := &round{kind: document.TopologyGroup, activation: p.activation}
	var group string
	if p.activation.Action == engine.Delete {
		group = p.activeTopology().key
		r.name = "deactivation of " + document.NameOf(group)
	} else {
		group = document.GroupID(document.TopologyGroup, p.activation.Object.Attributes.Get(document.TopologyGroup))
		r.name = "activation of " + document.NameOf(group)
	}
	for _, d := range p.fleet.Where((*api.Device).IsController) {
		t := p.newTarget(seatKey{document.TopologyGroup, d.ID}, r.name)
		if t.group, t.Push.After[r.kind], p.placed[t.key] = group, document.NameOf(group), true; p.draft.Skips(t.Push) {
			p.fleet.Problem(p.activation, "Manager deploys a topology group to all controllers, so %s cannot be skipped alone", d)
		}
		r.targets = append(r.targets, t)
	}
	if len(r.targets) == 0 {
		p.fleet.Problem(p.activation, "Manager has no controller to run a topology group")
	}
	p.addRound(r)
}
