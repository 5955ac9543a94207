package engine

import "github.com/nacconverge/nacconverge/engine/secret"

// claimExclusive counts as removed each unmanaged object that exclusive: covers, with all that is
// inside it. It reports whether there are new ones, of which the driver must then read more.
func (d *Draft) claimExclusive() (found bool) {
	if len(d.options.Exclusive) == 0 {
		return false
	}
	d.below = nil
	var claim func(id string, holder *Object)
	claim = func(id string, holder *Object) {
		live := d.Live[id]
		if d.part.find(id) != nil || d.records[id] != nil {
			return
		}
		record := &Record{Shape: &Shape{Kind: live.Kind, Stage: holder.Stage}, Path: holder.Path}
		subject := record.Subject(d.part.Driver.Name(), id)
		// An object that an unset secret names cannot be told from someone else's.
		unnamed := secret.IsDisguised(id) && d.part.hasUnsetSecrets
		if !live.Implicit && d.Removed[id] == nil && !unnamed && (d.strays[live.Parent] || d.options.Exclusive.Matches(subject)) && d.selection.covers(subject) {
			d.Removed[id], d.strays[id], found = record, true, true
		}
		d.strays[id] = d.strays[id] || live.Implicit && d.strays[live.Parent]
		if live.Implicit || d.strays[id] {
			for _, child := range d.children(id) {
				claim(child, holder)
			}
		}
	}
	for _, object := range d.Objects {
		for _, child := range d.children(object.ID) {
			claim(child, object)
		}
	}
	return found
}

// strayDeletion deletes an object that was never converge's.
func (d *Draft) strayDeletion(id string) *Change {
	change := d.NewChange(Delete, d.Live[id].Kind, id)
	change.Path, change.Drift, change.Unmanaged = d.Removed[id].Path, true, true
	change.Reason = "it is not in the model, and exclusive covers it"
	return change
}
