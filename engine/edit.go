package engine

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/schema"
)

// edit compares one controller's YAML with what the ledger remembers of the last apply, so that a
// change can be told in the keys that came and went. Each part is worked out when a report first asks.
type edit struct {
	// was and is report whether a path is written before the run, and after it.
	was, is func(path string) bool
	// records are the ledger's, and restored those that an undo puts in their place.
	records, restored map[string]*Record
	// model is nil for an undo.
	model *schema.Index
	// standing has the paths of the objects that exist and stay.
	standing func() map[string]bool
	// claimed has the path of every object, and of every written key that feeds one.
	claimed func() map[string]bool
}

func newEdit(d *Draft, model *schema.Model) *edit {
	e := &edit{records: maps.Clone(d.records)}
	e.standing = sync.OnceValue(d.standingPaths)
	e.claimed = sync.OnceValue(d.part.claimedPaths)
	if e.was = writtenIn(e.records); d.undo == nil {
		e.model = model.Index()
		e.is = func(path string) bool {
			_, written := e.model.Find(path)
			return written
		}
		return e
	}
	e.restored = maps.Clone(d.records)
	for id, t := range d.undo.Objects {
		e.restored[id] = t.Record
	}
	e.is = writtenIn(e.restored)
	return e
}

// writtenIn tells which paths the model had that some records were made from.
func writtenIn(records map[string]*Record) func(path string) bool {
	paths := sync.OnceValue(func() map[string]bool {
		paths := make(map[string]bool, 2*len(records))
		add := func(_, path string) {
			for ; path != "" && !paths[path]; path = schema.Enclosing(path) {
				paths[path] = true
			}
		}
		for _, record := range records {
			if record == nil {
				continue
			}
			// An object's own path may be that of a default, but an item is always written.
			item := record.Path
			for record.Origins != nil && item != "" && !schema.IsItem(item) {
				item = schema.Enclosing(item)
			}
			add("", item)
			record.Origins.each(record.Path, add)
		}
		return paths
	})
	return func(path string) bool { return paths()[path] }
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

func (p *Part) claimedPaths() map[string]bool {
	paths := map[string]bool{}
	for _, object := range p.byID {
		paths[object.Path] = true
		for _, input := range object.Inputs {
			if input.From.Written() && !input.From.IsMap() {
				paths[input.From.Path()] = true
			}
		}
	}
	return paths
}

// tie gives each write its edit, and pairs an object that goes with the one that takes its place.
func (e *edit) tie(changes []*Change) {
	type role struct{ kind, path string }
	going := map[role][]*Change{}
	for _, change := range changes {
		if change.edit = e; change.Action == Delete && !change.Replace && !change.Unmanaged {
			going[role{change.Kind, change.Path}] = append(going[role{change.Kind, change.Path}], change)
		}
	}
	for _, change := range changes {
		same := role{change.Kind, change.Path}
		if old := going[same]; change.Action == Create && !change.Replace && change.Path != "" && len(old) > 0 {
			change.predecessor, old[0].successor, going[same] = old[0], change, old[1:]
		}
	}
}

// Predecessor is the delete of the object that this create takes over from, since an edit has changed its id. It may be nil.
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

// inputs are the keys that feed the object. An undo has no model, so it takes them from the ledger.
func (c *Change) inputs() []Input {
	if c.edit != nil && c.edit.model == nil {
		return recordedInputs(c.edit.restored[c.Key])
	}
	if c.Object == nil {
		return nil
	}
	return c.Object.Inputs
}

// departed are the keys that fed the object at the last apply, and have left the YAML.
func (c *Change) departed() []Input {
	if c.edit == nil {
		return nil
	}
	return slices.DeleteFunc(recordedInputs(c.edit.records[c.Key]), func(input Input) bool { return c.edit.is(input.From.Path()) })
}

// arrived reports whether a key has come into the YAML since the last apply.
func (c *Change) arrived(input Input) bool {
	return c.edit != nil && c.edit.is(input.From.Path()) && !c.edit.was(input.From.Path())
}

func recordedInputs(record *Record) (inputs []Input) {
	if record != nil {
		record.Origins.each(record.Path, func(attribute, path string) { inputs = append(inputs, Input{attribute, schema.Blank(path)}) })
	}
	return inputs
}

// unfed lists what is written in a place, and is the input of no object: a key that picks a class, say.
func (e *edit) unfed(place string) []schema.Value {
	if e == nil || e.model == nil {
		return nil
	}
	value, _ := e.model.Find(place)
	return value.Leaves(func(inner schema.Value) bool { return e.claimed()[inner.Path()] })
}

// placeOf finds where an object is in the model or, if it is not, the nearest one that holds it.
func (d *Draft) placeOf(id string) (place ModelPlace, found bool) {
	for ; ; id, place.Inside = d.Live[id].Parent, true {
		switch {
		case d.part.byID[id] != nil:
			place.Path = d.part.byID[id].Path
		case d.records[id] != nil:
			place.Path = d.records[id].Path
		}
		if place.Path != "" || d.Live[id] == nil {
			return place, place.Path != ""
		}
	}
}
