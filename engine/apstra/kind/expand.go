package kind

import (
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/internal/cores"
	"github.com/nacconverge/nacconverge/schema"
)

type expansion struct {
	values   map[string]schema.Value
	objects  []*engine.Object
	problems schema.Problems
}

// Expand returns a model's objects, and the place in the model of each, by id.
func Expand(model *schema.Model) ([]*engine.Object, map[string]schema.Value, schema.Problems) {
	e := &expansion{values: map[string]schema.Value{}}
	if model.Has("apstra") {
		e.globals(model.Get("apstra"))
		for _, v := range model.Get("apstra", "blueprints").Items() {
			e.blueprint(v)
		}
	}
	return e.objects, e.values, e.problems
}

func (e *expansion) globals(server schema.Value) {
	for _, v := range server.Get(poolKind.list).Items() {
		e.pools(v)
	}
	for _, v := range server.Get(propertySetKind.list).Items() {
		e.propertySet(e.add("", &propertySetKind, v), v)
	}
}

// nameOf takes an item that is a map, or only a name.
func nameOf(item schema.Value) schema.Value {
	if item.IsMap() {
		return item.Get("name")
	}
	return item
}

func (e *expansion) blueprint(v schema.Value) {
	name, first := v.Get("name").Text(), len(e.objects)
	e.newObject(&blueprintKind, name, v)
	for _, k := range table {
		if k.list == "" || k.Global {
			continue
		}
		items := v.Get(k.list).Items()
		for i, object := range cores.Map(items, func(item schema.Value) *engine.Object { return k.objectIn(name, item) }) {
			k.expand(e, e.keep(object, items[i]), items[i])
		}
	}
	e.assignments(name, v)
	e.problems = append(e.problems, CheckClaims(e.objects[first:])...)
}

func (e *expansion) keep(object *engine.Object, v schema.Value) *engine.Object {
	e.objects, e.values[object.ID] = append(e.objects, object), v
	return object
}

func (e *expansion) newObject(k *Kind, id string, v schema.Value) *engine.Object {
	return e.keep(k.bareObject(id, v), v)
}

func (e *expansion) add(blueprint string, k *Kind, v schema.Value) *engine.Object {
	return e.keep(k.objectIn(blueprint, v), v)
}

func (k *Kind) bareObject(id string, v schema.Value) *engine.Object {
	object := &engine.Object{Kind: k.Name, ID: id, Stage: Stage(k.Name), Path: v.Path(), Source: v.Pos()}
	object.Attributes, object.Inputs = make(engine.Attributes, k.size).Values(), make([]engine.Input, 0, k.size)
	for _, group := range k.Pools {
		if pools := v.Get(group.Key); pools.Exists() {
			setAttribute(object, group.Key, joinSet(pools.Texts()), pools)
		}
	}
	return object
}

// objectIn makes an object with an attribute for each of its resource's fields, but for those left to Apstra.
func (k *Kind) objectIn(blueprint string, v schema.Value) *engine.Object {
	object := k.bareObject(ID(blueprint, k.Name, nameOf(v).Text()), v)
	object.Parent = blueprint
	for _, f := range k.blank().fields() {
		from := v
		for key := range strings.SplitSeq(f.key, ".") {
			from = from.Get(key)
		}
		if f.key == keyBindings || !from.Exists() && (IsAutomatic(f.key) || f.key == keyAddressing) {
			continue
		}
		f.load(from)
		setAttribute(object, f.key, f.get(), from)
	}
	return object
}

func setAttribute(object *engine.Object, attribute, text string, from schema.Value) {
	object.Attributes.Set(attribute, text)
	if !from.IsList() || from.Row().Items.Type != schema.Object || len(from.Items()) == 0 {
		addInput(object, attribute, from)
		return
	}
	for _, filter := range from.Items() {
		for _, key := range filter.Fields() {
			addInput(object, attribute, key)
		}
	}
}

func addInput(object *engine.Object, attribute string, key schema.Value) {
	object.Inputs = append(object.Inputs, engine.Input{Attribute: attribute, From: key})
	for _, item := range key.Items() {
		if key.IsList() && key.Written() && item.Pos().File != key.Pos().File { // a list may be merged from several files
			object.Files = append(object.Files, item.Pos().File)
		}
		if item.IsSecret() { // as any value from !env is
			markSecret(object, attribute)
		}
	}
}

// refer records that a key names another object of the same blueprint.
func refer(object *engine.Object, kind string, name schema.Value) {
	id := ID(object.Parent, kind, name.Text())
	object.Refs = append(object.Refs, engine.Ref{Kind: kind, Candidates: []string{id}, Attribute: name.Key(), From: name})
}

// problemAt makes an error at the key behind an attribute, or else at its object.
func problemAt(object *engine.Object, attribute, message string) schema.Problem {
	problem := object.Problem(message)
	for _, input := range object.Inputs {
		if input.Attribute == attribute && input.From.Exists() {
			problem.Pos, problem.Path = input.From.Pos(), input.From.Path()
		}
	}
	return problem
}

func (e *expansion) checkPrefix(v schema.Value) {
	if prefix := parsePrefix(v.Text()); prefix != prefix.Masked() {
		e.problems.Add(v, "%s has host bits set; give the network's own address", v.Quoted())
	}
}
