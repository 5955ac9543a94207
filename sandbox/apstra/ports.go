package apstra

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
)

// Port is a physical port of a device profile.
type Port struct {
	ID              int              `json:"port_id"`
	Transformations []Transformation `json:"transformations"`
}

// Transformation is one way to run a port: at a speed, or broken out.
type Transformation struct {
	ID         int         `json:"transformation_id"`
	Default    bool        `json:"is_default"`
	Interfaces []Interface `json:"interfaces"`
}

// Interface is what a transformation makes of a port.
type Interface struct {
	Name  string `json:"name"`
	Speed Speed  `json:"speed"`
}

// Speed is a number of G or M.
type Speed struct {
	Unit  string `json:"unit"`
	Value int    `json:"value"`
}

func (s Speed) String() string { return fmt.Sprint(s.Value, s.Unit) }

// usualPorts are xe-0/0/0 to 47 at 10G or 1G, and et-0/0/48 to 55 at 100G or 40G, or broken out as xe-0/0/48:0 to 3.
var usualPorts = sync.OnceValue(func() (ports []Port) {
	for i := range 56 {
		at := func(prefix, suffix string, gigabits int) Interface {
			return Interface{fmt.Sprint(prefix, "-0/0/", i, suffix), Speed{"G", gigabits}}
		}
		ways := []Transformation{{1, true, []Interface{at("xe", "", 10)}}, {2, false, []Interface{at("xe", "", 1)}}}
		if i >= 48 {
			ways = []Transformation{
				{1, true, []Interface{at("et", "", 100)}}, {2, false, []Interface{at("et", "", 40)}},
				{3, false, []Interface{at("xe", ":0", 10), at("xe", ":1", 10), at("xe", ":2", 10), at("xe", ":3", 10)}},
			}
		}
		ports = append(ports, Port{i + 1, ways})
	}
	return ports
})

func (n *switchNode) ports() []Port {
	if n.Ports == nil {
		return usualPorts()
	}
	return n.Ports
}

// setting is a port in one transformation.
type setting struct {
	port, transformation int
	speed                string
}

// settings lists the ways to get an interface of this name.
func (n *switchNode) settings(name string) (found []setting) {
	for _, port := range n.ports() {
		for _, way := range port.Transformations {
			for _, face := range way.Interfaces {
				if face.Name == name {
					found = append(found, setting{port.ID, way.ID, face.Speed.String()})
				}
			}
		}
	}
	return found
}

func (n *switchNode) setting(name string, transformation int) (setting, error) {
	for _, found := range n.settings(name) {
		if found.transformation == transformation {
			return found, nil
		}
	}
	return setting{}, invalid("if_name", "Transformation %d of %s has no interface %s", transformation, n.Label, name)
}

func (b *blueprint) leaves() []*switchNode {
	return slices.DeleteFunc(b.devices(), func(n *switchNode) bool { return n.Role != "leaf" })
}

// AddPort gives a switch an interface that can run at a speed such as 25G, or at any if that is empty. It reports whether it had to.
func (h Blueprint) AddPort(label, name, speed string) (added bool) {
	h.with(func(b *blueprint) {
		node := b.Switches[SwitchID(label)]
		if node == nil {
			return
		}
		known := node.settings(name)
		if slices.ContainsFunc(known, func(s setting) bool { return speed == "" || s.speed == speed }) {
			return
		}
		face := Interface{Name: name}
		_, _ = fmt.Sscanf(cmp.Or(speed, "10G"), "%d%s", &face.Speed.Value, &face.Speed.Unit) // the schema has checked it
		node.Ports, added = slices.Clone(node.ports()), true
		if known == nil {
			node.Ports = append(node.Ports, Port{len(node.Ports) + 1, []Transformation{{1, true, []Interface{face}}}})
			return
		}
		port := &node.Ports[known[0].port-1]
		port.Transformations = append(slices.Clip(port.Transformations), Transformation{len(port.Transformations) + 1, false, []Interface{face}})
	})
	return added
}

// Pair joins two lone leaves that nothing uses yet, and reports whether it did.
func (h Blueprint) Pair(label, one, other string) (paired bool) {
	h.with(func(b *blueprint) {
		members := []string{SwitchID(one), SwitchID(other)}
		for _, id := range members {
			bound := first(b.Staged.Networks, func(n *Network) bool { return n.isOn(b, id) }) != nil
			if node := b.Switches[id]; node == nil || node.Pair != "" || node.Members != nil || bound {
				return
			}
		}
		pair := &switchNode{ID: SwitchID(label), Label: label, Role: b.Switches[members[0]].Role, Members: members}
		b.Switches[pair.ID], b.Switches[members[0]].Pair, b.Switches[members[1]].Pair, paired = pair, pair.ID, pair.ID, true
	})
	return paired
}
