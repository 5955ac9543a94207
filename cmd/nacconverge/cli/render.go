package cli

import (
	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/internal/run"
	"github.com/nacconverge/nacconverge/schema"
)

type renderCommand struct {
	modelFlags
	offlineFlags
	Policy      []string `hidden:"" sep:"none"`
	ShowSecrets bool     `help:"Print secret values as they are."`
}

func (c *renderCommand) Run(a *app) error {
	w, err := run.ModelOptions(c.modelFlags).Load()
	if err != nil {
		return err
	}
	var missing schema.Problems
	for _, secret := range w.Graph.UnsetSecrets() {
		missing = append(missing, schema.Problem{Pos: secret.Source, Message: schema.UnsetMessage(secret.Variable)})
	}
	if c.ShowSecrets && missing != nil {
		return missing.Err()
	}
	a.show(w.Graph.Warnings)
	return report.Objects(a.stdout, w.Graph, w.Only, c.ShowSecrets)
}
