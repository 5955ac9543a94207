package mapping_test

import (
	"testing"

	"github.com/nacconverge/nacconverge/engine"
)

const vpcOnTwoLeaves = `
  access_policies: {leaf_interface_policy_groups: [{name: VPC, type: vpc}]}
  interface_policies:
    nodes: [{id: 201, interfaces: [{port: 1, policy_group: VPC}]}, {id: 202, interfaces: [{port: 1, policy_group: VPC}]}]
`

// These combinations of keys are not in the corpus. Each gives what the Terraform module plans.
func TestRareCombinationsRenderAsWithTerraform(t *testing.T) {
	t.Parallel()
	checkExamples(t, []example{
		{
			name: "a vPC keeps the node that is written",
			model: "apic:" + vpcOnTwoLeaves + `  tenants:
    - {name: T, application_profiles: [{name: A, endpoint_groups: [{name: E, bridge_domain: B, static_ports: [{node_id: 101, channel: VPC, vlan: 5}]}]}]}`,
			want: map[string]engine.Attributes{"uni/tn-T/ap-A/epg-E/rspathAtt-[topology/pod-1/protpaths-101-202/pathep-[VPC]]": {}},
		},
		{
			name: "a FEX port marked fabric gets no selector",
			model: `apic:
  auto_generate_switch_pod_profiles: true
  node_policies: {nodes: [{id: 101, role: leaf}]}
  interface_policies: {nodes: [{id: 101, fexes: [{id: 110, interfaces: [{port: 1, fabric: true}, {port: 2}]}]}]}`,
			want: map[string]engine.Attributes{
				"uni/infra/fexprof-LEAF101-FEX110/hports-ETH1-1-typ-range": nil,
				"uni/infra/fexprof-LEAF101-FEX110/hports-ETH1-2-typ-range": {},
			},
		},
		{
			name:  "neighbour solicitations may be under a second apart",
			model: inTenant("policies: {nd_interface_policies: [{name: N, ns_tx_interval: 50}]}"),
			want:  map[string]engine.Attributes{"uni/tn-T/ndifpol-N": {"nsIntvl": "50"}},
		},
		{
			name: "a pool's own allocation wins over a physical domain's, but not over a VMM domain's",
			model: `apic:
  fabric_policies: {vmware_vmm_domains: [{name: V, vlan_pool: P, allocation: static}]}
  access_policies:
    vlan_pools: [{name: P, allocation: dynamic}]
    physical_domains: [{name: D, vlan_pool: P, allocation: static}]`,
			want: map[string]engine.Attributes{
				"uni/phys-D/rsvlanNs":            {"tDn": "uni/infra/vlanns-[P]-dynamic"},
				"uni/vmmp-VMware/dom-V/rsvlanNs": {"tDn": "uni/infra/vlanns-[P]-static"},
			},
		},
		{
			name: "a vPC is in the pod of the node that is written first",
			model: inGroup("static_ports: [{node_id: 202, node2_id: 201, channel: VPC, vlan: 5}]") +
				"\n---\napic: {node_policies: {nodes: [{id: 202, role: leaf, pod: 2}]}}",
			want: map[string]engine.Attributes{"uni/tn-T/ap-A/epg-E/rspathAtt-[topology/pod-2/protpaths-201-202/pathep-[VPC]]": {}},
		},
	})
}

func TestKeysThatCannotTakeEffectAreRefused(t *testing.T) {
	t.Parallel()
	checkExamples(t, []example{
		{
			name:    "a second FEX with no first",
			model:   inGroup("static_ports: [{node_id: 102, node2_id: 101, fex2_id: 110, channel: VPC, vlan: 5}]"),
			refusal: "a value is required for fex_id",
		},
		{
			name:    "a VXLAN L3Out outside tenant infra",
			model:   inTenant("vxlan_l3outs: [{name: X, border_gateway_set_policy: B}]"),
			refusal: "only in tenant infra",
		},
		{
			name:    "a remote fabric outside tenant infra",
			model:   inTenant("policies: {remote_vxlan_fabrics: [{name: X, border_gateway_set_policy: B}]}"),
			refusal: "only in tenant infra",
		},
		{
			name:    "a gateway set outside tenant infra",
			model:   inTenant("policies: {border_gateway_set_policy: {name: B, vxlan_site_id: 1}}"),
			refusal: "only in tenant infra",
		},
	})
}
