package class

import (
	"cmp"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// portVLANs: a port carries each VLAN for one EPG, and one EPG's traffic untagged.
func portVLANs(_ string, binding engine.Attributes) []string {
	held := []string{binding["tDn"] + " " + binding["encap"]}
	if binding["mode"] == "native" || binding["mode"] == "untagged" {
		held = append(held, binding["tDn"]+" untagged")
	}
	return held
}

// onceInTenant: a selector belongs to one ESG of its tenant.
func onceInTenant(dn string, _ engine.Attributes) []string {
	_, rn := SplitDN(dn)
	return []string{TenantOf(dn) + " " + rn}
}

// amongSiblings is for ranges that may not overlap others below the same parent. Any
// that goes must go no later than any that comes.
func amongSiblings(dn string, _ engine.Attributes) []string {
	return []string{ParentDN(dn) + " range"}
}

// portRange: a port has one policy group. Blocks may overlap in any way, even across
// profiles, so all of them count as one value.
func portRange(dn string, _ engine.Attributes) []string {
	return []string{RootOf(dn) + " ports"}
}

// vlanRange: ranges may not overlap within a pool, or within an MST region.
func vlanRange(dn string, attributes engine.Attributes) []string {
	if strings.Contains(dn, "/mstpDomPol-") {
		dn = ParentDN(dn)
	}
	return amongSiblings(dn, attributes)
}

// profileVLANs: an AAEP's ports are shared out like one port.
func profileVLANs(dn string, binding engine.Attributes) []string {
	_, rn := SplitDN(ParentDN(ParentDN(dn)))
	return aaepVLANs(dn, engine.Attributes{
		"tnInfraAttEntityPName": strings.TrimPrefix(rn, "attentp-"), "encap": binding["encap"], "mode": binding["mode"],
	})
}

// nodeIdentity: a replacement switch takes the number and the name of the one that goes.
func nodeIdentity(_ string, node engine.Attributes) []string {
	return []string{"node " + node["nodeId"], "node name " + node["name"]}
}

func vpcDomain(_ string, pair engine.Attributes) []string {
	return []string{"vPC domain " + pair["id"]}
}

// vpcMember: a leaf is in one pair.
func vpcMember(_ string, member engine.Attributes) []string {
	return []string{"vPC member " + member["id"]}
}

// nodeRange: a switch is in one firmware group and one maintenance group, and has one
// policy group. Ranges may overlap in any way, so blocks of one sort count as one value.
func nodeRange(dn string, _ engine.Attributes) []string {
	sort, _, _ := strings.Cut(dn, "-")
	return []string{sort + " nodes"}
}

// podSelection: a pod has one selector, and one that selects all excludes any other.
func podSelection(string, engine.Attributes) []string { return []string{"pods"} }

// managementAddresses: a node has one entry in each band, and an address belongs to one node.
func managementAddresses(dn string, entry engine.Attributes) []string {
	_, rn := SplitDN(dn)
	held := []string{rn}
	for _, address := range []string{entry["addr"], entry["v6Addr"]} {
		if host, _, _ := strings.Cut(address, "/"); host != "0.0.0.0" && host != "::" {
			held = append(held, "management address "+PlainAddresses(host))
		}
	}
	return held
}

// onePer is for relations of which a parent has one for each value of an attribute, such as a route map for each direction.
func onePer(attribute string) func(string, engine.Attributes) []string {
	return func(dn string, attributes engine.Attributes) []string {
		return []string{ParentDN(dn) + " " + attribute + " " + attributes[attribute]}
	}
}

// onceInL3Out is for a value that one object of an L3Out holds, such as a router id.
func onceInL3Out(attribute string) func(string, engine.Attributes) []string {
	return func(dn string, attributes engine.Attributes) []string {
		return []string{L3OutOf(dn) + " " + attribute + " " + normal(attribute, attributes[attribute])}
	}
}

// routedPortVLANs competes with EPGs for a VLAN on a port. APIC calls a routed port's VLAN unknown.
func routedPortVLANs(dn string, link engine.Attributes) []string {
	return portVLANs(dn, engine.Attributes{"tDn": link["tDn"], "encap": cmp.Or(link["encap"], "unknown"), "mode": link["mode"]})
}

// leafVLAN: a leaf carries each VLAN for one EPG.
func leafVLAN(_ string, binding engine.Attributes) []string {
	return []string{binding["tDn"] + " " + binding["encap"]}
}

// aaepVLANs: an AAEP's ports are shared out like one port.
func aaepVLANs(dn string, binding engine.Attributes) []string {
	return portVLANs(dn, engine.Attributes{"tDn": binding["tnInfraAttEntityPName"], "encap": binding["encap"], "mode": binding["mode"]})
}

// gatewayAddress: a gateway address moves between a tenant's domains in one step, and a domain has one primary.
func gatewayAddress(dn string, subnet engine.Attributes) []string {
	held := onceInTenant(dn, subnet)
	if subnet["preferred"] == "yes" {
		held = append(held, ParentDN(dn)+" primary")
	}
	return held
}
