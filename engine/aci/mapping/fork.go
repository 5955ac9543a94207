package mapping

import (
	"slices"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/internal/cores"
	"github.com/nacconverge/nacconverge/schema"
)

// expandSideBySide expands the items of a list on every core, with the result of expanding them in order.
// No item may look at the objects of another.
func expandSideBySide(s *scope) {
	items := slices.DeleteFunc(s.value.Items(), func(item schema.Value) bool { return s.leftOut[item.Path()] })
	forks := make([]*expander, len(items))
	cores.Each(len(items), func(i int) {
		forks[i] = s.fork()
		s.in(forks[i]).on(forks[i].place(s.object.dn)).expand(items[i])
	})
	for _, fork := range forks {
		s.join(fork)
	}
}

// fork returns an expander of the same model that has made nothing yet.
func (x *expander) fork() *expander {
	return &expander{
		model: x.model, apic: x.apic, classes: x.classes, dialect: x.dialect, indexes: x.indexes, leftOut: x.leftOut,
		places: map[string]*mo{}, suffixes: map[string]string{}, tracked: map[string]bool{}, latest: map[*class.Facts]*mo{},
	}
}

// in copies a scope, and those around it, for a fork.
func (s *scope) in(fork *expander) *scope {
	if s == nil {
		return nil
	}
	copied := *s
	copied.expander, copied.outer = fork, s.outer.in(fork)
	return &copied
}

// join takes over what a fork has made.
func (x *expander) join(fork *expander) {
	for _, root := range fork.roots {
		place := x.place(root.dn)
		place.children = append(place.children, root.children...)
		for _, first := range root.firsts {
			if place.find(first.Kind) == nil {
				place.firsts = append(place.firsts, first)
			}
		}
	}
	x.problems, x.expected, x.made = append(x.problems, fork.problems...), append(x.expected, fork.expected...), x.made+fork.made
}
