package mapping

import (
	"cmp"

	"github.com/nacconverge/nacconverge/schema"
)

// pointAtPort expands a map as usual, and sets tDn to the port or channel that it names.
func pointAtPort(s *scope) {
	if path, ok := s.portPath(""); ok {
		s.applyRow().set("tDn", path.String(), path.from...)
	}
}

// pointAtNode expands a map as usual, and sets tDn from its node_id and pod_id.
func pointAtNode(s *scope) {
	node, pod := s.value.Get("node_id"), s.value.Get("pod_id")
	s.applyRow().set("tDn", nodePath(s.podOf(pod, node.Text()), node.Text()), pod, node)
}

// expandUnlessEmpty makes a map's object only if the model gives one of its keys.
func expandUnlessEmpty(s *scope) {
	for _, field := range s.value.Fields() {
		if field.Written() && field.Text() != "" {
			s.applyRow()
			return
		}
	}
}

// hasEither reports whether the scope's map has exactly one of two keys, and fails if not.
func (s *scope) hasEither(one, other string) bool {
	switch first, second := s.value.Get(one).Exists(), s.value.Get(other).Exists(); {
	case first && second:
		s.fail("give %s or %s, not both", one, other)
	case !first && !second:
		s.fail("give %s or %s", one, other)
	default:
		return true
	}
	return false
}

// switchedBy returns the same scope under another modules: switch.
func (s *scope) switchedBy(module string) *scope {
	moved := *s
	moved.module = module
	return &moved
}

// enclosing returns the map that has an x-scope, for keys that only some of its sorts have.
func (s *scope) enclosing(name string) *scope {
	for s.rule.Own.scope != name {
		s = s.outer
	}
	return s
}

// itemDefault is what a key would be in an item of the list that left it out.
func itemDefault(list schema.Value, key string) string {
	return cmp.Or(list.Get(key).Text(), list.Row().Items.Property(key).Keyword("default").Text())
}
