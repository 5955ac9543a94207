package schema

import (
	"fmt"
	"iter"
)

// place is where a node stands. Its path is built only when there is something to report.
type place struct {
	parent     *place
	node       *node
	row        *Row
	index      int
	inDefaults bool
	// spare is what places yields, so that a walk needs one place for each level.
	spare *place
}

func (p *place) path() string {
	switch {
	case p.parent == nil:
		return ""
	case p.parent.node.shape == list:
		return string(appendLabel([]byte(p.parent.path()), p.node, p.parent.row, p.index))
	}
	return join(p.parent.path(), p.node.key)
}

func (p *place) problem(format string, args ...any) Problem {
	return Problem{Pos: p.node.pos(), Path: p.path(), Message: fmt.Sprintf(format, args...)}
}

func (p *place) quoted() string { return literal(p.node, p.row).Quoted() }

// below returns the place of a key, whose row is nil if the key is unknown.
func (p *place) below(child *node) *place {
	next := p.inner(child, 0)
	return &next
}

// places yields the place of each key or item. To spare memory, one is good only until the next.
func (p *place) places() iter.Seq[*place] {
	return func(yield func(*place) bool) {
		if p.spare == nil {
			p.spare = &place{}
		}
		for i, child := range p.node.children {
			next := p.inner(child, i)
			next.spare = p.spare.spare
			if *p.spare = next; !yield(p.spare) {
				return
			}
		}
	}
}

func (p *place) inner(child *node, index int) place {
	next := place{parent: p, node: child, inDefaults: p.inDefaults}
	switch {
	case p.row == nil:
	case p.node.shape == list:
		next.row, next.index, next.inDefaults = p.row.Items, index, false
	case child.key == defaultsKey && !p.inDefaults && p.row == Root():
		next.row, next.inDefaults = Root(), true
	case p.inDefaults:
		next.row = p.row.defaultsProperty(child.key)
	default:
		next.row = p.row.Property(child.key)
	}
	return next
}
