package mapping

import "strings"

// expandTenant puts all of mgmt last, since even a filter or a subnet there can cut converge off.
func expandTenant(s *scope) {
	if s.value.Get("name").Text() == "mgmt" {
		s.stage = StageAdminAccess
	}
	s.applyRow()
}

// onlyInTenant is for a list that APIC accepts in one built-in tenant.
func onlyInTenant(name string) hook {
	return func(s *scope) {
		if len(s.value.Items()) == 0 || s.requireTenant(name) {
			s.applyRow()
		}
	}
}

// requireTenant fails unless the scope is in the given tenant.
func (s *scope) requireTenant(name string) bool {
	inside := s.text("tenant") == name
	if !inside {
		s.fail("this key works only in tenant %s; move it there", name)
	}
	return inside
}

// suffixIfWritten leaves a default name alone, since it is that of a built-in object.
func suffixIfWritten(s *scope) {
	if s.value.Written() {
		s.applyRow()
	} else {
		s.object.set("name", s.value.Text(), s.value)
	}
}

// pointAtMaster names an EPG or a microsegment, each with its own suffix.
func pointAtMaster(s *scope) {
	name, place := s.value.Get("endpoint_group"), "tenants.application_profiles.endpoint_groups"
	if s.microsegments()[[3]string{s.text("tenant"), s.get("application_profile").Text(), name.Text()}] {
		place = "tenants.application_profiles.useg_endpoint_groups"
	}
	profile, from, _ := s.fill("uni/tn-{tenant}/ap-{application_profile}")
	s.applyRow().set("tDn", profile+"/epg-"+name.Text()+s.suffix(place), append(from, name)...)
}

// microsegments holds the tenant, profile and name, as written, of each microsegment that no EPG shares a name with.
func (x *expander) microsegments() map[[3]string]bool {
	return index(x, "microsegments", func() map[[3]string]bool {
		found := map[[3]string]bool{}
		for _, tenant := range x.apic.Get("tenants").Items() {
			for _, profile := range tenant.Get("application_profiles").Items() {
				mark := func(list string, isMicrosegment bool) {
					for _, group := range profile.Get(list).Items() {
						found[[3]string{tenant.Get("name").Text(), profile.Get("name").Text(), group.Get("name").Text()}] = isMicrosegment
					}
				}
				mark("useg_endpoint_groups", true)
				mark("endpoint_groups", false)
			}
		}
		return found
	})
}

// expandSourceVRF expands the route map outside the item, whose tenant key is the source's and not the map's.
func expandSourceVRF(s *scope) {
	inside := s.open()
	s.outer.on(inside.object).expand(s.value.Get("multicast_route_map"))
}

func pointAtSummarizingNode(s *scope) {
	node, pod := s.value.Get("id"), s.value.Get("pod")
	s.applyRow().set("tDn", nodePath(s.podOf(pod, node.Text()), node.Text()), pod, node)
}

// expandSubjectDirection makes both directions of a subject if either has a filter.
func expandSubjectDirection(s *scope) {
	filtered := func(keys ...string) bool { return len(s.outer.value.Get(keys...).Items()) > 0 }
	switch {
	case filtered("filters") && filtered(s.value.Key(), "filters"):
		s.fail("a subject has filters for both directions or for each, not both; move these to another subject")
	case filtered("consumer_to_provider", "filters") || filtered("provider_to_consumer", "filters"):
		s.applyRow()
	}
}

func expandStaticEndpoint(s *scope) {
	if s.value.Get("type").Text() != "vep" && !s.value.Get("vlan").Exists() {
		s.fail("a value is required for vlan, unless type is vep")
	}
	endpoint := s.applyRow()
	if !s.value.Get("port").Exists() && !s.value.Get("channel").Exists() {
		return
	}
	if path, ok := s.portPath(""); ok {
		s.on(endpoint).make("fvRsStCEpToPathEp").set("tDn", path.String(), path.from...)
	}
}

func expandIPStatement(s *scope) {
	if !s.value.Get("use_epg_subnet").Bool() && !s.value.Get("ip").Exists() {
		s.fail("a value is required for ip, since use_epg_subnet is false")
	}
	s.applyRow()
}

func upperCaseMAC(s *scope) { s.object.set("mac", strings.ToUpper(s.value.Text()), s.value) }

// refuseSkippedSecurity keeps a security setting that is written from being dropped.
func refuseSkippedSecurity(s *scope) {
	for _, key := range []string{"allow_promiscuous", "forged_transmits", "mac_changes"} {
		if s.value.Bool() && s.outer.value.Get(key).Written() {
			s.fail("%s would not be sent; remove it, or set skip_security_settings to false", key)
		}
	}
}
