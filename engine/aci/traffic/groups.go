package traffic

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/fabric"
)

// Groups describes the groups of some policies, by DN, without their endpoints.
func Groups(policies ...*Policy) map[string]*engine.Group {
	groups := map[string]*engine.Group{}
	for _, p := range policies {
		for dn, g := range p.groups {
			if groups[dn] == nil {
				groups[dn] = &engine.Group{ID: dn, Name: NameOf(dn), Path: pathOf(dn), External: g.class == externalClass}
			}
			if all := g.vrf.dn + "/any"; !slices.Contains(groups[dn].Any, all) {
				groups[dn].Any = append(groups[dn].Any, all)
			}
		}
	}
	// Two application profiles may each have a group of one name.
	named := map[string]int{}
	for _, g := range groups {
		named[g.Name]++
	}
	for dn, g := range groups {
		if _, rn := class.SplitDN(dn); named[g.Name] > 1 {
			g.Name = fabric.Name(class.TenantOf(dn)) + "/" + fabric.Name(class.ParentDN(dn)) + "/" + strings.TrimPrefix(rn, "epg-")
		}
	}
	return groups
}

// NameOf gives a group or a vzAny a short name.
func NameOf(dn string) string {
	tenant := fabric.Name(class.TenantOf(dn))
	if home, isAny := strings.CutSuffix(dn, "/any"); isAny {
		return "any in " + tenant + "/" + fabric.Name(home)
	}
	return tenant + "/" + fabric.Name(dn)
}

func pathOf(dn string) string {
	_, rn := class.SplitDN(dn)
	prefix, _, _ := strings.Cut(rn, "-")
	lists := map[string][2]string{
		"epg": {"application_profiles", "endpoint_groups"}, "esg": {"application_profiles", "endpoint_security_groups"}, "instP": {"l3outs", "external_endpoint_groups"},
	}[prefix]
	return fmt.Sprintf("apic.tenants[%s].%s[%s].%s[%s]", fabric.Name(class.TenantOf(dn)), lists[0], fabric.Name(class.ParentDN(dn)), lists[1], fabric.Name(dn))
}

// Has reports whether a group exists and carries traffic.
func (p *Policy) Has(dn string) bool { return p.groups[dn] != nil }

// SelectedBy maps each EPG that an ESG selects to that ESG.
func (p *Policy) SelectedBy() map[string]string {
	selected := map[string]string{}
	for dn, g := range p.groups {
		if g.identity != dn {
			selected[dn] = g.identity
		}
	}
	return selected
}

// ReachesOtherTenants reports whether a group or a contract of the view can have to do with tenants that it does not hold.
func (p *Policy) ReachesOtherTenants() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(p.groups)), func(g *group) bool {
		return g.tenant != class.CommonTenant && class.TenantOf(g.vrf.dn) == class.CommonTenant
	}) || len(p.view.Of("fvRsConsIf", "vzRsAnyToConsIf")) > 0 ||
		slices.ContainsFunc(slices.Collect(maps.Values(p.contracts)), func(c *contract) bool { return c.scope == "global" })
}
