package aci_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/internal/clitest"
	"github.com/nacconverge/nacconverge/sandbox/apic"
)

const twoTiers = `apic:
  tenants:
    - name: shop
      vrfs: [{name: main}, {name: other}]
      bridge_domains:
        - {name: front, vrf: main, subnets: [{ip: 192.0.2.1/24}, {ip: 203.0.113.1/24}]}
        - {name: back, vrf: main}
      filters:
        - {name: db, entries: [{name: db, destination_from_port: 5432}]}
      contracts:
        - {name: db, subjects: [{name: s, filters: [{filter: db}]}]}
      application_profiles:
        - name: a
          endpoint_groups:
            - {name: web, bridge_domain: front, contracts: {consumers: [db]}, physical_domains: [servers], static_ports: [{node_id: 101, port: 1, vlan: 10}]}
            - {name: db, bridge_domain: back, contracts: {providers: [db]}}
`

const (
	webTier = "uni/tn-shop/ap-a/epg-web"
	dbTier  = "uni/tn-shop/ap-a/epg-db"
)

func (f *fabric) learns(group, address string) string {
	f.t.Helper()
	dn := fmt.Sprintf("%s/cep-00:50:56:00:00:%02d", group, len(f.apic.Dump())%100)
	f.put(dn + "/ip-[" + address + "]")
	return dn
}

func (f *fabric) flowsAre(want ...string) {
	f.t.Helper()
	var got []string
	for _, flow := range f.Plan().Impact.Flows {
		got = append(got, fmt.Sprintf("%s %s -> %s %s/%s", flow.Change, flow.FromName, flow.ToName, flow.Protocol, flow.Ports))
	}
	if !slices.Equal(got, want) {
		f.t.Errorf("the flows are %q, want %q", got, want)
	}
}

func (f *fabric) cutsLiveTraffic(want bool) {
	f.t.Helper()
	got := false
	for _, guard := range f.Plan().Guards {
		got = got || guard.Name == "live-traffic"
	}
	if got != want {
		f.t.Errorf("the live-traffic guard: %v, want %v", got, want)
	}
}

func TestAnEditedFilterShowsWhoLosesAccessAndNeedsConsentOnceBothEndsAreInUse(t *testing.T) {
	f := converged(t, twoTiers)
	f.edit("5432", "5433")
	f.flowsAre("lost shop/web -> shop/db tcp/5432", "gained shop/web -> shop/db tcp/5433")
	f.learns(webTier, "192.0.2.10")
	f.cutsLiveTraffic(false)
	f.learns(dbTier, "198.51.100.10")
	f.Apply().Exits(4).Says("lost  shop/web -> shop/db  tcp/5432  (2 endpoints)", "data/model.yaml:9", "live-traffic", "apic.tenants[shop].filters[db]")
	f.Converge("--allow", "guard=live-traffic")
	if impact := f.Plan().Impact; impact != nil {
		t.Errorf("a plan with no changes has the impact %v", impact)
	}
}

func TestAFlowThatAnotherRuleCoversIsNotLost(t *testing.T) {
	f := converged(t, twoTiers)
	f.learns(webTier, "192.0.2.10")
	f.learns(dbTier, "198.51.100.10")
	f.put("uni/tn-shop/ctx-main/any/rsanyToCons-db")
	f.edit("contracts: {consumers: [db]}, ", "")
	f.flowsAre()
	f.Converge()
}

func TestOtherTeamsGroupsCount(t *testing.T) {
	f := converged(t, strings.Replace(twoTiers, "{name: db, subjects", "{name: db, scope: global, subjects", 1))
	f.put("uni/tn-bank/ctx-default")
	f.put("uni/tn-bank/BD-default")
	f.put("uni/tn-bank/cif-db/rsif", "tDn", "uni/tn-shop/brc-db")
	f.put("uni/tn-bank/ap-a/epg-audit/rsconsIf-db")
	f.edit(", contracts: {providers: [db]}", "")
	f.flowsAre("lost bank/audit -> shop/db tcp/5432", "lost shop/web -> shop/db tcp/5432")
}

func TestMovingABridgeDomainToAnotherVRFLosesItsFlows(t *testing.T) {
	f := converged(t, twoTiers)
	f.edit("{name: back, vrf: main}", "{name: back, vrf: other}")
	f.flowsAre("lost shop/web -> shop/db tcp/5432")
	f.cutsLiveTraffic(false)
	f.learns(dbTier, "198.51.100.10")
	f.cutsLiveTraffic(true)
}

func TestOnlyAGatewayWithEndpointsNeedsConsent(t *testing.T) {
	f := converged(t, twoTiers)
	f.learns(webTier, "192.0.2.10")
	f.edit(", {ip: 203.0.113.1/24}", "")
	f.cutsLiveTraffic(false)
	f.edit("{ip: 192.0.2.1/24}", "")
	f.cutsLiveTraffic(true)
}

func TestAPortIsInUseByItsStateOrElseByItsEndpoints(t *testing.T) {
	const state = "topology/pod-1/node-101/sys/phys-[eth1/1]/phys"
	f := converged(t, twoTiers)
	f.edit("vlan: 10", "vlan: 11")
	f.cutsLiveTraffic(false)
	host := f.learns(webTier, "192.0.2.10")
	f.cutsLiveTraffic(true)
	f.put(host + "/rscEpToPathEp-[topology/pod-1/paths-101/pathep-[eth1/2]]")
	f.cutsLiveTraffic(false)
	f.put(state, "operSt", "up")
	f.cutsLiveTraffic(true)
	f.learns(webTier, "192.0.2.11")
	f.put(state, "operSt", "down")
	f.cutsLiveTraffic(false)
}

const routed = `apic:
  tenants:
    - name: t
      vrfs: [{name: main}]
      l3outs:
        - name: wan
          vrf: main
          domain: routers
          nodes:
            - node_id: 101
              router_id: 10.0.0.1
              static_routes: [{prefix: 0.0.0.0/0, next_hops: [{ip: 198.51.100.2}]}]
              interfaces: [{port: 48, ip: 198.51.100.1/24, bgp_peers: [{ip: 198.51.100.2, remote_as: 65001}, {ip: 198.51.100.3, remote_as: 65002}]}]
`

func TestOnlyAnEstablishedPeerOrARouteInUseNeedsConsent(t *testing.T) {
	f := converged(t, routed)
	wires := &apic.Cabled{Simulator: f.apic}
	connect := func(end apic.FarEnd) {
		if err := wires.Connect(end, nil); err != nil {
			t.Fatal(err)
		}
	}
	connect(apic.BGPNeighbour(101, "t:main", "198.51.100.2"))
	for _, edit := range []struct {
		old, replacement string
		cuts             bool
	}{
		{", {ip: 198.51.100.3, remote_as: 65002}", "", false},
		{"65002", "65003", false},
		{"{ip: 198.51.100.2, remote_as: 65001}, ", "", true},
		{"65001", "65003", true},
		{"198.51.100.1/24", "198.51.100.9/24", true},
		{"{prefix: 0.0.0.0/0, next_hops: [{ip: 198.51.100.2}]}", "", false},
	} {
		f.Model(strings.Replace(routed, edit.old, edit.replacement, 1))
		f.cutsLiveTraffic(edit.cuts)
	}
	connect(apic.Cable(101, "eth1/48"))
	f.cutsLiveTraffic(true)
}

func TestFlowsSaysWhoMayTalkAndByWhichRule(t *testing.T) {
	t.Parallel()
	r := clitest.New(t)
	r.Model(twoTiers)
	flows := func(flags ...string) clitest.Result {
		return r.Run(append([]string{"flows", "--sandbox"}, flags...)...)
	}
	flows().Exits(0).Says("permitted  shop/web -> shop/db  tcp/5432  uni/tn-shop/brc-db", "not applied")
	flows("--live").Exits(0).Omits("shop/web")
	r.Converge("--sandbox")
	flows("--from", "endpoint_group=web", "--to", dbTier, "--port", "tcp/5432", "--format", "json").Exits(0).Says(`"verdict":"permitted"`, `"rule":"uni/tn-shop/brc-db"`)
	flows("--from", "shop/web", "--to", "shop/db", "--port", "tcp/22").Exits(0).Says("denied  shop/web -> shop/db  tcp/22  no contract").Omits("permitted")
	flows("--from", "shop/db", "--to", "shop/web").Exits(0).Says("No such flow")
	flows("--from", "shop/wbe").Exits(1).Says("--from picks no group")
	flows("--port", "443").Exits(1).Says("such as tcp/443")
}
