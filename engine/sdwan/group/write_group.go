package group

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

// lastLookAtGroup reads one and holds the guards for its change. It returns nil if there is none.
func (s *Session) lastLookAtGroup(ctx context.Context, journal *engine.Journal, c *engine.Change) (*group, error) {
	fresh := map[string]*engine.Live{}
	g := s.groups[c.Key]
	if g != nil {
		now, err := s.client.RereadGroup(ctx, g.Group)
		if err != nil {
			return nil, err
		}
		if now == nil || now.Name != g.Name {
			g = nil
		} else {
			g.Group = now
			fresh[c.Key] = s.liveGroup(g)
		}
	}
	return g, journal.Recheck([]*engine.Change{c}, fresh)
}

func (s *Session) writeGroup(ctx context.Context, journal *engine.Journal, c *engine.Change) error {
	stored, err := s.lastLookAtGroup(ctx, journal, c)
	if err != nil {
		return err
	}
	g := &api.Group{Type: groupTypes[c.Kind], Name: document.NameOf(c.Key), Description: c.Object.Attributes.Get(document.DescriptionAttribute)}
	parts := document.PartsOf(c.Object.Attributes.Map())
	if stored != nil {
		g.UUID = stored.UUID
		if _, stated := c.Write[document.PolicyObjectProfile]; !stated && slices.Contains(s.partsNow(c.Key).Profiles, document.PolicyObjectProfile) {
			parts.Profiles = append(parts.Profiles, document.PolicyObjectProfile)
		}
		if len(stored.Roles()) == 0 {
			g.Topology = stored.Topology
		}
	}
	for _, id := range parts.Uses() {
		if s.catalog.byKey[id] == nil {
			return engine.Moved(id + " has been deleted")
		}
	}
	for _, id := range parts.Profiles {
		g.Profiles = append(g.Profiles, api.GroupProfile{UUID: s.catalog.byKey[id].uuid})
	}
	if len(parts.Roles) > 0 {
		g.Topology = s.topologyOf(c.Object, parts)
	}
	return s.client.SaveGroup(ctx, g)
}

func (s *Session) topologyOf(object *engine.Object, parts document.Parts) *api.Topology {
	count, _ := strconv.Atoi(object.Attributes.Get(document.SiteDevicesAttribute))
	topology := &api.Topology{SiteDevices: cmp.Or(count, len(parts.Roles))}
	for _, name := range s.model.Roles(object.ID) {
		var role api.Role
		role.Criteria.Attribute, role.Criteria.Value = object.Attributes.Get(document.RoleAttribute(name)), name
		for _, id := range parts.Roles[name] {
			role.Without = append(role.Without, api.ParcelName{Type: s.catalog.byKey[id].kind.Type, UUID: s.catalog.byKey[id].uuid})
		}
		topology.Roles = append(topology.Roles, role)
	}
	return topology
}
