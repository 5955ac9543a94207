package mapping

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/internal/cores"
	"github.com/nacconverge/nacconverge/schema"
)

// A tenant is self-contained if it names nothing in another one, apart from the built-in tenants. Its expansion then rests
// only on itself and on the ground: the built-in tenants, and what is outside any tenant. The cache remembers the
// self-contained tenants that had no problem on some ground, so that a plan for other tenants need not expand them again.

var builtInTenants = []string{class.CommonTenant, "uni/tn-infra", "uni/tn-mgmt"}

// Tenants is the tenants of one model, by their DNs.
type Tenants struct {
	byDN   map[string]*tenant
	ground []schema.Digest
	known  map[schema.Digest]bool
}

type tenant struct {
	item   schema.Value
	digest schema.Digest
	// leftOut tenants are not expanded.
	leftOut bool
}

// MayPick is false only where every selector plainly names another tenant.
func MayPick(only engine.Selectors, root string) bool {
	subject := engine.Subject{ID: root}
	if name, isTenant := strings.CutPrefix(root, class.TenantPrefix); isTenant {
		subject.Path = "apic.tenants[" + name + "]"
	}
	return only.MayPickInside(subject, "apic.tenants", class.TenantPrefix)
}

// TenantsFor leaves out each known tenant that the selectors cannot pick. It returns nil if they reach the ground.
func TenantsFor(model *schema.Model, only engine.Selectors) *Tenants {
	// An unknown key may be a secret's, misspelt, and must not reach a digest.
	if !model.Has("apic") || model.IgnoredKeys > 0 || slices.ContainsFunc(builtInTenants, func(dn string) bool { return MayPick(only, dn) }) {
		return nil
	}
	apic := model.Get("apic")
	items := apic.Get("tenants").Items()
	all := make([]tenant, len(items))
	cores.Each(len(items), func(i int) { all[i] = tenant{item: items[i], digest: items[i].Digest()} })

	// apic.objects is always expanded, and may hold a secret that only APIC knows for one.
	t := &Tenants{byDN: map[string]*tenant{}}
	t.ground = []schema.Digest{apic.Digest("tenants", "objects"), apic.Default().Digest(), model.Get("modules").Digest()}
	for i := range all {
		if dn := dnOf(all[i].item); slices.Contains(builtInTenants, dn) {
			t.ground = append(t.ground, all[i].digest)
		} else {
			t.byDN[dn] = &all[i]
		}
	}
	t.known = schema.Recall(t.ground)
	for dn, one := range t.byDN {
		one.leftOut = t.known[one.digest] && !MayPick(only, dn)
	}
	return t
}

func dnOf(tenant schema.Value) string { return class.TenantPrefix + tenant.Get("name").Text() }

// Expand runs the rows of the model, but not those of the tenants that are left out. It takes back any that another names.
func (t *Tenants) Expand(classes class.Catalogue, model *schema.Model) (*Expansion, schema.Problems) {
	for {
		expansion, problems := expand(classes, model, t.LeftOut().Items)
		complete := true
		for _, object := range expansion.Objects {
			for named := range tenantsNamedBy(object) {
				if one := t.byDN[named]; one != nil && one.leftOut {
					one.leftOut, complete = false, false
				}
			}
		}
		if complete {
			return expansion, problems
		}
	}
}

// tenantsNamedBy yields the tenant of an object, and those of what it depends on. No tenant depends on what is outside
// the tenants and yet names one, such as an AAEP's binding of an EPG, so that yields nothing.
func tenantsNamedBy(object *engine.Object) func(yield func(dn string) bool) {
	return func(yield func(dn string) bool) {
		stops := func(dn string) bool { return class.TenantOf(dn) != "" && !yield(class.TenantOf(dn)) }
		if class.TenantOf(object.ID) == "" || stops(object.ID) || slices.ContainsFunc(object.After, stops) {
			return
		}
		_ = slices.ContainsFunc(object.Refs, func(ref engine.Ref) bool { return slices.ContainsFunc(ref.Candidates, stops) })
	}
}

// LeftOut describes the tenants that are not expanded.
func (t *Tenants) LeftOut() engine.LeftOut {
	leftOut := engine.LeftOut{Items: map[string]bool{}, MayHold: func(id string) bool {
		one := t.byDN[class.TenantOf(id)]
		return one != nil && one.leftOut
	}}
	for _, one := range t.byDN {
		if one.leftOut {
			leftOut.Items[one.item.Path()] = true
		}
	}
	return leftOut
}

// Remember is for an expansion that has been found to have no problem.
func (t *Tenants) Remember(expansion *Expansion) {
	contained, byPath := maps.Clone(t.byDN), map[string]string{}
	for dn, one := range t.byDN {
		byPath[one.item.Path()] = dn
	}
	for _, object := range expansion.Objects {
		own := byPath[schema.OutermostItem(object.Path)]
		if class.TenantOf(object.ID) != own {
			delete(contained, own)
		}
		for named := range tenantsNamedBy(object) {
			if named != own && !slices.Contains(builtInTenants, named) {
				delete(contained, own)
			}
		}
	}
	var digests []schema.Digest
	for _, one := range contained {
		digests = append(digests, one.digest)
	}
	slices.SortFunc(digests, func(a, b schema.Digest) int { return bytes.Compare(a[:], b[:]) })
	if slices.ContainsFunc(digests, func(digest schema.Digest) bool { return !t.known[digest] }) {
		schema.Remember(t.ground, digests)
	}
}
