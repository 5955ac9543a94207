package apstra

import (
	"fmt"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
)

// requireConsent adds the guards that rest on more than one change. Each names the writes, or else the commit.
func (s *session) requireConsent(draft *engine.Draft, b *blueprint, writes []*engine.Change, commit *engine.Change) {
	if len(b.health.changed) > 0 {
		draft.Require(engine.GuardChangedSince, fmt.Sprintf("in %s, %s, and a commit may overwrite that", b.name, describeChanged(b.health.changed)), commit)
	}
	// Without a fingerprint, this is all that tells one server from another at the same address.
	if record := draft.Record(b.name); s.fingerprint == "" && record != nil && record.Instance != "" && record.Instance != b.status.ID {
		draft.Require(engine.GuardChangedSince, fmt.Sprintf("%s is not the blueprint that the ledger knows: it was made again, or this is another server", b.name), commit)
	}
	var renumbering, unrestored []*engine.Change
	for _, change := range writes {
		if b.dropsUsedPool(draft, change) {
			renumbering = append(renumbering, change)
		}
		if b.cannotRestore(change) {
			unrestored = append(unrestored, change)
		}
	}
	if len(renumbering) > 0 {
		draft.Require(engine.GuardTraffic, "the plan takes away pools that VNIs or subnets in use may come from", renumbering...)
	}
	if len(unrestored) > 0 {
		draft.Require(engine.GuardTraffic, "an unfinished run gave up values that are still deployed, and Apstra would pick new ones; "+
			"to keep them, revert the blueprint in Apstra", unrestored...)
	}
}

// dropsUsedPool reports whether an update takes a pool from a group while a VNI or subnet that the model does not fix
// may have been drawn from it.
func (b *blueprint) dropsUsedPool(draft *engine.Draft, change *engine.Change) bool {
	return change.Action == engine.Update && slices.ContainsFunc(kind.Named(change.Kind).Pools, func(g kind.PoolGroup) bool {
		if !slices.Contains(change.Changed, g.Key) || !kind.LosesItem(change.Live.Attributes.Get(g.Key), change.Write[g.Key]) {
			return false
		}
		for id, live := range b.live {
			attribute := kind.DrawnFrom(g, change.Key, live)
			if live.Attributes.Get(attribute) == "" || draft.Removed[id] != nil {
				continue
			}
			if object := draft.Object(id); object == nil || object.Attributes.Get(attribute) == "" {
				return true
			}
		}
		return false
	})
}

// givenUp names the values of a zone or network that a write replaces or drops, and that Apstra could have picked.
func (b *blueprint) givenUp(change *engine.Change) (attributes []string) {
	if change.Action != engine.Update && change.Action != engine.Delete || change.Kind != kind.Zone && change.Kind != kind.Network {
		return nil
	}
	var after engine.Attributes
	if change.Action == engine.Update {
		after = kind.AttributesOf(b.desired(change))
	}
	for attribute, value := range change.Live.Attributes.All {
		if kind.IsAutomatic(attribute) && value != "" && after[attribute] != value && !kind.LeftToApstra(after, attribute) {
			attributes = append(attributes, attribute)
		}
	}
	return attributes
}

// cannotRestore reports whether a write has Apstra pick a value that an unfinished run gave up, as when the model is reverted.
func (b *blueprint) cannotRestore(change *engine.Change) bool {
	if b.state == nil || !*b.status.Uncommitted || change.Action == engine.Delete || len(b.state.GivenUp[change.Key]) == 0 {
		return false
	}
	after := kind.AttributesOf(b.desired(change))
	return change.Action == engine.Create ||
		slices.ContainsFunc(b.state.GivenUp[change.Key], func(attribute string) bool { return kind.LeftToApstra(after, attribute) })
}
