package kind

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strconv"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/emit"
)

// typeVLAN is a network that stays within one rack.
const typeVLAN = "vlan"

var networkKind = Kind{
	Name: Network, Collection: api.Networks, list: "virtual_networks", size: 20, traffic: true, automatic: true, cuts: cutsNetworks, createOnly: []string{keyType},
	refers: map[string]string{keyZone: Zone},
	blank:  func() Resource { return &network{} }, expand: (*expansion).network, read: readNetworks,
	Reread: func(ctx context.Context, remote api.Blueprint, nodeID string) (Resource, error) {
		current, err := remote.Network(ctx, nodeID)
		return &network{Network: current}, err
	},
}

type network struct {
	api.Network
	zone     string
	bindings []binding
	// svis has the leaves' own addresses, by attribute, and sviWrites those that an update sets or clears.
	svis, sviWrites engine.Attributes
}

// family is the IPv4 or IPv6 half of a network. Its keys start with its name.
type family struct {
	name                    string
	enabled, gatewayEnabled *bool
	subnet                  *netip.Prefix
	gateway                 *netip.Addr
}

const (
	suffixEnabled        = "_connectivity_enabled"
	suffixSubnet         = "_subnet"
	suffixGateway        = "_virtual_gateway"
	suffixGatewayEnabled = "_virtual_gateway_enabled"
)

func (n *network) families() []family {
	return []family{
		{"ipv4", &n.IPv4Enabled, &n.IPv4GatewayEnabled, &n.IPv4Subnet, &n.IPv4Gateway},
		{"ipv6", &n.IPv6Enabled, &n.IPv6GatewayEnabled, &n.IPv6Subnet, &n.IPv6Gateway},
	}
}

func (n *network) fields() []field {
	return slices.Concat(n.ownFields(), n.bindingFields(), settings(n.svis).fields())
}

func (n *network) ownFields() []field {
	imports, exports := routeTargetFields(&n.RouteTargets)
	return []field{
		imports, exports,
		textField("description", &n.Description),
		textField(keyType, &n.Type),
		textField(keyZone, &n.zone),
		numberField(keyVNI, &n.VNI),
		numberField(keyMTU, &n.MTU),
		numberField(keyReservedVLAN, &n.ReservedVLAN),
		{keyDHCP, (*dhcpSlot)(&n.DHCP)},
		flagField("ipv4"+suffixEnabled, &n.IPv4Enabled),
		{"ipv4" + suffixSubnet, (*prefixSlot)(&n.IPv4Subnet)},
		{"ipv4" + suffixGateway, (*addressSlot)(&n.IPv4Gateway)},
		flagField("ipv4"+suffixGatewayEnabled, &n.IPv4GatewayEnabled),
		flagField("ipv6"+suffixEnabled, &n.IPv6Enabled),
		{"ipv6" + suffixSubnet, (*prefixSlot)(&n.IPv6Subnet)},
		{"ipv6" + suffixGateway, (*addressSlot)(&n.IPv6Gateway)},
		flagField("ipv6"+suffixGatewayEnabled, &n.IPv6GatewayEnabled),
	}
}

// dhcpSlot is a flag that Apstra spells in words of its own.
type dhcpSlot string

func (s *dhcpSlot) get() string { return strconv.FormatBool(*s == api.DHCPEnabled) }

func (s *dhcpSlot) set(text string) {
	if *s = api.DHCPDisabled; text == "true" {
		*s = api.DHCPEnabled
	}
}

// With keeps the values that Apstra assigned, since an update that omitted them could renumber the network. It drops
// only those that no longer fit.
func (n *network) With(attributes engine.Attributes) Resource {
	next := *n
	next.bindings = slices.Clone(n.bindings)
	if leaves, given := attributes[keyBindings]; given {
		next.rebind(splitList(leaves))
	}
	assign(&next, attributes)
	for _, f := range next.families() {
		if !*f.enabled {
			*f.subnet = netip.Prefix{}
		}
		if !*f.gatewayEnabled || !f.subnet.Contains(*f.gateway) {
			*f.gateway = netip.Addr{}
		}
	}
	if next.Type == typeVLAN && len(next.bindings) == 1 {
		next.VNI = next.bindings[0].vlan
	}
	next.readdress(n, attributes)
	return &next
}

func readNetworks(c *Contents, r *Replies) []stored {
	nodes := make(map[string][]*api.Node, len(r.NetworkNodes))
	for _, graph := range [][]api.Node{r.NetworkNodes, r.WrittenNetworks} {
		for i := range graph {
			nodes[graph[i].ID] = append(nodes[graph[i].ID], &graph[i])
		}
	}
	svis := sviAddresses(r.AddressedSVIs)
	return Convert(r.Networks, func(listed api.Network) stored {
		n := c.network(listed, nodes[listed.ID])
		n.svis = svis[n.ID]
		return stored{n.ID, n.Label, n}
	})
}

// network fills in from the graphs what the list leaves out for a network that is unbound or was just written.
func (c *Contents) network(n api.Network, nodes []*api.Node) *network {
	for _, node := range nodes {
		n.VNI = cmp.Or(n.VNI, node.VNI)
		n.IPv4Subnet, n.IPv4Gateway = cmp.Or(n.IPv4Subnet, node.IPv4Subnet), cmp.Or(n.IPv4Gateway, node.IPv4Gateway)
		n.IPv6Subnet, n.IPv6Gateway = cmp.Or(n.IPv6Subnet, node.IPv6Subnet), cmp.Or(n.IPv6Gateway, node.IPv6Gateway)
	}
	return &network{Network: n, zone: c.names[n.ZoneID], bindings: Convert(n.Bindings, func(b api.Binding) binding {
		return binding{leaf: c.Switches.labelOf(b.SystemID), vlan: b.VLAN, access: Convert(b.AccessSwitches, c.Switches.labelOf)}
	})}
}

func (n *network) describe(live *engine.Live) { live.Uses = []string{ID(live.Parent, Zone, n.zone)} }

func (n *network) PoolNeeds(blueprint string) (needs []PoolNeed) {
	need := func(needed bool, owner, key string) {
		if needed && n.Type != typeVLAN {
			needs = append(needs, PoolNeed{owner, key})
		}
	}
	zone := ID(blueprint, Zone, n.zone)
	need(n.VNI == 0, blueprint, keyVNIPools)
	if n.zone == defaultZone {
		return needs
	}
	need(len(n.bindings) > 0, zone, keyLoopbackPools)
	need(n.IPv4Enabled && !n.IPv4Subnet.IsValid(), zone, keySubnetPools)
	need(n.IPv6Enabled && !n.IPv6Subnet.IsValid(), zone, keySubnetIPv6Pools)
	return needs
}

func (n *network) Body(to Destination) any {
	body := n.Network
	body.ID, body.Label, body.ZoneID = "", to.Name, to.nodeOf(Zone, n.zone)
	body.Bindings = Convert(n.bindings, func(b binding) api.Binding {
		return api.Binding{SystemID: to.Switches.idOf(b.leaf), VLAN: b.vlan, AccessSwitches: Convert(b.access, to.Switches.idOf)}
	})
	if current, exists := to.Current.(*network); exists {
		body.SVIs = n.keptSVIs(current.Network, to.Switches)
		body.VirtualMAC, body.SwitchingZoneID, body.Tags = current.VirtualMAC, current.SwitchingZoneID, current.Tags
		if to.Version.Before(version62) {
			body.Tags = nil // shown, but not accepted
		}
	}
	body.SVIs = n.withWrittenSVIs(body.SVIs, to.Switches)
	return body
}

// keptSVIs returns the current SVIs as far as they fit the network. The model has no key for their addresses, which
// people set by hand.
func (n *network) keptSVIs(current api.Network, switches Switches) []api.SVI {
	var kept []api.SVI
	for _, svi := range current.SVIs {
		leaf := switches.bindable(svi.SystemID).Label
		if !slices.ContainsFunc(n.bindings, func(b binding) bool { return b.leaf == leaf }) {
			continue
		}
		if n.IPv4Enabled != current.IPv4Enabled || svi.IPv4Addr.IsValid() && !n.IPv4Subnet.Contains(svi.IPv4Addr.Addr()) {
			svi.IPv4Mode, svi.IPv4Addr = "", netip.Prefix{}
		}
		if n.IPv6Enabled != current.IPv6Enabled || svi.IPv6Addr.IsValid() && !n.IPv6Subnet.Contains(svi.IPv6Addr.Addr()) {
			svi.IPv6Mode, svi.IPv6Addr = "", netip.Prefix{}
		}
		svi.IPv4Addr = netip.PrefixFrom(svi.IPv4Addr.Addr(), n.IPv4Subnet.Bits())
		svi.IPv6Addr = netip.PrefixFrom(svi.IPv6Addr.Addr(), n.IPv6Subnet.Bits())
		kept = append(kept, svi)
	}
	return kept
}

func (e *expansion) network(object *engine.Object, v schema.Value) {
	switch zone := v.Get(keyZone); {
	case v.Get(keyType).Text() == typeVLAN:
		object.Attributes.Set(keyZone, defaultZone)
		e.checkRackLocal(v)
	case !zone.Exists():
		e.problems.Add(zone, "a network of type vxlan needs a routing_zone")
	default:
		refer(object, Zone, zone)
	}
	for _, name := range []string{"ipv4", "ipv6"} {
		if !v.Get(name + suffixGatewayEnabled).Exists() {
			gateway := v.Get(name + suffixGateway)
			object.Attributes.Set(name+suffixGatewayEnabled, strconv.FormatBool(gateway.Exists()))
			if gateway.Exists() { // whoever gives the address has stated that the gateway is on
				at := slices.IndexFunc(object.Inputs, func(input engine.Input) bool { return input.Attribute == name+suffixGatewayEnabled })
				object.Inputs[at].From = gateway
			}
		}
		e.checkFamily(name, v)
	}
	if mtu := v.Get(keyMTU); mtu.Int()%2 != 0 {
		e.problems.Add(mtu, "the MTU must be an even number")
	}
	e.checkRouteTargets(v)
	e.svis(object, v)
	setBindings(object, v, schema.Value.Text, &e.problems)
}

func (e *expansion) checkRackLocal(v schema.Value) {
	if zone := v.Get(keyZone); zone.Written() && zone.Text() != defaultZone {
		e.problems.Add(zone, "a network of type vlan is always in the default routing zone; remove this key")
	}
	for _, key := range []string{keyVNI, keyReservedVLAN} {
		if v.Get(key).Exists() {
			e.problems.Add(v.Get(key), "only a network of type vxlan has a %s", key)
		}
	}
}

func (e *expansion) checkFamily(name string, v schema.Value) {
	subnet, gateway, gatewayEnabled := v.Get(name+suffixSubnet), v.Get(name+suffixGateway), v.Get(name+suffixGatewayEnabled)
	prefix := parsePrefix(subnet.Text())
	switch {
	case !v.Get(name+suffixEnabled).Bool() && (subnet.Exists() || gateway.Exists() || gatewayEnabled.Bool()):
		e.problems.Add(v.Get(name+suffixEnabled), "a subnet or gateway needs %s%s: true", name, suffixEnabled)
	case subnet.Exists() && prefix.Addr().Is4() != (name == "ipv4"):
		e.problems.Add(subnet, "%s is of the other address family", subnet.Quoted())
	case gateway.Exists() && !prefix.Contains(parseAddress(gateway.Text())):
		e.problems.Add(gateway, "%s needs an %s%s that holds it", gateway.Quoted(), name, suffixSubnet)
	case gateway.Exists() && gatewayEnabled.Exists() && !gatewayEnabled.Bool():
		e.problems.Add(gateway, "the gateway is switched off; remove its address, or %s", gatewayEnabled.Key())
	default:
		e.checkPrefix(subnet)
	}
}

func (n *network) export(x *Export, item *emit.Value) string {
	exportFields(n.ownFields(), item)
	if n.Type == typeVLAN {
		delete(item.Keys, keyZone)
		delete(item.Keys, keyVNI)
	}
	for _, f := range n.families() {
		if !*f.enabled {
			delete(item.Keys, f.name+suffixSubnet)
		}
		if !*f.gatewayEnabled {
			delete(item.Keys, f.name+suffixGateway)
		}
		if !*f.gatewayEnabled || f.gateway.IsValid() { // the address says it
			delete(item.Keys, f.name+suffixGatewayEnabled)
		}
	}
	n.exportBindings(x.switches, item)
	return ""
}

func (n *network) extras() any { return &struct{ VirtualMAC *string }{&n.VirtualMAC} }
