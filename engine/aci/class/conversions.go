package class

// numberNames maps a number to the name under which APIC stores it.
type numberNames map[string]string

func (n numberNames) name(number string) string {
	if name, named := n[number]; named {
		return name
	}
	return number
}

var (
	portNames = numberNames{
		"0": "unspecified", "20": "ftpData", "22": "ssh", "25": "smtp", "53": "dns", "80": "http",
		"110": "pop3", "443": "https", "554": "rtsp",
	}
	protocolNames = numberNames{
		"0": "unspecified", "1": "icmp", "2": "igmp", "6": "tcp", "8": "egp", "9": "igp", "17": "udp",
		"58": "icmpv6", "88": "eigrp", "89": "ospfigp", "103": "pim", "115": "l2tp",
	}
	dscpNames = numberNames{
		"0": "CS0", "8": "CS1", "10": "AF11", "12": "AF12", "14": "AF13", "16": "CS2", "18": "AF21", "20": "AF22",
		"22": "AF23", "24": "CS3", "26": "AF31", "28": "AF32", "30": "AF33", "32": "CS4", "34": "AF41", "36": "AF42",
		"38": "AF43", "40": "CS5", "44": "VA", "46": "EF", "48": "CS6", "56": "CS7", "64": "unspecified",
	}
)

// Conversions gives, by name, the functions that spell a number as APIC stores it.
func Conversions() map[string]func(string) string {
	return map[string]func(string) string{"port": portNames.name, "protocol": protocolNames.name, "decimal": plainNumber, "dscp": dscpNames.name}
}
