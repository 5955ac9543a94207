package apstra

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/nacconverge/nacconverge/engine/apstra/api"
)

// The mutex is a global tag, which Apstra refuses to create twice. Juniper's Terraform provider uses the same label,
// and its Ansible collection uses that label inside the blueprint. From 5.1, Apstra's own lock keeps other users out too.
// It never expires, so it carries the commit state's mark, by which a later run knows it.

func (b *blueprint) mutexLabel() string { return "blueprint " + b.status.ID + " locked" }

// findMutex returns the blueprint's mutex if it is held, and whether by a run with this ledger.
func (s *session) findMutex(ctx context.Context, b *blueprint) (mutex api.Tag, ours bool, err error) {
	isMutex := func(tag api.Tag) bool { return tag.Label == b.mutexLabel() }
	tags, err := confirmed(ctx, s.client.Tags, func(tags []api.Tag) bool { return slices.ContainsFunc(tags, isMutex) })
	if i := slices.IndexFunc(tags, isMutex); i >= 0 {
		mutex = tags[i]
	}
	return mutex, b.state != nil && strings.Contains(mutex.Description, b.state.Mark), err
}

// checkMutex refuses a blueprint whose mutex someone else holds, and reports whether an earlier run left its own.
func (s *session) checkMutex(ctx context.Context, b *blueprint) (ours bool, err error) {
	mutex, ours, err := s.findMutex(ctx, b)
	if err != nil || ours || mutex.ID == "" {
		return ours, err
	}
	return false, refusal("other automation holds the blueprint %s (%q); wait for it, or if it has stopped, delete the tag %q in Apstra",
		b.name, mutex.Description, mutex.Label)
}

func uninterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 30*time.Second)
}

// lock sees its request through even when the run is cancelled, or the tag could appear after unlock has looked for it.
func (s *session) lock(ctx context.Context, b *blueprint) error {
	ctx, cancel := uninterrupted(ctx)
	defer cancel()
	description := fmt.Sprintf("locked by %s at %s", b.state.Mark, time.Now().UTC().Format(time.RFC3339))
	err := s.client.CreateTag(ctx, api.Tag{Label: b.mutexLabel(), Description: description})
	if err == nil {
		return nil
	}
	if ours, refused := s.checkMutex(ctx, b); ours || refused != nil {
		return refused
	}
	return fmt.Errorf("taking the mutex: %w", err)
}

// unlock releases the mutex if it is converge's, even when the run has been cancelled.
func (s *session) unlock(ctx context.Context, b *blueprint) (err error) {
	ctx, cancel := uninterrupted(ctx)
	defer cancel()
	for range attempts {
		var mutex api.Tag
		var ours bool
		if err = s.unlockBlueprint(ctx, b); err != nil {
			continue
		}
		if mutex, ours, err = s.findMutex(ctx, b); ours {
			err = s.client.DeleteTag(ctx, mutex.ID)
		}
		if err == nil {
			return nil
		}
	}
	return fmt.Errorf("releasing the mutex, which the next apply will do: %w", err)
}

// checkAnsible refuses a blueprint that Juniper's Ansible collection holds.
func (b *blueprint) checkAnsible(ctx context.Context) error {
	tags, err := b.remote.Tags(ctx)
	if slices.ContainsFunc(tags, func(tag api.Tag) bool { return tag.Label == b.mutexLabel() }) {
		return refusal("other automation holds the blueprint %s; wait for it, or if it has stopped, delete the blueprint's tag %q in Apstra", b.name, b.mutexLabel())
	}
	return err
}

var firstVersionWithLock = api.Version{Major: 5, Minor: 1}

// holds reports whether a lock is one that a run with this ledger took.
func (s *session) holds(b *blueprint, lock api.Lock) bool {
	user, _ := s.client.Login()
	return b.state != nil && b.state.Locked && lock.Deliberate() && lock.User == user
}

// lockBlueprint saves the commit state, and then takes Apstra's own lock if the version has one and the login may.
func (t *transaction) lockBlueprint(ctx context.Context) error {
	if t.version.Before(firstVersionWithLock) {
		return t.saveState(ctx)
	}
	lock, err := t.remote.Lock(ctx)
	switch {
	case err != nil:
		return err
	case t.holds(t.blueprint, lock):
		return t.saveState(ctx)
	case lock.Deliberate():
		t.state.Locked = false
		return t.refuseLocked(lock)
	}
	t.state.Locked = true
	if err := t.saveState(ctx); err != nil {
		return err
	}
	ctx, cancel := uninterrupted(ctx)
	defer cancel()
	err = t.remote.SetLock(ctx, true)
	if api.Refused(err, http.StatusForbidden) || api.Refused(err, http.StatusNotFound) {
		t.state.Locked = false
		return nil
	}
	if err != nil { // the reply may be all that was lost
		switch lock, unread := t.remote.Lock(ctx); {
		case unread != nil:
		case t.holds(t.blueprint, lock):
			return nil
		case lock.Held():
			return t.refuseLocked(lock)
		}
	}
	return err
}

func (s *session) unlockBlueprint(ctx context.Context, b *blueprint) error {
	if !b.state.Locked {
		return nil
	}
	lock, err := b.remote.Lock(ctx)
	if err == nil && s.holds(b, lock) {
		err = b.remote.SetLock(ctx, false)
	}
	b.state.Locked = err != nil
	return err
}

func (b *blueprint) refuseLocked(lock api.Lock) error {
	return refusal("the blueprint %s is locked%s; unlock it in Apstra", b.name, by([]string{lock.User}))
}
