package aci

import (
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/mapping"
)

// APIC never says that no fault is coming, so each write needs a look after the settle time. A stage that takes
// nothing away need not wait for that: it starts once the earlier ones read back well, and looks at them again with its own.

// sharingAWait names the stages that may leave their last look to the next one.
func (s *session) sharingAWait(transactions []engine.Transaction) map[string]bool {
	sharing, later := map[string]bool{}, map[string]bool{}
	for i := len(transactions) - 1; i > 0; i-- {
		for _, change := range transactions[i].Changes {
			later[change.Key] = later[change.Key] || change.Writes()
		}
		// The delete of an object that is made again cannot be looked at afterwards.
		rewritten := slices.ContainsFunc(transactions[i-1].Changes, func(change *engine.Change) bool { return later[change.Key] })
		sharing[transactions[i-1].Name] = !rewritten && s.takesNothingAway(transactions[i])
	}
	return sharing
}

// takesNothingAway reports whether a stage only adds objects and sets values, and cannot lock converge out.
func (s *session) takesNothingAway(transaction engine.Transaction) bool {
	return transaction.Name != mapping.StageAdminAccess && !slices.ContainsFunc(transaction.Changes, func(change *engine.Change) bool {
		if change.Action != engine.Update {
			return change.Action != engine.Create
		}
		emptied := func(attribute string) bool { return change.Object.Attributes.Get(attribute) == "" }
		return change.Object == nil || slices.ContainsFunc(change.Changed, emptied) || s.cuts(change)
	})
}
