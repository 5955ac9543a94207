package group

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// Manager takes no condition with a write, so whatever a write rests on is read again just before it:
// in bulk for the transaction, and then the object itself in the request before its update or delete.

// refresh reads again the lists that hold some objects. With users, it also reads whatever may use them.
func (s *Session) refresh(ctx context.Context, changes []*engine.Change, users bool) error {
	profiles, kinds := map[string]bool{}, map[string]bool{}
	var lists, widely bool
	for _, c := range changes {
		kind, _ := document.ProfileKindNamed(c.Kind)
		profiles[profileOf(c.Key)], kinds[c.Kind] = true, true
		if n := s.catalog.byKey[c.Key]; n != nil && n.profile != nil { // Its kind may be one that the model lacks.
			key, _ := s.catalog.keyOf(n.holder())
			profiles[key] = true
		}
		widely = widely || users && (kind.Profile == policyObjects || kind.Name == document.CustomApplication)
		lists = lists || kind.IsProfile() || widely
	}
	var err error
	read := func(needed bool, do func() error) {
		if needed && err == nil {
			err = do()
		}
	}
	groups := slices.DeleteFunc(slices.Clone(groupKinds), func(kind string) bool { return !users && !kinds[kind] })
	read(lists || len(groups) > 0 && !users, func() error { return s.catalog.listProfiles(ctx) })
	read(len(groups) > 0, func() error { return s.listGroups(ctx, groups...) })
	read(true, func() error {
		return s.catalog.readTrees(ctx, s.catalog.where(func(n *node) bool { return n.kind.IsProfile() && (widely || profiles[n.key]) }))
	})
	read(kinds[document.CustomApplication], func() error { return s.catalog.listApplications(ctx) })
	read(kinds[document.CloudProviderSettings], func() error { return s.catalog.readSettings(ctx) })
	read(true, func() error { return s.fetchNeeded(ctx) })
	return err
}

// recheckParts holds the guards for a transaction, before any of it is written.
func (s *Session) recheckParts(ctx context.Context, journal *engine.Journal, changes []*engine.Change) error {
	if err := s.refresh(ctx, changes, changes[0].Action == engine.Delete); err != nil {
		return err
	}
	fresh, err := s.liveParts()
	if err != nil {
		return err
	}
	return journal.Recheck(changes, fresh)
}

// lastLook reads one profile or feature and holds the guards for its change. It returns nil for one to delete that has gone already.
func (s *Session) lastLook(ctx context.Context, journal *engine.Journal, c *engine.Change) (now *node, err error) {
	if known := s.catalog.byKey[c.Key]; known != nil {
		if now, err = s.catalog.reread(ctx, known); err != nil {
			return nil, err
		}
	}
	if now == nil {
		return nil, journal.Recheck([]*engine.Change{c}, nil)
	}
	live, err := s.liveNode(now)
	if err != nil {
		return nil, err
	}
	return now, cmp.Or(journal.Recheck([]*engine.Change{c}, map[string]*engine.Live{c.Key: live}), s.checkUnseen(c, now, live))
}

// checkUnseen covers what a feature's attributes do not show: a new secret.
func (s *Session) checkUnseen(c *engine.Change, now *node, live *engine.Live) error {
	holdsSecret := len(document.SecretsToSet(live.Attributes.Names())) > 0
	if was := s.planned[c.Key]; was != nil && holdsSecret && fleet.LosesSecrets(c) && now.updated != was.updated && !s.touched[c.Key] {
		return engine.Moved(c.ID + " has been saved again, and may hold a new secret")
	}
	return nil
}

// recheckReach makes sure that the run's edits reach no router that the plan does not show.
func (p *scheduler) recheckReach(ctx context.Context) error {
	if len(p.edited) == 0 {
		return nil
	}
	planned := map[seatKey]string{}
	for key, one := range p.seats {
		if len(p.causes[one.group.key]) > 0 || p.own[key] != nil {
			planned[key] = one.group.key
		}
	}
	if err := p.listGroups(ctx, groupKinds...); err != nil {
		return err
	}
	reached := p.groupsWhere(func(g *group) bool {
		return p.edited[g.key] != nil && p.edited[g.key].Action == engine.Update ||
			slices.ContainsFunc(p.partsNow(g.key).Profiles, func(profile string) bool { return len(p.editsIn(profile)) > 0 })
	})
	if err := p.readSeats(ctx, reached...); err != nil {
		return err
	}
	var moved []string
	for _, g := range reached {
		for _, one := range g.seats {
			if planned[one.key] != g.key && p.own[one.key] == nil && (g.kind != document.TopologyGroup || p.activation == nil) {
				moved = append(moved, fmt.Sprintf("%s uses %s, and the plan has no deploy for it", one.device, g.key))
			}
		}
	}
	return fleet.MovedIfAny(moved)
}

// recheckSources makes sure that a deploy carries no edit but the run's own, and those that the plan found. The groups must have just been read.
func (s *Session) recheckSources(ctx context.Context, groups ...string) error {
	var moved, roots []string
	for _, key := range groups {
		switch g := s.groups[key]; {
		case g == nil:
			moved = append(moved, key+" has been deleted")
		case g.version() != s.known[key]:
			moved = append(moved, key+" has been changed")
		}
		roots = append(roots, s.partsNow(key).Profiles...)
	}
	if moved != nil {
		return engine.Moved(moved...)
	}
	used := fleet.Reach(s.catalog.Below, roots...)
	holders := map[string]bool{}
	for _, key := range used {
		if n := s.catalog.byKey[key]; n != nil {
			holders[n.holder()] = true
		}
	}
	var profiles []string
	for holder := range holders {
		key, _ := s.catalog.keyOf(holder)
		profiles = append(profiles, key)
	}
	if err := s.catalog.readTrees(ctx, s.catalog.among(profiles, func(n *node) bool { return n.kind.IsProfile() })); err != nil {
		return err
	}
	var reread []*node
	for holder := range holders {
		reread = append(reread, s.catalog.held[holder]...)
		for _, was := range s.plannedIn[holder] {
			if !was.isPolicyObject() && s.known[was.key] != "" && s.catalog.byKey[was.key] == nil {
				moved = append(moved, was.key+" has been deleted")
			}
		}
	}
	if err := s.fetchAmong(ctx, reread); err != nil {
		return err
	}
	for _, key := range fleet.Reach(s.catalog.Below, roots...) {
		if how := s.editedByOthers(key); how != "" {
			moved = append(moved, key+" has been "+how)
		}
	}
	return fleet.MovedIfAny(slices.Sorted(slices.Values(moved)))
}

func (s *Session) recheckGroup(ctx context.Context, g *group) error {
	now, err := s.client.RereadGroup(ctx, g.Group)
	if err != nil || now == nil {
		return cmp.Or(err, engine.Moved(g.key+" has been deleted"))
	}
	g.Group = now
	return s.recheckSources(ctx, g.key)
}

// editedByOthers says what has become of a feature that is neither as this run knows it nor as the model has it, or "".
func (s *Session) editedByOthers(key string) string {
	n := s.catalog.byKey[key]
	switch {
	case n == nil || !n.kind.IsParcel() || n.stamp() == s.known[key]:
		return ""
	case s.known[key] == "":
		return "added"
	case s.wanted[key] != nil && s.matches(s.wanted[key]) == nil, s.wanted[key] == nil && s.touched[key]:
		return ""
	}
	return "changed"
}
