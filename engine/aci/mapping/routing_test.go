package mapping_test

import (
	"testing"

	"github.com/nacconverge/nacconverge/engine"
)

const (
	// l3outDN and profileDN are those of inL3Out and onNode.
	l3outDN   = "uni/tn-T/out-L"
	profileDN = l3outDN + "/lnodep-L/lifp-L"

	// secondPod has the vPC VPC on nodes 201 and 202.
	secondPod = `node_policies: {nodes: [{id: 201, pod: 2, role: leaf}, {id: 202, pod: 2, role: leaf}]},
  access_policies: {leaf_interface_policy_groups: [{name: VPC, type: vpc}]},
  interface_policies: {nodes: [{id: 201, interfaces: [{port: 1, policy_group: VPC}]}, {id: 202, interfaces: [{port: 1, policy_group: VPC}]}]}`
)

func inL3Out(keys string) string {
	return inTenant("l3outs: [{name: L, vrf: V, domain: D, " + keys + "}]")
}

func onNode(keys string) string {
	return inL3Out("nodes: [{node_id: 101, router_id: 192.0.2.1, " + keys + "}]")
}

func inSetRule(keys string) string {
	return inTenant("policies: {set_rules: [{name: S, " + keys + "}]}")
}

func TestSetRulesTagOneGroup(t *testing.T) {
	t.Parallel()
	const tag = "uni/tn-T/attr-S/sptag"
	checkExamples(t, []example{
		{
			name: "an ESG takes its own suffix, and its profile another",
			model: tenantDefaults("application_profiles: {name_suffix: _AP, endpoint_security_groups: {name_suffix: _ESG}}") +
				inSetRule("endpoint_security_group: {name: E, app: A}"),
			want: map[string]engine.Attributes{tag: {"type": "policy-tag"}, tag + "/rssetPolicyTagToESg": {"tDn": "uni/tn-T/ap-A_AP/esg-E_ESG"}},
		},
		{
			name:  "an ESG of another tenant",
			model: inSetRule("endpoint_security_group: {name: E, application_profile: A, tenant: common}"),
			want:  map[string]engine.Attributes{tag + "/rssetPolicyTagToESg": {"tDn": "uni/tn-common/ap-A/esg-E"}, tag + "/rssetPolicyTagToInstP": nil},
		},
		{name: "no profile", model: inSetRule("endpoint_security_group: {name: E}"), refusal: "give app or application_profile"},
		{name: "two profiles", model: inSetRule("endpoint_security_group: {name: E, app: A, application_profile: B}"), refusal: "not both"},
		{
			name:    "two groups",
			model:   inSetRule("endpoint_security_group: {name: E, app: A}, external_endpoint_group: {name: X, l3out: L}"),
			refusal: "a set rule tags one group",
		},
	})
}

func TestL3OutsKeepWhatTheModelSays(t *testing.T) {
	t.Parallel()
	checkExamples(t, []example{
		{
			name:  "one match rule in two contexts",
			model: inTenant("policies: {route_control_route_maps: [{name: M, contexts: [{name: A, match_rules: [R]}, {name: B, order: 1, match_rules: [R]}]}]}"),
			want:  map[string]engine.Attributes{"uni/tn-T/prof-M/ctx-A/rsctxPToSubjP-R": {}, "uni/tn-T/prof-M/ctx-B/rsctxPToSubjP-R": {}},
		},
		{
			name:  "EIGRP summaries share a policy that exists",
			model: inL3Out("external_endpoint_groups: [{name: X, subnets: [{prefix: 10.0.0.0/8, eigrp_route_summarization: true}, {prefix: 172.16.0.0/12, eigrp_route_summarization: true}]}]"),
			want: map[string]engine.Attributes{
				l3outDN + "/instP-X/extsubnet-[10.0.0.0/8]/rsSubnetToRtSumm": {"tDn": "uni/tn-T/eigrprtsumm-eigrp_pol"},
				"uni/tn-T/eigrprtsumm-eigrp_pol":                             {"name": "eigrp_pol"},
			},
		},
		{
			name:  "an interface profile has its own PIMv6 policy",
			model: inL3Out("node_profiles: [{name: N, interface_profiles: [{name: I, pimv6_policy: P}, {name: J}]}]"),
			want: map[string]engine.Attributes{
				l3outDN + "/lnodep-N/lifp-I/pimipv6ifp/rsV6IfPol": {"tDn": "uni/tn-T/pimifpol-P"},
				l3outDN + "/lnodep-N/lifp-J/pimipv6ifp":           nil,
			},
		},
		{
			name: "a vPC listed under its second node",
			model: "apic: {" + secondPod + `, tenants: [{name: T, l3outs: [{name: L, vrf: V, domain: D, nodes: [{node_id: 202, router_id: 192.0.2.2,
  interfaces: [{channel: VPC, svi: true, vlan: 10, ip_a: 10.0.0.1/24, ip_b: 10.0.0.2/24}]}]}]}]}`,
			want: map[string]engine.Attributes{profileDN + "/rspathL3OutAtt-[topology/pod-2/protpaths-201-202/pathep-[VPC]]/mem-B": {"addr": "10.0.0.2/24"}},
		},
		{
			name: "SR-MPLS and VXLAN links are in their node's pod",
			model: "apic: {" + secondPod + `, tenants: [{name: infra,
  sr_mpls_l3outs: [{name: M, domain: D, node_profiles: [{name: N, interface_profiles: [{name: I, interfaces: [{node_id: 201, port: 5}]}]}]}],
  vxlan_l3outs: [{name: X, border_gateway_set_policy: B, node_profiles: [{name: N, interface_profiles: [{name: I, interfaces: [{node_id: 202, port: 5}]}]}]}]}]}`,
			want: map[string]engine.Attributes{
				"uni/tn-infra/out-M/lnodep-N/lifp-I/rspathL3OutAtt-[topology/pod-2/paths-201/pathep-[eth1/5]]": {},
				"uni/tn-infra/out-X/lnodep-N/lifp-I/rspathL3OutAtt-[topology/pod-2/paths-202/pathep-[eth1/5]]": {},
			},
		},
		{
			name: "nodes listed directly take the defaults of their own place",
			model: tenantDefaults(`l3outs: {qos_class: level2, ospf: {auth_type: md5}, nodes: {static_routes: {bfd: true}, interfaces: {scope: vrf, bgp_peers: {ttl: 5}}}}`) +
				inL3Out(`ospf: {policy: P}, nodes: [{node_id: 101, router_id: 192.0.2.1, static_routes: [{prefix: 10.0.0.0/8}],
  interfaces: [{port: 1, svi: true, vlan: 10, bgp_peers: [{ip: 10.0.0.2, remote_as: 65001}]}]}]`),
			want: map[string]engine.Attributes{
				profileDN:              {"prio": "level2"},
				profileDN + "/ospfIfP": {"authType": "md5"},
				l3outDN + "/lnodep-L/rsnodeL3OutAtt-[topology/pod-1/node-101]/rt-[10.0.0.0/8]":            {"rtCtrl": "bfd"},
				profileDN + "/rspathL3OutAtt-[topology/pod-1/paths-101/pathep-[eth1/1]]":                  {"encapScope": "ctx"},
				profileDN + "/rspathL3OutAtt-[topology/pod-1/paths-101/pathep-[eth1/1]]/peerP-[10.0.0.2]": {"ttl": "5"},
			},
		},
		{
			name: "a floating path takes the defaults beside paths",
			model: tenantDefaults("l3outs: {nodes: {interfaces: {mac_change: true, forged_transmit: true}}}") +
				onNode("interfaces: [{floating_svi: true, vlan: 10, paths: [{physical_domain: P, floating_ip: 10.0.0.9/24, forged_transmit: false}]}]"),
			want: map[string]engine.Attributes{
				profileDN + "/vlifp-[topology/pod-1/node-101]-[vlan-10]/rsdynPathAtt-[uni/phys-P]": {"macChange": "Enabled", "forgedTransmit": "Disabled"},
			},
		},
		{
			name: "the tenant's own track list stands in for a generated one",
			model: `apic: {tenants: [{name: common, policies: {ip_sla_policies: [{name: PING}]}}, {name: T, policies: {track_lists: [{name: V_10.0.0.2, type: weight}]},
  l3outs: [{name: L, vrf: V, domain: D, nodes: [{node_id: 101, router_id: 192.0.2.1, static_routes: [{prefix: 0.0.0.0/0, next_hops: [{ip: 10.0.0.2, ip_sla_policy: PING}]}]}]}]}]}`,
			want: map[string]engine.Attributes{
				"uni/tn-T/tracklist-V_10.0.0.2":                 {"type": "weight", "descr": ""},
				"uni/tn-T/trackmember-V_10.0.0.2/rsIpslaMonPol": {"tDn": "uni/tn-common/ipslaMonitoringPol-PING"},
			},
		},
		{
			name: "an external EPG names a suffixed route map, and default-export as it is",
			model: tenantDefaults("l3outs: {route_maps: {name_suffix: _RM}}") +
				inL3Out("route_maps: [{name: IN}], external_endpoint_groups: [{name: X, route_control_profiles: [{name: IN}, {name: default-export, direction: export}]}]"),
			want: map[string]engine.Attributes{
				l3outDN + "/instP-X/rsinstPToProfile-[IN_RM]-import":          {},
				l3outDN + "/instP-X/rsinstPToProfile-[default-export]-export": {},
			},
		},
		{name: "a numbered area", model: inL3Out("ospf: {area: 66051}"), want: map[string]engine.Attributes{l3outDN + "/ospfExtP": {"areaId": "0.1.2.3"}}},
	})
}

func TestL3OutsRefuseWhatAPICCouldNotDeploy(t *testing.T) {
	t.Parallel()
	checkExamples(t, []example{
		{name: "an area past 32 bits", model: inL3Out("ospf: {area: 4294967296}"), refusal: "is not an OSPF area"},
		{name: "a vPC with one address", model: onNode("interfaces: [{channel: C, node2_id: 102, vlan: 10, ip: 10.0.0.1/24}]"), refusal: "ip_a and ip_b"},
		{name: "a floating SVI with no VLAN", model: onNode("interfaces: [{floating_svi: true}]"), refusal: "needs node_id and vlan"},
		{
			name:    "a floating path with no domain",
			model:   onNode("interfaces: [{floating_svi: true, vlan: 10, paths: [{floating_ip: 10.0.0.9/24}]}]"),
			refusal: "give physical_domain or vmware_vmm_domain",
		},
		{name: "one port twice in a profile", model: onNode("interfaces: [{port: 1, vlan: 10}, {port: 1, vlan: 11}]"), refusal: "another value for encap"},
		{name: "an old loopback", model: onNode("loopback: 192.0.2.9"), refusal: "use loopbacks"},
		{name: "an old match rule", model: inL3Out("import_route_map: {contexts: [{name: C, match_rule: R}]}"), refusal: "use match_rules"},
		{name: "a tenant's SR-MPLS L3Out with no VRF", model: inTenant("sr_mpls_l3outs: [{name: M}]"), refusal: "required for vrf"},
	})
}
