package template

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

// addCaveats tells the run's last line what has been kept from the devices, and which were not looked at.
func (p *scheduler) addCaveats() {
	if edits := p.editsLeftOut(); len(edits) > 0 {
		p.draft.Caveat("It leaves out the model's change to %s, which the selection uses.", few(edits, fewInSentence))
	}
	sources := p.newSources()
	var owed, held, staged, unseen []string
	for _, d := range p.devicesWhere(func(d *api.Device) bool { return p.template[d] != "" || p.deferred[d] }) {
		switch {
		case p.stages(d) && (p.latest[d] != nil || p.states[d.ID].Staged != ""):
			staged = append(staged, d.String())
		case p.latest[d] != nil || p.mustVerify(d, sources):
		case p.states[d.ID].Held, p.deferred[d] && p.outsidePilot(d):
			held = append(held, d.String())
		case p.deferred[d] || p.states[d.ID].Owed:
			owed = append(owed, d.String())
		case sources.of(d).inRun:
			unseen = append(unseen, d.String())
		}
	}
	for _, router := range p.set.Unattached {
		id := router.Get("chassis_id").Text()
		c := p.draft.NewChange(engine.Verify, document.RouterKind, id)
		c.Path = router.Path()
		if d := p.devices[id]; p.draft.Selected(c) && (d == nil || !sources.of(d).inRun) {
			unseen = append(unseen, id)
		}
	}
	if len(owed) > 0 {
		p.draft.Caveat("A push is still owed to %s.", few(owed, fewInSentence))
	}
	if len(held) > 0 {
		p.draft.Postpone("A pilot's edit is still owed to %s; push it with --only, such as --only kind=router.", few(held, fewInSentence))
	}
	if len(staged) > 0 {
		p.draft.Caveat("Staged, and not verified until online: %s.", few(staged, fewInSentence))
	}
	if p.set.Tagged {
		p.draft.Caveat("Routers' tags were not compared with Manager's.")
	}
	if len(unseen) > 0 {
		p.draft.Caveat("It did not compare the configuration of %s.", few(unseen, fewInSentence))
	}
}

// editsLeftOut returns the documents that the run's objects are made from, that it does not cover, and that differ from the model.
func (p *scheduler) editsLeftOut() []string {
	uses := func(key string) []string {
		keys := p.catalog.usesOf(key)
		if object := p.draft.Object(key); object != nil {
			for _, ref := range object.Refs {
				keys = append(keys, ref.Candidates...)
			}
		}
		return keys
	}
	var edits []string
	for _, key := range reach(uses, slices.Collect(maps.Keys(p.wanted))...) {
		object, d := p.draft.Object(key), p.catalog.byKey[key]
		switch {
		case object == nil || p.wanted[key] != nil || object.Kind == document.RouterKind:
		case d == nil && p.catalog.read[collectionOf(object.Kind)], d != nil && d.Body != nil && p.matches(object) != nil:
			edits = append(edits, key)
		}
	}
	slices.Sort(edits)
	return edits
}

// How many names a sentence of the last line, and a note, may list.
const (
	fewInSentence = 5
	fewInNote     = 20
)

func few(names []string, most int) string {
	if more := len(names) - most; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), more)
	}
	return strings.Join(names, ", ")
}
