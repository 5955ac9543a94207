package apic

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// restoration is a backup that is being loaded.
type restoration struct {
	*transaction
	lacking map[string]bool
}

// Restore merges a backup into the tree. A real APIC has accepted it, so it skips the semantic checks.
// It returns the classes and properties that it had to leave out.
func (s *Simulator) Restore(backup io.Reader) (lacking []string, err error) {
	tops, err := parseBackup(backup)
	if err != nil {
		return nil, err
	}
	if len(tops) == 0 {
		return nil, errors.New("it holds no configuration")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	r := restoration{s.begin(otherUserUID), map[string]bool{}}
	edit := func() error {
		for _, top := range tops {
			if err := r.restoreTop(top); err != nil {
				return err
			}
		}
		return nil
	}
	err = r.run(edit, func(esgTags) error { return nil })
	return slices.Sorted(maps.Keys(r.lacking)), err
}

func (r restoration) restoreTop(top posted) error {
	switch {
	case top.dn == "" && top.class == "polUni":
		top.dn = "uni"
	case top.dn == "" && top.class == "fvTenant":
		top.dn = "uni/tn-" + valueOf(top.attributes, "name")
	case !strings.HasPrefix(top.dn+"/", "uni/"):
		return fmt.Errorf("its outermost object, a %s, has no dn in uni", top.class)
	}
	n, err := r.put(top.dn, top.class, nil)
	if err != nil {
		return err
	}
	return r.fill(n, top)
}

func (r restoration) fill(n *node, object posted) error {
	held := slices.DeleteFunc(object.attributes, func(a attribute) bool {
		_, _, refused := r.accept(n, a)
		if refused != nil && a.value != "" {
			r.lacking[object.class+"."+a.name] = true
		}
		return refused != nil
	})
	if err := r.set(n, held); err != nil {
		return err
	}
	for _, child := range object.children {
		below := r.place(n, child)
		if below == nil {
			r.lacking[child.class] = true
		} else if err := r.fill(below, child); err != nil {
			return err
		}
	}
	return nil
}

// place finds or creates a child, and returns nil for one that the simulator cannot hold.
func (r restoration) place(parent *node, child posted) *node {
	c, refused := r.writableClass(child.class)
	if refused != nil || !c.fitsIn(parent.class) {
		return nil
	}
	if child.dn != "" {
		_, child.rn = cutDN(child.dn)
	}
	n, _ := r.upsert(parent, c, child.relativeName(c), nil)
	return n
}
