package mapping

import (
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema/emit"
)

// sortOfL3Out is the key that makes such an L3Out.
func sortOfL3Out(l3out *class.Node) string {
	switch {
	case l3out.Get("mplsEnabled") == "yes":
		return "sr_mpls_l3outs"
	case l3out.First("l3extVxGwFabrics") != nil:
		return "vxlan_stretch"
	case l3out.First("vxlanExtP") != nil:
		return "vxlan_l3outs"
	}
	return "l3outs"
}

// holds reports whether anything of a class lies inside an object, with a word in an attribute if one is given.
func holds(outer *class.Node, kind, attribute, word string) bool {
	for n := range outer.All() {
		if n.Kind == kind && (word == "" || slices.Contains(strings.Split(n.Get(attribute), ","), word)) {
			return true
		}
	}
	return false
}

// readL3Out always writes the profiles out, so that they keep their names.
func readL3Out(r *reader) *emit.Value {
	r.keysExcept(slices.Concat(nodeProfileKeys, interfaceProfileKeys)...)
	if r.value.Keys["vrf"] == nil {
		if r.object.Changed {
			return nil
		}
		r.busy = false
	}
	if r.value.Keys["domain"] == nil {
		r.value.Set("domain", written(""))
		r.idle = append(r.idle, "domain")
	}
	joinsPods := false
	if r.text("tenant") == "infra" {
		joinsPods = holds(r.object, "l3extInfraNodeP", "fabricExtCtrlPeering", "yes")
		r.setIf("multipod", joinsPods)
		r.setIf("remote_leaf", !joinsPods && holds(r.object, "bgpPeerP", "connectivityType", "multipod"))
	}
	// An empty list of peers is how the keys turn BGP on without any.
	if bgp := r.object.First("bgpExtP"); bgp != nil && bgp.Changed && !joinsPods && !holds(r.object, "bgpPeerP", "", "") {
		r.value.Set("bgp_peers", &emit.Value{Items: []*emit.Value{}, Matters: true})
	}
	return r.value
}

func readOSPF(r *reader) *emit.Value {
	r.inside = true
	if r.object.Kind == "ospfExtP" {
		r.keysExcept(ospfInterfaceKeys...)
		return r.value
	}
	r.keys(ospfInterfaceKeys...)
	return r.protocolProfile("ospf_interface_profile_name", "policy", "auth_key")
}

func readEIGRP(r *reader) *emit.Value {
	r.inside = true
	if r.object.Kind == "eigrpExtP" {
		r.keysExcept(eigrpInterfaceKeys...)
		return r.value
	}
	r.keysExcept("asn")
	return r.protocolProfile("interface_profile_name", "interface_policy", "keychain_policy")
}

// protocolProfile leaves out a name that is the L3Out's, and returns nil without one of the keys that make the profile.
func (r *reader) protocolProfile(nameKey string, makers ...string) *emit.Value {
	if r.object.Get("name") == r.text("l3out") {
		delete(r.value.Keys, nameKey)
	}
	if !slices.ContainsFunc(makers, func(key string) bool { return r.value.Keys[key] != nil }) {
		return nil
	}
	return r.value
}

func readStaticRoute(r *reader) *emit.Value {
	if hops := r.object.Of("ipNexthopP"); len(hops) == 1 && hops[0].Get("type") == "none" &&
		hops[0].Get("nhAddr") == "0.0.0.0/0" && hops[0].Get("pref") == "unspecified" && hops[0].Get("descr") == "" {
		r.keysExcept("next_hops")
		return r.value
	}
	return r.asRow()
}

func readRoutedInterface(r *reader) *emit.Value {
	addressed := r.object
	if r.object.Kind == "l3extVirtualLIfP" {
		if r.row.Property("floating_svi") == nil {
			return nil
		}
		r.setNode(r.object.Get("nodeDn"), "node_id", "pod_id")
		r.setIf("floating_svi", true)
	} else {
		if _, fits := r.setPath(r.object.Get("tDn")); !fits {
			return nil
		}
		r.setIf("svi", r.object.Get("ifInstT") == "ext-svi")
	}
	r.keysExcept("ip_a", "ip_b", "ip_shared")
	for _, side := range r.object.Of("l3extMember") {
		r.set("ip_"+strings.ToLower(side.Get("side")), side.Get("addr"))
		addressed = side
	}
	if shared := addressed.First("l3extIp"); shared != nil {
		r.set("ip_shared", shared.Get("addr"))
		r.setIf("ip_shared_dhcp_relay", shared.First("dhcpRelayGwExtIp") != nil && r.object.Kind != "l3extVirtualLIfP")
	}
	return r.value
}

func readExternalSubnet(r *reader) *emit.Value {
	target := r.object.First("l3extRsSubnetToRtSumm").Get("tDn")
	for protocol, prefix := range map[string]string{"bgp": "/bgprtsum-", "ospf": "/ospfrtsumm-", "eigrp": "/eigrprtsumm-"} {
		if !strings.Contains(target, prefix) {
			continue
		}
		name, own := r.bind("uni/tn-{tenant}"+prefix+"{}", target)
		if protocol == "eigrp" && name != "eigrp_pol" {
			continue
		}
		r.setIf(protocol+"_route_summarization", true)
		if own {
			r.set(protocol+"_route_summarization_policy", name)
		}
	}
	return r.asRow()
}

func readSecurityGroupTag(r *reader) *emit.Value {
	r.keysExcept("app")
	return r.value
}

func readMPLSL3Out(r *reader) *emit.Value {
	for _, group := range r.object.Of("l3extInstP") {
		r.claimed[group] = r.text("tenant") == "infra" && group.Get("name") == r.object.Get("name")+"_mplsInstP"
	}
	if holds(r.object, "bgpPeerP", "ctrl", "segment-routing-disable") {
		r.set("transport_data_plane", "mpls")
	}
	return r.asRow()
}

func readMPLSLoopback(r *reader) *emit.Value {
	segment := r.object.First("mplsNodeSidP")
	r.outer.set("segment_id", segment.Get("sidoffset"))
	r.outer.set("mpls_transport_loopback", segment.Get("loopbackAddr"))
	return r.asRow()
}
