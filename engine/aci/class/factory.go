package class

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
)

// SystemUID is the creator of what APIC makes itself.
const SystemUID = "0"

// factoryObjects come with every fabric, besides those named default or system-something.
var factoryObjects = []string{
	"uni/tn-common", "uni/tn-infra", "uni/tn-mgmt",
	"uni/tn-common/ctx-copy", "uni/tn-infra/ctx-overlay-1", "uni/tn-infra/ap-access",
	"uni/tn-common/flt-arp", "uni/tn-common/flt-arp/e-arp", "uni/tn-common/flt-est", "uni/tn-common/flt-est/e-est",
	"uni/tn-common/flt-icmp", "uni/tn-common/flt-icmp/e-icmp",
	"uni/tn-mgmt/ctx-inb", "uni/tn-mgmt/ctx-oob", "uni/tn-mgmt/BD-inb",
	"uni/userext/user-admin", "uni/userext/domain-all", "uni/userext/domain-common", "uni/userext/domain-mgmt",
	"uni/userext/logindomain-fallback", "uni/userext/logindomain-fallback/domainauth",
	"uni/userext/user-admin/userdomain-all", "uni/userext/user-admin/userdomain-all/role-admin",
	"uni/fabric/podprof-default/pods-default-typ-ALL",
}

// factoryValues are what some built-in objects have in place of their class's defaults.
var factoryValues = map[string]engine.Attributes{
	"uni/tn-mgmt/BD-inb/rsctx": {"tnFvCtxName": "inb"},
	"uni/exportcryptkey":       {"strongEncryptionEnabled": "no"},
}

func hasFactoryName(dn string) bool {
	if tenant := TenantOf(dn); tenant != "" && !slices.Contains(factoryObjects, tenant) {
		return false
	}
	_, rn := SplitDN(dn)
	_, name, _ := strings.Cut(rn, "-")
	return name == "default" || rn == "setupp-1" || strings.HasPrefix(name, "system-")
}

//go:embed factory.txt
var factoryTable string

// factorySettings gives, by class or DN and then attribute, what APIC puts in the objects that it makes itself.
var factorySettings = sync.OnceValue(func() map[[2]string]string {
	settings := map[[2]string]string{}
	for line := range strings.Lines(factoryTable) {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		for _, field := range fields[1:] {
			attribute, value, _ := strings.Cut(field, "=")
			settings[[2]string{fields[0], attribute}] = value
		}
	}
	return settings
})

// atFactory reports whether APIC made an object, and nobody has changed the attribute since.
func atFactory(id string, live *engine.Live, attribute string) bool {
	value, own := factorySettings()[[2]string{id, attribute}]
	if !own {
		value = factorySettings()[[2]string{live.Kind, attribute}]
	}
	normal := normalIn(live.Kind)
	return (live.Implicit || live.Attributes.Get("uid") == SystemUID && inFactoryObject(id)) && normal(attribute, live.Attributes.Get(attribute)) == normal(attribute, value)
}

func inFactoryObject(id string) bool {
	for above := range Ancestors(id) {
		if hasFactoryName(above) {
			return true
		}
	}
	return false
}

// IsFactoryObject reports whether a DN is one of the named objects that come with every fabric.
func IsFactoryObject(dn string) bool { return slices.Contains(factoryObjects, dn) }
