package mapping

import (
	"cmp"
	"slices"
	"strings"
)

// groupTemplates gives the DN of each sort of group that a key may name.
var groupTemplates = map[string]string{
	"epg":          "uni/tn-{tenant}/ap-{application_profile}/epg-{endpoint_group}",
	"external_epg": "uni/tn-{tenant}/out-{l3out}/instP-{external_endpoint_group}",
}

// pointAtGroup expands a key that is epg or external_epg, and sets tDn from the keys beside it.
func pointAtGroup(s *scope) {
	needs := "application_profile and endpoint_group"
	if s.value.Text() == "external_epg" {
		needs = "l3out and external_endpoint_group"
	}
	dn, from, complete := s.fill(groupTemplates[s.value.Text()])
	if !s.get("tenant").Exists() {
		needs = "tenant, " + needs
	}
	if !complete {
		s.fail("values are required for %s, since %s is %s", needs, s.value.Key(), s.value.Text())
	}
	s.holder().set("tDn", dn, from...)
}

// sortWords joins a list in alphabetical order, as APIC stores it.
func sortWords(s *scope) {
	object := s.applyRow()
	for _, attribute := range s.rule.Own.attributes {
		object.set(attribute, strings.Join(slices.Sorted(strings.SplitSeq(object.Attributes.Get(attribute), ",")), ","))
	}
}

// expandSPANAnalyser gives a destination group its one destination, which has the group's name.
func expandSPANAnalyser(s *scope) {
	group := s.open()
	group.keys("name", "description")
	group.on(group.make("spanDest={name}/spanRsDestEpg")).keysExcept("name", "description")
}

var severityAttributes = map[string]string{"initial_severity": "initial", "target_severity": "target"}

// expandFaultSeverity falls back on the fault's class, which is where defaults: keeps the severities.
func expandFaultSeverity(s *scope) {
	fault, faultClass := s.applyRow(), s.outer.outer.value
	for key, attribute := range severityAttributes {
		own := s.value.Get(key)
		fault.set(attribute, cmp.Or(own.Text(), faultClass.Get(key).Text(), "inherit"), own)
	}
}

// expandTaggedBridgeDomain keeps the word all from being taken for a name.
func expandTaggedBridgeDomain(s *scope) {
	if s.value.Text() != "all" {
		s.applyRow()
		return
	}
	if !s.get("vrf").Exists() {
		s.fail("give a bridge_domain, or a vrf to tag the address in all of its bridge domains")
	}
	s.object.set("bdName", "*", s.value)
}
