package aci

import (
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

// expand runs the row of a value below this scope.
func (s *scope) expand(value schema.Value) {
	row := value.Row()
	if row.Informational || !value.Exists() && row.Type != schema.Object {
		return
	}
	m := s.mappingOf(row)
	if !value.Exists() && m.class != "" && !m.always {
		return
	}
	s.enterAs(value, m).run()
	for _, further := range m.also {
		inherited := *further
		inherited.refers, inherited.suffixed = m.refers, m.suffixed
		s.enterAs(value, &inherited).run()
	}
}

// keys runs the rows of some keys of the scope's map, for a hook.
func (s *scope) keys(names ...string) {
	for _, name := range names {
		s.expand(s.value.Get(name))
	}
}

// keysExcept runs the rows of every other key of the scope's map.
func (s *scope) keysExcept(names ...string) {
	for name, field := range s.value.Fields() {
		if !slices.Contains(names, name) {
			s.expand(field)
		}
	}
}

func (s *scope) run() {
	m := s.mapping
	unmet := func(c condition) bool { return !s.holds(c) }
	if slices.ContainsFunc(m.needs, unmet) || slices.ContainsFunc(m.excludes, s.holds) {
		return
	}
	if m.under != "" {
		s = s.under(m.under)
	}
	if m.hook != nil {
		m.hook(s)
	} else {
		s.regular()
	}
}

func (s *scope) holds(c condition) bool {
	value := s.get(c.key)
	switch {
	case c.values != nil:
		return value.Exists() && slices.Contains(c.values, value.Text())
	case value.IsList():
		return len(value.Texts()) > 0
	case value.Exists() && !value.IsMap():
		return value.Text() != "" && (value.Text() != "false" || value.Row().Type != schema.Boolean)
	}
	return value.Exists()
}

// regular does what the row says, and returns the object that it made or filled.
func (s *scope) regular() *mo {
	switch m := s.mapping; s.value.Row().Type {
	case schema.Object:
		inside := s.open()
		inside.keysExcept()
		return inside.object
	case schema.Array:
		if m.attributes != nil {
			return s.joinItems()
		}
		for _, item := range s.value.Items() {
			s.expand(item)
		}
		return s.object
	}
	return s.send()
}

// open makes a map's object, and returns the scope in which its keys are expanded.
func (s *scope) open() *scope {
	if s.mapping.class != "" {
		s = s.on(s.make(s.mapping.class))
	}
	if s.mapping.managed != "" {
		s.object.unmanaged = !s.value.Get(s.mapping.managed).Bool()
	}
	s.decorate(s.object)
	return s
}

func (s *scope) decorate(object *mo) {
	s.setAll(object, s.mapping.set)
	for _, child := range s.mapping.with {
		s.setAll(s.on(object).make(child.class), child.set)
	}
}

// holder returns the object that takes a single value.
func (s *scope) holder() *mo {
	object := s.object
	if s.mapping.child != "" {
		object = s.make(s.mapping.child)
	}
	s.decorate(object)
	// Whoever writes a key also states the values that come with it.
	for _, implied := range s.mapping.set {
		fed := slices.ContainsFunc(object.inputs, func(input engine.Input) bool {
			return input.Attribute == implied.attribute && input.From.Written()
		})
		if s.value.Written() && !fed {
			object.inputs = append(object.inputs, engine.Input{Attribute: implied.attribute, From: s.value})
		}
	}
	return object
}

func (s *scope) send() *mo {
	m := s.mapping
	if !m.sends() {
		return s.object
	}
	text, sent := s.sent()
	if !sent {
		return s.object
	}
	object := s.holder()
	for _, attribute := range m.attributes {
		if m.flag != "" {
			object.flag(attribute, text, s.value)
		} else {
			object.set(attribute, text, s.value)
		}
	}
	if m.naming != "" {
		object.set("("+m.naming+")", text, s.value)
	}
	if m.attributes == nil && m.naming == "" {
		object.inputs = append(object.inputs, engine.Input{From: s.value})
	}
	s.referFrom(object, text)
	return object
}

func (s *scope) joinItems() *mo {
	object := s.holder()
	for _, attribute := range s.mapping.attributes {
		object.flag(attribute, "", s.value)
		for _, item := range s.value.Items() {
			if text, sent := s.enter(item).sent(); sent {
				object.flag(attribute, text)
			}
		}
	}
	return object
}

// sent is the value as its attribute takes it.
func (s *scope) sent() (string, bool) {
	text, sent := s.converted()
	m := s.mapping
	switch {
	case m.flag != "" && s.value.Bool():
		return m.flag, true
	case m.flag != "":
		return m.otherwise, true
	case !sent || m.format == "" || text == "":
		return text, sent
	}
	return s.around(m.format, text)
}

// around completes a template in which {} stands for the text.
func (s *scope) around(template, text string) (string, bool) {
	before, after, _ := strings.Cut(template, "{}")
	before, _, startsWell := s.fill(before)
	after, _, endsWell := s.fill(after)
	return before + text + after, startsWell && endsWell
}

// converted is the value with its suffix, x-map and x-as.
func (s *scope) converted() (string, bool) {
	text := s.mapping.translate(s.value.Text())
	switch m := s.mapping; {
	case text == nothing && m.replace != nil && s.value.Text() != nothing:
		return "", false
	case text == "":
	case m.refers != "":
		text += s.suffix(m.refers)
	case m.suffixed:
		text += s.outer.value.Get("name_suffix").Text()
	}
	return text, true
}

func (m *mapping) translate(text string) string {
	if replaced, found := m.replace[text]; found {
		return replaced
	}
	if m.convert != nil {
		return m.convert(text)
	}
	return text
}

// referFrom adds the reference of an x-target.
func (s *scope) referFrom(object *mo, text string) {
	if s.mapping.target == nil || text == "" || !chosen(s.value) {
		return
	}
	ref := engine.Ref{Kind: s.mapping.target[0].class, From: s.value, MayDangle: true}
	if len(s.mapping.attributes) > 0 {
		ref.Attribute = s.mapping.attributes[0]
	}
	for _, target := range s.mapping.target {
		for _, template := range target.templates {
			if dn, complete := s.around(template, text); complete {
				ref.Candidates = append(ref.Candidates, dn)
			}
		}
	}
	object.refs = append(object.refs, ref)
}
