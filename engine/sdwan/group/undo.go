package group

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// Keep returns, by id, what it takes besides their attributes to put back the objects that some changes overwrite or delete.
func (s *Session) Keep(ctx context.Context, changes []*engine.Change) (bodies map[string]json.RawMessage, err error) {
	bodies = map[string]json.RawMessage{}
	for _, c := range changes {
		switch n := s.catalog.byKey[c.Key]; {
		case c.Action != engine.Update && c.Action != engine.Delete:
		case isMember(c.Kind):
			bodies[c.Key], err = s.keepSeat(c)
		case n != nil:
			bodies[c.Key], err = s.keepNode(ctx, c, n)
		}
		if err != nil {
			return nil, err
		}
	}
	return bodies, nil
}

func (s *Session) keepNode(ctx context.Context, c *engine.Change, n *node) (json.RawMessage, error) {
	if n.payload == nil { // Only a secret changes, so the plan had no need to read it.
		if err := s.catalog.fetch(ctx, n); err != nil {
			return nil, err
		}
	}
	return s.model.Profiles.Keep(s.catalog.stored(n), s.catalog.keyOf, fleet.SecretsOf(c, s.recordOf(c.Key)))
}

func (s *Session) keepSeat(c *engine.Change) (json.RawMessage, error) {
	key := seatKeyOf(c.Kind, c.Key)
	kept := document.KeptMember{Paused: s.states[key].Paused, Lists: map[string][]string{}}
	for name, stored := range s.seats[key].values {
		attribute := document.VariablePrefix + name
		shown := c.Live.Attributes.Has(attribute)
		if items := document.StoredValue(stored).Items; items != nil && shown && !s.isSecret(c.Key, attribute) && !slices.Contains(c.Live.Secret, attribute) {
			kept.Lists[name] = items
		}
	}
	return rest.Marshal(kept)
}
