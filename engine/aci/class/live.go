package class

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
)

// Live describes an object for the engine. APIC gives what it made itself the uid 0,
// but so does a restore from backup, so the uid alone never decides for a known class.
func (c Catalogue) Live(object api.Object) *engine.Live {
	live := &engine.Live{Kind: object.Class, Attributes: object.Attributes, Defaults: factoryValues[object.DN]}
	if strings.HasPrefix(object.Attributes.Get("annotation"), "orchestrator:msc") {
		live.Foreign = "Nexus Dashboard Orchestrator"
	}
	uid, hasUID := object.Attributes.Lookup("uid")
	if isLearned(object.DN) {
		live.Implicit = true
		return live
	}
	facts := c[object.Class]
	if facts == nil || facts.RN == "" {
		configurable := object.Attributes.Has("annotation")
		live.Implicit = uid == SystemUID || !hasUID && !configurable || cmp.Or(object.Attributes.Get("lcOwn"), "local") != "local"
		_, rn := SplitDN(object.DN)
		live.Permanent = uid == SystemUID && (!strings.Contains(rn, "-") || hasFactoryName(object.DN))
		live.Defaults = InitialValues(object.Class)
		readMark(live)
		return live
	}
	live.BuiltIn = facts.Life >= BuiltIn || slices.Contains(factoryObjects, object.DN) || uid == SystemUID && hasFactoryName(object.DN)
	if !live.BuiltIn && live.Defaults == nil {
		live.Defaults = InitialValues(object.Class)
	}
	live.Permanent = live.BuiltIn || facts.Life == WithParent
	live.Implicit = live.Permanent || uid == SystemUID && facts.FixedName() || comesWithUser(object.DN)
	readMark(live)
	if facts.NeverReset != "" {
		live.Defaults = engine.Attributes{facts.NeverReset: live.Attributes.Get(facts.NeverReset)}
	}
	live.Secret = facts.Secret
	for _, attribute := range facts.WriteOnly {
		live.Attributes.Delete(attribute)
	}
	return live
}

// isLearned reports whether an object is an endpoint that the fabric has seen, or part of one.
// The class cannot tell: an fvIp is an endpoint's address here, and configuration in a multipod policy.
func isLearned(dn string) bool {
	if !strings.Contains(dn, "/cep-") {
		return false
	}
	for i := range slashes(dn) {
		if strings.HasPrefix(dn[i:], "/cep-") {
			return true
		}
	}
	return false
}

// comesWithUser reports whether an object is the right to read tenant common, which APIC gives each new user.
func comesWithUser(dn string) bool {
	return strings.HasPrefix(dn, "uni/userext/user-") && strings.HasSuffix(strings.TrimSuffix(dn, "/role-read-all"), "/userdomain-common")
}
