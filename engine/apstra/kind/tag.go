package kind

import (
	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/emit"
)

var tagKind = Kind{
	Name: Tag, Collection: api.Tags, Needs: Connectivity, list: "tags",
	blank: func() Resource { return &tag{} }, expand: func(*expansion, *engine.Object, schema.Value) {}, read: readTags,
}

type tag struct {
	description string
	attached    bool
}

func readTags(_ *Contents, r *Replies) []stored {
	attached := map[string]bool{}
	for _, row := range r.Cabling.Tagged {
		attached[row.Tag.ID] = true
	}
	return Convert(r.Tags, func(t api.Tag) stored { return stored{t.ID, t.Label, &tag{t.Description, attached[t.ID]}} })
}

func (t *tag) fields() []field { return []field{textField("description", &t.description)} }

func (t *tag) With(attributes engine.Attributes) Resource {
	next := *t
	assign(&next, attributes)
	return &next
}

func (t *tag) Body(to Destination) any { return api.Tag{Label: to.Name, Description: t.description} }

func (*tag) PoolNeeds(string) []PoolNeed { return nil }

// describe takes a bare tag for one that Apstra made when something was given it.
func (t *tag) describe(live *engine.Live) { live.Implicit = t.attached && t.description == "" }

func (t *tag) export(_ *Export, item *emit.Value) string {
	exportFields(t.fields(), item)
	return ""
}
