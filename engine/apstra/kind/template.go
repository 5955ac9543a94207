package kind

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
)

var templateKind = Kind{
	Name: Template, Collection: api.Templates, Needs: Connectivity, list: "connectivity_templates", whole: true, cuts: cutsTemplate,
	blank: func() Resource { return &template{} }, expand: (*expansion).template, read: readTemplates,
}

const keyTags = "tags"

type template struct {
	settings
	root api.Part
	// parts has what Apstra stores for each primitive, by its place. An update sends their ids and labels back.
	parts map[string]primitiveParts
	uses  []string
}

// primitiveParts are a primitive, the pipeline that holds it, and the batch of those under it.
type primitiveParts struct{ own, pipeline, batch api.Part }

func (t *template) primitives() []*primitive { return primitivesIn(t.settings, "") }

func readTemplates(c *Contents, r *Replies) (all []stored) {
	reader := templateReader{parts: map[string]api.Part{}, names: c.names, ids: c.IDsByNode()}
	for _, part := range r.TemplateParts {
		reader.parts[part.ID] = part
	}
	for _, root := range r.TemplateParts {
		if root.Visible {
			t := &template{settings: settings{"description": root.Description, keyTags: joinSet(root.Tags)}, root: root, parts: map[string]primitiveParts{}}
			reader.readBatch(t, root, "", map[string]bool{})
			all = append(all, stored{root.ID, root.Label, t})
		}
	}
	return all
}

type templateReader struct {
	parts      map[string]api.Part
	names, ids map[string]string // by node id
}

// readBatch marks each pipeline in taken too, so that a loop in the parts ends.
func (r templateReader) readBatch(t *template, batch api.Part, above string, taken map[string]bool) {
	for _, id := range api.Texts(gjson.GetBytes(batch.Attributes, "subpolicies")) {
		if taken[id] {
			continue
		}
		taken[id] = true
		parts := primitiveParts{pipeline: r.parts[id]}
		parts.own = r.parts[gjson.GetBytes(parts.pipeline.Attributes, "first_subpolicy").Str]
		parts.batch = r.parts[gjson.GetBytes(parts.pipeline.Attributes, "second_subpolicy").Str]
		sort, attributes := primitiveWhere(func(t primitiveType) bool { return t.apiName == parts.own.Type }), gjson.ParseBytes(parts.own.Attributes)
		values := settings{}
		for _, p := range sort.parameters {
			values[p.key] = p.read(attributes.Get(p.attribute), func(id string) string { return cmp.Or(r.names[id], id) })
		}
		if sort == &unknownPrimitive {
			values["type"] = cmp.Or(parts.own.Type, "missing")
		}
		place := sort.place(above, func(key string) string { return values[key] }, taken)
		for key, value := range values {
			t.settings[place+key] = value
		}
		for _, text := range api.Texts(attributes) {
			if used := r.ids[text]; used != "" {
				t.uses = append(t.uses, used)
			}
		}
		t.parts[place] = parts
		r.readBatch(t, parts.batch, place, taken)
	}
}

func (t *template) With(attributes engine.Attributes) Resource {
	return &template{settings: t.merged(attributes), root: t.root, parts: t.parts}
}

func (t *template) describe(live *engine.Live) {
	live.Uses = slices.Compact(slices.Sorted(slices.Values(t.uses)))
	for attribute := range t.settings {
		if strings.HasSuffix(attribute, "."+keyPassword) {
			live.Secret = append(live.Secret, attribute)
		}
	}
}

func (t *template) Body(to Destination) any {
	body := api.Template{Parts: []api.Part{{}}}
	root := completed(t.root, "batch", "", map[string]any{"subpolicies": t.addParts(&body, t.primitives(), to)})
	root.Label, root.Description, root.Tags, root.Visible = to.Name, t.settings["description"], append([]string{}, splitList(t.settings[keyTags])...), true
	body.Parts[0] = root
	return body
}

// addParts returns the ids of the primitives' pipelines.
func (t *template) addParts(body *api.Template, primitives []*primitive, to Destination) []string {
	add := func(part api.Part) string {
		body.Parts = append(body.Parts, part)
		return part.ID
	}
	return Convert(primitives, func(p *primitive) string {
		known, attributes := t.parts[p.place], map[string]any{}
		_ = json.Unmarshal(known.own.Attributes, &attributes) // keeps those of a newer version, if the primitive exists
		for _, param := range p.parameters {
			attributes[param.attribute] = param.write(p.values[param.key], to)
		}
		if p.key == keyIPLink {
			attributes["interface_type"] = map[bool]string{true: "tagged", false: "untagged"}[p.values[keyVLAN] != ""]
		}
		pipeline := map[string]any{"first_subpolicy": add(completed(known.own, p.apiName, p.label, attributes)), "second_subpolicy": nil, "resolver": nil}
		if len(p.children) > 0 {
			pipeline["second_subpolicy"] = add(completed(known.batch, "batch", p.label+" (batch)", map[string]any{"subpolicies": t.addParts(body, p.children, to)}))
		}
		return add(completed(known.pipeline, "pipeline", p.label+" (pipeline)", pipeline))
	})
}

// completed gives a part its attributes, and an id and a label if it is new.
func completed(part api.Part, typeName, label string, attributes map[string]any) api.Part {
	if part.ID == "" {
		id := make([]byte, 16)
		_, _ = rand.Read(id) // it never fails
		part.ID, part.Label = fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:]), label
	}
	part.Type, part.Tags = typeName, append([]string{}, part.Tags...)
	part.Attributes, _ = json.Marshal(attributes) // it holds only JSON's own types
	return part
}

// cutsTemplate reports whether an update takes a network, a link, a session or a route from a template.
func cutsTemplate(change *engine.Change) bool {
	kept := carried(primitivesIn(settings(change.Write), ""))
	return slices.ContainsFunc(carried(primitivesIn(settings(change.Live.Attributes.Map()), "")), func(what string) bool { return !slices.Contains(kept, what) })
}

// carried names what some primitives carry. A network counts as the same in whichever primitive it is.
func carried(primitives []*primitive) (what []string) {
	for _, p := range primitives {
		if networks := p.networks(); networks != nil {
			what = append(what, networks...)
		} else if p.key != keyPolicy {
			what = append(what, p.place)
		}
		what = append(what, carried(p.children)...)
	}
	return what
}
