package template

import (
	"errors"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

// A controller refuses a centralized policy that puts a site under two control policies in one direction.
// Each round is a live configuration, so that must hold after every one.

// attributesOf gives a document as it is at this point of the plan, or nil if it has not been read.
func (p *scheduler) attributesOf(key string) engine.Attributes {
	d := p.catalog.byKey[key]
	switch {
	case p.projected.written[key]:
		return p.wanted[key].Attributes.Map()
	case d == nil || d.Body == nil:
		return nil
	}
	live, err := p.liveDocument(d, true)
	if err != nil {
		p.projected.err = errors.Join(p.projected.err, err)
		return nil
	}
	return live.Attributes.Map()
}

// rivals is two uses of site lists that must have no site in common.
type rivals [2]document.ControlUse

func (p *scheduler) rivalsIn(policy string) (all []rivals) {
	uses := document.ControlUses(p.attributesOf(policy))
	for i, use := range uses {
		for _, earlier := range uses[:i] {
			if use.Direction == earlier.Direction && use.Definition != earlier.Definition {
				all = append(all, rivals{earlier, use})
			}
		}
	}
	return all
}

// overlaps returns the rivals of a centralized policy that share sites, with the first of those.
func (p *scheduler) overlaps(policy string) map[rivals]int {
	found, lists := map[rivals]int{}, map[string]document.Sites{}
	sitesOf := func(key string) document.Sites {
		if lists[key] == nil {
			if lists[key] = p.interimSites[key]; lists[key] == nil || !p.projected.written[key] {
				lists[key] = document.SitesIn(p.attributesOf(key))
			}
		}
		return lists[key]
	}
	for _, pair := range p.rivalsIn(policy) {
		if common := sitesOf(pair[0].List).Common(sitesOf(pair[1].List)); common != nil {
			found[pair] = common[0].From
		}
	}
	return found
}

// checkOverlaps reports one that a change brings about. Those that the controllers have accepted already are tolerated.
func (p *scheduler) checkOverlaps(c *engine.Change, policy string, tolerated map[rivals]int) {
	if c.Kind != document.SiteList && c.Kind != document.CentralizedPolicy && c.Kind != document.ActivationKind {
		return
	}
	found := p.overlaps(policy)
	for _, pair := range p.rivalsIn(policy) {
		site, overlap := found[pair]
		if _, known := tolerated[pair]; overlap && !known {
			p.fleet.Problem(c, "this change puts site %d under two control policies in the direction %s, %s and %s, which controllers refuse; "+
				"take it from one in an apply before you give it to the other", site, pair[0].Direction, pair[0].Definition, pair[1].Definition)
			return
		}
	}
}

// shrinkFirst has the site lists that lose sites to a rival give them up before any list gains one.
// A list that gains too takes two edits.
func (p *scheduler) shrinkFirst(edits []*engine.Change) []*engine.Change {
	edited, rivalsOf := map[string]*engine.Change{}, map[string][]string{}
	for _, edit := range edits {
		edited[edit.Key] = edit
	}
	for _, pair := range p.rivalsIn(p.active) {
		rivalsOf[pair[0].List], rivalsOf[pair[1].List] = append(rivalsOf[pair[0].List], pair[1].List), append(rivalsOf[pair[1].List], pair[0].List)
	}
	var first, others []*engine.Change
	for _, edit := range edits {
		before, after := document.SitesIn(edit.Live.Attributes.Map()), document.SitesIn(edit.Object.Attributes.Map())
		gives := slices.ContainsFunc(rivalsOf[edit.Key], func(rival string) bool {
			return edited[rival] != nil && before.Common(document.SitesIn(edited[rival].Object.Attributes.Map())) != nil
		})
		takes := slices.ContainsFunc(rivalsOf[edit.Key], func(rival string) bool {
			return edited[rival] != nil && after.Common(document.SitesIn(edited[rival].Live.Attributes.Map())) != nil
		})
		switch kept := before.Common(after); {
		case gives && !takes:
			first = append(first, edit)
		case gives && kept != nil: // Manager takes no empty list.
			p.interimSites[edit.Key] = kept
			step := p.firstStep(edit, "gives up the sites that another list takes", func(body []byte) ([]byte, error) { return document.WithSites(body, kept) })
			first, others = append(first, step), append(others, edit)
		default:
			others = append(others, edit)
		}
	}
	return append(first, others...)
}
