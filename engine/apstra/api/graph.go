package api

import (
	"context"
	"net/http"
	"net/netip"

	"github.com/nacconverge/nacconverge/engine/rest"
)

// The types of graph node that the driver reads.
const (
	PolicyNode  = "routing_policy"
	ZoneNode    = "security_zone"
	NetworkNode = "virtual_network"
)

// Node is a node of the blueprint's graph.
type Node struct {
	ID, Label string
	Role      string // of a system
	Serial    string `json:"system_id"`    // of a system that has a device
	Mode      string `json:"deploy_mode"`  // of a system
	VNI       int    `json:"vn_id,string"` // of a network
	Addresses        // of a network
}

func query[Row any](ctx context.Context, b Blueprint, text string) ([]Row, error) {
	return queryGraph[Row](ctx, b, "staging", text)
}

func queryGraph[Row any](ctx context.Context, b Blueprint, graph, text string) ([]Row, error) {
	var reply items[Row]
	request := rest.Request{Method: http.MethodPost, Path: b.path("qe?type=" + graph), Repeatable: true}
	if err := b.client.call(ctx, request, map[string]string{"query": text}, &reply); err != nil {
		return nil, err
	}
	return reply.whole(b.path("qe"))
}

// Nodes returns the nodes of one type. Unlike the REST lists, the reply says how many there are.
func (b Blueprint) Nodes(ctx context.Context, nodeType string) ([]Node, error) {
	return b.nodes(ctx, "staging", nodeType)
}

// WrittenNetworks returns the networks as they were written, before Apstra built the staging graph from them.
// Only these nodes have the addresses of a network that is on no leaf.
func (b Blueprint) WrittenNetworks(ctx context.Context) ([]Node, error) {
	return b.nodes(ctx, "config", NetworkNode)
}

func (b Blueprint) nodes(ctx context.Context, graph, nodeType string) ([]Node, error) {
	rows, err := queryGraph[struct{ Node Node }](ctx, b, graph, "node('"+nodeType+"', name='node')")
	nodes := make([]Node, len(rows))
	for i, row := range rows {
		nodes[i] = row.Node
	}
	return nodes, err
}

// Switch is a switch, or a pair of them.
type Switch struct {
	ID, Label string
	Role      string // superspine, spine, leaf or access
	PairID    string // set on the members of a pair
	Serial    string
	// Idle says that the switch has no device, or is in a mode in which it is not given zones and networks.
	Idle bool
}

// Switches returns the switches and their pairs.
func (b Blueprint) Switches(ctx context.Context) ([]Switch, error) {
	systems, err := query[struct{ Node Node }](ctx, b, "node('system', role=is_in(['superspine', 'spine', 'leaf', 'access']), name='node')")
	if err != nil {
		return nil, err
	}
	memberships, err := query[struct{ Pair, Member Node }](ctx, b,
		"node('redundancy_group', name='pair').out('composed_of_systems').node('system', name='member')")
	if err != nil {
		return nil, err
	}
	var switches []Switch
	pairOf, listed := map[string]string{}, map[string]bool{}
	for _, m := range memberships {
		if !listed[m.Pair.ID] {
			switches = append(switches, Switch{ID: m.Pair.ID, Label: m.Pair.Label, Role: m.Member.Role})
		}
		pairOf[m.Member.ID], listed[m.Pair.ID] = m.Pair.ID, true
	}
	for _, row := range systems {
		n := row.Node
		idle := n.Serial == "" || n.Mode != "deploy" && n.Mode != "drain"
		switches = append(switches, Switch{ID: n.ID, Label: n.Label, Role: n.Role, PairID: pairOf[n.ID], Serial: n.Serial, Idle: idle})
	}
	return switches, nil
}

// DHCPServers returns the relay targets of every zone, by zone id, in one request.
func (b Blueprint) DHCPServers(ctx context.Context) (map[string][]netip.Addr, error) {
	rows, err := query[struct {
		Zone  Node
		Relay struct {
			Servers []netip.Addr `json:"dhcp_servers"`
		}
	}](ctx, b, "node('security_zone', name='zone').out('policy').node('policy', policy_type='dhcp_relay', name='relay')")
	servers := map[string][]netip.Addr{}
	for _, row := range rows {
		servers[row.Zone.ID] = append(servers[row.Zone.ID], row.Relay.Servers...)
	}
	return servers, err
}
