package cli

import (
	"errors"
	"fmt"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/internal/run"
)

type undoCommand struct {
	Number uint   `arg:"" optional:"" name:"run" help:"The run's number in converge history. The default is the last one that wrote."`
	Config string `placeholder:"FILE" help:"The repository's settings."`
	policyFlags
	ledgerFlags
	reportFlags
	planFlags
	writeFlags
}

func (c *undoCommand) Run(a *app) error {
	if err := c.Reports.MakeFolder(); err != nil {
		return err
	}
	shared := runFlags{modelFlags{Config: c.Config}, c.policyFlags, c.ledgerFlags, c.reportFlags, c.planFlags}
	r := run.New(a.Process, c.timed(shared.options()))
	err := r.PrepareUndo(int(c.Number))
	if err == nil {
		err = c.carryOut(a, r, c.AutoApprove)
	}
	return writeRecord(c.Reports, r, errors.Join(err, r.Close()))
}

// undoFailure takes back a run that its own writes have made fail, and says how that went.
func undoFailure(a *app, failed *run.Run) error {
	switch {
	case failed.Result == nil || failed.Result.Run == 0:
		return nil
	case !failed.Result.Caused || a.Context.Err() != nil:
		return fmt.Errorf("nothing was undone, since the run's own writes are not known to be the cause; to go back, run converge undo %d", failed.Result.Run)
	}
	fmt.Fprintf(a.stdout, "\nUndoing run %d.\n", failed.Result.Run)
	r := failed.Undo()
	err := r.PrepareUndo(failed.Result.Run)
	if err == nil {
		// What goes is what the run has only just made.
		r.Plan.Allow(engine.GuardConsent(engine.GuardLiveTraffic))
		err = (&writeFlags{}).carryOut(a, r, true)
	}
	if err = errors.Join(err, r.Close()); err != nil {
		// The run has failed, whatever stopped its undo.
		return errors.New(err.Error() + "\nthe network is NOT back as it was: the undo did not succeed")
	}
	return fmt.Errorf("the network is back as it was before run %d: the undo was verified", failed.Result.Run)
}
