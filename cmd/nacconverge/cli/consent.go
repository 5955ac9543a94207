package cli

import (
	"fmt"

	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/internal/run"
)

type consentCommand struct {
	Plan string `arg:"" help:"A plan that was saved with plan --out."`
	Out  string `required:"" env:"-" placeholder:"FILE" help:"Where to save the plan with the consent, for apply --plan."`
}

func (c *consentCommand) Run(a *app) error {
	lifted, err := run.Consent(c.Plan, c.Out)
	if err != nil {
		return err
	}
	if len(lifted) == 0 {
		fmt.Fprintln(a.stdout, "The plan needs no consent.")
	}
	for _, guard := range lifted {
		fmt.Fprintln(a.stdout, report.Plain("Consent is given for "+guard.Name+": "+guard.Message))
	}
	return nil
}
