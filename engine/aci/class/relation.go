package class

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// Place is where a relation looks for a name: the DN of a parent, or one of the first two constants.
type Place string

// InL3Out is the relation's own L3Out. InTenant is its own tenant, and then common.
const (
	InL3Out  Place = "l3out"
	InTenant Place = "tenant"
	InAccess Place = "uni/infra"
	InFabric Place = "uni/fabric"
	InPKI    Place = "uni/userext/pkiext"
)

// namedClass reads the target's class out of a relation's attribute, such as tnFvCtxName.
func namedClass(attribute string) (string, bool) {
	rest, isRelation := strings.CutPrefix(attribute, "tn")
	name, isName := strings.CutSuffix(rest, "Name")
	if !isRelation || !isName || name == "" {
		return "", false
	}
	return strings.ToLower(name[:1]) + name[1:], true
}

// Refs lists what an object's attributes refer to, looking where APIC would.
func (c Catalogue) Refs(kind, dn string, attributes *engine.Values) []engine.Ref {
	refs := c.namedRefs(kind, dn, attributes)
	facts := c.Of(kind)
	pointer := cmp.Or(facts.Via, "tDn")
	for _, kind := range facts.To {
		target := attributes.Get(pointer)
		if _, rn := SplitDN(target); strings.HasPrefix(target, Universe+"/") && c[kind].matches(rn) {
			return append(refs, engine.Ref{Kind: kind, Candidates: []string{target}, Attribute: pointer, MayDangle: true})
		}
	}
	return refs
}

func (c Catalogue) namedRefs(kind, dn string, attributes *engine.Values) (refs []engine.Ref) {
	if !IsRelation(kind) {
		return nil
	}
	for attribute, name := range attributes.All {
		target, names := namedClass(attribute)
		if !names || name == "" {
			continue
		}
		if candidates := c.Candidates(target, name, dn); candidates != nil {
			refs = append(refs, engine.Ref{Kind: target, Candidates: candidates, Attribute: attribute, MayDangle: true})
		}
	}
	return refs
}

// IsRelation reports whether a class points at another. APIC has Rs in the name of each such class.
func IsRelation(kind string) bool { return strings.Contains(kind, "Rs") }

// Candidates lists the DNs that a name may mean to a relation at the given DN, in the order in which APIC tries them.
func (c Catalogue) Candidates(kind, name, from string) []string {
	facts := c.Of(kind)
	rn, tenant := facts.Named(name), TenantOf(from)
	var inTenants, elsewhere []string
	for _, place := range facts.In {
		switch parent := string(place); {
		case place == InL3Out:
			if l3out := L3OutOf(from); l3out != "" {
				inTenants = append(inTenants, l3out+"/"+rn)
			}
		case place == InTenant:
			if tenant != "" {
				inTenants = append(inTenants, tenant+"/"+rn, CommonTenant+"/"+rn)
			}
		case Within(from, RootOf(parent)):
			elsewhere = slices.Insert(elsewhere, 0, parent+"/"+rn)
		default:
			elsewhere = append(elsewhere, parent+"/"+rn)
		}
	}
	if inTenants != nil {
		return slices.Compact(inTenants)
	}
	return elsewhere
}

// Resolve returns the DN that a name means to a relation at the given DN, or "" if there is no such object.
func (c Catalogue) Resolve(kind, name, from string, exists func(dn string) bool) string {
	candidates := c.Candidates(kind, name, from)
	if i := slices.IndexFunc(candidates, exists); i >= 0 && name != "" {
		return candidates[i]
	}
	return ""
}

// Targets lists the objects that an object refers to, and that exist.
func (c Catalogue) Targets(kind, dn string, attributes *engine.Values, exists func(dn string) bool) (targets []string) {
	for _, ref := range c.Refs(kind, dn, attributes) {
		if i := slices.IndexFunc(ref.Candidates, exists); i >= 0 {
			targets = append(targets, ref.Candidates[i])
		}
	}
	return targets
}

// AddUsers asks for the relations that could point at an object. A name reaches only
// its own tenant, common, or a policy outside tenants; a DN reaches anywhere.
func (c Catalogue) AddUsers(users Reads, dn, kind string) {
	namedFrom := Universe
	if tenant := TenantOf(dn); tenant != "" && tenant != CommonTenant {
		namedFrom = tenant
	}
	hasName := c.Of(kind).In != nil
	for name, relation := range c {
		if slices.Contains(relation.To, kind) {
			users.Add(Universe, name)
		} else if hasName && IsRelation(name) && relation.To == nil && !relation.Names("tDn") {
			users.Add(namedFrom, name)
		}
	}
}
