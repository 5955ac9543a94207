package apstra_test

import (
	"fmt"
	"net/http"
	"os"
	"testing"

	"github.com/nacconverge/nacconverge/sandbox"
	"github.com/nacconverge/nacconverge/sandbox/apstra"
)

func startWith(t *testing.T, options apstra.Options, content string) *lab {
	t.Parallel()
	l := newLab(t, options)
	l.blueprint(content)
	return l
}

func TestServerGivesAnUnboundNetworksAddressesOnlyInItsConfigGraph(t *testing.T) {
	start(t, `
routing_zones: [{name: blue}]
virtual_networks: [{name: web, routing_zone: blue, ipv4_subnet: 10.1.0.0/24, ipv4_virtual_gateway: 10.1.0.1}]`).Converge()
}

func TestServerDropsComments(t *testing.T) {
	l := startWith(t, apstra.Options{DropComments: true, TaskDelay: 2}, twoNetworks)
	l.Converge()
	l.edit("vlan_id: 10", "vlan_id: 20")
	l.dc1.FailCommits("not now")
	l.Apply().Exits(1).Says("not now")
	l.dc1.FailCommits("")
	l.Converge()
	l.edit("vlan_id: 20", "vlan_id: 30")
	l.applyWith("PUT /virtual-networks", func(*os.Process) sandbox.Fault {
		l.stagePolicy("admin", "theirs")
		return sandbox.NoFault
	}).Exits(4)
}

func TestServerHasAnsiblesLockInsideTheBlueprint(t *testing.T) {
	l := start(t, twoNetworks)
	l.byHand("admin", http.MethodPost, "tags", body{"label": "blueprint " + l.dc1.ID() + " locked"})
	l.check(l.dc1.Commit("admin"))
	l.writesNothing().Exits(4).Says("other automation holds")
}

func TestServerKeepsOthersOutBeforeTheFirstWrite(t *testing.T) {
	l := start(t, twoNetworks)
	l.applyWith("POST /security-zones", func(*os.Process) sandbox.Fault {
		if _, err := l.dc1.Do("ansible", http.MethodPost, "tags", body{"label": "theirs"}); err == nil {
			t.Error("another user could write")
		}
		return sandbox.NoFault
	}).Exits(0)
	l.isSettled()
}

func TestServerStillShowsAnEarlierCommitsFailure(t *testing.T) {
	l := startWith(t, apstra.Options{OldOutcomes: true, DeployDelay: 6}, twoNetworks)
	l.dc1.FailCommits("an old failure")
	l.Apply().Exits(1)
	l.dc1.FailCommits("")
	l.edit("vlan_id: 101", "vlan_id: 201")
	l.Converge()
}

func TestServerListsLocksAndCancelledTasks(t *testing.T) {
	l := start(t, twoNetworks)
	l.dc1.FailCommits("not now")
	l.Apply().Exits(1)
	l.dc1.FailCommits("")
	l.byHand("admin", http.MethodPut, "lock-blueprint", nil)
	l.byHand("admin", http.MethodPut, "unlock-blueprint", nil)
	l.simulator.FailNextTask("cancelled")
	if _, err := l.dc1.Do("admin", http.MethodPost, "tags", body{"label": "never"}); err == nil {
		t.Fatal("the task was not cancelled")
	}
	l.Converge()
}

func TestServerIsBlockedByAnotherTask(t *testing.T) {
	l := start(t, twoNetworks)
	l.applyWith("POST /virtual-networks", func(*os.Process) sandbox.Fault {
		l.dc1.BlockWrites(3)
		return sandbox.NoFault
	}).Exits(0)
	l.plans()
}

func TestServerHasNoRevisions(t *testing.T) {
	startWith(t, apstra.Options{NoRevisions: true}, twoNetworks).Apply("--snapshot").Exits(0).Says("apstra: none")
}

func TestServerLacksTheDeprecatedLogin(t *testing.T) {
	startWith(t, apstra.Options{NoOldLogin: true}, twoNetworks).Converge()
}

func TestServerKeepsTheRevisionOfASnapshot(t *testing.T) {
	l := start(t, twoNetworks)
	l.Apply("--snapshot").Exits(0)
	pinNext := func(i int) {
		l.stagePolicy("admin", fmt.Sprint("p", i))
		l.check(l.dc1.Commit("admin"))
		l.byHand("admin", http.MethodPost, fmt.Sprint("revisions/", l.dc1.Deployed().Version, "/keep"), body{})
	}
	for i := range 24 {
		pinNext(i)
	}
	l.equal("the oldest revision", l.dc1.Revisions()[0].ID, "1")
	l.edit("vlan_id: 101", "vlan_id: 201")
	l.Converge()
	l.edit("vlan_id: 201", "vlan_id: 101")
	l.Apply("--snapshot").Exits(0).Says("could not be pinned")
}
