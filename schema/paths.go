package schema

import (
	"slices"
	"strings"
)

// Enclosing drops the last key or label of a model path.
func Enclosing(path string) string {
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

// OutermostItem is empty for a model path that lies in no item.
func OutermostItem(path string) string { return path[:strings.IndexByte(path, ']')+1] }

// IsItem reports whether a model path is that of a list's item.
func IsItem(path string) bool { return strings.HasSuffix(path, "]") }

// IsLabel reports whether a path is that of a key in its item's label, as name is in vrfs[main].
func IsLabel(path string) bool {
	item := Enclosing(path)
	if IsItem(path) || !IsItem(item) || strings.HasPrefix(item[len(Enclosing(item)):], "[#") {
		return false
	}
	list := rowAt(Enclosing(item))
	return list != nil && slices.Contains(list.Identity, path[len(item)+1:])
}

// Blank is a place that no model need have: a path and its row, with no value.
func Blank(path string) Value {
	key := path
	for IsItem(key) {
		key = Enclosing(key)
	}
	return Value{spot: &spot{row: rowAt(path), path: path, key: strings.TrimPrefix(key[len(Enclosing(key)):], ".")}}
}

func rowAt(path string) *Row {
	if path == "" {
		return Root()
	}
	outer := Enclosing(path)
	row := rowAt(outer)
	if row != nil && IsItem(path) {
		return row.Items
	}
	return row.Property(strings.TrimPrefix(path[len(outer):], "."))
}

// Index finds many of a model's written values by path, and reads only the lists and maps on the way to them.
type Index struct {
	values map[string]Value
	opened map[string]bool
}

// Index returns an index of the model. It is not safe for concurrent use.
func (m *Model) Index() *Index { return &Index{map[string]Value{"": m.Get()}, map[string]bool{}} }

// Find returns the value that is written at a path.
func (x *Index) Find(path string) (Value, bool) {
	if outer := Enclosing(path); path != "" && !x.opened[outer] {
		if holder, found := x.Find(outer); found {
			x.open(holder)
		}
	}
	value, found := x.values[path]
	return value, found
}

func (x *Index) open(holder Value) {
	if path := holder.Path(); !x.opened[path] {
		x.opened[path] = true
		for _, value := range holder.below() {
			x.values[value.Path()] = value
		}
	}
}

// Leaves lists the single values that are written below this one, apart from those in or at a place that skip picks.
func (v Value) Leaves(skip func(Value) bool) (leaves []Value) {
	for _, inner := range v.below() {
		switch {
		case skip(inner):
		case inner.IsMap(), inner.IsList():
			leaves = append(leaves, inner.Leaves(skip)...)
		default:
			leaves = append(leaves, inner)
		}
	}
	return leaves
}
