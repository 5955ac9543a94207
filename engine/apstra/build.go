package apstra

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/engine/rest"
)

// obstacle is a reason not to commit yet.
type obstacle struct{ id, reason string }

// maxListed bounds the obstacles in an error, and the anomalies in a report.
const maxListed = 20

// awaitBuild assigns pools as their groups appear, and waits until the staging copy matches and has no build errors.
func (t *transaction) awaitBuild(ctx context.Context) (status api.Status, err error) {
	var obstacles []obstacle
	for wrote := true; wrote && err == nil; {
		if err = t.checkpoint(ctx); err != nil {
			return status, err
		}
		if _, _, err = t.catchUp(ctx, t.blueprint); err != nil {
			return status, err
		}
		err = rest.Poll(ctx, max(6*t.options.Settle, t.lag()), func() (bool, error) {
			status, obstacles, wrote, err = t.inspect(ctx)
			if errors.Is(err, api.ErrIncomplete) {
				obstacles, err = []obstacle{{t.name, err.Error()}}, nil
			}
			return wrote || len(obstacles) == 0, err
		})
	}
	if errors.Is(err, rest.ErrTimeout) {
		return status, t.report(obstacles)
	}
	return status, err
}

// inspect reads the staging copy once. The status that it returns is that of what it read.
func (t *transaction) inspect(ctx context.Context) (status api.Status, obstacles []obstacle, wrote bool, err error) {
	if status, err = t.remote.Status(ctx); err != nil {
		return status, nil, false, err
	}
	staged, err := t.readContents(ctx)
	if err != nil {
		return status, nil, false, err
	}
	expected := t.expected(t.changes)
	live := staged.live(t.pools, expected)
	if wrote, err = t.assignPools(ctx, staged, live, expected); wrote || err != nil {
		return status, nil, wrote, err
	}
	buildErrors, err := t.remote.BuildErrors(ctx)
	obstacles = append(t.differences(live, expected), staged.blame(buildErrors)...)
	if err == nil && len(obstacles) == 0 {
		var now api.Status
		if now, err = t.remote.Status(ctx); now.Version != status.Version {
			obstacles = []obstacle{{t.name, "the staging copy keeps changing"}}
		}
	}
	return status, obstacles, false, err
}

// differences holds every object that the run covers against the model, since the commit will carry them all.
func (t *transaction) differences(live map[string]*engine.Live, expected map[string]engine.Attributes) (found []obstacle) {
	for _, id := range t.removed {
		if live[id] != nil && id != t.name {
			found = append(found, obstacle{id, "it is still there after being deleted"})
		}
	}
	for id, attributes := range expected {
		if live[id] == nil {
			found = append(found, obstacle{id, "it is not there after being written"})
			continue
		}
		for attribute, want := range attributes {
			released := want == automatic && isAutomatic(attribute)
			if have := live[id].Attributes[attribute]; have != want && !released {
				found = append(found, obstacle{id, t.describeDifference(id, attribute, have, want)})
			}
		}
	}
	return found
}

func (t *transaction) describeDifference(id, attribute, have, want string) string {
	if t.objects[id].IsSecret(attribute) {
		return fmt.Sprintf("its %s does not read back as written", attribute)
	}
	return fmt.Sprintf("its %s reads back as %q, not %q", attribute, have, want)
}

// blame names the object behind each build error, where the node is one.
func (c *contents) blame(buildErrors []api.BuildError) []obstacle {
	if len(buildErrors) == 0 {
		return nil
	}
	ids := c.idsByNode()
	return convert(buildErrors, func(e api.BuildError) obstacle {
		return obstacle{cmp.Or(ids[e.NodeID], "node "+e.NodeID), "build error: " + e.Message}
	})
}

func (t *transaction) report(obstacles []obstacle) error {
	reasons := map[string][]string{}
	for _, o := range obstacles {
		reasons[o.id] = append(reasons[o.id], o.reason)
	}
	describe := func(id string) string { return strings.Join(slices.Sorted(slices.Values(reasons[id])), "; ") }
	for _, change := range t.changes {
		if reasons[change.Key] != nil {
			t.journal.Failed(change, "%s", describe(change.Key))
		}
	}
	lines := convert(slices.Sorted(maps.Keys(reasons)), func(id string) string { return id + ": " + describe(id) })
	return fmt.Errorf("the changes stay staged and uncommitted, and the next apply will go on from there:\n  %s", strings.Join(abridge(lines), "\n  "))
}

func abridge(lines []string) []string {
	if len(lines) > maxListed {
		return append(lines[:maxListed:maxListed], fmt.Sprintf("and %d more", len(lines)-maxListed))
	}
	return lines
}
