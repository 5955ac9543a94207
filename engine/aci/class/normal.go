package class

import (
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// normalForms lists, by attribute name, how APIC may spell a value differently from how
// it was sent. Any other attribute is text, and is compared as it is.
var normalForms = sync.OnceValue(func() map[string]func(string) string {
	forms := map[string]func(string) string{}
	add := func(form func(string) string, attributes ...string) {
		for _, attribute := range attributes {
			forms[attribute] = form
		}
	}
	add(sortedFlags, "action", "addrTCtrl", "aggregate", "areaCtrl", "connectivityType", "ctrl", "ctrlExt", "directives",
		"enforceRtctrl", "epMoveDetectMode", "fwdCtrl", "ifCtrl", "incl", "kexAlgos", "match", "peerCtrl",
		"privateASctrl", "pwdClassFlags", "redistribute", "scope", "sessionRecordFlags", "sshCiphers", "sshMacs", "sslProtocols",
		"tcpRules")
	add(plainNumber, "rate", "burstRate", "bcRate", "bcBurstRate", "mcRate", "mcBurstRate", "uucRate", "uucBurstRate")
	add(PlainAddresses, "addr", "address", "dstAddr", "dstIpAddr", "echoSrcAddr", "floatingAddr", "from", "grp",
		"ip", "ipAddr", "ipamDhcpOverride", "ipamGateway", "llAddr", "loopbackAddr", "mac", "matchEpgDn",
		"matchExpression", "nhAddr", "prefix", "rp", "rpIp", "src", "srcAddr", "srcIp",
		"tDn", "to", "v6Addr", "v6Gw", "vmac")
	add(portNames.name, "dFromPort", "dToPort", "sFromPort", "sToPort", "dstPort", "dstPortFrom", "dstPortTo", "srcPortFrom",
		"srcPortTo")
	add(protocolNames.name, "prot", "ipProto")
	add(dscpNames.name, "dscp", "matchDscp", "target", "targetDscp")
	add(PlainAddresses, "endIp", "group", "grpPfx", "srcIpPrefix", "startIp")
	add(sortedFlags, "enabledAf")
	add(PlainAddresses, "dataPlaneAddr", "dst", "ip2")
	add(numberNames{"0.0.0.0": "backbone"}.name, "areaId")
	add(numberNames{"300": "default"}.name, "staleIntvl")
	add(numberNames{"0": "unspecified"}.name, "ospfIfPol.cost", "ospfRtSummPol.cost")
	add(dscpNames.name, "qosDscpTransPol.control", "qosDscpTransPol.policy", "qosDscpTransPol.span", "qosDscpTransPol.traceroute", "level1", "level2", "level3", "level4",
		"level5", "level6")
	add(strings.TrimSpace, "cert", "certChain", "aaaSshAuth.data", "aaaUserCert.data")
	add(plainTime, "endTime", "expiration", "startTime")
	return forms
})

// normalIn returns normal for one class, which may have forms of its own, listed as CLASS.ATTRIBUTE.
func normalIn(kind string) func(attribute, value string) string {
	return func(attribute, value string) string {
		return normal(attribute, normal(kind+"."+attribute, value))
	}
}

func normal(attribute, value string) string {
	if form := normalForms()[attribute]; form != nil {
		return form(value)
	}
	return value
}

func sortedFlags(value string) string {
	if value == "none" || value == "unspecified" {
		return ""
	}
	if !strings.Contains(value, ",") {
		return value
	}
	return strings.Join(slices.Sorted(strings.SplitSeq(value, ",")), ",")
}

func plainNumber(value string) string {
	if number, err := strconv.ParseFloat(value, 64); err == nil {
		return strconv.FormatFloat(number, 'f', 6, 64)
	}
	return value
}

func plainTime(value string) string {
	if moment, err := time.Parse(time.RFC3339, value); err == nil {
		return moment.UTC().Format(time.RFC3339)
	}
	return value
}

var addressLike = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b([0-9a-fA-F]{2}-){5}[0-9a-fA-F]{2}\b|[0-9a-fA-F]*:[0-9a-fA-F:]*:[0-9a-fA-F.]*`)
})

// PlainAddresses gives each MAC and IPv6 address in a value, or in a DN, one spelling.
func PlainAddresses(value string) string {
	const macLength = 17
	if !strings.Contains(value, ":") && len(value) != macLength {
		return value
	}
	return addressLike().ReplaceAllStringFunc(value, func(found string) string {
		if address, err := netip.ParseAddr(found); err == nil {
			return address.String()
		}
		if len(found) == macLength {
			return strings.ToUpper(strings.ReplaceAll(found, "-", ":"))
		}
		return found
	})
}
