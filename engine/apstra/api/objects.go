package api

import (
	"encoding/json"
	"net/netip"
)

// The collections of a blueprint, as paths below it.
const (
	Policies     = "routing-policies"
	Zones        = "security-zones"
	Networks     = "virtual-networks"
	Tags         = "tags"
	Templates    = "endpoint-policies"
	Configlets   = "configlets"
	PropertySets = "property-sets"
)

// Policy is a routing policy.
type Policy struct {
	ID                string         `json:"id,omitempty"`
	Label             string         `json:"label"`
	Description       string         `json:"description"`
	Type              string         `json:"policy_type"`
	ImportPolicy      string         `json:"import_policy"`
	ExportPolicy      ExportPolicy   `json:"export_policy"`
	ExpectDefaultIPv4 bool           `json:"expect_default_ipv4_route"`
	ExpectDefaultIPv6 bool           `json:"expect_default_ipv6_route"`
	AggregatePrefixes []netip.Prefix `json:"aggregate_prefixes"`
	ExtraImports      []PrefixFilter `json:"extra_import_routes"`
	ExtraExports      []PrefixFilter `json:"extra_export_routes"`
}

// IsDefault reports whether this is the policy that zones have unless given another.
func (p Policy) IsDefault() bool { return p.Type == "default_immutable" }

// ExportPolicy says which kinds of route a policy exports.
type ExportPolicy struct {
	Loopbacks            bool `json:"loopbacks"`
	StaticRoutes         bool `json:"static_routes"`
	SpineLeafLinks       bool `json:"spine_leaf_links"`
	SpineSuperspineLinks bool `json:"spine_superspine_links"`
	L2EdgeSubnets        bool `json:"l2edge_subnets"`
	L3EdgeServerLinks    bool `json:"l3edge_server_links"` // ignored from 5.0
}

// PrefixFilter is one entry of an ordered prefix list.
type PrefixFilter struct {
	Action string       `json:"action"`
	Prefix netip.Prefix `json:"prefix"`
	GE     int          `json:"ge_mask,omitempty"`
	LE     int          `json:"le_mask,omitempty"`
}

// RouteTargets are the extra route targets of a zone or network.
type RouteTargets struct {
	Import []string `json:"import_RTs"`
	Export []string `json:"export_RTs"`
}

// MarshalJSON writes null for what is empty, as Apstra does.
func (t RouteTargets) MarshalJSON() ([]byte, error) {
	if len(t.Import)+len(t.Export) == 0 {
		return []byte("null"), nil
	}
	type plain RouteTargets
	return json.Marshal(plain{Import: append([]string(nil), t.Import...), Export: append([]string(nil), t.Export...)})
}

// Zone is a routing zone. A zero VLAN or VNI is for Apstra to assign.
type Zone struct {
	ID           string       `json:"id,omitempty"`
	Label        string       `json:"label"`
	VRFName      string       `json:"vrf_name"`
	Type         string       `json:"sz_type"`
	PolicyID     string       `json:"routing_policy_id"`
	VLAN         int          `json:"vlan_id,omitempty"`
	VNI          int          `json:"vni_id,omitempty"`
	IRBMode      string       `json:"junos_evpn_irb_mode"` // an update without it is refused
	RouteTargets RouteTargets `json:"rt_policy"`
	Addressing   string       `json:"addressing_support,omitempty"`

	// Fields that the model does not have, kept so that an update leaves them as they are.
	Description    string `json:"vrf_description,omitempty"`
	DisableIPv4    *bool  `json:"disable_ipv4,omitempty"`
	VTEPAddressing string `json:"vtep_addressing,omitempty"`
}

// IsDefault reports whether this is the zone of the underlay.
func (z Zone) IsDefault() bool { return z.VRFName == "default" }

// Network is a virtual network. A zero VNI, MTU, subnet or gateway is for Apstra to assign.
type Network struct {
	ID                 string       `json:"id,omitempty"`
	Label              string       `json:"label"`
	Description        string       `json:"description"`
	Type               string       `json:"vn_type"`
	ZoneID             string       `json:"security_zone_id"`
	VNI                int          `json:"vn_id,omitempty,string"`
	MTU                int          `json:"l3_mtu,omitempty"`
	ReservedVLAN       int          `json:"reserved_vlan_id,omitempty"`
	RouteTargets       RouteTargets `json:"rt_policy"`
	DHCP               string       `json:"dhcp_service"`
	IPv4Enabled        bool         `json:"ipv4_enabled"`
	IPv4GatewayEnabled bool         `json:"virtual_gateway_ipv4_enabled"`
	IPv6Enabled        bool         `json:"ipv6_enabled"`
	IPv6GatewayEnabled bool         `json:"virtual_gateway_ipv6_enabled"`
	Addresses
	Bindings []Binding `json:"bound_to"` // null would leave them as they are

	// Fields that the model does not have, kept so that an update leaves them as they are.
	SVIs            []SVI           `json:"svi_ips"` // lists leave them out
	VirtualMAC      string          `json:"virtual_mac,omitempty"`
	SwitchingZoneID string          `json:"switching_zone_id,omitempty"`
	Tags            json.RawMessage `json:"tags,omitempty"`
}

// Addresses are a network's subnets and gateways.
type Addresses struct {
	IPv4Subnet  netip.Prefix `json:"ipv4_subnet,omitzero"`
	IPv4Gateway netip.Addr   `json:"virtual_gateway_ipv4,omitzero"`
	IPv6Subnet  netip.Prefix `json:"ipv6_subnet,omitzero"`
	IPv6Gateway netip.Addr   `json:"virtual_gateway_ipv6,omitzero"`
}

// The values of Network.DHCP.
const (
	DHCPEnabled  = "dhcpServiceEnabled"
	DHCPDisabled = "dhcpServiceDisabled"
)

// Binding puts a network on a lone leaf or a leaf pair.
type Binding struct {
	SystemID       string   `json:"system_id"`
	VLAN           int      `json:"vlan_id,omitempty"`
	AccessSwitches []string `json:"access_switch_node_ids"`
}

// SVI is a network's interface on one physical leaf.
type SVI struct {
	SystemID string       `json:"system_id"`
	IPv4Mode string       `json:"ipv4_mode,omitempty"`
	IPv4Addr netip.Prefix `json:"ipv4_addr,omitzero"`
	IPv6Mode string       `json:"ipv6_mode,omitempty"`
	IPv6Addr netip.Prefix `json:"ipv6_addr,omitzero"`
}

// Group is a resource group, with the pools that it draws from.
type Group struct {
	Type, Name string
	PoolIDs    []string `json:"pool_ids"`
}

// Configlet is configuration that Apstra adds to the switches that meet a condition.
type Configlet struct {
	ID        string `json:"id,omitempty"`
	Label     string `json:"label"`
	Condition string `json:"condition"`
	Content   struct {
		Name string `json:"display_name"`
		// Generators have config_style, section, template_text and so on.
		Generators []map[string]string `json:"generators"`
	} `json:"configlet"`
}

// PropertySet holds values for configlets. A blueprint has its own copy, under the same id.
type PropertySet struct {
	ID     string                     `json:"id,omitempty"`
	Label  string                     `json:"label,omitempty"`
	Values map[string]json.RawMessage `json:"values,omitempty"`
	// Stale says that a blueprint's copy differs from the server's set.
	Stale bool `json:"stale,omitempty"`
}
