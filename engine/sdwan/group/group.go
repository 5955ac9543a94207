package group

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// groupKinds are in the order in which they are deployed.
var groupKinds = []string{document.ConfigurationGroup, document.PolicyGroup, document.TopologyGroup}

var groupTypes = map[string]api.GroupType{
	document.ConfigurationGroup: api.ConfigurationGroups, document.PolicyGroup: api.PolicyGroups, document.TopologyGroup: api.TopologyGroups,
}

// group is one of Manager's, with the devices that it is for.
type group struct {
	*api.Group
	key, kind string
	// concerned is set if the run reads its features. seats is nil until they have been read.
	concerned bool
	seats     []*seat
}

// seat is a device's place in a group.
type seat struct {
	api.Member
	key    seatKey
	group  *group
	device *api.Device
	values api.Values
}

func (s *seat) upToDate() bool { return s.UpToDate(s.group.Type) }

// version changes with whatever a write to the group can change.
func (g *group) version() string {
	parts := []string{g.UUID, g.Description, g.rolesDigest()}
	for _, profile := range g.Profiles {
		if profile.Type != policyObjects { // Manager may add that one at any time.
			parts = append(parts, profile.UUID)
		}
	}
	slices.Sort(parts[3:])
	return fleet.Digest(parts...)
}

func (g *group) rolesDigest() string {
	roles, _ := json.Marshal(g.Roles()) //nolint:errchkjson // It holds only text.
	return fleet.Digest(string(roles))
}

// listGroups brings some kinds of group up to date, but not their seats.
func (s *Session) listGroups(ctx context.Context, kinds ...string) error {
	lists := make([][]*api.Group, len(kinds))
	err := rest.Each(ctx, api.Concurrency, kinds, func(i int, kind string) (err error) {
		list := func() ([]*api.Group, error) { return s.client.Groups(ctx, groupTypes[kind]) }
		lists[i], err = wholeList(list, func(g *api.Group) string { return g.UUID }, s.knownGroups(kind))
		if api.IsUnsupported(err) && !s.kinds[kind] && kind != document.ConfigurationGroup { // Older releases lack the other two.
			return nil
		}
		return err
	})
	if err != nil {
		return err
	}
	listed := map[string]bool{}
	for i, kind := range kinds {
		for _, found := range lists[i] {
			key := document.GroupID(kind, found.Name)
			g := cmp.Or(s.groups[key], &group{key: key, kind: kind})
			g.Group, s.groups[key], listed[key] = found, g, true
		}
	}
	for _, g := range s.groupsWhere(func(g *group) bool { return slices.Contains(kinds, g.kind) && !listed[g.key] }) {
		s.setSeats(g, nil)
		delete(s.groups, g.key)
	}
	return nil
}

// knownGroups lists the uuids of a kind. It is nil until the plan has been read.
func (s *Session) knownGroups(kind string) []string {
	if s.known == nil || s.hasOnlyTags() {
		return nil
	}
	uuids := []string{}
	for _, g := range s.groups {
		if g.kind == kind {
			uuids = append(uuids, g.UUID)
		}
	}
	return uuids
}

// groupsWhere returns the matching groups, ordered by key.
func (s *Session) groupsWhere(matches func(*group) bool) []*group {
	found := slices.DeleteFunc(slices.Collect(maps.Values(s.groups)), func(g *group) bool { return !matches(g) })
	slices.SortFunc(found, func(a, b *group) int { return cmp.Compare(a.key, b.key) })
	return found
}

// activeTopology is nil if no topology group is in force.
func (s *Session) activeTopology() *group {
	for _, g := range s.groups {
		if g.IsActive() {
			return g
		}
	}
	return nil
}

// readSeats reads the devices of some groups, with their variables. That takes two requests for a group.
func (s *Session) readSeats(ctx context.Context, groups ...*group) error {
	found := make([][]*seat, len(groups))
	err := rest.Each(ctx, api.Concurrency, groups, func(i int, g *group) (err error) {
		found[i], err = s.seatsOf(ctx, g)
		return err
	})
	if err != nil {
		return err
	}
	for i, g := range groups {
		for _, one := range found[i] {
			if one.device = s.fleet.Devices[one.ID]; one.device == nil {
				if err := s.fleet.Refresh(ctx, nil); err != nil {
					return err
				}
				if one.device = s.fleet.Devices[one.ID]; one.device == nil {
					return api.ShortList("system/device", one.ID+", which "+g.key+" has")
				}
			}
		}
		s.setSeats(g, found[i])
	}
	return nil
}

func (s *Session) seatsOf(ctx context.Context, g *group) (seats []*seat, err error) {
	var members []api.Member
	var values map[string]api.Values
	switch {
	case g.IsActive():
		for _, d := range s.fleet.Where((*api.Device).IsController) {
			members = append(members, api.Member{ID: d.ID})
		}
	case g.kind != document.TopologyGroup:
		if members, err = s.client.Members(ctx, g.Group, max(g.Devices, len(g.seats))); len(members) > 0 && err == nil {
			values, err = s.client.Values(ctx, g.Group, members)
		}
	}
	for _, m := range members {
		seats = append(seats, &seat{Member: m, key: seatKey{g.kind, m.ID}, group: g, values: values[m.ID]})
	}
	slices.SortFunc(seats, func(a, b *seat) int { return cmp.Compare(a.ID, b.ID) })
	return seats, err
}

func (s *Session) setSeats(g *group, seats []*seat) {
	for _, old := range g.seats {
		if s.seats[old.key] == old {
			delete(s.seats, old.key)
		}
	}
	g.seats, g.Devices = append([]*seat{}, seats...), len(seats)
	for _, one := range seats {
		s.seats[one.key] = one
	}
}

// attributesOf gives a group as the model would. Policy objects shows that profile, which Manager may add unasked.
func (s *Session) attributesOf(g *group, policyObjects bool) engine.Attributes {
	attributes := engine.Attributes{}
	if g.Description != "" {
		attributes[document.DescriptionAttribute] = g.Description
	}
	for _, profile := range g.Profiles {
		switch n := s.catalog.byUUID[profile.UUID]; {
		case n == nil:
		case n.kind.Name != document.PolicyObjectProfile:
			attributes[n.kind.Name] = n.name
		case policyObjects:
			attributes[n.kind.Name] = "true"
		}
	}
	for _, role := range g.Roles() {
		attributes[document.SiteDevicesAttribute] = strconv.Itoa(g.Topology.SiteDevices)
		attributes[document.RoleAttribute(role.Criteria.Value)] = role.Criteria.Attribute
		for _, without := range role.Without {
			if feature, known := s.catalog.keyOf(without.UUID); known {
				attributes[document.WithoutAttribute(role.Criteria.Value, feature)] = "true"
			}
		}
	}
	return attributes
}

// partsNow is what a group is made of on Manager. It is empty if there is no such group.
func (s *Session) partsNow(key string) document.Parts {
	if g := s.groups[key]; g != nil {
		return document.PartsOf(s.attributesOf(g, true))
	}
	return document.Parts{}
}

// partsAfter is what it will be made of after the run.
func (s *Session) partsAfter(key string) document.Parts {
	if object := s.wanted[key]; object != nil {
		return document.PartsOf(object.Attributes.Map())
	}
	return s.partsNow(key)
}

// projection is Manager's features as the run will leave them.
type projection struct {
	*Session
	// added holds, by parent, the wanted objects that Manager lacks.
	added map[string][]string
}

func (s *Session) newProjection() projection {
	p := projection{s, map[string][]string{}}
	for _, object := range s.model.Profiles.Objects {
		if s.wanted[object.ID] != nil && s.catalog.byKey[object.ID] == nil {
			p.added[object.Parent] = append(p.added[object.Parent], object.ID)
		}
	}
	return p
}

// Below implements document.Source.
func (p projection) Below(key string) []string {
	if key == document.PolicyObjectProfile {
		return nil
	}
	below := slices.Concat(p.catalog.childrenOf(key), p.added[key])
	if object := p.wanted[key]; object == nil {
		below = append(below, p.catalog.usesOf(key)...)
	} else {
		for _, ref := range object.Refs {
			below = append(below, ref.Candidates...)
		}
	}
	return slices.DeleteFunc(below, func(id string) bool { return p.removed[id] != nil })
}

// Variables implements document.Source. A stored feature may have some in fields for which the model has no key.
func (p projection) Variables(key string) []document.Variable {
	if p.wanted[key] == nil {
		return p.catalog.Variables(key)
	}
	return append(slices.DeleteFunc(slices.Clone(p.catalog.Variables(key)), func(v document.Variable) bool { return !v.Unkeyed }), p.model.Variables(key)...)
}
