package group

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// What converge owns is that a router carries a tag. The tag itself is made with its first router, and goes with its last.

// readTags reads the tags that the run names, with all that carry them.
func (s *Session) readTags(ctx context.Context) error {
	if !s.kinds[document.RouterTagKind] && !s.everything {
		return nil
	}
	named := map[string]bool{}
	for id := range s.named {
		if _, tag := document.TagOf(id); tag != "" {
			named[tag] = true
		}
	}
	tags, err := wholeList(func() ([]api.Tag, error) { return s.client.Tags(ctx) }, func(t api.Tag) string { return t.Name }, slices.Collect(maps.Keys(named)))
	if err != nil {
		return err
	}
	tags = slices.DeleteFunc(tags, func(t api.Tag) bool { return !named[t.Name] && !s.everything })
	err = rest.Each(ctx, api.Concurrency, tags, func(i int, t api.Tag) (err error) {
		tags[i], err = s.client.RereadTag(ctx, t)
		return err
	})
	clear(s.tags)
	for _, t := range tags {
		s.tags[t.Name] = t
	}
	return err
}

func (s *Session) liveTags() map[string]*engine.Live {
	live := map[string]*engine.Live{}
	for name, tag := range s.tags {
		for _, carrier := range tag.Carriers {
			if id := document.TagID(carrier.ID, name); s.covers(id) {
				live[id] = &engine.Live{Kind: document.RouterTagKind, Attributes: engine.Attributes{document.TagAttribute: name}.Values()}
			}
		}
	}
	return live
}

// writeTags names only the routers that change, so that other people's keep the tag.
func (p *scheduler) writeTags(ctx context.Context, journal *engine.Journal, changes []*engine.Change) error {
	if err := p.owe(ctx, journal); err != nil {
		return err
	}
	byTag := map[string][]*engine.Change{}
	for _, c := range changes {
		_, tag := document.TagOf(c.Key)
		byTag[tag] = append(byTag[tag], c)
	}
	if err := p.createTags(ctx, journal, byTag); err != nil {
		return err
	}
	live := p.liveTags()
	for _, name := range slices.Sorted(maps.Keys(byTag)) {
		routers := map[bool][]string{}
		for _, c := range byTag[name] {
			if router, _ := document.TagOf(c.Key); (c.Object != nil) != (live[c.Key] != nil) {
				routers[c.Object != nil] = append(routers[c.Object != nil], router)
			}
		}
		for _, carry := range []bool{false, true} {
			if len(routers[carry]) == 0 {
				continue
			}
			if err := p.client.MarkDevices(ctx, p.tags[name], routers[carry], carry); err != nil {
				return failAll(journal, byTag[name], err)
			}
		}
		journal.Written(byTag[name]...)
	}
	return p.confirmTags(ctx, journal, changes)
}

func (s *Session) createTags(ctx context.Context, journal *engine.Journal, byTag map[string][]*engine.Change) error {
	if err := s.readTags(ctx); err != nil {
		return err
	}
	created := false
	for _, name := range slices.Sorted(maps.Keys(byTag)) {
		if _, exists := s.tags[name]; exists || !slices.ContainsFunc(byTag[name], func(c *engine.Change) bool { return c.Object != nil }) {
			continue
		}
		if err := s.client.CreateTag(ctx, name); err != nil {
			return failAll(journal, byTag[name], err)
		}
		created = true
	}
	if !created {
		return nil
	}
	return s.readTags(ctx)
}

// confirmTags reads the changes back, and deletes the tags that they have left unused.
func (s *Session) confirmTags(ctx context.Context, journal *engine.Journal, changes []*engine.Change) error {
	if err := s.readTags(ctx); err != nil {
		return err
	}
	if err := s.deleteUnusedTags(ctx, journal, changes); err != nil {
		return err
	}
	var first error
	live := s.liveTags()
	for _, c := range changes {
		if (c.Object != nil) == (live[c.Key] != nil) {
			journal.Verified(c)
		} else {
			first = cmp.Or(first, fleet.Failed(journal, c, errors.New("the router's tags do not read back as they were written")))
		}
	}
	return first
}

// deleteUnusedTags leaves a tag that someone has described, and one that a group names.
func (s *Session) deleteUnusedTags(ctx context.Context, journal *engine.Journal, changes []*engine.Change) error {
	unused := map[string]bool{}
	for _, c := range changes {
		if _, name := document.TagOf(c.Key); c.Object == nil && s.tags[name].Description == name && len(s.tags[name].Carriers) == 0 {
			unused[name] = true
		}
	}
	if len(unused) == 0 {
		return nil
	}
	if err := s.listGroups(ctx, document.ConfigurationGroup); err != nil {
		return err
	}
	for _, g := range s.groups {
		for _, role := range g.Roles() {
			delete(unused, role.Criteria.Value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unused)) {
		tag, err := s.client.RereadTag(ctx, s.tags[name])
		if err == nil && len(tag.Carriers) == 0 {
			err = s.client.DeleteTag(ctx, tag)
		}
		if api.Refused(err) {
			journal.Note("the tag %s stays, though no router has it; %v", name, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}
