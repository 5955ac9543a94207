package api

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/tidwall/gjson"
)

// Referrer is an object that converge does not manage, with the ids of the nodes that it refers to.
type Referrer struct {
	ID, Label string
	Uses      []string
}

// referrers reads the list under a key. A release that lacks the collection has no such objects.
func referrers[T any](ctx context.Context, b Blueprint, collection, key string, describe func(T) Referrer) ([]Referrer, error) {
	var reply map[string]json.RawMessage
	switch err := b.client.get(ctx, b.path(collection), &reply); {
	case Refused(err, http.StatusNotFound):
		return nil, nil
	case err != nil:
		return nil, err
	}
	var items []T
	if json.Unmarshal(reply[key], &items) != nil || items == nil {
		return nil, incomplete(b.path(collection))
	}
	found := make([]Referrer, len(items))
	for i, item := range items {
		found[i] = describe(item)
	}
	return found, nil
}

// SecurityPolicies lists the security policies, with the networks or zones that they stand between.
func (b Blueprint) SecurityPolicies(ctx context.Context) ([]Referrer, error) {
	type policy struct {
		ID, Label   string
		Source      struct{ ID string } `json:"src_application_point"`
		Destination struct{ ID string } `json:"dst_application_point"`
	}
	return referrers(ctx, b, "policies", "policies", func(p policy) Referrer {
		return Referrer{p.ID, p.Label, []string{p.Source.ID, p.Destination.ID}}
	})
}

// ZoneConstraints lists the routing zone constraints, with their zones.
func (b Blueprint) ZoneConstraints(ctx context.Context) ([]Referrer, error) {
	type constraint struct {
		ID, Label   string
		Constraints []string
	}
	return referrers(ctx, b, "routing-zone-constraints", "items", func(c constraint) Referrer { return Referrer{c.ID, c.Label, c.Constraints} })
}

// InterconnectGroups lists the links to other data centres, with the zones, policies and networks that they carry.
func (b Blueprint) InterconnectGroups(ctx context.Context) ([]Referrer, error) {
	type group struct {
		ID, Label string
		Zones     map[string]struct {
			Enabled  bool   `json:"enabled_for_l3"`
			PolicyID string `json:"routing_policy_id"`
		} `json:"interconnect_security_zones"`
		Networks map[string]struct{ L2, L3 bool } `json:"interconnect_virtual_networks"`
	}
	return referrers(ctx, b, "evpn_interconnect_groups", "evpn_interconnect_groups", func(g group) Referrer {
		var uses []string
		for id, zone := range g.Zones {
			if uses = append(uses, zone.PolicyID); zone.Enabled {
				uses = append(uses, id)
			}
		}
		for id, network := range g.Networks {
			if network.L2 || network.L3 {
				uses = append(uses, id)
			}
		}
		return Referrer{g.ID, g.Label, uses}
	})
}

// RemoteGateways lists the EVPN gateways of other sites. No recorded reply shows their fields, so each uses every id that it holds.
func (b Blueprint) RemoteGateways(ctx context.Context) ([]Referrer, error) {
	return referrers(ctx, b, "remote_gateways", "remote_gateways", func(raw json.RawMessage) Referrer {
		gateway := gjson.ParseBytes(raw)
		return Referrer{gateway.Get("id").Str, gateway.Get("gw_name").Str, Texts(gateway)}
	})
}

// Texts returns every text in a JSON value, at any depth.
func Texts(value gjson.Result) (texts []string) {
	if value.Type == gjson.String {
		return []string{value.Str}
	}
	if value.Type == gjson.JSON {
		for _, inner := range value.ForEach {
			texts = append(texts, Texts(inner)...)
		}
	}
	return texts
}
