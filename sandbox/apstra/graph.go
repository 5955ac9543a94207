package apstra

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// graph is a blueprint as nodes and relationships. It holds the properties that differ from the REST objects, or that
// those leave out.
type graph struct {
	nodes map[string]object
	edges map[edge][]string // target ids
}

type edge struct{ source, kind string }

// against starts the kind of a relationship that is followed backwards.
const against = "<"

func newGraph() graph { return graph{nodes: map[string]object{}, edges: map[edge][]string{}} }

func (g graph) add(nodeType, id string, properties object) string {
	properties["type"], properties["id"] = nodeType, id
	g.nodes[id] = properties
	return id
}

func (g graph) relate(source, kind, target string) {
	forth, back := edge{source, kind}, edge{target, against + kind}
	if !slices.Contains(g.edges[back], source) {
		g.edges[forth], g.edges[back] = append(g.edges[forth], target), append(g.edges[back], source)
	}
}

// graphOf builds the graph with the nodes of the types that are wanted.
func (s *Simulator) graphOf(c *call, wanted func(nodeType string) bool) graph {
	b := c.blueprint
	if b.recorded != nil {
		return graph{maps.Clone(b.recorded.nodes), b.recorded.edges}
	}
	g := newGraph()
	add := g.add
	for id, node := range b.Switches {
		if len(node.Members) > 0 {
			add("redundancy_group", id, object{"label": node.Label, "rg_type": "esi"})
			g.edges[edge{id, "composed_of_systems"}] = node.Members
			continue
		}
		system := object{"label": node.Label, "role": node.Role, "system_type": "switch", "system_id": nil, "deploy_mode": nil}
		if node.mode() != Unassigned {
			system["system_id"], system["deploy_mode"] = node.serial(), node.mode()
		}
		add("system", id, system)
	}
	design := s.requested(c)
	for id, policy := range design.Policies {
		add("routing_policy", id, object{"label": policy.Label, "policy_type": policy.Type})
	}
	for id, zone := range design.Zones {
		add("security_zone", id, object{"label": zone.Label, "vrf_name": zone.VRFName})
		targets := []string{zone.PolicyID}
		if servers := design.DHCPServers[id]; len(servers) > 0 {
			add("policy", "relay-"+id, object{"label": nil, "policy_type": "dhcp_relay", "dhcp_servers": servers})
			targets = append(targets, "relay-"+id)
		}
		g.edges[edge{id, "policy"}] = targets
	}
	if wanted("virtual_network") {
		for id, n := range design.Networks {
			var vni *string
			if n.VNI != nil {
				vni = new(strconv.Itoa(*n.VNI))
			}
			if len(n.Bindings) == 0 && c.URL.Query().Get("type") != "config" { // staging is built only for what is on a leaf
				n = &Network{Label: n.Label}
			}
			add("virtual_network", id, object{
				"label": n.Label, "vn_id": vni, "ipv4_subnet": n.IPv4Subnet, "virtual_gateway_ipv4": n.IPv4Gateway,
				"ipv6_subnet": n.IPv6Subnet, "virtual_gateway_ipv6": n.IPv6Gateway,
			})
		}
	}
	if wanted("resource_allocation_group") {
		for group, pools := range s.groups(b) {
			kind, name, _ := strings.Cut(group, "/")
			add("resource_allocation_group", "rag_"+kind+"_"+name, object{"label": name, "resource_type": kind, "pool_ids": pools})
		}
	}
	if wanted("system") || wanted("interface") || wanted("ep_application_instance") || wanted("tag") {
		g.addConnectivity(b, design, wanted)
	}
	return g
}

func (s *Simulator) listNodes(c *call) (any, error) {
	nodeType := c.URL.Query().Get("node_type")
	wanted := func(t string) bool { return nodeType == "" || t == nodeType }
	nodes := s.graphOf(c, wanted).nodes
	maps.DeleteFunc(nodes, func(_ string, node object) bool { return !wanted(node["type"].(string)) })
	return object{"nodes": nodes}, nil
}

// step is one call in a query such as node('system', name='n').out('x').node(type=is_in(['a', 'b'])).
type step struct {
	name      string
	backwards bool
	present   []string            // properties that must not be null
	allowed   map[string][]string // values by property
}

var querySyntax = sync.OnceValue(func() (syntax struct{ step, argument, text *regexp.Regexp }) {
	syntax.step = regexp.MustCompile(`^\.?(node|out|in_)\(((?:[^()]|\([^()]*\))*)\)`)
	syntax.argument = regexp.MustCompile(`(?:(\w+)=)?('[^']*'|is_in\(\[[^\]]*\]\)|not_none\(\))`)
	syntax.text = regexp.MustCompile(`'([^']*)'`)
	return syntax
})

// parseQuery reads a path of nodes joined by relationships, the only form of query that is simulated.
func parseQuery(query string) ([]step, error) {
	syntax := querySyntax()
	var steps []step
	for query != "" {
		match := syntax.step.FindStringSubmatch(query)
		if match == nil || (match[1] == "node") != (len(steps)%2 == 0) {
			return nil, invalid("query", "Invalid syntax at %q", query)
		}
		next := step{backwards: match[1] == "in_", allowed: map[string][]string{}}
		for _, argument := range syntax.argument.FindAllStringSubmatch(match[2], -1) {
			if argument[2] == "not_none()" {
				next.present = append(next.present, argument[1])
			}
			for _, text := range syntax.text.FindAllStringSubmatch(argument[2], -1) {
				next.add(argument[1], text[1])
			}
		}
		steps, query = append(steps, next), query[len(match[0]):]
	}
	if len(steps)%2 == 0 {
		return nil, invalid("query", "Must end in a node")
	}
	return steps, nil
}

func (st *step) add(property, value string) {
	switch property {
	case "name":
		st.name = value
	case "":
		st.add("type", value)
	default:
		st.allowed[property] = append(st.allowed[property], value)
	}
}

func (st *step) matches(node object) bool {
	for property, values := range st.allowed {
		if value, _ := node[property].(string); !slices.Contains(values, value) {
			return false
		}
	}
	return !slices.ContainsFunc(st.present, func(property string) bool { return node[property] == nil })
}

// follow returns a row for each path that starts at one of the nodes and fits the steps.
func (g graph) follow(ids []string, steps []step, row object) []object {
	var rows []object
	for _, id := range ids {
		if !steps[0].matches(g.nodes[id]) {
			continue
		}
		extended := maps.Clone(row)
		if steps[0].name != "" {
			extended[steps[0].name] = g.nodes[id]
		}
		if len(steps) == 1 {
			rows = append(rows, extended)
			continue
		}
		for _, kind := range steps[1].allowed["type"] {
			if steps[1].backwards {
				kind = against + kind
			}
			rows = append(rows, g.follow(g.edges[edge{id, kind}], steps[2:], extended)...)
		}
	}
	return rows
}

func (s *Simulator) query(c *call) (any, error) {
	var body struct{ Query string }
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	steps, err := parseQuery(body.Query)
	if err != nil {
		return nil, err
	}
	g := s.graphOf(c, func(nodeType string) bool {
		return steps[0].allowed["type"] == nil || slices.ContainsFunc(steps, func(st step) bool { return slices.Contains(st.allowed["type"], nodeType) })
	})
	rows := g.follow(slices.Sorted(maps.Keys(g.nodes)), steps, object{})
	return object{"count": len(rows), "items": listed(s, rows)}, nil
}
