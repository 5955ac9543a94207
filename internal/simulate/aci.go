package simulate

import (
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci"
	"github.com/nacconverge/nacconverge/sandbox"
	"github.com/nacconverge/nacconverge/sandbox/apic"
)

func aciController() controller {
	return controller{
		name:      "aci",
		simulator: func(*engine.Part) sandbox.Simulator { return apic.New(apic.Options{}) },
		seed:      seedAPIC,
		variables: func(url string) map[string]string {
			return map[string]string{"ACI_URL": url, "ACI_USERNAME": apic.Username, "ACI_PASSWORD": apic.Password}
		},
	}
}

func seedAPIC(simulator sandbox.Simulator, _ *engine.Graph, part *engine.Part) ([]string, error) {
	fabric := simulator.(*apic.Simulator)
	exists := func(dn string) bool {
		_, found := fabric.Get(dn)
		return found
	}
	var added []string
	for _, ref := range aci.Outside(part) {
		if slices.ContainsFunc(ref.Candidates, exists) {
			continue
		}
		// An object that the simulator will not make is left out, and the plan reports the reference.
		objects, _ := fabric.Stock(apic.Object{Class: ref.Kind, DN: ref.Candidates[len(ref.Candidates)-1]})
		for _, object := range objects {
			added = append(added, object.DN)
		}
	}
	var chains []apic.Object
	for _, object := range aci.OutsideChains(part) {
		chains = append(chains, apic.Object{DN: object.DN, Attributes: object.Attributes.Map()})
	}
	stocked, err := fabric.Stock(chains...)
	if len(stocked) > 0 {
		added = append(added, "the leaves and access policies for its ports")
	}
	return added, err
}
