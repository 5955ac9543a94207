package traffic

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/fabric"
)

// Classes are those that a view needs for the analysis.
var Classes = slices.Concat(groupClasses, selectorClasses, labelClasses, []string{
	"fvCtx", "fvBD", "fvRsCtx", "fvRsBd", "fvRsScope", "l3extRsEctx", "fvEPgSelector",
	"fvRsCons", "fvRsProv", "fvRsConsIf", "fvRsIntraEpg", "fvRsProtBy", "fvRsSecInherited",
	"vzAny", "vzRsAnyToCons", "vzRsAnyToProv", "vzRsAnyToConsIf", "vzCPIf", "vzRsIf",
	"vzBrCP", "vzSubj", "vzInTerm", "vzOutTerm", "vzRsSubjFiltAtt", "vzRsFiltAtt", "vzRsSubjGraphAtt", "vzRsInTermGraphAtt", "vzRsOutTermGraphAtt",
	"vzTaboo", "vzTSubj", "vzRsDenyRule", "vzFilter", "vzEntry",
})

var (
	groupClasses = []string{"fvAEPg", "fvESg", externalClass}
	// selectorClasses decide by address or tag which endpoints a group has.
	selectorClasses = []string{"fvEPSelector", "fvTagSelector", "fvExternalSubnetSelector", "l3extSubnet"}
	labelClasses    = []string{"vzProvLbl", "vzConsLbl", "vzProvSubjLbl", "vzConsSubjLbl"}
)

const externalClass = "l3extInstP"

// membership ties a group or a vzAny to a contract.
type membership struct {
	*contract
	via string
}

// side is what a group or a vzAny consumes and provides.
type side struct {
	consumes, provides []membership
	labelled           bool
}

type vrf struct {
	side
	dn                    string
	unenforced, preferred bool
	groups                []*group
	// base has the rules from any group to any other.
	base        []ruleSet
	fingerprint string
}

// group is an EPG, an ESG or an external EPG. One that an ESG selects is a copy of that ESG under its own DN.
type group struct {
	side
	dn, identity, class string
	tenant, profile     string
	vrf                 *vrf
	preferred, isolated bool
	// outbound and inbound are its rules with its VRF's vzAny.
	intra, taboos, outbound, inbound []ruleSet
	// selectors pick its endpoints, and rests lists what places it in its VRF and its groups.
	selectors, rests []string
	fingerprint      string
}

// Policy is a fabric's groups and contracts at one moment.
type Policy struct {
	view      *fabric.View
	groups    map[string]*group
	vrfs      map[string]*vrf
	contracts map[string]*contract
}

// Read leaves out a group that is shut or in no VRF, since it carries nothing.
func Read(v *fabric.View) *Policy {
	p := &Policy{view: v, groups: map[string]*group{}, vrfs: map[string]*vrf{}, contracts: map[string]*contract{}}
	for _, object := range v.Of("fvCtx") {
		p.addVRF(object)
	}
	for _, object := range v.Of(groupClasses...) {
		if home := p.vrfs[v.VRFOf(object.DN)]; home != nil && object.Attributes.Get("shutdown") != "yes" {
			p.groups[object.DN] = p.readGroup(object, home)
		}
	}
	for _, selector := range v.Of("fvEPgSelector") {
		esg, epg := p.groups[class.ParentDN(selector.DN)], p.groups[selector.Attributes.Get("matchEpgDn")]
		if esg != nil && epg != nil && esg.vrf == epg.vrf {
			selected := *esg
			selected.dn, selected.rests = epg.dn, slices.Concat([]string{selector.DN}, esg.rests, epg.rests)
			p.groups[epg.dn] = &selected
		}
	}
	for _, dn := range slices.Sorted(maps.Keys(p.groups)) {
		g := p.groups[dn]
		g.vrf.groups = append(g.vrf.groups, g)
		for _, m := range g.consumes {
			m.consumers = append(m.consumers, g)
		}
		for _, m := range g.provides {
			m.providers = append(m.providers, g)
		}
	}
	return p
}

func (p *Policy) addVRF(object *api.Object) {
	all := object.DN + "/any"
	home := &vrf{
		dn: object.DN, side: p.readSide(all), unenforced: object.Attributes.Get("pcEnfPref") == "unenforced",
		preferred: p.view.Get(all, "prefGrMemb") == "enabled",
	}
	home.base = between(home.side, home.side, anyToAnyPriorities, nil)
	home.fingerprint = fmt.Sprint(home.unenforced, home.preferred, fingerprintOf(home.base))
	for _, m := range home.consumes {
		m.anyConsumers = append(m.anyConsumers, home)
	}
	p.vrfs[object.DN] = home
}

func (p *Policy) contract(dn string) *contract {
	if p.contracts[dn] == nil && p.view.Has(dn) {
		p.contracts[dn] = readContract(p.view, dn)
	}
	return p.contracts[dn]
}

// memberships resolves the relations of some classes. One whose contract is missing does nothing.
func (p *Policy) memberships(holder string, classes ...string) (found []membership) {
	for _, link := range p.view.Below(holder, classes...) {
		var dn string
		switch a := link.Attributes; {
		case a.Get("tnVzCPIfName") != "":
			dn = p.view.Get(p.view.Named(holder, "cif-", a.Get("tnVzCPIfName"))+"/rsif", "tDn")
		case a.Get("tnVzTabooName") != "":
			dn = p.view.Named(holder, "taboo-", a.Get("tnVzTabooName"))
		default:
			dn = p.view.Named(holder, "brc-", a.Get("tnVzBrCPName"))
		}
		if c := p.contract(dn); c != nil {
			found = append(found, membership{c, link.DN})
		}
	}
	return found
}

func (p *Policy) readSide(holder string) side {
	s := side{
		consumes: p.memberships(holder, "fvRsCons", "fvRsConsIf", "vzRsAnyToCons", "vzRsAnyToConsIf"),
		provides: p.memberships(holder, "fvRsProv", "vzRsAnyToProv"),
		labelled: len(p.view.Below(holder, labelClasses...)) > 0,
	}
	slices.SortFunc(s.consumes, byContract)
	slices.SortFunc(s.provides, byContract)
	return s
}

func byContract(a, b membership) int { return strings.Compare(a.dn, b.dn) }

func (p *Policy) readGroup(object *api.Object, home *vrf) *group {
	v, dn := p.view, object.DN
	g := &group{
		side: p.readSide(dn), dn: dn, identity: dn, class: object.Class, tenant: class.TenantOf(dn), vrf: home,
		preferred: object.Attributes.Get("prefGrMemb") == "include", isolated: object.Attributes.Get("pcEnfPref") == "enforced",
		rests: []string{dn + "/rsbd", v.BridgeDomainOf(dn) + "/rsctx", dn + "/rsscope", class.L3OutOf(dn) + "/rsectx", dn},
	}
	if object.Class != externalClass {
		g.profile = class.ParentDN(dn)
	}
	for _, link := range v.Below(dn, "fvRsSecInherited") {
		master := p.readSide(link.Attributes.Get("tDn"))
		g.consumes, g.provides, g.rests = append(g.consumes, master.consumes...), append(g.provides, master.provides...), slices.Insert(g.rests, 0, link.DN)
		slices.SortFunc(g.consumes, byContract)
		slices.SortFunc(g.provides, byContract)
	}
	for _, m := range p.memberships(dn, "fvRsIntraEpg") {
		g.isolated = true
		g.intra = append(g.intra, ruleSet{rules: slices.Concat(m.forward, m.backward), priorities: [2]int{intraGroupPriority, intraGroupPriority}, via: [2]string{m.via}})
	}
	for _, m := range p.memberships(dn, "fvRsProtBy") {
		g.taboos = append(g.taboos, ruleSet{rules: m.forward, priorities: [2]int{tabooPriority, tabooPriority}, via: [2]string{m.via}})
	}
	for _, selector := range v.Below(dn, selectorClasses...) {
		if scope, given := selector.Attributes.Lookup("scope"); !given || strings.Contains(scope, "import-security") {
			g.selectors = append(g.selectors, selector.DN)
		}
	}
	toAny, fromAny := toAnyPriorities, fromAnyPriorities
	if g.class == "fvESg" {
		toAny, fromAny = sharedAnyPriorities, sharedAnyPriorities
	}
	g.outbound, g.inbound = between(g.side, home.side, toAny, nil), between(home.side, g.side, fromAny, nil)
	g.fingerprint = g.describe()
	return g
}

// describe gives a text that is equal for two states of a group that do the same.
func (g *group) describe() string {
	text := fmt.Append(nil, g.identity, g.vrf.dn, g.preferred, g.isolated, g.labelled, g.selectors)
	for _, sets := range [][]ruleSet{g.intra, g.taboos, g.outbound, g.inbound} {
		text = append(append(text, fingerprintOf(sets)...), '|')
	}
	for _, memberships := range [][]membership{g.consumes, g.provides} {
		for _, m := range memberships {
			text = append(text, m.dn...)
		}
		text = append(text, '|')
	}
	return string(text)
}

func fingerprintOf(sets []ruleSet) string {
	var text []byte
	for _, set := range sets {
		for _, r := range set.rules {
			text = fmt.Append(text, r.match, r.verdict, r.movable, set.priorities, set.doubtful)
		}
	}
	return string(text)
}

// between gives the rules for packets from one side to another, by the contracts that they share and that pass the test.
func between(from, to side, priorities [2]int, applies func(*contract) bool) (sets []ruleSet) {
	add := func(own, others []membership, rules func(*contract) []rule) {
		// A vzAny may have thousands, so the shorter list is the one to walk.
		if len(own) > len(others) {
			own, others = others, own
		}
		for _, m := range own {
			if at, shared := slices.BinarySearchFunc(others, m, byContract); shared && (applies == nil || applies(m.contract)) {
				sets = append(sets, ruleSet{rules(m.contract), priorities, from.labelled || to.labelled || m.labelled, [2]string{m.via, others[at].via}})
			}
		}
	}
	add(from.consumes, to.provides, func(c *contract) []rule { return c.forward })
	add(from.provides, to.consumes, func(c *contract) []rule { return c.backward })
	return sets
}
