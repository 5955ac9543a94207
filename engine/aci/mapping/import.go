package mapping

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema/emit"
)

// importer is a tree as a model that is being finished.
type importer struct {
	*inversion
	document  *emit.Value
	expansion *Expansion
	result    *engine.Imported
	listed    int
}

// Import writes what people have configured as the files of a model. With selectors, it narrows the tree to what they pick.
func Import(classes class.Catalogue, tree *class.Tree, only engine.Selectors) (*engine.Imported, error) {
	m, err := newImporter(classes, tree)
	if err == nil && len(only) > 0 {
		tree.Keep(func(n *class.Node) bool { return only.Matches(m.subject(n)) })
		m, err = newImporter(classes, tree)
	}
	if err != nil {
		return nil, err
	}
	for n := range tree.Root.All() {
		m.cover(n)
	}
	m.result.Secrets = nameSecrets(m.document)
	m.result.Files = m.files()
	m.addNotes()
	m.result.Live = func(_ engine.Driver, objects []*engine.Object) (map[string]*engine.Live, error) {
		live := make(map[string]*engine.Live, len(objects))
		for _, object := range objects {
			if n := tree.At(object.ID); n != nil {
				live[object.ID] = tree.Live(n)
			}
		}
		return live, nil
	}
	return m.result, nil
}

func newImporter(classes class.Catalogue, tree *class.Tree) (*importer, error) {
	x, document := invert(tree)
	nameSecrets(document)
	expansion, err := settle(classes, tree, document)
	return &importer{inversion: x, document: document, expansion: expansion, result: &engine.Imported{}}, err
}

// subject gives an object that no key makes the path of the nearest one that a key does.
func (m *importer) subject(n *class.Node) engine.Subject {
	subject := engine.Subject{Controller: "aci", Kind: n.Kind, ID: n.DN}
	for ; n != nil && subject.Path == ""; n = n.Parent {
		if object := m.expansion.ByID[n.DN]; object != nil {
			subject.Path = object.Path
		} else if n.Kind == "fvTenant" {
			subject.Path = "apic.tenants[" + n.Get("name") + "]"
		}
	}
	return subject
}

// cover lists under apic.objects whatever the keys leave unsaid about an object.
func (m *importer) cover(n *class.Node) {
	object := m.expansion.ByID[n.DN]
	made := object != nil && !object.Unmanaged
	switch {
	case !made && !n.Changed:
	case m.expansion.classes.HoldsSecretName(n.DN):
		if !n.Facts.SecretName() || !m.claimed[n] || m.expansion.ByID[n.Parent.DN] == nil || n.Choices() != nil {
			m.result.LeftOut = append(m.result.LeftOut, "all or part of an SNMP community in "+strings.Split(n.DN, "/community-")[0])
		}
	case object != nil && !made:
		m.result.LeftOut = append(m.result.LeftOut, n.DN+", which is part of an object that the files do not manage")
	default:
		m.result.Covered = append(m.result.Covered, n.DN)
		if attributes := m.unsaid(n, object); !made || len(attributes.Keys) > 0 {
			item := emit.Map().Set("dn", written(n.DN)).Set("class", written(n.Kind)).Set("attributes", attributes)
			m.sources[m.apic.Append("objects", item)] = n
			m.listed++
		}
	}
}

// unsaid gives the attributes that the keys' object, which may be nil, lacks or has wrong.
func (m *importer) unsaid(n *class.Node, object *engine.Object) *emit.Value {
	attributes, sent := emit.Map(), engine.Attributes{}
	if object != nil {
		sent = object.Attributes.Map()
		for _, attribute := range m.expansion.differing(object, n) {
			attributes.Set(attribute, written(n.Get(attribute)))
		}
	}
	for attribute, value := range n.Attributes {
		if _, said := sent[attribute]; !said && (n.IsChosen(attribute) || object == nil && n.IsNamedBy(attribute)) {
			attributes.Set(attribute, written(value))
		}
	}
	unknown := false
	for _, attribute := range n.Secrets() {
		if _, said := sent[attribute]; said && attributes.Keys[attribute] == nil && chosenFor(object, attribute) != nil {
			continue
		}
		has, known := n.HasSecret(attribute)
		if unknown = unknown || !known; has && n.Changed {
			attributes.Set(attribute, unnamedSecret())
		} else if n.Get(attribute) != "" {
			delete(attributes.Keys, attribute)
		}
	}
	if unknown {
		m.result.MayHoldSecrets = append(m.result.MayHoldSecrets, n.DN)
	}
	return attributes
}

func (m *importer) addNotes() {
	note := func(applies bool, format string, args ...any) {
		if applies && len(m.result.Covered) > 0 {
			m.result.Notes = append(m.result.Notes, fmt.Sprintf(format, args...))
		}
	}
	note(m.listed > 0, "apic.objects has %d of the %d ACI objects, for what no key can say", m.listed, len(m.result.Covered))
	note(m.guessedRoles != nil, "no configuration shows the role of these nodes, so check it in node_policies: %s", engine.Abridged(m.guessedRoles, 20))
	note(m.tree.Marked, "converge created some of these objects; a new ledger takes them over with --rebind")
}

func sortedKeys[T any](values map[string]T) []string { return slices.Sorted(maps.Keys(values)) }
