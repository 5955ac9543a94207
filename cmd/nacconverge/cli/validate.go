package cli

import (
	"errors"
	"fmt"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/internal/run"
)

type validateCommand struct {
	modelFlags
	policyFlags
	reportFlags
	offlineFlags
	Fix bool `env:"-" help:"First rewrite the keys of older netascode releases, in the files themselves."`
}

func (c *validateCommand) Run(a *app) error {
	if err := c.Reports.MakeFolder(); err != nil {
		return err
	}
	if c.Fix {
		fixed, err := run.ModelOptions(c.modelFlags).Fix(true)
		for _, change := range fixed {
			fmt.Fprintln(a.stdout, "fixed:", report.Plain(change.String()))
		}
		if err != nil {
			return err
		}
	}
	graph, verdict, err := run.Validate(a.Process, run.ModelOptions(c.modelFlags), c.policyOptions())
	a.show(verdict.Warnings)
	if err == nil {
		err = showVerdict(a, graph, verdict)
	} else if exitCode(err) == exitInvalid {
		if fixable, _ := run.ModelOptions(c.modelFlags).Fix(false); len(fixable) > 0 {
			fmt.Fprintf(a.stderr, "converge validate --fix would rewrite %s from older releases.\n", engine.Count(len(fixable), "key"))
		}
	}
	return errors.Join(err, c.Reports.WriteQuality(a.Process, verdict, err))
}

func showVerdict(a *app, graph *engine.Graph, verdict *engine.Plan) error {
	if err := errors.Join(report.Unset(a.stdout, graph.UnsetSecrets()), report.Findings(a.stdout, verdict.Policies, verdict.Findings)); err != nil {
		return err
	}
	if verdict.Denied() {
		return &engine.RefusedError{Reason: "a policy denies this model"}
	}
	objects := 0
	for _, part := range graph.Parts {
		objects += len(part.Objects)
	}
	_, err := fmt.Fprintf(a.stdout, "The model is valid: %s in %s.\n", engine.Count(objects, "object"), engine.Count(len(graph.Model.Files), "file"))
	return err
}
