package cli

import (
	"cmp"
	"errors"
	"io"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/internal/run"
)

type planCommand struct {
	runFlags
	Out              string `placeholder:"FILE" help:"Save the plan, for apply --plan. It holds no secret."`
	Format           string `enum:"text,json,markdown,html" default:"text" help:"How to print the plan: ${enum}."`
	DetailedExitcode bool   `help:"Exit with 2 if there are changes."`
	Note             bool   `help:"Keep the plan in a note on the job's merge request, if CONVERGE_GITLAB_TOKEN is set."`
}

func (c *planCommand) Run(a *app) error {
	if err := c.Reports.MakeFolder(); err != nil {
		return err
	}
	options := c.options()
	options.OnlyShown = c.Out == ""
	r := run.New(a.Process, options)
	err := r.Prepare(false)
	var plan *engine.Plan
	var view *report.View
	if err == nil {
		plan, view = r.Plan, report.Of(r.Plan)
		if err = c.print(a, view); c.Out != "" {
			err = errors.Join(err, r.Save(c.Out))
		}
	}
	failure := errors.Join(err, r.Close(), c.Reports.WritePlan(view))
	if err = errors.Join(failure, c.Reports.WriteQuality(a.Process, cmp.Or(plan, &engine.Plan{}), failure)); c.Note {
		err = errors.Join(err, r.KeepNote(view, failure))
	}
	switch {
	case err != nil:
		return err
	case plan.Denied():
		return plan.Refusal()
	case c.DetailedExitcode && (!plan.Empty() || plan.Refused() || plan.Postponed):
		return errChangesPending
	}
	return nil
}

func (c *planCommand) print(a *app, view *report.View) error {
	if c.Format == "text" {
		return view.Text(a.stdout)
	}
	formats := map[string]func(io.Writer) error{"json": view.JSON, "markdown": view.Markdown, "html": view.HTML}
	return formats[c.Format](a.stdout)
}
