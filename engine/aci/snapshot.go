package aci

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/rest"
)

const (
	snapshotPolicy = "uni/fabric/configexp-converge"
	snapshotJobs   = "uni/backupst/jobs-[" + snapshotPolicy + "]"
	// snapshotPause spares APIC, since an export takes many seconds.
	snapshotPause   = 500 * time.Millisecond
	snapshotTimeout = 10 * time.Minute
)

var exportSucceeded = []string{"success", "success-with-warnings"}

// Snapshot has APIC save its whole configuration, and waits until it has.
func (s *session) Snapshot(ctx context.Context) (engine.Snapshot, error) {
	earlier, err := s.client.Subtree(ctx, snapshotJobs, "configJob")
	if err != nil {
		return engine.Snapshot{}, err
	}
	err = s.client.Post(ctx, snapshotPolicy, &api.Tree{Class: "configExportP", Attributes: map[string]string{
		"dn": snapshotPolicy, "name": "converge", "snapshot": "yes", "format": "json", "adminSt": "triggered",
	}})
	if err != nil {
		return engine.Snapshot{}, err
	}
	var name string
	err = rest.Poll(ctx, snapshotTimeout, func() (bool, error) {
		jobs, err := s.client.Subtree(ctx, snapshotJobs, "configJob")
		for _, job := range jobs {
			if slices.ContainsFunc(earlier, func(old api.Object) bool { return old.DN == job.DN }) {
				continue
			}
			switch state := job.Attributes.Get("operSt"); {
			case slices.Contains(exportSucceeded, state):
				name = job.Attributes.Get("fileName")
				return true, nil
			case state == "failed", state == "fail-no-data":
				return false, fmt.Errorf("the export job ended as %s: %s", state, job.Attributes.Get("details"))
			}
		}
		if err != nil {
			return false, err
		}
		return false, rest.Sleep(ctx, snapshotPause)
	})
	return engine.Snapshot{Name: name, Restore: "in APIC, open Admin > Config Rollbacks, pick " + name + " and roll back to it"}, err
}
