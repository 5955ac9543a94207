package mapping

import (
	"encoding/binary"
	"net/netip"
	"slices"
	"strconv"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema"
)

// An L3Out that lists nodes directly gets one node profile and one interface profile. These are its keys for each.
var (
	nodeProfileKeys      = []string{"nodes", "bgp", "bgp_peers", "bgp_infra_peers", "bfd_multihop_node_policy", "bfd_multihop_auth"}
	interfaceProfileKeys = []string{
		"qos_class", "bfd_policy", "pim_policy", "pimv6_policy", "igmp_interface_policy", "nd_interface_policy", "custom_qos_policy",
		"ingress_data_plane_policing_policy", "egress_data_plane_policing_policy", "dhcp_labels", "netflow_monitor_policies",
	}
	ospfInterfaceKeys  = []string{"ospf_interface_profile_name", "policy", "auth_type", "auth_key_id", "auth_key"}
	eigrpInterfaceKeys = []string{"interface_profile_name", "interface_policy"}
)

func expandL3Out(s *scope) {
	s = s.open()
	for _, key := range []string{"vrf", "domain"} {
		if !s.object.Unmanaged && !s.value.Get(key).Exists() {
			s.fail("a value is required for %s", key)
		}
	}
	s.keysExcept(slices.Concat(nodeProfileKeys, interfaceProfileKeys)...)
	if s.inInfra() && s.value.Get("multipod").Bool() || listsPeers(s.value) {
		s.make("bgpExtP")
	}
	nodes := s.value.Get("nodes")
	if len(nodes.Items()) == 0 {
		return
	}
	s = s.impliedProfile("l3extLNodeP", "aci_l3out_node_profile", "tenants.l3outs.node_profiles")
	s.keys(nodeProfileKeys...)
	s = s.impliedProfile("l3extLIfP", "aci_l3out_interface_profile", "tenants.l3outs.node_profiles.interface_profiles")
	s.keys(interfaceProfileKeys...)
	s.keys("ospf", "eigrp")
	for _, node := range nodes.Items() {
		s.enter(node).keys("interfaces")
	}
}

func (s *scope) impliedProfile(kind, module, place string) *scope {
	s = s.switchedBy(module)
	return s.on(s.make(kind).set("name", s.value.Get("name").Text()+s.suffix(place)).set("descr", ""))
}

func (s *scope) inInfra() bool { return s.text("tenant") == "infra" }

// listsPeers reports whether bgp_peers is written anywhere in an L3Out.
func listsPeers(value schema.Value) bool {
	if value.Get("bgp_peers").Exists() {
		return true
	}
	return slices.ContainsFunc([]string{"nodes", "node_profiles", "interface_profiles", "interfaces"}, func(key string) bool {
		return slices.ContainsFunc(value.Get(key).Items(), listsPeers)
	})
}

// expandOSPF runs once for an L3Out's area, and once for each interface profile.
func expandOSPF(s *scope) {
	switch {
	case s.object.Kind == "l3extOut":
		s.open().keysExcept(ospfInterfaceKeys...)
	case s.value.Get("policy").Exists() || s.value.Get("auth_key").Text() != "":
		s.protocolProfile("ospfIfP").keys(ospfInterfaceKeys...)
	}
}

// expandEIGRP runs once for an L3Out's process, and once for each interface profile.
func expandEIGRP(s *scope) {
	switch {
	case s.object.Kind == "l3extOut":
		s.open().keysExcept(eigrpInterfaceKeys...)
	case s.value.Get("interface_policy").Exists() || s.value.Get("keychain_policy").Exists():
		s.protocolProfile("eigrpIfP").keysExcept("asn")
	}
}

// protocolProfile is named after the L3Out, until a key says otherwise.
func (s *scope) protocolProfile(kind string) *scope {
	return s.on(s.make(kind).set("name", s.get("l3out").Text()))
}

func setOSPFArea(s *scope) {
	area := s.value.Text()
	if number, err := strconv.ParseUint(area, 10, 32); err == nil {
		area = dottedArea(uint32(number))
	} else if _, err := netip.ParseAddr(area); err != nil && area != "backbone" {
		s.fail("%s is not an OSPF area: give a number up to 4294967295, or four numbers up to 255 with dots", s.value.Quoted())
	}
	s.object.set("areaId", area, s.value)
}

func dottedArea(number uint32) string {
	if number == 0 {
		return "backbone"
	}
	return netip.AddrFrom4([4]byte(binary.BigEndian.AppendUint32(nil, number))).String()
}

func expandBorderNode(s *scope) {
	s = s.open()
	node, pod := s.value.Get("node_id"), s.value.Get("pod_id")
	s.object.set("(tDn)", nodePath(s.podOf(pod, node.Text()), node.Text()), pod, node)
	s.keysExcept("interfaces")
	if l3out := s.enclosing("l3out").value; s.inInfra() && l3out.Get("multipod").Bool() && !l3out.Get("remote_leaf").Bool() {
		s.make("l3extInfraNodeP").set("fabricExtCtrlPeering", "yes")
	}
}

// expandStaticRoute sends a route with no next hop to Null0.
func expandStaticRoute(s *scope) {
	route := s.applyRow()
	if route.find("ipNexthopP") == nil {
		s.on(route).make("ipNexthopP").set("nhAddr", "0.0.0.0/0").set("type", "none").set("pref", "unspecified").set("descr", "")
	}
}

// expandExternalSubnet adds the subnet's one summary: the first of BGP, OSPF and EIGRP that is on.
func expandExternalSubnet(s *scope) {
	s = s.on(s.applyRow())
	tenant := "uni/tn-" + s.text("tenant")
	summarize := func(policyKey, prefix string) {
		summary := s.make("l3extRsSubnetToRtSumm")
		if policy := s.value.Get(policyKey); policy.Exists() {
			summary.set("tDn", tenant+prefix+s.text(policyKey), policy)
		} else {
			summary.set("tDn", class.CommonTenant+prefix+"default", policy)
		}
	}
	switch {
	case s.value.Get("bgp_route_summarization").Bool():
		summarize("bgp_route_summarization_policy", "/bgprtsum-")
	case s.value.Get("ospf_route_summarization").Bool():
		summarize("ospf_route_summarization_policy", "/ospfrtsumm-")
	case s.value.Get("eigrp_route_summarization").Bool():
		policy := s.under(tenant).make("eigrpRtSummPol").set("name", "eigrp_pol")
		s.make("l3extRsSubnetToRtSumm").set("tDn", policy.DN())
	}
}

// nameOwnRouteMap gives a name from the L3Out's route_maps their suffix. Others, such as default-export, do not take it.
func nameOwnRouteMap(s *scope) {
	routeMaps := s.get("l3out.route_maps")
	listed := index(s.expander, routeMaps.Path(), func() map[string]bool {
		names := map[string]bool{}
		for _, routeMap := range routeMaps.Items() {
			names[routeMap.Get("name").Text()] = true
		}
		return names
	})
	if relation, name := s.applyRow(), s.value.Text(); listed[name] {
		relation.set("tnRtctrlProfileName", name+s.suffix("tenants.l3outs.route_maps"))
	}
}

// expandBGPSummary leaves the usual address family unsent, since older APICs lack the attribute.
func expandBGPSummary(s *scope) {
	if policy := s.applyRow(); policy.Attributes.Get("addrTCtrl") == "af-ucast" {
		policy.Attributes.Delete("addrTCtrl")
	}
}

func tagSecurityGroup(s *scope) {
	if s.outer.value.Get("external_endpoint_group").Exists() {
		s.fail("a set rule tags one group: give endpoint_security_group or external_endpoint_group, not both")
	} else if s.hasEither("app", "application_profile") {
		s.applyRow()
	}
}
