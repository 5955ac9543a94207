package group

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// join puts routers in their groups and gives them their variables, a group at a time. It deploys nothing.
func (p *scheduler) join(ctx context.Context, journal *engine.Journal, changes []*engine.Change) error {
	if err := p.owe(ctx, journal); err != nil {
		return err
	}
	byGroup := map[string][]*engine.Change{}
	var devices []*api.Device
	for _, c := range changes {
		m := p.model.Members[c.Key]
		byGroup[m.GroupID()], devices = append(byGroup[m.GroupID()], c), append(devices, p.fleet.Devices[m.Router])
	}
	if err := p.fleet.Refresh(ctx, devices); err != nil {
		return err
	}
	needs := p.newNeeds(p.catalog, p.partsNow)
	for _, key := range slices.Sorted(maps.Keys(byGroup)) {
		g := p.groups[key]
		if g == nil {
			return engine.Moved(key + " has been deleted")
		}
		if err := p.joinGroup(ctx, journal, g, byGroup[key], needs); err != nil {
			return err
		}
	}
	return nil
}

// failAll reports the changes that one request was for.
func failAll(journal *engine.Journal, changes []*engine.Change, err error) (first error) {
	for _, c := range changes {
		first = cmp.Or(first, fleet.Failed(journal, c, err))
	}
	return first
}

func (s *Session) joinGroup(ctx context.Context, journal *engine.Journal, g *group, changes []*engine.Change, needs needs) error {
	moves := func(c *engine.Change) bool { return c.Action == engine.Create || c.Live.Uses[0] != g.key }
	if slices.ContainsFunc(changes, func(c *engine.Change) bool { return moves(c) || slices.Contains(c.Changed, document.LabelAttribute) }) {
		if err := s.recheckSeats(ctx, journal, changes, needs, g); err != nil {
			return err
		}
		if err := s.associateRouters(ctx, g, changes); err != nil {
			return failAll(journal, changes, err)
		}
	}
	types, err := s.client.ValueTypes(ctx, g.Group)
	if err != nil {
		return err
	}
	if err := s.recheckSeats(ctx, journal, slices.DeleteFunc(slices.Clone(changes), moves), needs, g); err != nil {
		return err
	}
	if err := s.setValues(ctx, journal, g, changes, types, needs(g.kind, g.key).ByRole[""]); err != nil {
		return err
	}
	var first error
	for _, c := range changes {
		journal.Written(c)
		key := seatKeyOf(c.Kind, c.Key)
		s.remember(journal, key, func(state *seatState) {
			state.Group, state.Label = g.key, c.Object.Attributes.Get(document.LabelAttribute)
		})
		if err := s.seatMatches(key, needs); err != nil {
			first = cmp.Or(first, fleet.Failed(journal, c, err))
		} else {
			journal.Verified(c)
		}
	}
	return first
}

// recheckSeats holds the guards for changes to routers' places. It reads the groups that the plan found them in, and then any others given.
func (s *Session) recheckSeats(ctx context.Context, journal *engine.Journal, changes []*engine.Change, needs needs, others ...*group) error {
	involved := map[*group]bool{}
	for _, c := range changes {
		if c.Action != engine.Create && s.groups[c.Live.Uses[0]] != nil {
			involved[s.groups[c.Live.Uses[0]]] = true
		}
	}
	for _, g := range others {
		involved[g] = true
	}
	if err := s.readSeats(ctx, slices.Collect(maps.Keys(involved))...); err != nil {
		return err
	}
	fresh := map[string]*engine.Live{}
	var moved []string
	for _, c := range changes {
		key := seatKeyOf(c.Kind, c.Key)
		one, d := s.seats[key], s.fleet.Devices[key.device]
		switch {
		case one != nil:
			fresh[c.Key] = s.liveSeat(one, needs)
			// A variable that the run's own edits have taken out of the group is no one's work.
			for attribute, value := range cmp.Or(c.Live, &engine.Live{}).Attributes.All {
				if name, isVariable := strings.CutPrefix(attribute, document.VariablePrefix); isVariable && one.values[name] == nil && c.Action != engine.Create {
					fresh[c.Key].Attributes.Set(attribute, value)
				}
			}
		case c.Action == engine.Create && key.kind == document.ConfigurationGroup && d.IsManaged():
			fresh[c.Key], moved = &engine.Live{Kind: c.Kind}, append(moved, fmt.Sprintf("%s has been given a template or a group by someone else", d))
		}
	}
	return cmp.Or(journal.Recheck(changes, fresh), fleet.MovedIfAny(moved))
}

// associateRouters adds new routers with the request that Manager refuses for one that is in a group, so that it takes none from someone else.
func (s *Session) associateRouters(ctx context.Context, g *group, changes []*engine.Change) error {
	lists := map[bool][]api.Joiner{}
	for _, c := range changes {
		key := seatKeyOf(c.Kind, c.Key)
		joiner := api.Joiner{ID: key.device}
		if s.hasLabels() {
			joiner.Label = c.Object.Attributes.Get(document.LabelAttribute)
		}
		if one := s.seats[key]; one == nil || one.group != g || s.hasLabels() && one.Label != joiner.Label {
			lists[one != nil] = append(lists[one != nil], joiner)
		}
	}
	for _, take := range []bool{true, false} {
		if len(lists[take]) == 0 {
			continue
		}
		if err := s.client.Associate(ctx, g.Group, lists[take], take); err != nil {
			return err
		}
		g.Devices += len(lists[take])
	}
	return nil
}

// setValues sends the variables of only the routers that change, so that Manager marks no other as out of date. Then it reads the group back.
func (s *Session) setValues(
	ctx context.Context, journal *engine.Journal, g *group, changes []*engine.Change, types map[string]api.ValueType, variables map[string]document.Variable,
) error {
	sent, before := map[string]api.Values{}, g.seats
	for _, c := range changes {
		key := seatKeyOf(c.Kind, c.Key)
		one := s.seats[key]
		if one == nil || one.group != g {
			return fleet.Failed(journal, c, errors.New("it is not in the group after its association"))
		}
		values, err := s.valuesFor(c, one.values, types, variables)
		if err != nil {
			return fleet.Failed(journal, c, err)
		}
		if len(s.model.Members[c.Key].Names()) > 0 || hasAny(one.values) {
			sent[key.device] = values
		}
	}
	if len(sent) == 0 {
		return nil
	}
	if s.quirks.ClearsValues {
		s.addOthers(sent, before)
	}
	if err := s.client.SetValues(ctx, g.Group, sent); err != nil {
		return failAll(journal, changes, err)
	}
	if err := s.readSeats(ctx, g); err != nil {
		return err
	}
	return s.restoreOthers(ctx, journal, g, before, sent)
}

func hasAny(values api.Values) bool {
	for _, value := range values {
		if value != nil {
			return true
		}
	}
	return false
}

// restoreOthers covers a Manager that takes the request for the values of the whole group, and so clears those of the routers that it leaves out.
func (s *Session) restoreOthers(ctx context.Context, journal *engine.Journal, g *group, before []*seat, sent map[string]api.Values) error {
	cleared := slices.DeleteFunc(slices.Clone(before), func(was *seat) bool {
		now := s.seats[was.key]
		return sent[was.ID] != nil || now == nil || now.group != g || !hasAny(was.values) || hasAny(now.values)
	})
	if len(cleared) == 0 {
		return nil
	}
	s.addOthers(sent, cleared)
	s.quirks.ClearsValues = true
	journal.Remember(quirksKey, s.quirks)
	journal.Note("Manager cleared the variables of %s of %s that the request left out, so they were sent again", engine.Count(len(cleared), "router"), g.key)
	outliving, cancel := api.Outliving(ctx)
	defer cancel()
	if err := s.client.SetValues(outliving, g.Group, sent); err != nil {
		return fmt.Errorf("putting back the variables of the other routers of %s: %w", g.key, err)
	}
	return s.readSeats(ctx, g)
}

// addOthers has a request repeat the values of the routers that it leaves out.
func (s *Session) addOthers(sent map[string]api.Values, seats []*seat) {
	for _, one := range seats {
		if sent[one.ID] == nil && hasAny(one.values) {
			sent[one.ID], s.resent[one.key] = one.values, true
		}
	}
}

// seatMatches compares a router's group and variables, as last read, with the model.
func (s *Session) seatMatches(key seatKey, needs needs) error {
	one, object := s.seats[key], s.wanted[key.id()]
	switch {
	case one == nil:
		return errors.New("it is not in its group")
	case object == nil || key.kind == document.TopologyGroup:
		return nil
	}
	live := s.liveSeat(one, needs)
	// Manager may leave out a secret's value, and give one of its own to a variable that has just left the model.
	live.Attributes.DeleteFunc(func(attribute, value string) bool {
		stated := object.Attributes.Has(attribute)
		return object.IsSecret(attribute) && value == "" || !stated && document.IsFilledIn(strings.TrimPrefix(attribute, document.VariablePrefix))
	})
	return s.sameAs(object, live)
}
