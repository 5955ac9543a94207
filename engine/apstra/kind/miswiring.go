package kind

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// Fault is something that Apstra would refuse, or could not build.
type Fault struct {
	Text string
	// IDs are the objects that have a part in it. The first is the one that does not fit.
	IDs []string
}

// Faults lists those that the plan would bring about, and not those that the blueprint has already.
func (r *Rewiring) Faults(objects map[string]*engine.Object) []Fault {
	known := map[string]bool{}
	for _, fault := range r.contents.faults(r.contents.Resources, nil) {
		known[fault.Text] = true
	}
	faults := slices.DeleteFunc(r.contents.faults(r.after, objects), func(fault Fault) bool { return known[fault.Text] })
	return slices.Concat(faults, r.lostTags(), r.stranded())
}

// lostTags finds the tags that the plan deletes and that something keeps.
func (r *Rewiring) lostTags() (faults []Fault) {
	c, kept := r.contents, map[string]string{}
	ours := map[string]bool{}
	for id, s := range all[*system](c.Resources) {
		ours[c.NodeIDs[id]] = true
		for _, link := range s.links() {
			ours[c.wiring.linkIDs[link]] = true
		}
	}
	for nodeID, labels := range c.wiring.tags {
		for _, label := range labels {
			if !ours[nodeID] {
				kept[label] = "node " + nodeID
			}
		}
	}
	for id, s := range all[*system](r.after) {
		for attribute, labels := range s.settings {
			for _, label := range splitList(labels) {
				if strings.HasSuffix(attribute, keyTags) {
					kept[label] = id
				}
			}
		}
	}
	for id := range all[*tag](c.Resources) {
		if _, label := SplitID(Tag, id); r.after[id] == nil && kept[label] != "" {
			faults = append(faults, Fault{id + " is used by " + kept[label], []string{id}})
		}
	}
	return faults
}

// inspection looks for the faults of one state of a blueprint.
type inspection struct {
	*Contents
	resources map[string]Resource
	found     []Fault
	// links has those behind each port and bundle, and owners the id of their system.
	links    map[point][]string
	owners   map[point]string
	sessions map[point][]sessionSource
}

func (i *inspection) fault(ids []string, format string, args ...any) {
	i.found = append(i.found, Fault{fmt.Sprintf(format, args...), ids})
}

func (c *Contents) faults(resources map[string]Resource, objects map[string]*engine.Object) []Fault {
	i := &inspection{Contents: c, resources: resources, links: map[point][]string{}, owners: map[point]string{}, sessions: c.sessionsIn(resources)}
	i.systems()
	i.addresses(i.assignments(), objects)
	return i.found
}

func (i *inspection) systems() {
	type use struct {
		id, link       string
		transformation int
	}
	byLink, byPort := map[string]string{}, map[string]use{}
	for id, s := range all[*system](i.resources) {
		_, name := SplitID(System, id)
		for _, link := range s.links() {
			p, port, way := s.pointOf(name, link), i.wiring.physical(link), i.wiring.setting(link, s.link(link, keySpeed)).transformation
			if other := byPort[port]; byLink[link] != "" {
				i.fault([]string{id, byLink[link]}, "the port %s is given to both %s and %s", link, byLink[link], id)
			} else if other.id != "" && other.transformation != way {
				i.fault([]string{id, other.id}, "%s and %s are one physical port, which cannot run in both ways at once", other.link, link)
			}
			if first := i.links[p]; first != nil && i.rackOf(first[0]) != i.rackOf(link) {
				i.fault([]string{id}, "the bundle %s must end on one switch or one pair", p)
			}
			byLink[link], byPort[port], i.links[p], i.owners[p] = id, use{id, link, way}, append(i.links[p], link), id
		}
	}
}

// rackOf returns the label of a link's switch, or of its pair.
func (i *inspection) rackOf(link string) string {
	return i.Switches.labelOf(i.Switches.idOf(switchOf(link)))
}

func (i *inspection) isOn(networkName, link string) bool {
	n, exists := i.resources[ID(i.name, Network, networkName)].(*network)
	rack := i.rackOf(link)
	return !exists || slices.ContainsFunc(n.bindings, func(b binding) bool { return b.leaf == rack || slices.Contains(b.access, rack) })
}

// assignments returns the IP links that each point has.
func (i *inspection) assignments() map[point][]string {
	ipLinks, holders, primitives := map[point][]string{}, map[[2]string][]string{}, map[string][]*primitive{}
	for id, t := range all[*template](i.resources) {
		primitives[id] = t.primitives()
	}
	for id, a := range all[*assignment](i.resources) {
		templateID, links := ID(i.name, Template, a.Template), i.links[a.Point]
		ids := []string{id, templateID, i.owners[a.Point]}
		if !i.exists(a.Point) {
			i.fault(append(ids, ID(i.name, Network, a.Point.Network)), "the template %s is assigned to %s, and there is no such place after this plan", a.Template, a.Point)
			continue
		}
		for _, p := range primitives[templateID] {
			if a.Point.Sessions && p.key != keyPolicy {
				i.fault(ids, "the template %s has %s, and %s can take only a routing policy", a.Template, p.key, a.Point)
				continue
			}
			for _, held := range p.holds() {
				place := [2]string{a.Point.String(), held}
				if other := holders[place]; other != nil {
					i.fault(slices.Concat(ids, other), "%s would get %s twice", a.Point, held)
				} else if links == nil {
					i.fault(ids, "the template %s has %s, which needs a port or a bundle, not %s", a.Template, held, a.Point)
				}
				holders[place] = ids
			}
			for _, name := range p.networks() {
				if links != nil && !i.isOn(name, links[0]) {
					i.fault(append(ids, ID(i.name, Network, name)), "the template %s puts the network %s on %s, and the network is not bound to that switch", a.Template, name, a.Point)
				}
			}
			if p.key == keyIPLink {
				if ipLinks[a.Point] = append(ipLinks[a.Point], joinIdentity(p.values[keyZone], p.values[keyVLAN])); spansSwitches(links) {
					i.fault(ids, "the template %s has an IP link, which cannot be on %s, a bundle across two switches", a.Template, a.Point)
				}
			}
		}
	}
	return ipLinks
}

func spansSwitches(links []string) bool {
	return len(slices.Compact(Convert(links, switchOf))) > 1
}

func (i *inspection) exists(p point) bool {
	switch {
	case p.Node != "":
		return true
	case p.Port != "" || p.LAG != "":
		return i.links[p] != nil
	case p.Sessions && i.sessions[p] == nil:
		return false
	case p.Network != "":
		return i.resources[ID(i.name, Network, p.Network)] != nil && i.isOn(p.Network, p.Switch)
	case p.Zone != "" && i.resources[ID(i.name, Zone, p.Zone)] == nil:
		return false
	}
	return i.wiring.pointIDs[point{Switch: p.Switch}] != nil
}

// addresses finds those that are given to an IP link that no template makes.
func (i *inspection) addresses(ipLinks map[point][]string, objects map[string]*engine.Object) {
	for p, id := range i.owners {
		if objects[id] == nil {
			continue
		}
		for _, name := range settings(objects[id].Attributes.Map()).under(p.prefix()).merged(nil).items(keyAddresses) {
			if !slices.Contains(ipLinks[p], name) {
				i.fault([]string{id}, "%s has addresses for the IP link %q, and no template there makes one with that zone and VLAN", p, name)
			}
		}
	}
}
