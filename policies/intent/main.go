// The intent policy refuses a plan that cuts a flow which must stay, or opens one which must never exist.
package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/plugins/sdk"
)

func main() { sdk.Run(check) }

func check(in sdk.Input, out *sdk.Report) {
	flows := slices.Collect(in.Flows())
	for _, rule := range []struct{ param, breaking, verb, demand string }{
		{"keep", sdk.Lost, "cut", "must stay"}, {"never", sdk.Gained, "open", "must never exist"},
	} {
		for intent := range in.Params.Each(rule.param) {
			from, to, port := intent.Get("from").String(), intent.Get("to").String(), cmp.Or(intent.Get("port").String(), "any")
			warnIfUnknown(in, out, from, to)
			for _, flow := range flows {
				// What converge cannot decide may break the intent too.
				would := map[string]string{rule.breaking: "would", sdk.Unknown: "may"}[flow.Change]
				if would != "" && flow.Carries(port) && flow.Joins(from, to) {
					out.Deny(flow, "the plan %s %s %s -> %s on %s/%s, and %s -> %s on %s %s",
						would, rule.verb, flow.FromName, flow.ToName, flow.Protocol, flow.Ports, from, to, port, rule.demand)
				}
			}
		}
	}
}

// warnIfUnknown catches a mistyped name, which would guard nothing. A DN may be that of another team's group.
func warnIfUnknown(in sdk.Input, out *sdk.Report, selectors ...string) {
	for _, text := range selectors {
		if !strings.HasPrefix(text, "uni/") && !picksFromModel(in.Model, text) {
			out.Warn(nil, "%s picks no group of the model; name another team's group by its DN", text)
		}
	}
}

func picksFromModel(model sdk.Value, text string) bool {
	for tenant := range model.Each("apic.tenants") {
		for _, list := range []string{"application_profiles.endpoint_groups", "application_profiles.endpoint_security_groups", "l3outs.external_endpoint_groups"} {
			for group := range tenant.Each(list) {
				if sdk.PicksGroup(text, "", tenant.Name()+"/"+group.Name(), group.Path()) {
					return true
				}
			}
		}
	}
	return false
}
