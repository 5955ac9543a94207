package gitlab_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/nacconverge/nacconverge/internal/clitest"
	"github.com/nacconverge/nacconverge/sandbox"
	"github.com/nacconverge/nacconverge/sandbox/gitlab"
)

func (p *project) stateURL() string {
	return p.gitlabServer.URL + "/api/v4/projects/" + gitlab.Project + "/terraform/state/converge"
}

func (p *project) isUnlocked() {
	p.t.Helper()
	if _, lock := p.gitlab.State("converge"); lock != "" {
		p.t.Fatalf("the lock %s is left", lock)
	}
}

// holdApply starts an apply and stops it at its first request to the APIC, when it has the lock.
func (p *project) holdApply() (kill, release func(), wait func() clitest.Result) {
	arrived, released := make(chan struct{}), make(chan struct{})
	p.apicServer.Inject(func(n int, _ *http.Request) sandbox.Fault {
		if n == 0 {
			close(arrived)
			<-released
		}
		return sandbox.NoFault
	})
	release = sync.OnceFunc(func() { close(released) })
	p.t.Cleanup(release)
	process, wait := p.Start("apply", "--auto-approve")
	<-arrived
	return func() { check(p.t, process.Kill()) }, release, wait
}

func TestLedgerOutlivesTheRunnerAndPlanOnlyReadsIt(t *testing.T) {
	p := newProject(t).inJob()
	p.Converge()
	p.isUnlocked()

	next := p.Fork()
	next.Env["CI_JOB_TOKEN"] = gitlab.DeveloperJobToken
	next.Model(strings.TrimSuffix(prod, lab))
	p.gitlabServer.ResetRequests()
	next.Run("plan").Exits(0).Says("- tenants[lab]")
	if requests := p.gitlabServer.Requests(); len(requests) != 1 || requests[0].Method != http.MethodGet {
		t.Errorf("the plan sent %v", requests)
	}
	next.Apply("--allow", "all").Exits(1).Says("403", "Maintainer")
	next.Run("plan", "--ledger-name", "dc2").Exits(0).Omits("tenants[lab]")
}

func TestTwoAppliesCannotBothWrite(t *testing.T) {
	p := newProject(t).inJob()
	_, release, wait := p.holdApply()
	p.Env["CI_JOB_ID"] = "1002"
	p.writesNothing("apply", "--auto-approve").Exits(4).Says("locked by job 1001 (maya, since ")
	p.Run("plan").Exits(0)
	release()
	wait().Exits(0)
	p.isUnlocked()
}

func TestStaleLockIsClearedByThePrintedCommand(t *testing.T) {
	p := newProject(t).inJob()
	kill, _, wait := p.holdApply()
	kill()
	wait()
	_, command, _ := strings.Cut(p.Apply().Exits(4).Stderr, "converge ledger")
	p.Run("ledger", "unlock", "job-999.OTHER").Exits(4).Says("that lock stays")
	p.Run(strings.Fields("ledger" + command)...).Exits(0).Says("Removed the lock of job 1001")
	p.Run("ledger", "unlock").Exits(0).Says("not locked")
	p.Converge()
}

func TestApplyThatLostItsLockWritesNothing(t *testing.T) {
	p := newProject(t).inJob()
	_, release, wait := p.holdApply()
	p.Run("ledger", "unlock").Exits(0)
	before := p.apic.Writes()
	release()
	wait().Exits(1).Says("removed this run's lock")
	if p.apic.Writes() != before {
		t.Error("the apply wrote without its lock")
	}
}

func TestUnreadableLedgerIsNeverAnEmptyOne(t *testing.T) {
	p := newProject(t).inJob()
	p.Run("plan", "--ledger", strings.Replace(p.stateURL(), "/42/", "/43/", 1)).Exits(1).Says("Project Not Found")
	p.Run("plan", "--ledger", strings.Replace(p.stateURL(), "/state/", "/states/", 1)).Exits(1).Says("404")
	for content, says := range map[string]string{`{"version":4,"serial":9}`: "not a converge ledger", `{"format":1,"ser`: "damaged", "": "damaged"} {
		p.gitlab.SetState("converge", []byte(content))
		p.writesNothing("apply", "--auto-approve").Exits(1).Says(says)
		p.isUnlocked()
	}
}

func TestFaultAtAnyRequestLeavesTheLedgerRight(t *testing.T) {
	t.Parallel()
	const requests = 5 // lock, load, save, save, unlock
	for _, fault := range []sandbox.Fault{sandbox.LoseReply, sandbox.DropConnection, sandbox.Unavailable, sandbox.LoginPage} {
		t.Run(string(fault), func(t *testing.T) {
			p := newProject(t).inJob()
			for at := range requests {
				p.Model("apic: {tenants: [{name: lab, description: v" + strings.Repeat("i", at) + "}]}")
				p.gitlabServer.Inject(func(n int, _ *http.Request) sandbox.Fault {
					return map[int]sandbox.Fault{at: fault}[n]
				})
				if fault == sandbox.LoginPage {
					p.Apply().Exits(1).Says("web page")
					continue
				}
				p.Apply().Exits(0)
				p.isUnlocked()
				p.Run("ledger", "list").Exits(0).Says("uni/tn-lab").Omits("owed")
			}
		})
	}
}

func TestJobTokenGoesOnlyToTheJobsOwnGitLab(t *testing.T) {
	p := newProject(t).inJob()
	elsewhere, own := p.stateURL(), p.inJob().stateURL()
	p.Run("plan", "--ledger", own).Exits(0)
	p.Run("plan", "--ledger", elsewhere).Exits(1).Says("401", "CONVERGE_LEDGER_TOKEN")

	withLogin := strings.Replace(elsewhere, "//", "//bot:"+gitlab.AccessToken+"@", 1)
	p.Run("plan", "--ledger", withLogin, "--out", "plan.json", "--log-level", "debug").Exits(0).Omits(gitlab.AccessToken)
	if strings.Contains(p.Read("plan.json"), gitlab.AccessToken) {
		t.Error("the saved plan holds the token")
	}
	p.Env["CONVERGE_LEDGER_TOKEN"] = gitlab.AccessToken
	p.writesNothing("apply", "--plan", "plan.json").Exits(4).Says("made with the ledger " + elsewhere)
	p.Run("apply", "--plan", "plan.json", "--ledger", elsewhere).Exits(0)
}

func TestForgetHandsObjectsOver(t *testing.T) {
	p := newProject(t).inJob()
	p.Converge()
	p.Run("ledger", "forget", "tenant=nobody").Exits(1).Says("nothing in the ledger")
	p.writesNothing("ledger", "forget", "tenant=lab").Exits(0).Says("uni/tn-lab", "Forgot 1 object")
	p.Run("ledger", "list", "--format", "json").Exits(0).Says(`"id":"` + bd).Omits("tn-lab")
	p.edit(lab, "")
	p.Run("plan", "--detailed-exitcode").Exits(0)

	p.Model("apic:\n  tenants:\n" + lab)
	p.writesNothing("apply", "--auto-approve", "--ledger-name", "other").Exits(4).Says("other-ledger")
	p.writesNothing("apply", "--auto-approve", "--ledger-name", "other", "--allow", "guard=other-ledger").Exits(0).Says("adopts 1 object")
}

func TestForgetDropsARoutersMemo(t *testing.T) {
	t.Parallel()
	repo := clitest.New(t)
	repo.Converge(inProject(t, "examples/quickstart/sdwan.nac.yaml"), "--sandbox")
	repo.Run("ledger", "forget", "site=101", "--sandbox").Exits(0).Says("1 driver note")
	if strings.Contains(repo.Read(".converge/sandbox/ledger.json"), "C8K-STORE-101") {
		t.Error("the ledger still knows the router")
	}
}
