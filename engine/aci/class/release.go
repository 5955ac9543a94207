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

func sharedWithoutImport(_ Release, subnet *engine.Values) *Refusal {
	if scope := subnet.Get("scope"); strings.Contains(scope, "shared-security") && !strings.Contains(scope, "import-security") {
		return &Refusal{"scope", "APIC takes shared_security only together with import_security"}
	}
	return nil
}

func activeAndStandby(_ Release, order *engine.Values) *Refusal {
	for uplink := range strings.SplitSeq(order.Get("standby"), ",") {
		if uplink != "" && slices.Contains(strings.Split(order.Get("active"), ","), uplink) {
			return &Refusal{"standby", "uplink " + uplink + " cannot be both active and standby"}
		}
	}
	return nil
}

func erspanWithoutAddress(_ Release, destination *engine.Values) *Refusal {
	for _, attribute := range []string{"ip", "srcIpPrefix"} {
		if value, sent := destination.Lookup(attribute); sent && value == "" {
			return &Refusal{attribute, "a destination in an EPG needs both ip and source_prefix"}
		}
	}
	return nil
}

func fabricBFD(release Release, policy *engine.Values) *Refusal {
	if policy.Get("bfdIsis") == "enabled" && release >= ParseRelease("6.2(3)") {
		return &Refusal{"bfdIsis", "from release 6.2(3), APIC does not allow BFD on the fabric's IS-IS; set this to false"}
	}
	return nil
}

// newerAttributes lists, as CLASS.ATTRIBUTE, some that came with a release after 4.2(1). It serves where an APIC does not say what it has.
var newerAttributes = map[string][]string{
	"5.1(1)": {
		"fvCtx.vrfIndex", "igmpSnoopPol.ver", "ndIfPol.nudRetryBase", "ndIfPol.nudRetryInterval",
		"ndIfPol.nudRetryMaxAttempts",
	},
	"5.1(3)": {"fabricHIfPol.portPhyMediaType"},
	"5.2(1)": {"commHttp.serverHeader", "commHttps.serverHeader", "fvESg.shutdown", "l3extInstP.pcEnfPref"},
	"5.2(3)": {"commHttp.nodeExporter", "commHttps.nodeExporter"},
	"5.2(4)": {
		"mcpIfPol.gracePeriod", "mcpIfPol.gracePeriodMsec", "mcpIfPol.mcpMode", "mcpIfPol.strictInitDelayTime",
		"mcpIfPol.strictTxFreq", "mcpIfPol.strictTxFreqMsec",
	},
	"5.2(5)": {"fvBD.mcastARPDrop"},
	"6.0(1)": {"tacacsSrc.switchAudit"},
	"6.0(2)": {
		"commHttps.referer", "fvBD.enableRogueExceptMac", "mcpIfPol.maxPduPerVlanLimit", "mcpIfPol.mcpPduPerVlan",
		"pkiKeyRing.eccCurve", "pkiKeyRing.keyType",
	},
	"6.0(3)": {
		"fvRsDomAtt.apiMode", "fvRsDomAtt.ipamDhcpOverride", "fvRsDomAtt.ipamEnabled", "fvRsDomAtt.ipamGateway",
		"lldpIfPol.portDCBXPVer", "vmmDomP.customSwitchName",
	},
	"6.0(4)": {"fvBD.serviceBdRoutingDisable"},
	"6.1(1)": {"leakInternalPrefix.scope"},
}

func (c Catalogue) noteNewerAttributes() {
	for version, names := range newerAttributes {
		for _, name := range names {
			kind, attribute, _ := strings.Cut(name, ".")
			if c[kind].Since == nil {
				c[kind].Since = map[string]Release{}
			}
			c[kind].Since[attribute] = ParseRelease(version)
		}
	}
}
