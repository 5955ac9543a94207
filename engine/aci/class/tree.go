package class

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
)

// Tree is a fabric's configuration, with what people made told from what APIC did.
type Tree struct {
	Root *Node
	// Marked is set if converge created any of it.
	Marked bool

	classes Catalogue
	byDN    map[string]*Node
	// partial trees come from backups, which may leave out whatever APIC would add by itself.
	partial bool
}

// Node is one object of a tree.
type Node struct {
	Kind, DN   string
	Facts      *Facts
	Attributes engine.Attributes
	Parent     *Node
	// Children are in the order in which people count, so port 2 is before port 10.
	Children []*Node
	// Absent objects were not read. Only the DN of something inside names them.
	Absent bool
	// Given objects are made by APIC itself.
	Given bool
	// Changed objects were made by somebody, or have a value that somebody chose.
	Changed bool
	// Wanted objects are changed, or hold one that is.
	Wanted bool

	// hidden lists the write-only secrets of which a backup had a value.
	hidden []string
}

// NewTree takes over the objects, which may come in any order.
func (c Catalogue) NewTree(objects []api.Object, partial bool) *Tree {
	t := &Tree{classes: c, byDN: make(map[string]*Node, len(objects)), partial: partial}
	t.Root = &Node{Kind: "polUni", DN: Universe, Facts: c.Lookup("polUni"), Given: true}
	t.byDN[Universe] = t.Root
	objects = slices.DeleteFunc(objects, func(o api.Object) bool { return o.DN == Universe || !Within(o.DN, Universe) })
	slices.SortFunc(objects, func(a, b api.Object) int { return cmp.Compare(len(a.DN), len(b.DN)) })
	dropped := map[string]bool{}
	for _, object := range objects {
		switch {
		case dropped[ParentDN(object.DN)] || t.isAPICsAlone(object):
			dropped[object.DN] = true
		case t.byDN[object.DN] == nil:
			t.add(object)
		}
	}
	t.Root.judge()
	return t
}

func (t *Tree) add(object api.Object) *Node {
	n := &Node{Kind: object.Class, DN: object.DN, Facts: t.classes.Lookup(object.Class), Attributes: object.Attributes.Copy()}
	n.Parent = t.ancestor(ParentDN(n.DN))
	n.Parent.Children, t.byDN[n.DN] = append(n.Parent.Children, n), n
	if strings.HasPrefix(n.Attributes["annotation"], MarkPrefix) {
		n.Attributes["annotation"], t.Marked = "", true
	}
	for _, attribute := range n.Facts.WriteOnly {
		if n.Attributes[attribute] != "" {
			n.hidden = append(n.hidden, attribute)
		}
		delete(n.Attributes, attribute)
	}
	if t.partial {
		n.complete()
	}
	return n
}

// complete adds the values that APIC would give an object that a backup describes in part.
func (n *Node) complete() {
	_, rn := SplitDN(n.DN)
	naming, _ := (&Facts{RN: n.Facts.GeneralRN()}).ParseRN(rn)
	for _, values := range []engine.Attributes{naming, initialValues()[n.DN], InitialValues(n.Kind)} {
		for attribute, value := range values {
			if _, stated := n.Attributes[attribute]; !stated && !n.Facts.IsSecret(attribute) {
				n.Attributes[attribute] = value
			}
		}
	}
}

// ancestor returns the node at a DN, and makes an absent one if need be.
func (t *Tree) ancestor(dn string) *Node {
	if n := t.byDN[dn]; n != nil {
		return n
	}
	kind := ContainerAt(dn)
	for _, other := range []string{"l3extOut", "infraAttEntityP", "vmmProvP"} {
		if _, rn := SplitDN(dn); t.classes.Lookup(other).matches(rn) {
			kind = other
		}
	}
	n := t.add(api.Object{Class: kind, DN: dn, Attributes: engine.NewValues(0)})
	n.Absent = true
	n.complete()
	return n
}

// At returns the node at a DN, or nil.
func (t *Tree) At(dn string) *Node { return t.byDN[dn] }

// Expect is At, but supplies an object that a backup leaves out because APIC makes it along with its parent.
func (t *Tree) Expect(kind, dn string) *Node {
	parent := t.byDN[ParentDN(dn)]
	if t.byDN[dn] == nil && t.partial && parent != nil && !parent.Absent && t.classes.Lookup(kind).Life != Ordinary {
		t.add(api.Object{Class: kind, DN: dn, Attributes: engine.NewValues(0)}).Given = true
	}
	return t.byDN[dn]
}

// Live describes a node for the engine, and shares its attributes.
func (t *Tree) Live(n *Node) *engine.Live {
	return t.classes.Live(api.Object{Class: n.Kind, DN: n.DN, Attributes: n.Attributes.Values()})
}

// Keep leaves changed only what is picked, and what lies inside that.
func (t *Tree) Keep(picked func(*Node) bool) { t.Root.keep(picked) }

func (n *Node) keep(picked func(*Node) bool) {
	if picked(n) {
		return
	}
	n.Changed, n.Wanted = false, false
	for _, child := range n.Children {
		child.keep(picked)
		n.Wanted = n.Wanted || child.Wanted
	}
}

// All yields the node and everything inside it, parents first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.Children, func(child *Node) bool { return !child.walk(yield) })
}

// Of lists the children of some classes. A nil node has none.
func (n *Node) Of(kinds ...string) (found []*Node) {
	if n == nil {
		return nil
	}
	for _, child := range n.Children {
		if slices.Contains(kinds, child.Kind) {
			found = append(found, child)
		}
	}
	return found
}

// First follows classes down from the node, and returns nil if one is missing.
func (n *Node) First(kinds ...string) *Node {
	for _, kind := range kinds {
		found := n.Of(kind)
		if found == nil {
			return nil
		}
		n = found[0]
	}
	return n
}

// Get is an attribute's value. A nil node has none.
func (n *Node) Get(attribute string) string {
	if n == nil {
		return ""
	}
	return n.Attributes[attribute]
}

// CompareCounting orders texts by their letters, and by the value of each number in them.
func CompareCounting(a, b string) int {
	digits := func(text string) int { return len(text) - len(strings.TrimLeft(text, "0123456789")) }
	for i := 0; i < min(len(a), len(b)); i++ {
		if a[i] == b[i] {
			continue
		}
		x, y := digits(a[i:]), digits(b[i:])
		if inNumber := i > 0 && digits(a[i-1:]) > 0; x != y && (inNumber || x > 0 && y > 0) {
			return x - y
		}
		return cmp.Compare(a[i], b[i])
	}
	return len(a) - len(b)
}
