package aci

import (
	"maps"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/mapping"
	"github.com/nacconverge/nacconverge/schema"
)

// refusals finds the values that a release refuses or, if it is not known, that every release does.
func refusals(classes class.Catalogue, release class.Release, objects []*engine.Object) (problems schema.Problems) {
	for _, object := range objects {
		if refuses := classes.Of(object.Kind).Refuses; refuses != nil && !object.Unmanaged {
			if refusal := refuses(release, object.Attributes); refusal != nil {
				problems = append(problems, problemWith(object, refusal.Attribute, refusal.Reason))
			}
		}
	}
	return problems
}

// keysOf lists the keys with which the user gave an attribute its value.
func keysOf(object *engine.Object, attribute string) (keys []schema.Value) {
	for _, input := range object.Inputs {
		if input.Attribute == attribute && mapping.Chosen(input.From) {
			keys = append(keys, input.From)
		}
	}
	return keys
}

// problemWith makes an error at the key of an attribute, or else at its object.
func problemWith(object *engine.Object, attribute, message string) schema.Problem {
	problem := object.Problem(message)
	if keys := keysOf(object, attribute); keys != nil {
		problem.Pos, problem.Path = keys[0].Pos(), keys[0].Path()
	}
	return problem
}

// replaceEmptied marks for replacement each object that loses a value which APIC cannot be sent as empty.
func (s *session) replaceEmptied(differing []*engine.Object) {
	for _, object := range differing {
		for _, attribute := range s.classes.Of(object.Kind).NotSentEmpty {
			if live := s.live[object.ID]; live != nil && live.Attributes.Get(attribute) != "" && object.Attributes.Get(attribute) == "" {
				live.Replace = attribute + " cannot be emptied in place"
			}
		}
	}
}

func (s *session) leaveOutEmpty(change *engine.Change) {
	for _, attribute := range s.classes.Of(change.Kind).NotSentEmpty {
		if value, sent := change.Write[attribute]; sent && value == "" {
			change.Write = maps.Clone(change.Write)
			delete(change.Write, attribute)
		}
	}
}
