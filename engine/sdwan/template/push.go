package template

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

// pusher carries out one round.
type pusher struct {
	*Session
	journal *engine.Journal
	round   *round
	edit    *edit // nil unless the round's cause is an edit that Manager has taken

	requested bool // Manager has been asked to attach
	// unfinished is why the end of the last push was not seen, if its task may still be running.
	unfinished error
	sent       map[*api.Device]*input
	reached    []*target // those with a success row
	staged     []*target // those that are offline on purpose, and whose push Manager has scheduled
	failures   api.Failures
	// down says what a wave has taken down.
	down error
}

func (s *Session) push(ctx context.Context, journal *engine.Journal, r *round) error {
	p := &pusher{Session: s, journal: journal, round: r, sent: map[*api.Device]*input{}, failures: api.Failures{}}
	// Previews are slow, so they come ahead of the recheck.
	if err := p.readBefore(ctx); err != nil {
		return err
	}
	if err := p.recheck(ctx); err != nil {
		return err
	}
	earlier := p.owe()
	heldBack, err := p.deployAll(ctx)
	if err = errors.Join(err, p.closeEdit(ctx)); err == nil {
		err = p.confirmCause(ctx)
	}
	p.noteLeftOut(earlier, heldBack)
	if err != nil && r.cause != nil {
		return failed(journal, r.cause, err)
	} else if err != nil {
		return err
	}
	if err := errors.Join(p.verifyReached(ctx), p.verifyStaged(ctx)); err != nil {
		return err
	}
	switch broken := p.broken(); {
	case p.down != nil:
		return fmt.Errorf("%d of %d devices were not pushed, since %w", heldBack, len(r.targets), p.down)
	case heldBack > 0 && r.targets[len(r.targets)-heldBack-1].canary:
		return fmt.Errorf("a canary failed, so %d of %d devices were not pushed", heldBack, len(r.targets))
	case heldBack > 0:
		return fmt.Errorf("the push failed on %d, so %d of %d devices were not pushed", broken, heldBack, len(r.targets))
	case broken > 0:
		return fmt.Errorf("the push failed on %d of %d devices", broken, len(r.targets))
	}
	return nil
}

// recheck holds the guards for a round, before any of it is written.
func (p *pusher) recheck(ctx context.Context) error {
	if err := p.recheckSources(ctx); err != nil {
		return err
	}
	if p.round.activates() {
		return p.recheckActivation(ctx)
	}
	if err := p.recheckTargets(ctx, p.round.targets); err != nil || p.round.cause == nil {
		return err
	}
	return p.checkUnplannedDevices()
}

// deployAll pushes to the canaries and then to each wave, for as long as they prove good.
func (p *pusher) deployAll(ctx context.Context) (heldBack int, err error) {
	if cause := p.round.cause; cause != nil && cause.Kind != document.ActivationKind {
		err = p.openEdit(ctx)
	} else {
		err = p.journal.Save(ctx)
	}
	if err != nil {
		return 0, err
	}
	if p.edit != nil && p.edit.Open && p.edit.Process == "" {
		// Nothing but a push releases this lock, so a cancel has to wait for it.
		var cancel context.CancelFunc
		ctx, cancel = api.Outliving(ctx)
		defer cancel()
	}
	for rest := p.round.targets; ; {
		batch := rest[:p.batchSize(rest)]
		rest = rest[len(batch):]
		reached := len(p.reached)
		if err := p.deploy(ctx, batch); err != nil || len(rest) == 0 {
			return len(rest), err
		}
		if rest[0].wave != batch[0].wave {
			if err := p.checkWave(ctx, p.reached[reached:]); err != nil {
				return len(rest), err
			}
		}
		canaryFailed := slices.ContainsFunc(batch, func(t *target) bool { return t.canary && p.failures[t.device] != nil })
		if canaryFailed || p.broken() > 0 || p.down != nil {
			return len(rest), nil
		}
	}
}

// batchSize is how many of the remaining targets go in the next request.
func (p *pusher) batchSize(rest []*target) int {
	size := slices.IndexFunc(rest, func(t *target) bool { return t.wave != rest[0].wave })
	if size >= 0 {
		return size
	}
	// The first request to finish closes an edit, so only routers without one are split up unasked.
	if p.round.cause == nil {
		return min(len(rest), api.BatchSize)
	}
	return len(rest)
}

// deploy pushes to some targets in one request, and once more to any that Manager skipped as busy.
func (p *pusher) deploy(ctx context.Context, targets []*target) error {
	p.journal.Progress("pushing to %d of %d devices", len(targets), len(p.round.targets))
	failures, err := p.send(ctx, targets)
	if err != nil {
		return err
	}
	maps.Copy(p.failures, failures)
	skipped := slices.DeleteFunc(slices.Clone(targets), func(t *target) bool { return !errors.Is(failures[t.device], api.ErrSkipped) })
	if len(skipped) > 0 && p.broken() == 0 {
		err = p.retry(ctx, skipped)
	}
	for _, t := range targets {
		p.report(t)
	}
	return err
}

func (p *pusher) retry(ctx context.Context, skipped []*target) error {
	if _, err := p.client.AwaitOthers(ctx); err != nil {
		return err
	}
	failures, err := p.send(ctx, skipped)
	if err != nil {
		return err
	}
	for _, t := range skipped {
		p.failures[t.device] = failures[t.device]
	}
	return nil
}

func (p *pusher) report(t *target) {
	switch err := p.failures[t.device]; {
	case err == nil:
		p.reached = append(p.reached, t)
	case t.staged && errors.Is(err, api.ErrScheduled):
		p.staged, p.failures[t.device] = append(p.staged, t), nil
	default:
		p.fail(t, err)
		return
	}
	p.journal.Written(t.changes()...)
}

func (p *pusher) fail(t *target, err error) {
	p.failures[t.device] = err
	for _, c := range t.changes() {
		blame(p.journal, err)(c, "%s: %v", t.device, err)
	}
}

// broken counts the failures that halt the run. A device that is offline or busy says nothing about the change.
func (p *pusher) broken() (count int) {
	for _, err := range p.failures {
		if err != nil && !errors.Is(err, api.ErrOffline) && !errors.Is(err, api.ErrSkipped) {
			count++
		}
	}
	return count
}

// send makes the request that pushes, waits for its task, and sees what became of the edit.
func (p *pusher) send(ctx context.Context, targets []*target) (api.Failures, error) {
	failures, err := p.request(ctx, targets)
	switch {
	case api.IsExpired(err):
		// Someone else's push may have stored the edit. Then a plain push renders it.
		if problem := p.observe(ctx); problem != nil || p.edit == nil || !p.edit.stored {
			return nil, errors.Join(err, problem)
		}
		failures, err = p.request(ctx, targets)
	case api.IsLocked(err):
		if _, err := p.client.AwaitOthers(ctx); err != nil {
			return nil, err
		}
		failures, err = p.request(ctx, targets)
	}
	if api.Refused(err) && p.editIsOpen() && len(targets) < len(p.round.targets)+len(p.round.deferred) {
		err = fmt.Errorf("the edit was refused for only some of its devices, so it may have to go without --canary, --wave, a pilot and skips; %w", err)
	}
	if err != nil && !untouched(err) && !isMoved(err) {
		p.unfinished = err
	}
	if err != nil {
		return nil, err
	}
	return failures, p.observe(ctx)
}

func (p *pusher) editIsOpen() bool { return p.edit != nil && p.edit.Open }

func (p *pusher) request(ctx context.Context, targets []*target) (api.Failures, error) {
	if p.round.activates() {
		return p.activate(ctx, devicesOf(targets))
	}
	// The round's own check serves its first request, and holds for as long as its edit locks the templates.
	if p.requested && !p.editIsOpen() {
		if err := p.recheckTargets(ctx, targets); err != nil {
			return nil, err
		}
	}
	p.requested = true
	return p.attach(ctx, targets)
}

// activates reports whether the round is pushed by activating or deactivating a centralized policy.
func (r *round) activates() bool {
	return r.cause != nil && (r.cause.Kind == document.ActivationKind || r.cause.Kind == document.CentralizedPolicy)
}

// confirmCause reads back the edit or the activation.
func (p *pusher) confirmCause(ctx context.Context) (err error) {
	switch {
	case p.round.cause == nil:
		return nil
	case p.edit != nil:
		err = p.confirmEdit(ctx)
	default:
		err = p.confirmActivation(ctx, p.round.cause.Object)
	}
	if err == nil {
		p.journal.Verified(p.round.cause)
	}
	return err
}

func (t *target) changes() []*engine.Change {
	if t.own == nil {
		return []*engine.Change{t.push}
	}
	return []*engine.Change{t.own, t.push}
}

func devicesOf(targets []*target) []*api.Device {
	devices := make([]*api.Device, len(targets))
	for i, t := range targets {
		devices[i] = t.device
	}
	return devices
}
