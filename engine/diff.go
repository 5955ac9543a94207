package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/schema"
)

// diff compares the model with the controller and fills in the draft's changes.
func (d *Draft) diff() {
	var releases, writes, verifications []*Change
	lives := make([]*Live, len(d.Objects))
	for i, object := range d.Objects {
		lives[i] = d.Live[object.ID]
		if reason := d.replacementReason(object, lives[i]); reason != "" && d.deleted[object.ID] == nil {
			releases = append(releases, d.replace(object.ID, reason)...)
		}
	}
	for i, object := range d.Objects {
		record := d.records[object.ID]
		if record == nil {
			d.unrecorded = append(d.unrecorded, object)
		}
		if change := d.write(object, lives[i], record); change != nil {
			change.Stage, writes = object.Stage, append(writes, change)
		} else if record != nil && record.Owed {
			verifications = append(verifications, d.verification(object.Kind, object.ID))
		}
	}
	removals := d.removals()
	for _, id := range sortedKeys(d.Removed) {
		switch {
		case removals[id] != nil, d.deleted[id] != nil:
		case d.Removed[id].Owed:
			verifications = append(verifications, d.verification(d.Removed[id].Kind, id))
		default:
			d.forgotten = append(d.forgotten, id)
		}
	}
	d.Changes = slices.Concat(releases, writes, d.orderRemovals(removals), verifications)
}

func (d *Draft) verification(kind, id string) *Change {
	change := d.NewChange(Verify, kind, id)
	change.Stage, change.Reason = VerifyStage, OwedReason
	return change
}

// deletesAmong picks the live objects that the plan would delete, to remove or to replace them.
func (d *Draft) deletesAmong(live map[string]*Live) map[string]bool {
	ids := map[string]bool{}
	for id := range d.Removed {
		if live[id] != nil && !live[id].Permanent {
			ids[id] = true
		}
	}
	for _, object := range d.Objects {
		if d.replacementReason(object, live[object.ID]) != "" {
			ids[object.ID] = true
		}
	}
	return ids
}

func (d *Draft) replacementReason(object *Object, live *Live) string {
	if live == nil {
		return ""
	}
	if live.Kind != object.Kind {
		return fmt.Sprintf("it is now a %s, not a %s", object.Kind, live.Kind)
	}
	kind := d.part.Driver.Kind(object.Kind)
	for _, attribute := range kind.CreateOnly {
		want, wanted := object.Attributes.Lookup(attribute)
		if !wanted && d.records[object.ID].owns(attribute) {
			want, wanted = resetValue(kind, live, d.records[object.ID], attribute)
		}
		have, readable := live.Attributes.Lookup(attribute)
		differs := readable && !kind.Equal(attribute, have, want)
		if object.lacks(attribute) || !readable && (object.IsSecret(attribute) || d.records[object.ID].holdsSecret(attribute)) {
			differs = d.secretIsDue(object, attribute)
		}
		if wanted && differs && !live.Permanent {
			return attribute + " cannot be changed in place"
		}
	}
	return live.Replace
}

// write returns the create or update that an object needs, or nil.
func (d *Draft) write(object *Object, live *Live, record *Record) *Change {
	replaced := d.deleted[object.ID]
	if live != nil && replaced == nil {
		return d.update(object, live, record)
	}
	change := d.NewChange(Create, object.Kind, object.ID)
	change.Write = object.Attributes.Map()
	change.After = mask(change.Write, object.Secret)
	if replaced != nil {
		change.Replace, change.Reason = true, replaced.Reason
	} else {
		change.Drift = record != nil && !record.Owed
	}
	return change
}

// update compares a live object with the wanted attributes, and resets those that
// converge owned but no longer wants. It returns nil if nothing differs.
func (d *Draft) update(object *Object, live *Live, record *Record) *Change {
	id, wanted, kind := object.ID, object.Attributes, d.part.Driver.Kind(object.Kind)
	var changed, unsent []string
	for attribute, want := range wanted.All {
		have, readable := live.Attributes.Lookup(attribute)
		switch {
		case readable && (have == "" || !object.lacks(attribute)), !object.IsSecret(attribute):
			if !kind.Equal(attribute, have, want) {
				changed = append(changed, attribute)
			}
		case d.secretChanged(object, attribute):
			changed = append(changed, attribute)
		default:
			unsent = append(unsent, attribute)
		}
	}
	resets := resetsOf(kind, live, record, wanted)
	if len(changed)+len(resets) == 0 {
		return nil
	}

	change := d.NewChange(Update, object.Kind, id)
	after := wanted.Copy()
	maps.Copy(after, resets)
	change.Changed = slices.Sorted(slices.Values(slices.AppendSeq(changed, maps.Keys(resets))))
	change.Before, change.After = d.before(id, sortedKeys(after)), mask(after, d.secrets(id))
	change.Write = maps.Clone(after)
	for _, attribute := range unsent {
		delete(change.Write, attribute)
	}
	chosen := func(attribute string) bool { return kind.AtFactory == nil || !kind.AtFactory(id, live, attribute) }
	change.Drift, change.Adopts = record.drifted(kind, live), !d.owns(id) && slices.ContainsFunc(change.Changed, chosen)
	return change
}

// resetsOf returns the values for attributes that have left the model and still differ.
func resetsOf(kind Kind, live *Live, record *Record, wanted *Values) Attributes {
	var candidates []string
	if record != nil {
		candidates = record.Keys
	}
	if kind.Whole {
		candidates = slices.Clip(candidates)
		for attribute := range live.Attributes.All {
			if !wanted.Has(attribute) {
				candidates = append(candidates, attribute)
			}
		}
	}
	var resets Attributes
	for _, attribute := range candidates {
		if wanted.Has(attribute) {
			continue
		}
		value, known := resetValue(kind, live, record, attribute)
		have, readable := live.Attributes.Lookup(attribute)
		writeOnly := !readable && record.holdsSecret(attribute)
		if known && (writeOnly || !kind.Equal(attribute, have, value)) {
			if resets == nil {
				resets = Attributes{}
			}
			resets[attribute] = value
		}
	}
	return resets
}

// resetValue is unknown for a built-in object's attribute that has no default and
// that converge never changed. Such an attribute is released as it is.
func resetValue(kind Kind, live *Live, record *Record, attribute string) (value string, known bool) {
	if value, known = live.Defaults[attribute]; known {
		return value, true
	}
	if kind.Default != nil {
		if value, known = kind.Default(attribute); known {
			return value, true
		}
	}
	if !live.BuiltIn {
		return "", true
	}
	if record != nil {
		value, known = record.Prior[attribute]
	}
	return value, known
}

// secretChanged decides whether to send a secret that cannot be read back.
func (d *Draft) secretChanged(object *Object, attribute string) bool {
	if d.secretIsDue(object, attribute) {
		return true
	}
	if record := d.records[object.ID]; !object.lacks(attribute) && (record == nil || record.Secrets[attribute].Assumed) {
		d.unverified = append(d.unverified, UnverifiedSecret{d.part.Subject(object), attribute, object.Source})
	}
	return false
}

func (d *Draft) secretIsDue(object *Object, attribute string) bool {
	record := d.records[object.ID]
	switch {
	case d.options.ResendSecrets.Matches(d.part.Subject(object)):
		return true
	case record == nil:
		return false
	}
	known := record.Secrets[attribute]
	if known.Digest == "" {
		return !known.Assumed
	}
	return !object.lacks(attribute) && known.Digest != d.secretDigest(object, attribute)
}

// secrets names the attributes that the model, the ledger or the driver holds secret.
func (d *Draft) secrets(id string) []string {
	var names []string
	if live := d.Live[id]; live != nil {
		names = slices.Clone(live.Secret)
	}
	if object := d.part.find(id); object != nil {
		names = append(names, object.Secret...)
	}
	if record := d.records[id]; record != nil {
		names = slices.AppendSeq(names, maps.Keys(record.Secrets))
	}
	return names
}

// before shows the live values of some attributes. A secret that cannot be read shows as set.
func (d *Draft) before(id string, attributes []string) Attributes {
	secrets := d.secrets(id)
	values := make(Attributes, len(attributes))
	for _, attribute := range attributes {
		value, readable := d.Live[id].Attributes.Lookup(attribute)
		if !readable && slices.Contains(secrets, attribute) {
			value = schema.Secret
		}
		values[attribute] = value
	}
	return mask(values, secrets)
}
