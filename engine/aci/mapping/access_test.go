package mapping_test

import (
	"testing"

	"github.com/nacconverge/nacconverge/engine"
)

func inAccess(keys string) string { return "apic: {access_policies: {" + keys + "}}\n" }

// onLeaves is a model of leaves 201 and 202 in pod 2, with these keys of apic, access_policies and interface_policies.nodes.
func onLeaves(top, access, nodes string) string {
	return "apic: {" + top + ", access_policies: {" + access + "}, interface_policies: {nodes: [" + nodes + "]}," +
		" node_policies: {nodes: [{id: 201, pod: 2, role: leaf, name: A}, {id: 202, pod: 2, role: leaf, name: B}]}}\n"
}

const (
	directPorts    = "new_interface_configuration: true"
	generatedPorts = "auto_generate_access_leaf_switch_interface_profiles: true"
	vpcGroup       = "leaf_interface_policy_groups: [{name: VPC, type: vpc}]"
	vpcPorts       = "{id: 201, interfaces: [{port: 1, policy_group: VPC}]}, {id: 202, interfaces: [{port: 1, policy_group: VPC}]}"
)

func TestAccessPathsFindTheirPodAndPeers(t *testing.T) {
	t.Parallel()
	const sources = "uni/infra/srcgrp-G/src-S/rssrcToPathEp-[topology/pod-2/"
	mirror := func(paths string) string {
		return vpcGroup + ", span: {source_groups: [{name: G, destination: {name: D}, sources: [{name: S, access_paths: [" + paths + "]}]}]}"
	}
	checkExamples(t, []example{
		{
			name:  "SPAN sources",
			model: onLeaves(directPorts, mirror("{node_id: 201, port: 2}, {channel: VPC}, {node_id: 202, channel: VPC, type: component}"), vpcPorts),
			want: map[string]engine.Attributes{
				sources + "paths-201/pathep-[eth1/2]]": {}, sources + "protpaths-201-202/pathep-[VPC]]": {}, sources + "paths-202/pathep-[VPC]]": {},
			},
		},
		{
			name: "a vPC across two FEXes of one number",
			model: onLeaves(directPorts, mirror("{node_id: 201, node2_id: 202, channel: VPC}"),
				"{id: 201, fexes: [{id: 101, interfaces: [{port: 1, policy_group: VPC}]}]}, {id: 202, fexes: [{id: 101, interfaces: [{port: 1, policy_group: VPC}]}]}"),
			want: map[string]engine.Attributes{sources + "protpaths-201-202/extprotpaths-101-101/pathep-[VPC]]": {}},
		},
		{
			name: "a SPAN destination and a VSPAN source",
			model: onLeaves(directPorts, "span: {destination_groups: [{name: D, node_id: 201, port: 9}]},"+
				" vspan: {sessions: [{name: G, destination: {name: D}, sources: [{name: S, access_paths: [{node_id: 202, port: 3}]}]}]}", ""),
			want: map[string]engine.Attributes{
				"uni/infra/destgrp-D/dest-D/rsdestPathEp-[topology/pod-2/paths-201/pathep-[eth1/9]]":  {"mtu": "1518"},
				"uni/infra/vsrcgrp-G/vsrc-S/rssrcToPathEp-[topology/pod-2/paths-202/pathep-[eth1/3]]": {},
			},
		},
		{
			name: "a lane and a FEX port that are shut",
			model: onLeaves(generatedPorts, "",
				"{id: 201, interfaces: [{port: 49, sub_ports: [{port: 2, shutdown: true}]}], fexes: [{id: 101, interfaces: [{port: 4, shutdown: true}]}]}"),
			want: map[string]engine.Attributes{
				"uni/fabric/outofsvc/rsoosPath-[topology/pod-2/paths-201/pathep-[eth1/49/2]]":           {},
				"uni/fabric/outofsvc/rsoosPath-[topology/pod-2/paths-201/extpaths-101/pathep-[eth1/4]]": {},
				"uni/fabric/outofsvc/rsoosPath-[topology/pod-2/paths-201/pathep-[eth1/49]]":             nil,
			},
		},
	})
}

func TestAccessObjectsAreNamedAsAPICNamesThem(t *testing.T) {
	t.Parallel()
	const overridden = "leaf_interface_profiles: [{name: P, selectors: [{name: S, policy_group: PC, port_blocks: [{name: B, from_port: 1, port_channel_member_policy: FAST}]}]}]"
	const override = "uni/infra/accportprof-P/hports-S-typ-range/portblk-B/rsaccBndlSubgrp"
	checkExamples(t, []example{
		{
			name:  "a SPAN filter's ports and protocol",
			model: inAccess("span: {filter_groups: [{name: F, entries: [{source_ip: 192.0.2.1, destination_ip: 192.0.2.2, ip_protocol: 6, destination_from_port: 80}]}]}"),
			want: map[string]engine.Attributes{
				"uni/infra/filtergrp-F/proto-tcp-src-[192.0.2.1]-dst-[192.0.2.2]-srcPortFrom-unspecified-srcPortTo-unspecified-dstPortFrom-http-dstPortTo-http": {},
			},
		},
		{
			name:  "a member override with a name",
			model: inAccess(overridden + ", leaf_interface_policy_groups: [{name: PC, type: pc, port_channel_member_policy: FAST, port_channel_member_name: M}]"),
			want:  map[string]engine.Attributes{override: {"tDn": "uni/infra/funcprof/accbundle-PC/accsubbndl-M"}, "uni/infra/funcprof/accbundle-PC/accsubbndl-M": {}},
		},
		{
			name:  "a member override without one",
			model: inAccess(overridden + ", leaf_interface_policy_groups: [{name: PC, type: pc, port_channel_member_policy: FAST}]"),
			want:  map[string]engine.Attributes{override: {"tDn": "uni/infra/funcprof/accbundle-PC/accsubbndl-PC"}, "uni/infra/funcprof/accbundle-PC/accsubbndl-PC": {}},
		},
		{
			name:  "a port split eight ways",
			model: onLeaves(directPorts, "", "{id: 201, interfaces: [{port: 49, breakout: 50g-8x}]}"),
			want:  map[string]engine.Attributes{"uni/infra/portconfnode-201-card-1-port-49-sub-0": {"brkoutMap": "50g-8x", "assocGrp": ""}},
		},
		{
			name:  "a generated selector with APIC's own breakout group",
			model: onLeaves(generatedPorts, "", "{id: 201, interfaces: [{port: 49, policy_group: system-breakout-25g-4x}]}"),
			want: map[string]engine.Attributes{
				"uni/infra/accportprof-LEAF201/hports-ETH1-49-typ-range/rsaccBaseGrp": {"tDn": "uni/infra/funcprof/brkoutportgrp-system-breakout-25g-4x"},
			},
		},
		{
			name: "a keychain and a spine profile with suffixes",
			model: "defaults: {apic: {access_policies: {spine_switch_profiles: {name_suffix: _S}, interface_policies: {macsec_keychain_policies: {name_suffix: _K}}}}}\n" +
				inAccess("spine_switch_profiles: [{name: P}], interface_policies: {macsec_keychain_policies: [{name: C}]}"),
			want: map[string]engine.Attributes{"uni/infra/spprof-P_S": {}, "uni/infra/macsecpcont/keychainp-C_K": {}},
		},
	})
}

func TestAccessDefaultsConfigureOnlyWhatTheModelLists(t *testing.T) {
	t.Parallel()
	const levels = "defaults: {apic: {access_policies: {qos: {qos_classes: [{level: 1, mtu: 1600, bandwidth_percent: 5}, {level: 2, mtu: 1700}]}}}}\n"
	checkExamples(t, []example{
		{
			name:  "QoS defaults go by level",
			model: levels + inAccess("qos: {qos_classes: [{level: 1, bandwidth_percent: 7}, {level: 4}]}"),
			want: map[string]engine.Attributes{
				"uni/infra/qosinst-default/class-level1":       {"mtu": "1600"},
				"uni/infra/qosinst-default/class-level1/sched": {"bw": "7"},
				"uni/infra/qosinst-default/class-level2":       nil,
				"uni/infra/qosinst-default/class-level4":       {"mtu": "9216"},
				"uni/infra/qosinst-default/class-level4/sched": {"bw": "0"},
			},
		},
		{
			name:  "QoS defaults alone",
			model: levels + inAccess("vlan_pools: [{name: P}]"),
			want:  map[string]engine.Attributes{"uni/infra/qosinst-default": nil, "uni/infra/qosinst-default/class-level1": nil, "uni/infra/mcpInstP-default": nil},
		},
		{
			name: "a default storm rate leaves the separate limits in force",
			model: "defaults: {apic: {access_policies: {interface_policies: {storm_control_policies: {rate: '100.000000'}}}}}\n" +
				inAccess("interface_policies: {storm_control_policies: [{name: S, broadcast_rate: 0.5}]}"),
			want: map[string]engine.Attributes{"uni/infra/stormctrlifp-S": {"bcRate": "0.500000", "isUcMcBcStormPktCfgValid": "Valid"}},
		},
	})
}

func TestContradictoryAccessKeysAreRefused(t *testing.T) {
	t.Parallel()
	checkExamples(t, []example{
		{name: "a FEX with no profile", model: inAccess("leaf_interface_profiles: [{name: P, selectors: [{name: S, fex_id: 101}]}]"), refusal: "required for fex_profile"},
		{
			name:    "a pattern that gives no name",
			model:   onLeaves(generatedPorts, "leaf_interface_profile_name: 'LEAF{id}'", "{id: 201, interfaces: [{port: 1}]}"),
			refusal: `gives "LEAF{id}", which is not a name`,
		},
		{name: "an analyser in two places", model: inAccess("span: {destination_groups: [{name: D, node_id: 101, port: 1, tenant: T}]}"), refusal: "not both"},
		{
			name:    "a breakout group on a port that is configured directly",
			model:   onLeaves(directPorts, "leaf_interface_policy_groups: [{name: B, type: breakout}]", "{id: 201, interfaces: [{port: 49, policy_group: B}]}"),
			refusal: "with its breakout key",
		},
		{
			name:    "a pattern that gives two ports one selector with two groups",
			model:   onLeaves(generatedPorts, "leaf_interface_selector_name: ALL", "{id: 201, interfaces: [{port: 1, policy_group: X}, {port: 2, policy_group: Z}]}"),
			refusal: "another value for tDn",
		},
	})
}
