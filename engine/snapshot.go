package engine

import (
	"context"
	"fmt"
)

// Snapshotter is a Session that can keep a point to go back to.
type Snapshotter interface {
	Snapshot(ctx context.Context) (Snapshot, error)
}

// Snapshot is a saved state of a controller.
type Snapshot struct {
	Controller string `json:"controller"`
	Name       string `json:"name"`
	// Restore tells a person how to go back to it.
	Restore string `json:"restore"`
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
