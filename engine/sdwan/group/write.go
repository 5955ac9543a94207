package group

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// writeParts creates and updates profiles, features or groups, and reads them back.
func (p *scheduler) writeParts(ctx context.Context, journal *engine.Journal, changes []*engine.Change) error {
	if err := p.owe(ctx, journal); err != nil {
		return err
	}
	if err := p.recheckParts(ctx, journal, changes); err != nil {
		return err
	}
	// replaced holds the time of change of each feature that gets a new body.
	replaced := map[string]string{}
	for _, layer := range fleet.Layers(changes) {
		if err := p.writeLayer(ctx, journal, layer, replaced); err != nil {
			return err
		}
	}
	return p.readBack(ctx, journal, changes, replaced)
}

// writeLayer lets only the creates of features in different profiles overlap.
func (s *Session) writeLayer(ctx context.Context, journal *engine.Journal, layer []*engine.Change, replaced map[string]string) error {
	queues := map[string][]int{}
	for i, c := range layer {
		if c.Action == engine.Create && c.Object.Parent != "" {
			queues[profileOf(c.Key)] = append(queues[profileOf(c.Key)], i)
			continue
		}
		n, err := s.writePart(ctx, journal, c, replaced)
		if err != nil {
			return fleet.Failed(journal, c, err)
		}
		journal.Written(c)
		s.noteWritten(c, n)
	}
	created := make([]*node, len(layer))
	err := rest.Each(ctx, api.Concurrency, slices.Sorted(maps.Keys(queues)), func(_ int, profile string) (err error) {
		for _, i := range queues[profile] {
			if created[i], err = s.writePart(ctx, journal, layer[i], nil); err != nil {
				return fleet.Failed(journal, layer[i], err)
			}
			journal.Written(layer[i])
		}
		return nil
	})
	for i, n := range created {
		if n != nil {
			s.noteWritten(layer[i], n)
		}
	}
	return err
}

// noteWritten lets later writes name a new node, and has the next read fetch it.
func (s *Session) noteWritten(c *engine.Change, n *node) {
	if n == nil {
		return
	}
	if s.catalog.byKey[c.Key] == nil {
		s.catalog.put(n)
	}
	s.catalog.byKey[c.Key].payload = nil
	delete(s.catalog.memos[n.holder()], n.uuid)
	s.touch(n)
	s.touched[c.Key] = s.touched[c.Key] || n.kind.IsProfile()
}

// touch notes the features whose stamps a write to one may move: those that hold it, and those that it is associated with.
func (s *Session) touch(n *node) {
	for _, link := range n.links {
		if key, known := s.catalog.keyOf(link.UUID); known {
			s.touched[key] = true
		}
	}
	for above := s.catalog.byKey[n.parent]; above != nil; above = s.catalog.byKey[above.parent] {
		s.touched[above.key] = true
	}
}

// writePart returns the node that it has written, if it knows its uuid.
func (s *Session) writePart(ctx context.Context, journal *engine.Journal, c *engine.Change, replaced map[string]string) (n *node, err error) {
	switch {
	case document.IsGroup(c.Kind):
		return nil, s.writeGroup(ctx, journal, c)
	case c.Action == engine.Create && s.catalog.byKey[c.Key] == nil:
		n, err = s.create(ctx, c)
	default: // An interrupted run's create may have landed since the plan was made.
		n, err = s.update(ctx, journal, c, replaced)
	}
	if err != nil || n == nil || !n.kind.IsParcel() {
		return n, err
	}
	return n, s.associate(ctx, c, n)
}

func (s *Session) create(ctx context.Context, c *engine.Change) (*node, error) {
	body, err := s.model.Profiles.Body(c.Key, s.release(), s.catalog.uuidOf, nil, c.Write)
	if err != nil {
		return nil, err
	}
	n := &node{key: c.Key, parent: c.Object.Parent, name: s.model.Profiles.Name(c.Key)}
	n.kind, _ = document.ProfileKindNamed(c.Kind)
	parent := s.catalog.byKey[n.parent]
	switch {
	case n.kind.Profile == "":
		return nil, s.client.Send(ctx, http.MethodPost, "/"+n.kind.Collection, body)
	case n.kind.IsProfile():
		n.uuid, err = s.client.Post(ctx, "/"+n.kind.Collection, body)
		n.profile = &api.Profile{UUID: n.uuid, Name: n.name, Type: n.kind.Profile}
		n.path = n.profile.Path()
	case parent == nil:
		return nil, engine.Moved(n.parent + " has been deleted")
	default:
		n.uuid, err = s.client.Post(ctx, parent.path+"/"+n.kind.Endpoint(), body)
		n.profile, n.path = parent.profile, api.Below(parent.path, n.kind.Endpoint(), n.uuid)
	}
	return n, err
}

// update sends a whole body straight after a last look at the stored one, from which it takes the secrets and fields that it keeps.
func (s *Session) update(ctx context.Context, journal *engine.Journal, c *engine.Change, replaced map[string]string) (*node, error) {
	now, err := s.lastLook(ctx, journal, c)
	if err != nil || now == nil {
		return nil, cmp.Or(err, engine.Moved(c.ID+" has been deleted"))
	}
	if c.Action == engine.Update && !slices.ContainsFunc(c.Changed, func(attribute string) bool { return !document.IsAssociation(attribute) }) {
		return now, nil
	}
	body, err := s.model.Profiles.Body(c.Key, s.release(), s.catalog.uuidOf, now.payload, c.Write)
	if err != nil {
		return nil, err
	}
	if replaced != nil && now.kind.IsParcel() {
		replaced[c.Key] = now.updated
	}
	return now, s.client.Send(ctx, http.MethodPut, now.path, body)
}

// associate takes a feature's old associations away before it makes new ones, since it can have only one of each type.
func (s *Session) associate(ctx context.Context, c *engine.Change, n *node) error {
	var wanted []api.ParcelName
	for _, association := range s.model.Profiles.Associations(c.Key) {
		uuid, exists := s.catalog.uuidOf(association.Target)
		if !exists {
			return engine.Moved(association.Target + " has been deleted")
		}
		wanted = append(wanted, api.ParcelName{Type: association.Type, UUID: uuid})
	}
	managed, referred := n.kind.AssociationTypes(), cmp.Or(n.contents, &contents{}).Refs
	for _, link := range n.links {
		if !slices.Contains(managed, link.Type) || slices.Contains(wanted, link) || slices.Contains(referred, link.UUID) {
			continue
		}
		if err := s.client.Send(ctx, http.MethodDelete, api.Below(n.path, link.Type, link.UUID), nil); err != nil {
			return err
		}
	}
	for _, link := range wanted {
		if slices.Contains(n.links, link) {
			continue
		}
		if err := s.client.Join(ctx, n.path, link.Type, link.UUID); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) readBack(ctx context.Context, journal *engine.Journal, changes []*engine.Change, replaced map[string]string) error {
	if err := s.refresh(ctx, changes, false); err != nil {
		return err
	}
	if slices.ContainsFunc(changes, func(c *engine.Change) bool { return s.catalog.byKey[c.Key] == nil && s.groups[c.Key] == nil }) {
		if err := s.refresh(ctx, changes, false); err != nil { // The first reply may have been short.
			return err
		}
	}
	var first error
	for _, c := range changes {
		if err := s.matches(c.Object); err != nil {
			first = cmp.Or(first, fleet.Failed(journal, c, err))
			continue
		}
		if g := s.groups[c.Key]; g != nil {
			s.known[c.Key], g.concerned = g.version(), true
		} else {
			n := s.catalog.byKey[c.Key]
			s.known[c.Key] = n.stamp()
			s.touch(n)
			if before := replaced[c.Key]; before != "" && before == n.updated {
				s.catalog.distrusts, s.quirks.KeepsTimes = true, true
				journal.Remember(quirksKey, s.quirks)
			}
		}
		journal.Verified(c)
	}
	s.rememberFeatures(journal, changes)
	return first
}

// rememberFeatures updates the ledger's entries for the profiles that some changes were in.
func (s *Session) rememberFeatures(journal *engine.Journal, changes []*engine.Change) {
	holders := map[string]bool{}
	for _, c := range changes {
		if n := cmp.Or(s.catalog.byKey[c.Key], s.planned[c.Key]); n != nil {
			holders[n.holder()] = true
		}
	}
	for holder := range holders {
		journal.Remember(featuresKey+holder, s.featureStates(holder))
	}
}

// matches compares a profile, feature or group, as last read, with the model.
func (s *Session) matches(object *engine.Object) error {
	if g := s.groups[object.ID]; g != nil {
		return s.sameAs(object, &engine.Live{Attributes: s.attributesOf(g, object.Attributes.Get(document.PolicyObjectProfile) != "").Values()})
	}
	n := s.catalog.byKey[object.ID]
	if n == nil {
		return errors.New("it is not on Manager")
	}
	live, err := s.liveNode(n)
	if err != nil {
		return err
	}
	return s.sameAs(object, live)
}
