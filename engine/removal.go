package engine

import (
	"slices"
)

func (d *Draft) deletion(id string) *Change {
	if d.strays[id] {
		d.deleted[id] = d.strayDeletion(id)
		return d.deleted[id]
	}
	live, record := d.Live[id], d.records[id]
	change := d.NewChange(Delete, live.Kind, id)
	if record != nil {
		change.Before, change.changedSince = d.before(id, record.Keys), record.changedSince(change.kind, live)
		change.Drift = change.changedSince && !record.Owed
	} else {
		change.Before, change.Adopts = d.before(id, change.Object.Attributes.Names()), true
	}
	d.deleted[id] = change
	return change
}

// replace deletes an object, and what converge manages inside it, ahead of every write.
func (d *Draft) replace(id, reason string) []*Change {
	var changes []*Change
	for _, child := range d.children(id) {
		changes = append(changes, d.replace(child, "what holds it is replaced")...)
	}
	if d.deleted[id] == nil && (d.wanted[id] != nil || d.Removed[id] != nil) {
		change := d.deletion(id)
		change.Stage, change.Replace, change.Reason = ReleaseStage, d.wanted[id] != nil, reason
		changes = append(changes, change)
	}
	return changes
}

// removals plans a delete, or else a reset, for each owned object that has left the model.
func (d *Draft) removals() map[string]*Change {
	removals := map[string]*Change{}
	for id, record := range d.Removed {
		switch live := d.Live[id]; {
		case live == nil, d.deleted[id] != nil:
		case !live.Permanent || d.goesWithAncestor(id):
			removals[id] = d.deletion(id)
		default:
			if reset := d.update(&Object{Kind: record.Kind, ID: id}, live, record); reset != nil {
				reset.Reason, removals[id] = "it cannot be deleted, so it is reset", reset
			}
		}
	}
	return removals
}

func (d *Draft) goesWithAncestor(id string) bool {
	for id = d.Live[id].Parent; d.Live[id] != nil; id = d.Live[id].Parent {
		if d.Removed[id] != nil && !d.Live[id].Permanent {
			return true
		}
	}
	return false
}

// orderRemovals runs the stages in reverse, and within them removes an object only
// after whatever it holds and whatever uses it.
func (d *Draft) orderRemovals(removals map[string]*Change) []*Change {
	stages := slices.Clone(d.part.Driver.Stages())
	slices.Reverse(stages)
	ids := sortedKeys(removals)
	first := map[string][]string{}
	for _, id := range ids {
		for _, needed := range append([]string{d.Live[id].Parent}, d.Live[id].Uses...) {
			if removals[needed] != nil {
				first[needed] = append(first[needed], id)
			}
		}
	}

	rank := map[string]int{}
	byStage := make([][]*Change, len(stages))
	var visit func(id string) int
	visit = func(id string) int {
		if known, seen := rank[id]; seen {
			return known
		}
		rank[id] = max(0, slices.Index(stages, d.Removed[id].Stage))
		for _, earlier := range first[id] {
			rank[id] = max(rank[id], visit(earlier))
		}
		removals[id].Stage = RemovalPrefix + stages[rank[id]]
		byStage[rank[id]] = append(byStage[rank[id]], removals[id])
		return rank[id]
	}
	for _, id := range ids {
		visit(id)
	}
	return slices.Concat(byStage...)
}
