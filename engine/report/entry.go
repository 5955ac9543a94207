// Package report writes plans and results for people and for other programs.
package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

// entry is one thing that a person would say changed: an item of the YAML, with the
// links and containers that the controller keeps as objects of their own.
type entry struct {
	*engine.Change
	// place is the model path, or "" for an object outside the model.
	place  string
	fields []engine.Field
	// folded has the ids of the further changes that the entry stands for.
	folded []string
}

// title names the entry as the YAML does, without the top key that the stage already implies.
func (e *entry) title() string {
	if _, below, found := strings.Cut(e.place, "."); found && e.Writes() {
		return below
	}
	return e.Noun() + " " + e.ID
}

// remark says what is unusual about the entry, in brackets after a space.
func (e *entry) remark() string {
	var remarks []string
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
	if e.Action == engine.Delete && len(e.folded) > 0 {
		remarks = append(remarks, "with "+engine.Count(len(e.folded), "object")+" inside it")
	}
	if remarks == nil {
		return ""
	}
	return " (" + strings.Join(remarks, "; ") + ")"
}

type entryKey struct {
	action engine.Action
	place  string
	drift  bool
}

// entriesOf folds a stage's changes into entries.
func entriesOf(stage engine.Stage) []*entry {
	all := make([]*entry, len(stage.Changes))
	first := map[entryKey]*entry{}
	for i, change := range stage.Changes {
		e := &entry{Change: change, place: change.Path, fields: change.Fields()}
		if e.Unmanaged {
			e.place = ""
		}
		// An update to a link reads as an update to the key that holds it.
		if e.Action == engine.Update && len(e.fields) > 0 && e.fields[0].Key == "" {
			e.place = enclosing(e.place)
		}
		key := entryKey{e.Action, e.place, e.Drift}
		if holder := first[key]; holder == nil || e.Action == engine.Delete && len(e.ID) < len(holder.ID) {
			first[key] = e
		}
		all[i] = e
	}
	var entries []*entry
	for _, e := range all {
		holder, fields := holderOf(e, first), e.fields
		if holder == e {
			e.fields, entries = nil, append(entries, e)
		} else {
			holder.folded = append(holder.folded, e.ID)
		}
		holder.absorb(e, fields)
	}
	return entries
}

// holderOf finds the entry that shows a change. Something that people have no word for
// is shown inside the nearest item that is created or deleted with it.
func holderOf(e *entry, first map[entryKey]*entry) *entry {
	if e.place == "" || !e.Writes() {
		return e
	}
	holder := first[entryKey{e.Action, e.place, e.Drift}]
	for place := enclosing(e.place); place != "" && e.Action != engine.Update && holder.Noun() == holder.Kind; place = enclosing(place) {
		outer := first[entryKey{e.Action, place, e.Drift}]
		if outer == nil {
			continue
		}
		// An outermost item, such as a tenant, is too large to show its own items inside it.
		if !strings.Contains(enclosing(place), "]") && strings.Contains(e.place[len(place):], "]") && e.Action == engine.Create {
			break
		}
		holder = outer
	}
	return holder
}

// absorb adds a change's fields, keyed from this entry's place. It leaves out what a path already says.
func (e *entry) absorb(from *entry, fields []engine.Field) {
	added := false
	for _, field := range fields {
		if field.Path != "" && schema.Within(field.Path, e.place) {
			field.Key = strings.TrimPrefix(field.Path[len(e.place):], ".")
		}
		repeatsPath := field.Key == "" && strings.HasSuffix(e.place, "]") || isLabel(field)
		if e.Action == engine.Create && (repeatsPath || field.Path == "" && from != e) {
			continue
		}
		field.Key = strings.TrimSuffix(field.Key, "["+field.After+"]")
		if added = true; len(e.fields) > 32 || !slices.Contains(e.fields, field) {
			e.fields = append(e.fields, field)
		}
	}
	if !added && e.Action == engine.Create && from.place != e.place && strings.HasSuffix(from.place, "]") {
		e.fields = append(e.fields, engine.Field{Key: strings.TrimPrefix(from.place[len(e.place):], "."), Source: from.Source})
	}
}

// isLabel reports whether a key is part of its item's label, as name is in vrfs[main].
func isLabel(field engine.Field) bool {
	item := enclosing(field.Path)
	if !strings.HasSuffix(item, "]") || strings.HasSuffix(field.Path, "]") {
		return false
	}
	label := item[len(enclosing(item))+1 : len(item)-1]
	return label == field.After || slices.Contains(strings.Split(label, ","), field.Path[len(item)+1:]+"="+field.After)
}

// enclosing drops the last key or label of a model path.
func enclosing(path string) string {
	depth := 0
	for i := len(path) - 1; i >= 0; i-- {
		switch path[i] {
		case ']':
			depth++
		case '[':
			depth--
		}
		if depth <= 0 && (path[i] == '.' || path[i] == '[') {
			return path[:i]
		}
	}
	return ""
}
