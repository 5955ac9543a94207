package apstra_test

import "testing"

func TestAPlanNamesTheNetworksAndSwitchesThatItReaches(t *testing.T) {
	l := start(t, `
routing_policies: [{name: edge}]
routing_zones:
  - {name: blue, routing_policy: edge, leaf_loopback_pools: [loopbacks]}
  - {name: red, leaf_loopback_pools: [loopbacks]}
virtual_networks:
  - {name: web, routing_zone: blue, ipv4_subnet: 10.1.0.0/24, bindings: [{leaf: leaf2}]}
  - {name: db, routing_zone: red, ipv4_subnet: 10.2.0.0/24, bindings: [{leaf: leaf1, access_switches: [access1]}]}`)
	l.Converge()
	reaches := func(want ...string) {
		t.Helper()
		impact := l.Plan().Impact
		l.equal("impact", append(impact.Networks, impact.Switches...), want)
	}
	l.edit("name: edge}", "name: edge, import_policy: all}")
	reaches("dc1/web", "dc1/leaf2", "dc1/leaf3")
	l.Converge()
	l.edit("10.2.0.0/24", "10.3.0.0/24")
	reaches("dc1/db", "dc1/access1", "dc1/leaf1")
}
