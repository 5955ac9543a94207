package mapping

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema"
)

// APIC lets an L3Out's route map use a set rule that tags an ESG only while that ESG
// exists in the L3Out's VRF. This file checks that chain before APIC has to.

const (
	policyTagRN = "/sptag"
	esgTagRN    = "/sptag/rssetPolicyTagToESg"
	groupTagRN  = "/sptag/rssetPolicyTagToInstP"
	esgVRFRN    = "/rsscope"
	l3outVRFRN  = "/rsectx"
	vrfName     = "tnFvCtxName"
)

// view gives an object's attributes by DN, or nil if there is none.
type view func(dn string) *engine.Values

func (v view) has(dn string) bool { return v(dn) != nil }

// tagUse is one L3Out that reaches an ESG through a route map and a set rule.
type tagUse struct{ l3out, rule, esg string }

// tagUses follows every chain that starts at one of the given objects.
func (v view) tagUses(classes class.Catalogue, byKind map[string][]string) []tagUse {
	importers := map[string][]string{}
	for _, dn := range byKind["bgpRsPeerToProfile"] {
		importers[v(dn).Get("tDn")] = append(importers[v(dn).Get("tDn")], class.L3OutOf(dn))
	}
	var uses []tagUse
	for _, binding := range byKind["rtctrlRsScopeToAttrP"] {
		rule := classes.Resolve("rtctrlAttrP", v(binding).Get("tnRtctrlAttrPName"), binding, v.has)
		esg := v(rule + esgTagRN).Get("tDn")
		if esg == "" {
			continue
		}
		routeMap := class.ParentDN(class.ParentDN(class.ParentDN(binding)))
		for _, l3out := range append(slices.Clone(importers[routeMap]), class.L3OutOf(binding)) {
			if l3out != "" {
				uses = append(uses, tagUse{l3out, rule, esg})
			}
		}
	}
	return uses
}

// IsTagLink reports whether a class ties an L3Out to a set rule.
func IsTagLink(kind string) bool {
	return kind == "rtctrlRsScopeToAttrP" || kind == "bgpRsPeerToProfile"
}

// CheckTags refuses an ESG in another VRF than the L3Out's, once the removed objects
// are gone. Without live objects it refuses only what the model alone proves.
func (e *Expansion) CheckTags(live map[string]*engine.Live, removed map[string]*engine.Record) schema.Problems {
	after := view(func(dn string) *engine.Values {
		if object := e.ByID[dn]; object != nil {
			return object.Attributes
		}
		if found := live[dn]; found != nil && removed[dn] == nil {
			return found.Attributes
		}
		return nil
	})
	links := map[string][]string{}
	for _, object := range e.Objects {
		if IsTagLink(object.Kind) {
			links[object.Kind] = append(links[object.Kind], object.ID)
		}
	}
	for dn, found := range live {
		if IsTagLink(found.Kind) && e.ByID[dn] == nil && removed[dn] == nil {
			links[found.Kind] = append(links[found.Kind], dn)
		}
	}
	var problems schema.Problems
	for _, use := range after.tagUses(e.classes, links) {
		esgVRF, l3outVRF := after(use.esg+esgVRFRN).Get(vrfName), after(use.l3out+l3outVRFRN).Get(vrfName)
		esgHome, l3outHome := e.classes.Resolve("fvCtx", esgVRF, use.esg, after.has), e.classes.Resolve("fvCtx", l3outVRF, use.l3out, after.has)
		apart := esgVRF != l3outVRF || live != nil && esgHome != l3outHome
		culprits := []*engine.Object{e.ByID[use.rule+esgTagRN], e.ByID[use.esg+esgVRFRN], e.ByID[use.l3out+l3outVRFRN], e.ByID[use.l3out]}
		culprits = slices.DeleteFunc(culprits, func(o *engine.Object) bool { return o == nil })
		if apart && esgVRF != "" && l3outVRF != "" && len(culprits) > 0 {
			problems = append(problems, culprits[0].Problem(fmt.Sprintf(
				"the ESG %s is in VRF %s, but the L3Out %s, which tags routes to it, is in VRF %s; APIC needs both in one VRF",
				use.esg, vrfLabel(esgHome, esgVRF), use.l3out, vrfLabel(l3outHome, l3outVRF))))
		}
	}
	return problems
}

func vrfLabel(dn, name string) string {
	if dn == "" {
		return name
	}
	return strings.TrimPrefix(class.TenantOf(dn), "uni/tn-") + "/" + name
}

// MarkStaleTags marks the tags that must be dropped before other writes: one that gets
// another target, and one whose ESG or L3Out moves to another VRF.
func (e *Expansion) MarkStaleTags(live map[string]*engine.Live) {
	before := view(func(dn string) *engine.Values {
		if found := live[dn]; found != nil {
			return found.Attributes
		}
		return nil
	})
	changes := func(dn, attribute string) bool {
		return e.ByID[dn] != nil && live[dn] != nil && e.ByID[dn].Attributes.Get(attribute) != before(dn).Get(attribute)
	}
	links := map[string][]string{}
	for dn, found := range live {
		if IsTagLink(found.Kind) {
			links[found.Kind] = append(links[found.Kind], dn)
		}
		if found.Kind != "rtctrlSetPolicyTag" {
			continue
		}
		rule := class.ParentDN(dn)
		for _, target := range []string{rule + esgTagRN, rule + groupTagRN} {
			if live[target] != nil && (e.ByID[target] == nil || changes(target, "tDn")) {
				found.Replace = "a tag cannot be retargeted in place"
			}
		}
	}
	for _, use := range before.tagUses(e.classes, links) {
		if tag := live[use.rule+policyTagRN]; tag != nil && (changes(use.esg+esgVRFRN, vrfName) || changes(use.l3out+l3outVRFRN, vrfName)) {
			tag.Replace = "the tag must be dropped while its VRF changes"
		}
	}
}
