package mapping

import "github.com/nacconverge/nacconverge/schema"

// side is the access or the fabric configuration of leaves or of spines, which differ only in names.
type side struct {
	// section is access or fabric, which is also its stage.
	section, role, root string
	// These are classes, in the order in which they lead from a switch to its ports' policy groups.
	switchProfile, switchSelector, nodeBlock, toSwitchGroup, switchGroup string
	toPortProfile, portProfile, portSelector, toPortGroup, portGroup     string
	portBlock, laneBlock, portConfig                                     string
}

func sideOf(section, role string) (side, bool) {
	one := side{section: section, role: role}
	if section == StageAccess {
		one.root, one.nodeBlock, one.portBlock, one.portConfig = "uni/infra", "infraNodeBlk", "infraPortBlk", "infraPortConfig"
	} else {
		one.root, one.nodeBlock, one.portBlock, one.portConfig = "uni/fabric", "fabricNodeBlk", "fabricPortBlk", "fabricPortConfig"
		one.laneBlock = "fabricSubPortBlk"
	}
	switch section + " " + role {
	case "access leaf":
		one.switchProfile, one.switchSelector, one.toSwitchGroup, one.switchGroup = "infraNodeP", "infraLeafS", "infraRsAccNodePGrp", "infraAccNodePGrp"
		one.toPortProfile, one.portProfile, one.portSelector = "infraRsAccPortP", "infraAccPortP", "infraHPortS"
		one.toPortGroup, one.portGroup, one.laneBlock = "infraRsAccBaseGrp", "infraAccPortGrp", "infraSubPortBlk"
	case "access spine":
		one.switchProfile, one.switchSelector, one.toSwitchGroup, one.switchGroup = "infraSpineP", "infraSpineS", "infraRsSpineAccNodePGrp", "infraSpineAccNodePGrp"
		one.toPortProfile, one.portProfile, one.portSelector = "infraRsSpAccPortP", "infraSpAccPortP", "infraSHPortS"
		one.toPortGroup, one.portGroup = "infraRsSpAccGrp", "infraSpAccPortGrp"
	case "fabric leaf":
		one.switchProfile, one.switchSelector, one.toSwitchGroup, one.switchGroup = "fabricLeafP", "fabricLeafS", "fabricRsLeNodePGrp", "fabricLeNodePGrp"
		one.toPortProfile, one.portProfile, one.portSelector = "fabricRsLePortP", "fabricLePortP", "fabricLFPortS"
		one.toPortGroup, one.portGroup = "fabricRsLePortPGrp", "fabricLePortPGrp"
	case "fabric spine":
		one.switchProfile, one.switchSelector, one.toSwitchGroup, one.switchGroup = "fabricSpineP", "fabricSpineS", "fabricRsSpNodePGrp", "fabricSpNodePGrp"
		one.toPortProfile, one.portProfile, one.portSelector = "fabricRsSpPortP", "fabricSpPortP", "fabricSFPortS"
		one.toPortGroup, one.portGroup = "fabricRsSpPortPGrp", "fabricSpPortPGrp"
	default:
		return one, false
	}
	return one, true
}

// facesHosts reports whether the side has channels, breakouts and FEXes.
func (d side) facesHosts() bool { return d.section == StageAccess && d.role == "leaf" }

// generates reports whether the model asks for a side's profiles to be made from its nodes.
func (x *expander) generates(d side) bool {
	asked := x.apic.Get("auto_generate_switch_pod_profiles").Bool() ||
		x.apic.Get("auto_generate_"+d.section+"_"+d.role+"_switch_interface_profiles").Bool()
	return asked && !x.apic.Get("new_interface_configuration").Bool()
}

// at returns the scope in which a side's objects of one sort, such as switch_profile, are made below a DN.
func (s *scope) at(d side, dn, sort string) *scope {
	moved := s.under(dn)
	moved.stage, moved.module = d.section, "aci_"+d.section+"_"+sort
	return moved
}

// nodeName fills one of a side's patterns, such as leaf_switch_profile_name, for an item of node_policies.nodes.
func (x *expander) nodeName(d side, pattern string, node schema.Value, more ...string) string {
	fields := append([]string{"id", node.Get("id").Text(), "name", node.Get("name").Text()}, more...)
	return x.patternName(x.apic.Get(d.section+"_policies", pattern), fields...)
}

func (x *expander) portProfileOf(d side, node schema.Value) string {
	return d.root + "/" + x.classes[d.portProfile].Named(x.nodeName(d, d.role+"_interface_profile_name", node))
}

// groupOf is the DN of a side's switch or interface policy group.
func (x *expander) groupOf(d side, kind, sort, name string) string {
	return d.root + "/funcprof/" + x.classes[kind].Named(name+x.suffix(d.section+"_policies."+d.role+"_"+sort+"_policy_groups"))
}

// generateProfiles gives an item of node_policies.nodes its own switch and interface profiles.
func (s *scope) generateProfiles() {
	for _, section := range []string{StageFabric, StageAccess} {
		if d, isSwitch := sideOf(section, s.value.Get("role").Text()); isSwitch && s.generates(d) {
			s.at(d, d.root, d.role+"_interface_profile").generatePortProfile(d)
			s.at(d, d.root, d.role+"_switch_profile").generateSwitchProfile(d)
		}
	}
}

func (s *scope) generatePortProfile(d side) {
	profile := s.make(d.portProfile).set("name", s.nodeName(d, d.role+"_interface_profile_name", s.value))
	if d.facesHosts() {
		profile.set("descr", "")
	}
}

func (s *scope) generateSwitchProfile(d side) {
	node, id := s.value, s.value.Get("id").Text()
	profile := s.on(s.make(d.switchProfile).set("name", s.nodeName(d, d.role+"_switch_profile_name", node)))
	profile.make(d.toPortProfile).set("tDn", s.portProfileOf(d, node))

	selector := s.on(profile.make(d.switchSelector).set("name", s.nodeName(d, d.role+"_switch_selector_name", node)))
	if d.section == StageFabric {
		selector.object.set("type", "range")
	}
	selector.make(d.nodeBlock).set("name", id).set("from_", id).set("to_", id)
	if group := node.Get(d.section + "_policy_group"); group.Text() != "" {
		selector.make(d.toSwitchGroup).set("tDn", s.groupOf(d, d.switchGroup, "switch", group.Text()), group)
	}
}
