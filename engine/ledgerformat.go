package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// LedgerFormat numbers the stored form of a ledger.
const LedgerFormat = 2

// DecodeLedger reads a stored ledger of this format or an earlier one.
func DecodeLedger(content []byte) (*Ledger, error) {
	var ledger Ledger
	err := json.Unmarshal(content, &ledger)
	switch {
	case ledger.Format > LedgerFormat:
		return nil, fmt.Errorf("it has format %d, which needs a newer converge", ledger.Format)
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	case ledger.Format < 1 || ledger.Salt == "" || ledger.Controllers == nil || ledger.Format > 1 && ledger.ID == "":
		return nil, errors.New("it is not a converge ledger")
	}
	for name, stored := range ledger.Controllers {
		if stored == nil {
			return nil, fmt.Errorf("it is damaged: %s is empty", name)
		}
		for id, record := range stored.Records {
			if record == nil || record.Kind == "" {
				return nil, fmt.Errorf("it is damaged: %s has no kind", secret.Shown(id))
			}
		}
	}
	if slices.Contains(ledger.Runs, nil) {
		return nil, errors.New("it is damaged: a run of its history is empty")
	}
	if ledger.Format == 1 {
		// The next apply fills in each object's files and instance.
		ledger.Format, ledger.ID = LedgerFormat, ledgerID(ledger.Salt)
	}
	return &ledger, nil
}

// ledgerID follows from the salt, so that every copy of a ledger of format 1 gets the same one.
func ledgerID(salt string) string { return checksumOf([]byte("id " + salt))[:12] }

// Encode returns the stored form.
func (l *Ledger) Encode() ([]byte, error) {
	inForce := map[string]bool{}
	for _, stored := range l.Controllers {
		for _, record := range stored.Records {
			inForce[record.Defaults] = true
		}
	}
	stored := *l
	stored.Defaults = maps.Clone(l.Defaults)
	maps.DeleteFunc(stored.Defaults, func(digest string, _ schema.Defaults) bool { return !inForce[digest] })
	content, err := json.Marshal(stored)
	return secret.Salted(l.Salt, content), err
}

// recognise puts what is stored under the salted form of an id under the id itself, and reports whether there was any.
func (l *Ledger) recognise(stored *ControllerRecords, ids iter.Seq[string]) (found bool) {
	for id := range ids {
		if !secret.IsDisguised(id) {
			continue
		}
		salted := string(secret.Salted(l.Salt, []byte(id)))
		rename(stored.Undone, salted, id)
		rename(stored.DriverState, salted, id)
		found = rename(stored.Records, salted, id) || found
	}
	return found
}

func rename[M ~map[string]V, V any](m M, from, to string) bool {
	value, found := m[from]
	if found {
		delete(m, from)
		m[to] = value
	}
	return found
}
