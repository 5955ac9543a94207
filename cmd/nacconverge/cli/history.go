package cli

import (
	"fmt"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/report"
)

type historyCommand struct {
	Format string `enum:"text,json" default:"text" env:"-" help:"How to print the runs: ${enum}."`
	storeFlags
}

func (c *historyCommand) Run(a *app) error {
	store, owned, err := c.load(a)
	if err != nil {
		return err
	}
	fmt.Fprintf(a.stderr, "%s in %s\n", engine.Count(len(owned.Runs), "run"), store)
	if c.Format == "json" {
		return report.HistoryJSON(a.stdout, owned.Runs)
	}
	return report.History(a.stdout, owned.Runs)
}
