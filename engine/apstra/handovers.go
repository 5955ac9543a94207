package apstra

import (
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
)

// handovers finds the values that pass from one object to another in this plan. Apstra checks each write on its own,
// so a swap needs a step between. The result gives, by the id of each object that gives a value up, attributes that
// move it out of the way. No device ever sees them, since they are replaced before the commit.
func (s *session) handovers(draft *engine.Draft, b *blueprint, writes []*engine.Change) map[string]engine.Attributes {
	held := map[kind.Claim]string{}
	for _, id := range slices.Sorted(maps.Keys(b.contents.Resources)) {
		for c := range kind.ClaimsOf(draft.Live[id].Kind, draft.Live[id].Attributes.Map()) {
			held[c] = id
		}
	}
	// after holds the claims of each changed object, which for a deleted one are none.
	after := map[string]map[kind.Claim]string{}
	for _, change := range writes {
		if after[change.Key] = nil; change.Action != engine.Delete && change.Kind != kind.Blueprint {
			after[change.Key] = maps.Collect(kind.ClaimsOf(change.Kind, kind.AttributesOf(b.desired(change))))
		}
	}
	spare, parked := kind.NewSpares(held, after), map[string]engine.Attributes{}
	for _, change := range writes {
		for c, attribute := range after[change.Key] {
			holder := held[c]
			claims, changes := after[holder]
			switch {
			case holder == "" || holder == change.Key || change.Action == engine.Delete:
			case changes && claims[c] == "":
				if parked[holder] == nil {
					parked[holder] = engine.Attributes{}
				}
				spare.Park(parked[holder], c, attribute)
			default:
				draft.Problems = append(draft.Problems, c.Conflict(change.Object, attribute, holder, s.version)...)
			}
		}
	}
	return parked
}
