package sdk

import (
	"slices"
	"strings"
)

// trail holds the names that a rule has used, as a tree. converge checks them, since a mistyped one finds nothing and
// would turn the rule off. A nil trail keeps nothing.
type trail struct{ below map[string]*trail }

func newTrail() *trail { return &trail{map[string]*trail{}} }

func (t *trail) step(name string) *trail {
	if t == nil {
		return nil
	}
	if t.below[name] == nil {
		t.below[name] = newTrail()
	}
	return t.below[name]
}

func (t *trail) follow(keys string) {
	for key := range strings.FieldsFuncSeq(keys, func(r rune) bool { return r == '.' }) {
		t = t.step(key)
	}
}

// ends lists the longest paths, in order.
func (t *trail) ends() []string {
	if t == nil {
		return nil
	}
	var paths []string
	for name, below := range t.below {
		if len(below.below) == 0 {
			paths = append(paths, name)
		}
		for _, rest := range below.ends() {
			paths = append(paths, name+"."+rest)
		}
	}
	slices.Sort(paths)
	return paths
}
