package mapping_test

import (
	"testing"

	"github.com/nacconverge/nacconverge/engine"
)

// inGraph is a model of graph G with these keys. TAP is a copy device, and FW and LB are not.
func inGraph(keys, selection string) string {
	return inTenant(`services: {l4l7_devices: [{name: FW, function: GoThrough}, {name: LB}, {name: TAP, copy_device: true}],
  service_graph_templates: [{name: G, ` + keys + "}], device_selection_policies: [" + selection + "]}")
}

func chain(connections string) string {
	return inGraph("devices: [{name: FW, node_name: FIRST}, {name: LB}, {name: TAP}], connections: ["+connections+"]", "")
}

func TestServiceGraphsFindTheirNodes(t *testing.T) {
	t.Parallel()
	const graph = "uni/tn-T/AbsGraph-G"
	checkExamples(t, []example{
		{
			name:  "a copy graph's selection names its node",
			model: inGraph("device: {name: TAP}", "{contract: C, service_graph_template: G, copy_service: {logical_interface: I}}"),
			want: map[string]engine.Attributes{
				graph + "/AbsNode-CP1": {"isCopy": "yes"},
				"uni/tn-T/ldevCtx-c-C-g-G-n-CP1/lIfCtx-c-copy/rsLIfCtxToLIf": {"tDn": "uni/tn-T/lDevVip-TAP/lIf-I"},
			},
		},
		{
			name:  "a suffixed device keeps its settings",
			model: tenantDefaults("services: {l4l7_devices: {name_suffix: _DEV}}") + inGraph("device: {name: FW}", ""),
			want: map[string]engine.Attributes{
				graph + "/AbsNode-N1":              {"funcType": "GoThrough"},
				graph + "/AbsNode-N1/rsNodeToLDev": {"tDn": "uni/tn-T/lDevVip-FW_DEV"},
			},
		},
		{
			name: "a chain in any order, naming a node by itself and by its device",
			model: chain(`{consumer_node: LB, provider_node: EPG-Provider}, {consumer_node: FIRST, provider_node: LB, copy_node: TAP},
  {consumer_node: EPG-Consumer, provider_node: FW}`),
			want: map[string]engine.Attributes{
				graph + "/AbsConnection-C1/rsabsConnectionConns-[" + graph + "/AbsNode-FIRST/AbsFConn-consumer]": {},
				graph + "/AbsConnection-C2/rsabsCopyConnection-[" + graph + "/AbsNode-TAP/AbsFConn-copy]":        {},
				graph + "/AbsConnection-C3/rsabsConnectionConns-[" + graph + "/AbsTermNodeProv-T2/AbsTConn]":     {},
			},
		},
	})
}

func TestAppliancePathsUseAFEXOnlyForPorts(t *testing.T) {
	t.Parallel()
	checkExamples(t, []example{{
		name: "a port and a channel",
		model: inTenant(`services: {l4l7_devices: [{name: FW, concrete_devices: [{name: A, interfaces: [
  {name: P, node_id: 101, fex_id: 111, port: 1}, {name: C, node_id: 101, fex_id: 111, channel: PC}]}]}]}`),
		want: map[string]engine.Attributes{
			"uni/tn-T/lDevVip-FW/cDev-A/cIf-[P]/rsCIfPathAtt": {"tDn": "topology/pod-1/paths-101/extpaths-111/pathep-[eth1/1]"},
			"uni/tn-T/lDevVip-FW/cDev-A/cIf-[C]/rsCIfPathAtt": {"tDn": "topology/pod-1/paths-101/pathep-[PC]"},
		},
	}})
}

func TestServiceGraphsRefuseABrokenChain(t *testing.T) {
	t.Parallel()
	const first = "{consumer_node: EPG-Consumer, provider_node: FW}, "
	checkExamples(t, []example{
		{name: "no device", model: inGraph("redirect: true", ""), refusal: "give device or devices"},
		{name: "an unknown node", model: chain("{consumer_node: EPG-Consumer, provider_node: IPS}"), refusal: `"IPS" is neither`},
		{name: "a gap", model: chain(first + "{consumer_node: LB, provider_node: EPG-Provider}"), refusal: "one chain"},
		{name: "a loop", model: chain(first + "{consumer_node: FW, provider_node: LB}, {consumer_node: LB, provider_node: FW}"), refusal: "one chain"},
		{name: "a branch", model: chain(first + "{consumer_node: FW, provider_node: LB}, {consumer_node: FW, provider_node: EPG-Provider}"), refusal: "one chain"},
		{name: "a copy device in the path", model: chain("{consumer_node: EPG-Consumer, provider_node: TAP}"), refusal: "can only be a copy_node"},
		{name: "a selection with no device", model: inGraph("device: {name: FW}", "{contract: C, service_graph_template: OTHER}"), refusal: "give device_name"},
	})
}
