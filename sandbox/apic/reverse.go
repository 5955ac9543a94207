package apic

import (
	"slices"
	"strings"
	"sync"
)

var reverseLayout = sync.OnceValue(func() *layout { return parseLayout("", "lcOwn text =local\ntCl text\ntDn text\n") })

// reverseRelations returns what APIC keeps inside the given objects for each relation that has formed to one:
// an fvRsBd gives its bridge domain an fvRtBd, which points back at the EPG.
func (t *tree) reverseRelations(objects []*node) (reverse []*node) {
	targets, targetClasses := map[*node]bool{}, map[string]bool{}
	for _, n := range objects {
		targets[n], targetClasses[n.class.name] = true, true
	}
	for name, relations := range t.byClass {
		c := classNamed(name)
		if c.target == "" || c.layout().targetName >= 0 && !targetClasses[c.target] || name == "fvRsPathAtt" {
			continue
		}
		for relation := range relations {
			if target := t.target(relation); targets[target] {
				reverse = append(reverse, reverseOf(relation, target))
			}
		}
	}
	return slices.SortedFunc(slices.Values(reverse), byDN)
}

// reverseOf names the class after the target's package, and puts the relation's package in the RN if it is another.
func reverseOf(relation, target *node) *node {
	source, name, _ := strings.Cut(relation.class.name, "Rs")
	home := target.class.name[:strings.IndexFunc(target.class.name, func(r rune) bool { return 'A' <= r && r <= 'Z' })]
	rn := "rt" + source + name
	if source == home {
		rn = "rt" + strings.ToLower(name[:1]) + name[1:]
	}
	c := &class{name: home + "Rt" + name, parents: []string{target.class.name}, readOnly: true, layout: reverseLayout}
	user := relation.parent
	n := newNode(target, c, rn+"-["+user.dn+"]", []attribute{{"tCl", user.class.name}, {"tDn", user.dn}})
	n.modified = relation.modified
	return n
}
