package aci

import (
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
)

// lifelines are the classes that give the fabric its AS and route reflectors, and people their way in.
var lifelines = []string{
	"bgpAsP", "bgpRRNodePEp", "fabricRsPodPGrp", "fabricRsPodPGrpBGPRRP",
	"aaaUser", "aaaUserDomain", "aaaUserRole", "aaaLoginDomain", "aaaLdapProviderGroup", "aaaRadiusProviderGroup", "aaaTacacsPlusProviderGroup",
	"commPol", "fabricRsCommPol", "mgmtRsInBStNode", "mgmtRsOoBStNode", "mgmtInstP", "mgmtSubnet", "mgmtRsOoBCons", "mgmtRsOoBProv",
}

// loginServers stand in for each other, so only the last of a class is a lifeline.
var loginServers = []string{"aaaLdapProvider", "aaaRadiusProvider", "aaaTacacsPlusProvider"}

// cuts reports whether a change takes away the fabric's AS, a route reflector, a user or management access.
func (d *Driver) cuts(change *engine.Change) bool {
	if change.Kind == "bgpAsP" && class.TenantOf(change.Key) != "" {
		return false // This is a peer's AS, not the fabric's.
	}
	if change.Action == engine.Delete {
		return slices.Contains(lifelines, change.Kind) || slices.Contains(loginServers, change.Kind) &&
			!slices.ContainsFunc(d.model.Objects, func(object *engine.Object) bool { return object.Kind == change.Kind })
	}
	leaves := func(attribute string, unset ...string) bool {
		return slices.Contains(change.Changed, attribute) && !slices.Contains(unset, change.Before[attribute])
	}
	switch change.Kind {
	case "bgpAsP":
		return leaves("asn", "", "0")
	case "commHttps", "commSsh":
		return leaves("adminSt", "disabled")
	case "aaaUser":
		return leaves("accountStatus", "inactive")
	case "aaaDefaultAuth", "aaaConsoleAuth":
		return leaves("realm", "local")
	case "mgmtRsInBStNode", "mgmtRsOoBStNode":
		return leaves("addr", "0.0.0.0") || leaves("v6Addr", "::")
	}
	return false
}
