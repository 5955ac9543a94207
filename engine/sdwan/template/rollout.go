package template

import (
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

// Rollout says how a change spreads among the routers.
type Rollout struct {
	Canary Canary `json:"canary"`
	// Wave is how many routers to push and verify at a time, or 0 for all.
	Wave int `json:"wave,omitempty"`
	// ByID repeats a saved plan that has no rollout: canaries are the first routers by id, and --only narrows no push.
	ByID bool `json:"-"`
	// Staged picks the routers that are not online yet, on purpose.
	Staged engine.Selectors `json:"-"`
}

func (r Rollout) hasCanaries() bool { return r.Canary != Canary{} }

// siteOf goes by the model, and for other routers by Manager.
func (s *Session) siteOf(d *api.Device) string {
	if router := s.set.Routers[d.ID]; router != nil && router.Site != "" {
		return router.Site
	}
	return string(d.Site)
}

// labelOthers lets selectors pick the routers that the model lacks.
func (p *scheduler) labelOthers() {
	for d, template := range p.template {
		if !d.IsController() && p.draft.Object(d.ID) == nil && p.draft.Record(d.ID) == nil {
			p.draft.Label(d.ID, document.RouterLabels(string(d.Site), d.HostName, nameIn(template))...)
		}
	}
}

// isPilot reports whether --only names routers, and so keeps edits from the others.
// A selector that picks nothing may be meant for some, and must not widen the push to all.
func (p *scheduler) isPilot() bool {
	if p.options.Rollout.ByID || p.draft.Undoing {
		return false
	}
	for id := range p.set.Routers {
		if p.singlesOut(id) {
			return true
		}
	}
	return p.draft.HasIdleFlag() || slices.ContainsFunc(p.readSet.routers, p.singlesOut)
}

func (p *scheduler) singlesOut(id string) bool {
	return p.draft.SinglesOut(p.draft.NewChange(engine.Push, document.RouterKind, id))
}

// outsidePilot is false for controllers, which Manager updates all together.
func (p *scheduler) outsidePilot(d *api.Device) bool {
	return p.pilot && !d.IsController() && !p.draft.Selected(p.draft.NewChange(engine.Push, document.RouterKind, d.ID))
}

// holds reports whether a router that a pilot left out still waits to be asked for.
func (p *scheduler) holds(d *api.Device) bool {
	return p.states[d.ID].Held && p.routers[d.ID] == nil && !p.singlesOut(d.ID)
}

// carried is the remark for a device's first push, if that brings it edits of earlier runs.
func (p *scheduler) carried(d *api.Device) string {
	pending := slices.Compact(slices.Sorted(slices.Values(p.states[d.ID].Pending)))
	if len(pending) == 0 || p.latest[d] != nil || p.moves(d) {
		return ""
	}
	return "; it carries the pending edit of " + strings.Join(pending, ", ")
}

// takeBack notes that an undo cancels the latest edit of a document, which a device was waiting for.
func (p *scheduler) takeBack(d *api.Device, edit string) {
	state := p.states[d.ID]
	if i := slices.Index(state.Pending, edit); i >= 0 {
		state.Pending = slices.Delete(slices.Clone(state.Pending), i, i+1)
	}
	state.Held = state.Held && len(state.Pending) > 0
	p.states[d.ID] = state
}

// stages reports whether a router is offline on purpose. One that has ever been verified is simply down.
func (p *scheduler) stages(d *api.Device) bool {
	state := p.states[d.ID]
	return !d.Reachable() && !d.IsController() && state.Verified == "" && state.Own == nil &&
		slices.ContainsFunc(p.options.Rollout.Staged, func(one engine.Selector) bool {
			return p.draft.Picks(one, p.draft.NewChange(engine.Push, document.RouterKind, d.ID))
		})
}

// owe marks a round's devices before it starts, so that even a run that is killed leaves a pilot's others held.
// It returns their entries as they were.
func (p *pusher) owe() map[*api.Device]deviceState {
	earlier := map[*api.Device]deviceState{}
	for _, d := range p.round.devices() {
		earlier[d] = p.states[d.ID]
		p.remember(p.journal, d, func(state *deviceState) {
			*state = deviceState{Owed: true, Own: state.Own, Awaited: state.Awaited, Pending: state.Pending, Held: state.Held || p.round.held[d]}
		})
	}
	return earlier
}

// noteLeftOut records what the devices that got no push are waiting for.
func (p *pusher) noteLeftOut(earlier map[*api.Device]deviceState, heldBack int) {
	r := p.round
	withdrawn := r.cause != nil && p.unfinished == nil && len(p.reached) == 0 && (p.edit == nil || !p.edit.stored)
	for d := range p.sent {
		p.remember(p.journal, d, func(state *deviceState) { state.Held = state.Held && withdrawn })
	}
	for _, d := range slices.Concat(devicesOf(r.targets[len(r.targets)-heldBack:]), r.deferred) {
		p.remember(p.journal, d, func(state *deviceState) {
			switch state.Unsent = earlier[d].Verified != "" || earlier[d].Unsent; {
			case withdrawn:
				state.Held = earlier[d].Held
			case p.edit != nil && !p.draft.Undoing:
				state.Pending = append(slices.Clip(state.Pending), r.name)
			}
		})
	}
}
