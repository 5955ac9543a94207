package apstra

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/engine/rest"
)

// commit deploys a version of the staging copy that has been seen to match the model and to be converge's alone.
func (t *transaction) commit(ctx context.Context) error {
	for attempt := 1; ; attempt++ {
		status, err := t.awaitBuild(ctx)
		if err != nil {
			return err
		}
		if needed, err := t.needsCommit(ctx, status); !needed || err != nil {
			return err
		}
		if attempt == 1 {
			err = t.showDiffs(ctx)
		}
		if err == nil {
			err = t.checkCommit(ctx, status.Version)
		}
		if err != nil {
			t.fail(ctx, t.own(), err)
			return err
		}
		if err := t.noteAnomalies(ctx); err != nil {
			return err
		}
		if err := t.checkConsoles(ctx, status); err != nil {
			return err
		}
		// Last of all, so that anything in this version is in the list.
		if err := t.checkpoint(ctx); err != nil {
			return err
		}
		err = t.writer.Commit(ctx, status.Version, t.description())
		if err == nil {
			t.journal.Written(t.own())
			t.compared[t.name] = status.Version
			err = t.awaitDeployment(ctx, status.Version)
		} else if _, refused := errors.AsType[*api.Refusal](err); refused && attempt < attempts && t.movedOn(ctx, status) {
			continue
		}
		if err != nil {
			t.fail(ctx, t.own(), err)
		}
		return err
	}
}

// needsCommit is false if the writes came to nothing, as when they undo what an earlier run had staged.
func (b *blueprint) needsCommit(ctx context.Context, status api.Status) (bool, error) {
	if *status.Uncommitted {
		return true, nil
	}
	outcome, err := b.remote.Outcome(ctx)
	return outcome.Failed() && outcome.Version == status.Version, err
}

// movedOn reports whether the staging version has changed, as it does while Apstra allocates from pools.
func (t *transaction) movedOn(ctx context.Context, before api.Status) bool {
	now, err := t.remote.Status(ctx)
	return err == nil && now.Version != before.Version
}

// commitMessage starts the description of every commit.
const commitMessage = "converge apply"

func (t *transaction) description() string {
	text := commitMessage
	if commit := t.options.Commit(); commit != "" {
		text += " of git commit " + commit
	}
	counts := map[engine.Action]int{}
	for _, change := range t.changes {
		counts[change.Action]++
	}
	text += fmt.Sprintf(": %d created, %d updated, %d deleted", counts[engine.Create], counts[engine.Update], counts[engine.Delete])
	if *t.status.Uncommitted {
		text += ", with what an earlier run had staged"
	}
	return text
}

// deployTimeout bounds the wait for Apstra to deploy a commit, and again for the devices to take it.
const deployTimeout = 15 * time.Minute

func (t *transaction) awaitDeployment(ctx context.Context, version int) error {
	t.journal.Progress("waiting for Apstra to deploy version %d of %s", version, t.name)
	err := rest.Poll(ctx, deployTimeout, func() (bool, error) {
		progress, err := t.remote.Progress(ctx)
		if err != nil || progress.Busy() {
			return false, err
		}
		outcome, err := t.remote.Outcome(ctx)
		switch {
		case err != nil:
			return false, err
		case outcome.Failed() && outcome.Version >= version:
			return false, fmt.Errorf("the commit failed: %s", outcome.Error)
		case progress.Deployed > version:
			return false, fmt.Errorf("version %d was deployed in place of %d, and may hold someone else's changes; check it in Apstra", progress.Deployed, version)
		}
		return progress.Deployed == version && outcome.Version >= version, nil
	})
	if errors.Is(err, rest.ErrTimeout) {
		return fmt.Errorf("version %d is still not deployed after %s", version, deployTimeout)
	}
	return err
}
