package apstra

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"
)

func textsOf(nodes []gjson.Result, text func(gjson.Result) string) (texts []string) {
	for _, node := range nodes {
		texts = append(texts, text(node))
	}
	slices.Sort(texts)
	return texts
}

// across returns the interface at the other end of an interface's link, and that link.
func (r recording) across(near gjson.Result) (far, link gjson.Result) {
	link = r.one(near, "link")
	for _, end := range r.follow(link, "<link") {
		if idOf(end) != idOf(near) {
			far = end
		}
	}
	return far, link
}

func (r recording) loadSystems(b *blueprint, failed *error) {
	d := b.Staged
	for _, node := range r.all("tag") {
		d.Tags[idOf(node)] = decodeNode[Tag](node, failed)
	}
	for _, node := range r.all("system") {
		if profile := r.one(node, "interface_map", "device_profile"); profile.Exists() && b.Switches[idOf(node)] != nil {
			b.Switches[idOf(node)].Ports = *decodeNode[[]Port](profile.Get("ports"), failed)
		}
		if node.Get("role").Str != "generic" {
			continue
		}
		system := decodeNode[System](node, failed)
		system.ASN, d.Systems[system.ID] = int(r.one(node, "<composed_of_systems").Get("domain_id").Int()), system
		r.loadTags(d, node)
		for _, face := range r.follow(node, "hosted_interfaces") {
			switch face.Get("if_type").Str {
			case "loopback":
				addresses := decodeNode[Subinterface](face, failed)
				system.IPv4, system.IPv6 = addresses.IPv4, addresses.IPv6
			case "ethernet":
				r.loadLink(b, system.ID, face)
			}
		}
	}
}

func (r recording) loadTags(d *Design, node gjson.Result) {
	if labels := textsOf(r.follow(node, "<tag"), labelOf); labels != nil {
		d.Tagged[idOf(node)] = labels
	}
}

func (r recording) loadLink(b *blueprint, system string, face gjson.Result) {
	port, link := r.across(face)
	node, bundle := b.Switches[idOf(r.one(port, "<hosted_interfaces"))], r.one(port, "<composed_of")
	if node == nil {
		return
	}
	l := &Link{
		ID: idOf(link), System: system, Switch: node.ID, Port: port.Get("if_name").Str, PortID: idOf(port), Speed: link.Get("speed").Str,
		Group: link.Get("group_label").Str, Mode: bundle.Get("lag_mode").Str, LAG: cmp.Or(idOf(r.one(bundle, "<composed_of")), idOf(bundle)),
	}
	for _, way := range slices.Backward(node.settings(l.Port)) {
		if way.speed == l.Speed {
			l.Physical, l.Transformation = way.port, way.transformation
		}
	}
	b.Staged.Links[l.ID] = l
	r.loadTags(b.Staged, link)
}

// loadTemplates turns the relationships of each part back into attributes.
func (r recording) loadTemplates(d *Design, failed *error) {
	for _, node := range r.all("ep_endpoint_policy") {
		p := &Part{
			ID: idOf(node), Label: labelOf(node), Description: node.Get("description").Str, Visible: node.Get("visible").Bool(),
			Type: node.Get("policy_type_name").Str, UserData: node.Get("user_data").Str, Attributes: *decodeNode[object](gjson.Parse(node.Get("attributes").Str), failed),
		}
		for relationship, attribute := range map[string]string{
			"ep_first_subpolicy": "first_subpolicy", "ep_second_subpolicy": "second_subpolicy",
			"vn_to_attach": "vn_node_id", "security_zone": "security_zone", "routing_policy": "rp_to_attach",
		} {
			if target := r.one(node, relationship); target.Exists() {
				p.Attributes[attribute] = idOf(target)
			}
		}
		for relationship, attribute := range map[string]string{"ep_subpolicy": "subpolicies", "attached_tagged_vlans": "tagged_vn_node_ids"} {
			for _, target := range r.follow(node, relationship) {
				listed, _ := p.Attributes[attribute].([]any)
				p.Attributes[attribute] = append(listed, idOf(target))
			}
		}
		d.Parts[p.ID] = p
	}
	for _, instance := range r.all("ep_application_instance") {
		if root := idOf(r.one(instance, "ep_top_level")); root == idOf(r.one(instance, "ep_nested")) {
			for _, point := range r.follow(instance, "ep_affected_by", "<ep_member_of") {
				d.Assignments[idOf(point)+"/"+root] = Assignment{idOf(point), root}
				r.loadIPLinks(d, point, d.Parts[root], failed)
			}
		}
	}
}

func (r recording) loadIPLinks(d *Design, point gjson.Result, root *Part, failed *error) {
	for _, p := range d.primitives(root) {
		vlan, tagged := p.Attributes["vlan_id"].(float64)
		for _, near := range r.follow(point, "composed_of") {
			if p.Type != logicalLink || near.Get("if_type").Str != "subinterface" || near.Get("vlan_id").Num != vlan {
				continue
			}
			far, _ := r.across(near)
			l := &IPLink{Point: idOf(point), Zone: p.text("security_zone"), Ends: [2]Subinterface{*decodeNode[Subinterface](near, failed), *decodeNode[Subinterface](far, failed)}}
			if d.IPLinks[l.Point+"/"+p.ID] = l; tagged {
				l.VLAN = new(int(vlan))
			}
		}
	}
}

func (s *Simulator) loadConfiglets(r recording, d *Design, failed *error) {
	for _, node := range r.all("configlet") {
		d.Configlets[idOf(node)] = decodeNode[Configlet](node, failed)
	}
	for _, node := range r.all("property_set") {
		set := decodeNode[PropertySet](node, failed)
		set.ID = node.Get("property_set_id").Str
		d.PropertySets[set.ID], s.state.PropertySets[set.ID] = set, set
	}
}
