package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// Status is what became of a change.
type Status string

// A change is Pending until it is attempted, and only Verified counts as success.
const (
	Pending  Status = "pending"
	Written  Status = "written"
	Verified Status = "verified"
	Failed   Status = "failed"
)

// Outcome is one change and what became of it.
type Outcome struct {
	Controller string
	Change     *Change
	Status     Status
	// Message says why the change failed, in the controller's words where it gave any.
	Message string
}

// Result is what an apply did, whether or not it succeeded.
type Result struct {
	// Outcomes has one entry for each change of the plan, in running order.
	Outcomes []*Outcome
	// Differences are the changes that a plan made after the last write still has.
	Differences []*Change
	// Caveats are sentences about what the run left unseen.
	Caveats []string
	// Converged is set if the network has been seen to match the model.
	Converged bool
	Notes     []Note
	Snapshots []Snapshot
	Started   time.Time
	Finished  time.Time
}

// Count returns how many changes ended with each status.
func (r *Result) Count() map[Status]int {
	counts := map[Status]int{}
	for _, outcome := range r.Outcomes {
		counts[outcome.Status]++
	}
	return counts
}

// Observer follows an apply. Calls never overlap.
type Observer interface {
	Started(controller string, transaction Transaction)
	Progress(message string)
	// Finished gets the outcomes of the transaction's changes.
	Finished(controller string, transaction Transaction, outcomes []*Outcome, took time.Duration)
}

// ApplyOptions shape an apply.
type ApplyOptions struct {
	Ledger   Saver
	Observer Observer
	// Snapshot keeps a point to go back to on each controller that will change and can.
	Snapshot bool
}

// Apply runs the plan. It returns nil only if every change was verified and a second plan is empty.
// The result is never nil. A plan that a policy or guard stops gives a RefusedError before any write.
func (r *Run) Apply(ctx context.Context, options ApplyOptions) (*Result, error) {
	result := &Result{Started: time.Now(), Caveats: r.Plan.Caveats}
	defer func() { result.Finished = time.Now() }()
	writer := &ledgerWriter{ledger: r.ledger, saver: options.Ledger}
	var journals []*Journal
	for _, c := range r.controllers {
		journals = append(journals, newJournal(c, writer, result, options.Observer))
	}
	if err := cmp.Or(r.Plan.MissingSecrets(), r.Plan.Refusal()); err != nil {
		return result, err
	}
	if options.Snapshot {
		if err := r.snapshot(ctx, result); err != nil {
			return result, err
		}
	}

	for _, journal := range journals {
		journal.adopt()
	}
	err := applyAll(ctx, journals)
	if err == nil {
		err = unverified(result)
	}
	if err == nil && !r.Plan.Empty() {
		err = r.confirm(ctx, journals, result)
	}
	result.Converged = err == nil
	// The old PATHs stay while any delete is left undone, so that it still needs consent.
	if (r.ledger.Paths == nil || err == nil && !r.selection.hidesRemovals.Load()) && !slices.Equal(r.ledger.Paths, r.options.Paths) {
		r.ledger.Paths, writer.dirty = r.options.Paths, true
	}
	return result, errors.Join(err, writer.save(ctx))
}

// Refusal returns a RefusedError if a policy or guard stops the plan.
func (p *Plan) Refusal() error {
	switch {
	case p.Denied():
		return &RefusedError{"a policy denies this plan; nothing was written"}
	case p.Refused():
		return &RefusedError{"a guard refuses this plan; nothing was written"}
	case p.NeedsConsent():
		var consent []string
		for _, guard := range p.Guards {
			if guard.waits() {
				consent = append(consent, guard.Allow...)
			}
		}
		return &RefusedError{"this plan needs consent, so nothing was written; give it with " + AllowFlags(unique(consent))}
	}
	return nil
}

func (r *Run) snapshot(ctx context.Context, result *Result) error {
	for _, c := range r.controllers {
		snapshotter, able := c.session.(Snapshotter)
		if !able || len(c.transactions) == 0 {
			continue
		}
		snapshot, err := snapshotter.Snapshot(ctx)
		if err != nil {
			return fmt.Errorf("%s: taking a snapshot: %w", c.name, err)
		}
		snapshot.Controller = c.name
		result.Snapshots = append(result.Snapshots, snapshot)
	}
	return nil
}

func applyAll(ctx context.Context, journals []*Journal) error {
	for _, journal := range journals {
		for _, transaction := range journal.controller.transactions {
			if err := journal.run(ctx, transaction); err != nil {
				return fmt.Errorf("%s: %s: %w", journal.controller.name, transaction.Name, err)
			}
		}
	}
	return nil
}

func unverified(result *Result) error {
	if missing := len(result.Outcomes) - result.Count()[Verified]; missing > 0 {
		return fmt.Errorf("%d of %d changes could not be verified", missing, len(result.Outcomes))
	}
	return nil
}
