package apstra_test

import (
	"os"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/internal/clitest"
	"github.com/nacconverge/nacconverge/sandbox"
	"github.com/nacconverge/nacconverge/sandbox/apstra"
)

func (l *lab) endsWith(result clitest.Result, text string) {
	l.t.Helper()
	output := strings.TrimSpace(result.Stdout)
	if last := output[strings.LastIndex(output, "\n")+1:]; !strings.Contains(last, text) {
		l.t.Fatalf("the last line lacks %q:\n%s", text, result.Output())
	}
}

func TestASwitchThatFailsInAnyModeFailsTheRun(t *testing.T) {
	t.Parallel()
	for _, mode := range []apstra.DeployMode{apstra.Drain, apstra.Ready} {
		t.Run(string(mode), func(t *testing.T) {
			l := start(t, twoNetworks)
			l.dc1.SetDeployMode(mode, "access1")
			l.dc1.FailDevices(1)
			l.Apply().Exits(1).Says("failed on 1 of the blueprint's devices (access1)")
			l.writesNothing().Exits(1).Says("(access1)")
			l.dc1.FailDevices(0)
			l.Converge()
		})
	}
}

func TestTheLastLineNamesSwitchesThatAreNotInDeployMode(t *testing.T) {
	t.Parallel()
	for _, mode := range []apstra.DeployMode{apstra.Ready, apstra.Undeploy, apstra.Unassigned} {
		t.Run(string(mode), func(t *testing.T) {
			l := start(t, twoNetworks)
			l.dc1.SetDeployMode(mode)
			const none = "No switch of dc1 is in deploy mode"
			l.endsWith(l.Apply().Exits(0), none)
			l.endsWith(l.Run("plan").Exits(0), none)
			l.dc1.SetDeployMode(apstra.Deploy, "leaf2", "leaf3", "sandbox-spine")
			l.endsWith(l.writesNothing().Exits(0), "Deploy mode is off on 2 of the devices of dc1")
			l.dc1.SetDeployMode(apstra.Drain, "leaf1", "access1")
			l.writesNothing().Exits(0).Omits("eploy mode")
		})
	}
}

func TestASwitchChangedAtItsConsoleIsNoMatch(t *testing.T) {
	l := start(t, twoNetworks)
	other, _ := l.simulator.AddBlueprint("dc2")
	l.Apply().Exits(0)
	l.dc1.ChangeAtConsole("leaf2")
	l.Run("plan", "--detailed-exitcode").Exits(2).Says("changed outside Apstra (leaf2)")

	l.Write("data/dc2.yaml", "apstra: {blueprints: [{name: dc2, routing_policies: [{name: rp}]}]}")
	l.Apply().Exits(1).Says("changed outside Apstra (leaf2)")
	l.equal("policies of the next blueprint", len(other.Deployed().Policies), 2)

	l.dc1.UndoConsoleChanges()
	l.writesNothing().Exits(0)
}

func TestACommitOverAConsoleChangeNeedsConsent(t *testing.T) {
	t.Parallel()
	for kept, code := range map[bool]int{false: 0, true: 1} {
		l := newLab(t, apstra.Options{CommitsKeepDeviations: kept})
		l.blueprint(twoNetworks)
		l.dc1.ChangeAtConsole("leaf1")
		l.needs("changed-since")
		l.Apply("--allow=guard=changed-since").Exits(code)
		l.hasCounts(1, 2, 2)
	}
}

func TestAConsoleChangeDuringTheRunIsNotOverwritten(t *testing.T) {
	t.Parallel()
	for request, code := range map[string]int{"POST /api/design/tags": 4, "POST /virtual-networks": 4, "DELETE /api/design/tags": 1} {
		t.Run(request, func(t *testing.T) {
			l := start(t, twoNetworks)
			l.applyWith(request, func(*os.Process) sandbox.Fault {
				l.dc1.ChangeAtConsole("leaf1")
				return sandbox.NoFault
			}).Exits(code)
			l.equal("the change is there", l.dc1.HasConsoleChange("leaf1"), true)
		})
	}
}

func TestANewAnomalyOfConfigurationFailsTheRun(t *testing.T) {
	l := start(t, twoNetworks)
	l.dc1.RaiseOnCommit(apstra.Anomaly{Type: "blueprint_rendering", System: "NEW1", Actual: "a device's secret"})
	l.Apply().Exits(1).Says("does not run what was committed", "NEW1").Omits("a device's secret")
	l.writesNothing().Exits(1).Says("NEW1")
}
