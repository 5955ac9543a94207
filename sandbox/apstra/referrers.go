package apstra

import (
	"maps"
	"slices"
)

// The collections whose objects refer to networks, zones or policies, besides connectivity templates.
const (
	SecurityPolicies   = "policies"
	ZoneConstraints    = "routing-zone-constraints"
	InterconnectGroups = "evpn_interconnect_groups"
	RemoteGateways     = "remote_gateways"
)

// Referrer is an object of one of those collections, with the id of what it uses.
type Referrer struct{ Collection, Used string }

// AddReferrer adds an object that uses a network, zone or policy, as if committed long ago.
func (h Blueprint) AddReferrer(label string, referrer Referrer) {
	h.with(func(b *blueprint) {
		for _, design := range []*Design{b.Staged, b.Deployed} {
			referrers := map[string]Referrer{label: referrer}
			maps.Copy(referrers, design.Referrers)
			design.Referrers = referrers
		}
	})
}

// listReferrers serves a collection under a key. The function gives the fields by which an object names what it uses.
func (s *Simulator) listReferrers(collection, key string, fields func(d *Design, used string) object) route {
	return route{"GET", collection, func(c *call) (any, error) {
		design := s.requested(c)
		var items []object
		for _, label := range slices.Sorted(maps.Keys(design.Referrers)) {
			if referrer := design.Referrers[label]; referrer.Collection == collection {
				item := fields(design, referrer.Used)
				item["id"], item["label"] = opaqueID(label), label
				if collection == RemoteGateways {
					item["gw_name"] = label
				}
				items = append(items, item)
			}
		}
		return object{key: listed(s, items)}, nil
	}}
}

func securityPolicyFields(_ *Design, used string) object {
	return object{"src_application_point": object{"id": used}, "dst_application_point": nil}
}

func zoneConstraintFields(_ *Design, used string) object {
	return object{"constraints": []string{used}}
}

// interconnectFields lists every zone and network, and switches on the one that is used.
func interconnectFields(d *Design, used string) object {
	zones, networks := object{}, object{}
	for id := range d.Zones {
		zone := object{"enabled_for_l3": id == used, "routing_policy_id": nil}
		if d.Policies[used] != nil {
			zone["routing_policy_id"] = used
		}
		zones[id] = zone
	}
	for id := range d.Networks {
		networks[id] = object{"l2": id == used, "l3": false}
	}
	return object{"interconnect_security_zones": zones, "interconnect_virtual_networks": networks}
}

func gatewayFields(_ *Design, used string) object {
	return object{"local_gw_nodes": []object{{"node_id": used}}}
}
