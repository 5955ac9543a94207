package template

import (
	"context"
	"maps"
	"slices"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

// readSet is what a run needs to know about.
type readSet struct {
	collections []string
	keys        []string // documents that are wanted, referred to or removed
	routers     []string
	owed        []string // devices that an earlier run left unverified
	// writes is set if documents may be written, and so any device affected; deletes, if they may be deleted.
	writes, deletes bool
	activation      bool
}

func readSetFor(wanted engine.Wanted) readSet {
	in := readSet{collections: slices.Clone(mainCollections)}
	add := func(kind, id string) (isDocument bool) {
		switch kind {
		case document.RouterKind:
			in.routers = append(in.routers, id)
		case document.ActivationKind:
			in.activation = true
		default:
			if collection := collectionOf(kind); collection != "" {
				in.collections, in.keys, isDocument = append(in.collections, collection), append(in.keys, id), true
			}
		}
		return isDocument
	}
	for _, object := range wanted.Objects {
		in.writes = add(object.Kind, object.ID) || in.writes
		for _, ref := range object.Refs {
			for _, id := range ref.Candidates {
				add(ref.Kind, id)
			}
		}
	}
	for id, record := range wanted.Removed {
		in.deletes = add(record.Kind, id) || in.deletes
	}
	for id, state := range wanted.DriverState {
		if IsStateKey(id) && gjson.GetBytes(state, "owed").Bool() {
			in.owed = append(in.owed, id)
		}
	}
	slices.Sort(in.keys)
	in.keys = slices.Compact(in.keys)
	return in
}

// survey reads the inventory and the documents in bulk. If anything seems to be absent, or is to
// be deleted, it reads the lists a second time, since a short one cannot be told by its look.
func (s *Session) survey(ctx context.Context, in readSet) error {
	if err := s.readLists(ctx, in, in.collections); err != nil {
		return err
	}
	if s.catalog.dangling() || in.deletes {
		var unread []string
		for _, kind := range document.Kinds() {
			if kind.Collection != "" && !s.catalog.read[kind.Collection] {
				unread = append(unread, kind.Collection)
			}
		}
		if err := s.readOptional(ctx, in, unread); err != nil {
			return err
		}
	}
	if !in.deletes && !s.seemsShort(in) {
		return nil
	}
	if err := s.readLists(ctx, in, slices.Collect(maps.Keys(s.catalog.read))); err != nil {
		return err
	}
	for _, d := range s.devices {
		if d.TemplateID != "" && s.catalog.byUUID[d.TemplateID] == nil {
			return api.ShortList(api.DeviceTemplates, "the template of "+d.String())
		}
	}
	return nil
}

func (s *Session) readLists(ctx context.Context, in readSet, collections []string) error {
	var group errgroup.Group
	group.Go(func() error {
		return s.client.ReadInventory(ctx, s.devices)
	})
	group.Go(func() error {
		_, err := s.catalog.list(ctx, collections)
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	return s.readOptional(ctx, in, s.assembledCollections())
}

// readOptional lists collections that the model does not use, and that an older Manager
// may refuse for lacking them. Then it fetches the bodies that the run needs.
func (s *Session) readOptional(ctx context.Context, in readSet, collections []string) error {
	err := rest.Each(ctx, api.Concurrency, collections, func(_ int, collection string) error {
		if _, err := s.catalog.list(ctx, []string{collection}); !api.IsUnsupported(err) {
			return err
		}
		return nil
	})
	if err != nil {
		return err
	}
	s.markNeeded(in)
	return s.catalog.fetch(ctx)
}

// assembledCollections returns the unread collections of the definitions that policies name.
func (s *Session) assembledCollections() []string {
	unread := map[string]bool{}
	for _, d := range s.catalog.byKey {
		for _, collection := range d.DefinitionCollections() {
			if !s.catalog.read[collection] {
				unread[collection] = true
			}
		}
	}
	return slices.Collect(maps.Keys(unread))
}

// markNeeded picks the device templates to fetch. Every definition is fetched, to find the lists that it uses.
func (s *Session) markNeeded(in readSet) {
	need := func(d *stored) {
		if d != nil {
			d.needed = true
		}
	}
	all := true
	for _, d := range s.catalog.byKey {
		d.needed = d.needed || d.Collection != api.DeviceTemplates || in.deletes && !d.BuiltIn
		all = all && d.needed
	}
	if all {
		return
	}
	for _, key := range in.keys {
		need(s.catalog.byKey[key])
	}
	for _, d := range s.devices {
		if in.writes || d.IsController() {
			need(s.catalog.byUUID[d.TemplateID])
		}
	}
	for _, id := range slices.Concat(in.routers, in.owed) {
		if d := s.devices[id]; d != nil {
			need(s.catalog.byUUID[d.TemplateID])
		}
	}
}

// seemsShort reports whether something that should be in the lists is not.
func (s *Session) seemsShort(in readSet) bool {
	attached := map[string]int64{}
	for _, d := range s.devices {
		if attached[d.TemplateID]++; d.TemplateID != "" && s.catalog.byUUID[d.TemplateID] == nil {
			return true
		}
	}
	for _, d := range s.catalog.byKey {
		if d.Collection == api.DeviceTemplates && d.AttachedDevices() > attached[d.UUID] {
			return true
		}
	}
	return s.catalog.dangling() || in.activation && s.catalog.activePolicy() == nil ||
		slices.ContainsFunc(in.keys, func(key string) bool { return s.catalog.byKey[key] == nil }) ||
		slices.ContainsFunc(in.routers, func(id string) bool { return s.devices[id] == nil })
}
