package fleet

import (
	"errors"
	"slices"
	"strconv"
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

// InSteps reports whether there are canaries or waves.
func (r Rollout) InSteps() bool { return r.hasCanaries() || r.Wave > 0 }

// Canary says which routers go before the rest: so many of them, or those that a selector picks.
type Canary struct {
	Count    int
	Selector *engine.Selector
}

// UnmarshalText lets it be a command-line flag.
func (c *Canary) UnmarshalText(text []byte) error {
	*c = Canary{}
	count, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil {
		c.Selector = &engine.Selector{}
		return c.Selector.UnmarshalText(text)
	}
	if c.Count = count; count < 0 {
		return errors.New("the number of canaries cannot be negative")
	}
	return nil
}

// MarshalText gives it as it was typed.
func (c Canary) MarshalText() ([]byte, error) {
	if c.Selector != nil {
		return []byte(c.Selector.String()), nil
	}
	return []byte(strconv.Itoa(c.Count)), nil
}

// Router is what the model says of one.
type Router struct {
	ID string
	// Object is the router's or, if the model gives it only a policy group, that choice's.
	Object *engine.Object
	// SystemIP is "" if it is not known.
	SystemIP string
}

// Begin starts to schedule a plan, for a model that has these routers.
func (f *Fleet) Begin(draft *engine.Draft, routers []Router) {
	f.Draft, f.routers = draft, make(map[string]*engine.Object, len(routers))
	for _, router := range routers {
		if f.routers[router.ID] = router.Object; router.Object.ID != router.ID {
			draft.Label(router.ID, router.Object.Labels...)
		}
	}
	f.Interrupted = slices.ContainsFunc(draft.Changes, func(c *engine.Change) bool { return c.Owed })
	f.pilot = f.isPilot(routers)
	f.checkSystemIPs(routers)
}

// LabelOther lets selectors pick a router that the model lacks, by its site, its host name and what manages it.
func (f *Fleet) LabelOther(d *api.Device, managers ...engine.Label) {
	if !d.IsController() && f.routers[d.ID] == nil && f.Draft.Record(d.ID) == nil {
		f.Draft.Label(d.ID, append(document.RouterLabels(string(d.Site), d.HostName), managers...)...)
	}
}

// isPilot reports whether --only names routers, and so keeps edits from the others.
// A selector that picks nothing may be meant for some, and must not widen the push to all.
func (f *Fleet) isPilot(routers []Router) bool {
	if f.Options.Rollout.ByID || f.Draft.Undoing || !f.Draft.HasFlag() {
		return false
	}
	for id, record := range f.Draft.Removed {
		if record.Kind == document.RouterKind && f.SinglesOut(id) {
			return true
		}
	}
	return f.Draft.HasIdleFlag() || slices.ContainsFunc(routers, func(r Router) bool { return f.SinglesOut(r.ID) })
}

func (f *Fleet) pushTo(id string) *engine.Change {
	return f.newChange(engine.Push, document.RouterKind, id)
}

func (f *Fleet) newChange(action engine.Action, kind, id string) *engine.Change {
	c := f.Draft.NewChange(action, kind, id)
	if router := f.routers[id]; router != nil {
		c.Object, c.Path, c.Source = router, router.Path, router.Source
	}
	return c
}

// SinglesOut reports whether an --only flag asks for a router.
func (f *Fleet) SinglesOut(id string) bool { return f.Draft.SinglesOut(f.pushTo(id)) }

// OutsidePilot is false for controllers, which Manager updates all together.
func (f *Fleet) OutsidePilot(d *api.Device) bool {
	return f.pilot && !d.IsController() && !f.Draft.Selected(f.pushTo(d.ID))
}

// Stages reports whether a router is offline on purpose. One that has ever been verified is simply down, which the caller must rule out.
func (f *Fleet) Stages(d *api.Device) bool {
	return !d.Reachable() && !d.IsController() &&
		slices.ContainsFunc(f.Options.Rollout.Staged, func(one engine.Selector) bool { return f.Draft.Picks(one, f.pushTo(d.ID)) })
}

// DeviceChange starts a push to a device, or a verification of it.
func (f *Fleet) DeviceChange(action engine.Action, d *api.Device, reason string, staged bool) *engine.Change {
	kind := document.RouterKind
	if d.IsController() {
		kind = document.ControllerKind
	}
	c := f.newChange(action, kind, d.ID)
	if c.Object == nil && !d.IsController() {
		reason += "; it is not in the model"
	}
	if staged {
		reason += "; it is staged, so Manager keeps the push until it is online"
	} else if !d.Reachable() {
		reason += "; it is unreachable"
	}
	c.Stage, c.Reason = pushStage, reason
	c.After = engine.Attributes{"host_name": d.HostName, "reachable": strconv.FormatBool(d.Reachable())}
	return c
}

// Carries is the remark for a push that brings a router the edits of earlier runs.
func Carries(pending []string) string {
	if len(pending) == 0 {
		return ""
	}
	return "; it carries the pending edit of " + strings.Join(slices.Compact(slices.Sorted(slices.Values(pending))), ", ")
}
