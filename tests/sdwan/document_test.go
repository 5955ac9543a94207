package sdwan_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/schema"
)

// docLoad loads a model in which every !env value is the variable's name in lower case.
func docLoad(t testing.TB, text string) (*schema.Model, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return schema.Load(schema.Options{Paths: []string{path}, Env: strings.ToLower})
}

func docExpand(t testing.TB, text string) *document.Set {
	t.Helper()
	model, err := docLoad(t, text)
	if err != nil {
		t.Fatal(err)
	}
	set, problems := document.Expand(model)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return set
}

func docUUID(id string) (string, bool) { return "uuid:" + id, true }

func docID(uuid string) (string, bool) { return strings.CutPrefix(uuid, "uuid:") }

func docBody(t testing.TB, set *document.Set, id string) []byte {
	t.Helper()
	body, err := set.Body(id, docUUID, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func docLive(t testing.TB, set *document.Set, o *engine.Object, stored []byte, idOf func(string) (string, bool)) *engine.Live {
	t.Helper()
	kind, _ := document.KindNamed(o.Kind)
	live, err := set.Live(kind, stored, idOf)
	if err != nil {
		t.Fatal(err)
	}
	return live
}

// docChanges lists the attributes that a plan would change. Like the engine, it trusts secrets that cannot be read.
func docChanges(o *engine.Object, live *engine.Live) []string {
	return changesOf(document.Describe(o.Kind), o, live)
}

func changesOf(kind engine.Kind, o *engine.Object, live *engine.Live) []string {
	var changes []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(o.Attributes.Names(), maps.Keys(live.Attributes.Map()))))) {
		have, readable := live.Attributes.Lookup(name)
		if (readable || !o.IsSecret(name)) && !kind.Equal(name, have, o.Attributes.Get(name)) {
			changes = append(changes, fmt.Sprintf("%s: %s -> %s", name, have, o.Attributes.Get(name)))
		}
	}
	return changes
}

// docRoundTrip checks that a document reads back as the object that it was made from.
func docRoundTrip(t *testing.T, set *document.Set, o *engine.Object) []byte {
	t.Helper()
	body := docBody(t, set, o.ID)
	live := docLive(t, set, o, body, docID)
	if changes := docChanges(o, live); changes != nil {
		t.Errorf("%s reads back changed: %q", o.ID, changes)
	}
	var used []string
	for _, ref := range o.Refs {
		used = append(used, ref.Candidates...)
	}
	if diff := cmp.Diff(slices.Compact(slices.Sorted(slices.Values(used))), live.Uses); diff != "" {
		t.Errorf("%s uses other objects than it names: %s", o.ID, diff)
	}
	return body
}

// docAt is a model with one item, named x, in the list at a dotted place.
func docAt(place, keys string) string {
	if !strings.HasPrefix(place, "policy_objects") {
		keys = "description: d, " + keys
	}
	return "sdwan: {" + strings.ReplaceAll(place, ".", ": {") + ": [{name: x, " + keys + "}]" + strings.Repeat("}", strings.Count(place, ".")+1)
}

func TestDocumentsHoldWhatManagerExpects(t *testing.T) {
	t.Parallel()
	const (
		ethernet = "edge_feature_templates.ethernet_interface_templates"
		acl      = "localized_policies.definitions.ipv4_access_control_lists"
		route    = "localized_policies.definitions.route_policies"
		data     = "centralized_policies.definitions.data_policy.traffic_data"
		firewall = "security_policies.definitions.zone_based_firewall"
		rule     = "sequences: [{id: 1, name: r, base_action: accept, "
		criteria = "match_criterias: "
		match    = rule + criteria
	)
	for name, c := range map[string]struct{ place, keys, path, want string }{
		"DHCP that is false is not sent as a constant": {ethernet, "ipv4_address_dhcp: false", "templateDefinition.ip.dhcp-client.vipType", `"ignore"`},
		"DHCP that is true is":                         {ethernet, "ipv4_address_dhcp: true", "templateDefinition.ip.dhcp-client.vipValue", `"true"`},
		"false is a value":                             {ethernet, "shutdown: false", "templateDefinition.shutdown.vipValue", `"false"`},
		"an absent key is left to Manager":             {ethernet, "mtu: 1500", "templateDefinition.shutdown.vipType", `"ignore"`},
		"NAT that is false drops its settings":         {ethernet, "ipv4_nat: false, ipv4_nat_type: pool", "templateDefinition.nat", `{"vipObjectType":"node-only","vipType":"ignore"}`},
		"an encapsulation that is false is not offered": {
			ethernet, "tunnel_interface: {gre_encapsulation: false, ipsec_encapsulation: true}",
			"templateDefinition.tunnel-interface.encapsulation.vipValue.#.encap.vipValue", `["ipsec"]`,
		},
		"a row has an order without being optional": {
			ethernet, "ipv4_ingress_access_list: a", "templateDefinition.access-list.vipValue.0.priority-order", `["direction","acl-name"]`,
		},
		"a stub area keeps its summaries": {
			"edge_feature_templates.ospf_templates", "areas: [{area_number: 1, area_type: stub}]",
			"templateDefinition.ospf.area.vipValue.0.stub.no-summary.vipValue", `"false"`,
		},
		"VLANs and their ranges are joined": {
			"edge_feature_templates.switchport_templates",
			"slot: 0, sub_slot: 0, module_type: 4, interfaces: [{name: g1, trunk_allowed_vlans: [1, 2], trunk_allowed_vlans_ranges: [{from: 5, to: 9}]}]",
			"templateDefinition.interface.vipValue.0.switchport.trunk.allowed.vlan.vlans.vipValue", `"1,2,5-9"`,
		},
		"a type for branches leaves the large models out": {"edge_feature_templates.svi_interface_templates", "mtu: 1500", "deviceType.#", "7"},
		"a gateway tunnel always has an MTU": {
			"edge_feature_templates.secure_internet_gateway_templates", "sig_provider: zscaler, interfaces: [{name: gre1, tunnel_type: gre}]",
			"templateDefinition.interface.vipValue.0.[mtu.vipValue,shutdown.vipValue]", `[1400,"false"]`,
		},
		"no NAT fallback is an empty value": {
			data, rule + "actions: {nat_vpn: {vpn_id: 0}}}]", "sequences.0.actions.0.parameter.1", `{"field":"fallback","value":""}`,
		},
		"sites and their ranges are entries": {"policy_objects.site_lists", "site_ids: [7], site_id_ranges: [{from: 1, to: 5}]", "entries", `[{"siteId":"7"},{"siteId":"1-5"}]`},
		"a log that is false is no action":   {acl, rule + "actions: {log: false}}]", "sequences.0.actions", `[]`},
		"a port range alone still matches": {
			acl, match + "{source_port_ranges: [{from: 1, to: 9}]}}]", "sequences.0.match.entries", `[{"field":"sourcePort","value":"1-9"}]`,
		},
		"a policy's variable replaces the value": {
			acl, match + "{source_ip_prefix_variable: lan}}]", "sequences.0.match.entries", `[{"field":"sourceIp","vipVariableName":"lan"}]`,
		},
		"one community list needs no criteria": {
			route, match + "{standard_community_lists: [a]}}]",
			"sequences.0.match.entries", `[{"field":"community","matchFlag":"or","ref":"uuid:standard_community_list/a"}]`,
		},
		"two community lists are an advanced match": {
			route, match + "{standard_community_lists: [a, b], standard_community_lists_criteria: and}}]",
			"sequences.0.match.entries.0.[field,matchFlag,refs.#]", `["advancedCommunity","and",2]`,
		},
		"an IPv6 route rule names an IPv6 list": {
			route, match + "{prefix_list: p}, ip_type: ipv6}]", "sequences.0.match.entries.0.ref", `"uuid:ipv6_prefix_list/p"`,
		},
		"DNS goes to Umbrella": {
			data, rule + "actions: {redirect_dns: {type: umbrella}}}]", "sequences.0.actions", `[{"parameter":{"field":"dnsType","value":"umbrella"},"type":"redirectDns"}]`,
		},
		"the router's own zone is no list": {
			firewall, "default_action_type: drop, zone_pairs: [{source_zone: self_zone, destination_zone: lan}]",
			"definition.entries", `[{"destinationZone":"uuid:zone/lan","sourceZone":"self"}]`,
		},
		"a firewall's lists share one reference": {
			firewall, "default_action_type: drop, rules: [{id: 1, name: r, base_action: pass, " + criteria + "{source_port_lists: [a, b]}}]",
			"definition.sequences.0.match.entries.0.ref", `"uuid:port_list/a uuid:port_list/b"`,
		},
		"a GRE interface alone is kept in VPN 0": {
			"edge_device_templates", "device_model: C8000V, vpn_0_template: {name: v, gre_interface_templates: [{name: g}]}",
			"generalTemplates.0.subTemplates", `[{"templateId":"uuid:gre_interface_template/g","templateType":"cisco_vpn_interface_gre"}]`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			set := docExpand(t, docAt(c.place, c.keys))
			if got := gjson.GetBytes(docRoundTrip(t, set, set.Objects[0]), c.path).Raw; got != c.want {
				t.Errorf("%s is %s, want %s", c.path, got, c.want)
			}
		})
	}
}

func TestDocumentDefaultsGiveWayToKeysAndVariables(t *testing.T) {
	t.Parallel()
	set := docExpand(t, `
defaults: {sdwan: {edge_feature_templates: {system_templates: {device_types: [C1111-8P], endpoint_trackers: {multiplier: 5}}}}}
sdwan:
  edge_feature_templates:
    system_templates:
      - {name: x, description: d, endpoint_trackers: [{name: a}, {name: b, multiplier: 2, interval_variable: often}]}`)
	for attribute, want := range map[string]string{
		"deviceType": "vedge-C1111-8P", "tracker[a]/multiplier": "5", "tracker[a]/interval": "60", "tracker[b]/multiplier": "2", "tracker[b]/interval": "{{often}}",
	} {
		if got := set.Objects[0].Attributes.Get(attribute); got != want {
			t.Errorf("%s is %q, want %q", attribute, got, want)
		}
	}
}

const docTemplates = `sdwan:
  edge_feature_templates:
    system_templates: [{name: S, description: d, hostname_variable: host}]
    ntp_templates:
      - {name: N, description: d, servers: [{hostname_ip_variable: ntp, optional: true}], authentication_keys: [{id: 1, value_variable: digest}]}
    cli_templates: [{name: C, description: d, cli_config: "username a password {{ login }}"}]
  edge_device_templates:
    - {name: D, description: d, device_model: C8000V, system_template: S, ntp_template: N, cli_template: C}
    - {name: PART, description: d, device_model: C8000V, system_template: S, aaa_template: Elsewhere}
  sites:
    - routers:
`

func docRouter(template, variables string) string {
	return docTemplates + "        - chassis_id: R\n          device_template: " + template + "\n          device_variables:\n            " +
		strings.ReplaceAll(variables, ", ", "\n            ")
}

func TestDocumentErrorsNameTheirLine(t *testing.T) {
	t.Parallel()
	const complete = "host: r1, digest: a, login: b"
	for name, c := range map[string]struct{ model, want string }{
		"missing variable":           {docRouter("D", "host: r1"), `:14: sdwan.sites[#1].routers[R].device_variables: the device template "D" needs a value for digest, login`},
		"ignored but needed":         {docRouter("D", "host: TEMPLATE_IGNORE, digest: a, login: b"), "needs a value for host"},
		"unknown variable":           {docRouter("D", complete+", npt: x"), `:18: sdwan.sites[#1].routers[R].device_variables.npt: the device template "D" has no variable "npt"; did you mean "ntp"?`},
		"missing from a part":        {docRouter("PART", "other: x"), "needs a value for host"},
		"unknown to a part":          {docRouter("PART", "host: r1, other: x"), ""},
		"optional left out":          {docRouter("D", complete), ""},
		"a full path may be any":     {docRouter("D", "//system/host-name: r1, digest: a, login: b"), ""},
		"another model":              {docRouter("D", complete) + "\n          model: C8200-1N-4T", `:18: sdwan.sites[#1].routers[R].model: the device template "D" is for C8000V`},
		"network hierarchy":          {"sdwan: {network_hierarchy: {groups: []}}", "not supported yet"},
		"router in a group":          {docRouter("D", complete) + "\n          configuration_group: g", ":18: sdwan.sites[#1].routers[R].configuration_group: a router cannot have both"},
		"a row with no key":          {docAt("edge_feature_templates.ntp_templates", "servers: [{vpn_id: 1}]"), "required for hostname_ip or hostname_ip_variable"},
		"a path stands for one only": {docRouter("D", "//system/host-name: r1, digest: a"), "needs a value for host, login"},
		"empty list":                 {docAt("policy_objects.site_lists", "site_ids: []"), "this site list is empty"},
		"backward range":             {docAt("policy_objects.vpn_lists", "vpn_id_ranges: [{from: 9, to: 1}]"), "before it starts"},
		"secret name":                {"sdwan: {policy_objects: {zones: [{name: !env ZONE}]}}", "cannot come from !env"},
		"one name for two types":     {strings.Replace(docRouter("D", complete), "name: C,", "name: S,", 1), "has the same name"},
		"two kinds of translation":   {docAt("centralized_policies.definitions.data_policy.traffic_data", "sequences: [{id: 1, name: r, actions: {nat_pool: 1, nat_vpn: {vpn_id: 0}}}]"), "cannot be combined"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			model, err := docLoad(t, c.model)
			if err == nil {
				_, problems := document.Expand(model)
				err = problems.Err()
			}
			if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func TestDocumentVariablesAreAsSecretAsTheirFields(t *testing.T) {
	t.Parallel()
	model, err := docLoad(t, docRouter("D", "host: r1, digest: hush-1, login: hush-2"))
	if err != nil {
		t.Fatal(err)
	}
	set, _ := document.Expand(model)
	want := engine.Attributes{"device_template": "D", "variables/host": "r1", "variables/digest": schema.Secret, "variables/login": schema.Secret}
	if diff := cmp.Diff(want, set.Routers["R"].Object.Masked()); diff != "" {
		t.Error(diff)
	}
	if shown, _ := model.MarshalJSON(); strings.Contains(string(shown), "hush") {
		t.Errorf("policies would see a secret: %s", shown)
	}
}

func TestDocumentKeepsEachStoredSecretWithItsOwner(t *testing.T) {
	t.Parallel()
	users := func(users string) *document.Set {
		return docExpand(t, docAt("edge_feature_templates.aaa_templates", "users: ["+users+"]"))
	}
	stored := docBody(t, users("{name: bob, password: $CRYPT_CLUSTER$b, secret: $CRYPT_CLUSTER$s}"), "aaa_template/x")
	set := users("{name: ann, password: a1, secret: a2}, {name: bob, password: b1, secret: b2}")
	o := set.Objects[0]
	if live := docLive(t, set, o, stored, docID); strings.Contains(fmt.Sprint(live.Attributes.Map()), "CRYPT") {
		t.Errorf("a secret was read back: %v", live.Attributes.Map())
	}
	body, err := set.Body(o.ID, docUUID, stored, engine.Attributes{"user[bob]/secret": "b2"})
	got := gjson.GetBytes(body, "templateDefinition.user.vipValue.#.[password.vipValue,secret.vipValue]").Raw
	if want := `[["a1","a2"],["$CRYPT_CLUSTER$b","b2"]]`; got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestDocumentNoticesASecretComingOrGoing(t *testing.T) {
	t.Parallel()
	const place = "edge_feature_templates.ipsec_interface_templates"
	with, without := docExpand(t, docAt(place, "ike: {pre_shared_key: hush}")), docExpand(t, docAt(place, "ike: {}"))
	for model, manager := range map[*document.Set]*document.Set{with: without, without: with} {
		o := model.Objects[0]
		if docChanges(o, docLive(t, model, o, docBody(t, manager, o.ID), docID)) == nil {
			t.Errorf("no change to %v", o.Masked())
		}
	}
}

func TestDocumentAttributesNeverNameASecret(t *testing.T) {
	t.Parallel()
	for place, keys := range map[string]string{
		"edge_feature_templates.snmp_templates": "communities: [{name: hush, view: v}], trap_target_servers: [{vpn_id: 1, ip: 192.0.2.1, community_name: hush}]",
		"edge_feature_templates.ntp_templates":  "servers: [{hostname_ip: !env HUSH, vpn_id: 1}]",
		"policy_objects.fqdn_lists":             "fqdns: [!env HUSH, open]",
	} {
		set := docExpand(t, docAt(place, keys))
		docRoundTrip(t, set, set.Objects[0])
		if shown := fmt.Sprint(set.Objects[0].Masked()); strings.Contains(shown, "hush") {
			t.Errorf("a secret shows in %s", shown)
		}
	}
}

func TestDocumentHidesTheValueThatASecretReplaces(t *testing.T) {
	t.Parallel()
	const place = "edge_feature_templates.ntp_templates"
	before, after := docExpand(t, docAt(place, "servers: [{hostname_ip: !env OLD}]")), docExpand(t, docAt(place, "servers: [{hostname_ip: !env NEW}]"))
	o := after.Objects[0]
	for attribute, value := range docLive(t, after, o, docBody(t, before, o.ID), docID).Attributes.All {
		if strings.Contains(attribute, "old") || value == "old" && !o.IsSecret(attribute) {
			t.Errorf("a plan would show %s: %s", attribute, value)
		}
	}
}

func TestDocumentOrderCountsOnlyWhereTheRouterFollowsIt(t *testing.T) {
	t.Parallel()
	const server = "{address: 192.0.2.%s, key: k, secret_key: s}"
	for _, c := range []struct {
		place, keys string
		counts      bool
	}{
		{"edge_feature_templates.ntp_templates", "servers: [{hostname_ip: a%s}, {hostname_ip: a%s}]", false},
		{"policy_objects.site_lists", "site_ids: [%s, %s]", false},
		{"edge_feature_templates.dhcp_server_templates", "dns_servers: [192.0.2.%s, 192.0.2.%s]", true},
		{"edge_feature_templates.aaa_templates", "tacacs_server_groups: [{name: g, servers: [" + server + ", " + server + "]}]", true},
	} {
		one, other := docExpand(t, docAt(c.place, fmt.Sprintf(c.keys, "1", "2"))), docExpand(t, docAt(c.place, fmt.Sprintf(c.keys, "2", "1")))
		if differ := !maps.Equal(one.Objects[0].Attributes.Map(), other.Objects[0].Attributes.Map()); differ != c.counts {
			t.Errorf("%s: order counts: %t, want %t", c.keys, differ, c.counts)
		}
	}
}

func TestDocumentRefusesAnOddReply(t *testing.T) {
	t.Parallel()
	kind, _ := document.KindNamed("ntp_template")
	for _, reply := range []string{"", "<html>", "[]", "null", "{}", `{"templateName":"x"}`, `{"templateName":"x","templateDefinition":"{"}`} {
		if live, err := new(document.Set).Live(kind, []byte(reply), docID); err == nil {
			t.Errorf("%q was read as %v", reply, live.Attributes.Map())
		}
	}
}

func BenchmarkDocumentExpandRouters(b *testing.B) {
	const variables = 60
	var config, values strings.Builder
	for i := range variables {
		fmt.Fprintf(&config, `line {{v%d}}\n`, i)
		fmt.Fprintf(&values, ", v%d: %d", i, i)
	}
	for _, routers := range []int{200, 2000} {
		var text strings.Builder
		text.WriteString(strings.Replace(docTemplates, "username a password {{ login }}", config.String(), 1))
		for i := range routers {
			fmt.Fprintf(&text, "        - {chassis_id: R%d, device_template: D, device_variables: {host: r, digest: d%s}}\n", i, &values)
		}
		model, err := docLoad(b, text.String())
		if err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprint(routers), func(b *testing.B) {
			for b.Loop() {
				if set, problems := document.Expand(model); len(set.Routers) != routers || problems != nil {
					b.Fatal(len(set.Routers), problems)
				}
			}
		})
	}
}
