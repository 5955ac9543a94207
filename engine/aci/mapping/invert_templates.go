package mapping

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/emit"
	"github.com/nacconverge/nacconverge/schema/rule"
)

// variable is what a template or condition names, as scope.lookUp would find it.
type variable struct {
	// owner is the nearest map whose rows have the key, if any does.
	owner *reader
	key   string
	row   *schema.Row
	value *emit.Value
	// inherited is the text of an enclosing x-scope of the same name.
	inherited string
}

func (v variable) text() string {
	switch {
	case v.value != nil:
		return v.value.Text
	case v.row != nil && v.row.Default().Exists():
		return v.row.Default().Text()
	}
	return v.inherited
}

// hasOwnAttribute reports whether a key without a value has been, or will be, read in its own right.
func (v variable) hasOwnAttribute() bool {
	m := &dialect.Of(v.row).Own
	return m.sends() && (m.child == "" || v.row.Default().Exists())
}

func (r *reader) lookUp(name string) (found variable) {
	first, rest, dotted := strings.Cut(name, ".")
	section, below, _ := strings.Cut(rest, ".")
	for at := r; at != nil; at = at.outer {
		switch {
		case at.fields == nil:
		case first == "apic" && at.name == section && at.outer.name == first:
			// The section that is being read is not yet part of the document.
			found = at.descend(below)
			found.owner, found.key = at, below
			return found
		case at.rule.Own.scope == first && (found.owner != nil || at.row.Property(first) == nil):
			scoped := at.descend(cmp.Or(rest, "name"))
			if found.owner == nil {
				return scoped
			}
			found.inherited = scoped.text()
			return found
		case found.owner == nil && at.row.Property(first) != nil:
			if found = at.descend(name); dotted {
				return found
			}
			found.owner, found.key = at, name
		}
	}
	return found
}

func (r *reader) descend(path string) variable {
	found := variable{row: r.row, value: r.value}
	for key := range strings.SplitSeq(path, ".") {
		if found.row = found.row.Property(key); found.value != nil {
			found.value = found.value.Keys[key]
		}
	}
	return found
}

func (r *reader) text(name string) string { return r.lookUp(name).text() }

func (r *reader) fill(template string) string {
	text, _ := class.Fill(template, func(name string) (string, bool) { return r.text(name), true })
	return text
}

// applies tests a rule's conditions on what has been read.
func (r *reader) applies(target *rowRule) bool {
	return !slices.ContainsFunc(target.Conditions, func(c rule.Condition) bool {
		v := r.lookUp(c.Key)
		if c.Values != nil {
			return slices.Contains(c.Values, v.text()) == c.Negated
		}
		isSet := v.text() != "" && (v.text() != "false" || v.row.Type != schema.Boolean)
		return (isSet || v.value != nil && (v.value.Env != "" || len(v.value.Items)+len(v.value.Keys) > 0)) == c.Negated
	})
}

// parse reads the names of a template out of a text.
func parse(template, text string) (map[string]string, bool) {
	return (&class.Facts{RN: template}).ParseRN(text)
}

// bind undoes a template: it gives a value to each key that only the template can tell, and returns what stands for {}.
func (r *reader) bind(template, text string) (own string, fits bool) {
	template, _ = class.Fill(template, func(name string) (string, bool) {
		if name == "" {
			return "{}", true
		}
		v := r.lookUp(name)
		if v.owner != nil && v.value == nil && (name == r.name || !v.hasOwnAttribute()) {
			return "{" + name + "}", true
		}
		return v.text(), true
	})
	parts, fits := parse(template, text)
	if !fits {
		return "", false
	}
	for name, part := range parts {
		if name == "" {
			continue
		}
		v := r.lookUp(name)
		if part, known := unconvert(v.row, dialect.Of(v.row), part); known && (part != v.inherited || slices.Contains(v.owner.row.Required, name)) {
			v.owner.set(v.key, part)
		}
	}
	return parts[""], true
}

// bindNames reports whether the object's name is one that the map's x-set could give.
func (r *reader) bindNames() bool {
	return !slices.ContainsFunc(r.rule.Own.set, func(one pair) bool {
		attribute := strings.Trim(one.attribute, "()")
		if !r.object.Facts.Names(attribute) {
			return false
		}
		_, fits := r.bind(one.template, r.object.Get(attribute))
		return !fits
	})
}

// bindDecorations undoes the templates of x-set and x-with.
func (r *reader) bindDecorations() {
	bindAll := func(object *class.Node, pairs []pair) {
		for _, one := range pairs {
			if stored, readable := object.Attributes[one.attribute]; readable && strings.Contains(one.template, "{") {
				r.bind(one.template, stored)
			}
		}
	}
	bindAll(r.object, r.rule.Own.set)
	for _, child := range r.rule.Own.with {
		for _, object := range r.follow(child.class) {
			bindAll(object, child.set)
		}
	}
}
