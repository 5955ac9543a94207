package apstra

import (
	"maps"
	"slices"
	"strings"
)

const sessionPrefix = "bgp:"

// sessions returns the SVI or subinterface of each BGP session, by the id of the switch's protocol endpoint.
func (d *Design) sessions(points map[string][]*Link) map[string]string {
	sessions := map[string]string{}
	add := func(over, peer string, p *Part) {
		if strings.HasPrefix(over, sviPrefix) && points[over] == nil || !strings.Contains(p.Type, "Bgp") || p.text("peer_from") == "loopback" {
			return
		}
		if p.text("peer_to") == "interface_or_shared_ip_endpoint" { // the members of a cluster are one peer
			peer = "shared"
		}
		sessions[sessionPrefix+over+","+p.ID+","+peer] = over
	}
	for _, a := range d.Assignments {
		for _, pipeline := range d.tree(d.Parts[a.Template]) {
			p, children := d.Parts[pipeline.text("first_subpolicy")], d.primitives(d.Parts[pipeline.text("second_subpolicy")])
			switch {
			case p == nil:
			case strings.HasPrefix(a.Point, sviPrefix):
				add(a.Point, "", p)
			case d.IPLinks[a.Point+"/"+p.ID] != nil:
				for _, below := range children {
					add(d.IPLinks[a.Point+"/"+p.ID].Ends[0].ID, "", below)
				}
			case p.Type == singleNetwork:
				for _, below := range children {
					for _, l := range points[a.Point] {
						add(sviID(p.text("vn_node_id"), l.Switch), a.Point, below)
					}
				}
			}
		}
	}
	return sessions
}

// dropEndedSessions lets an assignment go with its session, which is the worst that Apstra could do.
func (d *Design) dropEndedSessions(points map[string][]*Link) {
	maps.DeleteFunc(d.Assignments, func(_ string, a Assignment) bool {
		return strings.HasPrefix(a.Point, sessionPrefix) && points[a.Point] == nil
	})
}

func (g graph) addSessions(b *blueprint, d *Design) {
	sessions := d.sessions(b.places(d))
	for _, id := range slices.Sorted(maps.Keys(sessions)) {
		g.relate(g.add("protocol_endpoint", id, object{}), "layered_over", sessions[id])
	}
}

// Sessions returns the ids of the staging copy's protocol endpoints.
func (h Blueprint) Sessions() (ids []string) {
	h.with(func(b *blueprint) { ids = slices.Sorted(maps.Keys(b.Staged.sessions(b.places(b.Staged)))) })
	return ids
}
