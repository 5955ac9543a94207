package engine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// LedgerFormat numbers the stored form of a ledger.
const LedgerFormat = 3

// storedLedger is a ledger as JSON holds it.
type storedLedger struct {
	*Ledger
	Controllers map[string]*storedRecords `json:"controllers"`
	Runs        []*PastRun                `json:"runs,omitempty"`
}

type storedRecords struct {
	ControllerRecords
	Table *recordTable `json:"table"`
	// ByID is how formats 1 and 2 have the records.
	ByID map[string]*Record `json:"records,omitempty"`
}

// DecodeLedger reads a stored ledger of this format or an earlier one, and the amendments that follow it.
func DecodeLedger(content []byte) (*Ledger, error) {
	ledger := &Ledger{}
	stored, decoder := storedLedger{Ledger: ledger}, jsontext.NewDecoder(bytes.NewBuffer(content), jsontext.AllowDuplicateNames(true))
	err := jsonv2.UnmarshalDecode(decoder, &stored)
	switch {
	case ledger.Format > LedgerFormat:
		return nil, fmt.Errorf("it has format %d, which needs a newer converge", ledger.Format)
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	case ledger.Format < 1 || ledger.Salt == "" || stored.Controllers == nil || ledger.Format > 1 && ledger.ID == "":
		return nil, errors.New("it is not a converge ledger")
	}
	if err = stored.unpack(); err == nil {
		err = cmp.Or(ledger.amendAll(content[decoder.InputOffset():]), ledger.checkKinds())
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	if ledger.Format == 1 {
		ledger.ID = ledgerID(ledger.Salt) // The next apply fills in each object's files and instance.
	}
	ledger.Format = LedgerFormat
	return ledger, nil
}

func (s storedLedger) unpack() (err error) {
	if slices.Contains(s.Runs, nil) {
		return errors.New("a run of its history is empty")
	}
	s.Ledger.Runs, s.Ledger.Controllers = s.Runs, map[string]*ControllerRecords{}
	for name, stored := range s.Controllers {
		if stored == nil || stored.Table == nil && s.Format > 2 {
			return fmt.Errorf("%s is empty", name)
		}
		own := stored.ControllerRecords
		if own.Records = stored.ByID; stored.Table != nil {
			if own.Records, err = stored.Table.records(); err != nil {
				return err
			}
		}
		s.Ledger.Controllers[name] = &own
	}
	return nil
}

func (l *Ledger) checkKinds() error {
	for _, stored := range l.Controllers {
		for id, record := range stored.Records {
			if record == nil || record.Shape == nil || record.Kind == "" {
				return fmt.Errorf("%s has no kind", secret.Shown(id))
			}
		}
	}
	return nil
}

// ledgerID follows from the salt, so that every copy of a ledger of format 1 gets the same one.
func ledgerID(salt string) string { return checksumOf([]byte("id " + salt))[:12] }

// Encode returns the stored form.
func (l *Ledger) Encode() ([]byte, error) {
	stored := storedLedger{Ledger: new(*l), Controllers: map[string]*storedRecords{}, Runs: l.Runs}
	for name, own := range l.Controllers {
		stored.Controllers[name] = &storedRecords{ControllerRecords: *own, Table: tableOf(l.Salt, own.Records)}
	}
	if !l.open {
		stored.Defaults = stored.defaultsInForce()
	}
	content, err := json.Marshal(stored)
	return append(secret.Salted(l.Salt, content), '\n'), err
}

func (s storedLedger) defaultsInForce() map[string]schema.Defaults {
	inForce := map[string]schema.Defaults{}
	for _, own := range s.Controllers {
		for _, shape := range own.Table.Shapes.Pool {
			if defaults, kept := s.Defaults[shape.Defaults]; kept {
				inForce[shape.Defaults] = defaults
			}
		}
	}
	return inForce
}

// recognise puts what is stored under the salted form of an id under the id itself, and reports whether there was any.
func (l *Ledger) recognise(stored *ControllerRecords, ids iter.Seq[string]) (found bool) {
	var disguised []string
	for id := range ids {
		if secret.IsDisguised(id) {
			disguised = append(disguised, id)
		}
	}
	secret.StretchDisguises(l.Salt, disguised)
	for _, id := range disguised {
		salted := secret.SaltedID(l.Salt, id)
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
