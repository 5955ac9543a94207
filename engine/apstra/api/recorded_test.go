package api_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/internal/recordings"
)

func recording(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(recordings.Path(t, "captures", "apstra", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestRecordedRepliesAreRead(t *testing.T) {
	t.Parallel()
	replay := func(name string) *api.Client {
		return answering(t, http.StatusOK, recording(t, "aos-4.0.0/"+name+".json"))
	}
	blueprint := func(name string) api.Blueprint { return replay(name).Blueprint("b") }
	ctx := t.Context()
	expect := func(want string, got ...any) {
		t.Helper()
		if text := strings.TrimSpace(fmt.Sprintln(got...)); text != want {
			t.Errorf("got %s, want %s", text, want)
		}
	}

	blueprints := must(replay("blueprints").Blueprints(ctx))
	expect("2 evpn-cvx-virtual 99 2020", len(blueprints), blueprints[0].Label, blueprints[0].Version, blueprints[0].Modified.Year())
	expect("{5 0 0} true false", blueprints[0].Devices(), blueprints[0].InService(), blueprints[1].InService())
	policy := must(blueprint("get_routing_policies").Policies(ctx))[0]
	expect("true default_only true", policy.IsDefault(), policy.ImportPolicy, policy.ExportPolicy.L3EdgeServerLinks)
	zones := must(blueprint("get_security_zones").Zones(ctx))
	expect("true 0 blue 2 5000", zones[0].IsDefault(), zones[0].VNI, zones[1].VRFName, zones[1].VLAN, zones[1].VNI)
	networks := must(blueprint("get_virtual_networks").Networks(ctx))
	first := networks[0]
	expect("3 test-blue15 5003 10.30.42.0/24 10.30.42.1 3", len(networks), first.Label, first.VNI, first.IPv4Subnet, first.IPv4Gateway, first.Bindings[1].VLAN)
	network := must(blueprint("get_virtual_network_id").Network(ctx, first.ID))
	expect("3 enabled dhcpServiceEnabled", len(network.SVIs), network.SVIs[0].IPv4Mode, network.DHCP)

	expect("leaf-loopback", must(replay("get_ip_pools").Pools(ctx, "ip"))[2].Name)
	expect("evpn-ipv6-pool", must(replay("get_ipv6_pools").Pools(ctx, "ipv6"))[1].Name)
	expect("evpn-vni", must(replay("get_vni_pools").Pools(ctx, "vni"))[1].Name)

	expect("{spine1_as Domain ID for autonomous system required}", must(blueprint("bp_errors_active").BuildErrors(ctx))[0])
	expect("[]", must(blueprint("bp_errors_clear").BuildErrors(ctx)))
	expect("{undeployed 3 0 0 0}", must(blueprint("bp_staging_version").Progress(ctx)))
	expect("false", must(blueprint("get_diff_status").Progress(ctx)).Busy())
	expect("[critical config anomaly (system_id 525400CFDEB3)]", must(blueprint("bp_anomalies").Anomalies(ctx)))

	active := must(blueprint("get_bp_active_tasks").Tasks(ctx))
	expect("true true admin 2021-08-17T19:56:59.123099Z", active[0].Pending(), active[1].Pending(), active[1].User, active[1].Created.UTC().Format(time.RFC3339Nano))
	done := must(blueprint("get_bp_tasks_complete").Tasks(ctx))[1]
	expect("false true", done.Pending(), done.Stages())

	_, err := answering(t, http.StatusNotFound, recording(t, "aos-4.0.0/blueprint_404.json")).Blueprint("b").Zones(ctx)
	expect("GET /api/blueprints/b/security-zones: Apstra answered 404: Blueprint BP-does-not-exist of type staging not found", err)
}

// recordedGraph answers queries for one node, or for two that one relationship joins, from a real blueprint's graph.
func recordedGraph(t *testing.T) api.Blueprint {
	graph := gjson.Parse(recording(t, "graph-2025/blueprint_graph.json"))
	nodes := graph.Get("nodes").Map()
	nodeSyntax, edgeSyntax := regexp.MustCompile(`node\('(\w+)', (?:(\w+)=([^.]*), )?name='(\w+)'\)`), regexp.MustCompile(`out\('(\w+)'\)`)
	return connect(t, func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		query := gjson.GetBytes(request, "query").Str
		steps, rows := nodeSyntax.FindAllStringSubmatch(query, -1), []map[string]any{}
		try := func(ids ...string) {
			row := map[string]any{}
			for i, step := range steps {
				node, wantType, property, allowed := nodes[ids[i]], step[1], step[2], step[3]
				if node.Get("type").Str != wantType || property != "" && !strings.Contains(allowed, "'"+node.Get(property).Str+"'") {
					return
				}
				row[step[4]] = node.Value()
			}
			rows = append(rows, row)
		}
		if edge := edgeSyntax.FindStringSubmatch(query); edge != nil {
			for _, relationship := range graph.Get(`relationships.@values.#(type=="` + edge[1] + `")#`).Array() {
				try(relationship.Get("source_id").Str, relationship.Get("target_id").Str)
			}
		} else {
			for id := range nodes {
				try(id)
			}
		}
		if err := json.NewEncoder(w).Encode(map[string]any{"count": len(rows), "items": rows}); err != nil {
			t.Error(err)
		}
	}).Blueprint("b")
}

func TestLeavesAndPairsResolveInTheRecordedGraph(t *testing.T) {
	t.Parallel()
	switches := must(recordedGraph(t).Switches(t.Context()))
	labels, got := map[string]string{}, map[string]string{}
	for _, one := range switches {
		labels[one.ID] = one.Label
		if one.Label == "border_1" && (one.Serial != "SERIAL0001" || one.Idle) {
			t.Errorf("border_1 is %+v, want SERIAL0001 in deploy mode", one)
		}
	}
	for _, one := range switches {
		got[one.Role+" "+one.Label] = labels[one.PairID]
	}
	want := map[string]string{
		"leaf border_1_pair": "", "leaf border_1": "border_1_pair", "leaf border_2": "border_1_pair",
		"leaf server_1_pair": "", "leaf server_1": "server_1_pair", "leaf server_2": "server_1_pair",
		"spine spine1": "", "spine spine2": "",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAddressesAreReadFromTheRecordedGraph(t *testing.T) {
	t.Parallel()
	blueprint := recordedGraph(t)
	networks := must(blueprint.Nodes(t.Context(), api.NetworkNode))
	network := networks[slices.IndexFunc(networks, func(n api.Node) bool { return n.Label == "vn1010" })]
	relays := must(blueprint.DHCPServers(t.Context()))
	got := fmt.Sprint(len(networks), network.VNI, network.Addresses, len(relays))
	if want := "23 201010 {10.10.10.0/24 10.10.10.1 1010::/112 1010::1} 2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
