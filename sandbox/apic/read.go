package apic

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

func (s *Simulator) readObject(dn string, q query) ([]byte, error) {
	s.advance()
	var roots []*node
	if n := s.tree.find(dn); n != nil && n.class != nil {
		roots = []*node{n}
	}
	return s.read(roots, q)
}

// readClass reads a class's objects, only those below scope if that is a DN.
func (s *Simulator) readClass(scope, name string, q query) ([]byte, error) {
	s.advance()
	c, err := s.queriedClass(name)
	if err != nil {
		return nil, err
	}
	roots := s.tree.byClass.sorted(c.name)
	if scope != "" {
		roots = slices.DeleteFunc(roots, func(n *node) bool { return !strings.HasPrefix(n.dn, scope+"/") })
	}
	return s.read(roots, q)
}

func (s *Simulator) read(roots []*node, q query) ([]byte, error) {
	if q.subtree == modified {
		return nil, refusal(codeBadRequest, "Request failed, rsp-subtree=modified applies to writes only")
	}
	if q.subtree != "no" && slices.ContainsFunc(roots, func(n *node) bool { return n.is("vmmProvP") }) {
		return nil, refusal(codeBadRequest, "Request failed, rsp-subtree is not supported for class vmmProvP")
	}
	if s.options.MaxClasses > 0 && len(q.targetClasses) > s.options.MaxClasses {
		return nil, denial(http.StatusServiceUnavailable, "Unable to deliver the message, Resolve timeout")
	}
	found := slices.DeleteFunc(q.selectFrom(roots), func(n *node) bool {
		return !q.user.sees(n.dn) || s.options.NoDelegatesInSubtrees && q.include != nil && n.is("faultDelegate")
	})
	if !s.options.NoReverseRelations && q.target == "subtree" && q.targetClasses == nil && q.filter == nil && q.include == nil && q.properties == "all" {
		found = append(found, s.tree.reverseRelations(found)...)
	}
	if q.includes("count") {
		return fmt.Appendf(nil, `{"totalCount":"1","imdata":[{"moCount":{"attributes":{"count":"%d","dn":"","status":""}}}]}`, len(found)), nil
	}
	page := s.paginate(found, q)
	if s.shortenNext && len(page) > 0 {
		s.shortenNext, page = false, page[:len(page)/2]
	}
	r := renderer{Simulator: s, query: q}
	total, members := len(found), classNamed("fabricNodePEp")
	if s.options.MiscountVPCMembers && q.targetClasses[members] && len(s.tree.byClass[members.name]) == 0 {
		total += 8
	}
	r.list(total, page)
	if r.objects > s.options.MaxResults {
		return nil, refusal(codeBadRequest, "Unable to process the query, result dataset is too big")
	}
	return r.out, nil
}

func (q query) includes(option string) bool { return slices.Contains(q.include, option) }

// selectFrom lists the objects that the query matches, parents first.
func (q query) selectFrom(roots []*node) []*node {
	var found []*node
	consider := func(n *node) bool {
		if q.matches(n) {
			found = append(found, n)
		}
		return true
	}
	for _, root := range roots {
		switch q.target {
		case "self":
			consider(root)
		case "children":
			for _, child := range root.orderedChildren() {
				consider(child)
			}
		default:
			root.walk(consider)
		}
	}
	if !q.includes("no-scoped") {
		return found
	}
	var related []*node
	for _, n := range found {
		if q.includes("subtree") {
			related = slices.AppendSeq(related, func(yield func(*node) bool) { n.walk(func(m *node) bool { return !q.asksFor(m) || yield(m) }) })
			continue
		}
		related = append(related, slices.DeleteFunc(q.childrenOf(n), func(child *node) bool { return !q.asksFor(child) })...)
	}
	return related
}

func (q query) matches(n *node) bool {
	switch {
	case n.class.readOnly && q.properties == "config-only":
		return false
	case q.target == "self":
	case n.is("faultDelegate"): // no public client finds one with target-subtree-class
		return false
	case q.targetClasses != nil && !q.targetClasses[n.class], q.targetClasses == nil && n.class.isMonitoring():
		return false
	}
	if q.includes("required") && !slices.ContainsFunc(q.childrenOf(n), func(child *node) bool { return q.nests(child, 1, false) }) {
		return false
	}
	return q.filter == nil || q.filter(n)
}

// childrenOf returns a new list of n's children. Where health is asked for and none was put, an
// object that is neither a relation nor a fault scores 100.
func (q query) childrenOf(n *node) []*node {
	children := slices.Clone(n.orderedChildren())
	scored := n.class.target == "" && !n.class.isMonitoring()
	if q.includes("health") && scored && n.child("health") == nil {
		children = append(children, newNode(n, classNamed("healthInst"), "health", nil))
	}
	return children
}

// asksFor reports whether n is a fault or health score that rsp-subtree-include names.
func (q query) asksFor(n *node) bool {
	return n.class.isMonitoring() && (n.is("healthInst") && q.includes("health") || !n.is("healthInst") && q.includes("faults"))
}

// nests reports whether n appears at the given depth below a result. With rsp-subtree-class, a
// match comes with its ancestors and its whole subtree.
func (q query) nests(n *node, depth int, belowMatch bool) bool {
	switch {
	case n.class.readOnly && q.properties == "config-only":
		return false
	case n.class.isMonitoring():
		return q.asksFor(n)
	case q.subtree == "no", q.subtree == "children" && depth > 1:
		return false
	case q.subtreeFilter == nil, belowMatch, q.subtreeFilter[n.class]:
		return true
	}
	return q.subtree == "full" && !n.walk(func(m *node) bool { return !q.subtreeFilter[m.class] })
}

// paginate orders the result and cuts the page out of it. Without order-by APIC promises no order,
// so children come before their parents here, and the order differs from page to page.
func (s *Simulator) paginate(found []*node, q query) []*node {
	if s.options.IgnoreOrder {
		q.orderBy = ""
	}
	switch q.orderBy {
	case "":
	case "dn":
		slices.SortFunc(found, byDN)
	default:
		slices.SortFunc(found, func(a, b *node) int {
			return cmp.Or(strings.Compare(s.visible(a, q.orderBy), s.visible(b, q.orderBy)), byDN(a, b))
		})
	}
	if q.descending || q.orderBy == "" && q.page%2 == 0 {
		slices.Reverse(found)
	}
	if q.pageSize == 0 {
		return found
	}
	start := min(q.page*q.pageSize, len(found))
	return found[start:min(start+q.pageSize, len(found))]
}
