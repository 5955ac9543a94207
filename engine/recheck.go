package engine

import (
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/secret"
)

// Moved refuses a write because the controller is no longer as the plan found it.
func Moved(reasons ...string) error {
	return refusalFor("the network has changed since the plan was made, so the run stopped before this write; plan again. What has moved:", reasons)
}

// Recheck holds the guards at the write. A driver reads again just before it sends some changes, and passes
// what it found: each changed object and, for a delete, whatever lies below it or uses it. The error is a RefusedError.
func (j *Journal) Recheck(changes []*Change, fresh map[string]*Live) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	d := j.controller.draft
	var moved []string
	deleting := map[string]*Change{}
	for _, change := range changes {
		reason := change.movedTo(fresh[change.Key])
		if reason != "" {
			moved = append(moved, change.ID+" "+reason)
			j.withdraw(change)
		}
		if change.Action == Delete && fresh[change.Key] != nil {
			deleting[change.Key] = change
		}
	}
	// The plan takes care of the users that it knew of.
	planned := func(user, target string) bool {
		return d.Live[user] != nil && slices.Contains(d.Live[user].Uses, target) && d.manages(user)
	}
	taken, used := d.collateral(fresh, deleting, planned)
	for _, id := range taken {
		moved = append(moved, secret.Shown(id)+" has been added inside an object that the plan deletes")
	}
	if moved = append(moved, used...); len(moved) > 0 {
		return Moved(strings.Split(d.Redact(strings.Join(moved, "\n")), "\n")...)
	}
	return nil
}

// movedTo says how the object has moved in a way that the change would undo, or "".
func (c *Change) movedTo(now *Live) string {
	switch {
	case c.Action == Create && now != nil && !now.Implicit && !c.Owed && !c.Replace:
		return "has been created by someone else"
	case c.Action == Update && now == nil:
		return "has been deleted"
	case !overwrites(c) || now == nil:
		return ""
	case now.Instance != c.Live.Instance || now.Mark != c.Live.Mark || now.Foreign != c.Live.Foreign:
		return "has been made again, or taken over"
	}
	compared := c.Before
	if c.kind.Whole {
		compared = union(c.Live.Attributes.Map(), now.Attributes.Map())
	}
	for _, attribute := range sortedKeys(compared) {
		value := now.Attributes.Get(attribute)
		asWanted := c.Action == Update && c.kind.Equal(attribute, value, c.Write[attribute])
		if !asWanted && !c.kind.Equal(attribute, value, c.Live.Attributes.Get(attribute)) {
			return "has been changed: " + attribute
		}
	}
	return ""
}
