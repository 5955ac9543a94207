package mapping

import (
	"cmp"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

const managementProfile = "uni/tn-mgmt/mgmtp-default"

// registerNode registers a switch that has a serial number, and gives any node its management addresses.
func registerNode(s *scope) {
	node := s.value
	if node.Get("role").Text() != "apic" && node.Get("serial_number").Exists() {
		s = s.on(s.registration())
	}
	s.keysExcept()
	s.generateProfiles()
	s.addressNode("oob", "mgmtRsOoBStNode", "aci_oob_node_address")
	s.addressNode("inb", "mgmtRsInBStNode", "aci_inband_node_address")
}

func (s *scope) registration() *mo {
	node, identity := s.value, s.make("fabricNodeIdentP")
	if !node.Get("name").Exists() {
		s.fail("a switch with a serial_number needs a name")
	}
	s.setAll(identity, []pair{{"serial", "{serial_number}"}, {"name", "{name}"}, {"nodeId", "{id}"}, {"nodeType", "{type}"}})
	identity.set("podId", s.podOf(node.Get("pod"), node.Get("id").Text()), node.Get("pod"))
	if node.Get("set_role").Bool() {
		identity.set("role", node.Get("role").Text(), node.Get("role"), node.Get("set_role"))
	}
	if node.Get("type").Text() == "remote-leaf-wan" {
		s.setAll(identity, []pair{{"extPoolId", "{remote_pool_id}"}})
		identity.After = append(identity.After, podSetup(identity.Attributes.Get("podId"))+"/extsetupp-"+identity.Attributes.Get("extPoolId"))
	}
	identity.After = append(identity.After, podSetup(identity.Attributes.Get("podId")))
	if group := node.Get("update_group"); group.Text() != "" {
		identity.Refs = append(identity.Refs, engine.Ref{
			Kind: "maintMaintP", Candidates: []string{"uni/fabric/maintpol-" + s.text("update_group")}, From: group, MayDangle: true,
		})
	}
	return identity
}

func podSetup(pod string) string { return "uni/controller/setuppol/setupp-" + pod }

// addressKeys are a node's keys for one band, each without its prefix.
var addressKeys = []struct{ attribute, key, unset string }{
	{"addr", "address", "0.0.0.0"}, {"gw", "gateway", "0.0.0.0"}, {"v6Addr", "v6_address", "::"}, {"v6Gw", "v6_gateway", "::"},
}

// addressNode gives the node its addresses in one band, oob or inb.
func (s *scope) addressNode(band, kind, module string) {
	key := func(name string) schema.Value { return s.value.Get(band + "_" + name) }
	if !key("address").Exists() && !key("v6_address").Exists() {
		return
	}
	epg, epgKey := s.managementEPG(band)
	address := s.under(epg).make(kind)
	address.Stage, address.Switch = StageAdminAccess, module
	if band == "inb" {
		// An absent EPG would be made in passing, and an in-band one carries nothing without a VLAN.
		address.Refs = append(address.Refs, engine.Ref{Kind: "mgmtInB", Candidates: []string{epg}, From: epgKey, MayDangle: true})
	}
	id := s.value.Get("id").Text()
	address.set("tDn", nodePath(s.podOf(s.value.Get("pod"), id), id))
	for _, one := range addressKeys {
		address.set(one.attribute, cmp.Or(key(one.key).Text(), one.unset), key(one.key))
	}
}

// managementEPG returns the DN of a band's EPG, and the key that names it. The name takes
// the suffix only if the model defines that EPG: Terraform's users write it in full.
func (x *expander) managementEPG(band string) (string, schema.Value) {
	key := x.apic.Get("node_policies", band+"_endpoint_group")
	name := index(x, band+" EPG", func() string {
		place := band + "_endpoint_groups"
		for _, tenant := range x.apic.Get("tenants").Items() {
			for _, epg := range tenant.Get(place).Items() {
				if key.Named() && epg.Get("name").Written() && epg.Get("name").Text() == key.Text() {
					return key.Text() + x.suffix("tenants."+place)
				}
			}
		}
		return key.Text()
	})
	return managementProfile + "/" + band + "-" + name, key
}

// pointAtManagementEPG expands a mgmt_epg key: the way by which the fabric reaches a server.
func pointAtManagementEPG(s *scope) {
	dn, key := s.managementEPG(s.value.Text())
	s.holder().set("tDn", dn, key, s.value)
}

// configureNode binds a switch straight to a policy group, whose class follows from the switch's role.
func configureNode(s *scope) {
	role := s.text("role")
	section := map[string]string{"fabricNodeConfig": "fabric", "infraNodeConfig": "access"}[s.rule.Own.child]
	prefix, isSwitch := map[string]string{
		"fabric leaf": "lenodepgrp-", "fabric spine": "spnodepgrp-", "access leaf": "accnodepgrp-", "access spine": "spaccnodepgrp-",
	}[section+" "+role]
	if isSwitch {
		name := s.value.Text() + s.suffix(section+"_policies."+role+"_switch_policy_groups")
		s.holder().set("node", s.text("id")).set("assocGrp", s.object.DN()+"/funcprof/"+prefix+name, s.value)
	}
}

// updateGroup makes the four objects that APIC needs for one group, and lists its switches in both groups.
func updateGroup(s *scope) {
	name := s.applyRow().Attributes.Get("name")
	firmware := *s
	firmware.module = "aci_firmware_group"
	firmware.make("firmwareFwP").set("name", name)
	firmware.listSwitches("firmwareFwGrp", name).make("firmwareRsFwgrpp").set("tnFirmwareFwPName", name)
	s.listSwitches("maintMaintGrp", name).make("maintRsMgrpp").set("tnMaintMaintPName", name)
}

func (s *scope) listSwitches(kind, name string) *scope {
	members := index(s.expander, "update groups", func() map[string][]schema.Value {
		members := map[string][]schema.Value{}
		for _, node := range s.apic.Get("node_policies", "nodes").Items() {
			group := node.Get("update_group").Text()
			members[group] = append(members[group], node)
		}
		return members
	})
	group := s.on(s.make(kind).set("name", name).set("type", "range"))
	for _, node := range members[s.value.Get("name").Text()] {
		id := node.Get("id").Text()
		group.enter(node.Get("update_group")).make("fabricNodeBlk").set("name", "blk"+id+"-"+id).set("from_", id).set("to_", id)
	}
	return group
}

func vpcGroup(s *scope) {
	group, first, second := s.applyRow(), s.text("switch_1"), s.text("switch_2")
	if first == second {
		s.fail("switch_1 and switch_2 must be two different leaves")
	}
	if !s.value.Get("name").Exists() {
		pattern := s.apic.Get("access_policies", "vpc_group_name")
		group.set("name", s.patternName(pattern, "id", s.text("id"), "switch1_id", first, "switch2_id", second))
	}
}

// routeReflector adds the spine's pod.
func routeReflector(s *scope) {
	s.applyRow().set("podId", s.podOf(s.value.Get("pod_id"), s.value.Text()))
}

func rackedNode(s *scope) {
	id := s.value.Text()
	s.holder().set("tDn", nodePath(s.podOf(schema.Value{}, id), id), s.value)
}

// setUpPod expands a pod, and generates its profile if the model asks for that.
func setUpPod(s *scope) {
	s.open().keysExcept("policy")
	if !s.apic.Get("auto_generate_switch_pod_profiles").Bool() && !s.apic.Get("auto_generate_pod_profiles").Bool() {
		return
	}
	id := s.text("id")
	name := func(pattern string) string { return s.patternName(s.apic.Get("fabric_policies", pattern), "id", id) }
	fabric := s.under("uni/fabric")
	fabric.stage, fabric.module = StageAdminAccess, "aci_fabric_pod_profile"
	profile := fabric.on(fabric.make("fabricPodP").set("name", name("pod_profile_name")))
	selector := profile.on(profile.make("fabricPodS").set("name", name("pod_profile_pod_selector_name")).set("type", "range"))
	selector.make("fabricPodBlk").set("name", id).set("from_", id).set("to_", id)
	selector.keys("policy")
}
