package clitest

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
)

// Ability is something that a controller can do beyond plan and apply.
type Ability string

// The abilities that the suite has cases for.
const (
	Import Ability = "import"
	Pull   Ability = "pull"
	Undo   Ability = "undo"
	Status Ability = "status"
	Doctor Ability = "doctor"
)

func (s Suite) caseFor(ability Ability) func(*testing.T, []*cleanRun) {
	return map[Ability]func(*testing.T, []*cleanRun){
		Import: s.importPlansNothing, Pull: s.pullPlansNothing, Undo: s.undoGoesBack, Status: s.statusLooks, Doctor: s.doctorPasses,
	}[ability]
}

func (s Suite) importPlansNothing(t *testing.T, runs []*cleanRun) {
	subject := s.after(t, runs)
	newcomer := subject.Fork()
	written := newcomer.Run("import").Exits(0).Says("They match what was read").Stdout
	newcomer.Run("import").Exits(1).Says("exists, so nothing was written")
	newcomer.Run("import", "--out", "again").Exits(0)
	for line := range strings.Lines(written) {
		if name, isFile := strings.CutPrefix(strings.TrimSpace(line), "data/"); isFile && newcomer.Read("data/"+name) != newcomer.Read("again/"+name) {
			t.Errorf("a second import gives another %s", name)
		}
	}
	newcomer.Converge("--rebind").Says("No changes")
	subject.wroteNothing(runs[0])
}

func (s Suite) pullPlansNothing(t *testing.T, runs []*cleanRun) {
	subject := s.after(t, runs)
	subject.Run("pull").Exits(0).Says("Patched 0 files, and left 0 differences")
	s.Drift(subject)
	subject.Run("pull").Exits(0).Says("Patched 1 file, and left 0 differences")
	for _, step := range Steps(subject.Plan()) {
		if !strings.HasPrefix(step, "push") && !strings.HasPrefix(step, "verify") {
			t.Errorf("the plan would still %s", step)
		}
	}
}

// rememberSecrets puts a run's secrets in the environment, where an undo finds them.
func (s Subject) rememberSecrets(run *cleanRun) {
	for i, secret := range run.Secrets {
		s.Env["EARLIER_"+run.Name+strings.Repeat("_", i)] = secret
	}
}

// History returns the runs, newest first.
func (r *Repo) History(flags ...string) (runs []engine.PastRun) {
	r.t.Helper()
	for line := range strings.Lines(r.Run(append([]string{"history", "--format", "json"}, flags...)...).Exits(0).Stdout) {
		runs = append(runs, engine.PastRun{})
		r.check(json.Unmarshal([]byte(line), &runs[len(runs)-1]))
	}
	return runs
}

// Undo runs undo without a prompt, whatever its outcome.
func (r *Repo) Undo(args ...string) Result {
	r.t.Helper()
	return r.Run(append([]string{"undo", "--auto-approve"}, args...)...)
}

func (s Suite) undoGoesBack(t *testing.T, runs []*cleanRun) {
	subject := s.after(t, runs)
	for i, run := range runs[1:] {
		subject.rememberSecrets(runs[i])
		subject.rememberSecrets(run)
		subject.Model(run.Model)
		subject.Apply(sweepFlags...).Exits(0)
		subject.Undo().Exits(0)
		subject.isAsAfter(runs[i])
		subject.Run("plan", "--detailed-exitcode").Exits(2).Says("undone by run")
		subject.Apply(sweepFlags...).Exits(4).Says("Needs consent (undone)")
		subject.Undo().Exits(0)
		subject.isAsAfter(run)
		subject.Run("plan", "--detailed-exitcode").Exits(0)
	}
	if history := subject.History(); len(history) != 3*len(runs)-2 || history[0].Undoes != history[1].Number {
		t.Errorf("the history is %+v", history)
	}
}

func (s Suite) statusLooks(t *testing.T, runs []*cleanRun) {
	subject := s.after(t, runs)
	subject.Run("status", "--reports", "reports").Exits(0)
	subject.Model(runs[1].Model)
	before := subject.ledger()
	subject.Run("status")
	subject.wroteNothing(runs[0])
	if subject.ledger() != before || !strings.Contains(subject.Read("reports/junit.xml"), `failures="0"`) {
		t.Error("it changed the ledger, or reported a failure")
	}
}

func (s Suite) doctorPasses(t *testing.T, runs []*cleanRun) {
	subject := s.after(t, runs)
	subject.Run("doctor", "--out", "report.json").Exits(0).Says("pass           " + s.Controller)
	subject.wroteNothing(runs[0])
	report := subject.Read("report.json")
	for _, private := range append([]string{strings.TrimPrefix(subject.Server.URL, "https://")}, runs[0].Names...) {
		if strings.Contains(report, private) {
			t.Errorf("the report holds %q", private)
		}
	}
}
