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
	// swaps are the deletes that an update stands for.
	swaps []*engine.Change
	// isKey marks a key that comes into a lasting item, or leaves it.
	isKey bool
}

// entriesFor tells one change in the YAML's terms.
func entriesFor(change *engine.Change) []*entry {
	place, lasting := change.Place()
	e := &entry{Change: change, Action: change.Action, Source: change.Source, place: place, fields: change.Fields()}
	switch {
	case change.Unmanaged:
		e.place = ""
	case change.Replace:
	case change.Successor() != nil:
		return nil
	case change.Predecessor() != nil:
		e.Action, e.folded, e.swaps = engine.Update, []string{change.Predecessor().ID}, []*engine.Change{change.Predecessor()}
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

// byKey tells a create or delete in a lasting item as the keys that come, go or change.
func (e *entry) byKey() (keys []*entry) {
	for _, field := range e.fields {
		key := &entry{Change: e.Change, Action: e.Action, Source: field.Source, place: field.Path, fields: []engine.Field{field}, isKey: true}
		if schema.IsLabel(field.Path) {
			key.place = schema.Enclosing(field.Path)
		}
		switch {
		case field.Path == "", schema.IsItem(key.place) && schema.Within(e.place, key.place):
			continue
		case e.Action == engine.Create && field.Before != "", e.Action == engine.Delete && field.After != "":
			key.Action, key.Source = engine.Update, cmp.Or(e.Source, field.Source)
			if key.place = schema.Enclosing(field.Path); e.Action == engine.Delete {
				key.swaps = []*engine.Change{e.Change}
			}
		case e.Action == engine.Delete:
			key.fields = nil
		}
		keys = append(keys, key)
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

func (e *entry) inTitle(field engine.Field) bool { return !e.compares() && field.Key == "" }

// compares reports whether the values have a before and an after.
func (e *entry) compares() bool { return e.Action == engine.Update || e.Predecessor() != nil }

// unexplained reports whether the entry follows from an edit that it does not name.
func (e *entry) unexplained() bool {
	return e.serves != "" || len(e.fields) > 0 && !slices.ContainsFunc(e.fields, func(field engine.Field) bool { return !field.Follows })
}

// values are the lines below the title.
func (e *entry) values() []engine.Field {
	values := slices.DeleteFunc(slices.Clone(e.fields), e.inTitle)
	for i := range values {
		if values[i].Key == "" {
			values[i].Key = schema.Blank(e.place).Key()
		}
		switch {
		case !values[i].Follows:
		case values[i].After == schema.Secret:
			values[i].After += " (sent with this edit)"
		default:
			values[i].After = shownValue(values[i].After) + " (as a result)"
		}
	}
	follows := map[bool]int{true: 1}
	slices.SortStableFunc(values, func(a, b engine.Field) int {
		return cmp.Or(follows[a.Follows]-follows[b.Follows], cmp.Compare(a.Source.File, b.Source.File), a.Source.Line-b.Source.Line)
	})
	return values
}

// sourceOf is a value's line, unless that of a new item says enough.
func (e *entry) sourceOf(field engine.Field) schema.Pos {
	if field.Follows || !e.compares() && field.Source.File == e.Source.File {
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
		remarks = append(remarks, "for "+belowTop(e.serves))
	}
	if e.Drift {
		remarks = append(remarks, "changed by hand")
	}
	if e.Undone != 0 {
		remarks = append(remarks, fmt.Sprintf("undone by run %d", e.Undone))
	}
	if e.Replace {
		remarks = append(remarks, "replaced")
	}
	if e.Reason != "" {
		remarks = append(remarks, e.Reason)
	}
	switch {
	case e.swaps != nil:
		remarks = append(remarks, e.swapped())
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

// swapped names the outermost object that an update deletes or replaces.
func (e *entry) swapped() string {
	gone := slices.MinFunc(e.swaps, func(a, b *engine.Change) int { return len(a.ID) - len(b.ID) })
	what := "its " + gone.Noun()
	if len(e.swaps) > 1 {
		what += " and " + engine.Count(len(e.swaps)-1, "more object")
	}
	if slices.ContainsFunc(e.swaps, func(c *engine.Change) bool { return c.Successor() == nil }) {
		return "this deletes " + what
	}
	return "this replaces " + what
}

// absorb adds a change's fields, keyed from this entry's place. It leaves out what a path already says.
func (e *entry) absorb(from *entry, fields []engine.Field) {
	added := false
	for _, field := range fields {
		labels := schema.IsLabel(field.Path)
		if !from.compares() && (labels || field.Path == e.place && schema.IsItem(e.place) || field.Path == "" && from != e) {
			continue
		}
		path := field.Path
		// An item that comes or goes reads as a value of its list.
		if from.compares() && labels && (field.Before == "" || field.After == "") && schema.Enclosing(path) != e.place {
			path = schema.Enclosing(path)
		}
		if path != "" && schema.Within(path, e.place) {
			field.Key = strings.TrimPrefix(path[len(e.place):], ".")
		} else if path != "" && from.compares() {
			field.Key = belowTop(path)
		}
		field.Key = strings.TrimSuffix(field.Key, "["+cmp.Or(field.After, field.Before)+"]")
		if added = true; len(e.fields) > 32 || !slices.Contains(e.fields, field) {
			e.fields = append(e.fields, field)
		}
	}
	if !added && !e.compares() && e.Action == engine.Create && from.place != e.place && schema.IsItem(from.place) {
		e.fields = append(e.fields, engine.Field{Key: strings.TrimPrefix(from.place[len(e.place):], "."), Source: from.Source})
	}
}
