package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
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
	// Down lists what was up before a write and is not now.
	Down []Check
	// Caused is set if the run failed because of its own writes, and not of an offline device, an older fault or a read.
	Caused bool
	// Run is the number under which the history has the run, or 0.
	Run int
	// Converged is set if the network has been seen to match the model.
	Converged bool
	Notes     []Note
	Snapshots []Snapshot
	Started   time.Time
	Finished  time.Time

	unread []string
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
	// Author is called only if the run enters the history.
	Author func() Author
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
	if r.Graph.isPartial() {
		return result, errPartial
	}
	if err := cmp.Or(r.Plan.MissingSecrets(), r.Plan.Refusal()); err != nil {
		return result, err
	}
	if options.Snapshot {
		if err := r.snapshot(ctx, result); err != nil {
			return result, err
		}
	}

	for _, c := range r.controllers {
		c.stretchSecrets()
	}
	past := &PastRun{}
	r.ledger.open = true
	if !r.Plan.Empty() {
		var err error
		if past, err = r.beginRun(ctx, options.Author()); err != nil {
			return result, err
		}
		result.Run, writer.dirty = past.Number, true
	}
	for _, journal := range journals {
		journal.adopt()
		journal.noteUndone(r.undo, past.Number)
	}
	err := applyAll(ctx, journals)
	if err == nil {
		err = unverified(result)
	}
	if err == nil && !r.Plan.Empty() {
		err = r.confirm(ctx, journals, result)
	}
	result.Converged, result.Caveats = err == nil, slices.Concat(result.Caveats, result.unread)
	past.end(result, err)
	for _, journal := range journals {
		if ctx.Err() == nil { // Seals only save time, so a cancel does not wait for them.
			journal.sealSecrets()
		}
	}
	writer.dirty = writer.dirty || result.Run != 0
	// The old PATHs stay while any delete is left undone, so that it still needs consent.
	if (r.ledger.Paths == nil || err == nil && !r.selection.hidesRemovals.Load()) && !slices.Equal(r.ledger.Paths, r.options.Paths) {
		r.ledger.Paths, writer.dirty = r.options.Paths, true
	}
	if r.undo == nil && (err == nil || r.ledger.Unfed == nil) {
		if unfed := r.Graph.unfed(); !maps.Equal(unfed, r.ledger.Unfed) {
			r.ledger.Unfed, writer.dirty = unfed, true
		}
	}
	return result, errors.Join(err, writer.close(ctx))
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

func applyAll(ctx context.Context, journals []*Journal) error {
	for _, journal := range journals {
		if err := journal.runAll(ctx); err != nil {
			return fmt.Errorf("%s: %w", journal.controller.name, err)
		}
	}
	return nil
}

// runAll applies one controller's transactions, and then sees that what was up still is.
func (j *Journal) runAll(ctx context.Context) error {
	watch, err := j.startWatch(ctx)
	if err != nil {
		return err
	}
	j.watch = watch
	var owed []*Change
	for _, transaction := range j.controller.transactions {
		if transaction.Name == HealthStage && transaction.Changes[0].Kind == healthKind {
			owed = transaction.Changes
		} else if err := j.run(ctx, transaction); err != nil {
			if j.result.stoppedBeforeWriting(err) {
				watch.abandon()
			}
			return fmt.Errorf("%s: %w", transaction.Name, err)
		}
	}
	return watch.finish(ctx, owed)
}

func unverified(result *Result) error {
	if missing := len(result.Outcomes) - result.Count()[Verified]; missing > 0 {
		return fmt.Errorf("%d of %d changes could not be verified", missing, len(result.Outcomes))
	}
	return nil
}
