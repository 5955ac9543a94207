package kind

import (
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
)

// Reach is how far some changes of one blueprint can be felt.
type Reach struct {
	// Networks holds the names of the networks that change, or whose zone or routing policy does.
	Networks map[string]bool

	contents   *Contents
	live       map[string]*engine.Live
	users      map[string][]string
	visited    map[string]bool
	everywhere bool
	exempt     []string
	// moving holds the points whose sessions come, go or get other addresses.
	moving   map[point]bool
	switches map[string]bool // by the label of a switch or pair
}

// NewReach starts with no change.
func NewReach(c *Contents, live map[string]*engine.Live) *Reach {
	r := &Reach{Networks: map[string]bool{}, contents: c, live: live, users: map[string][]string{}, visited: map[string]bool{}, switches: map[string]bool{}, moving: map[point]bool{}}
	for id, object := range live {
		for _, used := range object.Uses {
			r.users[used] = append(r.users[used], id)
		}
	}
	return r
}

// Add takes in one write.
func (r *Reach) Add(change *engine.Change) {
	r.touch(change.Kind, change.Key, change.Write)
	r.spread(change.Key)
	switch _, name := SplitID(change.Kind, change.Key); {
	case change.Kind == Zone && change.Action != engine.Update:
		r.exempt = append(r.exempt, name)
	case change.Kind == Blueprint, change.Kind == Configlet, change.Kind == ImportedSet:
		r.everywhere = true
	case change.Kind == System:
		r.recable(name, change)
	case change.Kind == Assignment:
		a, exists := r.contents.Resources[change.Key].(*assignment)
		if !exists {
			a = (&assignment{}).With(change.Write).(*assignment)
		}
		r.move(a)
	case change.Kind == Template && change.Action == engine.Update:
		before, after := carried(primitivesIn(settings(change.Live.Attributes.Map()), "")), primitivesIn(settings(change.Write), "")
		if slices.Equal(before, carried(after)) {
			return
		}
		r.exemptPeers(after)
		for _, user := range r.users[change.Key] {
			r.move(r.contents.Resources[user].(*assignment))
		}
	}
}

// spread takes in a live object, and all that uses it.
func (r *Reach) spread(id string) {
	if r.visited[id] || r.live[id] == nil {
		return
	}
	r.visited[id] = true
	r.touch(r.live[id].Kind, id, r.live[id].Attributes.Map())
	for _, user := range r.users[id] {
		r.spread(user)
	}
}

func (r *Reach) touch(kind, id string, attributes engine.Attributes) {
	if _, name := SplitID(kind, id); kind == Network {
		r.Networks[name] = true
	}
	if kind == Assignment {
		r.switches[attributes[keySwitch]] = true
		if owner := r.live[ID(r.contents.name, System, attributes["system"])]; owner != nil {
			r.touch(System, "", owner.Attributes.Map())
		}
	}
	for _, link := range splitList(attributes[keyLinks]) {
		r.switches[switchOf(link)] = true
	}
	for attribute, value := range attributes {
		if attribute == keyBindings || strings.HasSuffix(attribute, keyAccessSwitches) {
			for _, label := range splitList(value) {
				r.switches[label] = true
			}
		}
	}
}

// Devices returns the switches whose configuration may change.
func (r *Reach) Devices() []api.Switch {
	all := r.contents.Switches
	return slices.DeleteFunc(all.Devices(), func(one api.Switch) bool {
		return !r.everywhere && !r.switches[one.Label] && !r.switches[all.labelOf(one.ID)]
	})
}

func (r *Reach) recable(name string, change *engine.Change) {
	before, after := &system{}, &system{}
	if change.Action != engine.Create {
		before.settings = settings(change.Live.Attributes.Map())
	}
	if change.Action != engine.Delete {
		after = before.With(change.Write).(*system)
	}
	for _, link := range slices.Concat(before.links(), after.links()) {
		if _, port, _ := strings.Cut(link, ":"); before.cabled(link) != after.cabled(link) {
			// Apstra names a bundle itself, so its anomalies can be told only by their type.
			if r.exempt = append(r.exempt, port); before.link(link, keyLAG)+after.link(link, keyLAG) != "" {
				r.exempt = append(r.exempt, "lag", "mlag")
			}
		}
		p := after.pointOf(name, link)
		if slices.ContainsFunc(change.Changed, func(attribute string) bool { return strings.HasPrefix(attribute, p.prefix()+keyAddresses) }) {
			r.moving[p] = true
		}
	}
}

// move takes in an assignment whose networks, sessions and routes come or go.
func (r *Reach) move(a *assignment) {
	r.moving[a.Point] = true
	if t, exists := r.contents.Resources[ID(r.contents.name, Template, a.Template)].(*template); exists {
		r.exemptPeers(t.primitives())
	}
}

func (r *Reach) exemptPeers(primitives []*primitive) {
	for _, p := range primitives {
		for _, name := range p.networks() {
			r.Networks[name] = true
		}
		if strings.HasPrefix(p.key, "bgp") { // with the routes that Apstra expects over it
			r.exempt = append(r.exempt, "route", p.values["ipv4_address"], p.values["ipv6_address"])
		}
		r.exemptPeers(p.children)
	}
}

// Exempt names what the changes add, remove or readdress, and so need not be up afterwards. A reading from after the
// writes knows the addresses that Apstra has picked.
func (r *Reach) Exempt(reading *Contents) []string {
	names := slices.Clone(r.exempt)
	for _, a := range all[*assignment](reading.Resources) {
		t, exists := reading.Resources[ID(reading.name, Template, a.Template)].(*template)
		if !exists || !r.moving[a.Point] {
			continue
		}
		own := NewReach(reading, nil)
		own.exemptPeers(t.primitives())
		addresses := slices.Collect(maps.Values(a.addresses))
		for name := range own.Networks {
			if n, exists := reading.Resources[ID(reading.name, Network, name)].(*network); exists && own.exempt != nil {
				addresses = slices.AppendSeq(addresses, maps.Values(n.svis))
			}
		}
		names = append(names, own.exempt...)
		for _, text := range addresses {
			names = append(names, formatIP(parsePrefix(text).Addr()))
		}
	}
	return without(slices.Compact(slices.Sorted(slices.Values(names))), []string{""})
}
