package class

import (
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/secret"
)

// Names reports whether an attribute is part of the RN.
func (f *Facts) Names(attribute string) bool { return strings.Contains(f.RN, "{"+attribute+"}") }

// FixedName reports whether every object of the class has the same RN.
func (f *Facts) FixedName() bool { return !strings.Contains(f.RN, "{") }

// SecretName reports whether the RN holds a secret.
func (f *Facts) SecretName() bool { return slices.ContainsFunc(f.Secret, f.Names) }

// Named is the RN of an object of a class that is named by one attribute.
func (f *Facts) Named(name string) string {
	rn, _ := Fill(f.RN, func(string) (string, bool) { return name, true })
	return rn
}

// matches reports whether an RN could be one of this class.
func (f *Facts) matches(rn string) bool {
	prefix, _, named := strings.Cut(f.RN, "{")
	return rn == f.RN || named && strings.HasPrefix(rn, prefix)
}

// ParseRN returns the naming attributes in an RN, and whether it has the class's form.
// If a separator stands more than once outside brackets, the earlier name takes the extra ones.
func (f *Facts) ParseRN(rn string) (engine.Attributes, bool) {
	naming := engine.Attributes{}
	return naming, parseRN(f.RN, rn, naming)
}

func parseRN(template, rn string, naming engine.Attributes) bool {
	prefix, template, named := strings.Cut(template, "{")
	rn, found := strings.CutPrefix(rn, prefix)
	if !found || !named {
		return found && rn == ""
	}
	attribute, template, _ := strings.Cut(template, "}")
	for end := len(rn); end >= 0; end-- {
		if name := rn[:end]; parseRN(template, rn[end:], naming) && strings.Count(name, "[") == strings.Count(name, "]") {
			naming[attribute] = name
			return true
		}
	}
	return false
}

// ID returns the id of an object of this class: its DN, with its name disguised if that is a secret.
func (f *Facts) ID(parentID, rn string) string {
	if !f.SecretName() {
		return parentID + "/" + rn
	}
	prefix, _, _ := strings.Cut(f.RN, "{")
	return parentID + "/" + prefix + secret.Disguise(parentID, rn)
}

// containers gives the class of each object that a write may pass through although the
// model never makes it. APIC creates a management EPG here if it is absent.
var containers = []struct{ rn, kind string }{
	{"infra", "infraInfra"}, {"fabric", "fabricInst"}, {"controller", "ctrlrInst"}, {"userext", "aaaUserEp"},
	{"tn-{name}", "fvTenant"}, {"ap-{name}", "fvAp"}, {"svcCont", "vnsSvcCont"}, {"eptags", "fvEpTags"},
	{"mgmtp-{name}", "mgmtMgmtP"}, {"oob-{name}", "mgmtOoB"}, {"inb-{name}", "mgmtInB"}, {"extmgmt-{name}", "mgmtExtMgmtEntity"},
	{"nodeidentpol", "fabricNodeIdentPol"}, {"setuppol", "fabricSetupPol"},
	{"ldapext", "aaaLdapEp"}, {"radiusext", "aaaRadiusEp"}, {"tacacsext", "aaaTacacsPlusEp"}, {"pkiext", "pkiEp"},
}

// ContainerAt returns the class of the container at a DN, or "".
func ContainerAt(dn string) string {
	parent, rn := SplitDN(dn)
	if rn == "funcprof" {
		return map[string]string{"uni/infra": "infraFuncP", "uni/fabric": "fabricFuncP"}[parent]
	}
	for _, container := range containers {
		if (&Facts{RN: container.rn}).matches(rn) {
			return container.kind
		}
	}
	return ""
}
