package traffic

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/fabric"
)

// Flow is a line of the difference, with the objects that it rests on, the likeliest cause first.
type Flow struct {
	engine.Flow
	Rests []string
}

// Diff returns the flows that differ between two policies, lost ones first.
func Diff(before, after *Policy) []Flow { return newComparison(before, after, Query{}).run() }

// Query narrows a listing. A nil test passes every group.
type Query struct {
	From, To func(dn string) bool
	// Protocol, if set, is the only one to list, and Port the only one of its ports.
	Protocol string
	Port     int

	byRule bool
}

// List returns what a policy allows, as the flows that are gained over an empty fabric.
func List(p *Policy, query Query) []Flow {
	query.byRule = true
	return newComparison(Read(fabric.NewView(nil)), p, query).run()
}

// Denials lists the pairs of groups that may not use the query's port, each with the rule that stops it. That is "" for the implicit deny.
func Denials(p *Policy, sources, targets []string, query Query) (flows []Flow) {
	if query.Protocol == "" || query.Port == 0 && (query.Protocol == tcp || query.Protocol == udp) {
		return nil
	}
	ports := anyPort
	if query.Port != 0 {
		ports = portRange{query.Port, query.Port}
	}
	for _, from := range sources {
		for _, to := range targets {
			if d := connect(p.groups[from], p.groups[to]).judge(query.Protocol, ports.first); d.verdict == Denied {
				ends := engine.Ends{From: from, To: to}
				flows = append(flows, Flow{Flow: engine.Flow{Change: engine.Lost, Ends: ends, Protocol: query.Protocol, Ports: ports.String(), Rule: d.rule()}})
			}
		}
	}
	return flows
}

// end is a group before and after. Either is nil if it does not exist.
type end struct {
	dn            string
	before, after *group
	changed       bool
}

type line struct {
	engine.Ends
	outcome
	except, rule string
}

type comparison struct {
	before, after *Policy
	query         Query
	protocols     []string
	ends          map[string]*end
	// direct has the pairs with rules of their own that may have changed, by the VRF that they share, or "".
	direct map[string][]directPair
	lines  map[line]*pending
}

type directPair struct {
	from, to *end
	pair
}

// pending is a line whose cells are still being gathered.
type pending struct {
	Flow
	cells cells
}

func newComparison(before, after *Policy, query Query) *comparison {
	c := &comparison{before: before, after: after, query: query, ends: map[string]*end{}, direct: map[string][]directPair{}, lines: map[line]*pending{}}
	named := map[string]bool{tcp: true, udp: true, "icmp": true, otherProtocol: true, cmp.Or(query.Protocol, tcp): true}
	for _, p := range []*Policy{before, after} {
		for dn := range p.groups {
			was, is := before.groups[dn], after.groups[dn]
			// An EPG that stays in one ESG has no flows but the ESG's.
			if selected := (was == nil || was.identity != dn) && (is == nil || is.identity != dn); selected && query.From == nil && query.To == nil &&
				(was == nil || is == nil || was.identity == is.identity) {
				continue
			}
			c.ends[dn] = &end{dn, was, is, was == nil || is == nil || was.fingerprint != is.fingerprint}
		}
		for _, contract := range p.contracts {
			for _, r := range slices.Concat(contract.forward, contract.backward) {
				named[cmp.Or(r.protocol, tcp)] = true
			}
		}
	}
	c.protocols = slices.Sorted(maps.Keys(named))
	return c
}

func (c *comparison) run() (flows []Flow) {
	c.compareDirect()
	c.compareVRFs()
	for _, found := range c.lines {
		for _, cell := range found.cells.joined(c.protocols) {
			flow := found.Flow
			flow.Protocol, flow.Ports = cell.protocol, cell.String()
			if q := c.query; q.Protocol == "" || cell.protocol == "any" || cell.protocol == q.Protocol && (q.Port == 0 || cell.has(q.Port)) {
				flows = append(flows, flow)
			}
		}
	}
	order := map[engine.FlowChange]int{engine.Unknown: 1, engine.Gained: 2}
	slices.SortFunc(flows, func(a, b Flow) int {
		return cmp.Or(order[a.Change]-order[b.Change], cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), cmp.Compare(a.Protocol, b.Protocol),
			len(a.Ports)-len(b.Ports), cmp.Compare(a.Ports, b.Ports))
	})
	return flows
}

func passes(test func(string) bool, e *end) bool { return test == nil || test(e.dn) }

func (c *comparison) vrfChanged(dn string) bool {
	was, is := c.before.vrfs[dn], c.after.vrfs[dn]
	return was == nil || is == nil || was.fingerprint != is.fingerprint
}

// candidates finds the pairs that have rules of their own and may have changed, without walking those that cannot have.
func (c *comparison) candidates() map[[2]*end]bool {
	found := map[[2]*end]bool{}
	cross := func(these, those []*group, all bool) {
		for _, sides := range [][2][]*group{{these, those}, {those, these}} {
			for _, one := range sides[0] {
				a := c.ends[one.dn]
				if a == nil || !all && !a.changed && !c.vrfChanged(one.vrf.dn) {
					continue
				}
				for _, other := range sides[1] {
					if b := c.ends[other.dn]; b != nil && a != b {
						found[[2]*end{a, b}], found[[2]*end{b, a}] = true, true
					}
				}
			}
		}
	}
	for _, p := range []*Policy{c.before, c.after} {
		for dn, contract := range p.contracts {
			was, is := c.before.contracts[dn], c.after.contracts[dn]
			changed := was == nil || is == nil || was.fingerprint != is.fingerprint
			cross(contract.consumers, contract.providers, changed)
			for _, home := range contract.anyConsumers {
				elsewhere := slices.DeleteFunc(slices.Clone(contract.providers), func(g *group) bool { return g.vrf == home })
				if len(elsewhere) > 0 {
					cross(elsewhere, home.groups, true)
				}
			}
		}
		alike := map[string][]*group{}
		for _, g := range p.groups {
			alike[g.identity] = append(alike[g.identity], g)
		}
		for _, groups := range alike {
			cross(groups, groups, false)
		}
	}
	for _, e := range c.ends {
		// A group that comes or goes does not count as gaining or losing itself.
		if asked := c.query.From != nil && c.query.To != nil; asked || e.before != nil && e.after != nil && (e.changed || c.vrfChanged(e.after.vrf.dn)) {
			found[[2]*end{e, e}] = true
		}
	}
	return found
}

// sharedVRF is the one in which two ends are compared as strangers: the one that they shared, or else will share.
func sharedVRF(a, b *end) string {
	switch {
	case a.before != nil && b.before != nil && a.before.vrf == b.before.vrf:
		return a.before.vrf.dn
	case a.after != nil && b.after != nil && a.after.vrf == b.after.vrf:
		return a.after.vrf.dn
	}
	return ""
}

func strangers(from, to *end) pair {
	return pair{asStrangers(from.before, to.before), asStrangers(from.after, to.after)}
}

// compareDirect reports what each pair's own rules make different from what happens to strangers in their place.
func (c *comparison) compareDirect() {
	for ends := range c.candidates() {
		from, to := ends[0], ends[1]
		if !passes(c.query.From, from) || !passes(c.query.To, to) {
			continue
		}
		p, others := pair{connect(from.before, to.before), connect(from.after, to.after)}, strangers(from, to)
		if from != to {
			home := sharedVRF(from, to)
			c.direct[home] = append(c.direct[home], directPair{from, to, p})
		}
		for _, cell := range cellsFor(c.protocols, append(p.before.rules(), p.after.rules()...)) {
			if o := p.outcome(cell.protocol, cell.first); o.change != "" && (from == to || o != others.outcome(cell.protocol, cell.first)) {
				c.add(engine.Ends{From: from.dn, To: to.dn}, nil, o, p, cell)
			}
		}
	}
}

// add puts a cell on a line. The pair is one for which the line holds.
func (c *comparison) add(ends engine.Ends, except []engine.Ends, o outcome, p pair, at cell) {
	key := line{Ends: ends, outcome: o}
	if except != nil {
		key.except = fmt.Sprint(except)
	}
	if c.query.byRule {
		key.rule = p.after.judge(at.protocol, at.first).rule()
	}
	if c.lines[key] == nil {
		was, is := p.before.judge(at.protocol, at.first), p.after.judge(at.protocol, at.first)
		flow := Flow{Flow: engine.Flow{Change: o.change, Ends: ends, Except: except, Note: o.note, Rule: cmp.Or(is.rule(), was.rule())}}
		flow.Rests = slices.Concat(is.via[:], is.rests, was.via[:], was.rests)
		for _, g := range []*group{p.after.there.from, p.after.there.to, p.before.there.from, p.before.there.to} {
			if g != nil {
				flow.Rests = slices.Concat(flow.Rests, g.selectors, g.rests, []string{g.vrf.dn, g.vrf.dn + "/any"})
			}
		}
		c.lines[key] = &pending{Flow: flow}
	}
	c.lines[key].cells = append(c.lines[key].cells, at)
}
