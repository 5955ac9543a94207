package kind

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
)

// Kept is what an undo needs besides the attributes that the engine keeps.
type Kept struct {
	// Dropped holds the values that an update lost although the model did not manage them, such as the VLAN of a leaf that it unbound.
	Dropped engine.Attributes `json:"dropped,omitempty"`
	// RenamedTo is the name that an undo gave the object, under which the next undo finds it.
	RenamedTo string `json:"renamed_to,omitempty"`
	// Extras holds the settings for which the model has no key.
	Extras json.RawMessage `json:"extras,omitempty"`
}

// Keep describes a resource that a change overwrites. After is what an update makes of it, and nil for a delete.
func Keep(change *engine.Change, before, after Resource) Kept {
	kept := Kept{RenamedTo: change.Write[keyFormerName]}
	if r, has := before.(unmodelled); has {
		kept.Extras, _ = json.Marshal(r.extras()) // text and flags always encode
	}
	if after != nil {
		now := AttributesOf(after)
		kept.Dropped = AttributesOf(before)
		maps.DeleteFunc(kept.Dropped, func(attribute, value string) bool {
			_, managed := change.Before[attribute]
			return managed || value == now[attribute] || slices.Contains(change.Live.Secret, attribute)
		})
	}
	return kept
}

// Restore completes an object that an undo brings back.
func (kept Kept) Restore(object *engine.Object) {
	object.Attributes.SetAll(kept.Dropped)
	if object.Kind == ImportedSet { // Apstra can only copy the server's set as it is
		object.Attributes.Set(keyStale, "false")
	}
	blueprint, _ := SplitID(object.Kind, object.ID)
	k := Named(object.Kind)
	for _, attribute := range slices.Sorted(maps.Keys(k.refers)) {
		if target, name := k.refers[attribute], object.Attributes.Get(attribute); name != "" {
			object.Refs = append(object.Refs, engine.Ref{Kind: target, Candidates: []string{ID(blueprint, target, name)}, Attribute: attribute})
		}
	}
}

// New returns a resource that has these attributes, and the settings that an undo kept, if any.
func (k *Kind) New(attributes engine.Attributes, kept Kept) Resource {
	blank := k.blank()
	if r, has := blank.(unmodelled); has && kept.Extras != nil {
		_ = json.Unmarshal(kept.Extras, r.extras()) // Keep wrote it
	}
	return blank.With(attributes)
}
