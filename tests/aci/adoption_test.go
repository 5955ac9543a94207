package aci_test

import (
	"testing"

	"github.com/nacconverge/nacconverge/sandbox/apic"
)

func TestInBandAddressNeedsItsEPG(t *testing.T) {
	const epg = "uni/tn-mgmt/mgmtp-default/inb-default"
	f := stocked(t, "apic: {node_policies: {nodes: [{id: 101, role: leaf, inb_address: 192.0.2.1/24, inb_gateway: 192.0.2.254}]}}")
	f.writesNothing().Exits(3).Says("there is no in-band management EPG")

	f.put(epg, "encap", "vlan-10")
	f.Converge()
	f.has(epg, "encap", "vlan-10")
}

func TestDeletingAnExternalEPGNeedsConsent(t *testing.T) {
	const epg = "uni/tn-T/out-L/instP-X"
	f := converged(t, "apic: {tenants: [{name: T, vrfs: [{name: V}], l3outs: [{name: L, vrf: V, domain: routers, external_endpoint_groups: [{name: X}]}]}]}")
	f.edit("{name: X}", "")
	f.writesNothing().Exits(4).Says("traffic")

	f.Converge("--allow", epg)
	f.exists(epg, false)
}

func TestNumbersThatAPICNamesConverge(t *testing.T) {
	f := converged(t, `apic:
  tenants:
    - name: T
      contracts: [{name: C, target_dscp: 26}]
      policies: {ospf_route_summarization_policies: [{name: S, cost: 0}]}`)
	f.has("uni/tn-T/brc-C", "targetDscp", "AF31")
	f.has("uni/tn-T/ospfrtsumm-S", "cost", "unspecified")
}

func TestTextThatTerraformEscapedIsRepaired(t *testing.T) {
	f := stocked(t, "apic: {tenants: [{name: T, description: R&D}]}")
	f.put("uni/tn-T", "descr", `R\u0026D`)
	f.plans("tenants update uni/tn-T")
	f.Converge()
	f.has("uni/tn-T", "descr", "R&D")
}

// keptSecret is true of MCP's key. APIC never tells what it was before, so it cannot be put back.
// Nor can the classes of character of a custom password test, which APIC refuses for any other test.
func keptSecret(object apic.Object, attribute string) bool {
	return attribute == "pwdClassFlags" || object.Class == "mcpInstPol" && attribute == "key" && object.Attributes[attribute] == ""
}

func TestMCPKeepsAKeyWhenItLeavesTheModel(t *testing.T) {
	const mcp = "uni/infra/mcpInstP-default"
	f := stocked(t, "apic: {access_policies: {mcp: {key: first-key, loop_detection: 5}}}")
	f.put(mcp, "adminSt", "enabled", "key", "set-by-hand")
	f.Apply("--resend-secrets", mcp).Exits(0)

	f.Model("apic: {}")
	f.Converge("--allow", "guard=lost-file")
	f.has(mcp, "loopDetectMult", "3")
	f.has(mcp, "adminSt", "enabled")
	f.has(mcp, "key", "first-key")
}
