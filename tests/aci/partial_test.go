package aci_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/internal/clitest"
)

// tenantNamed has an EPG with a port, a contract, and a key that feeds no attribute.
func tenantNamed(name string, vlan int) string {
	return fmt.Sprintf(`
    - name: %s
      description: Tenant %[1]s
      managed: true
      vrfs: [{name: main}]
      contracts: [{name: web}, {name: db}, {name: spare}]
      bridge_domains: [{name: front, vrf: main, subnets: [{ip: 10.0.%[2]d.1/24}]}]
      application_profiles:
        - name: shop
          endpoint_groups:
            - name: web
              bridge_domain: front
              physical_domains: [servers]
              contracts: {providers: [web]}
              static_ports: [{node_id: 101, port: %[2]d, vlan: %[2]d}]
`, name, vlan)[1:]
}

// fourTenants has a, b and c in one file. The tenant d imports a contract of a.
func fourTenants(t *testing.T) *fabric {
	t.Helper()
	f := stocked(t, "apic:\n  tenants:\n"+tenantNamed("a", 11)+tenantNamed("b", 12)+tenantNamed("c", 13))
	f.Write("data/d.yaml", "apic:\n  tenants:\n    - name: d\n      imported_contracts: [{name: db, tenant: a, contract: db}]\n")
	f.ApplyOnce(f.server, f.apic, "")
	return f
}

// warmPlan is the plan of a run that may leave tenants out. It must be what a run with no cache says.
func (f *fabric) warmPlan(cache string, flags ...string) clitest.Result {
	f.t.Helper()
	whole := f.Run(append([]string{"plan", "--cache-dir", f.t.TempDir()}, flags...)...)
	partial := f.Run(append([]string{"plan", "--cache-dir", cache}, flags...)...)
	clitest.Same(f.t, "the plan with a warm cache", partial.Output(), whole.Output())
	return partial.Exits(whole.Code)
}

func TestAPlanForOneTenantIsTheSameWithTheOthersLeftOut(t *testing.T) {
	for name, c := range map[string]struct {
		edits    []string
		settings string
		// whole is set if the run needs the tenants that it left out after all.
		leftOut, whole bool
		says           string
	}{
		"no edit":            {leftOut: true, says: "No changes"},
		"a description":      {edits: []string{"Tenant a", "First"}, leftOut: true, says: "-> First"},
		"a VLAN":             {edits: []string{"vlan: 11", "vlan: 21"}, leftOut: true, says: "11 -> 21"},
		"a contract's user":  {edits: []string{"{providers: [web]}", "{consumers: [web]}"}, leftOut: true, whole: true, says: "consumers"},
		"what d imports":     {edits: []string{"{name: db}, ", ""}, leftOut: true, whole: true, says: "uni/tn-d/cif-db"},
		"a name in b":        {edits: []string{"Tenant a", "Tenant a\n      imported_contracts: [{name: x, tenant: b, contract: new}]", "Tenant b\n      managed: true\n      vrfs: [{name: main}]\n      contracts: [", "Tenant b\n      vrfs: [{name: main}]\n      contracts: [{name: new}, "}, leftOut: true, says: "leaves out of the run"},
		"an unedited name":   {edits: []string{"Tenant a", "Tenant a\n      imported_contracts: [{name: x, tenant: b, contract: db}]"}, leftOut: true, says: "1 to create"},
		"an error in b":      {edits: []string{"node_id: 101, port: 12", "node_id: 101, channel: x, port: 12"}, leftOut: true, says: "not both"},
		"an edit beside a's": {edits: []string{"Tenant a", "First", "Tenant b\n      managed: true", "Tenant b"}, leftOut: true, says: "-> First"},
		"all of a":           {edits: []string{tenantNamed("a", 11), ""}, leftOut: true, whole: true, says: "to delete"},
		"a default":          {edits: []string{"apic:", "defaults: {apic: {tenants: {vrfs: {name_suffix: _V}}}}\napic:"}, says: "main_V"},
		"a mistyped skip":    {settings: "skip: [{selector: tenant=cc, reason: none}]", leftOut: true, whole: true, says: "matches nothing"},
	} {
		t.Run(name, func(t *testing.T) {
			f, cache := fourTenants(t), t.TempDir()
			f.Run("plan", "--only", "tenant=c", "--cache-dir", cache).Exits(0)
			for i := 0; i < len(c.edits); i += 2 {
				f.Write(modelFile, strings.Replace(f.Read(modelFile), c.edits[i], c.edits[i+1], 1))
			}
			if c.settings != "" {
				f.Write("converge.yaml", c.settings)
			}
			log := f.Run("plan", "--only", "tenant=a", "--cache-dir", cache, "--log-level", "debug").Stderr
			clitest.Same(t, "left tenants out", strings.Contains(log, "left out of the expansion"), c.leftOut)
			clitest.Same(t, "expanded the rest", strings.Contains(log, "expanding the rest"), c.whole)
			f.warmPlan(cache, "--only", "tenant=a").Says(c.says)
			f.warmPlan(cache, "--only", "uni/tn-a", "--format", "json")
		})
	}
}

func TestOnlyAPlanThatIsJustShownLeavesTenantsOut(t *testing.T) {
	f, cache := fourTenants(t), t.TempDir()
	f.Run("plan", "--only", "tenant=a", "--cache-dir", cache).Exits(0)
	for command, leavesOut := range map[string]bool{
		"plan --only tenants[a].vrfs[main]":     true,
		"plan --only tenant=a --only tenant=d":  true,
		"plan --only tenant=a --out plan.json":  false,
		"apply --only tenant=a --auto-approve":  false,
		"plan --only endpoint_group=web":        false,
		"plan --only uni/tn-a*web":              false,
		"plan --only tenant=a --only tenant=c*": false, // It may pick common, which every tenant uses.
	} {
		log := f.Run(append(strings.Fields(command), "--cache-dir", cache, "--log-level", "debug")...).Exits(0).Stderr
		clitest.Same(t, command, strings.Contains(log, "left out of the expansion"), leavesOut)
	}
}

func TestWhatIsRememberedOfATenantDoesNotFollowItsSecrets(t *testing.T) {
	f := stocked(t, "")
	remembered := func(password string) (entries []string) {
		cache := t.TempDir()
		f.Model(`
apic:
  tenants:
    - name: a
    - name: b
      vrfs: [{name: main}]
      l3outs: [{name: out, vrf: main, domain: routers, bgp_peers: [{ip: 192.0.2.1, remote_as: 65001, password: ` + password + `}]}]
`)
		f.Run("plan", "--only", "tenant=a", "--cache-dir", cache).Exits(0)
		files, _ := filepath.Glob(filepath.Join(cache, "parsed", "*"))
		for _, file := range files {
			content, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			entries = append(entries, filepath.Base(file), string(content))
		}
		return entries
	}
	first := remembered("one-password")
	clitest.Same(t, "names and contents in the cache", len(first), 2)
	clitest.Same(t, "the cache with another password", remembered("another-one"), first)
}
