package engine

import (
	"maps"
	"slices"
)

// Attributes are an object's values as text. A nested document is flattened to its
// leaves, so that a plan shows the one that changed.
type Attributes map[string]string

// Values holds the attributes of an Object or a Live. A run keeps hundreds of thousands, and even the smallest
// map takes 336 bytes, so a few attributes are kept as a list. As with a map, a nil one reads as empty.
type Values struct {
	// list goes before table. While there is a list, the table is shared with other objects, and is never written.
	list  []namedValue
	table Attributes
}

type namedValue struct{ name, value string }

// longestList keeps a search of the list quick.
const longestList = 32

// NewValues has no attributes yet, and room for some.
func NewValues(room int) *Values { return &Values{list: make([]namedValue, 0, room)} }

// Values takes the map over, without a copy.
func (a Attributes) Values() *Values { return &Values{table: a} }

// Variant starts with the map's attributes, and has room for some that differ. The map must not change afterwards.
func (a Attributes) Variant(room int) *Values {
	return &Values{list: make([]namedValue, 0, room), table: a}
}

func (v *Values) ownsTable() bool { return v.list == nil && v.table != nil }

func (v *Values) place(name string) int {
	return slices.IndexFunc(v.list, func(one namedValue) bool { return one.name == name })
}

// Lookup also reports whether the attribute is there.
func (v *Values) Lookup(name string) (value string, found bool) {
	if v == nil {
		return "", false
	}
	if i := v.place(name); i >= 0 {
		return v.list[i].value, true
	}
	value, found = v.table[name]
	return value, found
}

// Get is "" for an attribute that is not there.
func (v *Values) Get(name string) string {
	value, _ := v.Lookup(name)
	return value
}

// Has reports whether the attribute is there, even if it is empty.
func (v *Values) Has(name string) bool {
	_, found := v.Lookup(name)
	return found
}

// Set adds or replaces an attribute.
func (v *Values) Set(name, value string) {
	switch i := v.place(name); {
	case i >= 0:
		v.list[i].value = value
	case v.ownsTable() || len(v.list) == longestList:
		v.own()[name] = value
	default:
		v.list = append(v.list, namedValue{name, value})
	}
}

// Delete removes an attribute, if it is there.
func (v *Values) Delete(name string) {
	if v.Has(name) {
		delete(v.own(), name)
	}
}

// SetAll adds or replaces some attributes.
func (v *Values) SetAll(attributes Attributes) { maps.Copy(v.own(), attributes) }

// DeleteFunc removes the attributes that fit a test.
func (v *Values) DeleteFunc(fits func(name, value string) bool) { maps.DeleteFunc(v.own(), fits) }

// own puts every attribute in a table that is not shared.
func (v *Values) own() Attributes {
	if !v.ownsTable() {
		*v = Values{table: v.Copy()}
	}
	return v.table
}

// All yields the attributes in no fixed order.
func (v *Values) All(yield func(name, value string) bool) {
	if v == nil {
		return
	}
	for _, one := range v.list {
		if !yield(one.name, one.value) {
			return
		}
	}
	for name, value := range v.table {
		if v.place(name) < 0 && !yield(name, value) {
			return
		}
	}
}

// Len counts the attributes.
func (v *Values) Len() int {
	if v == nil {
		return 0
	}
	count := len(v.table)
	for _, one := range v.list {
		if _, replaces := v.table[one.name]; !replaces {
			count++
		}
	}
	return count
}

// Names lists the attributes, sorted.
func (v *Values) Names() []string {
	names := make([]string, 0, v.Len())
	for name := range v.All {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

// Map is for reading only, since it may be a copy or the attributes themselves.
func (v *Values) Map() Attributes {
	switch {
	case v == nil:
		return nil
	case v.list == nil:
		return v.table
	}
	return v.Copy()
}

// Copy returns a map that the caller may change.
func (v *Values) Copy() Attributes {
	copied := make(Attributes, v.Len())
	maps.Insert(copied, v.All)
	return copied
}
