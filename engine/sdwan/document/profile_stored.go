package document

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/schema"
)

// Stored is one of ProfileKinds as Manager has it.
type Stored struct {
	Kind Kind
	// ID and Parent are object ids.
	ID, Parent string
	// Payload has a feature's name, description and data. For anything else it is what Manager lists.
	Payload []byte
	// Joined lists the features that Manager shows below this one, and that are not its children.
	Joined []Association
}

// parseStored returns the plain tree of a payload, without bookkeeping.
func parseStored(kind Kind, payload []byte) (object, error) {
	body, err := decode(string(payload))
	if kind.IsProfile() && body["profileName"] != nil {
		body[nameField] = body["profileName"]
	}
	switch {
	case err != nil:
	case kind.Profile != "" && text(body[nameField]) == "":
		err = errors.New("it has no name")
	case kind.IsParcel() && !kind.encoding().defines(body):
		err = fmt.Errorf("%s has no data", body[nameField])
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read a %s from Manager: %w", kind.Noun, err)
	}
	keyed := kind.fieldMap().keyed
	maps.DeleteFunc(body, func(name string, _ any) bool {
		if kind.Profile == "" {
			return !keyed[name] && (slices.Contains(bookkeeping, name) || name == "appId")
		}
		return name != nameField && name != descriptionField && (name != dataField || !kind.IsParcel()) && !keyed[name]
	})
	body = kind.encoding().decode(body)
	if read := wordings[kind.Name].read; read != nil {
		read(body[dataField].(object))
	}
	return body, nil
}

// tree returns the plain tree with its associations, and with names in place of Manager's ids. Uses lists all that it refers to.
func (s Stored) tree(idOf func(uuid string) (string, bool)) (body object, uses []string, err error) {
	if body, err = parseStored(s.Kind, s.Payload); err != nil {
		return nil, nil, err
	}
	s.Kind.markWithheld(body)
	refers := s.Kind.fieldMap().refers
	eachLeaf(body, "", func(l *leaf, at string) {
		for i, p := range l.parts {
			uuid, _ := p.value.(string)
			if id, known := idOf(uuid); known && !l.variable && !s.Kind.fieldMap().isLiteral(at) {
				l.parts[i], uses = part{value: nameOfTarget(s.ID, refers[at], id), target: id}, append(uses, id)
			}
		}
	})
	inData := len(uses)
	for _, joined := range s.Joined {
		at := below(joinedField, joined.Type)
		if refers[at] != nil && !slices.Contains(uses[:inData], joined.Target) {
			parent, name := at[:strings.LastIndex(at, "/")], at[strings.LastIndex(at, "/")+1:]
			l := cmp.Or(findLeaf(body, at), &leaf{})
			l.parts = append(l.parts, part{value: nameOfTarget(s.ID, refers[at], joined.Target), target: joined.Target})
			l.list = len(l.parts) > 1
			reach(body, parent)[name] = l
		}
		uses = append(uses, joined.Target)
	}
	return body, uses, nil
}

// eachLeaf visits the leaves of a plain tree, each with its path without rows.
func eachLeaf(value any, at string, visit func(l *leaf, at string)) {
	switch value := value.(type) {
	case *leaf:
		visit(value, at)
	case object:
		for name, child := range value {
			eachLeaf(child, below(at, name), visit)
		}
	case []any:
		for _, row := range value {
			eachLeaf(row, at, visit)
		}
	}
}

// Live reads what Manager stores. idOf gives the object id for one of Manager's ids, and false for any other text. Secrets are left out.
func (p *Profiles) Live(s Stored, idOf func(uuid string) (string, bool)) (*engine.Live, error) {
	body, uses, err := s.tree(idOf)
	if err != nil {
		return nil, err
	}
	reader := &flattener{positional: p.set.positional[s.ID], uses: uses}
	live := reader.live(s.Kind, body)
	live.Parent = s.Parent
	wanted := cmp.Or(p.set.documents[s.ID], &document{object: &engine.Object{}}).object.Attributes
	// Such a default will do for a key that is left out, but not for one that asks for a value.
	for _, f := range reader.otherDefaults {
		if wanted.Get(f.attribute) != "" {
			live.Attributes.Set(f.attribute, f.text)
		}
	}
	if s.Kind.Name == PolicyObjectProfile {
		// Everybody shares this profile, so only what the model says of it counts.
		live.Attributes.DeleteFunc(func(attribute, _ string) bool { return wanted.Get(attribute) == "" })
	}
	return live, nil
}

func (s Stored) flatten() (*flattener, error) {
	body, err := parseStored(s.Kind, s.Payload)
	reader := &flattener{}
	reader.flatten(s.Kind, body)
	return reader, err
}

// Variables lists the variables of a stored feature, once for each field that they feed.
func (s Stored) Variables() ([]Variable, error) {
	reader, err := s.flatten()
	return variablesIn(s.Kind, slices.Concat(reader.fields, reader.unkeyed)), err
}

// Unkeyed lists the settings of a feature for which the model has no key. They are not compared, and an update keeps them.
func (s Stored) Unkeyed() (attributes []string) {
	reader, _ := s.flatten() // Live reports one that cannot be read.
	for _, f := range reader.unkeyed {
		if strings.HasPrefix(f.path, dataField+"/") && s.Kind.normal(f.path, f.text) != "" {
			attributes = append(attributes, f.attribute)
		}
	}
	return attributes
}

// Keep returns what it takes to put a stored object back. Secrets names the attributes that are secret, besides those that Manager hides.
func (p *Profiles) Keep(s Stored, idOf func(uuid string) (string, bool), secrets []string) (json.RawMessage, error) {
	body, _, err := s.tree(idOf)
	if err != nil {
		return nil, err
	}
	reader := &flattener{positional: p.set.positional[s.ID]}
	reader.flatten(s.Kind, body)
	for _, f := range slices.Concat(reader.fields, reader.unkeyed, reader.inert) {
		l := f.source()
		switch {
		case l == nil:
		case l.variable && f.writeOnly:
			delete(l.wrapper, "default") // The value that the GUI suggests for it.
		case !l.variable && (f.concealed() || s.Kind.hasTypedSecret(f) || slices.Contains(secrets, f.attribute)):
			if _, isText := append(l.parts, part{})[0].value.(string); !isText && l.wrapper != nil {
				l.wrapper[nativeMarker] = true
			}
			l.parts = []part{{value: secretMarker}}
		}
	}
	kept := wrap(s.Kind, body, func(p part) any {
		if p.target != "" {
			return referenceMarker + url.PathEscape(p.target)
		}
		return p.value
	})
	return rest.Marshal(kept)
}

// nativeMarker says that a kept secret is a number or a boolean.
const nativeMarker = "(native)"

func (l *leaf) restoreType() {
	if l.wrapper[nativeMarker] == nil {
		return
	}
	delete(l.wrapper, nativeMarker)
	for i, p := range l.parts {
		if spelt := text(p.value); gjson.Valid(spelt) {
			l.parts[i].value = treeOf(gjson.Parse(spelt))
		}
	}
}

func keptReference(text string) (string, bool) {
	escaped, marked := strings.CutPrefix(text, referenceMarker)
	id, err := url.PathUnescape(escaped)
	return id, marked && err == nil
}

// RestoreProfiles is ExpandProfiles for objects that were kept, with their bodies.
func RestoreProfiles(objects []*engine.Object, bodies map[string]json.RawMessage) (*Profiles, schema.Problems) {
	p := &Profiles{Objects: objects, set: newSet()}
	var problems schema.Problems
	for _, o := range objects {
		if err := p.restore(o, bodies[o.ID]); err != nil {
			problems = append(problems, o.Problem(fmt.Sprintf("what the ledger keeps of %s is damaged: %v", o.ID, err)))
		}
	}
	return p, problems
}

func (p *Profiles) restore(o *engine.Object, kept []byte) error {
	kind, known := ProfileKindNamed(o.Kind)
	if !known {
		return fmt.Errorf("there is no kind %s", o.Kind)
	}
	body, _, err := Stored{Kind: kind, ID: o.ID, Payload: kept}.tree(keptReference)
	if err != nil {
		return err
	}
	o.Parent = HolderOf(o.ID)
	d := p.set.addKept(kind, o, body)
	eachLeaf(body, "", func(l *leaf, _ string) { l.restoreType() })
	reader := &flattener{positional: d.positional}
	reader.flatten(kind, body)
	for _, f := range slices.Concat(reader.fields, reader.unkeyed, reader.inert) {
		for _, named := range cmp.Or(f.source(), &leaf{}).parts {
			if target, _, _ := strings.Cut(named.target, "/"); target != "" {
				o.Refs = append(o.Refs, engine.Ref{Kind: target, Candidates: []string{named.target}, Attribute: f.attribute})
			}
		}
	}
	for i, f := range slices.Concat(reader.unkeyed, reader.inert) {
		if f.text != secretMarker {
			continue
		}
		*f.source() = *unsetLeaf(schema.Value{})
		if i < len(reader.unkeyed) {
			d.unkeyedSecrets = append(d.unkeyedSecrets, f.attribute)
		}
	}
	return nil
}

// LostSecrets lists the secrets of a restored object that converge never knew, and that Manager no longer has.
func (p *Profiles) LostSecrets(id string, live *engine.Live) []string {
	lost := p.set.LostSecrets(id, live)
	if d := p.set.documents[id]; d != nil && live == nil {
		lost = append(lost, d.unkeyedSecrets...)
	}
	if _, isWritten := p.items[id]; !isWritten {
		lost = append(lost, p.set.documents[id].unsendable()...)
	}
	return lost
}
