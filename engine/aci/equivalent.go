package aci

import (
	"github.com/nacconverge/nacconverge/engine/aci/api"
)

// asAsked gives a live object the model's spelling of a value that APIC acts on rather than stores.
// A command counts as run once converge or another tool has written the object.
func (s *session) asAsked(live api.Object, written func(id string) bool) api.Object {
	facts := s.classes.Of(live.Class)
	if facts.Command == "" && facts.Equivalent == nil {
		return live
	}
	wanted := s.model.ByID[live.DN]
	if wanted == nil {
		return live
	}
	if facts.Command != "" && (written(live.DN) || live.Attributes.Get("annotation") != "") {
		live.Attributes.Set(facts.Command, wanted.Attributes.Get(facts.Command))
	}
	if facts.Equivalent != nil {
		if attribute := facts.Equivalent(wanted.Attributes, live.Attributes); attribute != "" {
			live.Attributes.Set(attribute, wanted.Attributes.Get(attribute))
		}
	}
	return live
}

func alreadyWritten(string) bool { return true }
