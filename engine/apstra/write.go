package apstra

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
	"github.com/nacconverge/nacconverge/engine/rest"
)

// checkpointEvery is how many writes pass between looks at the task list, of which Apstra may keep only the end.
const checkpointEvery = 200

// stage makes the planned writes. Pools come later, since their groups appear only with what needs them.
func (t *transaction) stage(ctx context.Context) error {
	if err := t.unassign(ctx); err != nil {
		return err
	}
	unchecked := 0
	count := func(writes int) error {
		if unchecked += writes; unchecked < checkpointEvery {
			return nil
		}
		unchecked = 0
		return t.checkpoint(ctx)
	}
	for _, id := range slices.Sorted(maps.Keys(t.parked)) {
		if err := t.put(ctx, t.live[id].Kind, id, t.contents.Resources[id].With(t.parked[id])); err != nil {
			return fmt.Errorf("freeing the values that %s gives up: %w", id, err)
		}
		if err := count(1); err != nil {
			return err
		}
	}
	for _, batch := range t.batches() {
		if err := t.writeAll(ctx, batch); err != nil {
			return err
		}
		if err := count(len(batch)); err != nil {
			return err
		}
	}
	return t.rewire(ctx)
}

// batches splits the writes that take one request each into runs that do not depend on each other.
func (t *transaction) batches() (batches [][]*engine.Change) {
	const size = checkpointEvery / 4
	var stage string
	var rank int
	for _, change := range t.changes {
		if !change.Writes() || kind.Named(change.Kind).Collection == "" {
			continue
		}
		if next := t.rank(change); change.Stage != stage || next != rank || len(batches[len(batches)-1]) == size {
			batches, stage, rank = append(batches, nil), change.Stage, next
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], change)
	}
	return batches
}

func (t *transaction) checkpoint(ctx context.Context) error {
	_, err := t.checkedTasks(ctx)
	return err
}

// checkedTasks refuses if someone else has staged a change, and otherwise notes in the ledger how far it has looked.
func (t *transaction) checkedTasks(ctx context.Context) ([]*api.Task, error) {
	tasks, err := t.readTasks(ctx)
	if err != nil {
		return nil, err
	}
	if err := t.checkStaged(tasks); err != nil {
		return nil, err
	}
	t.state.markChecked(tasks)
	return tasks, t.saveState(ctx)
}

// writeAll starts no write after one has failed, but sees those under way to their end.
func (t *transaction) writeAll(ctx context.Context, changes []*engine.Change) error {
	concurrency := api.Concurrency
	if slices.ContainsFunc(changes, mayOverwrite) {
		concurrency = 1
	}
	return rest.Each(ctx, concurrency, changes, func(_ int, change *engine.Change) error {
		if err := t.write(ctx, change); err != nil {
			t.fail(ctx, change, err)
			return fmt.Errorf("cannot %s %s: %w", change.Action, change.ID, err)
		}
		t.journal.Written(change)
		return nil
	})
}

func (t *transaction) write(ctx context.Context, change *engine.Change) error {
	if change.Action == engine.Delete {
		err := t.overwrite(ctx, func() error { return t.writer.Delete(ctx, kind.Named(change.Kind).Collection, t.nodeID(change.Key)) })
		t.setNodeID(change.Key, "")
		return err
	}
	desired := t.desired(change)
	if change.Action == engine.Create || slices.ContainsFunc(change.Changed, kind.Named(change.Kind).InBody) {
		if err := t.put(ctx, change.Kind, change.Key, desired); err != nil {
			return err
		}
	}
	if servers, send := kind.DHCPServersToSet(change, desired); send {
		return t.overwrite(ctx, func() error { return t.writer.SetDHCPServers(ctx, t.nodeID(change.Key), servers) })
	}
	return nil
}

// put creates an object, or replaces it if it has a node.
func (t *transaction) put(ctx context.Context, kindName, id string, r kind.Resource) (err error) {
	k, nodeID := kind.Named(kindName), t.nodeID(id)
	to := kind.Destination{Version: t.version, Switches: t.contents.Switches, NodeID: t.nodeID}
	to.Blueprint, to.Name = kind.SplitID(kindName, id)
	to.Name = kind.NameOf(t.objects[id], to.Name)
	if nodeID == "" {
		nodeID, err = t.writer.Create(ctx, k.Collection, r.Body(to))
		t.setNodeID(id, nodeID)
		return err
	}
	if k.Reread != nil {
		if to.Current, err = k.Reread(ctx, t.remote, nodeID); err != nil {
			return err
		}
	}
	return t.overwrite(ctx, func() error { return t.writer.Update(ctx, k.Collection, nodeID, r.Body(to)) })
}

func (t *transaction) nodeID(id string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.nodeIDs[id]
}

func (t *transaction) setNodeID(id, nodeID string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.nodeIDs[id] = nodeID
}

// assignPools writes each listed resource group that lacks the expected pools, once, and reports whether it wrote any.
func (t *transaction) assignPools(ctx context.Context, c *kind.Contents, live map[string]*engine.Live, expected map[string]engine.Attributes) (bool, error) {
	wrote := 0
	for _, id := range slices.Sorted(maps.Keys(expected)) {
		if live[id] == nil {
			continue
		}
		for _, g := range kind.Named(live[id].Kind).Pools {
			names, managed := expected[id][g.Key]
			group, listed := c.Group(id, g)
			if !managed || !listed || names == live[id].Attributes.Get(g.Key) || t.assigned[id+"/"+g.Key] {
				continue
			}
			if err := t.overwrite(ctx, func() error { return t.writer.AssignPools(ctx, t.pools.Assignment(group, names)) }); err != nil {
				return false, fmt.Errorf("cannot assign the %s of %s: %w", g.Key, id, err)
			}
			t.assigned[id+"/"+g.Key] = true
			if wrote++; wrote == checkpointEvery {
				return true, nil // the caller checks the tasks, then comes back
			}
		}
	}
	return wrote > 0, nil
}
