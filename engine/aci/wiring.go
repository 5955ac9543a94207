package aci

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/fabric"
)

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
	if found := w.interfacesTo(l); found != nil {
		routed = found[len(found)-1]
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
	for _, routed := range w.interfacesTo(l) {
		addresses += fmt.Sprint(routed.DN, routed.Addresses)
	}
	return addresses
}

// interfacesTo lists the routed interfaces on a session's switch that have its neighbour in their subnet.
func (w wiring) interfacesTo(l link) (found []fabric.Interface) {
	for _, routed := range w.interfaces[l.domain] {
		if slices.Contains(routed.Nodes, l.node) && routed.Reaches(l.address) {
			found = append(found, routed)
		}
	}
	return found
}
