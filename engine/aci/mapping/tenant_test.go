package mapping_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
)

// inTenant is a model of tenant T with these keys.
func inTenant(keys string) string { return "apic: {tenants: [{name: T, " + keys + "}]}\n" }

// inGroup is a model of EPG E in profile A with these keys.
func inGroup(keys string) string {
	return inTenant("application_profiles: [{name: A, endpoint_groups: [{name: E, " + keys + "}]}]")
}

func tenantDefaults(keys string) string { return "defaults: {apic: {tenants: {" + keys + "}}}\n" }

func TestTenantPoliciesReachTheObjectThatTheyName(t *testing.T) {
	t.Parallel()
	checkExamples(t, []example{
		{
			name: "an IGMP report policy filters joins, and a static report makes them",
			model: inTenant(`policies: {igmp_interface_policies: [
  {name: I, report_policy_multicast_route_map: ALLOWED, static_report_multicast_route_map: JOINED}]}`),
			want: map[string]engine.Attributes{
				"uni/tn-T/igmpIfPol-I/igmprepPol/rsfilterToRtMapPol":                {"tDn": "uni/tn-T/rtmap-ALLOWED"},
				"uni/tn-T/igmpIfPol-I/igmpstrepPol-static-group":                    {"joinType": "static-group"},
				"uni/tn-T/igmpIfPol-I/igmpstrepPol-static-group/rsfilterToRtMapPol": {"tDn": "uni/tn-T/rtmap-JOINED"},
			},
		},
		{
			name:  "a PIM inbound filter does not depend on the neighbour filter",
			model: inTenant("policies: {pim_policies: [{name: IN, join_prune_filter_policy_in: M}, {name: NBR, neighbor_filter_policy: M}]}"),
			want: map[string]engine.Attributes{
				"uni/tn-T/pimifpol-IN/jpinbfilter/rsfilterToRtMapPol": {"tDn": "uni/tn-T/rtmap-M"},
				"uni/tn-T/pimifpol-NBR/jpinbfilter":                   nil,
			},
		},
		{
			name: "two tenants may have policers of one name, suffixed once",
			model: tenantDefaults("policies: {data_plane_policing_policies: {name_suffix: _S}}") + `apic: {tenants: [
  {name: T, policies: {data_plane_policing_policies: [{name: P, rate: 1}]}},
  {name: U, policies: {data_plane_policing_policies: [{name: P, rate: 2}]}}]}`,
			want: map[string]engine.Attributes{"uni/tn-T/qosdpppol-P_S": {"rate": "1"}, "uni/tn-U/qosdpppol-P_S": {"rate": "2"}},
		},
		{
			name:  "source VRFs of one name in two tenants use the receiver's route map",
			model: inTenant("vrfs: [{name: V, pim: {inter_vrf_policies: [{tenant: X, vrf: S, multicast_route_map: M}, {tenant: Z, vrf: S}]}}]"),
			want: map[string]engine.Attributes{
				"uni/tn-T/ctx-V/pimctxp/intervrf/intervrfent-[uni/tn-X/ctx-S]/rsfilterToRtMapPol": {"tDn": "uni/tn-T/rtmap-M"},
				"uni/tn-T/ctx-V/pimctxp/intervrf/intervrfent-[uni/tn-Z/ctx-S]":                    {},
			},
		},
		{
			name:  "a summarising node is in its own pod",
			model: "apic: {node_policies: {nodes: [{id: 201, pod: 2, role: leaf}]}, tenants: [{name: T, vrfs: [{name: V, route_summarization_policies: [{name: S, nodes: [{id: 201}]}]}]}]}",
			want:  map[string]engine.Attributes{"uni/tn-T/ctx-V/ctxrtsummpol-S/rsnodeRtSummAtt-[topology/pod-2/node-201]": {}},
		},
		{
			name:  "a DSCP range is named as APIC names it",
			model: inTenant("policies: {qos: [{name: Q, dscp_priority_maps: [{dscp_from: 40, dscp_to: 46}]}]}"),
			want:  map[string]engine.Attributes{"uni/tn-T/qoscustom-Q/dcsp-CS5-EF": {"from": "CS5", "to": "EF"}},
		},
		{
			name:  "the word all takes no suffix",
			model: tenantDefaults("bridge_domains: {name_suffix: _BD}") + inTenant("policies: {endpoint_mac_tags: [{mac: '00:00:5e:00:53:0a', bridge_domain: all, vrf: V}]}"),
			want:  map[string]engine.Attributes{"uni/tn-T/eptags/epmactag-00:00:5E:00:53:0A-[*]": {"ctxName": "V"}},
		},
		{
			name:  "the built-in out-of-band EPG takes no suffix",
			model: tenantDefaults("oob_endpoint_groups: {name_suffix: _S}") + "apic: {tenants: [{name: mgmt, oob_endpoint_groups: [{static_routes: [192.0.2.0/24]}, {name: O}]}]}",
			want:  map[string]engine.Attributes{"uni/tn-mgmt/mgmtp-default/oob-default": {}, "uni/tn-mgmt/mgmtp-default/oob-O_S": {}},
		},
	})
}

func TestTenantKeysReadTheirOwnDefaults(t *testing.T) {
	t.Parallel()
	checkExamples(t, []example{
		{
			name:  "a bridge domain's virtual MAC and multicast ARP",
			model: tenantDefaults("bridge_domains: {virtual_mac: '00:00:5E:00:53:01', multicast_arp_drop: true}") + inTenant("bridge_domains: [{name: B, vrf: V}]"),
			want:  map[string]engine.Attributes{"uni/tn-T/BD-B": {"vmac": "00:00:5E:00:53:01", "mcastARPDrop": "yes"}},
		},
		{
			name: "a copy of the stock defaults changes neither multicast ARP nor a leak",
			model: tenantDefaults("bridge_domains: {multicast_arp_drop: false}, vrfs: {leaked_internal_subnets: {destinations: {public: false}}}") +
				inTenant("bridge_domains: [{name: B, vrf: V}], vrfs: [{name: V, leaked_internal_subnets: [{prefix: 192.0.2.0/24, public: true, destinations: [{tenant: U, vrf: W}]}]}]"),
			want: map[string]engine.Attributes{
				"uni/tn-T/BD-B": {"mcastARPDrop": notSent},
				"uni/tn-T/ctx-V/leakroutes/leakintsubnet-[192.0.2.0/24]/to-[U]-[W]": {"scope": "inherit"},
			},
		},
		{
			name:  "a static port's module",
			model: tenantDefaults("application_profiles: {endpoint_groups: {static_ports: {module: 2}}}") + inGroup("static_ports: [{node_id: 101, port: 3, vlan: 10}]"),
			want:  map[string]engine.Attributes{"uni/tn-T/ap-A/epg-E/rspathAtt-[topology/pod-1/paths-101/pathep-[eth2/3]]": {}},
		},
		{
			name: "an in-band subnet's scope",
			model: tenantDefaults("inb_endpoint_groups: {subnets: {public: true}}, application_profiles: {endpoint_groups: {subnets: {shared: true}}}") +
				"apic: {tenants: [{name: mgmt, inb_endpoint_groups: [{name: I, vlan: 4, bridge_domain: inb, subnets: [{ip: 192.0.2.1/24}]}]}]}",
			want: map[string]engine.Attributes{"uni/tn-mgmt/mgmtp-default/inb-I/subnet-[192.0.2.1/24]": {"scope": "public"}},
		},
		{
			name: "a policer's type and action",
			model: tenantDefaults("policies: {data_plane_policing_policies: {type: 2R3C, exceed_action: mark}}") +
				inTenant("policies: {data_plane_policing_policies: [{name: P, peak_rate: 9, exceed_mark_cos: 1, violate_mark_cos: 2}]}"),
			want: map[string]engine.Attributes{"uni/tn-T/qosdpppol-P": {"pir": "9", "exceedMarkCos": "1", "violateMarkCos": notSent}},
		},
		{
			name: "a fault's severities",
			model: tenantDefaults("policies: {monitoring: {policies: {fault_severity_policies: {initial_severity: minor}}}}") +
				inTenant("policies: {monitoring: {policies: [{name: M, fault_severity_policies: [{class: fvBD, faults: [{fault_id: F1}]}]}]}}"),
			want: map[string]engine.Attributes{"uni/tn-T/monepg-M/tarepg-fvBD/fsevp-F1": {"initial": "minor", "target": "inherit"}},
		},
		{
			name:  "defaults alone turn nothing on",
			model: tenantDefaults("vrfs: {pim: {mtu: 9000}, snmp_context: {name_suffix: _S}}") + inTenant("vrfs: [{name: V}]"),
			want:  map[string]engine.Attributes{"uni/tn-T/ctx-V/pimctxp": nil, "uni/tn-T/ctx-V/snmpctx": nil},
		},
	})
}

func TestIncompleteTenantObjectsAreRefused(t *testing.T) {
	t.Parallel()
	checkExamples(t, []example{
		{name: "a management EPG elsewhere", model: inTenant("oob_endpoint_groups: [{name: O}]"), refusal: "only in tenant mgmt"},
		{name: "MPLS QoS elsewhere", model: inTenant("policies: {mpls_custom_qos_policies: [{name: Q}]}"), refusal: "only in tenant infra"},
		{
			name:    "both kinds of filter in a subject",
			model:   inTenant("contracts: [{name: C, subjects: [{name: S, filters: [{filter: F}], provider_to_consumer: {filters: [{filter: F}]}}]}]"),
			refusal: "for both directions or for each",
		},
		{name: "a silent host with no VLAN", model: inGroup("static_endpoints: [{mac: '00:00:5E:00:53:01', type: silent-host}]"), refusal: "required for vlan"},
		{
			name:    "an IP statement with no address",
			model:   inTenant("application_profiles: [{name: A, useg_endpoint_groups: [{name: U, useg_attributes: {ip_statements: [{name: I, use_epg_subnet: false}]}}]}]"),
			refusal: "required for ip",
		},
		{name: "a MAC tag with no place", model: inTenant("policies: {endpoint_mac_tags: [{mac: '00:00:5E:00:53:01'}]}"), refusal: "give a bridge_domain"},
		{
			name:    "a collector with no EPG",
			model:   inTenant("policies: {netflow_exporters: [{name: X, destination_ip: 192.0.2.1, destination_port: 2055, epg_type: external_epg, l3out: L}]}"),
			refusal: "l3out and external_endpoint_group",
		},
		{
			name:    "one port with two VLANs in an EPG",
			model:   inGroup("static_ports: [{node_id: 101, port: 1, vlan: 10}, {node_id: 101, module: 1, port: 1, vlan: 11}]"),
			refusal: `"11" conflicts with "10"`,
		},
	})
}

func TestTenantSecretsStayOutOfIDsAndAttributes(t *testing.T) {
	t.Parallel()
	objects, err := expand(modelFile(t, inTenant(`vrfs: [{name: V, snmp_context: {name: C, community_profiles: [{name: hush}]}}],
  policies: {pim_policies: [{name: P, auth_key: hush}]}`)))
	if err != nil {
		t.Fatal(err)
	}
	holders := 0
	for _, object := range objects {
		shown := fmt.Sprint(object.ID, object.Path, object.Masked())
		for _, value := range object.Attributes.All {
			if value == "hush" {
				holders++
			}
		}
		if strings.Contains(shown, "hush") {
			t.Errorf("a %s shows the secret: %s", object.Kind, shown)
		}
	}
	if holders != 2 {
		t.Errorf("%d attributes hold the secret, want 2", holders)
	}
}

func TestAllOfTheManagementTenantGoesLast(t *testing.T) {
	t.Parallel()
	objects, err := expand(modelFile(t, "apic: {tenants: [{name: T}, {name: mgmt, managed: false, filters: [{name: F, entries: [{name: E}]}], contracts: [{name: C}]}]}"))
	if err != nil || len(objects) != 4 {
		t.Fatalf("%d objects, and %v", len(objects), err)
	}
	for _, object := range objects {
		if last := object.Stage == "admin-access"; last != strings.HasPrefix(object.ID, "uni/tn-mgmt") {
			t.Errorf("%s is in stage %s", object.ID, object.Stage)
		}
	}
}

// A saved plan holds only while its changes keep their order.
func TestTenantsKeepTheirOrderThoughTheyExpandSideBySide(t *testing.T) {
	var tenants, want, wantLater []string
	for i := range 40 {
		// The first ones take longest.
		vrfs := make([]string, 40-i)
		for v := range vrfs {
			vrfs[v] = fmt.Sprintf("{name: v%d}", v)
		}
		tenants = append(tenants, fmt.Sprintf("{name: t%d, vrfs: [%s], services: {redirect_health_groups: [{name: h}]}}", i, strings.Join(vrfs, ", ")))
		want, wantLater = append(want, fmt.Sprintf("uni/tn-t%d", i)), append(wantLater, fmt.Sprintf("uni/tn-t%d/svcCont/redirectHealthGroup-h", i))
	}
	objects, err := expand(modelFile(t, "apic: {tenants: ["+strings.Join(tenants, ", ")+"]}"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, object := range objects {
		if object.Kind == "fvTenant" || object.Kind == "vnsRedirectHealthGroup" {
			got = append(got, object.ID)
		}
	}
	if want = append(want, wantLater...); !slices.Equal(got, want) {
		t.Errorf("the order is %v, want %v", got, want)
	}
}
