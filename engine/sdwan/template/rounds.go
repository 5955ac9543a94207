package template

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// round is one push: of an edit, of a centralized policy, or of routers' own changes.
type round struct {
	name string
	// cause is the edit or the activation that is pushed, or nil.
	cause *engine.Change
	// amend is set if the edit is the first of two.
	amend   amendment
	targets []*target
	// deferred devices are affected too, but a skip entry, a pilot or an undo leaves them out.
	deferred []*api.Device
	// held are those of them that a pilot leaves out.
	held map[*api.Device]bool
}

// target is one device's part in a round. The change to the router itself belongs to its last round.
type target struct {
	fleet.Target
	template string
	needs    *needs // of its template, as the round leaves it
	// last is set in the device's last round, which sets its variables and compares its configuration.
	last bool
}

func (p *scheduler) deviceChange(action engine.Action, d *api.Device, reason string) *engine.Change {
	return p.fleet.DeviceChange(action, d, reason, p.stages(d))
}

// addTarget puts a device in a round, unless a skip entry defers it.
func (p *scheduler) addTarget(r *round, d *api.Device, reason string) *target {
	t := &target{template: p.template[d], needs: p.projected.needs(p.template[d])}
	t.Target = fleet.Target{Device: d, Source: document.NameOf(t.template), Push: p.deviceChange(engine.Push, d, reason+p.carried(d)), Staged: p.stages(d)}
	if p.draft.Skips(t.Push) {
		r.deferred, p.deferred[d] = append(r.deferred, d), true
		return nil
	}
	t.Push.After[document.TemplateAttribute] = document.NameOf(t.template)
	r.targets, p.latest[d] = append(r.targets, t), t
	return t
}

func (p *scheduler) addRound(r *round) {
	if r == nil || r.cause == nil && len(r.targets) == 0 {
		return
	}
	fleet.Arrange(p.fleet, r.name, r.targets)
	if last := len(r.targets) - 1; r.cause != nil && last > 0 && r.targets[0].Wave != r.targets[last].Wave {
		part := "wave"
		if r.targets[0].Canary {
			part = "canary"
		}
		p.draft.Note("%s: Manager stores the edit with its first push, so a %[2]s that fails holds back the other routers but not the edit; "+
			"a Manager that insists on one request for all of them makes a %[2]s impossible, and then nothing is pushed", r.name, part)
	}
	p.plan = append(p.plan, func() engine.Transaction {
		return p.fleet.Transaction(r.name, r.changes(), func(ctx context.Context, journal *engine.Journal) error { return p.push(ctx, journal, r) })
	})
}

// changes lists a round as a plan shows it: its cause, the routers' own changes, then the pushes.
func (r *round) changes() []*engine.Change {
	var causes, pushes []*engine.Change
	if r.cause != nil {
		causes = append(causes, r.cause)
	}
	for _, t := range r.targets {
		if t.Own != nil && t.Own.Writes() {
			causes = append(causes, t.Own)
		}
		pushes = append(pushes, t.Push)
	}
	for _, t := range r.targets {
		if t.Own != nil && !t.Own.Writes() {
			pushes = append(pushes, t.Own)
		}
	}
	return append(causes, pushes...)
}

// addMovingRouters spares a router the edits to a template that it is about to leave, by moving or
// detaching it first. A router whose system IP another takes is detached first too. It returns the detaches that can wait.
func (p *scheduler) addMovingRouters(edits, detaches []*engine.Change) []*engine.Change {
	edited, touched := map[string]bool{}, map[*api.Device]bool{}
	for _, edit := range edits {
		edited[edit.Key] = true
		for _, d := range p.affected(edit.Key) {
			touched[d] = true
		}
	}
	var early, late []*engine.Change
	for _, c := range detaches {
		if d := p.devices[c.Key]; touched[d] || p.fleet.Replaced(d) {
			c.Stage, early = engine.ReleaseStage, append(early, c)
		} else {
			late = append(late, c)
		}
	}
	p.addDetaches(early)

	r := &round{name: "move routers"}
	for _, d := range p.fleet.Where(func(d *api.Device) bool { return touched[d] && p.moves(d) }) {
		own := p.routers[d.ID]
		if !slices.ContainsFunc(p.projected.needs(templateOf(own.Object)).uses, func(key string) bool { return edited[key] }) {
			p.addOwnChange(r, d, own)
		}
	}
	p.addRound(r)
	return late
}

// moves reports whether a router has yet to get the template that the model gives it.
func (p *scheduler) moves(d *api.Device) bool {
	own := p.routers[d.ID]
	return own != nil && templateOf(own.Object) != p.template[d]
}

func (p *scheduler) addOwnChange(r *round, d *api.Device, own *engine.Change) {
	reason := "its variables change"
	if p.moves(d) {
		reason = "it is attached to " + own.Object.Attributes.Get(document.TemplateAttribute)
	} else {
		p.checkAliases(own, p.inputs[d])
	}
	if template := p.catalog.byKey[templateOf(own.Object)]; template != nil && template.IsDraft() {
		p.fleet.Problem(own, "device template %s is a draft; take it out of draft mode in Manager first", template.Name)
	}
	p.move(d, templateOf(own.Object))
	p.addTarget(r, d, reason)
}

// checkAliases finds a variable, such as a property's full path, that only Manager's columns can show to be unknown.
func (p *scheduler) checkAliases(own *engine.Change, in *input) {
	used := map[string]bool{}
	for _, c := range in.columns {
		attribute, _, _ := c.lookUp(own.Object)
		used[attribute] = true
	}
	for name, value := range p.set.Routers[own.Key].Values {
		if attribute := document.VariablePrefix + name; !used[attribute] && slices.Contains(own.Changed, attribute) {
			p.draft.Problems.Add(value, "Manager has no field for the variable %q", name)
		}
	}
}

func (p *scheduler) addEdit(ctx context.Context, edit *engine.Change) error {
	devices := p.affected(edit.Key)
	if len(devices) == 0 {
		p.addWrites([]*engine.Change{edit})
		return nil
	}
	// A variable keeps its value when an edit moves it to another field, so the values are needed from before.
	if err := p.readMissingInputs(ctx, devices); err != nil {
		return err
	}
	before := map[string]*needs{}
	for _, d := range devices {
		before[p.template[d]] = p.projected.needs(p.template[d])
	}
	p.write(edit.Key)
	if p.amendments[edit] == nil {
		delete(p.interimSites, edit.Key)
	}
	added := map[string][]string{}
	for template, old := range before {
		added[template] = p.projected.needs(template).addedSince(old)
	}
	name := fmt.Sprintf("%s %q", edit.Noun(), p.catalog.byKey[edit.Key].Name)
	r := &round{name: name, cause: edit, amend: p.amendments[edit], held: map[*api.Device]bool{}}
	for _, d := range p.spared(devices) {
		r.deferred, p.unchanged[d] = append(r.deferred, d), true
		p.takeBack(d, name)
	}
	spared := len(r.deferred) > 0
	for _, d := range devices {
		if spared && p.unchanged[d] {
			continue
		}
		if p.fleet.OutsidePilot(d) {
			r.deferred, r.held[d], p.deferred[d] = append(r.deferred, d), true, true
		} else if p.addTarget(r, d, name+" changes") != nil {
			p.checkNewVariables(edit, d, added[p.template[d]])
		}
	}
	switch {
	case len(r.targets) > 0 && len(r.held) > 0:
		p.draft.Note("%s: --only keeps the edit from %d of its %d devices, which stay owed; a Manager that insists on one request "+
			"for all of them makes a pilot impossible, and then nothing is pushed", name, len(r.held), len(devices))
	case len(r.held) > 0:
		p.fleet.Problem(edit, "Manager stores an edit only by pushing it, and --only picks no router that uses %s; pick one, or leave the edit out", name)
	case len(r.targets) == 0:
		p.fleet.Problem(edit, "Manager stores an edit only by pushing it, and every device that uses %s is skipped; skip it too", name)
	}
	p.addRound(r)
	return nil
}

// checkNewVariables covers the routers that the model's own checks cannot: those that it lacks,
// and those that pass through the edit on their way to something else.
func (p *scheduler) checkNewVariables(edit *engine.Change, d *api.Device, added []string) {
	router := p.draft.Object(d.ID)
	for _, name := range added {
		_, _, given := newColumn(name, name).lookUp(router)
		switch stored := p.inputs[d].value(name); {
		case given, stored != "" && stored != document.Ignored:
		case router == nil:
			p.fleet.Problem(edit, "this change adds the variable %s, but %s uses it too and is not in the model; add that router with a value, or skip it", name, d)
		default:
			p.fleet.Problem(edit, "this change adds the variable %s, which %s lacks and would need for one push; apply that router's other changes first", name, d)
		}
	}
}

// newActivation plans the push that puts a centralized policy in force, or takes it out.
func (p *scheduler) newActivation(activation, deactivation *engine.Change) *round {
	r := &round{cause: cmp.Or(activation, deactivation)}
	switch {
	case activation != nil:
		r.name = "activation of " + activation.Object.Attributes.Get(document.PolicyAttribute)
	case deactivation != nil:
		r.name = "deactivation of " + p.catalog.byKey[p.active].Name
	default:
		return nil
	}
	controllers := p.fleet.Where((*api.Device).IsController)
	if len(controllers) == 0 {
		p.fleet.Problem(r.cause, "Manager has no controller to run a centralized policy")
	}
	for _, d := range controllers {
		if d.TemplateID == "" {
			p.fleet.Problem(r.cause, "controller %s is in CLI mode; attach a template to it in Manager first", d)
		} else if p.addTarget(r, d, r.name) == nil {
			p.fleet.Problem(r.cause, "Manager pushes a centralized policy to all controllers, so %s cannot be skipped alone", d)
		}
	}
	return r
}
