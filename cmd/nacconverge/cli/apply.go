package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/user"
	"strings"
	"time"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/report"
)

const defaultSettle = 5 * time.Second

type applyCommand struct {
	runFlags
	Plan        string         `placeholder:"FILE" help:"Apply this saved plan, without asking, if nothing has moved since it was made."`
	Snapshot    bool           `help:"First take an APIC snapshot, and note the Apstra revision."`
	AutoApprove bool           `help:"Do not ask before applying. Guarded changes still need --allow."`
	Settle      *time.Duration `placeholder:"DURATION" help:"How long to wait for late faults after each stage. The default is 5s, and 0s with --sandbox."`
}

// application is an apply, as far as it got.
type application struct {
	preparedRun
	started time.Time
	saved   *engine.SavedPlan
	result  *engine.Result
}

func (c *applyCommand) Run(a *app) error {
	if err := c.makeFolder(); err != nil {
		return err
	}
	run := &application{started: time.Now()}
	err := errors.Join(c.apply(a, run), run.close())
	if c.Reports == "" {
		return err
	}
	record := c.record(a, run, err)
	return errors.Join(err, c.write("record.json", record.JSON), c.write("junit.xml", record.JUnit))
}

func (c *applyCommand) apply(a *app, run *application) (err error) {
	if c.Plan != "" {
		err = c.prepareSaved(a, run)
	} else {
		err = c.prepare(a, &run.preparedRun, engine.SessionOptions{Settle: c.settle()}, true)
	}
	if err != nil {
		return err
	}
	if err := report.Text(a.stdout, run.Plan); err != nil {
		return err
	}
	if err := c.approve(a, run.Plan); err != nil {
		return err
	}
	options := engine.ApplyOptions{Ledger: run.store, Observer: report.Progress{To: a.stderr}, Snapshot: c.Snapshot}
	if run.result, err = run.Apply(a.ctx, options); run.Plan.Empty() {
		return err
	}
	return errors.Join(err, report.Result(a.stdout, run.result))
}

func (c *applyCommand) record(a *app, run *application, failure error) *report.Record {
	record := report.NewRecord(&engine.Plan{}, &engine.Result{})
	if run.Run != nil {
		record = report.NewRecord(run.Plan, cmp.Or(run.result, &engine.Result{}))
		record.Ledger, record.Controllers = run.store.String(), run.Identities()
	}
	record.ExitCode, record.Error = exitCode(failure), a.message(failure)
	record.User, record.Job, record.Commit, record.Version = cmp.Or(a.job.User, localUser()), a.job.URL, gitCommit(), version()
	record.Started, record.Finished, record.Allow = run.started.UTC(), time.Now().UTC(), c.Allow.Strings()
	if run.saved != nil {
		record.SavedPlan = run.saved.Checksum
	}
	return record
}

func localUser() string {
	if current, err := user.Current(); err == nil {
		return current.Username
	}
	return fmt.Sprint("uid ", os.Getuid())
}

func (c *applyCommand) settle() time.Duration {
	switch {
	case c.Settle != nil:
		return *c.Settle
	case c.Sandbox:
		return 0
	}
	return defaultSettle
}

// approve asks the person at the terminal. Consent to guarded changes takes another
// word than yes, so that habit cannot give it.
func (c *applyCommand) approve(a *app, plan *engine.Plan) error {
	if err := plan.MissingSecrets(); err != nil {
		return err
	}
	refusal := plan.Refusal()
	switch {
	case c.AutoApprove, c.Plan != "", plan.Empty() && refusal == nil, plan.Denied(), plan.Refused():
		return refusal
	case !isTerminal(os.Stdin) && refusal != nil:
		return refusal
	case !isTerminal(os.Stdin):
		return errors.New("there is no terminal to ask for approval; pass --auto-approve")
	}
	question, word := "Apply this plan?", "yes"
	if plan.NeedsConsent() {
		question, word = "Apply this plan, with the changes that need consent?", "allow"
	}
	fmt.Fprintf(a.stderr, "\n%s Type %s to go on: ", question, word)
	answer, err := readLine(a.ctx)
	if err != nil || answer != word {
		return errors.New("not approved; nothing was written")
	}
	everything, err := engine.ParseSelector("all")
	plan.Allow(engine.Selectors{everything})
	return err
}

// readLine gives up when the run is interrupted.
func readLine(ctx context.Context) (string, error) {
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		typed <- strings.TrimSpace(line)
	}()
	select {
	case line := <-typed:
		return line, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
