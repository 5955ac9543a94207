package engine

import (
	"maps"

	"github.com/nacconverge/nacconverge/engine/secret"
)

// UndoneChange is a change that an undo took back. Making it again needs consent.
type UndoneChange struct {
	// Run is the undo's number.
	Run  int    `json:"run"`
	Kind string `json:"kind"`
	Path string `json:"path,omitempty"`
	// Created is the digest of the object that it created, and Wrote has one for each value that it changed. A delete has neither.
	Created string            `json:"created,omitempty"`
	Wrote   map[string]string `json:"wrote,omitempty"`
}

// markUndone finds the changes that would do again what was undone.
func (d *Draft) markUndone(undone map[string]UndoneChange) {
	for _, change := range d.Changes {
		if earlier, found := undone[change.Key]; found && d.undo == nil && change.Writes() && d.repeats(change, earlier) {
			change.Undone = earlier.Run
		}
	}
}

func (d *Draft) repeats(change *Change, earlier UndoneChange) bool {
	switch {
	case change.Action == Delete:
		return !change.Replace && earlier.Created == "" && earlier.Wrote == nil
	case earlier.Created != "":
		return change.Action == Create && d.afterOf(change).Digest == earlier.Created
	}
	for attribute, digest := range d.valuesWritten(change) {
		if earlier.Wrote[attribute] == digest {
			return true
		}
	}
	return false
}

// noteUndone keeps what an undo takes back. Any other run ends that for what it covers, since it either has consent or does something else.
func (j *Journal) noteUndone(undo *undoing, number int) {
	c := j.controller
	before := len(c.stored.Undone)
	maps.DeleteFunc(c.stored.Undone, func(id string, earlier UndoneChange) bool {
		if undo != nil {
			return c.draft.undo.Objects[id] != nil
		}
		return c.draft.selection.covers(Subject{Controller: c.name, Kind: earlier.Kind, ID: secret.Shown(id), Path: earlier.Path})
	})
	j.writer.dirty = j.writer.dirty || len(c.stored.Undone) != before
	for id, t := range c.draft.undo.objects() {
		// An implicit object went with its parent, and undoing an undo makes a change again on purpose.
		if !t.written() || t.After == nil && t.Record == nil || undo.run.Undoes != 0 {
			continue
		}
		undone := UndoneChange{Run: number, Kind: t.Kind, Path: t.Path, Wrote: t.Wrote}
		if t.Before == nil {
			undone.Created = t.After.Digest
		}
		c.stored.Undone, j.writer.dirty = with(c.stored.Undone, id, undone), true
	}
}
