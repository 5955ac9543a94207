package apstra

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
	"github.com/nacconverge/nacconverge/engine/rest"
)

// Pools and property sets belong to the server, and a write to one takes effect at once. So they are written before
// the blueprints that may need them, and deleted after those that may be letting go of them.

func (s *session) readPools(ctx context.Context, parts kind.Parts) error {
	resources := []string{"ip", "ipv6", "vni"}
	if parts&kind.ASNPools != 0 {
		resources = append(resources, "asn")
	}
	lists := make([][]api.Pool, len(resources))
	var group errgroup.Group
	for i, resource := range resources {
		fetchList(ctx, &group, &lists[i], func(ctx context.Context) ([]api.Pool, error) { return s.client.Pools(ctx, resource) })
	}
	err := group.Wait()
	s.pools = kind.Pools{}
	for i, resource := range resources {
		s.pools[resource] = lists[i]
	}
	return err
}

func (s *session) fetchServer(ctx context.Context) (_ *kind.Contents, err error) {
	if err := s.readPools(ctx, s.server.parts); err != nil {
		return nil, err
	}
	replies := kind.Replies{Pools: s.pools}
	if s.server.parts&kind.PropertySets != 0 {
		replies.PropertySets, err = confirmed(ctx, s.client.PropertySets, nil)
	}
	return kind.NewContents("", "", &replies, nil), err
}

func (s *session) readServer(ctx context.Context) (err error) {
	for _, b := range s.blueprints {
		s.server.parts |= b.parts
	}
	if s.server.contents, err = s.fetchServer(ctx); err != nil {
		return err
	}
	s.checkObjects(s.server)
	s.describe(s.server)
	for id, object := range s.server.objects {
		if object.Kind == kind.Pool {
			s.pools.Expect(id)
		}
	}
	return nil
}

// scheduleServer puts the server's changes around the blueprints' transactions.
func (s *session) scheduleServer(draft *engine.Draft, changes []*engine.Change, blueprints []engine.Transaction) []engine.Transaction {
	first, last := engine.Transaction{Name: "pools and property sets"}, engine.Transaction{Name: "unused pools and property sets"}
	for _, change := range changes {
		if change.Action != engine.Delete {
			first.Changes = append(first.Changes, change)
			continue
		}
		if last.Changes = append(last.Changes, change); change.Kind == kind.Pool {
			if user := s.userOfPool(change.Key); user != "" {
				draft.Refuse("in-use", "the plan deletes a pool that is still assigned", change.Key+" is used by "+user)
			}
		}
	}
	all := slices.Concat([]engine.Transaction{first}, blueprints, []engine.Transaction{last})
	return slices.DeleteFunc(all, func(t engine.Transaction) bool { return len(t.Changes) == 0 })
}

// userOfPool names something that would still have a pool after the plan.
func (s *session) userOfPool(pool string) string {
	released := false
	for _, b := range inOrder(s.blueprints) {
		for _, object := range inOrder(b.objects) {
			if kind.NamesPool(object.Kind, object.Attributes.Map(), pool) {
				return object.ID
			}
		}
		for _, id := range slices.Sorted(maps.Keys(b.live)) {
			live, change := b.live[id], b.overwrites[id]
			if !kind.NamesPool(live.Kind, live.Attributes.Map(), pool) {
				continue
			}
			after := live.Attributes.Copy()
			if change != nil {
				maps.Copy(after, change.Write)
			}
			if (change == nil || change.Action != engine.Delete) && kind.NamesPool(live.Kind, after, pool) {
				return id
			}
			released = true
		}
		if b.contents != nil && *b.status.Uncommitted { // an unfinished run may have let go of it
			released = true
		}
	}
	if !released && kind.IsPoolInUse(s.server.contents.Resources[pool]) {
		return "a blueprint, as Apstra says"
	}
	return ""
}

func (s *session) applyToServer(ctx context.Context, changes []*engine.Change, journal *engine.Journal) error {
	b, writes := s.server, slices.DeleteFunc(slices.Clone(changes), func(c *engine.Change) bool { return !c.Writes() })
	now, err := s.fetchServer(ctx)
	if err != nil {
		return err
	}
	if err := journal.Recheck(writes, now.Live(nil, b.expected(nil))); err != nil {
		return err
	}
	for _, change := range writes {
		collection, nodeID := kind.CollectionOf(change.Kind, change.Key), now.NodeIDs[change.Key]
		if _, name := kind.SplitID(change.Kind, change.Key); change.Action != engine.Delete {
			err = s.client.Store(ctx, collection, nodeID, b.desired(change).Body(kind.Destination{Name: name}))
		} else if nodeID != "" {
			err = s.client.Delete(ctx, collection, nodeID)
		}
		if err != nil {
			journal.Failed(change, "%v", err)
			return fmt.Errorf("cannot %s %s: %w", change.Action, change.ID, err)
		}
		journal.Written(change)
	}
	return s.verifyServer(ctx, changes, journal)
}

func (s *session) verifyServer(ctx context.Context, changes []*engine.Change, journal *engine.Journal) error {
	b := s.server
	expected := b.expected(changes)
	var problems []buildProblem
	err := rest.Poll(ctx, s.lag(), func() (done bool, err error) {
		if b.staged, err = s.fetchServer(ctx); err != nil {
			return false, err
		}
		problems = slices.DeleteFunc(b.differences(b.staged.Live(nil, expected), expected), func(p buildProblem) bool {
			return !slices.ContainsFunc(changes, func(c *engine.Change) bool { return c.Key == p.id })
		})
		return len(problems) == 0, nil
	})
	for _, change := range changes {
		if i := slices.IndexFunc(problems, func(p buildProblem) bool { return p.id == change.Key }); i >= 0 {
			journal.Failed(change, "%s", problems[i].reason)
		}
	}
	if errors.Is(err, rest.ErrTimeout) {
		return fmt.Errorf("%s: %s", problems[0].id, problems[0].reason)
	} else if err == nil {
		journal.Verified(changes...)
	}
	return err
}
