package ledger

import (
	"cmp"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/secret"
)

// Entry is one object that converge owns.
type Entry struct {
	engine.Subject
	// Owed is set if its last write has not been verified.
	Owed bool `json:"owed,omitempty"`
}

// List returns the owned objects that the selectors pick, or all if there are none.
func List(ledger *engine.Ledger, selectors engine.Selectors) []Entry {
	var entries []Entry
	for name, stored := range ledger.Controllers {
		for id, record := range stored.Records {
			if subject := record.Subject(name, id); len(selectors) == 0 || selectors.Matches(subject) {
				entries = append(entries, Entry{subject, record.Owed})
			}
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(cmp.Compare(a.Controller, b.Controller), cmp.Compare(a.ID, b.ID)) })
	return entries
}

// Forget drops the objects that the selectors pick, and each driver note that is kept under the
// id of one or whose key they pick as an id. It returns how many of each there were.
func Forget(ledger *engine.Ledger, selectors engine.Selectors) (objects, notes int) {
	for name, stored := range ledger.Controllers {
		objects, notes = objects+len(stored.Records), notes+len(stored.DriverState)
		for key := range stored.DriverState {
			subject := engine.Subject{Controller: name, ID: secret.Shown(key)}
			if record := stored.Records[key]; record != nil {
				subject = record.Subject(name, key)
			}
			if selectors.Matches(subject) {
				delete(stored.DriverState, key)
			}
		}
		maps.DeleteFunc(stored.Records, func(id string, record *engine.Record) bool { return selectors.Matches(record.Subject(name, id)) })
		objects, notes = objects-len(stored.Records), notes-len(stored.DriverState)
	}
	maps.DeleteFunc(ledger.Unfed, func(path, _ string) bool { return selectors.Matches(engine.Subject{Path: path}) })
	return objects, notes
}
