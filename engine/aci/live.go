package aci

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
)

// systemUID is the creator of what APIC makes itself.
const systemUID = "0"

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
var factoryValues = map[string]engine.Attributes{"uni/tn-mgmt/BD-inb/rsctx": {vrfName: "inb"}}

// liveOf describes an object for the engine. APIC gives what it made itself the uid 0,
// but so does a restore from backup, so the uid alone never decides for a known class.
func liveOf(object api.Object) *engine.Live {
	live := &engine.Live{Kind: object.Class, Attributes: object.Attributes, Defaults: factoryValues[object.DN]}
	if strings.HasPrefix(object.Attributes["annotation"], "orchestrator:msc") {
		live.Foreign = "Nexus Dashboard Orchestrator"
	}
	uid, hasUID := object.Attributes["uid"]
	class := classes()[object.Class]
	if class == nil {
		_, configurable := object.Attributes["annotation"]
		live.Implicit = uid == systemUID || !hasUID && !configurable || cmp.Or(object.Attributes["lcOwn"], "local") != "local"
		return live
	}
	live.BuiltIn = class.life >= builtIn || slices.Contains(factoryObjects, object.DN) || uid == systemUID && hasFactoryName(object.DN)
	live.Permanent = live.BuiltIn || class.life == withParent
	live.Implicit = live.Permanent || uid == systemUID && class.fixedName()
	readMark(live)
	live.Secret = strings.Fields(class.secret)
	for attribute := range strings.FieldsSeq(class.writeOnly) {
		delete(live.Attributes, attribute)
	}
	return live
}

func hasFactoryName(dn string) bool {
	if tenant := tenantOf(dn); tenant != "" && !slices.Contains(factoryObjects, tenant) {
		return false
	}
	_, rn := splitDN(dn)
	_, name, _ := strings.Cut(rn, "-")
	return name == "default" || rn == "setupp-1" || strings.HasPrefix(name, "system-")
}

var (
	tenantClassNames = sync.OnceValue(func() []string { return creatable(tenantClasses(), routingClasses()) })
	accessClassNames = sync.OnceValue(func() []string { return creatable(accessClasses()) })
	fabricClassNames = sync.OnceValue(func() []string { return creatable(fabricClasses()) })
)

// notableClasses are read below a root even if the model has none, to list what others have added there.
func notableClasses(root string) []string {
	switch {
	case tenantOf(root) != "":
		return tenantClassNames()
	case root == "uni/infra":
		return accessClassNames()
	case root == "uni/fabric", root == "uni/userext":
		return fabricClassNames()
	}
	return nil
}

func creatable(tables ...map[string]*class) []string {
	var names []string
	for _, table := range tables {
		maps.DeleteFunc(table, func(_ string, c *class) bool { return c.life != ordinary })
		names = slices.AppendSeq(names, maps.Keys(table))
	}
	return names
}
