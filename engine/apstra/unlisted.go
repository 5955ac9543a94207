package apstra

import (
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
)

// A resource group that Apstra does not list has no pools to read, yet the ledger's digest of its object covers some.
// So the ledger also keeps, under this key and by id, what the last apply gave each object with pool keys.
const appliedKey = "pools:applied"

// applied holds an object's pool keys, and the other keys that are reset when they leave the model.
type applied map[string]engine.Attributes

func (s *session) rememberPools(draft *engine.Draft) {
	next := applied{}
	for id, attributes := range s.applied {
		if draft.Record(id) != nil {
			next[id] = attributes
		}
	}
	for _, b := range s.blueprints {
		for _, id := range b.removed {
			if b.live[id] == nil || b.live[id].Permanent && b.overwrites[id] == nil {
				delete(next, id)
			}
		}
		for id, object := range b.objects {
			k := kind.Named(object.Kind)
			if delete(next, id); k.Pools == nil {
				continue
			}
			attributes := engine.Attributes{}
			for attribute, value := range object.Attributes.All {
				if isPool := k.HasPoolKey(attribute); !object.IsSecret(attribute) && (isPool || kind.IsAutomatic(attribute)) {
					if attributes[attribute] = value; isPool {
						next[id] = attributes
					}
				}
			}
		}
	}
	s.applying = next
	if delete(draft.DriverState, appliedKey); len(next) > 0 {
		draft.DriverState.Set(appliedKey, next)
	}
}

// forgetPools leaves nothing of what has gone, since any entry makes the next run contact Apstra.
func (t *transaction) forgetPools() {
	count := len(t.applying)
	for _, id := range t.removed {
		delete(t.applying, id)
	}
	switch len(t.applying) {
	case count:
	case 0:
		t.journal.Remember(appliedKey, nil)
	default:
		t.journal.Remember(appliedKey, t.applying)
	}
}

// liveIn describes a reading to the engine. An object that is deleted or updated anyway has, in its unlisted groups, the
// pools of the last apply, so it shows no false drift. Any other has the model's, so it needs no commit.
func (s *session) liveIn(b *blueprint, reading *kind.Contents) map[string]*engine.Live {
	all := reading.Live(s.pools, b.expected(nil))
	for id, last := range s.applied {
		live := all[id]
		if live == nil || !changesAnyway(b.objects[id], last, live) {
			continue
		}
		for _, g := range kind.Named(live.Kind).Pools {
			pools, known := last[g.Key]
			if _, listed := reading.Group(id, g); known && !listed {
				live.Attributes.Set(g.Key, pools)
			}
		}
	}
	return all
}

func changesAnyway(object *engine.Object, last engine.Attributes, live *engine.Live) bool {
	if object == nil && !live.Permanent {
		return true
	}
	described, wanted := kind.Describe(live.Kind), engine.Attributes{}
	for attribute := range last {
		if wanted[attribute] = ""; described.Default != nil {
			wanted[attribute], _ = described.Default(attribute)
		}
	}
	if object != nil {
		maps.Copy(wanted, object.Attributes.Map())
	}
	return slices.ContainsFunc(slices.Collect(maps.Keys(wanted)), func(attribute string) bool {
		return !object.IsSecret(attribute) && !described.Equal(attribute, live.Attributes.Get(attribute), wanted[attribute])
	})
}
