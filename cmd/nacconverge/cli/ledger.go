package cli

import (
	"fmt"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/ledger"
	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/internal/run"
)

type ledgerCommand struct {
	List   ledgerListCommand   `cmd:"" help:"List the objects that converge owns."`
	Forget ledgerForgetCommand `cmd:"" help:"Stop owning objects, and leave them as they are on the controller."`
	Unlock ledgerUnlockCommand `cmd:"" help:"Remove the lock that a killed apply left."`
}

// storeFlags are all that the ledger commands need. They contact no controller.
type storeFlags struct {
	ledgerFlags
	CAFile string `name:"ca-file" placeholder:"FILE" help:"Further certificate authorities for the ledger's server, as PEM."`
	Config string `placeholder:"FILE" help:"The repository's settings, beside which the default ledger is kept."`
}

func (f *storeFlags) open(a *app, writing bool) (ledger.Store, error) {
	return run.LedgerOptions(f.ledgerFlags).Store(a.Process, f.Config, f.CAFile, writing)
}

func (f *storeFlags) load(a *app) (ledger.Store, *engine.Ledger, error) {
	store, err := f.open(a, false)
	if err != nil {
		return nil, nil, err
	}
	owned, err := store.Load(a.Context)
	return store, owned, err
}

type ledgerListCommand struct {
	Selectors engine.Selectors `arg:"" optional:"" name:"selector" sep:"none" help:"List only what these pick."`
	Format    string           `enum:"text,json" default:"text" env:"-" help:"How to print the list: ${enum}."`
	storeFlags
}

func (c *ledgerListCommand) Run(a *app) error {
	store, owned, err := c.load(a)
	if err != nil {
		return err
	}
	entries := ledger.List(owned, c.Selectors)
	fmt.Fprintf(a.stderr, "%s in %s\n", engine.Count(len(entries), "object"), store)
	if c.Format == "json" {
		return report.OwnedJSON(a.stdout, entries)
	}
	return report.Owned(a.stdout, entries)
}

type ledgerForgetCommand struct {
	Selectors engine.Selectors `arg:"" name:"selector" sep:"none" help:"What to forget, as in tenant=prod."`
	storeFlags
}

func (c *ledgerForgetCommand) Run(a *app) error {
	store, err := c.open(a, true)
	if err != nil {
		return err
	}
	entries, notes, err := run.Forget(a.Process, store, c.Selectors)
	if err != nil {
		return err
	}
	if err := report.Owned(a.stdout, entries); err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "Forgot %s and %s. The controllers are untouched.\nThe next apply adopts again whatever is still in the model.\n",
		engine.Count(len(entries), "object"), engine.Count(notes, "driver note"))
	return err
}

type ledgerUnlockCommand struct {
	ID string `arg:"" optional:"" help:"Remove the lock only if it has this id, which a refused apply prints."`
	storeFlags
}

func (c *ledgerUnlockCommand) Run(a *app) error {
	store, err := c.open(a, true)
	if err != nil {
		return err
	}
	holder, err := store.Break(a.Context, c.ID)
	switch {
	case err != nil:
	case holder == "":
		_, err = fmt.Fprintln(a.stdout, "The ledger is not locked.")
	default:
		_, err = fmt.Fprintf(a.stdout, "Removed the lock of %s.\n", report.Plain(holder))
	}
	return err
}
