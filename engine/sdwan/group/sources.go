package group

import (
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

const priorityProfile = "application_priority_profile"

// sources answers, for Manager as it was last read, what a group's configurations are made from.
type sources struct {
	*Session
	needs  needs
	cached map[string]*source
}

// source describes a profile with all that it holds and refers to, or a group with all of its profiles.
type source struct {
	stamps string
	// priority covers only the application priority profile. objects covers all policy objects, if the group lists their profile.
	priority, objects string
	// inModel is set if the model has one of the parts, and inRun if the run covers one.
	inModel, inRun bool
}

func (s *Session) newSources() *sources {
	return &sources{s, s.newNeeds(s.catalog, s.partsNow), map[string]*source{}}
}

func (all *sources) ofProfile(key string) *source {
	if known := all.cached[key]; known != nil {
		return known
	}
	found, keys := &source{}, fleet.Reach(all.catalog.Below, key)
	if key == document.PolicyObjectProfile {
		keys = append(keys, all.catalog.childrenOf(key)...)
	}
	var stamps []string
	for _, used := range keys {
		if n := all.catalog.byKey[used]; n != nil {
			stamps = append(stamps, all.stampOf(n))
		}
		found.inModel, found.inRun = found.inModel || all.draft.Object(used) != nil, found.inRun || all.wanted[used] != nil
	}
	slices.Sort(stamps)
	found.stamps, all.cached[key] = fleet.Digest(stamps...), found
	return found
}

// stampOf goes by a feature's settings where its time of change cannot be trusted.
func (all *sources) stampOf(n *node) string {
	switch {
	case n.key == document.PolicyObjectProfile:
		return string(n.payload)
	case n.kind.IsProfile():
		return n.uuid
	case all.catalog.trusts(n) || n.payload == nil:
		return n.stamp()
	}
	live, err := all.model.Profiles.Live(all.catalog.stored(n), all.catalog.keyOf)
	if err != nil {
		return n.stamp()
	}
	parts := []string{n.uuid}
	for _, attribute := range live.Attributes.Names() {
		if !slices.Contains(live.Secret, attribute) && !all.isSecret(n.key, attribute) && !all.draft.Object(n.key).IsSecret(attribute) {
			parts = append(parts, attribute, live.Attributes.Get(attribute))
		}
	}
	return fleet.Digest(parts...)
}

func (all *sources) of(g *group) *source {
	if known := all.cached[g.key]; known != nil {
		return known
	}
	found := &source{inModel: all.draft.Object(g.key) != nil, inRun: all.wanted[g.key] != nil, priority: "none"}
	stamps := []string{g.UUID, g.rolesDigest()}
	for _, key := range all.partsNow(g.key).Profiles {
		profile := all.ofProfile(key)
		if key == document.PolicyObjectProfile {
			found.objects = profile.stamps
			continue
		}
		if kindOf(key) == priorityProfile {
			found.priority = profile.stamps
		}
		stamps, found.inModel, found.inRun = append(stamps, profile.stamps), found.inModel || profile.inModel, found.inRun || profile.inRun
	}
	for _, pattern := range all.options.IgnoreLines {
		stamps = append(stamps, pattern.String())
	}
	found.stamps, all.cached[g.key] = fleet.Digest(stamps...), found
	return found
}

// concerns reports whether converge answers for a seat: the model has it, or something that its group uses.
func (all *sources) concerns(one *seat) bool {
	return all.model.Members[one.key.id()] != nil && one.key.kind != document.TopologyGroup || all.of(one.group).inModel
}

// fingerprint changes whenever a device's intended configuration may have. It is quick to compute,
// so it leaves out every value that could be a secret, which is any of a router that is not converge's.
func (all *sources) fingerprint(one *seat) string {
	id, g := one.key.id(), one.group
	parts := append(make([]string, 0, 2+2*len(one.values)), all.of(g).stamps, one.Label)
	if all.model.Members[id] == nil && all.recordOf(id) == nil {
		return fleet.Digest(parts...)
	}
	variables := all.needs(g.kind, g.key).ByRole[""]
	for _, name := range slices.Sorted(maps.Keys(one.values)) {
		if !variables[name].Secret && !all.isSecret(id, document.VariablePrefix+name) {
			parts = append(parts, name, string(one.values[name]))
		}
	}
	return fleet.Digest(parts...)
}

// verified is the ledger's entry for a seat that has just been seen to match.
func (all *sources) verified(one *seat, own []string) seatState {
	earlier, source := all.states[one.key], all.of(one.group)
	return seatState{
		Group: one.group.key, Verified: all.fingerprint(one), Own: own, Objects: source.objects, Priority: source.priority, Flagged: !one.upToDate(),
		Paused: earlier.Paused, Label: earlier.Label, Spellings: earlier.Spellings,
	}
}

// excuses reports whether Manager's mark on a router may have a cause that is no part of its configuration.
// An edit to any policy object marks all routers of each group that lists their profile.
func (all *sources) excuses(one *seat) bool {
	state := all.states[one.key]
	return state.Verified == all.fingerprint(one) && (state.Flagged || state.Objects != all.of(one.group).objects)
}

// isCurrent reports whether a seat is as it was when it was last verified.
func (all *sources) isCurrent(one *seat) bool { return all.isCurrentAt(one, all.fingerprint(one)) }

func (all *sources) isCurrentAt(one *seat, fingerprint string) bool {
	state := all.states[one.key]
	return state.Verified == fingerprint && (one.upToDate() || state.Flagged && state.Objects == all.of(one.group).objects)
}
