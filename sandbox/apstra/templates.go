package apstra

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Part is a connectivity template's root, or one of its batches, pipelines and primitives.
type Part struct {
	ID          string   `json:"id"`
	Label       string   `json:"label"`
	Description string   `json:"description"`
	Tags        []string `json:"tags"`
	Visible     bool     `json:"visible"`
	Type        string   `json:"policy_type_name"`
	Attributes  object   `json:"attributes"`
	UserData    string   `json:"user_data,omitempty"`
}

const (
	singleNetwork = "AttachSingleVLAN"
	manyNetworks  = "AttachMultipleVLAN"
	logicalLink   = "AttachLogicalLink"
)

// requiredAttributes lists, for each primitive, those that may not be missing or null.
var requiredAttributes = map[string][]string{
	"batch": {"subpolicies"}, "pipeline": {"first_subpolicy"},
	singleNetwork: {"vn_node_id", "tag_type"}, manyNetworks: {"tagged_vn_node_ids"},
	logicalLink:                   {"security_zone", "interface_type", "ipv4_addressing_type", "ipv6_addressing_type"},
	"AttachRoutingZoneConstraint": {"routing_zone_constraint"}, "AttachExistingRoutingPolicy": {"rp_to_attach"},
	"AttachStaticRoute": {"network", "share_ip_endpoint"}, "AttachCustomStaticRoute": {"network", "next_hop", "security_zone"},
	"AttachBgpOverSubinterfacesOrSvi":                {"ipv4_safi", "ipv6_safi", "bfd", "ttl", "neighbor_asn_type", "peer_from", "peer_to", "session_addressing_ipv4", "session_addressing_ipv6"},
	"AttachIpEndpointWithBgpNsxt":                    {"ipv4_safi", "ipv6_safi", "bfd", "ttl", "neighbor_asn_type"},
	"AttachBgpWithPrefixPeeringForSviOrSubinterface": {"ipv4_safi", "ipv6_safi", "bfd", "ttl", "session_addressing_ipv4", "session_addressing_ipv6"},
}

// texts returns the texts that some attributes hold, alone or in lists.
func (p *Part) texts(attributes ...string) (texts []string) {
	for _, attribute := range attributes {
		items, isList := p.Attributes[attribute].([]any)
		if !isList {
			items = []any{p.Attributes[attribute]}
		}
		for _, item := range items {
			if text, isText := item.(string); isText {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

func (p *Part) text(attribute string) string { return strings.Join(p.texts(attribute), "") }

func (p *Part) networks() []string {
	return p.texts("vn_node_id", "tagged_vn_node_ids", "untagged_vn_node_id")
}

func (p *Part) below() []string { return p.texts("subpolicies", "first_subpolicy", "second_subpolicy") }

// Template returns the root of the connectivity template with this label, or nil.
func (d *Design) Template(label string) *Part {
	return first(d.Parts, func(p *Part) bool { return p.Visible && p.Label == label })
}

// tree returns a part and all below it.
func (d *Design) tree(root *Part) []*Part {
	if root == nil {
		return nil
	}
	parts := []*Part{root}
	for i := 0; i < len(parts); i++ {
		for _, id := range parts[i].below() {
			if part := d.Parts[id]; part != nil && !slices.Contains(parts, part) {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

func (d *Design) primitives(root *Part) []*Part {
	return slices.DeleteFunc(d.tree(root), func(p *Part) bool { return p.Type == "batch" || p.Type == "pipeline" })
}

// Primitives returns those of the connectivity template with this label.
func (d *Design) Primitives(label string) []*Part { return d.primitives(d.Template(label)) }

// mentions returns the ids of the networks, zones and policies that a template uses.
func (d *Design) mentions(root *Part) (ids []string) {
	for _, p := range d.primitives(root) {
		ids = slices.Concat(ids, p.networks(), p.texts("security_zone", "rp_to_attach"))
	}
	return ids
}

func (d *Design) addTemplate(label, used string) {
	leaf := &Part{ID: opaqueID(label + "/primitive"), Type: "AttachExistingRoutingPolicy", Attributes: object{"rp_to_attach": used}}
	if d.Networks[used] != nil {
		leaf.Type, leaf.Attributes = singleNetwork, object{"vn_node_id": used, "tag_type": "vlan_tagged"}
	} else if d.Zones[used] != nil {
		leaf.Type, leaf.Attributes = logicalLink, object{"security_zone": used, "interface_type": "untagged", "ipv4_addressing_type": "numbered", "ipv6_addressing_type": "none"}
	}
	pipeline := &Part{ID: opaqueID(label + "/pipeline"), Type: "pipeline", Attributes: object{"first_subpolicy": leaf.ID}}
	root := &Part{ID: opaqueID(label), Label: label, Visible: true, Type: "batch", Attributes: object{"subpolicies": []any{pipeline.ID}}}
	d.Parts[root.ID], d.Parts[pipeline.ID], d.Parts[leaf.ID] = root, pipeline, leaf
}

// exportTemplates lists the parts by id, which is no order at all.
func (s *Simulator) exportTemplates(c *call) (any, error) {
	parts := sortedValues(s.requested(c).Parts)
	for i, part := range parts {
		if s.options.HiddenPasswords && part.Attributes["password"] != nil {
			hidden := *part
			hidden.Attributes = maps.Clone(part.Attributes)
			hidden.Attributes["password"], parts[i] = nil, &hidden
		}
	}
	return object{"policies": listed(s, parts)}, nil
}

// importTemplate takes one connectivity template, new or not.
func (s *Simulator) importTemplate(c *call) (any, error) {
	var body struct{ Policies []*Part }
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	d, roots := c.blueprint.Staged, slices.DeleteFunc(slices.Clone(body.Policies), func(p *Part) bool { return !p.Visible })
	if len(roots) != 1 {
		return nil, invalid("policies", "Exactly one policy must be visible")
	}
	root := roots[0]
	if other := d.Template(root.Label); other != nil && other.ID != root.ID && !s.options.DuplicateLabels {
		return nil, invalid("label", "Value %s is not unique", root.Label)
	}
	for _, old := range d.tree(d.Parts[root.ID]) {
		if !s.options.KeepOmittedParts {
			delete(d.Parts, old.ID)
		}
	}
	for _, part := range body.Policies {
		d.Parts[part.ID] = part
	}
	for _, part := range body.Policies {
		if err := d.checkPart(part); err != nil {
			return nil, err
		}
	}
	return nil, s.applyTemplates(c.blueprint)
}

func (d *Design) checkPart(p *Part) error {
	required, known := requiredAttributes[p.Type]
	if !known || p.ID == "" {
		return invalid("policy_type_name", "Unknown type %q, or no id", p.Type)
	}
	for _, attribute := range required {
		if p.Attributes[attribute] == nil {
			return invalid(attribute, "Missing data for required field")
		}
	}
	keepalive, _ := p.Attributes["keepalive_timer"].(float64)
	if hold, _ := p.Attributes["holdtime_timer"].(float64); hold < 3*keepalive {
		return invalid("holdtime_timer", "Must be at least three times the keepalive")
	}
	return cmp.Or(allExist(d.Parts, p.below()), allExist(d.Networks, p.networks()), allExist(d.Zones, p.texts("security_zone")), allExist(d.Policies, p.texts("rp_to_attach")))
}

func allExist[T any](objects map[string]*T, ids []string) error {
	for _, id := range ids {
		if objects[id] == nil {
			return invalid("attributes", "No node with id: %s", id)
		}
	}
	return nil
}

func (s *Simulator) deleteTemplate(c *call) (any, error) {
	d := c.blueprint.Staged
	root, err := find(c, d.Parts)
	if err != nil {
		return nil, err
	}
	if c.URL.Query().Get("delete_recursive") != "true" {
		return nil, invalid("id", "The policy has subpolicies")
	}
	for _, a := range d.Assignments {
		if a.Template == root.ID {
			return nil, invalid("id", "The policy is assigned")
		}
	}
	for _, part := range d.tree(root) {
		delete(d.Parts, part.ID)
	}
	return nil, nil
}
