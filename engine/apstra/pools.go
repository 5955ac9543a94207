package apstra

import (
	"fmt"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
)

// warnOfMissingPools foresees the usual build errors. They are only warnings, since Apstra alone knows what it needs.
func (b *blueprint) warnOfMissingPools(draft *engine.Draft, writes []*engine.Change) {
	expected, warned := b.expected(writes), map[string]bool{}
	for _, change := range writes {
		if change.Action == engine.Delete || change.Kind == kind.Blueprint {
			continue
		}
		for _, need := range b.desired(change).PoolNeeds(b.name) {
			id, key := need.Owner, need.Key
			pools, managed := expected[id][key]
			if live := b.live[id]; !managed && live != nil {
				pools = live.Attributes.Get(key)
			}
			if pools == "" && !warned[id+key] {
				problem := change.Object.Problem(fmt.Sprintf("%s has no %s, and Apstra is unlikely to build this without any", id, key))
				problem.Warning, warned[id+key] = true, true
				draft.Problems = append(draft.Problems, problem)
			}
		}
	}
}
