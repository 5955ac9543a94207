package aci

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/mapping"
	"github.com/nacconverge/nacconverge/engine/rest"
)

var errHalted = errors.New("the run stopped here, and later stages were not started")

// resendPause is the wait before the second attempt at a write, and doubles with each further one.
const resendPause = 250 * time.Millisecond

// Apply writes a stage and then looks for evidence that it works.
func (s *session) Apply(ctx context.Context, transaction engine.Transaction, journal *engine.Journal) error {
	if transaction.Name == engine.VerifyStage {
		_, err := s.verify(ctx, transaction.Changes, false, journal)
		return err
	}
	earlier := s.unsettled
	s.unsettled = nil
	if err := s.writeStage(ctx, transaction, journal); err != nil {
		// As long as APIC answers, the earlier stages get their verdict.
		if _, moved := errors.AsType[*engine.RefusedError](err); earlier != nil && (moved || errors.Is(err, errHalted)) {
			_, unread := s.verify(ctx, earlier, false, journal)
			err = errors.Join(err, unread)
		}
		return err
	}
	s.quietSince = time.Now()
	passed, err := s.verify(ctx, slices.Concat(earlier, transaction.Changes), s.sharesWait[transaction.Name], journal)
	if err == nil && !passed {
		return errHalted
	}
	return err
}

func (s *session) writeStage(ctx context.Context, transaction engine.Transaction, journal *engine.Journal) error {
	carried := carriedBy(transaction.Changes)
	for _, roots := range waves(transaction.Changes) {
		present, err := s.recheck(ctx, carried.with(slices.Concat(roots...)), journal)
		if err != nil {
			return err
		}
		err = rest.Each(ctx, api.Concurrency, roots, func(_ int, changes []*engine.Change) error {
			for _, b := range s.batches(changes) {
				b.covered, b.present = carried.with(b.changes), present
				if err := s.write(ctx, b, journal); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *session) write(ctx context.Context, b *batch, journal *engine.Journal) error {
	// No other request may come between a delete and the read that it rests on.
	if b.deletes() != nil {
		s.writing.Lock()
		defer s.writing.Unlock()
	} else {
		s.writing.RLock()
		defer s.writing.RUnlock()
	}
	err := s.deliver(ctx, b, journal)
	if refusal, refused := errors.AsType[*api.Error](err); refused {
		culprit, certain := s.culprit(b, refusal.Text)
		if certain {
			journal.Failed(culprit, "%v", refusal)
		} else {
			journal.Failed(culprit, "%v (the cause may be any of the %d changes sent with this one)", refusal, len(b.changes)-1)
		}
		return errHalted
	}
	if err != nil {
		return err
	}
	for _, change := range b.changes {
		// The instance rests on the annotation, so the ledger must learn it anew.
		if slices.Contains(change.Changed, "annotation") {
			change.Live.Instance = ""
		}
	}
	journal.Written(b.changes...)
	return nil
}

// deliver sends a batch, and reads again before each further attempt. APIC refuses to create what
// exists or to modify what does not, and only a read tells a write that has landed from someone else's.
func (s *session) deliver(ctx context.Context, b *batch, journal *engine.Journal) error {
	for attempt := 0; ; attempt++ {
		err := s.send(ctx, b, journal)
		switch {
		case api.Collided(err) && attempt <= s.client.Retries():
		case errors.Is(err, api.ErrUnanswered) && attempt < s.client.Retries():
			if err := rest.Sleep(ctx, resendPause<<min(attempt, 7)); err != nil {
				return err
			}
		default:
			return err
		}
		if b.present, err = s.recheck(ctx, b.covered, journal); err != nil {
			return err
		}
	}
}

func (s *session) send(ctx context.Context, b *batch, journal *engine.Journal) error {
	post, remaining := s.client.Post, b.changes
	if deletes := b.deletes(); deletes != nil {
		if err := s.retire(ctx, b); err != nil {
			return err
		}
		standing, err := s.recheckInside(ctx, deletes, journal)
		if err != nil {
			return err
		}
		post = s.client.PostOnce
		remaining = slices.DeleteFunc(slices.Clone(remaining), func(c *engine.Change) bool { return c.Action == engine.Delete && !standing[c.Key] })
	}
	if len(remaining) == 0 {
		return nil
	}
	s.mu.Lock()
	for _, change := range remaining {
		s.sent[change] = true
	}
	s.mu.Unlock()
	tree := s.tree(b, remaining, journal.Mark())
	err := post(ctx, s.plainDN(b.top), tree)
	if api.Says(err, "password") && s.dropCurrentPasswords(ctx, tree) {
		if _, err := s.recheckInside(ctx, b.deletes(), journal); err != nil {
			return err
		}
		err = post(ctx, s.plainDN(b.top), tree)
	}
	return err
}

// retire switches off the objects that APIC will not delete while they are on.
func (s *session) retire(ctx context.Context, b *batch) error {
	for _, change := range b.changes {
		settings := s.classes.Of(change.Kind).Retire
		if change.Action != engine.Delete || settings == nil || !b.present[change.Key] {
			continue
		}
		dn := s.plainDN(change.Key)
		off := &api.Tree{Class: change.Kind, Attributes: map[string]string{"dn": dn, "status": "modified"}}
		maps.Copy(off.Attributes, settings)
		if err := s.client.Post(ctx, dn, off); err != nil {
			return err
		}
		change.Live.Attributes.SetAll(settings)
	}
	return nil
}

// dropCurrentPasswords takes out each password with which its user can already log in.
// APIC refuses to be sent one again, as happens when the reply to the first write is lost.
func (s *session) dropCurrentPasswords(ctx context.Context, tree *api.Tree) (dropped bool) {
	if password := tree.Attributes["pwd"]; tree.Class == "aaaUser" && password != "" && s.client.Accepts(ctx, tree.Attributes["name"], password) {
		delete(tree.Attributes, "pwd")
		return true
	}
	for _, child := range tree.Children {
		dropped = s.dropCurrentPasswords(ctx, child) || dropped
	}
	return dropped
}

// culprit finds the change that a refusal is about, from the DNs and values that it quotes.
func (s *session) culprit(b *batch, text string) (culprit *engine.Change, certain bool) {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,;'\"()=", r) })
	for i := range words {
		words[i] = strings.TrimRight(words[i], ".:")
	}
	best := 0
	culprit = b.changes[0]
	for _, change := range b.changes {
		score := 0
		if dn := s.plainDN(change.Key); strings.Contains(text, dn) {
			score += len(dn)
		}
		if slices.Contains(words, change.Kind) || mapping.IsTagLink(change.Kind) && strings.Contains(text, "policy tag") {
			score += 40
		}
		for attribute, value := range change.Write {
			if len(value) > 2 && slices.Contains(words, value) {
				score += 10 + len(value)
			}
			if slices.Contains(words, attribute) {
				score += 10
			}
		}
		if score > best {
			culprit, best = change, score
		}
	}
	return culprit, best > 0 || len(b.changes) == 1
}
