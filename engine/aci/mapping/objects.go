package mapping

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema"
)

// listObjects keeps apic.objects for last, since its items build on whatever the keys have made.
func listObjects(s *scope) { s.listed = s.value.Items() }

// addListed adds the items of apic.objects, parents first.
func (b *builder) addListed(items []schema.Value) {
	slices.SortStableFunc(items, func(x, y schema.Value) int { return strings.Compare(x.Get("dn").Text(), y.Get("dn").Text()) })
	for _, item := range items {
		kind, dn := item.Get("class").Text(), item.Get("dn").Text()
		o := &mo{
			Object: &engine.Object{Kind: kind, Attributes: engine.NewValues(0), Path: item.Path(), Source: item.Pos(), Stage: stageOf(kind, dn)},
			facts:  b.classes.Learn(kind), dn: dn, asked: true,
		}
		for attribute, value := range item.Get("attributes").Fields() {
			if o.facts.MayBeSecret(attribute) {
				value.MarkSecret()
			}
			o.set(attribute, value.Text(), value)
		}
		if b.checkListed(o, item) {
			b.addListedObject(o)
		}
	}
}

func (b *builder) checkListed(o *mo, item schema.Value) bool {
	known := len(b.problems)
	_, rn := class.SplitDN(o.dn)
	form := &class.Facts{RN: o.facts.GeneralRN()}
	naming, fits := form.ParseRN(rn)
	switch made := b.ByID[o.dn]; {
	case b.classes.HoldsSecretName(o.dn):
		// The item's path would show the secret.
		b.problems = append(b.problems, schema.Problem{Pos: o.Source, Message: "this DN holds an SNMP community; give it as a key, so that it stays hidden"})
	case class.ParentDN(o.dn+"/next") != o.dn || strings.Count(o.dn, "[") != strings.Count(o.dn, "]") || hasEmptyRN(o.dn):
		b.problems.Add(item.Get("dn"), "this DN has an unmatched bracket or an empty part")
	case made != nil && made.Kind != o.Kind:
		b.problems.Add(item.Get("class"), "%s makes this DN with the class %s", made.Source, made.Kind)
	case made != nil && made.Unmanaged:
		b.problems.Add(item, "%s leaves this object alone, with managed: false", made.Source)
	case form.RN != "" && !fits:
		b.problems.Add(item.Get("dn"), "the DN of a %s ends in %s", o.Kind, form.RN)
	}
	for _, input := range o.Inputs {
		switch name, names := naming[input.Attribute]; {
		case slices.Contains([]string{"dn", "rn", "status", "childAction"}, input.Attribute) || !isAttributeName(input.Attribute):
			b.problems.Add(input.From, "this is not an attribute that a model can set")
		case fits && names && !b.classes.Kind(o.Kind).Equal(input.Attribute, name, input.From.Text()):
			b.problems.Add(input.From, "the DN says that %s is %q", input.Attribute, name)
		}
	}
	return len(b.problems) == known
}

func hasEmptyRN(dn string) bool {
	for ; dn != ""; dn = class.ParentDN(dn) {
		if _, rn := class.SplitDN(dn); strings.Trim(rn, ". ") == "" {
			return true
		}
	}
	return false
}

func isAttributeName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, notInNames) && !strings.ContainsAny(name, ".:-")
}

func (b *builder) addListedObject(o *mo) {
	if made := b.ByID[o.dn]; made != nil {
		// What no key was written for gives way. A value that two places state must agree.
		for attribute := range o.Attributes.All {
			feeds := func(input engine.Input) bool { return input.Attribute == attribute }
			if chosenFor(made, attribute) == nil {
				made.Attributes.Delete(attribute)
				made.Inputs = slices.DeleteFunc(made.Inputs, feeds)
			}
		}
	}
	if above := b.ByID[class.NearestAbove(o.dn, b.ByID)]; above != nil {
		o.Switch = above.Switch
	}
	if target := o.Attributes.Get("tDn"); target != "" {
		o.After = append(o.After, target)
	}
	// A write would make a missing tenant in passing, and nothing would ever remove it.
	if tenant := class.TenantOf(o.dn); tenant != "" && tenant != o.dn && b.ByID[tenant] == nil {
		o.Refs = append(o.Refs, engine.Ref{Kind: "fvTenant", Candidates: []string{tenant}})
	}
	b.add(o, o.dn)
}

// chosenFor lists the keys that the user gave for an attribute.
func chosenFor(object *engine.Object, attribute string) (keys []schema.Value) {
	for _, input := range object.Inputs {
		if input.Attribute == attribute && Chosen(input.From) {
			keys = append(keys, input.From)
		}
	}
	return keys
}

// stageOf is the earliest stage of an object that no row places. Its parent and targets may move it later.
func stageOf(kind, dn string) string {
	under := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(dn+"/", prefix) })
	}
	switch {
	case under("uni/tn-mgmt/", "uni/userext/", "uni/fabric/comm-", "uni/fabric/podprof-", "uni/fabric/funcprof/podpgrp-", "uni/fabric/connectivityPrefs/"):
		return StageAdminAccess
	case under("uni/tn-"):
		return cmp.Or(map[string]string{"fvESg": StageESG, "rtctrlSetPolicyTag": StagePostESG}[kind], StageTenants)
	case under("uni/fabric/", "uni/controller/"):
		return StageFabric
	}
	return StageAccess
}
