package apstra

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/engine/rest"
)

// checkpointEvery is how many writes pass between looks at the task list, of which Apstra may keep only the end.
const checkpointEvery = 200

func collectionOf(kind string) string {
	return map[string]string{kindPolicy: api.Policies, kindZone: api.Zones, kindNetwork: api.Networks}[kind]
}

// stage makes the planned writes. Pools come later, since their groups appear only with what needs them.
func (t *transaction) stage(ctx context.Context) error {
	unchecked := 0
	count := func(writes int) error {
		if unchecked += writes; unchecked < checkpointEvery {
			return nil
		}
		unchecked = 0
		return t.checkpoint(ctx)
	}
	for _, id := range slices.Sorted(maps.Keys(t.parked)) {
		if err := t.put(ctx, t.live[id].Kind, id, t.contents.resources[id].with(t.parked[id])); err != nil {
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
	return nil
}

// batches splits the writes into runs that do not depend on each other.
func (t *transaction) batches() (batches [][]*engine.Change) {
	const size = checkpointEvery / 4
	var stage string
	var rank int
	for _, change := range t.changes {
		if !change.Writes() || change.Kind == kindBlueprint {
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
	tasks, err := t.readTasks(ctx)
	if err != nil {
		return err
	}
	if err := t.checkStaged(tasks); err != nil {
		return err
	}
	t.memo.vouch(tasks)
	return t.saveMemo(ctx)
}

// writeAll starts no write after one has failed, but sees those under way to their end.
func (t *transaction) writeAll(ctx context.Context, changes []*engine.Change) error {
	concurrency := api.Concurrency
	if slices.ContainsFunc(changes, mayOverwrite) {
		concurrency = min(concurrency, t.watch.stride)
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
		err := t.overwrite(ctx, func() error { return t.writer.Delete(ctx, collectionOf(change.Kind), t.nodeID(change.Key)) })
		t.setNodeID(change.Key, "")
		return err
	}
	desired := t.desired(change)
	if change.Action == engine.Create || slices.ContainsFunc(change.Changed, inBody) {
		if err := t.put(ctx, change.Kind, change.Key, desired); err != nil {
			return err
		}
	}
	if z, ok := desired.(*zone); ok && (slices.Contains(change.Changed, keyDHCPServers) || change.Action == engine.Create && len(z.dhcpServers) > 0) {
		return t.overwrite(ctx, func() error { return t.writer.SetDHCPServers(ctx, t.nodeID(change.Key), z.dhcpServers) })
	}
	return nil
}

// inBody reports whether an attribute is written with its object, rather than by a request of its own.
func inBody(attribute string) bool {
	return attribute != keyDHCPServers && !slices.ContainsFunc(poolGroups(kindZone), func(g poolGroup) bool { return g.key == attribute })
}

// put creates an object, or replaces it if it has a node.
func (t *transaction) put(ctx context.Context, kind, id string, r resource) error {
	_, name := splitID(kind, id)
	nodeID := t.nodeID(id)
	body, err := t.body(ctx, name, nodeID, r)
	if err != nil {
		return err
	}
	if nodeID != "" {
		return t.overwrite(ctx, func() error { return t.writer.Update(ctx, collectionOf(kind), nodeID, body) })
	}
	nodeID, err = t.writer.Create(ctx, collectionOf(kind), body)
	t.setNodeID(id, nodeID)
	return err
}

// body turns a resource's names into node ids.
func (t *transaction) body(ctx context.Context, name, nodeID string, r resource) (any, error) {
	switch r := r.(type) {
	case *policy:
		body := r.Policy
		body.ID, body.Label, body.Type = "", name, "user_defined"
		return body, nil
	case *zone:
		body := r.Zone
		body.ID, body.Label, body.VRFName, body.Type = "", cmp.Or(body.Label, name), name, cmp.Or(body.Type, "evpn")
		// Releases differ, or may, on what an update without a policy does. So it is always sent.
		body.PolicyID = t.nodeID(objectID(t.name, kindPolicy, r.policy))
		return body, nil
	}
	return t.networkBody(ctx, name, nodeID, r.(*network))
}

func (t *transaction) networkBody(ctx context.Context, name, nodeID string, n *network) (api.Network, error) {
	body, switches := n.Network, t.contents.switches
	body.ID, body.Label, body.ZoneID = "", name, t.nodeID(objectID(t.name, kindZone, n.zone))
	body.Bindings = convert(n.bindings, func(b binding) api.Binding {
		return api.Binding{SystemID: switches.idOf(b.leaf), VLAN: b.vlan, AccessSwitches: convert(b.access, switches.idOf)}
	})
	if nodeID == "" {
		return body, nil
	}
	current, err := t.remote.Network(ctx, nodeID)
	body.SVIs, body.VirtualMAC, body.SwitchingZoneID, body.Tags = n.keptSVIs(current, switches), current.VirtualMAC, current.SwitchingZoneID, current.Tags
	if t.version.Before(release62) {
		body.Tags = nil // shown, but not accepted
	}
	return body, err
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
func (t *transaction) assignPools(ctx context.Context, c *contents, live map[string]*engine.Live, expected map[string]engine.Attributes) (bool, error) {
	wrote := 0
	for _, id := range slices.Sorted(maps.Keys(expected)) {
		if live[id] == nil {
			continue
		}
		for _, g := range poolGroups(live[id].Kind) {
			names, managed := expected[id][g.key]
			group, listed := c.group(id, g)
			if !managed || !listed || names == live[id].Attributes[g.key] || t.assigned[id+"/"+g.key] {
				continue
			}
			if err := t.overwrite(ctx, func() error { return t.writer.AssignPools(ctx, t.pools.assignment(group, names)) }); err != nil {
				return false, fmt.Errorf("cannot assign the %s of %s: %w", g.key, id, err)
			}
			t.assigned[id+"/"+g.key] = true
			if wrote++; wrote == checkpointEvery {
				return true, nil // the caller checks the tasks, then comes back
			}
		}
	}
	return wrote > 0, nil
}
