package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/nacconverge/nacconverge/schema"
)

// ledgerWriter keeps the ledger during an apply, and saves it only when it has changed.
type ledgerWriter struct {
	ledger *Ledger
	saver  Saver
	// dirty is set by a change that no amendment can hold. The others are in pending.
	dirty   bool
	pending amendment
	// stored is set once this run has saved the ledger whole, and amended counts the entries of the amendments since.
	stored  bool
	amended int
}

// fewEntries is the size up to which a whole ledger costs little more to store than an amendment.
const fewEntries = 200

// save stores an amendment if it can. A whole save follows once they are as large as the ledger, so each costs what it changes.
func (w *ledgerWriter) save(ctx context.Context) (err error) {
	changed, size := w.pending.size(), w.ledger.size()
	if !w.dirty && changed == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Minute)
	defer cancel()
	w.ledger.Serial++
	if amender, able := w.saver.(Amender); able && w.stored && !w.dirty && size > fewEntries && w.amended+changed < size {
		w.amended, err = w.amended+changed, amender.Amend(ctx, w.pending.encode(w.ledger))
	} else {
		w.stored, w.amended, err = true, 0, w.saver.Save(ctx, w.ledger)
	}
	if w.dirty, w.pending = err != nil, (amendment{}); err != nil {
		return fmt.Errorf("saving the ledger: %w", err)
	}
	return nil
}

// close leaves the ledger stored whole.
func (w *ledgerWriter) close(ctx context.Context) error {
	w.ledger.open, w.dirty = false, w.dirty || w.amended+w.pending.size() > 0
	return w.save(ctx)
}

// setRecord puts a record in the ledger, or takes it out if it is nil.
func (j *Journal) setRecord(id string, record *Record) {
	setOrDelete(j.controller.stored.Records, id, record, record != nil)
	if !j.writer.dirty {
		j.writer.pending.of(j.controller.name).Records[id] = record
	}
}

// adopt brings the ledger up to date for everything that needs no write.
func (j *Journal) adopt() {
	stored, d := j.controller.stored, j.controller.draft
	identity := j.controller.knownAs
	sameEntry := func(a, b json.RawMessage) bool { return bytes.Equal(a, b) }
	if !slices.Equal(stored.Identity, identity) || !maps.EqualFunc(stored.DriverState, d.DriverState, sameEntry) || len(d.forgotten) > 0 {
		j.writer.dirty = true
	}
	if stored.Records == nil {
		stored.Records = make(map[string]*Record, len(d.Objects))
	}
	stored.Identity, stored.DriverState, j.writer.ledger.Controllers[j.controller.name] = identity, d.DriverState, stored
	if digest := d.sources.defaultsDigest; digest != "" {
		d.ledger.Defaults = union(d.ledger.Defaults, map[string]schema.Defaults{digest: d.sources.defaults})
	}
	for _, id := range d.forgotten {
		delete(stored.Records, id)
	}
	for _, object := range d.Objects {
		if j.open[object.ID] == 0 {
			j.settle(object.ID)
		}
	}
	for id, t := range d.undo.objects() {
		if !t.written() {
			j.restoreRecord(id)
		}
	}
}

// owe records, ahead of a write, that converge owns the object and has yet to see it work.
func (j *Journal) owe(change *Change) {
	records, object := j.controller.stored.Records, j.controller.draft.wanted[change.Key]
	record := records[change.Key]
	if !change.Writes() || record == nil && object == nil {
		return
	}
	if record != nil && change.Action != Create {
		earlier := *record
		earlier.Secrets, j.earlier[change] = maps.Clone(record.Secrets), &earlier
	}
	if object != nil {
		fresh := j.recordOf(object, record)
		if record != nil {
			// Attributes that are being reset stay owned until the reset has been seen.
			fresh.Keys = slices.Compact(slices.Sorted(slices.Values(slices.Concat(fresh.Keys, record.Keys))))
			fresh.Secrets, fresh.Prior = union(fresh.Secrets, record.Secrets), union(record.Prior, nil)
			fresh.Digest = fresh.digestOf(change.kind, union(object.Attributes.Map(), change.Write).Values())
		}
		record = fresh
	}
	for attribute := range change.Write {
		if record.holdsSecret(attribute) {
			record.Secrets[attribute] = SecretRecord{}
		}
	}
	if change.Live != nil {
		record.Before = record.digestOf(change.kind, change.Live.Attributes)
	}
	rememberPrior(record, change)
	record.Owed = true
	j.setRecord(change.Key, record)
}

// withdraw takes back what was recorded ahead of a write that will not be sent, so that the next plan judges the object afresh.
func (j *Journal) withdraw(change *Change) {
	j.setRecord(change.Key, j.earlier[change])
}

func rememberPrior(record *Record, change *Change) {
	if change.Live == nil || !change.Live.BuiltIn {
		return
	}
	record.Prior = maps.Clone(record.Prior) // The record from before the write may share it.
	for _, attribute := range change.Changed {
		value, readable := change.Live.Attributes.Lookup(attribute)
		if _, known := record.Prior[attribute]; readable && !known && change.Before[attribute] == value {
			record.Prior = with(record.Prior, attribute, value)
		}
	}
}

// recordSecrets notes the secrets that a write has delivered.
func (j *Journal) recordSecrets(change *Change) {
	record := j.controller.stored.Records[change.Key]
	if change.Object == nil || record == nil {
		return
	}
	for _, attribute := range change.Object.Secret {
		if _, sent := change.Write[attribute]; sent {
			record.Secrets[attribute] = SecretRecord{Digest: j.controller.draft.secretDigest(change.Object, attribute)}
			j.setRecord(change.Key, record)
		}
	}
}

// settle records an object as matching the model, or forgets one that has been removed.
func (j *Journal) settle(id string) {
	records, d := j.controller.stored.Records, j.controller.draft
	if d.undo != nil {
		j.restoreRecord(id)
	} else if object := d.wanted[id]; object != nil {
		if fresh := j.recordOf(object, records[id]); !fresh.equal(records[id]) {
			j.setRecord(id, fresh)
		}
	} else if d.Removed[id] != nil {
		j.setRecord(id, nil)
	}
}

// recordOf describes an object as the model has it, keeping what only the old record knows.
func (j *Journal) recordOf(object *Object, old *Record) *Record {
	d := j.controller.draft
	record := &Record{
		Shape: &Shape{Kind: object.Kind, Stage: object.Stage, Switch: object.Switch, Defaults: d.sources.defaultsDigest},
		Path:  object.Path, Files: d.sources.filesOf(object), Origins: originsOf(object),
	}
	if old.ownsExactly(object.Attributes) {
		record.Keys = old.Keys
	} else {
		record.Keys = object.Attributes.Names()
	}
	if live := d.Live[object.ID]; live != nil && d.deleted[object.ID] == nil {
		record.Instance = live.Instance
	}
	for _, attribute := range object.Secret {
		if record.Secrets == nil {
			record.Secrets = map[string]SecretRecord{}
		}
		if old.holdsSecret(attribute) && old.Secrets[attribute] != (SecretRecord{Assumed: true}) {
			record.Secrets[attribute] = old.Secrets[attribute]
		} else {
			record.Secrets[attribute] = SecretRecord{Digest: d.secretDigest(object, attribute), Assumed: true}
		}
	}
	if old != nil && old.Prior != nil {
		record.Prior = maps.Clone(old.Prior)
		maps.DeleteFunc(record.Prior, func(attribute, _ string) bool { return !record.owns(attribute) })
	}
	record.Digest = record.digestOf(d.part.Driver.Kind(object.Kind), object.Attributes)
	return record
}

// union returns a new map with the entries of both, or nil if there are none. The second wins.
func union[M ~map[string]V, V any](a, b M) M {
	if len(a)+len(b) == 0 {
		return nil
	}
	joined := make(M, len(a)+len(b))
	maps.Copy(joined, a)
	maps.Copy(joined, b)
	return joined
}

// with sets an entry in a map that may be nil.
func with[M ~map[string]V, V any](m M, key string, value V) M {
	if m == nil {
		m = M{}
	}
	m[key] = value
	return m
}
