package mapping_test

import (
	"testing"

	"github.com/nacconverge/nacconverge/engine"
)

func TestDefaultsCountOnlyIfTheyDifferFromTheStockOnes(t *testing.T) {
	t.Parallel()
	const mcp, ptp, mtu, tracking = "uni/infra/mcpInstP-default", "uni/fabric/ptpmode", "uni/fabric/l2pol-default", "uni/infra/trackEqptFabP-default"
	defaults := func(text string) string { return "defaults: {apic: {" + text + "}}\n" }
	checkExamples(t, []example{
		{
			name: "stock values take over no fabric-wide setting",
			model: defaults(`access_policies: {mcp: {admin_state: true, key: cisco, loop_detection: 3}}, fabric_policies: {l2_port_mtu: 9000,
  port_tracking: {delay: 120, include_apic: false}, ptp: {admin_state: false, profile: aes67, sync_interval: -3}}`) + "apic: {}",
			want: map[string]engine.Attributes{mcp: nil, ptp: nil, mtu: nil, tracking: nil},
		},
		{
			name: "other values do",
			model: defaults(`access_policies: {mcp: {loop_detection: 5}}, fabric_policies: {l2_port_mtu: 9216,
  port_tracking: {include_apic: true}, ptp: {profile: aes67, sync_interval: -2}}`) + "apic: {}",
			want: map[string]engine.Attributes{
				mcp: {"loopDetectMult": "5", "adminSt": "enabled"}, mtu: {"fabricMtu": "9216"}, tracking: {"includeApicPorts": "yes"},
				ptp: {"fabSyncIntvl": "-2", "fabProfileTemplate": notSent},
			},
		},
		{
			name:  "so do stock values in the model",
			model: "apic: {access_policies: {mcp: {admin_state: true}}, fabric_policies: {l2_port_mtu: 9000, ptp: {profile: aes67}}}",
			want:  map[string]engine.Attributes{mcp: {"adminSt": "enabled"}, mtu: {"fabricMtu": "9000"}, ptp: {"fabProfileTemplate": "aes67"}},
		},
		{
			name: "stock values that Terraform never sends stay unsent",
			model: tenantDefaults(`vrfs: {leaked_external_prefixes: {from_prefix_length: unspecified}},
  policies: {nd_interface_policies: {nud_retransmit_base: 1, nud_retransmit_count: 5}}`) +
				inTenant("policies: {nd_interface_policies: [{name: N}]}, vrfs: [{name: V, leaked_external_prefixes: [{prefix: 192.0.2.0/24}]}]"),
			want: map[string]engine.Attributes{
				"uni/tn-T/ndifpol-N": {"nudRetryBase": notSent, "nudRetryMaxAttempts": "5"},
				"uni/tn-T/ctx-V/leakroutes/leakextsubnet-[192.0.2.0/24]": {"ge": notSent},
			},
		},
		{
			name: "so do those of port policies",
			model: defaults("access_policies: {interface_policies: {mcp_policies: {per_vlan_mcp: true, strict_mode: false}, link_level_policies: {link_delay_interval: 0}}}") +
				"apic: {access_policies: {interface_policies: {mcp_policies: [{name: M}], link_level_policies: [{name: L}]}}}",
			want: map[string]engine.Attributes{
				"uni/infra/mcpIfP-M":   {"mcpPduPerVlan": notSent, "maxPduPerVlanLimit": notSent, "mcpMode": notSent},
				"uni/infra/hintfpol-L": {"dfeDelayMs": notSent},
			},
		},
	})
}
