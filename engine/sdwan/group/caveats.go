package group

import (
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// addCaveats tells the run's last line what has been kept from the devices, and which were not looked at.
func (p *scheduler) addCaveats() {
	left := &p.fleet.Left
	left.Edits = append(left.Edits, p.editsLeftOut()...)
	var blank, flagged []string
	for _, kind := range groupKinds {
		for _, key := range p.seatsAfter(kind) {
			d, one, state := p.fleet.Devices[key.device], p.seats[key], p.states[key]
			if !d.Reachable() && !p.stages(key) && !p.paused(key) && (p.placed[key] || p.wanted[key.id()] != nil) {
				left.Unreachable = append(left.Unreachable, d.String())
			}
			switch {
			case p.placed[key] && p.stages(key):
				left.Staged = append(left.Staged, d.String())
			case p.placed[key] || p.debts[key] != nil || one == nil:
			case p.paused(key):
				left.Paused = append(left.Paused, d.String())
			case p.isBlank(one):
				if p.sources.of(one.group).inRun {
					blank = append(blank, d.String())
				}
			case p.mustVerify(one):
				if state.Flagged {
					flagged = append(flagged, d.String())
				}
			case state.Held:
				left.Held = append(left.Held, d.String())
			case state.Owed:
				left.Owed = append(left.Owed, d.String())
			case p.sources.of(one.group).inRun:
				left.Unseen = append(left.Unseen, d.String())
			}
		}
	}
	if blank != nil {
		p.draft.Caveat("Not deployed, since someone else has yet to give their variables: %s.", engine.Abridged(blank, fleet.FewInSentence))
	}
	if flagged != nil {
		p.draft.Note("Manager shows %s as out of date, but a deploy would change nothing there", engine.Abridged(flagged, fleet.FewInSentence))
	}
	if p.noPreview {
		p.draft.Caveat("This Manager previews no group, so configurations were not compared; only its own status was checked.")
	}
}

// editsLeftOut returns the features and groups that the run's objects are made from, that it does not cover, and that differ from the model.
func (p *scheduler) editsLeftOut() (edits []string) {
	if len(p.wanted) == len(p.model.Objects) || p.hasOnlyTags() {
		return nil
	}
	below := func(key string) []string {
		if p.groups[key] != nil {
			return p.partsNow(key).Profiles
		}
		if key == document.PolicyObjectProfile {
			return nil
		}
		return append(p.catalog.Below(key), p.model.Below(key)...)
	}
	for _, key := range fleet.Reach(below, slices.Collect(maps.Keys(p.wanted))...) {
		if object := p.draft.Object(key); object != nil && p.wanted[key] == nil && !isMember(object.Kind) && p.differs(object) {
			edits = append(edits, key)
		}
	}
	slices.Sort(edits)
	return edits
}

// differs goes by what has been read anyway.
func (p *scheduler) differs(object *engine.Object) bool {
	if g := p.groups[object.ID]; g != nil {
		return p.sameAs(object, &engine.Live{Attributes: p.attributesOf(g, object.Attributes.Get(document.PolicyObjectProfile) != "").Values()}) != nil
	}
	switch n := p.catalog.byKey[object.ID]; {
	case n == nil:
		return object.Parent != ""
	case n.payload != nil:
		live, err := p.model.Profiles.Live(p.catalog.stored(n), p.catalog.keyOf)
		return err == nil && p.sameAs(object, live) != nil
	default:
		return n.memo != nil && n.memo.Matches != "" && n.memo.Matches != p.matchDigest(object, n)
	}
}
