package apstra

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
)

// System is a generic system: a server, a firewall or a router.
type System struct {
	ID, Label, Hostname string
	External            bool
	ASN                 int           `json:",omitempty"`
	IPv4, IPv6          *netip.Prefix `json:",omitempty"` // of its loopback
}

// Link is a cable from a switch to a generic system.
type Link struct {
	ID, System, Switch       string
	Port, PortID, Speed      string
	Physical, Transformation int
	Group, Mode              string
	LAG                      string // the id of the interface that stands for its bundle
}

// System returns the generic system with this label, or nil.
func (d *Design) System(label string) *System {
	return first(d.Systems, func(s *System) bool { return s.Label == label })
}

func (d *Design) lags() map[string][]*Link {
	lags := map[string][]*Link{}
	for _, l := range d.Links {
		if l.LAG != "" {
			lags[l.LAG] = append(lags[l.LAG], l)
		}
	}
	return lags
}

func spansSwitches(links []*Link) bool {
	return slices.ContainsFunc(links, func(l *Link) bool { return l.Switch != links[0].Switch })
}

// checkBare refuses to touch a link whose port or bundle has a connectivity template.
func (d *Design) checkBare(l *Link) error {
	for _, a := range d.Assignments {
		if a.Point == l.PortID || a.Point == l.LAG {
			return invalid("link_ids", "Link with id %s can not be deleted since some of its interfaces have connectivity templates assigned", l.ID)
		}
	}
	return nil
}

// atomic leaves the staging copy as it was if a write of several parts is refused.
func atomic(write handler) handler {
	return func(c *call) (any, error) {
		before := c.blueprint.Staged.clone()
		reply, err := write(c)
		if err != nil {
			c.blueprint.Staged = before
		}
		return reply, err
	}
}

type linkEnd struct {
	System         string `json:"system_id"`
	Port           string `json:"if_name"`
	Transformation int    `json:"transformation_id"`
}

func (s *Simulator) createLinks(c *call) (any, error) {
	var body struct {
		Systems []struct {
			Type            string `json:"system_type"`
			Device          object `json:"logical_device"`
			Label, Hostname string
			Tags            []string
		} `json:"new_systems"`
		Links []struct {
			Switch, System linkEnd
			Index          *int   `json:"new_system_index"`
			Group          string `json:"link_group_label"`
			Mode           string `json:"lag_mode"`
			Tags           []string
		}
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	d, created := c.blueprint.Staged, ""
	for _, system := range body.Systems {
		if len(body.Systems) > 1 || system.Device["panels"] == nil || d.System(system.Label) != nil || len(body.Links) == 0 {
			return nil, invalid("new_systems", "Needs one system with a unique label, a logical device and a link")
		}
		created = s.newID()
		d.Systems[created] = &System{ID: created, Label: system.Label, Hostname: cmp.Or(system.Hostname, system.Label), External: system.Type == "external"}
		s.setTags(d, created, system.Tags)
	}
	var ids []string
	for _, asked := range body.Links {
		if (asked.Index != nil) != (created != "" && s.atLeast(6, 1)) {
			return nil, invalid("new_system_index", "Required for a new system from 6.1, and unknown otherwise")
		}
		l := &Link{ID: s.newID(), PortID: s.newID(), System: cmp.Or(asked.System.System, created), Switch: asked.Switch.System, Port: asked.Switch.Port}
		if err := cmp.Or(c.blueprint.plug(l, asked.Switch.Transformation), s.bundle(c.blueprint, l, asked.Group, asked.Mode)); err != nil {
			return nil, err
		}
		s.setTags(d, l.ID, asked.Tags)
		ids = append(ids, l.ID)
	}
	return object{"ids": ids}, nil
}

// plug sets a link's port to a transformation, unless another link stands in the way.
func (b *blueprint) plug(l *Link, transformation int) error {
	node := b.Switches[l.Switch]
	if node == nil || node.Members != nil || b.Staged.Systems[l.System] == nil {
		return invalid("system_id", "No node with id: %s or %s", l.Switch, l.System)
	}
	chosen, err := node.setting(l.Port, transformation)
	if err != nil {
		return err
	}
	for _, other := range b.Staged.Links {
		if other.ID != l.ID && other.Switch == l.Switch && other.Physical == chosen.port && (other.Port == l.Port || other.Transformation != transformation) {
			return invalid("if_name", "Transformation cannot be changed: interface %s of %s is in use", other.Port, node.Label)
		}
	}
	l.Physical, l.Transformation, l.Speed = chosen.port, transformation, chosen.speed
	return nil
}

// bundle stores a link in a group. A bundle whose members change gets a new interface.
func (s *Simulator) bundle(b *blueprint, l *Link, group, mode string) error {
	d := b.Staged
	l.Group, l.Mode, l.LAG = cmp.Or(group, "link-"+l.ID[:8]), mode, ""
	if d.Links[l.ID] = l; mode == "" {
		return nil
	}
	if err := checkChoice("lag_mode", mode, "lacp_active", "lacp_passive", "static_lag"); err != nil {
		return err
	}
	id := s.newID()
	for _, other := range sortedValues(d.Links) {
		if other.System != l.System || other.Group != group || other.Mode == "" {
			continue
		}
		if err := d.checkBare(other); err != nil {
			return err
		}
		member := *other
		member.LAG, d.Links[other.ID] = id, &member
	}
	return nil
}

func (s *Simulator) deleteLinks(c *call) (any, error) {
	var body struct {
		IDs []string `json:"link_ids"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	d := c.blueprint.Staged
	for _, id := range body.IDs {
		l := d.Links[id]
		if l == nil {
			return nil, invalid("link_ids", "No node with id: %s", id)
		}
		if err := d.checkBare(l); err != nil {
			return nil, err
		}
		delete(d.Links, id)
		delete(d.Tagged, id)
		if !d.Systems[l.System].External && !d.isCabled(l.System) {
			d.removeSystem(l.System)
		}
	}
	return nil, nil
}

func (d *Design) isCabled(system string) bool {
	return first(d.Links, func(l *Link) bool { return l.System == system }) != nil
}

func (d *Design) removeSystem(id string) {
	delete(d.Systems, id)
	delete(d.Tagged, id)
}

func (s *Simulator) deleteExternalSystem(c *call) (any, error) {
	d := c.blueprint.Staged
	system, err := find(c, d.Systems)
	if err != nil {
		return nil, err
	}
	if !system.External || d.isCabled(system.ID) {
		return nil, invalid("id", "Not an external system without links")
	}
	d.removeSystem(system.ID)
	return nil, nil
}

func (s *Simulator) regroupLinks(c *call) (any, error) {
	var body struct {
		Links map[string]struct {
			Group string `json:"group_label"`
			Mode  string `json:"lag_mode"`
			Tags  []string
		}
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	d := c.blueprint.Staged
	for _, id := range slices.Sorted(maps.Keys(body.Links)) {
		if d.Links[id] == nil {
			return nil, invalid("links", "No node with id: %s", id)
		}
		l, asked := *d.Links[id], body.Links[id]
		if err := d.checkBare(&l); err != nil {
			return nil, err
		}
		if err := s.bundle(c.blueprint, &l, asked.Group, asked.Mode); err != nil {
			return nil, err
		}
		s.setTags(d, id, asked.Tags)
	}
	return nil, nil
}

func (s *Simulator) transformPorts(c *call) (any, error) {
	var body struct{ Interfaces []linkEnd }
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	d := c.blueprint.Staged
	for _, asked := range body.Interfaces {
		current := first(d.Links, func(l *Link) bool { return l.Switch == asked.System && l.Port == asked.Port })
		if current == nil {
			return nil, invalid("interfaces", "Interface %s has no link", asked.Port)
		}
		l := *current
		if err := cmp.Or(d.checkBare(&l), c.blueprint.plug(&l, asked.Transformation)); err != nil {
			return nil, err
		}
		d.Links[l.ID] = &l
	}
	return nil, nil
}

// patchSystem serves the requests that each change some fields of a generic system.
func patchSystem(fields func(*System) any) handler {
	return func(c *call) (any, error) {
		current, err := find(c, c.blueprint.Staged.Systems)
		if err != nil {
			return nil, err
		}
		next := *current
		if err := c.decode(fields(&next)); err != nil {
			return nil, err
		}
		c.blueprint.Staged.Systems[next.ID] = &next
		return nil, nil
	}
}

func asnField(s *System) any {
	s.ASN = 0 // which null leaves
	return &struct {
		ASN *int `json:"domain_id"`
	}{&s.ASN}
}

func loopbackFields(s *System) any {
	s.IPv4, s.IPv6 = nil, nil
	return &struct {
		IPv4 **netip.Prefix `json:"ipv4_addr"`
		IPv6 **netip.Prefix `json:"ipv6_addr"`
	}{&s.IPv4, &s.IPv6}
}

func hostnameField(s *System) any { return &struct{ Hostname *string }{&s.Hostname} }
