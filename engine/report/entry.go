// Package report writes plans and results for people and for other programs.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

// entry is one thing that a person would say changed: an item or a key of the YAML, with the
// links and containers that the controller keeps as objects of their own.
type entry struct {
	*engine.Change
	// Action and Source are as the YAML has them. An edit that gives an object another id is an update.
	Action engine.Action
	Source schema.Pos
	// place is the model path, or "" for an object that the YAML has no word for.
	place string
	// serves is the item that such an object is made for.
	serves string
	fields []engine.Field
	// folded has the ids of the further changes that the entry stands for. Of these, served lie outside it.
	folded []string
	served int
	// isKey marks a key that comes into a lasting item, or leaves it.
	isKey bool
}

// entriesFor tells one change in the YAML's terms.
func entriesFor(change *engine.Change) []*entry {
	place, lasting := change.Place()
	e := &entry{Change: change, Action: change.Action, Source: change.Source, place: place, fields: change.Fields()}
	if field, switched := change.Switch(); switched && change.Predecessor() == nil {
		e.Action, e.fields = engine.Update, []engine.Field{field}
	}
	switch {
	case change.Successor() != nil:
		return nil
	case change.Unmanaged:
		e.place = ""
	case change.Predecessor() != nil:
		e.Action, e.folded = engine.Update, []string{change.Predecessor().ID}
		fallthrough
	case e.Action == engine.Update:
		e.enclose()
	case lasting:
		return e.byKey()
	}
	return []*entry{e}
}

// enclose moves an update out to what holds all its keys, so that an update to a link reads as one to the key that holds it.
func (e *entry) enclose() {
	outside := func(field engine.Field) bool {
		return field.Path != "" && (field.Path == e.place || !schema.Within(field.Path, e.place))
	}
	for !schema.IsItem(e.place) && strings.Count(e.place, ".") > 1 && slices.ContainsFunc(e.fields, outside) {
		e.place = schema.Enclosing(e.place)
	}
}

// byKey tells a create or delete in a lasting item as the keys that come or go.
func (e *entry) byKey() (keys []*entry) {
	for _, field := range e.fields {
		key := &entry{Change: e.Change, Action: e.Action, Source: field.Source, place: field.Path, isKey: true}
		if schema.IsLabel(field.Path) {
			key.place = schema.Enclosing(field.Path)
		}
		if e.Action == engine.Create {
			key.fields = []engine.Field{field}
		}
		if field.Path != "" && !(schema.IsItem(key.place) && schema.Within(e.place, key.place)) {
			keys = append(keys, key)
		}
	}
	if keys == nil {
		e.place, e.serves, e.fields = "", e.place, nil
		return []*entry{e}
	}
	return keys
}

// name is the entry's path, without the top key that the stage already implies, or else its object.
func (e *entry) name() string {
	if below := belowTop(e.place); below != "" && e.Writes() {
		return below
	}
	return e.Noun() + " " + e.ID
}

// title is the name, with the value if the entry is a single key.
func (e *entry) title() string {
	if at := slices.IndexFunc(e.fields, e.inTitle); at >= 0 && e.fields[at].After != "" {
		return e.name() + ": " + e.fields[at].After
	}
	return e.name()
}

func (e *entry) inTitle(field engine.Field) bool { return e.Action == engine.Create && field.Key == "" }

// values are the lines below the title.
func (e *entry) values() []engine.Field {
	values := slices.DeleteFunc(slices.Clone(e.fields), e.inTitle)
	for i := range values {
		values[i].Key = cmp.Or(values[i].Key, "value")
	}
	slices.SortStableFunc(values, func(a, b engine.Field) int {
		return cmp.Or(cmp.Compare(a.Source.File, b.Source.File), a.Source.Line-b.Source.Line)
	})
	return values
}

// sourceOf is a value's line, unless that of a new item says enough.
func (e *entry) sourceOf(field engine.Field) schema.Pos {
	if e.Action == engine.Create && field.Source.File == e.Source.File {
		return schema.Pos{}
	}
	return field.Source
}

// editedAt is the line of the first changed value, or else the entry's own.
func (e *entry) editedAt() schema.Pos {
	if values := e.values(); len(values) > 0 {
		return values[0].Source
	}
	return e.Source
}

// remark says what is unusual about the entry, in brackets after a space.
func (e *entry) remark() string {
	var remarks []string
	if e.serves != "" {
		remarks = append(remarks, "a part of "+belowTop(e.serves)+", which stays")
	}
	if e.Drift {
		remarks = append(remarks, "changed by hand")
	}
	if e.Undone != 0 {
		remarks = append(remarks, fmt.Sprintf("undone by run %d", e.Undone))
	}
	if e.Replace || e.Predecessor() != nil {
		remarks = append(remarks, "replaced")
	}
	if e.Reason != "" {
		remarks = append(remarks, e.Reason)
	}
	switch {
	case e.Action == engine.Update && e.Change.Action == engine.Delete:
		remarks = append(remarks, "this deletes "+e.Noun()+" "+e.ID)
	case e.Action != engine.Delete:
	case e.served > 0:
		remarks = append(remarks, "with "+engine.Count(len(e.folded), "related object"))
	case len(e.folded) > 0:
		remarks = append(remarks, "with "+engine.Count(len(e.folded), "object")+" inside it")
	}
	if remarks == nil {
		return ""
	}
	return " (" + strings.Join(remarks, "; ") + ")"
}

// absorb adds a change's fields, keyed from this entry's place. It leaves out what a path already says.
func (e *entry) absorb(from *entry, fields []engine.Field) {
	added := false
	for _, field := range fields {
		labels := e.labelledBy(field)
		if e.Action == engine.Create && (labels || field.Path == e.place && schema.IsItem(e.place) || field.Path == "" && from != e) {
			continue
		}
		path := field.Path
		// An item that comes or goes reads as a value of its list.
		if e.Action == engine.Update && labels && (field.Before == "" || field.After == "") && schema.Enclosing(path) != e.place {
			path = schema.Enclosing(path)
		}
		if path != "" && schema.Within(path, e.place) {
			field.Key = strings.TrimPrefix(path[len(e.place):], ".")
		}
		field.Key = strings.TrimSuffix(field.Key, "["+cmp.Or(field.After, field.Before)+"]")
		if added = true; len(e.fields) > 32 || !slices.Contains(e.fields, field) {
			e.fields = append(e.fields, field)
		}
	}
	if !added && e.Action == engine.Create && from.place != e.place && schema.IsItem(from.place) {
		e.fields = append(e.fields, engine.Field{Key: strings.TrimPrefix(from.place[len(e.place):], "."), Source: from.Source})
	}
}

// labelledBy reports whether a field is in its item's label, as name is in vrfs[main].
func (e *entry) labelledBy(field engine.Field) bool {
	return (e.Action != engine.Create || strings.Contains(field.Path, field.After)) && schema.IsLabel(field.Path)
}
