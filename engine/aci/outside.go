package aci

import (
	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
)

// Outside lists what a model leaves to others: the targets of its references that are of
// a kind which it does not define and lie in nothing that it manages, and whatever it
// marks as not managed. A sandbox is seeded with them.
func Outside(part *engine.Part) []engine.Ref {
	// Some classes serve two kinds: a tenant's DHCP relay policy is not an access policy.
	type kind struct {
		class    string
		inTenant bool
	}
	classes := class.NewCatalogue()
	defined := map[kind]bool{}
	for _, object := range part.Objects {
		defined[kind{object.Kind, class.TenantOf(object.ID) != ""}] = true
	}
	insideModel := func(dn string) bool {
		for above := range class.Ancestors(dn) {
			if part.Object(above) != nil && !class.IsFactoryObject(above) && classes.Lookup(part.Object(above).Kind).Life == class.Ordinary {
				return true
			}
		}
		return false
	}
	var outside []engine.Ref
	listed := map[string]bool{}
	for _, object := range part.Objects {
		for _, ref := range object.Refs {
			last := ref.Candidates[len(ref.Candidates)-1]
			isParent := last == object.Parent && !ref.MayDangle
			if (isParent || !defined[kind{ref.Kind, class.TenantOf(last) != ""}] && !insideModel(last)) && !listed[ref.Candidates[0]] {
				listed[ref.Candidates[0]], outside = true, append(outside, ref)
			}
		}
	}
	return outside
}
