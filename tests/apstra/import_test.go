package apstra_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/internal/clitest"
	"github.com/nacconverge/nacconverge/internal/recordings"
	"github.com/nacconverge/nacconverge/sandbox/apstra"
)

// recordedLab serves the blueprint terra, from the graph of a real one. That graph itself may answer the queries.
func recordedLab(t *testing.T, asRecorded bool) *lab {
	graph, err := os.ReadFile(recordings.Path(t, "captures/apstra-connectivity/graph-2025/blueprint_graph_full.json"))
	l := &lab{Repo: clitest.New(t), t: t, simulator: apstra.New(apstra.Options{})}
	l.check(err)
	l.dc1, err = l.simulator.LoadGraph(graph)
	l.check(err)
	if asRecorded {
		l.dc1.AnswerFrom(graph)
	}
	l.server = l.Serve(l.simulator, "APSTRA_URL", "APSTRA_USER", apstra.Username, "APSTRA_PASS", apstra.Password)
	return l
}

func TestTheRecordedBlueprintImportsAndPlansNothing(t *testing.T) {
	t.Parallel()
	l := recordedLab(t, true)
	l.Run("import").Exits(0).Omits("\n  terra/")
	file := l.Read("data/apstra-terra.nac.yaml")
	for text, count := range map[string]int{" vni: ": 23 + 9, "dhcp_servers: [10.0.200.200]": 1, "name: vn2222\n": 1, "leaf: border_1_pair": 15,
		"port: ": 39, "primitives:": 17, "system: 10.133.32.1/31": 1, "svi_ipv4: 10.5.0.3/29": 1, "generators:": 6, "asn: 4200000032": 1,
	} {
		if got := strings.Count(file, text); got < count {
			t.Errorf("the file has %q %d times, want at least %d", text, got, count)
		}
	}
	l.plans()
	l.writesNothing().Exits(0)
	// The same queries give the same file whether the real graph answers them, or the simulator's picture of it.
	simulated := recordedLab(t, false)
	simulated.Run("import").Exits(0)
	// But the simulator has no fabric ports, so the tag of those is unused there, and is written out.
	l.equal("the second import", strings.Replace(simulated.Read("data/apstra-terra.nac.yaml"), "        - name: spine\n", "", 1), file)
	simulated.Replace("data/apstra-terra.nac.yaml", "bfd: true", "bfd: false")
	simulated.inOneCommit()
}

// importsWhole demands that what the server has imports, and that a new ledger then plans nothing.
func (l *lab) importsWhole(folder string) {
	l.t.Helper()
	l.Run("import", "--out", folder).Exits(0).Omits("\n  dc1/")
	l.equal("plan", len(clitest.Steps(l.Plan(folder, "--ledger-name", folder))), 0)
}

func TestEveryKeyImports(t *testing.T) {
	l := start(t, "")
	for _, name := range []string{"first", "second"} {
		l.load("testdata/" + name + ".yaml")
		l.Converge(allowAll)
		l.importsWhole(name)
	}
}

func TestImportTakesWhatIsSelectedAndNamesWhatItCannotHold(t *testing.T) {
	t.Parallel()
	l := newLab(t, apstra.Options{DuplicateLabels: true})
	l.blueprint(twoNetworks)
	l.Converge()
	l.stagePolicy("admin", "twin")
	l.stagePolicy("admin", "twin")
	l.Run("import", "--out", "all").Exits(0).Says("dc1/routing-policies/twin", "rename it", "uncommitted changes")
	l.Run("import", "--out", "one", "--only", "dc1/virtual-networks/web").Exits(0)
	if file := l.Read("one/apstra-dc1.nac.yaml"); strings.Count(file, "- name:") != 2 || !strings.Contains(file, "name: web") {
		t.Errorf("want the blueprint and one network, got:\n%s", file)
	}
}

func TestTheRecordedTemplatesSurviveARoundTrip(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"import_ip_link_bgp", "export_bgp_ip_endpoint", "export_bgp_static_route"} {
		t.Run(name, func(t *testing.T) {
			recorded, err := os.ReadFile(recordings.Path(t, "captures/apstra-connectivity/sdk-templates/"+name+".json"))
			l := start(t, "routing_policies: [{name: edge}]\nrouting_zones: [{name: blue}]")
			l.check(err)
			l.Converge()
			zone, policy := l.dc1.Staged().Zone("blue").ID, l.dc1.Staged().Policy("edge").ID
			local := strings.NewReplacer("6k8Wmo0n1h5b_Mbnmbc", zone, "0cxTQTOoDWfzgFS0UH4", zone, "o-ob0kv9g1yniFpiTco", policy).Replace(string(recorded))
			l.byHand("admin", http.MethodPut, "obj-policy-import", json.RawMessage(local))
			l.check(l.dc1.Commit("admin"))
			before := l.dc1.Deployed().Parts
			l.importsWhole("imported")
			// A new tag has converge write the whole template back.
			label := gjson.Get(local, "policies.#(visible==true).label").Str
			l.Write("imported/more.yaml", fmt.Sprintf("apstra: {blueprints: [{name: dc1, connectivity_templates: [{name: %q, tags: [added]}]}]}", label))
			l.inOneCommit("imported", "--ledger-name", "imported")
			after := l.dc1.Deployed().Parts
			l.equal("parts", len(after), len(before))
			for id, part := range before {
				for attribute, value := range part.Attributes {
					if ids, isList := value.([]any); isList { // the order of a batch means nothing
						l.equal(attribute, len(after[id].Attributes[attribute].([]any)), len(ids))
					} else {
						l.equal(attribute, after[id].Attributes[attribute], value)
					}
				}
				l.equal("labels", []string{after[id].Label, after[id].UserData}, []string{part.Label, part.UserData})
			}
		})
	}
}

func TestPullCopiesHandEditsAndNotWhatApstraChose(t *testing.T) {
	l := startWired(t)
	l.Run("pull").Exits(0).Says("Patched 0 files, and left 0 differences")
	l.assignByHand("xe-0/0/2")
	l.byHand("admin", http.MethodPatch, "virtual-networks/"+l.dc1.Staged().Network("web").ID, body{"vn_id": "9000"})
	l.check(l.dc1.Commit("admin"))
	l.Run("pull").Exits(0).Says("vni: 9000", "routed, theirs", "left 0 differences").Omits("l3_mtu", "speed")
	l.plans()
}
