package policy_test

import (
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/sandbox/apic"
)

const oneOfEach = `apic: {tenants: [{name: prod, vrfs: [{name: main}]}]}
sdwan: {edge_feature_templates: {banner_templates: [{name: hello, description: d}]}}
apstra: {blueprints: [{name: dc1, routing_policies: [{name: edge}]}]}
`

func TestAParameterThatNamesWhatCannotExistIsAnError(t *testing.T) {
	t.Parallel()
	repo := newRepo(t)
	repo.Model(oneOfEach)
	for setting, says := range map[string]string{
		"protect, params: {kinds: [fvRsBD]}":                        `did you mean "fvRsBd"?`,
		"protect, params: {kinds: [banner_templates]}":              `did you mean "banner_template"?`,
		"protect, params: {kinds: [routing-zone]}":                  `did you mean "routing_zone"?`,
		"protect, params: {kinds: [fv*]}":                           "wildcard",
		"protect, params: {objects: [tennant=prod]}":                `did you mean "tenants"?`,
		"protect, params: {read_only: [kind=fvBd]}":                 `did you mean "fvBD"?`,
		"freeze, params: {except: ['apic.tenant[prod]']}":           `apic has no key "tenant"`,
		"naming, params: {rules: {apic.tenants.bridge_domain: .*}}": `did you mean "bridge_domains"?`,
	} {
		repo.Write("converge.yaml", "policies:\n  - {path: "+setting+"}")
		repo.Run("plan", "--sandbox").Exits(3).Says("converge.yaml:2", says)
		repo.Run("validate").Exits(3).Says("converge.yaml:2", says)
	}
	repo.Write("converge.yaml", "policies:\n  - {path: protect, params: {read_only: [tenant=Prod]}}")
	repo.Apply("--sandbox").Exits(3).Says("converge.yaml:2", `did you mean "tenant=prod"?`)
	repo.Write("converge.yaml", "policies:\n  - {path: protect, params: {kinds: [fvRsBd, router, virtual_network], objects: [tenant=future]}}")
	repo.Run("plan", "--sandbox").Exits(0).Says(`"tenant=future" matches nothing`)
}

const seeker = `package main

import "github.com/nacconverge/nacconverge/plugins/sdk"

func main() { sdk.Run(check) }

func check(in sdk.Input, _ *sdk.Report) {
	for item := range in.Model.Each(in.Params.Get("each").String()) {
		item.Parent().Get(in.Params.Get("beside").String())
		item.Key("anything")
	}
	for change := range in.Changes() {
		change.Under(in.Params.Get("under").String())
	}
}
`

func TestARuleThatLooksForWhatCannotExistFails(t *testing.T) {
	t.Parallel()
	repo := newRepo(t)
	repo.Model(oneOfEach)
	repo.Run("policy", "new", "seeker").Exits(0)
	repo.Write("seeker/main.go", seeker)
	repo.Write("seeker/policy.yaml", "name: seeker")
	const settings = `policies: [{path: seeker, params: {each: apic.tenants.vrfs, beside: l3outs, under: vrf=other}}]
waivers: [{policy: seeker, object: all, reason: r}]`
	for _, slip := range [][3]string{
		{"apic.tenants.vrfs", "apic.tenants.l3outs.node", `apic.tenants.l3outs has no key "node"`},
		{"apic.tenants.vrfs", "sdwan.sites.router", `did you mean "routers"?`},
		{"apic.tenants.vrfs", "apstra.virtual_networks", `apstra has no key "virtual_networks"`},
		{"l3outs", "endpoint_groups", `apic.tenants has no key "endpoint_groups"`},
		{"vrf=other", "kind=fvRsBD", `did you mean "fvRsBd"?`},
	} {
		repo.Write("converge.yaml", strings.Replace(settings, slip[0], slip[1], 1))
		repo.Run("plan", "--sandbox").Exits(4).Says("cannot exist", slip[2])
	}
	repo.Write("converge.yaml", settings)
	repo.Run("plan", "--sandbox").Exits(0).Says("seeker (no findings)")
	repo.Write("seeker/policy.yaml", "kinds: [fvRsBD]")
	repo.Run("plan", "--sandbox").Exits(3).Says("the manifest's kinds", `did you mean "fvRsBd"?`)
}

// The rules are checked on the keys that they reach, so the model has an item in each list that they go through.
func TestTheShippedRulesReadOnlyKeysThatExist(t *testing.T) {
	t.Parallel()
	repo := newRepo(t)
	repo.Model(`apic:
  tenants:
    - name: mgmt
      vrfs: [{name: main}]
      bridge_domains: [{name: web, vrf: main, subnets: [{ip: 10.0.0.1/24}]}]
      application_profiles: [{name: a, endpoint_groups: [{name: web, bridge_domain: web}]}]
      l3outs: [{name: out, vrf: main, domain: d}]
      filters: [{name: f, entries: [{name: e, destination_from_port: 80}, {name: any}]}]
      contracts: [{name: c, subjects: [{name: s, filters: [{filter: f}]}]}]
      oob_contracts: [{name: c, subjects: [{name: s, filters: [{filter: f}]}]}]
apstra: {blueprints: [{name: dc1, virtual_networks: [{name: web, routing_zone: z, vni: 10110, bindings: [{leaf: l}]}]}]}`)
	repo.Run("validate", "--policy", "no-overlap", "--policy", "no-permit-any", "--policy", "naming").Exits(0).Says("every port").Omits("cannot exist")
}

func TestKeepHandEditsKeepsAnObjectThatWasBuiltByHand(t *testing.T) {
	t.Parallel()
	repo, fabric := newFabric(t)
	for _, object := range []apic.Object{{DN: "uni/tn-prod"}, {DN: "uni/tn-prod/ctx-main", Attributes: map[string]string{"pcEnfPref": "unenforced"}}} {
		if err := fabric.Put(object); err != nil {
			t.Fatal(err)
		}
	}
	repo.Model("apic: {tenants: [{name: prod, vrfs: [{name: main}]}]}")
	repo.Apply("--policy", "keep-hand-edits", "--allow", "all").Exits(4).Says(`was made by hand and would lose pcEnfPref "unenforced"`)
	repo.Replace("data/model.yaml", "name: main", "name: main, enforcement_preference: unenforced, description: New")
	repo.Converge("--policy", "keep-hand-edits")
}

func TestKeepHandEditsPassesAFreshFabricsFactoryValues(t *testing.T) {
	t.Parallel()
	repo, _ := newFabric(t)
	repo.Model("apic: {fabric_policies: {ep_loop_protection: {admin_state: true}}}")
	repo.Converge("--policy", "keep-hand-edits").Says("1 to update", "no findings")
}
