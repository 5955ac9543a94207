package sdk

import "github.com/nacconverge/nacconverge/plugins/sdk/selector"

// Under reports whether one of the selectors picks the change. They are written as for converge's --only: all, aci,
// kind=fvBD, tenant=prod, apic.tenants[prod] or uni/tn-prod, with * for any text. An object's selector also picks what
// lies below the object. A list or kind that does not exist fails the policy.
func (c Change) Under(selectors ...string) bool {
	picked := false
	for _, text := range selectors {
		c.selectors.step(text)
		picked = picked || selector.Parse(text).Matches(selector.Subject{Controller: c.Controller, Kind: c.Kind, ID: c.ID, Path: c.Path})
	}
	return picked
}

// Match reports whether text fits a pattern in which * stands for any text. Brackets, dots and slashes are themselves.
func Match(pattern, text string) bool { return selector.Match(pattern, text) }
