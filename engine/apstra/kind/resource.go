package kind

import (
	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/schema/emit"
)

// Resource is an object inside a blueprint, which refers to others by name.
type Resource interface {
	// With returns a copy that has these attributes. Whatever they do not name stays as it is.
	With(attributes engine.Attributes) Resource
	// Body returns the request that creates or replaces it.
	Body(to Destination) any
	// PoolNeeds lists the groups that Apstra is likely to draw its values from.
	PoolNeeds(blueprint string) []PoolNeed

	// fields ties each attribute to its place in the resource.
	fields() []field
	// describe sets what the engine must know besides the attributes.
	describe(live *engine.Live)
	// export writes the keys of its item in a model. It returns why no keys can express it, or "".
	export(x *Export, item *emit.Value) string
}

// Destination is where a body is going.
type Destination struct {
	Blueprint, Name string
	Version         api.Version
	Switches        Switches
	// NodeID gives the node of an object id.
	NodeID func(id string) string
	// Current is what the kind's Reread gave, or nil for a create.
	Current Resource
}

func (d Destination) nodeOf(kind, name string) string { return d.NodeID(ID(d.Blueprint, kind, name)) }

// AttributesOf spells every field of a resource.
func AttributesOf(r Resource) engine.Attributes {
	fields := r.fields()
	attributes := make(engine.Attributes, len(fields))
	for _, f := range fields {
		attributes[f.key] = f.get()
	}
	return attributes
}

func assign(r Resource, attributes engine.Attributes) {
	for _, f := range r.fields() {
		if value, given := attributes[f.key]; given {
			f.set(value)
		}
	}
}

// unmodelled is a resource with settings for which the model has no key. They hold no secret.
type unmodelled interface {
	// extras returns pointers to them, for JSON.
	extras() any
}
