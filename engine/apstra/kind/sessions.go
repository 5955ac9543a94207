package kind

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/apstra/api"
)

// sessionSource is a BGP primitive on a point, which makes a session over an SVI.
type sessionSource struct {
	on                    point
	template, place, peer string
}

// sessionsIn works out what makes the sessions over each SVI, in one state of a blueprint.
func (c *Contents) sessionsIn(resources map[string]Resource) map[point][]sessionSource {
	links, primitives := map[point][]string{}, map[string][]*primitive{}
	for id, s := range all[*system](resources) {
		_, name := SplitID(System, id)
		for _, link := range s.links() {
			p := s.pointOf(name, link)
			links[p] = append(links[p], link)
		}
	}
	for id, t := range all[*template](resources) {
		primitives[id] = t.primitives()
	}
	sessions := map[point][]sessionSource{}
	for _, a := range all[*assignment](resources) {
		add := func(leaf, network string, p *primitive) {
			if strings.HasPrefix(p.key, "bgp") && p.values["peer_from"] != "loopback" {
				over := point{Switch: leaf, Network: network, Sessions: true}
				sessions[over] = append(sessions[over], sessionSource{a.Point, a.Template, p.place, p.values["peer_to"]})
			}
		}
		for _, p := range primitives[ID(c.name, Template, a.Template)] {
			if a.Point.Network != "" && !a.Point.Sessions {
				add(a.Point.Switch, a.Point.Network, p)
			}
			if p.key != "network" {
				continue
			}
			for _, link := range links[a.Point] {
				for _, below := range p.children {
					add(switchOf(link), p.values["name"], below)
				}
			}
		}
	}
	return sessions
}

// ending returns the SVIs that lose a session, if only while its port is bare.
func (r *Rewiring) ending(bare map[point]bool) map[point]bool {
	points, after := map[point]bool{}, r.contents.sessionsIn(r.after)
	for p, sources := range r.contents.sessionsIn(r.contents.Resources) {
		points[p] = slices.ContainsFunc(sources, func(source sessionSource) bool { return bare[source.on] || !slices.Contains(after[p], source) })
	}
	return points
}

// stranded finds the templates on sessions that the plan ends or rebuilds, and whose successors have no name to go by.
func (r *Rewiring) stranded() (faults []Fault) {
	bare := r.bare()
	ending := r.ending(bare)
	for id, a := range all[*assignment](r.after) {
		at, onLink := r.contents.wiring.sessionPorts[a.Point.Node]
		if !onLink {
			at = a.Point
		}
		if onLink && bare[at] || a.partial && ending[at] {
			faults = append(faults, Fault{fmt.Sprintf("the template %s is on a BGP session at %s, and converge could not put it back after this plan", a.Template, at), []string{id}})
		}
	}
	return faults
}

// mergeSessions makes one assignment of those that a template has on the sessions over one SVI.
func (w *wiring) mergeSessions(listed []api.Assignment) (merged []api.Assignment, held map[api.Assignment][]string) {
	held = map[api.Assignment][]string{}
	for _, a := range listed {
		first := a
		if p := w.points[a.Point]; p.Sessions {
			first.Point = w.pointIDs[p][0]
		}
		if held[first] == nil {
			merged = append(merged, first)
		}
		held[first] = append(held[first], a.Point)
	}
	return merged, held
}
