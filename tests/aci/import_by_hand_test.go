package aci_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nacconverge/nacconverge/sandbox/apic"
)

// builtByHand has what the GUI and Orchestrator would make.
func builtByHand(t *testing.T, options ...apic.Options) *fabric {
	t.Helper()
	t.Parallel()
	f := newFabric(t, options...)
	const selector = "uni/infra/accportprof-Leaf101/hports-web1-typ-range"
	f.put("uni/phys-servers")
	f.put(selector+"/portblk-block2", "fromPort", "7", "toPort", "9")
	f.put("uni/infra/nprof-Leaf101/leaves-sel-typ-range/nodeblk-9f3c2a71b6de0481", "from_", "101", "to_", "101")
	f.put("uni/tn-shop/ctx-main")
	f.put("uni/tn-shop/BD-web/rsctx", "tnFvCtxName", "main")
	f.put("uni/tn-shop/BD-web", "llAddr", "fe80::1")
	f.put("uni/tn-shop/BD-stretched", "annotation", "orchestrator:msc-shadow:no", "arpFlood", "yes", "unkMacUcastAct", "flood")
	f.put("uni/tn-shop/BD-stretched/rsctx", "tnFvCtxName", "main")
	f.put("uni/tn-shop/ap-store/epg-web/rsbd", "tnFvBDName", "web")
	f.put("uni/tn-shop/ap-store/epg-web/rsdomAtt-[uni/phys-servers]")
	for _, port := range []string{"10", "2"} {
		f.put("uni/tn-shop/ap-store/epg-web/rspathAtt-[topology/pod-1/paths-101/pathep-[eth1/"+port+"]]", "encap", "vlan-10")
	}
	f.put("uni/tn-shop/taboo-no-telnet")
	f.put("uni/tn-lab/ctx-main")
	return f
}

func TestImportWritesWhatAPersonWould(t *testing.T) {
	f := builtByHand(t)
	f.Run("import").Exits(0)
	want := map[string]string{
		"access_policies.nac.yaml": `apic:
  access_policies:
    leaf_switch_profiles:
      - name: Leaf101
        selectors:
          - name: sel
            node_blocks:
              - name: 9f3c2a71b6de0481
                from: 101
    leaf_interface_profiles:
      - name: Leaf101
        selectors:
          - name: web1
            port_blocks:
              - name: block2
                from_port: 7
                to_port: 9
  objects:
    - dn: uni/phys-servers
      class: physDomP
      attributes:
        name: servers
`,
		"tenant_lab.nac.yaml": `apic:
  tenants:
    - name: lab
      vrfs:
        - name: main
`,
		"tenant_shop.nac.yaml": `apic:
  tenants:
    - name: shop
      vrfs:
        - name: main
      bridge_domains:
        - name: web
          vrf: main
          arp_flooding: false
          unknown_unicast: proxy
      application_profiles:
        - name: store
          endpoint_groups:
            - name: web
              bridge_domain: web
              physical_domains: [servers]
              static_ports:
                - node_id: 101
                  port: 2
                  vlan: 10
                - node_id: 101
                  port: 10
                  vlan: 10
  objects:
    - dn: uni/tn-shop/BD-web
      class: fvBD
      attributes:
        llAddr: fe80::1
    - dn: uni/tn-shop/taboo-no-telnet
      class: vzTaboo
      attributes:
        name: no-telnet
`,
		"tenant_shop.ndo.nac.yaml": `apic:
  tenants:
    - name: shop
      bridge_domains:
        - name: stretched
          ndo_managed: true
          vrf: main
`,
	}
	if diff := cmp.Diff(want, filesIn(t, f.Repo, "data")); diff != "" {
		t.Errorf("the files (-want +got):\n%s", diff)
	}
	f.writesNothing().Exits(0).Says("adopts")
}

func TestImportOfAPartLeavesWhatHoldsItAlone(t *testing.T) {
	f := builtByHand(t)
	f.Run("import", "--only", "endpoint_group=web").Exits(0)
	model := f.Read("data/tenant_shop.nac.yaml")
	if files := filesIn(t, f.Repo, "data"); len(files) != 1 || strings.Count(model, "managed: false") != 2 || strings.Contains(model, "bridge_domains") {
		t.Errorf("one EPG gives %v", files)
	}
	f.writesNothing().Exits(0)

	f.server.ResetRequests()
	f.Run("import", "--only", "tenant=shop", "--out", "shop").Exits(0)
	if files := filesIn(t, f.Repo, "shop"); len(files) != 2 || !strings.Contains(files["tenant_shop.nac.yaml"], "vzTaboo") {
		t.Errorf("one tenant gives %v", files)
	}
	for _, request := range f.server.Requests() {
		if strings.Contains(request.Path, "tn-lab") || strings.Contains(request.Path, "infra") {
			t.Errorf("one tenant needed %s", request.Path)
		}
	}
	f.Run("import", "--only", "tenant=none", "--out", "none").Exits(1).Says("nothing to import for tenant=none")
}

func TestImportReadsByTenantAndGivesTheSameBytes(t *testing.T) {
	f := builtByHand(t, apic.Options{MaxResults: 400})
	requests := func(out string) int {
		f.server.ResetRequests()
		f.Run("import", "--out", out).Exits(0)
		return len(f.server.Requests())
	}
	few := requests("first")
	requests("second")
	if diff := cmp.Diff(filesIn(t, f.Repo, "first"), filesIn(t, f.Repo, "second")); diff != "" {
		t.Errorf("a second import differs:\n%s", diff)
	}
	addVRFs := func(count int) {
		for i := range count {
			f.put(fmt.Sprintf("uni/tn-lab/ctx-more%d", i))
			f.put(fmt.Sprintf("uni/l3dom-more%d", i))
		}
	}
	if addVRFs(30); requests("more") != few {
		t.Errorf("more objects took other than %d requests", few)
	}
	addVRFs(80)
	if requests("parts"); strings.Count(f.Read("parts/tenant_lab.nac.yaml"), "name: more") != 80 {
		t.Error("a tenant that is too big for one reply lost VRFs")
	}
}

func TestImportShowsNoSecretAndAdoptsWithoutAny(t *testing.T) {
	t.Parallel()
	f := newFabric(t)
	f.put("uni/fabric/snmppol-default/community-hush1")
	f.put("uni/fabric/snmpgroup-noc/trapdest-192.0.2.9-port-162", "secName", "hush2")
	f.put("uni/fabric/server", "httpUrl", "http://me:hush3@proxy.example.com:80")
	f.put("uni/userext/user-ann", "pwd", "hush4-Passw0rd")
	f.put("uni/tn-shop/out-wan/lnodep-a/peerP-[192.0.2.1]", "password", "hush5")
	imported := f.Run("import").Exits(0).Omits("hush").Says("APIC_ANN_PASSWORD", "APIC_DEFAULT_COMMUNITIES", "may hold a secret", "peerP-[192.0.2.1]")
	text := strings.Join(slices.Collect(maps.Values(filesIn(t, f.Repo, "data"))), "")
	if strings.Contains(text, "hush") || strings.Count(text, "!env") != 4 {
		t.Errorf("the files are\n%s%s", text, imported.Stdout)
	}
	f.writesNothing().Exits(0).Omits("hush")
}

func TestImportOfAFactoryFabricWritesNothing(t *testing.T) {
	t.Parallel()
	newFabric(t).Run("import").Exits(1).Says("nothing to import but factory objects")
}
