package fabric

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/class"
)

// RoutingClasses are what Peers and Interfaces need below a tenant.
var RoutingClasses = []string{
	"fvCtx", "l3extRsEctx", "l3extRsNodeL3OutAtt", "l3extRsPathL3OutAtt", "l3extVirtualLIfP", "l3extMember", "bgpPeerP", "ospfIfP",
}

// Peer is a BGP peer of an L3Out. Its address may be a prefix, for dynamic neighbours.
type Peer struct {
	DN string
	// Domain is its VRF as a switch names it, such as shop:main.
	Domain    string
	Addresses netip.Prefix
	Nodes     []string
	Disabled  bool
}

// Peers lists the BGP peers of every L3Out.
func (v *View) Peers() (peers []Peer) {
	for _, object := range v.Of("bgpPeerP") {
		holder := class.ParentDN(object.DN)
		peer := Peer{
			DN: object.DN, Domain: Domain(v.VRFOf(object.DN)), Addresses: prefixOf(strings.Trim(Name(object.DN), "[]")),
			Disabled: object.Attributes.Get("adminSt") == "disabled", Nodes: v.nodesOf(holder),
		}
		peers = append(peers, peer)
	}
	return peers
}

// nodesOf lists the switches of a routed interface or of a node profile.
func (v *View) nodesOf(dn string) (nodes []string) {
	if path, valid := ParsePath(v.Get(dn, "tDn")); valid {
		return path.Nodes
	}
	if anchor := v.Get(dn, "nodeDn"); anchor != "" {
		return []string{Name(anchor)}
	}
	for _, node := range v.Below(dn, "l3extRsNodeL3OutAtt") {
		nodes = append(nodes, Name(node.Attributes.Get("tDn")))
	}
	return nodes
}

// Interface is a routed interface of an L3Out.
type Interface struct {
	DN, Domain string
	Path       Path
	Nodes      []string
	// Addresses are its own, each with its subnet's length.
	Addresses []netip.Prefix
	OSPF      bool
}

// Interfaces lists the routed interfaces of every L3Out.
func (v *View) Interfaces() (interfaces []Interface) {
	for _, object := range v.Of("l3extRsPathL3OutAtt", "l3extVirtualLIfP") {
		one := Interface{DN: object.DN, Domain: Domain(v.VRFOf(object.DN)), Nodes: v.nodesOf(object.DN), OSPF: v.Has(class.ParentDN(object.DN) + "/ospfIfP")}
		one.Path, _ = ParsePath(object.Attributes.Get("tDn"))
		for _, holder := range append(v.Below(object.DN, "l3extMember"), object) {
			if address, err := netip.ParsePrefix(holder.Attributes.Get("addr")); err == nil {
				one.Addresses = append(one.Addresses, address)
			}
		}
		interfaces = append(interfaces, one)
	}
	return interfaces
}

// Reaches reports whether an address is in one of the interface's subnets.
func (i Interface) Reaches(address netip.Addr) bool {
	return slices.ContainsFunc(i.Addresses, func(own netip.Prefix) bool { return own.Contains(address) })
}

// Domain is a VRF's name on a switch.
func Domain(vrf string) string {
	if vrf == "uni/tn-infra/ctx-overlay-1" {
		return "overlay-1"
	}
	return Name(class.TenantOf(vrf)) + ":" + Name(vrf)
}

// prefixOf reads a prefix, or an address as a prefix of its full length.
func prefixOf(text string) netip.Prefix {
	if address, err := netip.ParseAddr(text); err == nil {
		return netip.PrefixFrom(address, address.BitLen())
	}
	prefix, _ := netip.ParsePrefix(text)
	return prefix
}

// Address reads an address, with or without a length.
func Address(text string) netip.Addr { return prefixOf(text).Addr() }
