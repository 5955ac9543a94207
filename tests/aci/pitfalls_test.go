package aci_test

import (
	"strings"
	"testing"
)

const accessProfiles = `apic:
  access_policies:
    leaf_switch_profiles:
      - {name: rack1, selectors: [{name: leaves, node_blocks: [{name: nodes, from: 101, to: 102}]}]}
    leaf_interface_profiles:
      - {name: rack1, selectors: [{name: servers, port_blocks: [{name: ports, from_port: 1, to_port: 4}]}]}
`

// madeInTheGUI has the profiles of accessProfiles, with the names that APIC's GUI gives to blocks.
func madeInTheGUI(t *testing.T, model string) *fabric {
	t.Helper()
	f := stocked(t, model)
	f.put("uni/infra/nprof-rack1/leaves-leaves-typ-range/nodeblk-7f3a91c2", "from_", "101", "to_", "102")
	f.put("uni/infra/accportprof-rack1/hports-servers-typ-range/portblk-block2", "fromPort", "1", "toPort", "4")
	return f
}

func TestBlocksWithOtherNamesAreRefusedUntilTheModelAdoptsThem(t *testing.T) {
	f := madeInTheGUI(t, accessProfiles)
	f.writesNothing(anything...).Exits(3).Says("model.yaml:4", `"7f3a91c2"`, "model.yaml:6", `"block2"`)
	f.edit("name: nodes", "name: 7f3a91c2")
	f.edit("name: ports", "name: block2")
	f.writesNothing().Exits(0)

	f.edit("to_port: 4}]}", "to_port: 4}]}, {name: more, port_blocks: [{name: next, from_port: 5}]}")
	f.Converge()
}

func TestGeneratedBlockThatOverlapsAnotherSelectorsIsRefused(t *testing.T) {
	f := madeInTheGUI(t, `apic:
  auto_generate_access_leaf_switch_interface_profiles: true
  access_policies: {leaf_interface_profile_name: rack1}
  node_policies: {nodes: [{id: 101, role: leaf}]}
  interface_policies: {nodes: [{id: 101, interfaces: [{port: 4}]}]}
`)
	f.writesNothing().Exits(3).Says("portblk-block2")
	f.edit("port: 4", "port: 5")
	f.Converge()
}

func TestRenamingWhatCarriesTrafficIsADeleteAndACreateThatNeedsConsent(t *testing.T) {
	const epgs = "uni/tn-shop/ap-store/epg-"
	f := converged(t, "apic: {tenants: [{name: shop, application_profiles: [{name: store, endpoint_groups: ["+
		"{name: old, bridge_domain: web, physical_domains: [servers], static_ports: [{node_id: 101, port: 1, vlan: 10}]}]}], vrfs: [{name: main}], bridge_domains: [{name: web, vrf: main}]}]}")
	f.edit("name: old", "name: new")
	f.writesNothing().Exits(4).Says("endpoint_groups[old]", "endpoint_groups[new]")
	f.Converge("--allow", epgs+"old")
	f.exists(epgs+"old", false)
	f.has(epgs+"new/rspathAtt-[topology/pod-1/paths-101/pathep-[eth1/1]]", "encap", "vlan-10")
}

func TestNativeVLANMovesBetweenEPGsOnOnePort(t *testing.T) {
	const binding = "/rspathAtt-[topology/pod-1/paths-101/pathep-[eth1/1]]"
	tenant := func(name, vlan, mode string) string {
		return "  - {name: " + name + ", vrfs: [{name: main}], bridge_domains: [{name: web, vrf: main}], application_profiles: [{name: app, endpoint_groups: [" +
			"{name: web, bridge_domain: web, physical_domains: [servers], static_ports: [{node_id: 101, port: 1, vlan: " + vlan + ", mode: " + mode + "}]}]}]}\n"
	}
	f := converged(t, "apic:\n  tenants:\n"+tenant("a", "10", "regular")+tenant("b", "20", "native"))
	for _, modes := range [][2]string{{"native", "regular"}, {"regular", "native"}} {
		f.Model("apic:\n  tenants:\n" + tenant("a", "10", modes[0]) + tenant("b", "20", modes[1]))
		f.Converge()
		f.has("uni/tn-a/ap-app/epg-web"+binding, "mode", modes[0])
		f.has("uni/tn-b/ap-app/epg-web"+binding, "mode", modes[1])
	}
}

func TestRatesConvergeHoweverTheyAreWritten(t *testing.T) {
	f := stocked(t, "")
	for rate, stored := range map[string]string{"1.000000": "1.000000", "1": "1.000000", `"0.50"`: "0.500000", "100": "100.000000"} {
		f.Model("apic: {access_policies: {interface_policies: {storm_control_policies: [{name: storm, broadcast_rate: " + rate + "}]}}}")
		f.Converge()
		f.has("uni/infra/stormctrlifp-storm", "bcRate", stored)
	}
}

func TestMCPKeyReachesAPICWhenItChangesAndWithEveryEdit(t *testing.T) {
	const mcp = "uni/infra/mcpInstP-default"
	f := converged(t, "apic: {access_policies: {mcp: {admin_state: true, key: first-key, loop_detection: 3}}}")
	f.has(mcp, "key", "first-key")
	f.edit("first-key", "second-key")
	f.plans("access update " + mcp)
	f.Converge()
	f.has(mcp, "key", "second-key")

	f.put(mcp, "adminSt", "disabled")
	f.server.ResetRequests()
	f.Converge()
	for _, request := range f.server.Requests() {
		if strings.Contains(request.Body, "mcpInstPol") && !strings.Contains(request.Body, "second-key") {
			t.Errorf("MCP was turned on without its key: %s", request.Body)
		}
	}
}

func TestDefaultMCPKeyDoesNotReplaceOneInUse(t *testing.T) {
	const mcp = "uni/infra/mcpInstP-default"
	f := stocked(t, "apic: {access_policies: {mcp: {loop_detection: 5}}}")
	f.put(mcp, "adminSt", "enabled", "key", "set-by-hand")
	f.Converge()
	f.has(mcp, "key", "set-by-hand")
}

func TestTextReachesAPICUnchanged(t *testing.T) {
	const text = `R&D <ops> "é" \u0026 100%`
	f := converged(t, "apic: {fabric_policies: {banners: {apic_cli_banner: '"+text+"'}, aaa: {users: [{username: ops, password: '"+text+"'}]}}}")
	f.has("uni/userext/preloginbanner", "message", text)
	f.has("uni/userext/user-ops", "pwd", text)
}

func TestSecretInAFileOfItsOwnJoinsItsObject(t *testing.T) {
	f := stocked(t, "apic: {fabric_policies: {aaa: {users: [{username: ops, email: ops@example.net}]}}}")
	f.Write("data/secrets.yaml", "apic: {fabric_policies: {aaa: {users: [{username: ops, password: Long-passw0rd}]}}}")
	f.Converge()
	f.has("uni/userext/user-ops", "email", "ops@example.net")
	f.has("uni/userext/user-ops", "pwd", "Long-passw0rd")
}

func TestMovingAndReorderingFilesPlansNothing(t *testing.T) {
	f := converged(t, "apic: {tenants: [{name: a, vrfs: [{name: one}, {name: two}]}, {name: b}]}")
	f.Model("apic: {tenants: [{name: b}, {name: a, vrfs: [{name: two}]}]}")
	f.Write("data/more.yaml", "apic: {tenants: [{name: a, vrfs: [{name: one}]}]}")
	f.plans()
}

func TestSPANDestinationIsRetargetedByReplacingItsLink(t *testing.T) {
	const link = "uni/infra/destgrp-probe/dest-probe/rsdestEpg"
	f := stocked(t, "apic: {access_policies: {span: {destination_groups: ["+
		"{name: probe, ip: 192.0.2.1, source_prefix: 198.51.100.0/24, tenant: tools, application_profile: probes, endpoint_group: old}]}}}")
	f.put("uni/tn-tools/ap-probes/epg-old")
	f.put("uni/tn-tools/ap-probes/epg-new")
	f.Converge()
	f.edit("group: old", "group: new")
	f.plans("release delete "+link, "access create "+link)
	f.Converge()
	f.has(link, "tDn", "uni/tn-tools/ap-probes/epg-new")
	f.has(link, "ip", "192.0.2.1")
}
