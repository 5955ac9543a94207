package apstra

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
)

func (s *session) readPools(ctx context.Context) error {
	resources := []string{"ip", "ipv6", "vni"}
	lists := make([][]api.Pool, len(resources))
	var group errgroup.Group
	for i, resource := range resources {
		group.Go(func() (err error) {
			lists[i], err = confirmed(ctx, func(ctx context.Context) ([]api.Pool, error) { return s.client.Pools(ctx, resource) }, nil)
			return err
		})
	}
	err := group.Wait()
	s.pools = kind.Pools{}
	for i, resource := range resources {
		s.pools[resource] = lists[i]
	}
	return err
}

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
				pools = live.Attributes[key]
			}
			if pools == "" && !warned[id+key] {
				problem := change.Object.Problem(fmt.Sprintf("%s has no %s, and Apstra is unlikely to build this without any", id, key))
				problem.Warning, warned[id+key] = true, true
				draft.Problems = append(draft.Problems, problem)
			}
		}
	}
}
