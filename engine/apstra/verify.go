package apstra

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
	"github.com/nacconverge/nacconverge/engine/rest"
)

// verify waits until every device runs what is deployed, and reports the anomalies that the commit brought.
func (t *transaction) verify(ctx context.Context) error {
	err := t.checkDevices(ctx)
	if err == nil {
		err = t.checkNothingLeft(ctx)
	}
	// Anomalies help most when a device has failed.
	err = cmp.Or(err, t.reportAnomalies(ctx))
	if old, inDevice := errors.AsType[deviceError](err); inDevice && string(old) == t.health.fault() {
		t.journal.FailedAnyway(t.own(), "%v", err)
	} else if err != nil {
		t.fail(ctx, t.own(), err)
	}
	return err
}

// checkDevices looks again after the settling time, since the counts may at first be those of the commit before.
func (t *transaction) checkDevices(ctx context.Context) error {
	status, err := t.awaitDevices(ctx)
	if err == nil && t.options.Settle > 0 {
		if err = rest.Sleep(ctx, t.options.Settle); err == nil {
			status, err = t.awaitDevices(ctx)
		}
	}
	if err != nil {
		return err
	}
	now, err := t.readHealth(ctx, status)
	if fault := now.fault(); err == nil && fault != "" {
		return deviceError(fault)
	}
	return err
}

// deviceError says that Apstra holds what was asked for, and a device does not.
type deviceError string

func (e deviceError) Error() string { return string(e) }

func (t *transaction) awaitDevices(ctx context.Context) (status api.Status, err error) {
	var pending int
	err = rest.Poll(ctx, deployTimeout, func() (bool, error) {
		status, err = t.remote.Status(ctx)
		before := pending
		if pending = status.Devices().Pending; pending > 0 && pending != before {
			t.journal.Progress("devices of %s still deploying: %d", t.name, pending)
		}
		return pending == 0, err
	})
	if errors.Is(err, rest.ErrTimeout) {
		err = fmt.Errorf("the deployment is still pending on %d of the blueprint's devices after %s", pending, deployTimeout)
	}
	return status, err
}

// checkNothingLeft makes sure that the commit came after every write. What others have staged since is their affair.
func (t *transaction) checkNothingLeft(ctx context.Context) error {
	if !t.commits {
		return nil
	}
	err := rest.Poll(ctx, t.lag(), func() (bool, error) {
		status, err := t.remote.Status(ctx)
		if err != nil || !*status.Uncommitted {
			return true, err
		}
		tasks, err := t.remote.Tasks(ctx)
		return len(t.othersSince(t.state.Since, tasks)) > 0, err
	})
	if errors.Is(err, rest.ErrTimeout) {
		return errors.New("the blueprint still has uncommitted changes after the commit; apply again")
	}
	return err
}

// noteAnomalies keeps the list from before the first commit that has not been verified.
func (t *transaction) noteAnomalies(ctx context.Context) error {
	if t.state.Anomalies != nil {
		return nil
	}
	before, err := t.remote.Anomalies(ctx)
	if api.Refused(err, http.StatusForbidden) { // the last line says so
		return nil
	}
	if err == nil {
		t.state.Anomalies = kind.Convert(before, api.Anomaly.String)
		slices.Sort(t.state.Anomalies)
	}
	return err
}

// reportAnomalies notes each new anomaly, and fails on one that says that a device lacks its configuration.
func (t *transaction) reportAnomalies(ctx context.Context) error {
	if t.state == nil || t.state.Anomalies == nil {
		return nil
	}
	now, err := t.remote.Anomalies(ctx)
	fresh := slices.DeleteFunc(now, func(anomaly api.Anomaly) bool {
		_, known := slices.BinarySearch(t.state.Anomalies, anomaly.String())
		return known
	})
	for _, line := range abridge(slices.Sorted(slices.Values(kind.Convert(fresh, api.Anomaly.String)))) {
		t.journal.Note("new in %s since the commit: %s", t.name, line)
	}
	if i := slices.IndexFunc(fresh, api.Anomaly.BreaksDeployment); i >= 0 {
		return deviceError("a device does not run what was committed: " + fresh[i].String())
	}
	return err
}
