package kind

import (
	"fmt"
	"iter"
	"maps"
	"net/netip"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
)

// Rewiring works out the steps from a blueprint's systems, templates and assignments to those that a plan leaves.
type Rewiring struct {
	contents *Contents
	// after holds every resource that the plan leaves, and remade the ids of those that it deletes and creates.
	after  map[string]Resource
	remade map[string]bool
}

// Rewire takes what a plan makes of each resource that it writes, which is nil for a delete.
func (c *Contents) Rewire(written map[string]Resource, remade map[string]bool) *Rewiring {
	r := &Rewiring{c, maps.Clone(c.Resources), remade}
	maps.Copy(r.after, written)
	maps.DeleteFunc(r.after, func(_ string, resource Resource) bool { return resource == nil })
	return r
}

// all yields the resources of one type, in the order of their ids.
func all[T Resource](resources map[string]Resource) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		var ids []string
		for id, r := range resources {
			if _, is := r.(T); is {
				ids = append(ids, id)
			}
		}
		slices.Sort(ids)
		for _, id := range ids {
			if !yield(id, resources[id].(T)) {
				return
			}
		}
	}
}

// successor returns what a system becomes, which has no links if it goes.
func (r *Rewiring) successor(id string) *system {
	if next, stays := r.after[id].(*system); stays && !r.remade[id] {
		return next
	}
	return &system{}
}

// rebuilt returns the points whose links Apstra will not change while they have templates.
func (r *Rewiring) rebuilt() map[point]bool {
	points := map[point]bool{}
	for id, before := range all[*system](r.contents.Resources) {
		_, name := SplitID(System, id)
		after := r.successor(id)
		for _, link := range slices.Concat(before.links(), after.links()) {
			if before.cabled(link) != after.cabled(link) {
				points[before.pointOf(name, link)], points[after.pointOf(name, link)] = true, true
			}
		}
	}
	return points
}

// cabled describes a link as far as changing it rebuilds it. It is empty for one that the system lacks.
func (s *system) cabled(link string) string {
	if !slices.Contains(s.links(), link) {
		return ""
	}
	return fmt.Sprint([]string{s.link(link, keySpeed), s.link(link, keyLAG), s.modeOf(link)})
}

// contested returns the points on which two templates change what they hold, so that either import could clash with the other's old form.
func (r *Rewiring) contested() map[point]bool {
	changing := map[string]bool{}
	for id, before := range all[*template](r.contents.Resources) {
		if after, stays := r.after[id].(*template); stays && after != before {
			changing[id] = !slices.Equal(before.holds(), after.holds())
		}
	}
	seen, points := map[point]bool{}, map[point]bool{}
	for _, a := range all[*assignment](r.contents.Resources) {
		if changing[ID(r.contents.name, Template, a.Template)] {
			points[a.Point], seen[a.Point] = seen[a.Point], true
		}
	}
	return points
}

// bare returns the points that lose their templates for a time.
func (r *Rewiring) bare() map[point]bool {
	points := r.contested()
	maps.Copy(points, r.rebuilt())
	return points
}

func (t *template) holds() (held []string) {
	for _, p := range t.primitives() {
		held = append(held, p.holds()...)
	}
	slices.Sort(held)
	return held
}

// Lifted is an assignment that is off its point while the point is rebuilt. It may be anyone's.
type Lifted struct {
	Template  string            `json:"template"`
	Point     point             `json:"point"`
	Addresses engine.Attributes `json:"addresses,omitempty"`
}

// Unassign lists the assignments to take off before any other write, and those among them that go back.
// Those of sessions are a request of their own, since the next one ends sessions.
func (r *Rewiring) Unassign() (offSessions, off []api.Assignment, lifted []Lifted) {
	bare := r.bare()
	ending := r.ending(bare)
	for id, a := range all[*assignment](r.contents.Resources) {
		stays := r.after[id] != nil
		if stays && !bare[a.Point] && !ending[a.Point] {
			continue
		}
		template := r.contents.NodeIDs[ID(r.contents.name, Template, a.Template)]
		if on := Convert(a.nodes, func(node string) api.Assignment { return api.Assignment{Point: node, Template: template} }); a.Point.Sessions {
			offSessions = append(offSessions, on...)
		} else {
			off = append(off, on...)
		}
		if stays {
			lifted = append(lifted, Lifted{a.Template, a.Point, a.addresses})
		}
	}
	return offSessions, off, lifted
}

// Owed lists what may have to be assigned, to sessions or else to every other point: what the plan creates or has
// lifted, and the model's assignments to sessions, which there may be more of by now.
func (r *Rewiring) Owed(lifted []Lifted, objects map[string]*engine.Object, toSessions bool) []Lifted {
	owed := r.returning(lifted)
	for id, a := range all[*assignment](r.after) {
		if a.Point.Sessions && !a.partial && objects[id] != nil {
			owed = append(owed, Lifted{Template: a.Template, Point: a.Point})
		}
	}
	return slices.DeleteFunc(owed, func(l Lifted) bool { return l.Point.Sessions != toSessions })
}

// Missing lists what is owed and a fresh reading lacks, with each one's object id.
// A lifted assignment that has left the model stays off.
func (r *Rewiring) Missing(now *Contents, owed []Lifted, removed []string) (ids map[api.Assignment]string, err error) {
	ids = map[api.Assignment]string{}
	for _, l := range owed {
		id := ID(now.name, Assignment, (&assignment{Template: l.Template, Point: l.Point}).name())
		nodes, template := now.wiring.pointIDs[l.Point], now.NodeIDs[ID(now.name, Template, l.Template)]
		switch current, exists := now.Resources[id].(*assignment); {
		case exists && !current.partial, slices.Contains(removed, id):
		case nodes != nil && template != "":
			for _, node := range nodes {
				if !exists || !slices.Contains(current.nodes, node) {
					ids[api.Assignment{Point: node, Template: template}] = id
				}
			}
		case r.after[id] != nil:
			return nil, fmt.Errorf("cannot assign %s: Apstra shows no such application point or template", id)
		}
	}
	return ids, nil
}

func (r *Rewiring) returning(lifted []Lifted) []Lifted {
	returning := slices.Clone(lifted)
	for id, a := range all[*assignment](r.after) {
		if r.contents.Resources[id] == nil {
			returning = append(returning, Lifted{a.Template, a.Point, a.addresses})
		}
	}
	return returning
}

// Addresses lists the subinterfaces that lack the addresses which the model gives them, or which they had before they were rebuilt.
func (r *Rewiring) Addresses(now *Contents, lifted []Lifted, expected map[string]engine.Attributes) (ends []api.Interface) {
	wanted := map[point]settings{}
	for _, a := range r.returning(lifted) {
		wanted[a.Point] = wanted[a.Point].merged(a.Addresses)
	}
	for id, s := range all[*system](r.after) {
		_, name := SplitID(System, id)
		for _, link := range s.links() {
			p := s.pointOf(name, link)
			wanted[p] = wanted[p].merged(settings(expected[id]).under(p.prefix()).merged(nil).attributes())
		}
	}
	for p, links := range now.wiring.ipLinks {
		for name, pair := range links {
			want := pair
			for i, place := range []*netip.Prefix{&want[0].IPv4, &want[1].IPv4, &want[0].IPv6, &want[1].IPv6} {
				if text, given := wanted[p][itemKey(keyAddresses, name)+addressKeys[i]]; given {
					*place = parsePrefix(text)
				}
			}
			if want != pair {
				ends = append(ends, want[:]...)
			}
		}
	}
	return ends
}

// prefix starts the attributes of a port or bundle in its system.
func (p point) prefix() string {
	if p.LAG != "" {
		return itemKey(keyLAGs, p.LAG)
	}
	return itemKey(keyLinks, p.String())
}
