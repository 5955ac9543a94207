package api

import (
	"context"
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
)

// SwitchPort is an interface of a switch, in one transformation of its port.
type SwitchPort struct {
	SwitchID       string `json:"system_id"`
	Name           string `json:"if_name"`
	Transformation int    `json:"transformation_id"`
}

// Grouping puts a link in a bundle. One without a mode stands alone.
type Grouping struct {
	Label string   `json:"group_label"`
	Mode  string   `json:"lag_mode,omitempty"`
	Tags  []string `json:"tags"`
}

// NewLink is a link to make.
type NewLink struct {
	Port     SwitchPort
	Grouping Grouping
}

// onePort is the logical device of a new system. Apstra wants one, and then goes by the links.
const onePort = `{"id": "converge-generic", "display_name": "converge-generic", "panels": [{
	"panel_layout": {"row_count": 1, "column_count": 1}, "port_indexing": {"order": "T-B, L-R", "start_index": 1, "schema": "absolute"},
	"port_groups": [{"count": 1, "speed": {"unit": "G", "value": 10}, "roles": ["leaf", "access"]}]}]}`

// AddLinks cables a generic system, and makes it first if it has no id. It returns the links' ids.
func (w Writer) AddLinks(ctx context.Context, version Version, system System, links []NewLink) ([]string, error) {
	type endpoint struct {
		ID *string `json:"system_id"` // null for the new system
	}
	type link struct {
		Switch SwitchPort `json:"switch"`
		System endpoint   `json:"system"`
		Index  *int       `json:"new_system_index,omitempty"`
		Group  string     `json:"link_group_label,omitempty"`
		Mode   string     `json:"lag_mode,omitempty"`
		Tags   []string   `json:"tags,omitempty"`
	}
	body, each := map[string]any{}, link{System: endpoint{&system.ID}}
	if system.ID == "" {
		each.System.ID = nil
		if !version.Before(Version{6, 1}) {
			each.Index = new(0)
		}
		body["new_systems"] = []map[string]any{{
			"system_type": map[bool]string{true: "external", false: "server"}[system.External], "label": system.Label, "hostname": system.Hostname,
			"logical_device": json.RawMessage(onePort), "port_channel_id_min": 0, "port_channel_id_max": 0,
		}}
	}
	var all []link
	for _, l := range links {
		each.Switch, each.Group, each.Mode, each.Tags = l.Port, l.Grouping.Label, l.Grouping.Mode, l.Grouping.Tags
		all = append(all, each)
	}
	body["links"] = all
	result, err := w.write(ctx, http.MethodPost, "switch-system-links", body)
	var reply struct{ IDs []string }
	if err == nil && (json.Unmarshal(result, &reply) != nil || len(reply.IDs) != len(links)) {
		err = incomplete(w.blueprint.path("switch-system-links"))
	}
	return reply.IDs, err
}

// DeleteLinks removes links. A system that is not external goes with its last one.
func (w Writer) DeleteLinks(ctx context.Context, ids []string) error {
	return w.send(ctx, http.MethodPost, "delete-switch-system-links", map[string]any{"link_ids": ids})
}

// DeleteExternalSystem removes an external system that has no links.
func (w Writer) DeleteExternalSystem(ctx context.Context, id string) error {
	return w.Delete(ctx, "external-generic-systems", id)
}

// Regroup sets the grouping of links, by their ids.
func (w Writer) Regroup(ctx context.Context, links map[string]Grouping) error {
	return w.send(ctx, http.MethodPatch, "leaf-server-link-labels", map[string]any{"links": links})
}

// Transform changes the speed of ports that keep their names.
func (w Writer) Transform(ctx context.Context, ports []SwitchPort) error {
	return w.send(ctx, http.MethodPut, "interface-transformation", map[string]any{"force": false, "interfaces": ports})
}

// SetASN gives a generic system its ASN. Zero hands it back to the pools.
func (w Writer) SetASN(ctx context.Context, id string, asn int) error {
	return w.send(ctx, http.MethodPatch, "systems/"+url.PathEscape(id)+"/domain", map[string]any{"domain_id": orNull(asn)})
}

// SetLoopback gives a generic system its addresses. A zero one is cleared.
func (w Writer) SetLoopback(ctx context.Context, id string, ipv4, ipv6 netip.Prefix) error {
	return w.send(ctx, http.MethodPatch, "systems/"+url.PathEscape(id)+"/loopback/0", map[string]any{"ipv4_addr": orNull(ipv4), "ipv6_addr": orNull(ipv6)})
}

// SetHostname changes a generic system's hostname.
func (w Writer) SetHostname(ctx context.Context, id, hostname string) error {
	return w.send(ctx, http.MethodPatch, "nodes/"+url.PathEscape(id), map[string]any{"hostname": hostname})
}

// Retag adds tags to a node, making those that are missing, and removes others.
func (w Writer) Retag(ctx context.Context, id string, add, remove []string) error {
	return w.send(ctx, http.MethodPost, "tagging", map[string][]string{"nodes": {id}, "add": append([]string{}, add...), "remove": append([]string{}, remove...)})
}

// Address sets the addresses of subinterfaces. A zero one is handed back to the pools.
func (w Writer) Address(ctx context.Context, ends []Interface) error {
	typeOf := func(address netip.Prefix, current string) any {
		if address.IsValid() {
			return "numbered"
		}
		return orNull(current)
	}
	byID := map[string]any{}
	for _, end := range ends {
		byID[end.ID] = map[string]any{
			"ipv4_addr": orNull(end.IPv4), "ipv4_addr_type": typeOf(end.IPv4, end.IPv4Type),
			"ipv6_addr": orNull(end.IPv6), "ipv6_addr_type": typeOf(end.IPv6, end.IPv6Type),
		}
	}
	return w.send(ctx, http.MethodPatch, "subinterfaces", map[string]any{"subinterfaces": byID})
}

func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}
