package cli

import (
	"errors"
	"time"

	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/internal/run"
)

type applyCommand struct {
	runFlags
	Plan        string         `placeholder:"FILE" help:"Apply this saved plan, without asking, if nothing has moved since it was made."`
	Snapshot    bool           `help:"First take an APIC snapshot, and note the Apstra revision."`
	AutoApprove bool           `help:"Do not ask before applying. Guarded changes still need --allow."`
	Settle      *time.Duration `placeholder:"DURATION" help:"How long to wait for late faults after each stage. The default is 5s, and 0s with --sandbox."`
}

func (c *applyCommand) Run(a *app) error {
	if err := c.Reports.MakeFolder(); err != nil {
		return err
	}
	options := c.options()
	options.Settle = c.Settle
	r := run.New(a.Process, options)
	return writeRecord(c.Reports, r, errors.Join(c.apply(a, r), r.Close()))
}

func (c *applyCommand) apply(a *app, r *run.Run) (err error) {
	if c.Plan != "" {
		err = r.PrepareSaved(c.Plan)
	} else {
		err = r.Prepare(true)
	}
	if err != nil {
		return err
	}
	if err := report.Text(a.stdout, r.Plan); err != nil {
		return err
	}
	if err := approve(a, r.Plan, c.AutoApprove || c.Plan != ""); err != nil {
		return err
	}
	if err = r.Apply(report.Progress{To: a.stderr}, c.Snapshot); r.Plan.Empty() {
		return err
	}
	return errors.Join(err, report.Result(a.stdout, r.Result))
}

// writeRecord returns the run's failure, with any of its own.
func writeRecord(reports run.Reports, r *run.Run, failure error) error {
	if reports == "" {
		return failure
	}
	record := r.Record(failure)
	record.ExitCode, record.Version = exitCode(failure), version()
	return errors.Join(failure, reports.Write("record.json", record.JSON), reports.Write("junit.xml", record.JUnit))
}
