package aci_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	shopEPG = "uni/tn-shop/ap-store/epg-web"
	// ownKeys has the keys that netascode lacks, as import writes them.
	ownKeys = `apic:
  tenants:
    - name: shop
      vrfs:
        - name: main
          contracts:
            providers: [a]
            label_match: none
            provider_label_match: all
      bridge_domains:
        - name: web
          vrf: main
          intersite_l2_stretch: true
          intersite_bum_traffic: true
          optimize_wan_bandwidth: true
      application_profiles:
        - name: store
          endpoint_groups:
            - name: web
              bridge_domain: web
              physical_domains: [one, two]
              physical_domain_resolution_immediacy: immediate
              contracts:
                providers: [a, b]
                label_match: all
                provider_label_match: at_most_one
              vmware_vmm_domains:
                - name: vds
                  skip_security_settings: true
      contracts:
        - name: a
          subjects:
            - name: s
              consumer_label_match: none
              provider_label_match: all
        - name: b
`
)

func withOwnKeys(t *testing.T) *fabric {
	t.Helper()
	t.Parallel()
	f := newFabric(t)
	f.Model(ownKeys)
	f.Apply(anything...).Exits(0)
	return f
}

func TestOwnKeysAreAppliedImportedAndReset(t *testing.T) {
	f := withOwnKeys(t)
	f.has(shopEPG, "matchT", "All")
	f.has(shopEPG+"/rsprov-b", "matchT", "AtmostOne")
	f.has(shopEPG+"/rsdomAtt-[uni/phys-two]", "resImedcy", "immediate")
	f.has("uni/tn-shop/ctx-main/any", "matchT", "None")
	f.has("uni/tn-shop/ctx-main/any/rsanyToProv-a", "matchT", "All")
	f.has("uni/tn-shop/brc-a/subj-s", "consMatchT", "None")
	f.has("uni/tn-shop/brc-a/subj-s", "provMatchT", "All")
	for _, flag := range []string{"intersiteL2Stretch", "intersiteBumTrafficAllow", "OptimizeWanBandwidth"} {
		f.has("uni/tn-shop/BD-web", flag, "yes")
	}
	f.Run("import", "--out", "imported").Exits(0)
	if diff := cmp.Diff(map[string]string{"tenant_shop.nac.yaml": ownKeys}, filesIn(t, f.Repo, "imported")); diff != "" {
		t.Errorf("the files (-want +got):\n%s", diff)
	}

	f.Model(strings.NewReplacer("physical_domain_resolution", "#", "provider_label_match", "#").Replace(ownKeys))
	f.Apply(anything...).Exits(0)
	f.has(shopEPG+"/rsprov-b", "matchT", "AtleastOne")
	f.has(shopEPG+"/rsdomAtt-[uni/phys-two]", "resImedcy", "lazy")
}

func TestOneKeyForAListIsKeptOnlyWhileAllAgree(t *testing.T) {
	f := withOwnKeys(t)
	f.put(shopEPG, "matchT", "None")
	f.put(shopEPG+"/rsprov-a", "matchT", "All")
	f.put(shopEPG+"/rsprov-b", "matchT", "All")
	pulled := strings.NewReplacer(" label_match: all", " label_match: none", "at_most_one", "all").Replace(ownKeys)
	f.pulls(pulled)

	f.put(shopEPG+"/rsdomAtt-[uni/phys-one]", "resImedcy", "lazy")
	f.pulls(strings.Replace(pulled, "              physical_domain_resolution_immediacy: immediate\n", "", 1) + `  objects:
    - dn: uni/tn-shop/ap-store/epg-web/rsdomAtt-[uni/phys-two]
      class: fvRsDomAtt
      attributes:
        resImedcy: immediate
`)
}

func TestUnnamedMultipodPolicyIsImported(t *testing.T) {
	t.Parallel()
	const policy = "apic:\n  fabric_policies:\n    external_connectivity_policy:\n      unnamed: true\n"
	f := newFabric(t)
	f.Model(policy + "  pod_policies:\n    pods: [{id: 2, tep_pool: 10.2.0.0/16, data_plane_tep: 192.0.2.2}]\n")
	f.Apply(anything...).Exits(0)
	f.has("uni/tn-infra/fabricExtConnP-1", "name", "")
	f.Run("import", "--out", "imported").Exits(0).Omits("apic.objects")
	if files := filesIn(t, f.Repo, "imported"); files["fabric_policies.nac.yaml"] != policy || !strings.Contains(files["pod_policies.nac.yaml"], "data_plane_tep: 192.0.2.2") {
		t.Errorf("the files are %v", files)
	}
}

func TestOwnKeysThatContradictOthersAreRefused(t *testing.T) {
	t.Parallel()
	f := newFabric(t)
	f.Model(strings.Replace(ownKeys, "- name: vds", "- name: vds\n                  mac_changes: accept", 1) +
		"  fabric_policies:\n    external_connectivity_policy: {name: ipn, unnamed: true}\n")
	f.Run("validate").Exits(3).Says("mac_changes would not be sent", "has a name and unnamed: true")
}
