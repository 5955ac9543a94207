package class

import (
	"time"

	"github.com/nacconverge/nacconverge/engine"
)

// alreadyStarted: APIC stores a key's start of now as the time at which it was written.
func alreadyStarted(want, have *engine.Values) string {
	const clockSkew = 10 * time.Minute
	if start, err := time.Parse(time.RFC3339, have.Get("startTime")); err == nil && want.Get("startTime") == "now" && time.Until(start) < clockSkew {
		return "startTime"
	}
	return ""
}

// namedAfterDomain: a Nutanix switch with no name of its own has its domain's.
func namedAfterDomain(want, have *engine.Values) string {
	if name, sent := want.Lookup("customSwitchName"); sent && name == "" && have.Get("customSwitchName") == have.Get("name") {
		return "customSwitchName"
	}
	return ""
}

// signedElsewhere: when APIC makes the key, the certificate for it is added later, and must stay.
func signedElsewhere(want, _ *engine.Values) string {
	if want.Get("key") == "" && want.Get("cert") == "" {
		return "cert"
	}
	return ""
}
