// The no-permit-any policy refuses ACI contracts that permit all traffic.
package main

import (
	"slices"

	"github.com/nacconverge/nacconverge/plugins/sdk"
)

func main() { sdk.Run(check) }

// reach is how much traffic a filter matches.
type reach int

const (
	narrow reach = iota
	allPorts
	everything
)

type filterName struct{ tenant, name string }

func check(in sdk.Input, out *sdk.Report) {
	filters := map[filterName]reach{}
	for _, name := range in.Params.Get("open_filters").Strings() {
		filters[filterName{"common", name}] = everything
	}
	for filter := range in.Model.Each("apic.tenants.filters") {
		name := filterName{filter.Parent().Name(), filter.Name()}
		widest := filters[name]
		for entry := range filter.Each("entries") {
			widest = max(widest, reachOf(entry))
		}
		filters[name] = widest
	}
	for tenant := range in.Model.Each("apic.tenants") {
		lookUp := func(name string) reach {
			if own, ok := filters[filterName{tenant.Name(), name}]; ok {
				return own
			}
			return filters[filterName{"common", name}]
		}
		onAllPorts := in.Params.Get("all_ports").String()
		for subject := range tenant.Each("contracts.subjects") {
			for _, list := range []string{"filters", "consumer_to_provider.filters", "provider_to_consumer.filters"} {
				for use := range subject.Each(list) {
					if use.Get("action").String() != "deny" {
						checkUse(subject, use, lookUp, onAllPorts, out)
					}
				}
			}
		}
		for use := range tenant.Each("oob_contracts.subjects.filters") {
			checkUse(use.Parent(), use, lookUp, onAllPorts, out)
		}
	}
}

func checkUse(subject, use sdk.Value, lookUp func(filter string) reach, onAllPorts string, out *sdk.Report) {
	const message = "contract %s permits %s through filter %s; name the protocols and ports that it needs"
	contract, filter := subject.Parent().Name(), use.Get("filter").String()
	switch reach := lookUp(filter); {
	case reach == everything:
		out.Deny(use, message, contract, "all traffic", filter)
	case reach == allPorts && onAllPorts == "deny":
		out.Deny(use, message, contract, "every port", filter)
	case reach == allPorts && onAllPorts == "warn":
		out.Warn(use, message, contract, "every port", filter)
	}
}

func reachOf(entry sdk.Value) reach {
	is := func(key string, values ...string) bool { return slices.Contains(values, entry.Get(key).String()) }
	everyPort := func(end string) bool {
		from, to := end+"_from_port", end+"_to_port"
		return is(from, "", "unspecified", "0") && is(to, "", "unspecified", "0") ||
			is(from, "", "unspecified", "0", "1") && is(to, "65535")
	}
	switch {
	case is("ethertype", "unspecified"):
		return everything
	case !is("ethertype", "", "ip", "ipv4", "ipv6") || entry.Get("match_only_fragments").Bool():
		return narrow
	case is("protocol", "unspecified", "0"):
		return everything
	case is("protocol", "", "tcp", "6", "udp", "17") && everyPort("source") && everyPort("destination"):
		return allPorts
	}
	return narrow
}
