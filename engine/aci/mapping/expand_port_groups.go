package mapping

import (
	"cmp"
	"strings"

	"github.com/nacconverge/nacconverge/schema"
)

const leafPortGroups = "access_policies.leaf_interface_policy_groups"

// portGroupClasses gives the class of each type of leaf interface policy group.
var portGroupClasses = map[string]string{
	"access": "infraAccPortGrp", "pc": "infraAccBndlGrp", "vpc": "infraAccBndlGrp", "breakout": "infraBrkoutPortGrp",
}

func expandLeafPortGroup(s *scope) {
	kind := s.value.Get("type").Text()
	group := s.on(s.make(portGroupClasses[kind]))
	if kind == "breakout" {
		group.keys("name", "description", "map")
	} else {
		group.keysExcept()
	}
}

// hostPortGroup returns the class and DN of a leaf interface policy group. One that the model
// lacks is taken to be for single ports, unless it is one of APIC's own breakout groups.
func (x *expander) hostPortGroup(name string) (kind, dn string) {
	groupType := x.channel(name).kind
	if groupType == "" && strings.Contains(name, "system-breakout") {
		groupType = "breakout"
	} else {
		name += x.suffix(leafPortGroups)
	}
	kind = portGroupClasses[cmp.Or(groupType, "access")]
	return kind, "uni/infra/funcprof/" + x.classes[kind].Named(name)
}

func pointAtHostPortGroup(s *scope) {
	_, dn := s.hostPortGroup(s.value.Text())
	s.make("infraRsAccBaseGrp").set("tDn", dn, s.value)
}

func expandFEXUplink(s *scope) {
	if !s.get("fex_profile").Exists() {
		s.fail("a value is required for fex_profile, since the selector has a fex_id")
	}
	s.leadToFEX(s.value, s.text("fex_profile"), s.get("fex_profile"))
}

// leadToFEX makes the current selector's ports the uplinks of a FEX.
func (s *scope) leadToFEX(id schema.Value, profile string, from schema.Value) {
	bundle := "uni/infra/" + s.classes["infraFexP"].Named(profile) + "/" + s.classes["infraFexBndlGrp"].Named(profile)
	s.make("infraRsAccBaseGrp").set("fexId", id.Text(), id).set("tDn", bundle, from)
}

// overrideName is the name of the object in which a channel keeps its member policy.
func (x *expander) overrideName(group schema.Value) string {
	return cmp.Or(group.Get("port_channel_member_name").Text(), group.Get("name").Text()+x.suffix(leafPortGroups))
}

func expandMemberOverride(s *scope) {
	if s.value.Text() != "" {
		override := s.make("infraAccBndlSubgrp").set("name", s.overrideName(s.outer.value))
		s.on(override).make("infraRsLacpInterfacePol").set("tnLacpIfPolName", s.text(s.value.Key()), s.value)
	}
}

// chooseMemberOverride points a port block at the channel's override that holds the policy.
// If the model shows none, the name is taken for the override's own.
func chooseMemberOverride(s *scope) {
	groups := index(s.expander, "port groups", func() map[string]schema.Value {
		groups := map[string]schema.Value{}
		for _, group := range s.apic.Get("access_policies", "leaf_interface_policy_groups").Items() {
			groups[group.Get("name").Text()] = group
		}
		return groups
	})
	channel, name := s.get("selector.policy_group").Text(), s.text(s.value.Key())
	if group := groups[channel]; group.Get("port_channel_member_policy").Text() == s.value.Text() {
		name = s.overrideName(group)
	}
	bundle := "uni/infra/funcprof/" + s.classes["infraAccBndlGrp"].Named(channel+s.suffix(leafPortGroups))
	s.holder().set("tDn", bundle+"/"+s.classes["infraAccBndlSubgrp"].Named(name), s.value)
}
