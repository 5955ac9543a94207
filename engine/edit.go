package engine

import (
	"maps"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/schema"
)

// edit compares one controller's YAML with what the ledger remembers of the last apply, so that a change
// can be told in the keys that came, changed and went. Each part is worked out when a report first asks.
type edit struct {
	// before and after give the keptText of what is written at a path. A map or an item has an empty one.
	before, after func(path string) (value string, written bool)
	// records are the ledger's, and restored those that an undo puts in their place.
	records, restored map[string]*Record
	// model is nil for an undo.
	model *schema.Index
	// standing has the paths of the objects that exist and stay.
	standing func() map[string]bool
	// unrecorded has the written keys that feed an object which the ledger lacks.
	unrecorded func() map[schema.Token]bool
	// claims holds for the place of every object, and for every written key that feeds one.
	claims func(schema.Value) bool
}

func (r *Run) newEdit(d *Draft) *edit {
	e := &edit{records: maps.Clone(d.records), standing: sync.OnceValue(d.standingPaths), unrecorded: sync.OnceValue(d.unrecordedKeys)}
	if e.before = (&remembered{records: e.records, unfed: r.ledger.Unfed}).at; d.undo != nil {
		e.restored = maps.Clone(d.records)
		for id, t := range d.undo.Objects {
			e.restored[id] = t.Record
		}
		e.after = (&remembered{records: e.restored}).at
		return e
	}
	e.model = r.Graph.Model.Index()
	e.after = func(path string) (string, bool) {
		value, written := e.model.Find(path)
		if holdsKeys(value) {
			return "", written
		}
		return keptText(value), written
	}
	objectPaths := sync.OnceValue(func() map[string]bool {
		paths := make(map[string]bool, len(d.part.byID))
		for object := range d.part.all {
			paths[object.Path] = true
		}
		return paths
	})
	e.claims = func(value schema.Value) bool { return r.Graph.fed()[value.Token()] || objectPaths()[value.Path()] }
	return e
}

// holdsKeys is true of a map and of a list of maps, which have no text of their own.
func holdsKeys(value schema.Value) bool {
	return value.IsMap() || value.IsList() && len(value.Items()) > 0 && value.Items()[0].IsMap()
}

func (e *edit) was(path string) bool {
	_, written := e.before(path)
	return written
}

func (e *edit) is(path string) bool {
	if e.model != nil {
		_, written := e.model.Find(path)
		return written
	}
	_, written := e.after(path)
	return written
}

func (d *Draft) standingPaths() map[string]bool {
	paths := map[string]bool{}
	for _, object := range d.Objects {
		if live := d.Live[object.ID]; live != nil && !live.Implicit && d.deleted[object.ID] == nil {
			paths[object.Path] = true
		}
	}
	return paths
}

func (d *Draft) unrecordedKeys() map[schema.Token]bool {
	keys := map[schema.Token]bool{}
	for _, object := range d.unrecorded {
		for _, input := range object.Inputs {
			if input.From.Written() {
				keys[input.From.Token()] = true
			}
		}
	}
	return keys
}

// tie gives each write its edit, and pairs an object that goes with the one that takes its place.
func (e *edit) tie(changes []*Change) {
	type role struct{ kind, path, replaced string }
	roleOf := func(c *Change) role {
		if c.Replace {
			return role{replaced: c.Key}
		}
		return role{kind: c.Kind, path: c.Path}
	}
	going := map[role][]*Change{}
	for _, change := range changes {
		if change.edit = e; change.Action == Delete && !change.Unmanaged {
			going[roleOf(change)] = append(going[roleOf(change)], change)
		}
	}
	for _, change := range changes {
		same := roleOf(change)
		if old := going[same]; change.Action == Create && change.Path != "" && len(old) > 0 {
			change.predecessor, old[0].successor, going[same] = old[0], change, old[1:]
		}
	}
}

// Predecessor is the delete of the object that this create takes over from, under the same id or another. It may be nil.
func (c *Change) Predecessor() *Change { return c.predecessor }

// Successor is the other way round.
func (c *Change) Successor() *Change { return c.successor }

// Place is the nearest written part of the YAML that holds the change. It is lasting if a
// create or delete touches only a part of it, and so must not be told as its coming or going.
func (c *Change) Place() (path string, lasting bool) {
	e := c.edit
	if e == nil || c.Action != Create && c.Action != Delete {
		return c.Path, false
	}
	written := e.is
	if c.Action == Delete {
		written = e.was
	}
	for path = c.Path; !written(path); path = schema.Enclosing(path) {
		if !strings.Contains(path, ".") {
			return c.Path, false
		}
	}
	switch {
	case c.Replace:
		return path, false
	case c.Action == Delete:
		return path, e.is(path)
	case e.records[c.Key] != nil: // It is made again, and the YAML has no part in that.
		return path, e.standing()[path]
	}
	return path, e.was(path) || e.standing()[path]
}

// unfed lists what is written in a place, and is the input of no object.
func (e *edit) unfed(place string) []schema.Value {
	if e == nil || e.model == nil {
		return nil
	}
	value, _ := e.model.Find(place)
	return value.Leaves(e.claims)
}

// remembersKeys is false for a ledger from before they were kept.
func (e *edit) remembersKeys() bool {
	for _, record := range e.records {
		if record.Origins != nil {
			return true
		}
	}
	return false
}

// unfedEdits lists the keys of a controller's lasting items that have been edited and feed no attribute, or fed none before.
func (e *edit) unfedEdits(before, after map[string]string) (fields []Field) {
	for _, path := range editedPaths(before, after) {
		item := schema.Enclosing(path)
		if schema.IsLabel(path) {
			if e.was(item) && e.is(item) {
				continue
			}
			item = schema.Enclosing(item)
		}
		for strings.Contains(item, ".") && !schema.IsItem(item) {
			item = schema.Enclosing(item)
		}
		field := Field{Path: path}
		field.Before, _ = e.before(path)
		field.After, _ = e.after(path)
		// The items of a list that was kept whole are not new.
		whole, _ := e.before(schema.Enclosing(path))
		if field.Before == field.After || whole != "" || !e.was(item) || !e.is(item) {
			continue
		}
		value, _ := e.model.Find(path)
		if field.Source = value.Pos(); isDigest(field.After) {
			field.After = strings.Join(value.Texts(), ", ")
		}
		if isDigest(field.Before) {
			field.Before = anotherValue
		}
		fields = append(fields, field)
	}
	return fields
}

// EditedSwitches lists the switches in and beside the change's place that have come or gone. One may be the
// cause of the change although its own object needs none, because the controller has that value anyway.
func (c *Change) EditedSwitches() (fields []Field) {
	e := c.edit
	if e == nil || e.model == nil {
		return nil
	}
	place, _ := c.Place()
	for _, path := range []string{place, schema.Enclosing(place)} {
		holder, _ := e.model.Find(path)
		for _, value := range holder.Fields() {
			if row := value.Row(); row == nil || row.Type != schema.Boolean {
				continue
			}
			field := Field{Path: value.Path(), Source: value.Pos()}
			field.Before, _ = e.before(field.Path)
			field.After, _ = e.after(field.Path)
			if field.Before != "" && field.After == "" || field.Before == "" && field.After != "" && e.unrecorded()[value.Token()] {
				fields = append(fields, field)
			}
		}
	}
	return fields
}

// editedPaths lists, in order, the paths that have come, gone or changed.
func editedPaths(before, after map[string]string) []string {
	paths := union(before, after)
	maps.DeleteFunc(paths, func(path, _ string) bool {
		was, existed := before[path]
		is, exists := after[path]
		return existed && exists && was == is
	})
	return sortedKeys(paths)
}

// placeOf finds where an object is in the model or, if it is not, the nearest one that holds it.
func (d *Draft) placeOf(id string) (place ModelPlace, found bool) {
	for ; ; id, place.Inside = d.Live[id].Parent, true {
		switch object := d.part.find(id); {
		case object != nil:
			place.Path = object.Path
		case d.records[id] != nil:
			place.Path = d.records[id].Path
		}
		if place.Path != "" || d.Live[id] == nil {
			return place, place.Path != ""
		}
	}
}
