package apstra

import (
	"context"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
)

// Apstra has no conditional write, so a request that replaces or deletes something follows a look at the list of tasks,
// which shows anyone's change at once. That list grows with every write, so in a large run several requests share a look.
const (
	// lookForEach is how many objects a run may overwrite with a look for each request.
	lookForEach = 25
	maxStride   = 50
)

// watch spaces the looks out.
type watch struct {
	stride int // how many requests share a look

	mu   sync.Mutex
	sent int
}

// mayOverwrite counts a new zone too, since its DHCP servers and pools are set by further requests.
func mayOverwrite(change *engine.Change) bool {
	return change.Writes() && (change.Action != engine.Create || change.Kind == kind.Zone)
}

func strideOf(changes []*engine.Change) int {
	objects := 0
	for _, change := range changes {
		if mayOverwrite(change) {
			objects++
		}
	}
	return min(1+max(objects-1, 0)/lookForEach, maxStride)
}

// overwrite sends a request unless someone else has written to the blueprint.
func (t *transaction) overwrite(ctx context.Context, send func() error) error {
	if err := t.look(ctx); err != nil {
		return err
	}
	return send()
}

// look does not count a request that it stops, so the next one looks too.
func (t *transaction) look(ctx context.Context) error {
	t.watch.mu.Lock()
	defer t.watch.mu.Unlock()
	if t.watch.sent%t.watch.stride == 0 {
		tasks, err := t.remote.Tasks(ctx)
		if err != nil {
			return err
		}
		if err := t.checkStaged(tasks); err != nil {
			return err
		}
	}
	t.watch.sent++
	return nil
}
