package aci

import (
	"github.com/nacconverge/nacconverge/engine"
)

// guardTakeover asks for consent where a built-in default alone would add a child to an object that was built by hand.
func (s *session) guardTakeover(draft *engine.Draft) {
	var added []*engine.Change
	for _, change := range draft.Changes {
		if change.Action != engine.Create || !s.model.Unasked[change.Key] {
			continue
		}
		if parent := change.Object.Parent; s.live[parent] != nil && !s.live[parent].Implicit && !draft.Recorded(parent) {
			added = append(added, change)
		}
	}
	draft.Require(engine.GuardTakeover, "built-in defaults alone would add settings to objects that exist already", added...)
}
