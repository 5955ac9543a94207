package apstra

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nacconverge/nacconverge/engine/apstra/api"
)

// The mutex is a global tag, which Apstra refuses to create twice. Juniper's Terraform provider uses the same label.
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
		if mutex, ours, err = s.findMutex(ctx, b); ours {
			err = s.client.DeleteTag(ctx, mutex.ID)
		}
		if err == nil {
			return nil
		}
	}
	return fmt.Errorf("releasing the mutex, which the next apply will do: %w", err)
}
