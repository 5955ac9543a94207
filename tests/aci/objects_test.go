package aci_test

import (
	"strings"
	"testing"
)

const listedObjects = `
apic:
  tenants:
    - name: shop
      vrfs: [{name: main}]
      bridge_domains: [{name: web, vrf: main}]
      filters: [{name: telnet}]
      application_profiles: [{name: store, endpoint_groups: [{name: web, bridge_domain: web}]}]
  objects:
    - {dn: uni/tn-shop/ap-store/epg-web/rsprotBy-no-telnet, class: fvRsProtBy, attributes: {tnVzTabooName: no-telnet}}
    - {dn: uni/tn-shop/taboo-no-telnet, class: vzTaboo, attributes: {name: no-telnet, descr: Closed}}
    - {dn: uni/tn-shop/taboo-no-telnet/tsubj-all, class: vzTSubj}
    - {dn: uni/tn-shop/taboo-no-telnet/tsubj-all/rsdenyRule-telnet, class: vzRsDenyRule, attributes: {tnVzFilterName: telnet}}
    - {dn: uni/tn-shop/BD-web, class: fvBD, attributes: {llAddr: "fe80::1"}}
`

func TestListedObjectsAreWrittenCorrectedAndRemoved(t *testing.T) {
	f := stocked(t, listedObjects)
	before := f.apic.Dump()
	f.Converge()
	f.has("uni/tn-shop/BD-web", "llAddr", "fe80::1")
	f.has("uni/tn-shop/BD-web", "arpFlood", "yes")

	f.put("uni/tn-shop/taboo-no-telnet", "descr", "by hand")
	f.plans("tenants update uni/tn-shop/taboo-no-telnet")
	f.Converge()

	f.edit("tnVzFilterName: telnet}", "tnVzFilterName: telnett}")
	f.edit("rsdenyRule-telnet", "rsdenyRule-telnett")
	f.Run("plan").Exits(3).Says(`there is no filter "telnett"`)

	f.Model("apic: {}")
	f.Converge(anything...)
	if diff := differences(before, f.apic.Dump()); diff != "" {
		t.Errorf("after removal:\n%s", diff)
	}
}

func TestListedObjectsThatCannotBeRightAreRefused(t *testing.T) {
	t.Parallel()
	f := newFabric(t)
	f.Model(`
apic:
  tenants: [{name: shop, description: Shop}, {name: theirs, managed: false}]
  objects:
    - {dn: uni/tn-shop, class: fvTenant, attributes: {descr: Other}}
    - {dn: uni/tn-theirs, class: fvTenant, attributes: {descr: Other}}
    - {dn: uni/tn-shop/taboo-a, class: vzTaboo, attributes: {name: b, status: deleted}}
    - {dn: uni/tn-shop/flt-a, class: vzTaboo}
    - {dn: uni/tn-shop/../x-a, class: someClass}
    - {dn: uni/fabric/snmppol-default/community-hush, class: snmpCommunityP}
`)
	f.Run("validate").Exits(3).Omits("hush").Says("with another value for descr", "leaves this object alone", `the DN says that name is "a"`,
		"not an attribute that a model can set", "ends in taboo-{name}", "an empty part", "holds an SNMP community")
}

func TestUnmanagedL3OutAndAAEPAreLeftAlone(t *testing.T) {
	f := stocked(t, `
apic:
  access_policies:
    aaeps:
      - {name: hosts, managed: false, endpoint_groups: [{tenant: shop, application_profile: store, endpoint_group: web, vlan: 10}]}
  tenants:
    - name: shop
      managed: false
      application_profiles: [{name: store, endpoint_groups: [{name: web}]}]
      l3outs: [{name: wan, managed: false, external_endpoint_groups: [{name: partners}]}]
`)
	f.put("uni/tn-shop")
	f.Run("plan").Exits(3).Says("uni/tn-shop/out-wan", "uni/infra/attentp-hosts")
	f.put("uni/tn-shop/out-wan", "descr", "Theirs")
	f.put("uni/infra/attentp-hosts", "descr", "Theirs")
	before := f.apic.Dump()
	f.Converge()
	f.exists("uni/tn-shop/out-wan/instP-partners", true)
	f.exists("uni/infra/attentp-hosts/gen-default/rsfuncToEpg-[uni/tn-shop/ap-store/epg-web]", true)
	f.Model("apic: {}")
	f.Converge(anything...)
	if diff := differences(before, f.apic.Dump()); diff != "" {
		t.Errorf("after removal:\n%s", diff)
	}

	f.Model("apic: {tenants: [{name: shop, l3outs: [{name: wan}]}]}")
	f.Run("validate").Exits(3).Says("a value is required for vrf", "a value is required for domain")
}

func TestWhatLeavesAListedObjectGoesBackToAPICsOwnValue(t *testing.T) {
	f := converged(t, `
apic:
  tenants: [{name: shop, contracts: [{name: web, subjects: [{name: all}]}], vrfs: [{name: main}], bridge_domains: [{name: web, vrf: main}]}]
  objects:
    - {dn: uni/tn-shop/brc-web/subj-all, class: vzSubj, attributes: {provMatchT: All}}
    - {dn: uni/tn-shop/BD-web/rsmldsn, class: fvRsMldsn, attributes: {tnMldSnoopPolName: default}}
    - {dn: uni/tn-shop/l2out-legacy, class: l2extOut}
    - {dn: uni/tn-shop/l2out-legacy/rseBd, class: l2extRsEBd, attributes: {tnFvBDName: web, encap: vlan-7}}
`)
	model, _, _ := strings.Cut(f.Read(modelFile), "  objects:")
	f.Model(model)
	f.Converge(anything...)
	f.has("uni/tn-shop/brc-web/subj-all", "provMatchT", "AtleastOne")
	f.has("uni/tn-shop/BD-web/rsmldsn", "tnMldSnoopPolName", "")
	f.exists("uni/tn-shop/l2out-legacy", false)
}
