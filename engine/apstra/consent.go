package apstra

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// cuts reports whether an update takes a VNI from a zone, or a switch, gateway or VNI from a network that is on a leaf.
func cuts(change *engine.Change) bool {
	if change.Action != engine.Update || change.Kind != kindZone && change.Live.Attributes[keyBindings] == "" {
		return false
	}
	live := change.Live.Attributes
	return slices.ContainsFunc(change.Changed, func(attribute string) bool {
		before, after := live[attribute], change.Write[attribute]
		switch {
		case attribute == keyBindings, strings.HasSuffix(attribute, keyAccessSwitches):
			return losesItem(before, after)
		case attribute == keyVNI, strings.HasSuffix(attribute, suffixGateway):
			return after == automatic
		case strings.HasSuffix(attribute, suffixSubnet):
			return after == automatic && live[strings.TrimSuffix(attribute, suffixSubnet)+suffixGatewayEnabled] == "true"
		}
		return strings.HasSuffix(attribute, suffixGatewayEnabled) && before == "true"
	})
}

func losesItem(before, after string) bool {
	kept := splitList(after)
	return slices.ContainsFunc(splitList(before), func(item string) bool { return !slices.Contains(kept, item) })
}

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
	return change.Action == engine.Update && slices.ContainsFunc(poolGroups(change.Kind), func(g poolGroup) bool {
		if !slices.Contains(change.Changed, g.key) || !losesItem(change.Live.Attributes[g.key], change.Write[g.key]) {
			return false
		}
		for id, live := range b.live {
			attribute := drawnFrom(g, change.Key, live)
			if live.Attributes[attribute] == "" || draft.Removed[id] != nil {
				continue
			}
			if object := draft.Object(id); object == nil || object.Attributes[attribute] == "" {
				return true
			}
		}
		return false
	})
}

// drawnFrom names the attribute that an object draws from a group of a blueprint or zone, if it draws a VNI or subnet.
func drawnFrom(g poolGroup, owner string, live *engine.Live) string {
	bound := live.Attributes[keyBindings] != ""
	switch {
	case g.key == keyZoneVNIPools && live.Kind == kindZone, g.key == keyVNIPools && bound && live.Attributes[keyType] != typeVLAN:
		return keyVNI
	case g.key == keySubnetPools && bound && slices.Contains(live.Uses, owner):
		return "ipv4" + suffixSubnet
	case g.key == keySubnetIPv6Pools && bound && slices.Contains(live.Uses, owner):
		return "ipv6" + suffixSubnet
	}
	return ""
}

// givenUp names the values of a zone or network that a write replaces or drops, and that Apstra could have picked.
func (b *blueprint) givenUp(change *engine.Change) (attributes []string) {
	if change.Action != engine.Update && change.Action != engine.Delete || change.Kind == kindBlueprint {
		return nil
	}
	var after engine.Attributes
	if change.Action == engine.Update {
		after = attributesOf(b.desired(change))
	}
	for attribute, value := range change.Live.Attributes {
		if isAutomatic(attribute) && value != "" && after[attribute] != value && !leftToApstra(after, attribute) {
			attributes = append(attributes, attribute)
		}
	}
	return attributes
}

// cannotRestore reports whether a write has Apstra pick a value that an unfinished run gave up, as when the model is reverted.
func (b *blueprint) cannotRestore(change *engine.Change) bool {
	if b.memo == nil || !*b.status.Uncommitted || change.Action == engine.Delete || len(b.memo.GivenUp[change.Key]) == 0 {
		return false
	}
	after := attributesOf(b.desired(change))
	return change.Action == engine.Create ||
		slices.ContainsFunc(b.memo.GivenUp[change.Key], func(attribute string) bool { return leftToApstra(after, attribute) })
}

// leftToApstra reports whether an object has a use for an automatic attribute, and no value for it.
func leftToApstra(attributes engine.Attributes, attribute string) bool {
	if value, has := attributes[attribute]; !has || value != "" {
		return false
	}
	if family, is := strings.CutSuffix(attribute, suffixSubnet); is {
		return attributes[family+suffixEnabled] == "true"
	}
	if family, is := strings.CutSuffix(attribute, suffixGateway); is {
		return attributes[family+suffixGatewayEnabled] == "true"
	}
	return true
}
