package cli

import (
	"errors"
	"io"

	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/internal/run"
)

type statusCommand struct {
	readFlags
	reportFlags
}

func (c *statusCommand) Run(a *app) (err error) {
	if err := c.Reports.MakeFolder(); err != nil {
		return err
	}
	r := run.New(a.Process, c.options())
	defer func() { err = errors.Join(err, r.Close()) }()
	if err := r.Prepare(false); err != nil {
		return err
	}
	checks, err := r.Health(a.Context)
	if err != nil {
		return err
	}
	return errors.Join(showChecks(a, checks), c.Reports.Write("junit.xml", func(to io.Writer) error { return report.ChecksJUnit(to, checks) }))
}
