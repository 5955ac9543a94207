package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nacconverge/nacconverge/engine/rest"
)

// What was up before a write must be up after it. The checks are kept in the ledger
// ahead of the write, so one that a run never sees pass stays owed.

const (
	// HealthStage looks at what earlier runs left down.
	HealthStage = "health"
	healthKind  = "check"
)

// scheduleOwedChecks adds a last transaction, which the engine itself runs.
func (c *controller) scheduleOwedChecks() {
	d := c.draft
	var changes []*Change
	for _, check := range d.completed(slices.Clone(c.stored.Watched)) {
		switch {
		case !d.selection.covers(check.Subject):
		case check.Waived != "":
			d.Note("%s has not been seen up again; waived: %s", check.Name, check.Waived)
		default:
			changes = append(changes, &Change{
				Action: Verify, Kind: healthKind, ID: check.Name, Key: check.Key, Path: check.Path, Before: Attributes{}, After: Attributes{},
				Stage: HealthStage, Reason: "it was up before an earlier run, and has not been seen up since", controller: c.name,
			})
		}
	}
	if changes != nil {
		c.transactions = append(c.transactions, Transaction{Name: HealthStage, Changes: changes})
	}
}

// watch follows one controller's health through an apply.
type watch struct {
	*Journal
	reader HealthReader
	writes []*Change
	// before has the verdict of each check that this run's changes put at risk.
	before map[string]Verdict
}

// startWatch notes what is up. It is stored with the first transaction's records.
func (j *Journal) startWatch(ctx context.Context) (*watch, error) {
	c := j.controller
	w := &watch{Journal: j, before: map[string]Verdict{}}
	w.reader, _ = c.session.(HealthReader)
	for change := range c.scheduled {
		if change.Action != Verify {
			w.writes = append(w.writes, change)
		}
	}
	checks, err := w.atRisk(ctx)
	owed := keysOf(c.stored.Watched)
	for _, check := range checks {
		if w.before[check.Key] = check.Verdict; check.Verdict == Pass && !owed[check.Key] {
			c.stored.Watched, j.writer.dirty = append(c.stored.Watched, check), true
		}
	}
	return w, err
}

func keysOf(checks []Check) map[string]bool {
	keys := make(map[string]bool, len(checks))
	for _, check := range checks {
		keys[check.Key] = true
	}
	return keys
}

func (w *watch) atRisk(ctx context.Context) ([]Check, error) {
	if w.reader == nil || len(w.writes) == 0 {
		return nil, nil
	}
	checks, err := w.reader.AtRisk(ctx, w.writes)
	if err != nil {
		return nil, fmt.Errorf("reading what is up: %w", err)
	}
	return w.controller.draft.completed(checks), nil
}

// abandon forgets this run's checks, since it wrote nothing that could have disturbed them.
func (w *watch) abandon() {
	stored := w.controller.stored
	stored.Watched = slices.DeleteFunc(stored.Watched, func(check Check) bool { return w.before[check.Key] == Pass })
	w.writer.dirty = true
}

// finish waits for whatever is watched to be up. Owed is the changes that stand for earlier runs' checks.
func (w *watch) finish(ctx context.Context, owed []*Change) error {
	stored, d := w.controller.stored, w.controller.draft
	var others, down []Check
	for _, check := range stored.Watched {
		if w.before[check.Key] == Pass || d.selection.covers(check.Subject) {
			down = append(down, check)
		} else {
			others = append(others, check)
		}
	}
	watched := len(down)
	down, err := w.await(ctx, down)
	if err != nil {
		return fmt.Errorf("reading what is up: %w", err)
	}
	stored.Watched, w.writer.dirty = slices.Concat(others, down), w.writer.dirty || watched > 0
	stillDown := keysOf(down)
	for _, change := range owed {
		if stillDown[change.Key] {
			w.Failed(change, "it is still not up")
		} else {
			w.Verified(change)
		}
	}
	if len(down) > 0 {
		return w.failure(down)
	}
	return w.reportTheRest(ctx)
}

// StillUp waits for what was up on some objects before the run, so that a driver can halt before it changes others.
func (j *Journal) StillUp(ctx context.Context, ids map[string]bool) error {
	var checks []Check
	for _, check := range j.controller.stored.Watched {
		if ids[check.ID] && j.watch.before[check.Key] == Pass {
			checks = append(checks, check)
		}
	}
	down, err := j.watch.await(ctx, checks)
	if err != nil {
		return fmt.Errorf("reading what is up: %w", err)
	}
	if len(down) > 0 {
		return j.watch.failure(down)
	}
	return nil
}

// await returns the checks that are neither up nor waived when the time is over.
func (w *watch) await(ctx context.Context, checks []Check) ([]Check, error) {
	d := w.controller.draft
	deadline := time.Now().Add(d.options.Recovery)
	for pause := 250 * time.Millisecond; len(checks) > 0; pause = min(2*pause, 5*time.Second) {
		fresh, err := w.reader.LookAgain(ctx, checks)
		if err != nil {
			return nil, err
		}
		checks = slices.DeleteFunc(d.completed(fresh), func(check Check) bool {
			if check.Verdict != Pass && check.Waived != "" {
				w.Note("%s is not up; waived: %s", check.Name, check.Waived)
			}
			return check.Verdict == Pass || check.Waived != ""
		})
		if len(checks) == 0 || !time.Now().Before(deadline) {
			break
		}
		w.Progress("waiting for %s to come up again", Count(len(checks), "check"))
		if err := rest.Sleep(ctx, min(pause, time.Until(deadline))); err != nil {
			return nil, err
		}
	}
	return checks, nil
}

func (w *watch) failure(down []Check) error {
	var lines []string
	for _, check := range down {
		lines = append(lines, strings.TrimSuffix(check.Name+": "+check.Detail, ": "))
		w.result.Caused = w.result.Caused || check.Verdict == Fail && w.before[check.Key] == Pass
	}
	w.result.Down = append(w.result.Down, down...)
	return errors.New(withList(fmt.Sprintf("what was up before the change is not up %s after it:", w.controller.draft.options.Recovery), lines))
}

// reportTheRest names what is new and has never been up, and what could not be read.
func (w *watch) reportTheRest(ctx context.Context) error {
	checks, err := w.atRisk(ctx)
	var unread []string
	for _, check := range checks {
		switch was, known := w.before[check.Key]; {
		case check.Verdict == NotCheckable || was == NotCheckable:
			unread = append(unread, check.Name)
		case check.Verdict == Fail && !known:
			w.Note("%s is new, and is not up yet: %s", check.Name, check.Detail)
		}
	}
	if len(unread) > 0 {
		w.result.unread = append(w.result.unread, fmt.Sprintf("On %s, it could not read the state of: %s.", w.controller.name, Abridged(unread, 3)))
	}
	return err
}

// Abridged joins the first few names, and counts the rest.
func Abridged(names []string, most int) string {
	text := strings.Join(names[:min(len(names), most)], ", ")
	if len(names) > most {
		text += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return text
}

func (l *Ledger) watchedOn(controller string) []Check {
	if stored := l.Controllers[controller]; stored != nil {
		return stored.Watched
	}
	return nil
}
