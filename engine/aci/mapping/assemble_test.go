package mapping_test

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/mapping"
)

func TestAssemblingAModelsObjectsGivesTheSameIDsAndLinks(t *testing.T) {
	t.Parallel()
	objects, err := expand(modelFile(t, inTenant(`vrfs: [{name: V, snmp_context: {name: C, community_profiles: [{name: hush}]}}],
  bridge_domains: [{name: B, vrf: V}]`)))
	if err != nil {
		t.Fatal(err)
	}
	var specs []mapping.Spec
	for _, o := range slices.Backward(objects) {
		specs = append(specs, mapping.Spec{Kind: o.Kind, DN: cmp.Or(o.PlainID, o.ID), Stage: o.Stage, Attributes: o.Attributes.Map()})
	}
	assembled, problems := mapping.Assemble(class.NewCatalogue(), specs)
	if problems != nil {
		t.Fatal(problems)
	}
	for _, want := range objects {
		if got := assembled.ByID[want.ID]; got == nil || got.Parent != want.Parent || !maps.Equal(got.Masked(), want.Masked()) {
			t.Errorf("%s is assembled as %+v", want.ID, got)
		}
	}
	if refs := assembled.ByID["uni/tn-T/BD-B/rsctx"].Refs; len(refs) != 1 || refs[0].Candidates[0] != "uni/tn-T/ctx-V" {
		t.Errorf("the bridge domain refers to %v", refs)
	}
}
