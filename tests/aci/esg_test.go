package aci_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-hclog"

	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/internal/clitest"
)

const (
	shop     = "uni/tn-shop"
	tag      = shop + "/attr-tag-partners/sptag/rssetPolicyTagToESg"
	routeMap = shop + "/out-edge/prof-default-import"
	binding  = routeMap + "/ctx-partners/scp/rsScopeToAttrP"
	partners = shop + "/ap-store/esg-partners"
	peer     = shop + "/out-edge/lnodep-edge/lifp-edge/rspathL3OutAtt-[topology/pod-1/paths-101/pathep-[eth1/48]]/peerP-[198.51.100.2]"
)

func quickstart(t *testing.T) string {
	t.Helper()
	model, err := os.ReadFile("../../examples/quickstart/aci.nac.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(model)
}

// inOrder demands that the plan has these steps in this order, among others.
func (f *fabric) inOrder(steps ...string) {
	f.t.Helper()
	planned := clitest.Steps(f.Plan())
	for rest := planned; len(steps) > 0; steps = steps[1:] {
		at := slices.Index(rest, steps[0])
		if at < 0 {
			f.t.Fatalf("%q is missing or out of order in:\n%s", steps[0], strings.Join(planned, "\n"))
		}
		rest = rest[at+1:]
	}
}

// post writes one object as another tool would.
func (f *fabric) post(class, dn string, attributes map[string]string) error {
	f.t.Helper()
	options := api.Options{CAFile: f.Env["CONVERGE_CA_FILE"], Log: hclog.NewNullLogger(), Conceal: func(string) {}}
	client, err := api.Connect(f.t.Context(), func(name string) string { return f.Env[name] }, options)
	if err != nil {
		f.t.Fatal(err)
	}
	defer client.Close()
	return client.Post(f.t.Context(), dn, &api.Tree{Class: class, Attributes: attributes})
}

func (f *fabric) refusesTag(class, dn string, attributes map[string]string) {
	f.t.Helper()
	if err := f.post(class, dn, attributes); !api.Says(err, "set policy tag to esg not permitted to l3out") {
		f.t.Fatalf("writing %s gave %v, want APIC's refusal of the tag", dn, err)
	}
}

func TestSandboxRefusesTheNaiveOrder(t *testing.T) {
	f := stocked(t, quickstart(t))
	f.put(shop + "/ctx-main")
	f.put(shop+"/out-edge/rsectx", "tnFvCtxName", "main")
	f.put(tag, "tDn", partners)
	f.put(routeMap + "/ctx-partners/scp")
	f.refusesTag("rtctrlRsScopeToAttrP", binding, map[string]string{"tnRtctrlAttrPName": "tag-partners"})

	f.Converge("--allow", "guard=takeover")
	f.refusesTag("fvESg", partners, map[string]string{"status": "deleted"})
	f.refusesTag("rtctrlRsSetPolicyTagToESg", tag, map[string]string{"tDn": shop + "/ap-store/esg-not-yet"})
}

func TestTagIsCreatedAfterItsESGWithItsRouteMapAndPeer(t *testing.T) {
	f := stocked(t, quickstart(t))
	f.inOrder("tenants create "+shop+"/out-edge", "esg create "+partners, "post-esg create "+routeMap, "post-esg create "+peer)
	f.inOrder("esg create "+partners+"/rsscope", "post-esg create "+tag)
	f.Converge()
	f.has(tag, "tDn", partners)
	f.has(binding, "tnRtctrlAttrPName", "tag-partners")
	if writes := f.apic.Writes(); writes != 3 {
		t.Errorf("made %d writes, want one for each of three stages", writes)
	}
}

func TestSetRuleWithoutATagStaysEarly(t *testing.T) {
	f := stocked(t, quickstart(t))
	f.edit("endpoint_security_group:\n              name: partners\n              app: store", "preference: 200")
	f.inOrder("tenants create "+shop+"/attr-tag-partners", "esg create "+partners)
	f.inOrder("tenants create "+routeMap, "tenants create "+peer)
}

func TestTagIsRetargetedToANewESGAndTheOldOneRemovedInOneApply(t *testing.T) {
	f := converged(t, quickstart(t))
	f.edit("- name: partners\n              vrf", "- name: suppliers\n              vrf")
	f.edit("name: partners\n              app", "name: suppliers\n              app")
	f.inOrder("release delete "+tag, "esg create "+shop+"/ap-store/esg-suppliers", "post-esg create "+tag, "remove-esg delete "+partners)
	f.Converge("--allow", partners)
	f.has(tag, "tDn", shop+"/ap-store/esg-suppliers")
	f.exists(partners, false)
}

func TestRouteMapIsEditedInOneRequest(t *testing.T) {
	f := converged(t, quickstart(t))
	f.edit("- name: partners\n                match_rules", "- name: renamed\n                match_rules")
	f.inOrder("post-esg delete "+routeMap+"/ctx-partners", "post-esg create "+routeMap+"/ctx-renamed")
	before := f.apic.Writes()
	f.Converge()
	if writes := f.apic.Writes() - before; writes != 1 {
		t.Errorf("made %d writes", writes)
	}
}

func moveToOtherVRF(f *fabric) {
	f.edit("- name: main", "- name: main\n        - name: other")
	f.edit("- name: partners\n              vrf: main", "- name: partners\n              vrf: other")
}

func TestTaggedESGAndItsL3OutMoveToAnotherVRFInOneApply(t *testing.T) {
	f := converged(t, quickstart(t))
	moveToOtherVRF(f)
	f.edit("- name: edge\n          vrf: main", "- name: edge\n          vrf: other")
	f.Converge()
	f.has(partners+"/rsscope", "tnFvCtxName", "other")
	f.has(tag, "tDn", partners)
}

func TestESGMovesAwayWhileItsRuleIsUnbound(t *testing.T) {
	f := converged(t, quickstart(t))
	moveToOtherVRF(f)
	f.edit("                set_rule: tag-partners\n", "")
	f.Converge()
	f.exists(binding, false)
}

func TestRuleAndESGAreRemovedInOneApply(t *testing.T) {
	f := converged(t, quickstart(t))
	model := f.Read(modelFile)
	withoutRules, _, _ := strings.Cut(model, "        set_rules:")
	f.Model(withoutRules)
	f.edit("                set_rule: tag-partners\n", "")
	f.edit("            - name: partners\n              vrf: main\n              contracts:\n                consumers: [storefront]\n", "")
	f.inOrder("remove-post-esg delete "+binding, "remove-post-esg delete "+shop+"/attr-tag-partners", "remove-esg delete "+partners)
	f.Converge("--allow", "all")
	f.exists(partners, false)

	f.Model(model)
	f.Converge()
	f.Model("apic: {}")
	f.Converge("--allow", "tenant=shop")
	f.exists(shop, false)
}

func TestESGInAnotherVRFIsRefusedBeforeAnyWrite(t *testing.T) {
	f := stocked(t, quickstart(t))
	moveToOtherVRF(f)
	f.Run("validate").Exits(3)
	f.writesNothing().Exits(3).Says("model.yaml:84", "in VRF shop/other", "in VRF shop/main")
}

func TestESGThatOnlyTheFabricHasIsCheckedToo(t *testing.T) {
	f := stocked(t, quickstart(t))
	f.put(shop+"/ap-store/esg-legacy/rsscope", "tnFvCtxName", "old")
	f.edit("name: partners\n              app", "name: legacy\n              app")
	f.Run("validate").Exits(0)
	f.writesNothing().Exits(3).Says("esg-legacy is in VRF old")
}

func TestMistypedESGIsRefusedBeforeAnyWrite(t *testing.T) {
	f := stocked(t, quickstart(t))
	f.edit("name: partners\n              app", "name: partnrs\n              app")
	f.writesNothing().Exits(3).Says("model.yaml:82", `there is no ESG "partnrs"`, `did you mean "partners"?`)
}
