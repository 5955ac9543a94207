package engine

import (
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine/secret"
)

// secretPlace is the context of a secret's digest.
func secretPlace(id, attribute string) string { return id + "\x00" + attribute }

// secretDigest is empty for a secret that has no value in this run.
func (d *Draft) secretDigest(object *Object, attribute string) string {
	if object.lacks(attribute) {
		return ""
	}
	return d.digester.Digest(secretPlace(object.ID, attribute), object.Attributes.Get(attribute))
}

// storedSecrets lists the secrets that the records have digests of.
func (d *Draft) storedSecrets(records map[string]*Record, needs func(id, attribute string) bool) (stored []secret.Stored) {
	for id, record := range records {
		for attribute, known := range record.Secrets {
			if known.Digest == "" {
				continue
			}
			one := secret.Stored{Context: secretPlace(id, attribute), Digest: known.Digest}
			if object := d.part.byID[id]; object.IsSecret(attribute) && !object.lacks(attribute) {
				one.Value, one.Known, one.Needed = object.Attributes.Get(attribute), true, d.wanted[id] != nil && needs(id, attribute)
			}
			stored = append(stored, one)
		}
	}
	return stored
}

// confirmSecrets spares the diff a slow run for each secret that cannot be read back.
func (d *Draft) confirmSecrets(seals secret.Seals) {
	if !slices.ContainsFunc(d.Objects, func(object *Object) bool { return len(object.Secret) > 0 }) {
		return
	}
	d.digester.Confirm(d.storedSecrets(d.records, func(id, attribute string) bool {
		live := d.Live[id]
		if live == nil {
			return false
		}
		readable := live.Attributes.Has(attribute)
		return !readable
	}), seals)
}

// stretchSecrets makes the slow runs that an apply cannot avoid, on every core: for new and changed secrets, and for those that an undo must find.
func (c *controller) stretchSecrets() {
	d := c.draft
	var values []string
	for _, object := range d.Objects {
		for _, attribute := range object.Secret {
			if record := d.records[object.ID]; !object.lacks(attribute) && (record == nil || record.Secrets[attribute].Digest == "") {
				values = append(values, object.Attributes.Get(attribute))
			}
		}
	}
	for change := range c.scheduled {
		if !change.Writes() {
			continue
		}
		for _, attribute := range d.secrets(change.Key) {
			if value := change.Write[attribute]; value != "" {
				values = append(values, value)
			}
			if change.Live != nil && change.Live.Attributes.Get(attribute) != "" {
				values = append(values, change.Live.Attributes.Get(attribute))
			}
		}
	}
	secret.Stretch(d.ledger.Salt, values)
}

// sealSecrets lets the next plan confirm the secrets as this run leaves them.
func (j *Journal) sealSecrets() {
	d, stored := j.controller.draft, j.controller.stored
	seals := d.digester.Seal(d.storedSecrets(stored.Records, func(string, string) bool { return true }), stored.Seals)
	if !maps.Equal(seals, stored.Seals) {
		stored.Seals, j.writer.dirty = seals, true
	}
}
