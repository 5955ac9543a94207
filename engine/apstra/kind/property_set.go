package kind

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/emit"
)

var propertySetKind = Kind{
	Name: PropertySet, Collection: api.PropertySets, Global: true, Needs: PropertySets, list: "property_sets", whole: true,
	blank: func() Resource { return &propertySet{} },
	read: func(_ *Contents, r *Replies) []stored {
		return Convert(r.PropertySets, func(s api.PropertySet) stored { return stored{s.ID, s.Label, newPropertySet(s)} })
	},
}

// An imported set has the values of the server's set if the model has that, so that one run changes both.
var importedSetKind = Kind{
	Name: ImportedSet, Collection: api.PropertySets, Needs: Configlets | PropertySets, list: "property_sets",
	blank: func() Resource { return &importedSet{} }, expand: (*expansion).importedSet,
	read: func(_ *Contents, r *Replies) []stored {
		return Convert(r.ImportedSets, func(s api.PropertySet) stored {
			set := newPropertySet(s)
			set.settings[keyStale] = strconv.FormatBool(s.Stale)
			return stored{s.ID, s.Label, &importedSet{*set}}
		})
	},
}

const (
	valuePrefix = "values."
	keyStale    = "stale"
)

var secretName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)key|pass|pwd|secret|token|community|psk|md5|hash`)
})

type propertySet struct {
	settings
	// typed holds the values that are not text in Apstra. They stay so until the model changes them.
	typed map[string]json.RawMessage
}

func newPropertySet(listed api.PropertySet) *propertySet {
	set := &propertySet{settings{}, map[string]json.RawMessage{}}
	for name, raw := range listed.Values {
		value := gjson.ParseBytes(raw)
		if set.settings[valuePrefix+name] = value.String(); value.Type != gjson.String || value.Str == "" {
			set.typed[name] = raw
		}
	}
	return set
}

func (p *propertySet) With(attributes engine.Attributes) Resource {
	return &propertySet{p.merged(attributes), p.typed}
}

func (p *propertySet) Body(to Destination) any {
	body := api.PropertySet{Label: to.Name, Values: map[string]json.RawMessage{}}
	for name, text := range p.under(valuePrefix) {
		if body.Values[name] = p.typed[name]; gjson.ParseBytes(p.typed[name]).String() != text {
			body.Values[name], _ = json.Marshal(text) // text always encodes
		}
	}
	return body
}

func isSecretValue(name, text string) bool {
	return secretName().MatchString(name) || seemsSecret(text)
}

func (p *propertySet) describe(live *engine.Live) {
	for name, text := range p.under(valuePrefix) {
		if isSecretValue(name, text) {
			live.Secret = append(live.Secret, valuePrefix+name)
		}
	}
}

func (p *propertySet) export(x *Export, item *emit.Value) string {
	values := p.under(valuePrefix)
	for _, raw := range p.typed {
		if value := gjson.ParseBytes(raw); value.Type == gjson.JSON || value.String() == "" {
			return "the model cannot hold a value that is empty, a list or a map"
		}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		isSecret := isSecretValue(name, values[name])
		item.At(keyFor("values", isSecret)).Set(name, x.text(name, values[name], isSecret))
	}
	return ""
}

func (e *expansion) propertySet(object *engine.Object, v schema.Value) {
	for _, key := range []string{"values", keyFor("values", true)} {
		for name, value := range v.Get(key).Fields() {
			if object.Attributes.Has(valuePrefix+name) && object.Kind == PropertySet {
				e.problems.Add(value, "this name is under values too; keep one of them")
			}
			if setAttribute(object, valuePrefix+name, value.Text(), value); isSecretValue(name, value.Text()) {
				markSecret(object, valuePrefix+name)
			}
		}
	}
}

type importedSet struct{ propertySet }

func (e *expansion) importedSet(object *engine.Object, name schema.Value) {
	id := ID("", PropertySet, e.name(name))
	setAttribute(object, keyStale, "false", name)
	e.propertySet(object, e.values[id])
	object.Refs = append(object.Refs, engine.Ref{Kind: PropertySet, Candidates: []string{id}, Attribute: keyStale, From: name})
}

func (s *importedSet) With(attributes engine.Attributes) Resource {
	return &importedSet{propertySet{s.merged(attributes), s.typed}}
}

func (*importedSet) Body(to Destination) any {
	return api.PropertySet{ID: to.NodeID(ID("", PropertySet, to.Name))}
}

func (s *importedSet) export(_ *Export, item *emit.Value) string {
	if s.settings[keyStale] == "true" {
		return "it differs from the server's set, and converge would refresh it; refresh it in Apstra first"
	}
	*item = *item.Keys["name"]
	return ""
}
