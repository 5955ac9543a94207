package apstra

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
)

// contents is one reading of a blueprint's staging copy.
type contents struct {
	name, id  string
	resources map[string]resource // by object id
	nodeIDs   map[string]string   // by object id
	names     map[string]string   // by node id
	// ambiguous holds the object ids that several nodes would have. Each of those nodes has its node id added to its name.
	ambiguous map[string]bool
	groups    map[string]api.Group // by TYPE/NAME
	switches  switches
}

// replies is what it takes to read a blueprint: the same few requests, whatever its size.
type replies struct {
	policies []api.Policy
	zones    []api.Zone
	networks []api.Network
	// The lists above do not say how long they are, so they are held against the graph, which does.
	policyNodes, zoneNodes, networkNodes []api.Node

	dhcpServers map[string][]netip.Addr
	groups      []api.Group
	switches    []api.Switch
}

func fetch(ctx context.Context, remote api.Blueprint) (*replies, error) {
	var r replies
	var group errgroup.Group
	group.Go(func() (err error) { r.networks, err = remote.Networks(ctx); return err })
	group.Go(func() (err error) { r.networkNodes, err = remote.Nodes(ctx, api.NetworkNode); return err })
	group.Go(func() (err error) { r.zones, err = remote.Zones(ctx); return err })
	group.Go(func() (err error) { r.zoneNodes, err = remote.Nodes(ctx, api.ZoneNode); return err })
	group.Go(func() (err error) { r.policies, err = remote.Policies(ctx); return err })
	group.Go(func() (err error) { r.policyNodes, err = remote.Nodes(ctx, api.PolicyNode); return err })
	group.Go(func() (err error) { r.dhcpServers, err = remote.DHCPServers(ctx); return err })
	group.Go(func() (err error) { r.switches, err = remote.Switches(ctx); return err })
	group.Go(func() (err error) {
		// Nothing shows this list to be whole, and a group that is missing from it passes for one not yet needed.
		r.groups, err = confirmed(ctx, remote.Groups, nil)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if len(r.policies) != len(r.policyNodes) || len(r.zones) != len(r.zoneNodes) || len(r.networks) != len(r.networkNodes) ||
		!slices.ContainsFunc(r.policies, api.Policy.IsDefault) || !slices.ContainsFunc(r.zones, api.Zone.IsDefault) {
		return nil, fmt.Errorf("the lists of policies, zones and networks do not match the graph: %w", api.ErrIncomplete)
	}
	return &r, nil
}

// confirmed reads a list again if it lacks something, since a list that was cut short looks like any other.
// With no way to tell whether it is complete, it always does.
func confirmed[T any](ctx context.Context, read func(context.Context) ([]T, error), complete func([]T) bool) ([]T, error) {
	first, err := read(ctx)
	if err != nil || complete != nil && complete(first) {
		return first, err
	}
	second, err := read(ctx)
	if err == nil && len(second) < len(first) {
		return first, nil
	}
	return second, err
}

func (b *blueprint) readContents(ctx context.Context) (*contents, error) {
	r, err := fetch(ctx, b.remote)
	if err != nil {
		return nil, err
	}
	c := &contents{
		name: b.name, id: b.remote.ID(), resources: map[string]resource{}, nodeIDs: map[string]string{}, names: map[string]string{},
		ambiguous: map[string]bool{}, groups: map[string]api.Group{}, switches: indexSwitches(r.switches),
	}
	for _, group := range r.groups {
		c.groups[group.Type+"/"+group.Name] = group
	}
	addAll(c, kindPolicy, r.policies, func(p api.Policy) (string, string, resource) {
		if p.IsDefault() {
			return p.ID, defaultPolicy, &policy{p}
		}
		return p.ID, p.Label, &policy{p}
	})
	addAll(c, kindZone, r.zones, func(z api.Zone) (string, string, resource) {
		return z.ID, z.VRFName, &zone{Zone: z, policy: c.names[z.PolicyID], dhcpServers: r.dhcpServers[z.ID]}
	})
	nodes := map[string]api.Node{}
	for _, node := range r.networkNodes {
		nodes[node.ID] = node
	}
	addAll(c, kindNetwork, r.networks, func(n api.Network) (string, string, resource) { return n.ID, n.Label, c.network(n, nodes[n.ID]) })
	return c, nil
}

func addAll[T any](c *contents, kind string, items []T, describe func(T) (nodeID, name string, r resource)) {
	type entry struct {
		nodeID, name string
		resource     resource
	}
	uses := map[string]int{}
	entries := convert(items, func(item T) (e entry) {
		e.nodeID, e.name, e.resource = describe(item)
		uses[e.name]++
		return e
	})
	for _, e := range entries {
		if uses[e.name] > 1 {
			c.ambiguous[objectID(c.name, kind, e.name)] = true
			e.name += " (" + e.nodeID + ")"
		}
		id := objectID(c.name, kind, e.name)
		c.resources[id], c.nodeIDs[id], c.names[e.nodeID] = e.resource, e.nodeID, e.name
	}
}

// network fills in from the graph what the list leaves out for a network that is unbound or was just written.
func (c *contents) network(n api.Network, node api.Node) *network {
	n.VNI = cmp.Or(n.VNI, node.VNI)
	n.IPv4Subnet, n.IPv4Gateway = cmp.Or(n.IPv4Subnet, node.IPv4Subnet), cmp.Or(n.IPv4Gateway, node.IPv4Gateway)
	n.IPv6Subnet, n.IPv6Gateway = cmp.Or(n.IPv6Subnet, node.IPv6Subnet), cmp.Or(n.IPv6Gateway, node.IPv6Gateway)
	return &network{Network: n, zone: c.names[n.ZoneID], bindings: convert(n.Bindings, func(b api.Binding) binding {
		return binding{leaf: c.switches.labelOf(b.SystemID), vlan: b.VLAN, access: convert(b.AccessSwitches, c.switches.labelOf)}
	})}
}

// live describes the contents to the engine. A resource group that the blueprint has no use for yet counts as having
// the pools that are wanted, and gets them in the run that gives it a use.
func (c *contents) live(pools pools, wanted map[string]engine.Attributes) map[string]*engine.Live {
	all := map[string]*engine.Live{c.name: {Kind: kindBlueprint, Instance: c.id, Attributes: engine.Attributes{}, Permanent: true, BuiltIn: true}}
	for id, r := range c.resources {
		live := &engine.Live{Parent: c.name, Instance: c.nodeIDs[id], Attributes: attributesOf(r)}
		switch r := r.(type) {
		case *policy:
			live.Kind, live.Implicit = kindPolicy, r.IsDefault()
		case *zone:
			live.Kind, live.Implicit, live.Uses = kindZone, r.IsDefault(), []string{objectID(c.name, kindPolicy, r.policy)}
		case *network:
			live.Kind, live.Uses = kindNetwork, []string{objectID(c.name, kindZone, r.zone)}
		}
		all[id] = live
	}
	for id, live := range all {
		for _, g := range poolGroups(live.Kind) {
			live.Attributes[g.key] = wanted[id][g.key]
			if group, listed := c.group(id, g); listed {
				live.Attributes[g.key] = pools.names(group)
			}
		}
	}
	return all
}

// addReferrers adds the objects that converge does not manage, so that nothing that they use is deleted.
func (b *blueprint) addReferrers(ctx context.Context) error {
	ids := b.contents.idsByNode()
	for kind, read := range map[string]func(context.Context) ([]api.Referrer, error){
		kindTemplate: b.remote.Templates, kindSecurityPolicy: b.remote.SecurityPolicies,
		kindConstraint: b.remote.ZoneConstraints, kindInterconnect: b.remote.InterconnectGroups,
	} {
		referrers, err := confirmed(ctx, read, nil)
		if err != nil {
			return err
		}
		for _, referrer := range referrers {
			id := objectID(b.name, kind, referrer.Label)
			live := cmp.Or(b.live[id], &engine.Live{Kind: kind})
			uses := slices.Concat(live.Uses, convert(referrer.Uses, func(nodeID string) string { return ids[nodeID] }))
			uses = slices.DeleteFunc(uses, func(used string) bool { return used == "" })
			if live.Uses = slices.Compact(slices.Sorted(slices.Values(uses))); len(uses) > 0 {
				b.live[id] = live
			}
		}
	}
	return nil
}

func (c *contents) idsByNode() map[string]string {
	ids := make(map[string]string, len(c.nodeIDs))
	for id, nodeID := range c.nodeIDs {
		ids[nodeID] = id
	}
	return ids
}
