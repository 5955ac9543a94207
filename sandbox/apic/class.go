package apic

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:embed classes.txt
var classTable string

// class is one kind of managed object, as classes.txt describes it.
type class struct {
	name    string
	rn      rnFormat
	parents []string
	target  string // for a relation, the class that it points to
	since   release

	implicit      bool
	ignoresDelete bool
	readOnly      bool

	children []*class
	// layout is parsed on first use, since a run touches few of the classes.
	layout func() *layout
}

// layout holds a class's properties. An object's values are in the same order.
type layout struct {
	properties []property
	index      map[string]int
	defaults   []string
	targetName int // for a relation by name, the property that holds it; else -1
}

type property struct {
	name       string
	kind       valueType
	since      release
	naming     bool
	secure     bool
	createOnly bool
}

// catalogue is the parsed class table.
type catalogue struct {
	byName   map[string]*class
	roots    []*class
	anywhere []*class // allowed below every class
}

var classes = sync.OnceValue(func() *catalogue {
	all := &catalogue{byName: map[string]*class{}}
	var ordered []*class
	for rest := classTable + switchClassTable; rest != ""; {
		var header, body string
		header, body, rest = cutClass(rest)
		if !strings.HasPrefix(header, "#") {
			c := parseClass(header, body)
			all.byName[c.name] = c
			ordered = append(ordered, c)
		}
	}
	for _, c := range ordered {
		for _, parent := range c.parents {
			switch parent {
			case "":
				all.roots = append(all.roots, c)
			case "*":
				all.anywhere = append(all.anywhere, c)
			default:
				all.byName[parent].children = append(all.byName[parent].children, c)
			}
		}
	}
	return all
})

func classNamed(name string) *class { return classes().byName[name] }

// cutClass takes the first line off table, and the indented lines after it.
func cutClass(table string) (header, body, rest string) {
	header, table, _ = strings.Cut(table, "\n")
	rest = table
	for strings.HasPrefix(rest, "\t") {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return header, table[:len(table)-len(rest)], rest
}

func parseClass(header, body string) *class {
	fields := strings.Fields(header)
	marks := fields[2:]
	c := &class{
		name:          fields[0],
		rn:            rnFormat(fields[1]),
		parents:       strings.Split(setting(marks, "in="), ","),
		target:        setting(marks, "target="),
		since:         parseRelease(setting(marks, "since=")),
		implicit:      slices.Contains(marks, "implicit"),
		ignoresDelete: slices.Contains(marks, "ignores-delete"),
		readOnly:      slices.Contains(marks, "read-only"),
	}
	var annotation string
	if !c.readOnly && !slices.Contains(marks, "no-annotation") {
		annotation = "annotation annotation\n"
	}
	c.layout = sync.OnceValue(func() *layout { return parseLayout(c.rn, annotation+body) })
	return c
}

func parseLayout(rn rnFormat, body string) *layout {
	l := &layout{index: map[string]int{}, targetName: -1}
	for line := range strings.Lines(body) {
		fields := strings.Fields(line)
		name, marks := fields[0], fields[2:]
		if strings.HasPrefix(name, "tn") { // such as tnFvCtxName; of two, the last names the target
			l.targetName = len(l.properties)
		}
		l.index[name] = len(l.properties)
		l.defaults = append(l.defaults, setting(marks, "="))
		l.properties = append(l.properties, property{
			name:       name,
			kind:       parseValueType(fields[1]),
			since:      parseRelease(setting(marks, "since=")),
			naming:     strings.Contains(string(rn), "{"+name+"}"),
			secure:     slices.Contains(marks, "secure"),
			createOnly: slices.Contains(marks, "create-only"),
		})
	}
	return l
}

// setting returns what follows prefix in the field that starts with it.
func setting(fields []string, prefix string) string {
	for _, field := range fields {
		if value, ok := strings.CutPrefix(field, prefix); ok {
			return value
		}
	}
	return ""
}

// fitsIn reports whether parent may contain c. A nil parent is the root of the tree.
func (c *class) fitsIn(parent *class) bool {
	if parent == nil {
		return c.parents[0] == ""
	}
	return slices.Contains(c.parents, parent.name) || c.parents[0] == "*" && parent.parents[0] != "*"
}

// childClass finds the class that rn names below parent, or nil.
func childClass(parent *class, rn string) *class {
	groups := [][]*class{classes().roots}
	if parent != nil {
		groups = [][]*class{parent.children, classes().anywhere}
	}
	// Where one format's fixed start extends another's, the longer one is meant.
	var found *class
	for _, group := range groups {
		for _, c := range group {
			if _, ok := c.rn.parse(rn); ok && (found == nil || len(c.rn.prefix()) > len(found.rn.prefix())) {
				found = c
			}
		}
	}
	return found
}

// isMonitoring reports whether c holds faults or health, which a read returns only if asked.
func (c *class) isMonitoring() bool { return c.readOnly && c.parents[0] == "*" }
