package schema

import (
	"cmp"
	"iter"
	"strconv"
	"strings"
)

// Secret is printed in place of a secret value.
const Secret = "(secret)"

type origin uint8

const (
	absent origin = iota
	builtIn
	fromDefaults
	written
)

// Value is a place in the model, with its row and its defaults. A key that is not
// written reads as its value under defaults:, then as the built-in default. Reading
// below a value that does not exist is safe, and still finds defaults.
//
// Objects keep hundreds of thousands, so a map's keys share all that they can with it.
type Value struct {
	// One place may have several spots, so == would mislead.
	_    [0]func()
	node *node
	// spot is the value's own or, if key is set, that of the map which has the key.
	spot   *spot
	key    *property
	origin origin
	// placed is set if the node has the value's line.
	placed bool
}

// spot is where a value stands in the model.
type spot struct {
	path, key string
	row       *Row
	defaults  *node
	// near is the closest written node, which gives a default its position.
	near *node
}

var nowhere = &spot{}

func literal(n *node, row *Row) Value {
	v := Value{node: n}
	if n != nil {
		v.origin, v.placed = builtIn, true
	}
	if row != nil {
		v.spot = &spot{row: row}
	}
	return v
}

// own gives the value a spot of its own, for those below it to share.
func (v Value) own() Value {
	if v.key != nil || v.spot == nil || v.placed {
		v.spot = &spot{v.Path(), v.Key(), v.Row(), v.defaults(), v.near()}
		v.key, v.placed = nil, false
	}
	return v
}

func (v Value) at() *spot {
	if v.spot == nil {
		return nowhere
	}
	return v.spot
}

func (v Value) near() *node {
	if v.placed {
		return v.node
	}
	return v.at().near
}

// defaults is what defaults: has in the value's place.
func (v Value) defaults() *node {
	around := v.at().defaults
	if v.key == nil || around == nil {
		return around
	}
	found := around.get(v.key.name)
	if row := v.key.row(); found == nil && row != nil && row.defaultKey != "" {
		return around.get(row.defaultKey)
	}
	return found
}

// Get follows keys down from a map.
func (v Value) Get(keys ...string) Value {
	for _, key := range keys {
		v = v.own()
		v = v.child(v.spot.row.property(key), v.node.get(key))
	}
	return v
}

// Has reports whether the map itself has a key, without reading its rows.
func (v Value) Has(key string) bool { return v.node.get(key) != nil }

// child is for a value that has its own spot. The node is what it has at the key, if anything.
func (v Value) child(key *property, n *node) Value {
	child, row := Value{node: n, spot: v.spot, key: key}, key.row()
	if child.node != nil {
		child.origin, child.placed = v.origin, true
	} else if given := child.defaults(); given != nil && given.shape != mapping {
		child.origin, child.node, child.placed = fromDefaults, given, true
	} else if row != nil && row.fallback != nil {
		child.origin, child.node = builtIn, row.fallback
	}
	// A blank name hides any default, and then counts as left out unless the row sends empty names.
	if child.node != nil && child.node.blank && row.fallback == nil {
		child = child.own()
		child.origin, child.node, child.spot.defaults = absent, nil, nil
	}
	if child.IsMap() {
		return child.own()
	}
	return child
}

// Default is what defaults: has in the value's place, even if the key is written.
func (v Value) Default() Value {
	return Value{node: v.defaults(), spot: &spot{v.Path(), v.Key(), v.Row(), nil, v.near()}, origin: fromDefaults}
}

// Fields yields the keys of a map in the order of its rows, whether written or not,
// then any keys that the user chose. A key whose row is included from another file
// is yielded only if the model or its defaults: names it.
func (v Value) Fields() iter.Seq2[string, Value] { return v.fields(false) }

// fields can pass over the keys that the map itself lacks.
func (v Value) fields(onlyOwn bool) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		row := cmp.Or(v.Row(), noRow)
		if !v.IsMap() && (onlyOwn || row.properties == nil) {
			return
		}
		v, known := v.own(), 0
		for _, p := range row.properties {
			n := v.node.get(p.name)
			if n != nil {
				known++
			} else if onlyOwn || p.include != nil && v.spot.defaults.get(p.name) == nil {
				continue
			}
			if !yield(p.name, v.child(p, n)) {
				return
			}
		}
		if !v.IsMap() || known == len(v.node.children) {
			return
		}
		for _, child := range v.node.children {
			if row.byName[child.key] == nil && !yield(child.key, v.Get(child.key)) {
				return
			}
		}
	}
}

var noRow = &Row{}

// Items returns the items of a list, or a single value as the only item.
func (v Value) Items() []Value {
	if v.node == nil {
		return nil
	}
	if v.node.shape != list {
		return []Value{v}
	}
	path, row := v.Path(), v.Row()
	shared := spot{key: v.Key(), row: cmp.Or(row, noRow).Items, defaults: v.defaults(), near: v.near()}
	items, spots := make([]Value, len(v.node.children)), make([]spot, len(v.node.children))
	text := append(make([]byte, 0, 256), path...)
	for i, child := range v.node.children {
		spots[i], items[i] = shared, Value{node: child, spot: &spots[i], origin: v.origin}
		spots[i].path = string(appendLabel(text, child, row, i))
		if v.origin != builtIn || row == nil {
			spots[i].near = child
		}
	}
	return items
}

// appendLabel adds a list item to its list's path: by its identity, or by position if that is secret or missing.
func appendLabel(path []byte, item *node, of *Row, index int) []byte {
	path = append(path, '[')
	if item.shape == scalar && !item.secret {
		return append(append(path, shortened(item.text)...), ']')
	}
	identity, label, named := cmp.Or(of, noRow).Identity, path, false
	for _, key := range identity {
		part := item.get(key)
		if part == nil {
			continue
		}
		if named = !part.secret || !of.Items.Property(key).Secret; !named {
			break
		}
		if len(identity) > 1 {
			label = append(append(label, key...), '=')
		}
		label = append(append(label, shortened(part.text)...), ',')
	}
	if named {
		return append(label[:len(label)-1], ']')
	}
	return append(strconv.AppendInt(append(path, '#'), int64(index+1), 10), ']')
}

// Token is equal for two written values only if they are the same place in the model. It is cheaper than a path.
type Token struct{ node *node }

// Token is for a written value.
func (v Value) Token() Token { return Token{v.node} }

// Exists reports whether there is a value, written or default.
func (v Value) Exists() bool { return v.node != nil }

// Written reports whether the model itself has the key.
func (v Value) Written() bool { return v.origin == written }

// Named reports whether the model or its defaults: has the key.
func (v Value) Named() bool { return v.origin >= fromDefaults || v.defaults() != nil }

// IsMap reports whether the value exists and is a map.
func (v Value) IsMap() bool { return v.node != nil && v.node.shape == mapping }

// IsList reports whether the value exists and is a list.
func (v Value) IsList() bool { return v.node != nil && v.node.shape == list }

// Text is a string as spelt, a number in decimal, true or false; or "" if there is no value.
func (v Value) Text() string {
	if v.node == nil {
		return ""
	}
	return v.node.text
}

// Texts returns the text of each item.
func (v Value) Texts() []string { return v.node.texts() }

// Bool is false if there is no value.
func (v Value) Bool() bool { return v.Text() == "true" }

// Int is 0 if there is no value, or if it is one of the row's words.
func (v Value) Int() int {
	number, _ := strconv.Atoi(v.Text())
	return number
}

// IsSecret reports whether the value must never be shown: its row says so, or it comes from !env.
func (v Value) IsSecret() bool {
	return v.node != nil && v.node.secret || cmp.Or(v.Row(), noRow).Secret
}

// MarkSecret hides a value that only a driver can know to be secret. Call it while expanding.
func (v Value) MarkSecret() {
	if v.origin >= fromDefaults && !v.node.secret { // A second expansion may run while others read.
		v.node.secret = true
	}
}

// Quoted is the value as an error message may show it.
func (v Value) Quoted() string {
	if v.IsSecret() {
		return Secret
	}
	return strconv.Quote(shortened(v.Text()))
}

// shortened keeps an enormous value from filling a message, or every path below it.
func shortened(text string) string {
	const longest = 256
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "..."
}

// Key is the value's key, or its list's.
func (v Value) Key() string {
	if v.key != nil {
		return v.key.name
	}
	return v.at().key
}

// Row is nil for a key that the schema lacks.
func (v Value) Row() *Row {
	if v.key != nil {
		return v.key.row()
	}
	return v.at().row
}

// Path is the value's address, such as apic.tenants[prod].vrfs[main].alias.
func (v Value) Path() string {
	if v.key != nil {
		return join(v.spot.path, v.key.name)
	}
	return v.at().path
}

func join(path, key string) string {
	if path == "" {
		return key
	}
	return path + "." + key
}

// Pos is the value's line or, for a built-in default, the line of the map that it belongs to.
func (v Value) Pos() Pos {
	if near := v.near(); near != nil {
		return near.pos()
	}
	return Pos{}
}
