package schema

import (
	"slices"
	"strings"
)

// Trail is the values from the top of a model down to one place.
type Trail []Value

// Last is the place itself.
func (t Trail) Last() Value { return t[len(t)-1] }

// Trail leads to a path. Past what is written, it follows keys but no items.
func (m *Model) Trail(path string) Trail {
	trail := m.written(path)
	if rest := path[len(trail.Last().Path()):]; rest != "" && !strings.Contains(rest, "[") {
		for key := range strings.SplitSeq(strings.TrimPrefix(rest, "."), ".") {
			trail = append(trail, trail.Last().Get(key))
		}
	}
	return trail
}

func (m *Model) written(path string) Trail {
	for trail := (Trail{m.Get()}); ; {
		below := trail.Last().below()
		next := slices.IndexFunc(below, func(candidate Value) bool { return Within(path, candidate.Path()) })
		if next < 0 {
			return trail
		}
		trail = append(trail, below[next])
	}
}

// FromDefaults reports whether the value is one under defaults:.
func (v Value) FromDefaults() bool { return v.origin == fromDefaults }

// Identity is the same for two items of a list that stand for one thing.
func (v Value) Identity(list Value) string {
	if !v.IsMap() {
		return v.Text()
	}
	identity, _ := identify(v, list.row.Identity)
	return identity
}
