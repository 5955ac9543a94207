package cli

import (
	"errors"
	"fmt"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/report"
)

type validateCommand struct {
	modelFlags
	policyFlags
	reportFlags
	offlineFlags
}

// offlineFlags are the shared flags that mean nothing without a controller. They are
// accepted so that one set of flags serves every job of a pipeline.
type offlineFlags struct {
	Allow         []string `hidden:"" sep:"none"`
	ResendSecrets []string `hidden:"" sep:"none"`
	Ledger        string   `hidden:""`
	LedgerName    string   `hidden:""`
	CAFile        string   `hidden:"" name:"ca-file"`
	Sandbox       bool     `hidden:""`
	AllowDangling bool     `hidden:""`
}

func (c *validateCommand) Run(a *app) error {
	if err := c.makeFolder(); err != nil {
		return err
	}
	verdict := &engine.Plan{}
	err := c.validate(a, verdict)
	return errors.Join(err, c.writeQuality(a, verdict, err))
}

// validate leaves the warnings and the findings in verdict.
func (c *validateCommand) validate(a *app, verdict *engine.Plan) error {
	w, err := c.readSettings()
	if err != nil {
		return err
	}
	judge, err := c.startPolicies(a, w.settings, true)
	if err != nil {
		return err
	}
	defer judge.close()
	if err := w.readModel(c.NonStrict); err != nil {
		return err
	}
	a.show(w.graph.Warnings)
	verdict.Warnings = w.graph.Warnings
	if err := judge.check(a, w.graph, verdict); err != nil {
		return err
	}
	if err := errors.Join(report.Unset(a.stdout, w.graph.UnsetSecrets()), report.Findings(a.stdout, verdict.Policies, verdict.Findings)); err != nil {
		return err
	}
	if verdict.Denied() {
		return &engine.RefusedError{Reason: "a policy denies this model"}
	}
	objects := 0
	for _, part := range w.graph.Parts {
		objects += len(part.Objects)
	}
	_, err = fmt.Fprintf(a.stdout, "The model is valid: %s in %s.\n", engine.Count(objects, "object"), engine.Count(len(w.graph.Model.Files), "file"))
	return err
}
