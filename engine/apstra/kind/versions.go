package kind

import (
	"fmt"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/schema"
)

// The versions that changed something that the driver relies on.
var (
	version50 = api.Version{Major: 5, Minor: 0}
	version61 = api.Version{Major: 6, Minor: 1}
	version62 = api.Version{Major: 6, Minor: 2}
)

// checkVersion finds what the object asks for and the server's version lacks.
func checkVersion(object *engine.Object, version api.Version) (problems schema.Problems) {
	needs := func(since api.Version, asked bool, attribute, what string) {
		if asked && version.Before(since) {
			problems = append(problems, problemAt(object, attribute, fmt.Sprintf("%s needs Apstra %s or later, and this is %s", what, since, version)))
		}
	}
	if object.Kind != Policy && object.Kind != Zone && object.Kind != Network {
		return nil
	}
	attributes, isNetwork := object.Attributes, object.Kind == Network
	unbound := isNetwork && attributes.Get(keyBindings) == ""
	needs(version50, isNetwork && attributes.Get("description") != "", "description", "a network's description")
	needs(version50, unbound, keyBindings, "a network without bindings")
	needs(version61, attributes.Get(keyAddressing) != "", keyAddressing, keyAddressing)
	needs(version62, unbound && attributes.Get(keyDHCP) == "true", keyDHCP, "DHCP relay in a network without bindings")
	if attributes.Get(keyServerLinks) == "true" && !version.Before(version50) {
		problems = append(problems, problemAt(object, keyServerLinks, fmt.Sprintf("Apstra dropped this setting in %s, and this is %s", version50, version)))
	}
	return problems
}

// ReplaceReason says why this version cannot update an object in place, or is "" if it can.
func ReplaceReason(object *engine.Object, live *engine.Live, version api.Version) string {
	if object.Kind == Network && live.Attributes.Get(keyZone) != object.Attributes.Get(keyZone) && version.Before(version50) {
		return fmt.Sprintf("Apstra cannot move a network to another routing zone before %s", version50)
	}
	return ""
}
