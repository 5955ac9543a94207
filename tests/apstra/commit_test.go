package apstra_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/nacconverge/nacconverge/sandbox/apstra"
)

func TestBuildErrorsStopTheCommitUntilTheModelIsFixed(t *testing.T) {
	l := start(t, twoNetworks)
	l.edit(", leaf_loopback_pools: [loopbacks]", "")
	l.Apply().Exits(1).Says("blue has no leaf_loopback_pools", "dc1/routing-zones/blue: build error: No pool", modelFile+":5")
	l.hasCounts(1, 1, 0)
	l.equal("tags", len(l.simulator.Tags()), 0)

	l.blueprint(twoNetworks)
	l.Converge()
	l.hasCounts(1, 2, 2)
	l.isSettled()
}

func TestARefusedWriteFailsWithApstrasReason(t *testing.T) {
	t.Parallel()
	for name, options := range map[string]apstra.Options{
		"failed task": {}, "succeeded task": {ErrorsInSucceededTasks: true}, "plain reply": {PlainReplies: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := newLab(t, options)
			l.blueprint(twoNetworks)
			l.edit("{leaf: leaf1, vlan_id: 102}", "{leaf: pair, access_switches: [access1]}")
			l.Apply().Exits(1).Says(modelFile+":8", "is no access switch or pair below pair")
			l.hasCounts(1, 1, 0)
			l.blueprint(twoNetworks)
			l.Converge()
			l.hasCounts(1, 2, 2)
		})
	}
}

func TestATaskThatTimesOutFailsTheRun(t *testing.T) {
	l := start(t, "routing_policies: [{name: rp}]")
	l.simulator.FailNextTask("timeout")
	l.Apply().Exits(1).Says(`the status "timeout"`)
	l.Converge()
	l.hasCounts(2, 1, 0)
}

func TestAFailedCommitStaysOwed(t *testing.T) {
	l := start(t, twoNetworks)
	l.dc1.FailCommits("agent is down")
	for range 2 {
		l.Apply().Exits(1).Says("agent is down")
	}
	l.dc1.FailCommits("")
	l.writes()
	l.Converge().Says("an earlier run staged changes")
	l.equal("writes", l.writes(), []string{"PUT deploy"})
	l.hasCounts(1, 2, 2)
}

func TestFailedDevicesFailEveryRunUntilTheyRecover(t *testing.T) {
	t.Parallel()
	l := newLab(t, apstra.Options{DeployDelay: 5})
	l.blueprint(twoNetworks)
	l.dc1.FailDevices(1)
	l.Apply().Exits(1).Says("failed on 1 of")
	l.writesNothing().Exits(1).Says("failed on 1 of")

	unaware := l.Fork()
	unaware.Model(l.Read(modelFile))
	unaware.Apply().Exits(1).Says("failed on 1 of")

	l.dc1.FailDevices(0)
	l.writesNothing().Exits(0)
	l.plans()
}

func TestOnlyNewAnomaliesAreReported(t *testing.T) {
	t.Parallel()
	l := newLab(t, apstra.Options{DeployDelay: 3})
	l.blueprint(twoNetworks)
	l.dc1.Raise(apstra.Anomaly{Type: "cabling", System: "OLD1"})
	l.dc1.RaiseOnCommit(apstra.Anomaly{Type: "bgp", System: "NEW1", Actual: "a device's secret"})
	l.Apply().Exits(0).
		Says("critical bgp anomaly (system_id NEW1)").Omits("OLD1", "a device's secret")
}

func TestTheCommitMessageNamesTheGitCommit(t *testing.T) {
	l := start(t, twoNetworks)
	const sha = "0123456789abcdef0123456789abcdef01234567"
	l.Env["CI_COMMIT_SHA"] = sha
	l.Converge()
	l.equal("message", l.dc1.Revisions()[1].Description, "converge apply of git commit "+sha+": 3 created, 0 updated, 0 deleted")
}

func TestRevertingTheModelUndoesAnUnfinishedRun(t *testing.T) {
	t.Parallel()
	for _, clean := range []bool{false, true} {
		t.Run(fmt.Sprint("undone is clean=", clean), func(t *testing.T) {
			t.Parallel()
			l := newLab(t, apstra.Options{UndoneIsClean: clean})
			l.blueprint(twoNetworks)
			l.applyWith("PUT /deploy", kill)
			l.blueprint("")
			l.Converge(allowAll)
			l.hasCounts(1, 1, 0)
			l.isSettled()
		})
	}
}

func TestWorkRevertedByHandIsDoneAgain(t *testing.T) {
	t.Parallel()
	for _, restores := range []bool{false, true} {
		t.Run(fmt.Sprint("version restored=", restores), func(t *testing.T) {
			t.Parallel()
			l := newLab(t, apstra.Options{RevertRestoresVersion: restores})
			l.blueprint(twoNetworks)
			l.applyWith("PUT /deploy", kill)
			l.byHand(apstra.Username, http.MethodPost, "revert", nil)
			l.Converge()
			l.hasCounts(1, 2, 2)
			l.isSettled()
		})
	}
}

func TestANarrowedRunDoesNotCommitUnfinishedWorkOutsideIt(t *testing.T) {
	l := start(t, twoNetworks)
	l.applyWith("PUT /deploy", kill)
	l.writesNothing("--only", "virtual_network=web").Exits(4).Says("unfinished work", "dc1/virtual-networks/db")
	l.Converge("--only", "blueprint=dc1")
	l.isSettled()
}
