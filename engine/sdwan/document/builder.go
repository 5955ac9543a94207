package document

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/schema"
)

const variableField = "vipVariableName"

// builder follows the rows to turn one item of the model into a plain tree of fields.
// docs/mapping-sdwan.md explains the keywords.
type builder struct {
	kind     Kind
	root     object
	problems *schema.Problems
	// switchedOff holds the containers that the model sets to false.
	switchedOff []string
}

func build(kind Kind, item schema.Value, problems *schema.Problems) object {
	b := &builder{kind: kind, root: object{}, problems: problems}
	b.walk(&scope{node: b.root, keys: item}, item, schema.Value{})
	if kind.stage == listStage && b.root["entries"] == nil {
		problems.Add(item, "this %s is empty; give it an entry or remove it", kind.Noun)
	}
	return kind.encoding().encode(kind, b.root, b.switchedOff)
}

// walk places one key, or one item of a list. The variable, if it exists, stands in for its value.
func (b *builder) walk(at *scope, v, variable schema.Value) {
	targets := dialect.Of(v.Row()).Targets()
	if unmet := at.unmet(targets[0], v); unmet != "" {
		if variable.Written() || v.Written() && !isImplied(v) {
			b.problems.Warn(v, "this key has no effect; it applies only where %s", unmet)
		}
		return
	}
	isMap := v.IsMap() && targets[0].Own.shape != shapeRange
	if isMap {
		at = b.enter(at, targets[0].Own.field, v)
	}
	for i, t := range targets {
		if i > 0 && at.unmet(t, v) != "" {
			continue
		}
		if variable.Exists() || bringsConstants(v) {
			b.setFixed(at, t, v)
		}
		if !isMap && t.Own.field != "" {
			b.place(at, t, v, variable)
		}
	}
	if isMap {
		b.walkKeys(at, v)
	}
	if hook := targets[0].Own.hook.build; hook != nil {
		hook(b, at, v)
	}
}

// isImplied reports whether a key only says what holds without it.
func isImplied(v schema.Value) bool {
	return v.Text() != "" && v.Text() == v.Row().Default().Text()
}

func (b *builder) walkKeys(at *scope, keys schema.Value) {
	for _, v := range keys.Fields() {
		variable := variableFor(keys, v)
		if variable.Exists() && v.Written() {
			b.problems.Warn(v, "this key has no effect, because %s is set too", variable.Key())
		}
		if v.Exists() || variable.Exists() {
			b.walk(at, v, variable)
		}
	}
}

// enter returns the scope of a map or list item. A new row is made at once; anything
// else only when a key puts a value in it.
func (b *builder) enter(at *scope, field string, v schema.Value) *scope {
	node, field := b.resolve(at, field)
	if endsInNewRow(field) {
		node, field = b.reach(node, field, v), ""
	}
	return &scope{node: node, prefix: field, keys: v, outer: at}
}

func (b *builder) resolve(at *scope, field string) (object, string) {
	if fromTop, ok := strings.CutPrefix(field, "/"); ok {
		return b.root, fromTop
	}
	return at.node, below(at.prefix, field)
}

func (b *builder) reach(node object, field string, v schema.Value) object {
	if node = reach(node, field); node == nil {
		b.clash(v, "another that is set here")
		return object{}
	}
	return node
}

func (b *builder) clash(v schema.Value, other string) {
	b.problems.Add(v, "this key cannot be combined with %s; keep one of them", other)
}

// slot returns the object that holds a field, and the field's name in it.
func (b *builder) slot(at *scope, field string, v schema.Value) (object, string) {
	node, field := b.resolve(at, field)
	parent, name := path.Split(field)
	return b.reach(node, parent, v), name
}

// setFixed applies x-constants.
func (b *builder) setFixed(at *scope, t *target, v schema.Value) {
	for field, constant := range t.Own.constants.Fields() {
		if constant.IsMap() {
			node, field := b.resolve(at, field)
			b.reach(node, field, v)
			continue
		}
		node, name := b.slot(at, field, v)
		switch {
		case node[name] != nil:
		case len(constant.Items()) == 0:
			node[name] = []any{}
		default:
			var value any
			readKeyword(constant, &value)
			node[name] = fixed(value)
		}
	}
}

// place sends a value, a list or a variable to a target's field.
func (b *builder) place(at *scope, t *target, v, variable schema.Value) {
	field := t.Own.field
	switch {
	case variable.Exists():
		b.put(at, b.kind.encoding().variablePath(field), variable, &leaf{parts: []part{{value: variable.Text(), from: variable}}, variable: true})
	case endsInNewRow(field):
		b.placeRows(at, field, v)
	case t.Own.shape == shapeContainer && v.Bool():
		b.reach(at.node, field, v)
	case t.Own.shape == shapeContainer:
		b.switchedOff = append(b.switchedOff, field)
	default:
		value := &leaf{list: v.IsList() || t.Own.shape == shapeList, separator: t.Own.join}
		for _, item := range v.Items() {
			if converted, sent := b.convert(t, item); sent {
				value.parts = append(value.parts, converted)
			}
		}
		if len(value.parts) > 0 {
			b.put(at, field, v, value)
		}
	}
}

func (b *builder) placeRows(at *scope, field string, v schema.Value) {
	identity := v.Row().Identity
	for i, item := range v.Items() {
		if len(identity) > 0 && !slices.ContainsFunc(identity, func(key string) bool { return item.Get(key).Exists() }) {
			b.problems.Add(item, "a value is required for %s", strings.Join(identity, " or "))
		}
		row := b.enter(at, field, item)
		if index := dialect.Of(item.Row()).Own.index; index != "" {
			row.node[index] = fixed(strconv.Itoa(i))
		}
		b.walk(row, item, schema.Value{})
	}
}

// put stores a leaf. Two lists that share a field are joined.
func (b *builder) put(at *scope, field string, v schema.Value, value *leaf) {
	node, name := b.slot(at, field, v)
	switch first, isLeaf := node[name].(*leaf); {
	case node[name] == nil, isLeaf && first.fixed:
		node[name] = value
	case isLeaf && first.list && value.list:
		first.parts = append(first.parts, value.parts...)
	case isLeaf:
		b.clash(v, first.parts[0].from.Key())
	default:
		b.clash(v, "another that is set here")
	}
}
