package template

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// projectedDocuments is Manager's documents as they will be once some of the model's have been written.
type projectedDocuments struct {
	session  *Session
	written  map[string]bool
	contents map[string]*contents
	cached   map[string]*needs
	// err collects the documents that could not be understood.
	err error
}

// contents is what one document refers to and asks of a router.
type contents struct {
	uses      []string
	variables []document.Variable
	// byProperty names the variables whose columns have no name in their title, by the end of their property.
	byProperty map[string]string
}

type documentText struct{ kind, body string }

// needs is the variables of a device template and of all that it uses.
type needs struct {
	contents
	byName map[string]document.Variable
	// complete is false if a document is neither on Manager nor in the run.
	complete bool
}

func (s *Session) newProjection() *projectedDocuments {
	return &projectedDocuments{session: s, written: map[string]bool{}, contents: map[string]*contents{}, cached: map[string]*needs{}}
}

// write moves a document to its state in the model.
func (p *projectedDocuments) write(key string) {
	p.written[key] = true
	delete(p.contents, key)
	if len(p.cached) > 0 {
		p.cached = map[string]*needs{}
	}
}

func (p *projectedDocuments) usesOf(key string) []string {
	if !p.written[key] {
		return p.session.catalog.usesOf(key)
	}
	return p.contentsOf(key).uses
}

// contentsOf is nil for a document that does not exist.
func (p *projectedDocuments) contentsOf(key string) *contents {
	if known, seen := p.contents[key]; seen {
		return known
	}
	var found *contents
	if p.written[key] {
		found = p.fromModel(key)
	} else if d := p.session.catalog.byKey[key]; d != nil && d.opaque {
		found = &contents{}
	} else if d != nil {
		found = p.fromManager(d)
	}
	p.contents[key] = found
	return found
}

func (p *projectedDocuments) fromModel(key string) *contents {
	var uses []string
	object := p.session.wanted[key]
	for _, ref := range object.Refs {
		uses = append(uses, ref.Candidates...)
	}
	return newContents(uses, p.session.set.Variables(key), func() string {
		return strings.TrimSuffix(strings.TrimPrefix(object.Attributes.Get(interfaceName), "{{"), "}}")
	})
}

func (p *projectedDocuments) fromManager(d *stored) *contents {
	text := documentText{d.kind.Name, string(d.Body)}
	variables, known := p.session.variables[text]
	if !known {
		var err error
		if variables, err = document.StoredVariables(d.kind, d.Body); err == nil {
			p.session.variables[text] = variables
		}
		p.err = errors.Join(p.err, err)
	}
	return newContents(p.usesOf(d.key), variables, func() string { return interfaceLabel(d.Body) })
}

// interfaceName is the field of an interface template by which its properties go.
const interfaceName = "if-name"

func newContents(uses []string, variables []document.Variable, label func() string) *contents {
	found := &contents{uses: uses, variables: variables, byProperty: map[string]string{}}
	for _, v := range variables {
		// The title of an adaptive QoS column ends in its unit.
		if strings.HasPrefix(v.Path, "qos-adaptive/") {
			found.byProperty["/"+label()+"/interface/"+v.Path] = v.Name
		}
	}
	return found
}

// interfaceLabel is how the properties of an interface template name the interface.
func interfaceLabel(body []byte) string {
	name := gjson.Get(gjson.GetBytes(body, "templateDefinition").String(), interfaceName)
	if name.Get("vipType").Str == "constant" {
		return name.Get("vipValue").Str
	}
	return name.Get("vipVariableName").Str
}

func (p *projectedDocuments) needs(template string) *needs {
	if known := p.cached[template]; known != nil {
		return known
	}
	all := &needs{contents: contents{uses: fleet.Reach(p.usesOf, template), byProperty: map[string]string{}}, complete: true}
	for _, key := range all.uses {
		one := p.contentsOf(key)
		if one == nil {
			all.complete = false
			continue
		}
		all.variables = append(all.variables, one.variables...)
		maps.Copy(all.byProperty, one.byProperty)
	}
	all.byName, p.cached[template] = document.ByName(all.variables), all
	return all
}

// addedSince returns the names of the variables that need a value and did not before.
func (n *needs) addedSince(before *needs) (added []string) {
	for name, v := range n.byName {
		if earlier, known := before.byName[name]; !v.Optional && (!known || earlier.Optional) {
			added = append(added, name)
		}
	}
	slices.Sort(added)
	return added
}
