package document

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/schema"
)

// A kept body is the stored one with a marker for each secret, and names for Manager's ids, which a document that is made again does not keep.
const (
	secretMarker = "(secret)"
	// referenceMarker starts an object id, which is escaped so that it has no spaces.
	referenceMarker = "(reference)"
)

// Keep returns what it takes to put a stored document back. Secrets names the attributes that are secret, besides those that Manager hides.
func (s *Set) Keep(kind Kind, stored []byte, idOf func(uuid string) (string, bool), secrets []string) (json.RawMessage, error) {
	body, err := parseLeaves(kind, stored)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(body, func(name string, _ any) bool { return kind.isBookkeeping(name) && !kind.isSent(name) })
	for _, f := range (&flattener{idOf: idOf, positional: s.positional[kind.ID(text(body[kind.NameField()]))]}).flatten(kind, body) {
		if l := f.source(); l != nil && f.variable == "" && (f.concealed() || kind.hasTypedSecret(f) || slices.Contains(secrets, f.attribute)) {
			l.parts = []part{{value: secretMarker}}
		}
	}
	// The GUI leaves the last value on a field that no longer uses it.
	eachObject(body, "", func(node object, at string) {
		if l, ok := node["vipValue"].(*leaf); ok && node["vipType"] != "constant" && node["vipType"] != "notIgnore" &&
			(kind.layout().isSecret(at) || strings.HasPrefix(text(l), cipherPrefix)) {
			node["vipValue"] = ""
		}
	})
	return rest.Marshal(mapLeaves(body, func(l *leaf) any {
		return l.render(func(p part) any {
			value, isText := p.value.(string)
			if !isText || kind.isFeature() {
				return p.value
			}
			words := strings.Split(value, " ")
			for i, word := range words {
				if id, known := idOf(word); known {
					words[i] = referenceMarker + url.PathEscape(id)
				}
			}
			return strings.Join(words, " ")
		})
	}))
}

// isSent reports whether a request has a field of bookkeeping.
func (k Kind) isSent(field string) bool {
	return slices.Contains(choices, field) ||
		slices.Contains([]string{k.NameField(), "type", "templateType", "description", "factoryDefault", "featureTemplateUidRange", "isGlobal"}, field)
}

// Restore is Expand for objects that were kept, with their bodies.
func Restore(objects []*engine.Object, bodies map[string]json.RawMessage) (*Set, schema.Problems) {
	s := newSet()
	s.Objects = objects
	var problems schema.Problems
	for _, o := range objects {
		switch o.Kind {
		case RouterKind:
			s.Routers[o.ID] = &Router{Object: o, Template: o.Attributes.Get(TemplateAttribute)}
			refer(o, DeviceTemplate, o.Attributes.Get(TemplateAttribute), TemplateAttribute)
		case ActivationKind:
			refer(o, CentralizedPolicy, o.Attributes.Get(PolicyAttribute), PolicyAttribute)
		default:
			if err := s.restore(o, bodies[o.ID]); err != nil {
				problems = append(problems, o.Problem(fmt.Sprintf("what the ledger keeps of %s is damaged: %v", o.ID, err)))
			}
		}
	}
	s.relateFeatureTemplates(&problems)
	return s, problems
}

func refer(o *engine.Object, kind, name, attribute string) {
	o.Refs = append(o.Refs, engine.Ref{Kind: kind, Candidates: []string{objectID(kind, name)}, Attribute: attribute})
}

func (s *Set) restore(o *engine.Object, kept []byte) error {
	kind, _ := KindNamed(o.Kind)
	body, err := parseLeaves(kind, kept)
	if err != nil {
		return err
	}
	mapLeaves(body, func(l *leaf) any { l.restoreReferences(); return nil })
	for _, f := range s.addKept(kind, o, body).fields {
		for _, p := range cmp.Or(f.source(), &leaf{}).parts {
			if _, known := KindNamed(p.refers); known {
				refer(o, p.refers, text(p.value), f.attribute)
			}
		}
	}
	return nil
}

// addKept adds a kept body, with the secrets that its object has.
func (s *Set) addKept(kind Kind, o *engine.Object, body object) *document {
	s.Recall(o.ID, o.Attributes.Names())
	d := &document{kind: kind, object: o, body: body, positional: s.positional[o.ID]}
	for _, f := range (&flattener{positional: d.positional}).flatten(kind, body) {
		if l := f.source(); l != nil && f.text == secretMarker && o.Attributes.Get(f.attribute) != secretMarker {
			if value, found := o.Attributes.Lookup(f.attribute); found {
				l.restoreSecret(value)
			} else {
				d.unknownSecrets = append(d.unknownSecrets, f.attribute)
			}
		}
	}
	d.fields = (&flattener{positional: d.positional}).flatten(kind, body)
	s.documents[o.ID] = d
	return d
}

func (l *leaf) restoreReferences() {
	if !strings.Contains(text(l), referenceMarker) {
		return
	}
	if !l.list {
		words := strings.Split(text(l), " ")
		l.parts, l.separator = nil, " "
		for _, word := range words {
			l.parts = append(l.parts, part{value: word})
		}
	}
	for i, p := range l.parts {
		if escaped, marked := strings.CutPrefix(text(p.value), referenceMarker); marked {
			id, _ := url.PathUnescape(escaped) // Keep has escaped it.
			kind, name, _ := strings.Cut(id, "/")
			l.parts[i] = part{value: name, refers: kind}
		}
	}
}

func (l *leaf) restoreSecret(value string) {
	values := []string{value}
	if l.list {
		values = strings.Split(value, ", ")
	}
	l.parts = nil
	for _, one := range values {
		l.parts = append(l.parts, part{value: one})
	}
}

// LostSecrets lists the secrets of a restored document that converge never knew, and that Manager no longer has.
func (s *Set) LostSecrets(id string, live *engine.Live) (lost []string) {
	for _, attribute := range cmp.Or(s.documents[id], &document{}).unknownSecrets {
		if live == nil || live.Attributes.Get(attribute+setSuffix) == "" {
			lost = append(lost, attribute)
		}
	}
	return lost
}
