package aci

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/fabric"
)

// Health implements engine.HealthReader.
func (s *session) Health(ctx context.Context, objects []*engine.Object) ([]engine.Check, error) {
	described := make([]api.Object, 0, len(objects))
	for _, object := range objects {
		described = append(described, api.Object{Class: object.Kind, DN: object.ID, Attributes: object.Attributes})
	}
	model := newWiring(fabric.NewView(described))
	state, err := s.readState(ctx, bgpState, ospfState, portState, vpcState)
	if err != nil || !state.readable {
		return unreadable("ports and routing sessions"), err
	}
	now, err := s.readWiring(ctx, state.links)
	bound := boundPaths(model)
	var checks []engine.Check
	seen := map[[2]string]bool{}
	for _, l := range state.links {
		kind, config, _ := now.configOf(l)
		if user := bound[l.port()]; user != nil && !l.shut {
			kind, config = user.Class, user.DN
		}
		if model.Has(config) {
			checks, seen[[2]string{config, l.node}] = append(checks, s.check(l, kind, config)), true
			seen[[2]string{l.name, l.node}] = true
		}
	}
	return append(checks, s.unreported(model, bound, state, seen)...), err
}

// boundPaths gives, by port or channel, the first static binding or routed interface on it.
func boundPaths(model wiring) map[fabric.Port]*api.Object {
	bound := map[fabric.Port]*api.Object{}
	for _, binding := range slices.Backward(model.Of("fvRsPathAtt", "l3extRsPathL3OutAtt")) {
		path, valid := fabric.ParsePath(binding.Attributes.Get("tDn"))
		if !valid {
			continue
		}
		if port, isPort := path.Port(); isPort {
			bound[port] = binding
		} else if len(path.Nodes) > 1 {
			for _, node := range path.Nodes {
				bound[fabric.Port{Node: node, Name: path.Name}] = binding
			}
		}
	}
	return bound
}

// unreported has a check for each peer, OSPF interface and bound port of the model that no switch reports.
func (s *session) unreported(model wiring, bound map[fabric.Port]*api.Object, state switchState, seen map[[2]string]bool) (checks []engine.Check) {
	add := func(name, node, kind, config string) {
		check := s.check(link{state: "not reported by the switch"}, kind, config)
		if check.Name = name + " on node " + node; !state.leaves[node] {
			check.Verdict, check.Detail = engine.NotCheckable, "the fabric has not discovered this switch"
		}
		checks = append(checks, check)
	}
	for _, peer := range model.Peers() {
		for _, node := range peer.Nodes {
			if !peer.Disabled && peer.Addresses.IsSingleIP() && !seen[[2]string{peer.DN, node}] {
				add("BGP session to "+peer.Addresses.Addr().String(), node, "bgpPeerP", peer.DN)
			}
		}
	}
	for _, routed := range model.Interfaces() {
		for _, node := range routed.Nodes {
			if routed.OSPF && !seen[[2]string{routed.DN, node}] {
				add("OSPF neighbour at "+routed.Path.Name, node, "l3extRsPathL3OutAtt", routed.DN)
			}
		}
	}
	shut := map[fabric.Port]bool{}
	for _, l := range state.links {
		shut[l.port()] = l.shut
	}
	for _, port := range slices.SortedFunc(maps.Keys(bound), func(a, b fabric.Port) int { return strings.Compare(a.String(), b.String()) }) {
		if !seen[[2]string{port.Name, port.Node}] && !shut[port] {
			add("port "+port.Name, port.Node, bound[port].Class, bound[port].DN)
		}
	}
	return checks
}
