// Package document translates between the sdwan section of the model and the JSON
// documents that Catalyst SD-WAN Manager stores: templates, lists, definitions and policies.
// It makes no request.
//
// Both directions end in the same attributes. The rows build a body that holds names;
// that body, or one that Manager stores, is then flattened by the same code.
package document

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/schema"
)

// setSuffix ends the attribute that says that a secret has a value. The secret cannot
// be compared, but its coming or going can.
const setSuffix = " (set)"

// Set is what a model asks of Manager.
type Set struct {
	Objects []*engine.Object
	// Routers holds the routers that have a device template, by chassis id.
	Routers map[string]*Router
	// Unattached holds the others.
	Unattached []schema.Value

	documents map[string]*document
	// positional holds, by document, the lists whose rows are numbered because a secret keys them.
	positional map[string]map[string]bool
}

type document struct {
	kind       Kind
	object     *engine.Object
	body       object
	fields     []field
	positional map[string]bool
	// unknownSecrets are those of a restored document that only Manager can have.
	unknownSecrets []string
	// unkeyedSecrets are such secrets in fields for which the model has no key.
	unkeyedSecrets []string
}

func newSet() *Set {
	return &Set{Routers: map[string]*Router{}, documents: map[string]*document{}, positional: map[string]map[string]bool{}}
}

// Expand reads a model. It reports what the model alone proves wrong.
func Expand(model *schema.Model) (*Set, schema.Problems) {
	s := newSet()
	if !model.Has("sdwan") {
		return s, nil
	}
	var problems schema.Problems
	for _, kind := range Kinds() {
		for _, item := range written(model, kind.keys()...).Items() {
			if canBeID(item.Get("name"), &problems) {
				s.add(kind, item, &problems)
			}
		}
	}
	s.relateFeatureTemplates(&problems)
	s.addRouters(written(model, "sdwan", "sites"), &problems)
	s.addActivation(written(model, "sdwan", "centralized_policies", "activated_policy"))
	return s, problems
}

// written follows keys without reading the rows of any that the model lacks.
func written(model *schema.Model, keys ...string) schema.Value {
	v := model.Get(keys[0])
	for _, key := range keys[1:] {
		v = writtenIn(v, key)
	}
	return v
}

func writtenIn(keys schema.Value, key string) schema.Value {
	for name, child := range keys.Fields() {
		if name == key && child.Written() {
			return child
		}
	}
	return schema.Value{}
}

func canBeID(name schema.Value, problems *schema.Problems) bool {
	if name.IsSecret() {
		problems.Add(name, "this names an object in every plan, so it cannot come from !env")
	}
	return !name.IsSecret()
}

func (s *Set) add(kind Kind, item schema.Value, problems *schema.Problems) {
	o := &engine.Object{
		Kind: kind.Name, ID: kind.ID(item.Get("name").Text()), Stage: kind.stage,
		Attributes: engine.Attributes{}.Values(), Path: item.Path(), Source: item.Pos(),
	}
	s.addBuilt(kind, o, build(kind, item, problems), problems)
}

func (s *Set) addBuilt(kind Kind, o *engine.Object, body object, problems *schema.Problems) {
	d := &document{kind: kind, object: o, body: body, positional: map[string]bool{}}
	d.fields = (&flattener{positional: d.positional}).flatten(kind, d.body)
	if len(d.positional) > 0 {
		// Rows before the one with the secret key were named too early.
		d.fields = (&flattener{positional: d.positional}).flatten(kind, d.body)
	}
	for _, f := range d.fields {
		if source := f.source(); source != nil && kind.hasTypedSecret(f) {
			source.parts[0].from.MarkSecret()
		}
		describe(o, f, problems)
	}
	s.Objects, s.documents[o.ID], s.positional[o.ID] = append(s.Objects, o), d, d.positional
}

// describe adds one field to an object.
func describe(o *engine.Object, f field, problems *schema.Problems) {
	o.Attributes.Set(f.attribute, f.text)
	source := f.source()
	if f.concealed() || source.secret() {
		o.Secret = append(o.Secret, f.attribute)
	}
	if f.concealed() && f.writeOnly {
		o.Attributes.Set(f.attribute+setSuffix, "true")
	}
	if source == nil || source.fixed {
		return
	}
	o.Inputs = append(o.Inputs, engine.Input{Attribute: f.attribute, From: source.parts[0].from})
	for _, p := range source.parts {
		if file := p.from.Pos().File; p.from.Written() && file != o.Source.File && !slices.Contains(o.Files, file) {
			o.Files = append(o.Files, file)
		}
		if p.refers != "" && canBeID(p.from, problems) {
			o.Refs = append(o.Refs, reference(p.refers, f.attribute, p.from))
		}
	}
}

func reference(kind, attribute string, name schema.Value) engine.Ref {
	return engine.Ref{Kind: kind, Candidates: []string{objectID(kind, name.Text())}, Attribute: attribute, From: name}
}

// relateFeatureTemplates applies what holds between types: they share one set of names,
// and a gateway template needs the credentials to exist.
func (s *Set) relateFeatureTemplates(problems *schema.Problems) {
	named := map[string]*engine.Object{}
	var logins []string
	for _, o := range s.Objects {
		if o.Kind == gatewayLogin {
			logins = append(logins, o.ID)
		}
	}
	for _, o := range s.Objects {
		if o.Kind == gatewayTemplate {
			o.After = logins
		}
		if d := s.documents[o.ID]; d != nil && d.kind.isFeature() {
			name := text(d.body["templateName"])
			if first := named[name]; first != nil {
				*problems = append(*problems, o.Problem(fmt.Sprintf("the feature template at %s has the same name; rename one", first.Source)))
			}
			named[name] = o
		}
	}
}

// mapLeaves copies a body with each leaf replaced.
func mapLeaves(value any, replace func(*leaf) any) any {
	switch value := value.(type) {
	case *leaf:
		return replace(value)
	case object:
		copied := make(object, len(value))
		for name, child := range value {
			copied[name] = mapLeaves(child, replace)
		}
		return copied
	case []any:
		copied := make([]any, len(value))
		for i, item := range value {
			copied[i] = mapLeaves(item, replace)
		}
		return copied
	}
	return value
}

// Body returns the request that creates or replaces a document of the model. uuidOf
// gives Manager's id for an object id. For an update, stored is Manager's present copy
// and write the attributes to send: a secret that is not among them keeps its stored value.
func (s *Set) Body(id string, uuidOf func(id string) (string, bool), stored []byte, write engine.Attributes) ([]byte, error) {
	d := s.documents[id]
	if d == nil {
		return nil, fmt.Errorf("the model has no %s", id)
	}
	var present object
	var err error
	if stored != nil {
		if present, err = parse(d.kind, stored); err != nil {
			return nil, err
		}
	}
	kept := d.keptSecrets(present, write)
	body := mapLeaves(d.body, func(l *leaf) any {
		if value, ok := kept[l]; ok {
			return value
		}
		return l.render(func(p part) any {
			if p.refers == "" {
				return p.value
			}
			target := objectID(p.refers, text(p.value))
			uuid, known := uuidOf(target)
			if !known {
				err = cmp.Or(err, fmt.Errorf("%s uses %s, which Manager does not have", id, target))
			}
			return uuid
		})
	})
	if err != nil {
		return nil, err
	}
	d.kind.keepUnkeyed(body.(object), present)
	return rest.Marshal(body)
}

func (d *document) keptSecrets(body object, write engine.Attributes) map[*leaf]any {
	values := map[string]any{}
	for _, f := range (&flattener{positional: d.positional}).flatten(d.kind, body) {
		if f.concealed() || d.object.IsSecret(f.attribute) {
			values[f.attribute] = f.value
		}
	}
	kept := map[*leaf]any{}
	for _, f := range d.fields {
		_, sent := write[f.attribute]
		unknown := slices.Contains(d.unknownSecrets, f.attribute)
		if values[f.attribute] != nil && (unknown || !sent && d.object.IsSecret(f.attribute)) {
			kept[f.source()] = values[f.attribute]
		}
	}
	return kept
}

func parse(kind Kind, stored []byte) (object, error) {
	body, err := decode(string(stored))
	if definition, found := body[definitionField]; found {
		body[definitionField] = embedded(definitionField, definition)
	}
	switch {
	case err != nil:
	case text(body[kind.NameField()]) == "":
		err = errors.New("it has no name")
	case !kind.encoding().defines(body):
		err = fmt.Errorf("%s has no definition", body[kind.NameField()])
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read a %s from Manager: %w", kind.Noun, err)
	}
	return body, nil
}

// Live reads a document that Manager stores. idOf gives the object id for one of
// Manager's ids, and false for any other text. Secrets are left out.
func (s *Set) Live(kind Kind, stored []byte, idOf func(uuid string) (string, bool)) (*engine.Live, error) {
	body, err := parse(kind, stored)
	if err != nil {
		return nil, err
	}
	reader := &flattener{idOf: idOf, positional: s.positional[kind.ID(text(body[kind.NameField()]))]}
	return reader.live(kind, body), nil
}

func (f *flattener) live(kind Kind, body object) *engine.Live {
	live := &engine.Live{Kind: kind.Name, Attributes: engine.Attributes{}.Values()}
	for _, found := range f.flatten(kind, body) {
		switch {
		case !found.concealed():
			if live.Attributes.Set(found.attribute, found.text); kind.hasTypedSecret(found) {
				live.Secret = append(live.Secret, found.attribute)
			}
		case found.writeOnly:
			live.Attributes.Set(found.attribute+setSuffix, "true")
		}
	}
	live.Uses = slices.Compact(slices.Sorted(slices.Values(f.uses)))
	return live
}
