package aci

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/fabric"
	"github.com/nacconverge/nacconverge/engine/rest"
)

// The classes in which the switches report their state.
const (
	bgpState  = "bgpPeerEntry"
	ospfState = "ospfAdjEp"
	portState = "ethpmPhysIf"
	vpcState  = "vpcIf"
)

// link is something that a switch reports as up or down: a routing session, a port or a vPC.
type link struct {
	dn, class, node string
	// name is a port's, or that of a vPC's policy group.
	name string
	// domain and address are a neighbour's.
	domain  string
	address netip.Addr
	state   string
	up      bool
	// shut is set for a port that is down because someone wants it so.
	shut bool
}

func (l link) String() string {
	switch l.class {
	case bgpState:
		return fmt.Sprintf("BGP session to %s in %s on node %s", l.address, l.domain, l.node)
	case ospfState:
		return fmt.Sprintf("OSPF neighbour %s in %s on node %s", l.address, l.domain, l.node)
	case vpcState:
		return fmt.Sprintf("vPC %s on node %s", l.name, l.node)
	}
	return l.port().String()
}

func (l link) port() fabric.Port { return fabric.Port{Node: l.node, Name: l.name} }

var stateDN = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^topology/pod-\d+/node-(\d+)/sys/(?:phys-\[(.+?)\]|(?:bgp|ospf|ospfv3)/inst[^/]*/dom-([^/]+)|vpc/)`)
})

func linkOf(object api.Object) (link, bool) {
	match, a := stateDN().FindStringSubmatch(object.DN), object.Attributes
	if match == nil {
		return link{}, false
	}
	l := link{dn: object.DN, class: object.Class, node: match[1], name: match[2], domain: match[3], state: a.Get("operSt")}
	switch object.Class {
	case bgpState:
		l.address, l.up = fabric.Address(a.Get("addr")), l.state == "established"
	case ospfState:
		// On a shared segment, only the designated routers go further than two-way.
		l.address, l.up = fabric.Address(a.Get("peerIp")), l.state == "full" || l.state == "two-way"
	case vpcState:
		l.name, l.state, l.up = a.Get("name"), a.Get("localOperSt"), a.Get("localOperSt") == "up"
	default:
		if l.up, l.shut = l.state == "up", a.Get("operStQual") == "admin-down"; !l.up && a.Get("operStQual") != "" {
			l.state += ", " + a.Get("operStQual")
		}
	}
	return l, true
}

// switchState is what the switches report.
type switchState struct {
	// readable is false for a login that may not see the switches.
	readable bool
	// leaves has the ids of those that the fabric has discovered.
	leaves map[string]bool
	links  []link
}

const nodeClass = "fabricNode"

// readStateBeside reads the state and some configuration at the same time.
func (s *session) readStateBeside(ctx context.Context, classes []string, read func() (*fabric.View, error)) (switchState, *fabric.View, error) {
	var view *fabric.View
	var reading errgroup.Group
	reading.Go(func() (err error) {
		view, err = read()
		return err
	})
	state, err := s.readState(ctx, classes...)
	err = cmp.Or(reading.Wait(), err)
	return state, view, err
}

// readState makes one request for each class.
func (s *session) readState(ctx context.Context, classes ...string) (switchState, error) {
	classes = append([]string{nodeClass}, classes...)
	found := make([][]api.Object, len(classes))
	err := rest.Each(ctx, api.Concurrency, classes, func(i int, name string) (err error) {
		if name == nodeClass {
			found[i], err = s.nodes.get(func() ([]api.Object, error) { return s.client.Class(ctx, name) })
		} else {
			found[i], err = s.client.Class(ctx, name)
		}
		return err
	})
	if api.Refused(err) {
		return switchState{}, nil
	}
	// APIC leaves out what a login may not see, and every fabric has a controller.
	state := switchState{readable: len(found[0]) > 0, leaves: map[string]bool{}}
	for _, node := range found[0] {
		if node.Attributes.Get("role") == "leaf" {
			state.leaves[fabric.Name(node.DN)] = true
		}
	}
	for _, object := range slices.Concat(found[1:]...) {
		if l, known := linkOf(object); known {
			state.links = append(state.links, l)
		}
	}
	slices.SortFunc(state.links, func(a, b link) int { return strings.Compare(a.dn, b.dn) })
	return state, err
}

// fetchPermitted reads some classes in some places. A place that the login may not read has nothing.
func (s *session) fetchPermitted(ctx context.Context, reads class.Reads) (found []api.Object, refused bool, err error) {
	found, err = s.fetch(ctx, reads)
	if refusal, ok := errors.AsType[*api.Error](err); !ok || refusal.Status != http.StatusForbidden {
		return found, false, err
	}
	if len(reads) == 1 {
		return nil, true, nil
	}
	// One refusal has stopped the other reads.
	found = nil
	for root, classes := range reads {
		more, _, err := s.fetchPermitted(ctx, class.Reads{root: classes})
		if found = append(found, more...); err != nil {
			return nil, true, err
		}
	}
	return found, true, nil
}

func (s *session) readView(ctx context.Context, reads class.Reads) (*fabric.View, error) {
	found, _, err := s.fetchPermitted(ctx, reads)
	return fabric.NewView(found), err
}
