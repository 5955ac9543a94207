package mapping

import (
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema"
)

// link gives each object its parent and its references, from its DN and attributes alone.
func (b *builder) link() {
	for _, object := range b.Objects {
		object.Parent = class.NearestAbove(object.ID, b.ByID)
		if parent := b.ByID[object.Parent]; parent != nil && parent.Unmanaged && !object.Unmanaged {
			object.Refs = append(object.Refs, engine.Ref{Kind: parent.Kind, Candidates: []string{parent.ID}})
		}
		for _, ref := range b.classes.Refs(object.Kind, object.ID, object.Attributes) {
			if from, named := nameAsWritten(object, ref.Attribute); named {
				ref.From = from
				object.Refs = append(object.Refs, ref)
			} else {
				object.After = append(object.After, ref.Candidates...)
			}
		}
	}
	for _, object := range b.Objects {
		b.keepWhole(object)
		b.followRouteMaps(object)
	}
}

// nameAsWritten finds the key behind a reference. A name that only a built-in default supplies is not checked.
func nameAsWritten(object *engine.Object, attribute string) (from schema.Value, named bool) {
	fed := false
	for _, input := range object.Inputs {
		if input.Attribute != attribute {
			continue
		}
		if fed = true; Chosen(input.From) {
			from, named = input.From, true
		}
	}
	return from, named || !fed
}

// keepWhole makes a set rule, route map or peer wait for whatever anything inside it
// needs, so that all of it is written at once.
func (b *builder) keepWhole(object *engine.Object) {
	for holder := b.ByID[object.Parent]; holder != nil; holder = b.ByID[holder.Parent] {
		if !b.classes[holder.Kind].Whole {
			continue
		}
		if slices.Index(Stages, object.Stage) > slices.Index(Stages, holder.Stage) {
			holder.Stage = object.Stage
		}
		for _, ref := range object.Refs {
			if i := slices.IndexFunc(ref.Candidates, func(dn string) bool { return b.ByID[dn] != nil }); i >= 0 {
				holder.After = append(holder.After, ref.Candidates[i])
			}
		}
	}
}

// followRouteMaps keeps a new peer from coming up before the maps that filter every peer of its L3Out.
func (b *builder) followRouteMaps(object *engine.Object) {
	if object.Kind == "bgpPeerP" {
		l3out := class.L3OutOf(object.ID)
		object.After = append(object.After, l3out+"/prof-default-import", l3out+"/prof-default-export")
	}
}
