package aci

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/fabric"
)

// watched is a link, and the object that means it to be up. As JSON it is a check's key.
type watched struct {
	Class  string `json:"class"`
	State  string `json:"state"`
	Config string `json:"config"`
	Kind   string `json:"kind"`
}

func (s *session) check(l link, kind, config string) engine.Check {
	key, _ := json.Marshal(watched{l.class, l.dn, config, kind}) // Text always encodes.
	check := engine.Check{Subject: engine.Subject{Kind: kind, ID: config}, Name: l.String(), Key: string(key), Verdict: engine.Pass}
	if object := s.model.ByID[cmp.Or(class.NearestAbove(config+"/", s.model.ByID), config)]; object != nil {
		check.Path = object.Path
	}
	if !l.up {
		check.Verdict, check.Detail = engine.Fail, "it is "+l.state
	}
	return check
}

func unreadable(what string) []engine.Check {
	return []engine.Check{{Name: what, Key: what, Verdict: engine.NotCheckable, Detail: "this login cannot read the switches' state"}}
}

// wiring is a view with its peers, interfaces and ports worked out.
type wiring struct {
	*fabric.View
	peers      map[string][]fabric.Peer      // by VRF
	interfaces map[string][]fabric.Interface // by VRF
	ports      map[fabric.Port]fabric.PortSetting
}

func newWiring(view *fabric.View) wiring {
	w := wiring{view, map[string][]fabric.Peer{}, map[string][]fabric.Interface{}, view.Ports()}
	for _, peer := range view.Peers() {
		w.peers[peer.Domain] = append(w.peers[peer.Domain], peer)
	}
	for _, routed := range view.Interfaces() {
		w.interfaces[routed.Domain] = append(w.interfaces[routed.Domain], routed)
	}
	return w
}

// readWiring reads what gives meaning to the links of the given classes.
func (s *session) readWiring(ctx context.Context, links []link) (wiring, error) {
	reads := class.Reads{}
	for _, l := range links {
		if tenant, _, named := strings.Cut(l.domain, ":"); l.class == portState || l.class == vpcState {
			reads.Add("uni/infra", fabric.PortClasses...)
			reads.Add("uni/fabric", fabric.ShutClass)
		} else if named && tenant != "common" {
			reads.Add("uni/tn-"+tenant, fabric.RoutingClasses...)
		} else {
			// Any tenant's L3Out may be in a VRF of common.
			reads.Add(class.Universe, fabric.RoutingClasses...)
		}
	}
	view, err := s.readView(ctx, reads)
	return newWiring(view), err
}

// configOf finds the object that means a link to be up, and everything through which it is configured. The kind is "" if none does.
func (w wiring) configOf(l link) (kind, dn string, through []string) {
	routed := fabric.Interface{}
	for _, candidate := range w.interfaces[l.domain] {
		if slices.Contains(candidate.Nodes, l.node) && candidate.Reaches(l.address) {
			routed = candidate
		}
	}
	switch l.class {
	case bgpState:
		for _, peer := range w.peers[l.domain] {
			if peer.Addresses.Contains(l.address) && slices.Contains(peer.Nodes, l.node) && !peer.Disabled {
				return "bgpPeerP", peer.DN, w.throughL3Out(peer.DN, routed)
			}
		}
	case ospfState:
		if routed.OSPF {
			return "l3extRsPathL3OutAtt", routed.DN, w.throughL3Out(routed.DN, routed)
		}
	case portState:
		if setting := w.ports[l.port()]; setting.Group != "" && !setting.Shut {
			return "", setting.Through[0], append([]string{setting.Group}, setting.Through...)
		}
	case vpcState:
		for port, setting := range w.ports {
			if port.Node == l.node && setting.Group == fabric.ChannelGroup(l.name) && !setting.Shut {
				dn, through = setting.Group, slices.Concat(through, setting.Through, []string{setting.Group, "uni/fabric/protpol"})
			}
		}
	}
	return "", dn, through
}

func (w wiring) throughL3Out(dn string, routed fabric.Interface) []string {
	through := []string{dn, class.L3OutOf(dn), w.VRFOf(dn), "uni/fabric/bgpInstP-default"}
	port, isPort := fabric.Port{}, false
	if routed.Path.Nodes != nil {
		port, isPort = routed.Path.Port()
	}
	if setting := w.ports[port]; isPort && setting.Group != "" {
		through = slices.Concat(through, setting.Through, []string{setting.Group})
	}
	return through
}

// addressesOf tells a link that has been readdressed from one that has broken.
func (w wiring) addressesOf(l link) (addresses string) {
	for _, routed := range w.interfaces[l.domain] {
		if slices.Contains(routed.Nodes, l.node) && routed.Reaches(l.address) {
			addresses += fmt.Sprint(routed.DN, routed.Addresses)
		}
	}
	return addresses
}

// disturbance is the objects that some changes write, with what holds them and what uses them.
type disturbance struct {
	written, holding map[string]bool
}

// harmless reports whether a change cannot take a link down: it is about contracts or endpoints, or only renames.
func harmless(change *engine.Change) bool {
	_, below, _ := strings.Cut(strings.TrimPrefix(change.Key, class.TenantOf(change.Key)), "/")
	for _, start := range []string{"ap-", "BD-", "brc-", "flt-", "cif-", "taboo-"} {
		if class.TenantOf(change.Key) != "" && strings.HasPrefix(below, start) {
			return true
		}
	}
	return change.Kind == "fvTenant" || strings.Contains(below, "/instP-") || strings.Contains(below, "/any") || onlyDescribes(change)
}

func newDisturbance(changes []*engine.Change, live map[string]*engine.Live) disturbance {
	d := disturbance{map[string]bool{}, map[string]bool{}}
	add := func(dn string) {
		d.written[dn] = true
		for above := range class.Ancestors(dn) {
			d.holding[above] = true
		}
	}
	for _, change := range changes {
		if change.Writes() && !harmless(change) {
			add(change.Key)
		}
	}
	var users []string
	for dn, object := range live {
		policy := func(used string) bool {
			return (d.written[used] || d.holding[used]) && !strings.Contains(object.Kind, "RsEctx")
		}
		if len(d.written) > 0 && slices.ContainsFunc(object.Uses, policy) && object.Kind != "infraRsAccPortP" {
			users = append(users, dn)
		}
	}
	for _, dn := range users {
		add(dn)
	}
	return d
}

func (d disturbance) reaches(dn string) bool {
	return d.written[dn] || d.holding[dn] || class.AnyAncestor(dn, d.written)
}

// states lists the classes of the links that the disturbance may reach.
func (d disturbance) states() (classes []string) {
	access := d.holding["uni/infra"] || d.holding["uni/fabric/outofsvc"] || d.reaches("uni/fabric/protpol")
	if access {
		classes = []string{portState, vpcState}
	}
	routing := func(dn string) bool {
		return class.L3OutOf(dn) != "" || strings.Contains(dn, "/ctx-") || class.Within(dn, "uni/fabric/bgpInstP-default")
	}
	if access || slices.ContainsFunc(slices.Collect(maps.Keys(d.written)), routing) {
		classes = append(classes, bgpState, ospfState)
	}
	return classes
}

// AtRisk implements engine.HealthReader.
func (s *session) AtRisk(ctx context.Context, changes []*engine.Change) ([]engine.Check, error) {
	disturbed, err := s.disturbanceOf(ctx, changes)
	if err != nil || disturbed.states() == nil {
		return nil, err
	}
	state, err := s.readState(ctx, disturbed.states()...)
	if err != nil || !state.readable {
		return unreadable("ports and routing sessions"), err
	}
	now, err := s.readWiring(ctx, state.links)
	if err != nil {
		return nil, err
	}
	after := newWiring(now.After(changes))
	var checks []engine.Check
	for _, l := range state.links {
		_, _, throughNow := now.configOf(l)
		kind, config, through := after.configOf(l)
		if config != "" && now.addressesOf(l) == after.addressesOf(l) && slices.ContainsFunc(append(through, throughNow...), disturbed.reaches) {
			checks = append(checks, s.check(l, kind, config))
		}
	}
	return checks, nil
}

// disturbanceOf also reads the relations that could name a changed policy, since the plan has read only those of the model.
func (s *session) disturbanceOf(ctx context.Context, changes []*engine.Change) (disturbance, error) {
	reads, asked := class.Reads{}, map[[2]string]bool{}
	for _, change := range changes {
		for dn := change.Key; change.Writes() && !harmless(change) && dn != class.RootOf(dn); dn = class.ParentDN(dn) {
			policy := s.live[dn]
			if policy == nil || s.classes.Of(policy.Kind).In == nil || policy.Kind == "fvCtx" || policy.Kind == "l3extOut" {
				continue
			}
			if kind := [2]string{class.RootOf(dn), policy.Kind}; !asked[kind] {
				asked[kind] = true
				s.classes.AddUsers(reads, dn, policy.Kind)
			}
		}
	}
	found, err := s.fetch(ctx, reads)
	users := make(map[string]*engine.Live, len(found))
	for _, object := range found {
		users[object.DN] = &engine.Live{Kind: object.Class, Attributes: object.Attributes}
	}
	s.relate(users)
	return newDisturbance(changes, users), err
}

// LookAgain implements engine.HealthReader.
func (s *session) LookAgain(ctx context.Context, checks []engine.Check) (fresh []engine.Check, err error) {
	keys, classes, reads := make([]watched, len(checks)), map[string]bool{}, class.Reads{}
	for i, check := range checks {
		if err := json.Unmarshal([]byte(check.Key), &keys[i]); err != nil {
			return nil, fmt.Errorf("the ledger's entry for %s is damaged: %w", check.Name, err)
		}
		classes[keys[i].Class] = true
		reads.Add(keys[i].Config, slices.Concat(fabric.PortClasses, fabric.RoutingClasses)...)
	}
	state, err := s.readState(ctx, slices.Sorted(maps.Keys(classes))...)
	if err != nil {
		return nil, err
	}
	view, err := s.readView(ctx, reads)
	byDN := make(map[string]link, len(state.links))
	for _, l := range state.links {
		byDN[l.dn] = l
	}
	for i, check := range checks {
		switch l, reported := byDN[keys[i].State]; {
		case !view.Has(keys[i].Config), view.Get(keys[i].Config, "adminSt") == "disabled", l.shut:
			continue
		case !state.readable:
			check.Verdict, check.Detail = engine.NotCheckable, unreadable("")[0].Detail
		case !reported:
			check.Verdict, check.Detail = engine.Fail, "the switch no longer reports it"
		default:
			check = s.check(l, keys[i].Kind, keys[i].Config)
		}
		fresh = append(fresh, check)
	}
	return fresh, err
}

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
		path, valid := fabric.ParsePath(binding.Attributes["tDn"])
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
