package kind

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine/apstra/api"
)

// form is how Apstra holds a setting of a primitive.
type form int

const (
	asText form = iota
	asNumber
	asFlag
	asTagType // a flag, as vlan_tagged or untagged
	asName    // a node's id
	asNames   // a list of them
)

// parameter ties a key of the model to an attribute of a primitive.
type parameter struct {
	key, attribute string
	form           form
	// refers is the kind that a name means.
	refers string
}

// primitiveType is one thing that a connectivity template can do.
type primitiveType struct {
	key, apiName, label string
	// listed types are written as a list of maps, and short ones as only the value of their one parameter.
	listed, short bool
	parameters    []parameter
	// identity holds the keys that tell it from its siblings. One that keeps these keeps its ids, and so its addresses.
	identity []string
	// below holds the keys of the types that may sit under it.
	below []string
}

const (
	keyIPLink   = "ip_link"
	keyPassword = "password"
	// keyPolicies lists the routing policies of a session that has several.
	keyPolicies = "routing_policies"
)

func sessionWith(own ...parameter) []parameter {
	return append(own,
		parameter{"ipv4", "ipv4_safi", asFlag, ""}, parameter{"ipv6", "ipv6_safi", asFlag, ""}, parameter{"bfd", "bfd", asFlag, ""},
		parameter{"ttl", "ttl", asNumber, ""}, parameter{keyPassword, "password", asText, ""}, parameter{"local_asn", "local_asn", asNumber, ""},
		parameter{"keepalive_time", "keepalive_timer", asNumber, ""}, parameter{"hold_time", "holdtime_timer", asNumber, ""})
}

// topPrimitives are those that need nothing above them.
var topPrimitives = []string{"network", "networks", keyIPLink, "zone_constraint", "bgp_endpoints", "bgp_dynamic", "custom_routes", keyPolicy}

var primitiveTypes = []primitiveType{{
	key: "network", apiName: "AttachSingleVLAN", label: "Virtual Network (Single)", identity: []string{"name"}, below: []string{"bgp", "static_routes"},
	parameters: []parameter{{"name", "vn_node_id", asName, Network}, {"tagged", "tag_type", asTagType, ""}},
}, {
	key: "networks", apiName: "AttachMultipleVLAN", label: "Virtual Network (Multiple)",
	parameters: []parameter{{"tagged", "tagged_vn_node_ids", asNames, Network}, {"untagged", "untagged_vn_node_id", asName, Network}},
}, {
	key: keyIPLink, apiName: "AttachLogicalLink", label: "IP Link", identity: []string{keyZone, keyVLAN},
	below: []string{"bgp", "bgp_endpoints", "bgp_dynamic", "static_routes"},
	parameters: []parameter{
		{keyZone, "security_zone", asName, Zone}, {keyVLAN, "vlan_id", asNumber, ""}, {keyMTU, "l3_mtu", asNumber, ""},
		{"ipv4_addressing", "ipv4_addressing_type", asText, ""}, {"ipv6_addressing", "ipv6_addressing_type", asText, ""},
	},
}, {
	key: "zone_constraint", apiName: "AttachRoutingZoneConstraint", label: "Routing Zone Constraint", short: true,
	parameters: []parameter{{"name", "routing_zone_constraint", asName, zoneConstraint}},
}, {
	key: "bgp", apiName: "AttachBgpOverSubinterfacesOrSvi", label: "BGP Peering (Generic System)", below: []string{keyPolicy},
	parameters: sessionWith(
		parameter{"neighbor_asn_type", "neighbor_asn_type", asText, ""}, parameter{"peer_from", "peer_from", asText, ""}, parameter{"peer_to", "peer_to", asText, ""},
		parameter{"ipv4_addressing", "session_addressing_ipv4", asText, ""}, parameter{"ipv6_addressing", "session_addressing_ipv6", asText, ""}),
}, {
	key: "bgp_endpoints", apiName: "AttachIpEndpointWithBgpNsxt", label: "BGP Peering (IP Endpoint)", listed: true,
	identity: []string{"ipv4_address", "ipv6_address"}, below: []string{keyPolicy},
	parameters: sessionWith(
		parameter{"ipv4_address", "ipv4_addr", asText, ""}, parameter{"ipv6_address", "ipv6_addr", asText, ""},
		parameter{"asn", "asn", asNumber, ""}, parameter{"neighbor_asn_type", "neighbor_asn_type", asText, ""}),
}, {
	key: "bgp_dynamic", apiName: "AttachBgpWithPrefixPeeringForSviOrSubinterface", label: "Dynamic BGP Peering", listed: true,
	identity: []string{"ipv4_prefix", "ipv6_prefix"}, below: []string{keyPolicy},
	parameters: sessionWith(
		parameter{"ipv4_prefix", "prefix_neighbor_ipv4", asText, ""}, parameter{"ipv6_prefix", "prefix_neighbor_ipv6", asText, ""},
		parameter{"ipv4_peering", "session_addressing_ipv4", asFlag, ""}, parameter{"ipv6_peering", "session_addressing_ipv6", asFlag, ""}),
}, {
	key: "static_routes", apiName: "AttachStaticRoute", label: "Static Route", listed: true, identity: []string{"network"},
	parameters: []parameter{{"network", "network", asText, ""}, {"share_ip_endpoint", "share_ip_endpoint", asFlag, ""}},
}, {
	key: "custom_routes", apiName: "AttachCustomStaticRoute", label: "Custom Static Route", listed: true, identity: []string{keyZone, "network", "next_hop"},
	parameters: []parameter{{keyZone, "security_zone", asName, Zone}, {"network", "network", asText, ""}, {"next_hop", "next_hop", asText, ""}},
}, {
	key: keyPolicy, apiName: "AttachExistingRoutingPolicy", label: "Routing Policy", short: true,
	parameters: []parameter{{"name", "rp_to_attach", asName, Policy}},
}}

// unknownPrimitive stands for any other, so that a plan shows it going.
var unknownPrimitive = primitiveType{key: "unknown"}

func primitiveWhere(matches func(primitiveType) bool) *primitiveType {
	if i := slices.IndexFunc(primitiveTypes, matches); i >= 0 {
		return &primitiveTypes[i]
	}
	return &unknownPrimitive
}

func primitiveNamed(key string) *primitiveType {
	return primitiveWhere(func(t primitiveType) bool { return t.key == key })
}

// joinIdentity names a primitive, or an IP link's addresses, by the values that it has.
func joinIdentity(values ...string) string {
	return strings.Join(slices.DeleteFunc(values, func(value string) bool { return value == "" }), " ")
}

// place returns where a primitive's attributes start, such as ip_link[blue 900].bgp. Taken has the places so far.
func (t *primitiveType) place(above string, value func(key string) string, taken map[string]bool) string {
	identity := joinIdentity(Convert(t.identity, value)...)
	place := above + t.key + "."
	if identity != "" {
		place = above + itemKey(t.key, identity)
	}
	for n := 2; taken[place]; n++ {
		place = above + itemKey(t.key, joinIdentity(identity, fmt.Sprint("#", n)))
	}
	taken[place] = true
	return place
}

func (p parameter) read(value gjson.Result, nameOf func(nodeID string) string) string {
	switch {
	case p.form == asFlag:
		return strconv.FormatBool(value.Bool())
	case p.form == asTagType:
		return strconv.FormatBool(value.Str == "vlan_tagged")
	case p.form == asNames:
		return joinSet(Convert(api.Texts(value), nameOf))
	case p.form == asName && value.Str != "":
		return nameOf(value.Str)
	}
	return value.String()
}

func (p parameter) write(text string, to Destination) any {
	switch {
	case p.form == asFlag:
		return text == "true"
	case p.form == asTagType:
		return map[bool]string{true: "vlan_tagged", false: "untagged"}[text == "true"]
	case p.form == asNames:
		return Convert(splitList(text), func(name string) string { return to.nodeOf(p.refers, name) })
	case text == "":
		return nil
	case p.form == asName:
		return to.nodeOf(p.refers, text)
	case p.form == asNumber:
		return parseNumber(text)
	}
	return text
}

// primitive is one primitive of a template, with those under it.
type primitive struct {
	*primitiveType
	place    string
	values   settings
	children []*primitive
}

var primitiveStep = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\w+)(\[[^\]]*\])?\.`) })

// primitivesIn finds the primitives whose attributes start right after a place.
func primitivesIn(values settings, above string) (found []*primitive) {
	keys := map[string]string{}
	for attribute, value := range values {
		if match := primitiveStep().FindStringSubmatch(attribute); match != nil && value != "" {
			keys[match[0]] = match[1]
		}
	}
	// Of two with one identity, the first has the shorter name.
	steps := slices.SortedFunc(maps.Keys(keys), func(x, y string) int { return cmp.Or(cmp.Compare(keys[x], keys[y]), len(x)-len(y), cmp.Compare(x, y)) })
	for _, step := range steps {
		own := values.under(step)
		found = append(found, &primitive{primitiveNamed(keys[step]), above + step, own, primitivesIn(own, above+step)})
	}
	return found
}

// networks returns the names of those that the primitive itself holds.
func (p *primitive) networks() (names []string) {
	for _, param := range p.parameters {
		switch text := p.values[param.key]; {
		case param.refers != Network || text == "":
		case param.form == asNames:
			names = append(names, splitList(text)...)
		default:
			names = append(names, text)
		}
	}
	return names
}

// holds returns what only one primitive of a port may have.
func (p *primitive) holds() []string {
	held := Convert(p.networks(), func(name string) string { return "the network " + name })
	switch vlan := p.values[keyVLAN]; {
	case p.values["tagged"] == "false" && p.key == "network", p.values["untagged"] != "", p.key == keyIPLink && vlan == "":
		held = append(held, "untagged traffic")
	case p.key == keyIPLink:
		held = append(held, "an IP link with VLAN "+vlan)
	}
	return held
}
