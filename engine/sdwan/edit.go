package sdwan

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
)

// edit is a change to a document in use. Manager stages it and locks the device templates
// that it affects; a push stores it.
type edit struct {
	staging
	change *engine.Change
	before *stored
	// unseen is set if only secrets change, so that nothing but the timestamp tells that it was stored.
	unseen bool
	stored bool
	// stopRenewing ends the renewal of the lock.
	stopRenewing func()
}

// openEdit stages the round's edit. The ledger learns of it first, so that a run that is
// killed leaves no lock that the next one does not know about.
func (p *pusher) openEdit(ctx context.Context) error {
	c := p.round.cause
	e := &edit{change: c, before: p.catalog.byKey[c.Key], unseen: p.matches(c.Object) == nil, stopRenewing: func() {}}
	memo := editMemo{Key: c.Key, Kind: c.Kind, Salt: rand.Text()}
	memo.Digest = contentDigest(memo.Salt, c.Object)
	p.journal.Remember(openEditKey, memo)
	if err := p.journal.Save(ctx); err != nil {
		return err
	}
	var err error
	if e.staging, err = p.stage(ctx, c); err != nil {
		if untouched(err) {
			p.forgetEdit()
		}
		return err
	}
	p.edit, p.leftOpen, memo.Process = e, nil, e.process
	if e.process != "" {
		renewing, stop := context.WithCancel(ctx)
		e.stopRenewing = stop
		go p.client.keepLock(renewing, e.process)
	}
	p.journal.Remember(openEditKey, memo)
	if err := p.journal.Save(ctx); err != nil {
		return err
	}
	if e.process == "" {
		return nil // Only a push can release this lock, so the inventory has had the last word.
	}
	return p.checkLockedRiders(ctx, e.templates)
}

// forgetEdit puts the ledger back as it was before an edit that Manager did not take.
func (p *pusher) forgetEdit() {
	if p.leftOpen == nil {
		p.journal.Remember(openEditKey, nil)
	} else {
		p.journal.Remember(openEditKey, p.leftOpen)
	}
}

// stage sends the edit. If an earlier request may have staged it, a lock is taken to be that
// request's, and the edit goes on without the lock's id.
func (p *pusher) stage(ctx context.Context, c *engine.Change) (staging, error) {
	ours, lost := p.leftOpen.stages(c.Object), false
	staged, err := p.update(ctx, p.journal, c, p.round.keeps)
	switch {
	case err == nil:
		return staged, nil
	case isLocked(err):
		if _, err := p.client.awaitOthers(ctx); err != nil {
			return staging{}, unsent{err}
		}
		if err := p.recheck(ctx); err != nil {
			return staging{}, unsent{err}
		}
	case untouched(err):
		return staging{}, err
	default:
		ours, lost = true, true
	}
	switch staged, err = p.update(ctx, p.journal, c, p.round.keeps); {
	case isLocked(err) && ours:
		return staging{open: true}, nil
	case isLocked(err):
		return staging{}, fmt.Errorf("another edit holds the lock, so finish or cancel it in Manager; %w", err)
	case lost && untouched(err):
		return staging{}, errors.New(err.Error()) // The first request may have staged it all the same.
	}
	return staged, err
}

// devices returns all that a round affects, even those that a skip defers.
func (r *round) devices() []*device { return append(devicesOf(r.targets), r.deferred...) }

// templateIDs returns the uuids of the round's device templates, sorted.
func (r *round) templateIDs() []string {
	ids := map[string]bool{}
	for _, d := range r.devices() {
		ids[d.TemplateID] = true
	}
	delete(ids, "")
	return slices.Sorted(maps.Keys(ids))
}

// observe finds out whether Manager has stored the edit.
func (p *pusher) observe(ctx context.Context) error {
	e := p.edit
	if e == nil {
		return nil
	}
	if err := p.catalog.refresh(ctx, map[string]string{e.before.key: e.before.kind.Collection}); err != nil {
		return err
	}
	moved := p.catalog.byKey[e.before.key].updated != e.before.updated
	e.stored = moved || !e.unseen && p.matches(e.change.Object) == nil
	e.open = e.open && !e.stored
	return nil
}

// closeEdit leaves no lock behind, as far as Manager has given the means to release it.
// Only an edit that was stored by a push to all of its devices is sure to have none.
func (p *pusher) closeEdit(ctx context.Context) error {
	e := p.edit
	if e == nil {
		return nil
	}
	e.stopRenewing()
	switch {
	case e.open && e.process == "":
		return nil // The memo stays, and the next run finishes the edit.
	case e.process != "" && (e.open || len(p.reached) < len(p.round.targets)+len(p.round.deferred)):
		e.stored = false // Releasing a lock may undo the edit.
		if err := p.client.unlock(ctx, e.process); err != nil {
			return err
		}
	}
	e.open = false
	p.journal.Remember(openEditKey, nil)
	return nil
}

// confirmEdit reads the edit back once its lock is gone.
func (p *pusher) confirmEdit(ctx context.Context) error {
	if !p.edit.stored {
		if err := p.observe(ctx); err != nil {
			return err
		}
	}
	if !p.edit.stored {
		return errors.New("the push did not reach every device, and Manager did not keep the edit")
	}
	p.journal.Written(p.edit.change)
	p.known[p.edit.change.Key] = p.catalog.byKey[p.edit.change.Key]
	if len(p.round.keeps) > 0 {
		return nil // The policy is compared with the model after its second edit.
	}
	return p.matches(p.edit.change.Object)
}
