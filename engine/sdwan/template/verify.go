package template

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

// maxDiffsShown bounds the diffs that one apply prints. A plan shows them all.
const maxDiffsShown = 3

var errDiffers = errors.New("its attached configuration is not the intended one; " +
	"attach it again in Manager or, if the lines that differ are harmless, list them under ignore_config_lines in converge.yaml")

// evidence is what was seen of one device.
type evidence struct {
	fingerprint string
	diff        string
	problem     error // nil if it matches
}

// examine reads devices afresh: their template, their variables, and their attached
// configuration against the intended one.
func (s *Session) examine(ctx context.Context, journal *engine.Journal, devices []*api.Device) (map[*api.Device]*evidence, error) {
	if len(devices) == 0 {
		return nil, nil
	}
	journal.Progress("comparing configurations: %d", len(devices))
	// The timestamps are read before the configurations, so that an edit in between is noticed by the next plan.
	if _, err := s.catalog.list(ctx, []string{api.DeviceTemplates}); err != nil {
		return nil, err
	}
	if err := errors.Join(s.catalog.fetch(ctx), s.refreshDevices(ctx, devices)); err != nil {
		return nil, err
	}
	found := make(map[*api.Device]*evidence, len(devices))
	var attached []*api.Device
	for _, d := range devices {
		if found[d] = (&evidence{problem: errors.New("it is not attached to its template")}); s.catalog.byUUID[d.TemplateID] != nil {
			attached = append(attached, d)
		}
	}
	if err := s.readStoredInputs(ctx, attached); err != nil {
		return nil, err
	}
	sources := s.newSources()
	for _, d := range attached {
		found[d] = &evidence{fingerprint: sources.fingerprint(s.inputs[d])}
		if router := s.wanted[d.ID]; router != nil {
			found[d].problem = sameAs(router, s.liveRouter(d))
		}
	}
	err := rest.Each(ctx, api.Concurrency, attached, func(_ int, d *api.Device) (err error) {
		e := found[d]
		switch e.diff, err = s.difference(ctx, s.inputs[d]); {
		case api.Refused(err):
			e.problem, err = fmt.Errorf("its configuration could not be read: %w", err), nil
		case e.diff != "":
			e.problem = errDiffers
		}
		return err
	})
	showDiffs(journal, found)
	return found, err
}

// showDiffs prints to the terminal, since a failure's message also goes into notes and artifacts.
func showDiffs(journal *engine.Journal, found map[*api.Device]*evidence) {
	differ := slices.DeleteFunc(byID(slices.Collect(maps.Keys(found))), func(d *api.Device) bool { return found[d].diff == "" })
	for _, d := range differ[:min(len(differ), maxDiffsShown)] {
		journal.Progress("%s differs:", d)
		for line := range strings.SplitSeq(found[d].diff, "\n") {
			journal.Progress("  %s", line)
		}
	}
}

// rememberVerified spares a device the comparison in later plans, while converge answers for it.
func rememberVerified(journal *engine.Journal, sources *sources, d *api.Device, fingerprint string) {
	sources.session.compared[d.ID] = fingerprint
	if sources.concerns(d) {
		journal.Remember(d.ID, deviceState{Verified: fingerprint})
	} else {
		journal.Remember(d.ID, nil)
	}
}

// verifyReached compares the devices whose last round this is. For the others the success row
// has to do, and they stay owed until their last.
func (p *pusher) verifyReached(ctx context.Context) error {
	var finished []*target
	for _, t := range p.reached {
		switch {
		case t.last:
			finished = append(finished, t)
		case p.failures[t.device] == nil:
			p.inputs[t.device] = p.sent[t.device]
			p.journal.Verified(t.push)
		}
	}
	found, err := p.examine(ctx, p.journal, devicesOf(finished))
	if err != nil {
		return err
	}
	sources := p.newSources()
	for _, t := range finished {
		e := found[t.device]
		if e.problem == nil {
			rememberVerified(p.journal, sources, t.device, e.fingerprint)
			p.journal.Verified(t.changes()...)
			continue
		}
		p.fail(t, e.problem)
		if e.diff != "" {
			p.journal.Remember(t.device.ID, deviceState{Owed: true, Survived: digest(e.fingerprint, e.diff)})
		}
	}
	// A router that has moved is on its new template in the rounds to come.
	if len(finished) == 0 && p.round.cause == nil {
		return p.refreshDevices(ctx, nil)
	}
	return nil
}

// canariesGood compares the canaries with what was sent to them, while the edit may still be open.
func (p *pusher) canariesGood(ctx context.Context) (bool, error) {
	var mu sync.Mutex
	err := rest.Each(ctx, api.Concurrency, p.reached, func(_ int, t *target) error {
		in := *p.sent[t.device]
		in.flags.Edited, in.flags.MasterEdited = p.editIsOpen(), p.editIsOpen() && in.flags.MasterEdited
		diff, err := p.difference(ctx, &in)
		if diff != "" {
			mu.Lock()
			defer mu.Unlock()
			p.fail(t, errDiffers)
		}
		return err
	})
	return !slices.ContainsFunc(p.round.targets, func(t *target) bool { return p.failures[t.device] != nil }), err
}

// verifyOwedDevices looks again at devices that an earlier run left unverified, and that need no push.
func (s *Session) verifyOwedDevices(ctx context.Context, journal *engine.Journal, changes []*engine.Change) (failures int, err error) {
	var devices []*api.Device
	for _, c := range changes {
		devices = append(devices, s.devices[c.Key])
	}
	found, err := s.examine(ctx, journal, devices)
	if err != nil {
		return 0, err
	}
	sources := s.newSources()
	for i, d := range devices {
		problem := found[d].problem
		switch {
		case !d.Reachable():
			problem = api.ErrOffline
		case d.OutOfSync():
			problem = &api.RefusalError{Text: d.Status}
		case problem == nil:
			rememberVerified(journal, sources, d, found[d].fingerprint)
			journal.Verified(changes[i])
			continue
		}
		failures++
		journal.Failed(changes[i], "%s: %v", d, problem)
	}
	return failures, nil
}

// verifyOwed reads again what an earlier run wrote or removed and did not see through. It
// matched when the plan was made, but that run's task may have ended since.
func (s *Session) verifyOwed(ctx context.Context, journal *engine.Journal, changes []*engine.Change) error {
	if len(changes) == 0 {
		return nil
	}
	present := map[string]string{}
	for _, c := range changes {
		if collection := collectionOf(c.Kind); collection != "" && c.Object != nil {
			present[c.Key] = collection
		}
	}
	if err := errors.Join(s.catalog.refresh(ctx, present), s.refreshDevices(ctx, nil)); err != nil {
		return err
	}
	for _, c := range changes {
		var problem error
		switch d := s.devices[c.Key]; {
		case c.Kind == document.ActivationKind:
			problem = s.confirmActivation(ctx, c.Object)
		case c.Object != nil:
			problem = s.matches(c.Object)
		case d != nil && d.TemplateID != "":
			problem = errors.New("it was attached after the plan was made; run again")
		}
		if problem != nil {
			journal.Failed(c, "%v", problem)
		} else {
			journal.Verified(c)
		}
	}
	return nil
}
