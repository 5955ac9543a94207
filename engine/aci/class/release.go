package class

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// Release is a version such as 6.1(4h) without its letter. Later releases are greater, and 0 is not known.
type Release int

// ParseRelease returns 0 for a text that is no version.
func ParseRelease(version string) Release {
	var major, minor, maintenance Release
	if _, err := fmt.Sscanf(version, "%d.%d(%d", &major, &minor, &maintenance); err != nil {
		return 0
	}
	return major*1_000_000 + minor*1_000 + maintenance
}

func (r Release) String() string {
	return fmt.Sprintf("%d.%d(%d)", r/1_000_000, r/1_000%1_000, r%1_000)
}

// Refusal is why APIC would not take an attribute's value.
type Refusal struct{ Attribute, Reason string }

func sharedWithoutImport(_ Release, subnet engine.Attributes) *Refusal {
	if scope := subnet["scope"]; strings.Contains(scope, "shared-security") && !strings.Contains(scope, "import-security") {
		return &Refusal{"scope", "APIC takes shared_security only together with import_security"}
	}
	return nil
}

func activeAndStandby(_ Release, order engine.Attributes) *Refusal {
	for uplink := range strings.SplitSeq(order["standby"], ",") {
		if uplink != "" && slices.Contains(strings.Split(order["active"], ","), uplink) {
			return &Refusal{"standby", "uplink " + uplink + " cannot be both active and standby"}
		}
	}
	return nil
}

func fabricBFD(release Release, policy engine.Attributes) *Refusal {
	if policy["bfdIsis"] == "enabled" && release >= ParseRelease("6.2(3)") {
		return &Refusal{"bfdIsis", "from release 6.2(3), APIC does not allow BFD on the fabric's IS-IS; set this to false"}
	}
	return nil
}
