package cli

import (
	"errors"
	"os"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/internal/doctor"
	"github.com/nacconverge/nacconverge/internal/run"
	"github.com/nacconverge/nacconverge/internal/simulate"
)

type doctorCommand struct {
	connectFlags
	Out string `placeholder:"FILE" env:"-" help:"Also write a report that is safe to attach to a bug: it has no names, addresses or secrets."`
}

func (c *doctorCommand) Run(a *app) (err error) {
	found, err := run.ConnectOptions(c.connectFlags).Find(a.Process, simulate.Resume)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, found.Close()) }()
	var examinations []doctor.Examination
	var checks []engine.Check
	for _, driver := range found.Drivers {
		examination := doctor.Examine(a.Context, driver, found.Session, a.Redactor)
		examinations, checks = append(examinations, examination), append(checks, examination.Checks...)
	}
	if c.Out != "" {
		content, err := doctor.Report(version(), examinations)
		if err == nil {
			err = os.WriteFile(c.Out, content, 0o666)
		}
		if err != nil {
			return err
		}
	}
	return showChecks(a, checks)
}

// showChecks returns an error if any has failed.
func showChecks(a *app, checks []engine.Check) error {
	if err := report.Checks(a.stdout, checks); err != nil || !slices.ContainsFunc(checks, engine.Check.Fails) {
		return err
	}
	return errors.New("a check has failed")
}
