package template

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// Manager takes no condition with a write, so whatever a write rests on is read again just before it:
// in bulk for the transaction, and then the document itself in the request before its update or delete.

// recheckDocuments holds the guards for a transaction, before any of it is written.
func (s *Session) recheckDocuments(ctx context.Context, journal *engine.Journal, changes []*engine.Change) error {
	var collections []string
	for _, c := range changes {
		collections = append(collections, collectionOf(c.Kind))
	}
	if changes[0].Action == engine.Delete {
		collections = append(collections, s.collectionsThatMayUse(collections)...)
		if err := s.client.ReadInventory(ctx, s.devices); err != nil {
			return err
		}
	}
	if err := s.relist(ctx, collections); err != nil {
		return err
	}
	changed := map[string]bool{}
	for _, c := range changes {
		changed[c.Key] = true
	}
	fresh, err := s.live(func(key string) bool { return changed[key] })
	if err != nil {
		return err
	}
	return journal.Recheck(changes, fresh)
}

// collectionsThatMayUse leaves out the many collections of lists and definitions, unless they can name what goes.
func (s *Session) collectionsThatMayUse(deleted []string) []string {
	if slices.ContainsFunc(deleted, func(collection string) bool { return !slices.Contains(mainCollections, collection) }) {
		return slices.DeleteFunc(slices.Collect(maps.Keys(s.catalog.read)), func(collection string) bool { return collection == api.FeatureTemplates })
	}
	return []string{api.DeviceTemplates, api.CentralizedPolicies}
}

// relist brings collections up to date, with the bodies that the run needs.
func (s *Session) relist(ctx context.Context, collections []string) error {
	if err := s.catalog.relist(ctx, collections); err != nil {
		return err
	}
	s.markNeeded(s.readSet)
	return s.catalog.fetch(ctx)
}

// lastLook reads one document and holds the guards for its change. It returns nil for one to delete that has gone already.
// It leaves the catalog alone, so that it can run in parallel.
func (s *Session) lastLook(ctx context.Context, journal *engine.Journal, c *engine.Change) (*stored, error) {
	var now *api.Document
	if known := s.catalog.byKey[c.Key]; known != nil {
		var err error
		if now, err = s.client.Reread(ctx, &known.Document); err != nil {
			return nil, err
		}
	}
	if now == nil || newStored(*now).key != c.Key {
		return nil, journal.Recheck([]*engine.Change{c}, nil)
	}
	d := newStored(*now)
	live, err := s.liveDocument(d, true)
	if err != nil {
		return nil, err
	}
	return d, cmp.Or(journal.Recheck([]*engine.Change{c}, map[string]*engine.Live{c.Key: live}), s.checkUnseen(c, d))
}

// checkUnseen covers what a document's attributes do not show: a new secret, and whether it is the active policy.
func (s *Session) checkUnseen(c *engine.Change, d *stored) error {
	switch known := s.known[c.Key]; {
	case d.Collection == api.FeatureTemplates && d.Updated != known.Updated && fleet.LosesSecrets(c):
		return engine.Moved(c.ID + " has been saved again, and may hold a new secret")
	case c.Action == engine.Update && d.IsActive() != known.IsActive():
		return engine.Moved(c.ID + " has been activated or deactivated")
	}
	return nil
}

// recheckUsers names whatever uses a document that is next to be deleted. By now the plan has removed all that it knew of.
func (s *Session) recheckUsers(ctx context.Context, journal *engine.Journal, c *engine.Change) error {
	if err := s.recheckDocuments(ctx, journal, []*engine.Change{c}); err != nil {
		return err
	}
	fresh, err := s.live(func(string) bool { return false })
	var uses []string
	for _, id := range slices.Sorted(maps.Keys(fresh)) {
		if slices.Contains(fresh[id].Uses, c.Key) {
			uses = append(uses, c.ID+" is used by "+id)
		}
	}
	return cmp.Or(err, fleet.MovedIfAny(uses))
}

// recheckSources makes sure that a round pushes no edit but its own.
func (p *pusher) recheckSources(ctx context.Context) error {
	keys := p.round.sources(p.catalog)
	var collections []string
	for _, key := range keys {
		if known := p.known[key]; known != nil {
			collections = append(collections, known.Collection)
		}
	}
	if err := p.relist(ctx, collections); err != nil {
		return err
	}
	var moved []string
	for _, key := range keys {
		if how, err := p.editedByOthers(key); err != nil {
			return err
		} else if how != "" {
			moved = append(moved, key+" has been "+how)
		}
	}
	return fleet.MovedIfAny(moved)
}

// sources returns the keys of the documents that a round's configurations are made from.
func (r *round) sources(c *catalog) []string {
	keys, seen := []string{}, map[*needs]bool{}
	for _, t := range r.targets {
		if !seen[t.needs] {
			seen[t.needs], keys = true, append(keys, t.needs.uses...)
		}
	}
	if r.cause != nil && r.cause.Kind == document.ActivationKind && r.cause.Object != nil {
		keys = append(keys, fleet.Reach(c.usesOf, policyOf(r.cause.Object))...)
	}
	return slices.Compact(slices.Sorted(slices.Values(keys)))
}

// editedByOthers says what has become of a document that is neither as this run knows it nor as the model has it, or "".
func (s *Session) editedByOthers(key string) (how string, err error) {
	known, d := s.known[key], s.catalog.byKey[key]
	switch {
	case known == nil:
		return "", nil
	case d == nil:
		return "deleted", nil
	case d.UUID != known.UUID:
		return "made again", nil
	case d.Updated == known.Updated, d.Body == nil, s.wanted[key] != nil && s.matches(s.wanted[key]) == nil:
		return "", nil
	case d.opaque || known.Body == nil:
		return "changed", nil
	}
	was, err := s.liveDocument(known, true)
	if err != nil {
		return "", err
	}
	is, err := s.liveDocument(d, true)
	if err != nil || maps.Equal(was.Attributes.Map(), is.Attributes.Map()) {
		return "", err
	}
	return "changed", nil
}

// recheckActivation holds the guards for a request that activates or deactivates a policy.
func (p *pusher) recheckActivation(ctx context.Context) error {
	if err := p.relist(ctx, []string{api.CentralizedPolicies}); err != nil {
		return err
	}
	cause, now := p.round.cause, p.liveActivation()
	if cause.Kind == document.ActivationKind {
		if err := p.journal.Recheck([]*engine.Change{cause}, now); err != nil {
			return err
		}
	}
	active, planned := usedBy(now[document.ActivationID]), usedBy(p.draft.Live[document.ActivationID])
	switch {
	case active == planned, cause.Action == engine.Delete && active == "":
	case cause.Kind == document.ActivationKind && cause.Object != nil && active == policyOf(cause.Object):
	default:
		return engine.Moved("the active policy is now " + cmp.Or(document.NameOf(active), "none"))
	}
	return nil
}

// usedBy is the key of a router's template or of the active policy, or "" if there is none.
func usedBy(live *engine.Live) string {
	if live == nil {
		return ""
	}
	return live.Uses[0]
}
