// Package backup reads what APIC saves: an export archive, or a download from the GUI, in JSON or XML.
package backup

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
)

// maxDepth is more than any chain of classes allows.
const maxDepth = 32

// Content is the objects of some backups.
type Content struct {
	Objects []api.Object
	// Unnamed holds the objects whose class converge does not know, so that it cannot build their DN. Each has its parent's.
	Unnamed []api.Object
}

// element is an object as a file has it.
type element struct {
	class      string
	attributes engine.Attributes
	children   []*element
}

// bookkeeping attributes are no part of an object's configuration.
var bookkeeping = []string{"dn", "rn", "status", "childAction", "userdom"}

type collector struct {
	Content
	classes class.Catalogue
	// first says where each DN was first seen.
	first map[string]sighting
}

type sighting struct {
	file  string
	index int
}

// Read builds every object's DN. Two files may hold the same object only if they agree.
func Read(classes class.Catalogue, files []string) (*Content, error) {
	c := &collector{classes: classes, first: map[string]sighting{}}
	for _, file := range files {
		roots := 0
		err := eachDocument(file, func(content []byte) error {
			elements, err := decode(content)
			for _, root := range elements {
				roots++
				err = errors.Join(err, c.addRoot(file, root))
			}
			return err
		})
		if err == nil && roots == 0 {
			err = errors.New("it holds no configuration")
		}
		if err != nil {
			return nil, fmt.Errorf("%s cannot be read as an APIC backup: %w", file, err)
		}
	}
	return &c.Content, nil
}

func (c *collector) addRoot(file string, root *element) error {
	dn := root.attributes["dn"]
	switch {
	case root.class == "error":
		return errors.New("it is an error that APIC sent in place of the configuration")
	case dn == "" && root.class == "polUni":
		dn = class.Universe
	case dn == "" && root.class == "fvTenant" && root.attributes["name"] != "":
		dn = "uni/tn-" + root.attributes["name"]
	case dn == "":
		return fmt.Errorf("its outermost object, a %s, has no dn", root.class)
	case !class.Within(dn, class.Universe):
		return fmt.Errorf("its outermost object, a %s, is not configuration, since it does not lie in uni", root.class)
	}
	return c.add(file, root, dn, 0)
}

func (c *collector) add(file string, e *element, dn string, depth int) error {
	if _, hasState := e.attributes["modTs"]; hasState {
		return errors.New("it holds all properties, and state cannot be told from settings; save it again with Only Configuration")
	}
	if depth > maxDepth {
		return fmt.Errorf("its objects are nested more than %d deep", maxDepth)
	}
	for _, attribute := range bookkeeping {
		delete(e.attributes, attribute)
	}
	if seen, again := c.first[dn]; !again {
		c.first[dn], c.Objects = sighting{file, len(c.Objects)}, append(c.Objects, api.Object{Class: e.class, DN: dn, Attributes: e.attributes.Values()})
	} else if earlier := c.Objects[seen.index]; dn != class.Universe && (earlier.Class != e.class || !maps.Equal(earlier.Attributes.Map(), e.attributes)) {
		return fmt.Errorf("%s has other values for %s", seen.file, shown(dn))
	}
	for _, child := range e.children {
		rn, err := c.rnOf(child)
		switch {
		case err != nil:
			return fmt.Errorf("in %s, %w", shown(dn), err)
		case rn != "":
			if err := c.add(file, child, dn+"/"+rn, depth+1); err != nil {
				return err
			}
		case child.saysAnything(depth):
			c.Unnamed = append(c.Unnamed, api.Object{Class: child.class, DN: dn, Attributes: child.attributes.Values()})
		}
	}
	return nil
}

// shown cuts a DN before a secret name.
func shown(dn string) string {
	before, _, _ := strings.Cut(dn, "/community-")
	return before
}

// rnOf is empty for an object that states no RN, and whose class is not known.
func (c *collector) rnOf(e *element) (string, error) {
	if dn := e.attributes["dn"]; dn != "" {
		_, rn := class.SplitDN(dn)
		return rn, nil
	}
	rn, complete := e.attributes["rn"], true
	if facts := c.classes.Lookup(e.class); rn == "" {
		name := func(attribute string) (string, bool) {
			value, stated := e.attributes[attribute]
			return value, stated && (value != "" || facts.Names(attribute))
		}
		if rn, complete = class.Fill(facts.GeneralRN(), name); !complete {
			rn, complete = class.Fill(facts.RN, name)
		}
	}
	switch {
	case !complete:
		return "", fmt.Errorf("a %s has no %s", e.class, rn)
	case class.ParentDN(rn) != "" || rn != "" && class.ParentDN(rn+"/next") != rn:
		return "", fmt.Errorf("the name of a %s has a slash or an unmatched bracket", e.class)
	}
	return rn, nil
}

// saysAnything is false for the empty relations and containers that APIC adds by itself.
func (e *element) saysAnything(depth int) bool {
	for attribute, value := range e.attributes {
		if value != "" && attribute != "annotation" && !slices.Contains(bookkeeping, attribute) {
			return true
		}
	}
	return depth > maxDepth || slices.ContainsFunc(e.children, func(child *element) bool { return child.saysAnything(depth + 1) })
}
