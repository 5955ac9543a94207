package template

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// writeDocuments creates and updates documents that no device uses, and reads them back.
func (s *Session) writeDocuments(ctx context.Context, journal *engine.Journal, changes []*engine.Change) error {
	if err := s.recheckDocuments(ctx, journal, changes); err != nil {
		return err
	}
	for _, layer := range fleet.Layers(changes) {
		err := rest.Each(ctx, concurrencyFor(layer), layer, func(_ int, c *engine.Change) error {
			// One refusal does not abandon the writes that are in flight.
			if err := s.writeDocument(ctx, journal, c); err != nil {
				return fleet.Failed(journal, c, err)
			}
			journal.Written(c)
			return nil
		})
		if err != nil {
			return err
		}
		if err := s.readBack(ctx, journal, layer); err != nil {
			return err
		}
	}
	return nil
}

// concurrencyFor lets only the creates of templates, lists and definitions overlap. Manager fails on updates and on policies that do.
func concurrencyFor(layer []*engine.Change) int {
	policies := []string{api.LocalizedPolicies, api.CentralizedPolicies, api.SecurityPolicies}
	if slices.ContainsFunc(layer, func(c *engine.Change) bool {
		return c.Action != engine.Create || slices.Contains(policies, collectionOf(c.Kind))
	}) {
		return 1
	}
	return api.Concurrency
}

func (s *Session) writeDocument(ctx context.Context, journal *engine.Journal, c *engine.Change) error {
	if c.Action == engine.Create {
		return s.create(ctx, journal, c)
	}
	staged, err := s.update(ctx, journal, c, nil)
	if err != nil || !staged.Open {
		return err
	}
	if staged.Process == "" {
		return errors.New("someone has just activated it, so Manager holds the edit; finish or cancel it in Manager")
	}
	return errors.Join(unplannedDevices(c), s.client.Unlock(ctx, staged.Process))
}

func (s *Session) create(ctx context.Context, journal *engine.Journal, c *engine.Change) error {
	body, err := s.set.Body(c.Key, s.catalog.uuidOf, nil, c.Write)
	if err != nil {
		return err
	}
	if err = s.client.Create(ctx, collectionOf(c.Kind), body); !api.Refused(err) {
		return err
	}
	// If someone has just taken the name, the ledger must not keep their document as ours.
	if theirs, _ := s.client.Find(ctx, collectionOf(c.Kind), func(d *api.Document) bool { return newStored(*d).key == c.Key }); theirs != nil {
		return cmp.Or(journal.Recheck([]*engine.Change{c}, map[string]*engine.Live{c.Key: {Kind: c.Kind}}), err)
	}
	return err
}

// update sends a whole document straight after a last look at it, from which it takes the secrets that it keeps.
func (s *Session) update(ctx context.Context, journal *engine.Journal, c *engine.Change, amend amendment) (api.Staging, error) {
	d, err := s.lastLook(ctx, journal, c)
	if err != nil {
		return api.Staging{}, unsent{err}
	}
	body, err := s.set.Body(c.Key, s.catalog.uuidOf, d.Body, c.Write)
	if err == nil && amend != nil {
		body, err = amend(body)
	}
	if err != nil {
		return api.Staging{}, unsent{err}
	}
	return s.client.Update(ctx, &d.Document, body)
}

// unsent marks an error that came before a write was sent.
type unsent struct{ error }

func (u unsent) Unwrap() error { return u.error }

// untouched reports whether a write that failed is sure to have changed nothing.
func untouched(err error) bool {
	_, early := errors.AsType[unsent](err)
	return early || api.Refused(err)
}

func (s *Session) readBack(ctx context.Context, journal *engine.Journal, changes []*engine.Change) error {
	collections := map[string]string{}
	for _, c := range changes {
		collections[c.Key] = collectionOf(c.Kind)
	}
	if err := s.catalog.refresh(ctx, collections); err != nil {
		return err
	}
	var first error
	for _, c := range changes {
		if err := s.matches(c.Object); err == nil {
			s.known[c.Key] = s.catalog.byKey[c.Key]
			journal.Verified(c)
		} else if err = fleet.Failed(journal, c, err); first == nil {
			first = err
		}
	}
	return first
}

// matches compares a document, as last read, with the model.
func (s *Session) matches(object *engine.Object) error {
	live, err := s.liveDocument(s.catalog.byKey[object.ID], true)
	if err != nil {
		return err
	}
	return sameAs(object, live)
}

func sameAs(object *engine.Object, live *engine.Live) error {
	if difference := document.Describe(object.Kind).ReadsBack(object, object.Attributes.Map(), live); difference != "" {
		return errors.New(difference)
	}
	return nil
}

// deleteDocuments deletes one at a time, users first, so that a refusal spares what the object uses.
func (s *Session) deleteDocuments(ctx context.Context, journal *engine.Journal, changes []*engine.Change) error {
	if err := s.recheckDocuments(ctx, journal, changes); err != nil {
		return err
	}
	for _, c := range changes {
		if err := s.deleteDocument(ctx, journal, c); err != nil {
			return fleet.Failed(journal, c, err)
		}
		journal.Written(c)
		if d := s.catalog.byKey[c.Key]; d != nil {
			s.catalog.drop(d)
		}
	}
	return s.confirmGone(ctx, journal, changes)
}

func (s *Session) deleteDocument(ctx context.Context, journal *engine.Journal, c *engine.Change) error {
	d, err := s.lastLook(ctx, journal, c)
	// Manager's count may lag, so it stops the delete only if a user can be found.
	if err == nil && d != nil && d.HasUsers() {
		if err = s.recheckUsers(ctx, journal, c); err == nil {
			d, err = s.lastLook(ctx, journal, c)
		}
	}
	if err != nil || d == nil {
		return err
	}
	if err = s.client.Delete(ctx, &d.Document); api.Refused(err) {
		if why := s.recheckUsers(ctx, journal, c); fleet.IsMoved(why) {
			return why
		}
	}
	return err
}

func (s *Session) confirmGone(ctx context.Context, journal *engine.Journal, changes []*engine.Change) error {
	collections := map[string]bool{}
	for _, c := range changes {
		collections[collectionOf(c.Kind)] = true
	}
	if _, err := s.catalog.list(ctx, slices.Collect(maps.Keys(collections))); err != nil {
		return err
	}
	for _, c := range changes {
		if s.catalog.byKey[c.Key] != nil {
			return fleet.Failed(journal, c, errors.New("it is still there after its delete"))
		}
		journal.Verified(c)
	}
	return s.catalog.fetch(ctx)
}
