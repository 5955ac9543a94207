package aci_test

import (
	"testing"
	"time"

	"github.com/nacconverge/nacconverge/sandbox/apic"
)

const firstPort = "topology/pod-1/paths-101/pathep-[eth1/1]"

func failingPort(t *testing.T) *fabric {
	t.Helper()
	f := stocked(t, prod)
	f.edit("port: 1, vlan: 20", "port: 2, vlan: 20")
	f.apic.FailPort(firstPort, "Invalid Path Configuration")
	f.Apply().Exits(1).Says("F0467", "Invalid Path Configuration", "model.yaml:22", "1 failed")
	return f
}

func TestPortThatFailsToDeployStaysRedUntilItWorks(t *testing.T) {
	f := failingPort(t)
	f.plans("verify verify " + web + port1)
	f.writesNothing().Exits(1).Says("F0467")
	f.writesNothing().Exits(1)

	f.apic.FailPort(firstPort, "")
	f.writesNothing().Exits(0)
	f.plans()
}

func TestEditingAFailedPortDoesNotTurnItGreen(t *testing.T) {
	f := failingPort(t)
	f.edit("vlan: 10", "vlan: 10, description: again")
	f.Apply().Exits(1).Says("F0467")
	f.Apply().Exits(1).Says("F0467")
}

func TestFailedPortDoesNotHoldBackItsOwnFix(t *testing.T) {
	f := failingPort(t)
	f.edit("port: 1, vlan: 10", "port: 3, vlan: 10")
	f.Converge()
}

func TestFailureStopsLaterStages(t *testing.T) {
	f := stocked(t, quickstart(t))
	f.apic.FailPort(firstPort, "Invalid Path Configuration")
	f.Apply().Exits(1).Says("17 not done")
	f.exists(partners, false)
}

func TestLateFaultIsCaughtBySettle(t *testing.T) {
	t.Parallel()
	f := newFabric(t, apic.Options{FaultDelay: 300 * time.Millisecond})
	f.Model(prod)
	f.apic.FailPort(firstPort, "Invalid Path Configuration")
	f.Apply("--allow-dangling", "--settle", "1s").Exits(1).Says("F0467")
}

func TestOlderAndOperationalFaultsDoNotFailARun(t *testing.T) {
	f := adopted(t, prod, func(f *fabric) {
		f.apic.Raise(bd, apic.Fault{Code: "F0001", Type: "config", Description: "from last year"})
	})
	f.apic.Raise(tenant+"/ctx-spare", apic.Fault{Code: "F0532", Description: "port is down"})
	f.edit("arp_flooding: false", "arp_flooding: true")
	f.edit("- name: main", "- name: main\n        - name: spare")
	f.Converge().Says("F0532", "port is down").Says("F0001", "it was there before", "1 configuration fault")
}

func TestRefusalNamesTheLineAndAPICsText(t *testing.T) {
	f := stocked(t, quickstart(t))
	// The plan does not read another tenant's L3Out, even one that uses this tenant's switch and VRF.
	f.put("uni/tn-common/ctx-shared")
	f.put("uni/tn-other/out-first/rsectx", "tnFvCtxName", "shared")
	f.put("uni/tn-other/out-first/lnodep-p/rsnodeL3OutAtt-[topology/pod-1/node-101]", "rtrId", "198.51.100.98")
	f.edit("      l3outs:\n", "      l3outs:\n        - {name: second, vrf: shared, domain: routers, nodes: [{node_id: 101, router_id: 198.51.100.99}]}\n")
	f.Apply().Exits(1).Says("APIC answered 400", "rsnodeL3OutAtt-[topology/pod-1/node-101]  data/model.yaml:")
	f.exists(shop, false)
}

func TestExpectedStateIsEnforced(t *testing.T) {
	f := stocked(t, prod)
	f.edit("vrf: main", "vrf: main\n          expected_state: {maximum_major_faults: 0, minimum_health: 90}")
	f.Converge()

	f.apic.Raise(subnet, apic.Fault{Code: "F0532"})
	f.plans("verify verify " + bd)
	f.Apply().Exits(1).Says("allows 0 major faults, and there are 1")
	f.apic.Clear(subnet)
	f.put(bd+"/health", "cur", "70")
	f.Apply().Exits(1).Says("health score of 90, and it is 70")
}
