package mapping

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/internal/blocks"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/rule"
)

// expander holds what one expansion shares. Each tenant has a fork of it.
type expander struct {
	model    *schema.Model
	apic     schema.Value
	places   map[string]*mo
	roots    []*mo
	problems schema.Problems
	expected []expectedState
	// listed holds the items of apic.objects.
	listed []schema.Value
	// leftOut has the paths of the tenants that are not to be expanded.
	leftOut map[string]bool

	classes class.Catalogue
	// dialect is held here because it names the hooks, which therefore cannot name it.
	dialect  *rule.Dialect[keywords]
	suffixes map[string]string
	// indexes are shared with the forks.
	indexes *sync.Map
	// tracked has the DNs of the track lists and members that next hops have made.
	tracked map[string]bool

	// stack has the scopes of the rows that are running, up to depth, and then spare ones.
	stack []*scope
	depth int
	// latest has the last object of each class. The next one is likely to need as much room.
	latest  map[*class.Facts]*mo
	made    int
	objects blocks.Of[engine.Object]
	mos     blocks.Of[mo]
}

// index builds a look-up table once per expansion, so that hooks stay linear.
func index[T any](x *expander, name string, build func() T) T {
	table, known := x.indexes.Load(name)
	if !known {
		table, _ = x.indexes.LoadOrStore(name, sync.OnceValue(build))
	}
	return table.(func() T)()
}

// suffix is the name_suffix at a place under defaults.apic, such as tenants.vrfs.
func (x *expander) suffix(place string) string {
	suffix, known := x.suffixes[place]
	if !known {
		suffix = x.model.UserDefault(strings.Split("apic."+place+".name_suffix", ".")...)
		x.suffixes[place] = suffix
	}
	return suffix
}

// scope is one value of the model, and the object that it is being expanded into.
type scope struct {
	*expander
	outer  *scope
	value  schema.Value
	rule   *rowRule
	object *mo
	stage  string
	module string
}

// enter returns the scope of a value below this one. It expands nothing.
func (s *scope) enter(value schema.Value) *scope {
	return s.enterAs(value, s.dialect.Of(value.Row()))
}

func (s *scope) enterAs(value schema.Value, r *rowRule) *scope {
	return &scope{
		expander: s.expander, outer: s, value: value, rule: r, object: s.object,
		stage: cmp.Or(r.Own.stage, s.stage), module: cmp.Or(r.Own.module, s.module),
	}
}

// on returns the same scope with another current object.
func (s *scope) on(object *mo) *scope {
	moved := *s
	moved.object = object
	return &moved
}

// under returns the same scope at a DN, which may be a template.
func (s *scope) under(template string) *scope {
	dn, _, _ := s.fill(template)
	return s.on(s.place(dn))
}

// place holds the objects that are made below a DN.
func (x *expander) place(dn string) *mo {
	if x.places[dn] == nil {
		x.places[dn] = &mo{Object: &engine.Object{}, dn: dn}
		x.roots = append(x.roots, x.places[dn])
	}
	return x.places[dn]
}

// make adds objects along a path of classes, such as igmpIfP/igmpRsIfPol, below the
// current one, and returns the last. A step written class=template is named by the
// template. An object whose RN is fixed is made only once.
func (s *scope) make(path string) *mo {
	object := s.object
	for step := range strings.SplitSeq(path, "/") {
		kind, name, isNamed := strings.Cut(step, "=")
		facts := s.classes[kind]
		if facts == nil {
			panic(fmt.Sprintf("%s: the catalogue has no %s", s.value.Row().Pos(), kind))
		}
		sibling := object.find(kind)
		if sibling != nil && facts.FixedName() {
			object = sibling
			continue
		}
		child := s.mos.New()
		*child = mo{Object: s.objects.New(), facts: facts, parent: object, asked: s.value.Named()}
		*child.Object = engine.Object{Kind: kind, Path: s.value.Path(), Source: s.value.Pos(), Stage: s.stage, Switch: s.module}
		s.made++
		if last := s.latest[facts]; last != nil {
			child.Attributes, child.Inputs = engine.NewValues(last.Attributes.Len()), make([]engine.Input, 0, len(last.Inputs))
		} else {
			child.Attributes = engine.NewValues(0)
		}
		if s.latest[facts] = child; sibling == nil {
			object.firsts = append(object.firsts, child)
		}
		if isNamed {
			_, rest, _ := strings.Cut(facts.RN, "{")
			attribute, _, _ := strings.Cut(rest, "}")
			s.setAll(child, []pair{{attribute, name}})
		}
		object.children, object = append(object.children, child), child
	}
	return object
}

// fail reports an error at the scope's value.
func (s *scope) fail(format string, args ...any) { s.problems.Add(s.value, format, args...) }

// lookUp finds what a template or condition names: a key of the nearest map whose rows
// have it, or else an enclosing x-scope. The scope returned is that of the value's map.
func (s *scope) lookUp(name string) (value schema.Value, owner *scope, own bool) {
	first, rest, dotted := strings.Cut(name, ".")
	declared := false
	for at := s; at != nil; at = at.outer {
		switch {
		case at.rule.Own.scope == first && (declared || at.value.Row().Property(first) == nil):
			return at.descend(cmp.Or(rest, "name"), false)
		case !declared && at.value.Row().Property(first) != nil:
			if declared = true; dotted || at.value.Get(first).Exists() {
				return at.descend(name, true)
			}
		}
	}
	if !declared {
		panic(fmt.Sprintf("%s: no key or x-scope is named %s", s.value.Row().Pos(), first))
	}
	return schema.Value{}, s, true
}

func (s *scope) descend(path string, own bool) (schema.Value, *scope, bool) {
	for {
		key, rest, more := strings.Cut(path, ".")
		value := s.value.Get(key)
		if value.Row() == nil {
			panic(fmt.Sprintf("%s: there is no key %s", s.value.Row().Pos(), key))
		}
		if !more {
			return value, s, own
		}
		s, path = s.enter(value), rest
	}
}

// get returns the value that a template would name.
func (s *scope) get(name string) schema.Value {
	value, _, _ := s.lookUp(name)
	return value
}

// text returns what {name} gives in a template, or "".
func (s *scope) text(name string) string {
	if text, _, complete := s.fill("{" + name + "}"); complete {
		return text
	}
	return ""
}

// fill completes a template, and returns the keys that it read, apart from enclosing items' names.
func (s *scope) fill(template string) (text string, from []schema.Value, complete bool) {
	text, complete = class.Fill(template, func(name string) (string, bool) {
		value, owner, own := s.lookUp(name)
		if !value.Exists() {
			return "", false
		}
		if own {
			from = append(from, value)
		}
		return owner.enter(value).converted()
	})
	return text, from, complete
}

func (s *scope) setAll(object *mo, pairs []pair) {
	for _, one := range pairs {
		if text, from, complete := s.fill(one.template); complete {
			object.set(one.attribute, text, from...)
		}
	}
}
