package apstra_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/sandbox/apstra"
)

func TestResourcesAreGuardedWhileInUse(t *testing.T) {
	l := start(t, "")
	const model = `apstra:
  pools: [{name: own, ipv4: [10.200.0.0/20]}]
  blueprints:
    - name: dc1
      tags: [{name: prod, description: In service}]
      routing_zones: [{name: blue, leaf_loopback_pools: [own], svi_subnet_pools: [own]}]
      virtual_networks: [{name: web, routing_zone: blue, bindings: [{leaf: leaf1}]}]
      generic_systems: [{name: one, tags: [prod], links: [{switch: leaf1, port: xe-0/0/1}]}]
`
	l.Model(model)
	l.Converge()
	l.equal("subnet", l.dc1.Deployed().Network("web").IPv4Subnet.String(), "10.200.0.0/24")
	l.edit("/20", "/16")
	l.Converge()
	for _, c := range [][3]string{
		{"/20", "/22", "traffic"},
		{"  pools: [{name: own, ipv4: [10.200.0.0/20]}]\n", "", "pools/ipv4/own is used by dc1/routing-zones/blue"},
		{"      tags: [{name: prod, description: In service}]\n", "", "dc1/tags/prod is used by dc1/generic-systems/one"},
	} {
		l.Model(strings.Replace(model, c[0], c[1], 1))
		l.writesNothing().Exits(4).Says(c[2])
	}
}

func TestResourcesThatARemoteGatewayUsesAreNotDeleted(t *testing.T) {
	l := start(t, "routing_policies: [{name: edge}]")
	l.Converge()
	l.dc1.AddReferrer("dc2", apstra.Referrer{Collection: apstra.RemoteGateways, Used: l.dc1.Staged().Policy("edge").ID})
	l.blueprint("")
	l.writesNothing(allowAll).Exits(4).Says("edge is used by dc1/remote-gateways/dc2")
}

func TestResourcesRefreshABlueprintsCopyOfAPropertySet(t *testing.T) {
	l := start(t, "property_sets: [ntp]")
	l.writesNothing().Exits(3).Says("ntp")
	id, err := l.simulator.Do("admin", http.MethodPost, "/api/property-sets", body{"label": "ntp", "values": body{"port": 123}})
	l.check(err)
	l.Converge()
	_, err = l.simulator.Do("admin", http.MethodPut, "/api/property-sets/"+id, body{"label": "ntp", "values": body{"port": 124}})
	l.check(err)
	l.inOneCommit()
	l.holds(l.dc1.Deployed().PropertySets[id], "values.port", "[124]")
}

func TestResourcesNameAZoneConstraintInATemplate(t *testing.T) {
	l := start(t, "connectivity_templates: [{name: limit, primitives: [{zone_constraint: only}]}]")
	l.writesNothing().Exits(3).Says("only")
	l.dc1.AddReferrer("only", apstra.Referrer{Collection: apstra.ZoneConstraints})
	l.Converge()
	l.importsWhole("imported")
}
