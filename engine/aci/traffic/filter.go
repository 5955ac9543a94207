// Package traffic works out who may open a connection to whom, from a fabric's contracts. It is a pure function of two views.
package traffic

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
)

const (
	tcp = "tcp"
	udp = "udp"
	// otherProtocol stands for every IP protocol that no filter names.
	otherProtocol = "other"
	// A client picks its own port from firstClientPort up.
	firstClientPort, lastPort = 49152, 65535
)

// portRange includes both ends.
type portRange struct{ first, last int }

var anyPort = portRange{1, lastPort}

func (r portRange) has(port int) bool { return r.first <= port && port <= r.last }

func (r portRange) hasClients() bool { return r.first <= firstClientPort && r.last == lastPort }

// packet opens a connection to a port, or is the reply from it.
type packet struct {
	protocol string
	port     int
	reply    bool
}

// match is one entry of a filter.
type match struct {
	// protocol is "" for every one.
	protocol            string
	source, destination portRange
	// everything is set for an entry that names no EtherType, which has a lower priority.
	everything bool
	// repliesOnly entries need the ACK flag. Partial ones match some packets of a connection only, as by DSCP.
	repliesOnly, partial bool
}

// matchOf reports false for an entry that is not about IP.
func matchOf(entry *engine.Values) (match, bool) {
	given := func(attribute string) string { return strings.TrimSuffix(entry.Get(attribute), "unspecified") }
	m := match{source: anyPort, destination: anyPort, everything: given("etherT") == ""}
	if m.everything {
		return m, true
	}
	if m.protocol = ProtocolName(given("prot")); m.protocol == tcp || m.protocol == udp {
		m.source, m.destination = rangeOf(given("sFromPort"), given("sToPort")), rangeOf(given("dFromPort"), given("dToPort"))
	}
	flags := given("tcpRules")
	m.repliesOnly = flags == "est" || flags == "ack"
	m.partial = flags != "" && !m.repliesOnly || entry.Get("applyToFrag") == "yes" || given("matchDscp")+given("icmpv4T")+given("icmpv6T") != ""
	return m, slices.Contains([]string{"ip", "ipv4", "ipv6"}, entry.Get("etherT"))
}

// ProtocolName spells a protocol as APIC does, or is "" for any.
func ProtocolName(text string) string {
	return strings.TrimSuffix(class.Conversions()["protocol"](text), "unspecified")
}

var namedPorts = map[string]int{"ftpData": 20, "ssh": 22, "smtp": 25, "dns": 53, "http": 80, "pop3": 110, "https": 443, "rtsp": 554}

func rangeOf(from, to string) portRange {
	number := func(text string) int {
		port, _ := strconv.Atoi(text)
		return cmp.Or(namedPorts[text], port)
	}
	if number(from) == 0 && number(to) == 0 {
		return anyPort
	}
	return portRange{max(number(from), 1), cmp.Or(number(to), number(from))}
}

func (m match) reversed() match {
	m.source, m.destination = m.destination, m.source
	return m
}

// fits reports whether the entry matches the packet, and if so whether that is sure for every client.
func (m match) fits(p packet) (fits, surely bool) {
	server, client := m.destination, m.source
	if p.reply {
		server, client = client, server
	}
	if m.protocol != "" && m.protocol != p.protocol || m.repliesOnly && !p.reply || !server.has(p.port) {
		return false, false
	}
	// An entry that names only the client's port is meant for the other direction.
	return client.hasClients() || server != anyPort, client.hasClients() && !m.partial
}

// looseness orders entries from the most specific.
func (m match) looseness() int {
	narrow := []bool{m.repliesOnly, m.source != anyPort && m.destination != anyPort, m.destination != anyPort, m.source != anyPort, m.protocol != "", true}
	return slices.Index(narrow, true)
}
