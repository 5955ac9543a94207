package reading_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/internal/clitest"
	"github.com/nacconverge/nacconverge/sandbox/manager"
)

const (
	peer    = ", bgp_peers: [{ip: 192.0.2.2, remote_as: 65001}]"
	address = ", oob_address: 192.0.2.11/24, oob_gateway: 192.0.2.1"
	wan     = `apic:
  node_policies:
    nodes:
      - {id: 101, role: leaf, name: leaf101, serial_number: S1` + address + `}
  tenants:
    - name: t
      vrfs: [{name: v}]
      l3outs:
        - name: wan
          vrf: v
          domain: d
          nodes:
            - node_id: 101
              router_id: 198.51.100.1
              interfaces:
                - {port: 1, ip: 192.0.2.1/30` + peer + `}
`
	peerPath = "tenants[t].l3outs[wan].nodes[101].interfaces[port=1].bgp_peers[192.0.2.2]"

	shop = `apic:
  tenants:
    - name: t
      vrfs: [{name: web}]
      bridge_domains:
        - name: web
          vrf: web
          description: Shop front
          arp_flooding: false
      filters:
        - name: https
          entries: [{name: https, protocol: tcp, destination_from_port: 443}]
      application_profiles:
        - name: a
          endpoint_groups: [{name: web, bridge_domain: web}]
`
)

var changeLine = regexp.MustCompile(`(?m)^(  [-+~] .*|      \S.*)$`)

// lists demands that a plan's changes are exactly these lines, without their indents.
func lists(t *testing.T, plan clitest.Result, want ...string) {
	t.Helper()
	got := changeLine.FindAllString(plan.Stdout, -1)
	for i := range got {
		got[i] = strings.TrimSpace(got[i])
	}
	if !slices.Equal(got, want) {
		t.Errorf("the plan lists %q, want %q:\n%s", got, want, plan.Output())
	}
}

func TestSignsNameExactlyWhatLeftOrEnteredTheYAML(t *testing.T) {
	repo := sandboxed(t, wan)
	repo.Converge()
	repo.Model(strings.NewReplacer(peer, "", address, "").Replace(wan))
	lists(t, repo.Apply("--allow", "all").Exits(0).Says("Plan: 3 to delete, in 2 stages.", "Applied and verified 3 changes."),
		"- "+peerPath+" (with 2 related objects)", "- node_policies.nodes[101].oob_address", "- node_policies.nodes[101].oob_gateway")
	repo.Model(wan)
	lists(t, repo.Run("plan"),
		"+ "+peerPath+"  data/model.yaml:16", "remote_as: 65001",
		"+ node_policies.nodes[101].oob_address: 192.0.2.11/24  data/model.yaml:4", "+ node_policies.nodes[101].oob_gateway: 192.0.2.1  data/model.yaml:4")
}

func TestCreateShowsAllThatWasWrittenAndNothingElse(t *testing.T) {
	repo := sandboxed(t, shop)
	repo.Run("plan").Says("bridge_domains[web]  data/model.yaml:6\n      vrf: web\n", "endpoint_groups[web]  data/model.yaml:15\n      bridge_domain: web\n")
	repo.Model("apic:\n  auto_generate_switch_pod_profiles: true\n  node_policies:\n    nodes: [{id: 101, role: leaf}]\n")
	repo.Run("plan").Says("+ node_policies.nodes[101]", "role: leaf").Omits("name: LEAF101")
}

func TestUpdateShowsTheYAMLsOwnKeysAndValues(t *testing.T) {
	repo := sandboxed(t, shop)
	repo.Converge()
	repo.Model(strings.NewReplacer("443", "8443", "          description: Shop front\n", "").Replace(shop))
	lists(t, repo.Run("plan"),
		"~ tenants[t].bridge_domains[web]  data/model.yaml:6", "description: Shop front -> (none)  data/model.yaml:6",
		"~ tenants[t].filters[https].entries[https]  data/model.yaml:11", "destination_from_port: 443 -> 8443  data/model.yaml:11")
}

func TestSiteListIsToldInItsOwnKeys(t *testing.T) {
	repo := sandboxed(t, `sdwan:
  policy_objects:
    site_lists:
      - name: stores
        site_ids: [100, 101]
        site_id_ranges: [{from: 200, to: 299}]
`)
	repo.Converge()
	repo.Replace(modelFile, "101", "102")
	repo.Replace(modelFile, "299", "399")
	repo.Run("plan").Says("site_ids: 101 -> (none)", "site_ids: (none) -> 102  data/model.yaml:5", "site_id_ranges[", "399").Omits("siteId", "entries[")
}

func TestKeyThatOnlyShapesOtherObjectsIsNamed(t *testing.T) {
	repo := sandboxed(t, `apic:
  auto_generate_switch_pod_profiles: true
  access_policies:
    leaf_switch_profile_name: SW\g<id>
  node_policies:
    nodes: [{id: 101, role: leaf}]
`)
	repo.Converge()
	repo.Replace(modelFile, "SW", "SWITCH")
	for _, format := range []string{"text", "markdown", "html"} {
		repo.Run("plan", "--format", format).Says(`access_policies.leaf_switch_profile_name: (another value) -`, `SWITCH\g`, "data/model.yaml:4", "SWITCH101 (as a result)", "this replaces its leaf profile")
	}
}

func TestTotalCountsWhatIsListed(t *testing.T) {
	repo := sandboxed(t, shop)
	text := repo.Run("plan", "--reports", "out").Stdout
	listed, objects := strings.Count(text, "\n  + "), repo.Plan().Count()[engine.Create]
	if listed >= objects || !strings.Contains(text, fmt.Sprintf("\nPlan: %d to create,", listed)) ||
		!strings.Contains(repo.Read("out/widget.json"), fmt.Sprintf(`"create":%d,`, listed)) {
		t.Errorf("%d lines stand for %d objects, and the widget has %s:\n%s", listed, objects, repo.Read("out/widget.json"), text)
	}
	repo.Converge().Says(fmt.Sprintf("Applied and verified %d changes.", listed))
}

func TestEveryFormatNamesTheControllerAndTheLedger(t *testing.T) {
	t.Parallel()
	repo := clitest.New(t)
	server := repo.Serve(manager.New(manager.Options{}), "SDWAN_URL", "SDWAN_USERNAME", manager.Username, "SDWAN_PASSWORD", manager.Password)
	repo.Model("sdwan:\n  policy_objects:\n    site_lists: [{name: stores, site_ids: [100]}]\n")
	target := engine.Target{Name: "sdwan", Address: strings.TrimPrefix(server.URL, "https://"), Release: "20.12.2"}
	controller, ledger := "Controller: sdwan at "+target.Address+", release "+target.Release, "Ledger: "+clitest.LedgerFile
	if text := repo.Run("plan").Stdout; !strings.HasPrefix(text, controller+"\n"+ledger+"\n") {
		t.Errorf("the plan is:\n%s", text)
	}
	repo.Run("plan", "--format", "markdown").Says(controller, ledger)
	repo.Run("plan", "--format", "html").Says(controller, ledger)
	if plan := repo.Plan(); !slices.Equal(plan.Controllers, []engine.Target{target}) || plan.Ledger != clitest.LedgerFile {
		t.Errorf("JSON has %v and %s", plan.Controllers, plan.Ledger)
	}
}

func TestGuardGivesModelPathsAndAConsentThatWorks(t *testing.T) {
	repo := sandboxed(t, wan)
	repo.Converge()
	repo.Replace(modelFile, ", serial_number: S1", "")
	refused := repo.Apply().Exits(4).Says("carry traffic\n  node_policies.nodes[101].serial_number  uni/")
	consent := regexp.MustCompile(`To consent: --allow '(.*)'\n`).FindStringSubmatch(refused.Stdout)
	if consent == nil {
		t.Fatalf("no consent is offered:\n%s", refused.Stdout)
	}
	repo.Run("plan", "--format", "markdown").Says(consent[0], "node_policies.nodes[101].serial_number  uni/")
	repo.Run("plan", "--format", "html").Says("To consent: <code>--allow", consent[1])
	repo.Converge("--allow", consent[1])
}

func TestEqualChangesAreShownOnce(t *testing.T) {
	const routers = 30
	model := "sdwan:\n  sites:\n"
	for i := range routers {
		model += fmt.Sprintf("    - {id: %d, routers: [{chassis_id: C8K-%d, device_template: branch, device_variables: {banner: old}}]}\n", 100+i, 100+i)
	}
	repo := sandboxed(t, model)
	repo.Converge()
	repo.Model(strings.ReplaceAll(model, "old", "new"))
	text := repo.Run("plan").Says("~ 30 items, each with the same change", "> push 30 routers, each with the same change",
		"    ~ sites[100].routers[C8K-100]  data/model.yaml:3\n", "... and 5 more; --format markdown lists them all", "Plan: 30 to update, 30 to push").Stdout
	if strings.Count(text, "old -> new") != 1 {
		t.Errorf("the change is not shown exactly once:\n%s", text)
	}
	repo.Run("plan", "--format", "markdown").Says("sites[129].routers[C8K-129]  data/model.yaml:32")
}

func TestUndoSpeaksInTheYAMLsKeys(t *testing.T) {
	repo := sandboxed(t, shop)
	repo.Converge()
	repo.Model(strings.NewReplacer("arp_flooding: false", "arp_flooding: true", "description: Shop front", "alias: front",
		"entries: [{name: https, protocol: tcp, destination_from_port: 443}]", "entries: [{name: all}]").Replace(shop))
	repo.Converge("--allow", "all")
	repo.Undo("--allow", "all").Exits(0).Says("arp_flooding: true -> false\n", "description: (none) -> Shop front\n", "alias: front -> (none)\n",
		"+ tenants[t].filters[https].entries[https]\n", "destination_from_port: 443\n", "- tenants[t].filters[https].entries[all]\n").Omits("arpFlood", "dFromPort")
}
