package traffic

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// Groups that share no contract are strangers. What they may do depends on the VRF, and on each one alone. So in
// each cell the groups of a VRF fall into a few kinds, and it is enough to compare one of each kind with one of each.

// mostPairs is how many pairs are listed one by one, where a line for many would need exceptions.
const mostPairs = 400

// standing is all that decides what a group may do with strangers at one moment, in one cell.
type standing struct {
	vrf       *vrf
	preferred bool
	// ranks are those of its best rules, outbound and inbound, for a packet and for its reply.
	ranks [4]int
}

type kind struct {
	before, after standing
	reselected    bool
}

func kindOf(e *end, at *cell) kind {
	return kind{standingOf(e.before, at), standingOf(e.after, at), reselected(e.before, e.after)}
}

// standingOf takes a nil cell for one that none of the group's rules reaches.
func standingOf(g *group, at *cell) standing {
	if g == nil {
		return standing{}
	}
	s := standing{vrf: g.vrf, preferred: g.preferred}
	for i := range s.ranks {
		d := implicitDeny
		if at != nil && i < 2 {
			d.offerSets(packet{at.protocol, at.first, i%2 == 1}, g.outbound...)
		} else if at != nil {
			d.offerSets(packet{at.protocol, at.first, i%2 == 1}, slices.Concat(g.inbound, g.taboos)...)
		}
		s.ranks[i] = d.rank
	}
	return s
}

// rules are those that the group has with strangers.
func (e *end) rules() (sets []ruleSet) {
	for _, g := range []*group{e.before, e.after} {
		if g != nil {
			sets = slices.Concat(sets, g.outbound, g.inbound, g.taboos)
		}
	}
	return sets
}

func (p pair) ownRules() []ruleSet {
	return slices.Concat(p.before.there.own, p.before.back.own, p.after.there.own, p.after.back.own)
}

func (c *comparison) compareVRFs() {
	members := map[string][]*end{}
	for _, dn := range slices.Sorted(maps.Keys(c.ends)) {
		e := c.ends[dn]
		if e.before != nil {
			members[e.before.vrf.dn] = append(members[e.before.vrf.dn], e)
		}
		if e.after != nil && (e.before == nil || e.before.vrf.dn != e.after.vrf.dn) {
			members[e.after.vrf.dn] = append(members[e.after.vrf.dn], e)
		}
	}
	for dn, ends := range members {
		changed := c.vrfChanged(dn) || slices.ContainsFunc(ends, func(e *end) bool { return e.changed })
		if changed && slices.ContainsFunc(ends, (*end).meetsStrangers) {
			(&vrfComparison{comparison: c, dn: dn, members: ends}).run()
		}
	}
}

func (e *end) meetsStrangers() bool {
	return slices.ContainsFunc([]*group{e.before, e.after}, func(g *group) bool {
		return g != nil && (g.vrf.unenforced || g.vrf.preferred || len(g.vrf.base)+len(g.outbound)+len(g.inbound) > 0)
	})
}

// vrfComparison compares the strangers of one VRF. Its members are in it before or after.
type vrfComparison struct {
	*comparison
	dn      string
	members []*end
}

func (v *vrfComparison) run() {
	var sets []ruleSet
	plain, bases := map[kind][]*end{}, map[*vrf]bool{}
	for _, e := range v.members {
		k := kindOf(e, nil)
		sets, plain[k], bases[k.before.vrf], bases[k.after.vrf] = append(sets, e.rules()...), append(plain[k], e), true, true
	}
	for home := range bases {
		if home != nil {
			sets = append(sets, home.base...)
		}
	}
	for _, p := range v.direct[v.dn] {
		sets = append(sets, p.ownRules()...)
	}
	all := cellsFor(v.protocols, sets)
	special, pairs := make([][]*end, len(all)), make([][]directPair, len(all))
	for _, e := range v.members {
		for _, i := range all.reachedBy(e.rules()...) {
			special[i] = append(special[i], e)
		}
	}
	for _, p := range v.direct[v.dn] {
		own := p.ownRules()
		if p.before.there.within || p.after.there.within {
			own = []ruleSet{{rules: make([]rule, 1)}} // Everything inside one group is its own affair.
		}
		for _, i := range all.reachedBy(own...) {
			pairs[i] = append(pairs[i], p)
		}
	}
	for i, at := range all {
		v.compareCell(at, crowdsIn(at, plain, special[i]), pairs[i])
	}
}

// crowd is the groups of one kind: its ends, apart from those that are away in another crowd.
type crowd struct {
	ends []*end
	away map[*end]bool
}

func (c crowd) first() *end {
	if i := slices.IndexFunc(c.ends, func(e *end) bool { return !c.away[e] }); i >= 0 {
		return c.ends[i]
	}
	return nil
}

func crowdsIn(at cell, plain map[kind][]*end, special []*end) (crowds []crowd) {
	away, byKind := make(map[*end]bool, len(special)), map[kind][]*end{}
	for _, e := range special {
		k := kindOf(e, &at)
		away[e], byKind[k] = true, append(byKind[k], e)
	}
	for _, ends := range byKind {
		crowds = append(crowds, crowd{ends: ends})
	}
	for _, ends := range plain {
		if rest := (crowd{ends, away}); rest.first() != nil {
			crowds = append(crowds, rest)
		}
	}
	slices.SortFunc(crowds, func(a, b crowd) int { return strings.Compare(a.first().dn, b.first().dn) })
	return crowds
}

func (v *vrfComparison) compareCell(at cell, crowds []crowd, pairs []directPair) {
	// Crowds whose traffic to the same crowds changes in the same way share their lines.
	type block struct {
		outcome
		targets string
	}
	sources := map[block][]crowd{}
	for _, from := range crowds {
		targets := map[outcome][]byte{}
		for i, to := range crowds {
			a, b := from.first(), to.first()
			if o := strangers(a, b).outcome(at.protocol, at.first); o.change != "" && sharedVRF(a, b) == v.dn {
				if targets[o] == nil {
					targets[o] = make([]byte, len(crowds))
				}
				targets[o][i] = 1
			}
		}
		for o, picked := range targets {
			sources[block{o, string(picked)}] = append(sources[block{o, string(picked)}], from)
		}
	}
	for b, from := range sources {
		var to []crowd
		for i := range crowds {
			if b.targets[i] == 1 {
				to = append(to, crowds[i])
			}
		}
		v.addBlock(at, b.outcome, endsOf(from, v.query.From), endsOf(to, v.query.To), pairs)
	}
}

func endsOf(crowds []crowd, test func(string) bool) map[*end]bool {
	ends := map[*end]bool{}
	for _, c := range crowds {
		for _, e := range c.ends {
			if !c.away[e] && passes(test, e) {
				ends[e] = true
			}
		}
	}
	return ends
}

// addBlock reports that traffic from each of some groups to each of some others changes, in as few lines as are exact.
func (v *vrfComparison) addBlock(at cell, o outcome, from, to map[*end]bool, pairs []directPair) {
	var except []engine.Ends
	for _, p := range pairs {
		if from[p.from] && to[p.to] && p.outcome(at.protocol, at.first) != o {
			except = append(except, engine.Ends{From: p.from.dn, To: p.to.dn})
		}
	}
	sources, targets, all := inOrder(from), inOrder(to), v.dn+"/any"
	if len(from) == 0 || len(to) == 0 || len(from) == 1 && maps.Equal(from, to) {
		return
	}
	fromAll, toAll := v.covers(from, targets), v.covers(to, sources)
	switch size := len(from) * len(to); {
	case size > mostPairs && !fromAll && !toAll && min(len(from), len(to)) > 1:
		for _, e := range v.members {
			if !from[e] {
				except = append(except, engine.Ends{From: e.dn, To: all})
			}
			if !to[e] {
				except = append(except, engine.Ends{From: all, To: e.dn})
			}
		}
		fromAll, toAll = true, true
	case size <= mostPairs && except != nil:
		fromAll, toAll = false, false
	}
	slices.SortFunc(except, func(a, b engine.Ends) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	v.addLines(at, o, listedAs(sources, fromAll, all), listedAs(targets, toAll, all), except)
}

// listed is an end of a line, and some of the groups that it stands for.
type listed struct {
	dn      string
	samples []*end
}

func listedAs(ends []*end, whole bool, all string) (names []listed) {
	if whole {
		return []listed{{all, ends}}
	}
	for i, e := range ends {
		names = append(names, listed{e.dn, ends[i : i+1]})
	}
	return names
}

func (v *vrfComparison) addLines(at cell, o outcome, sources, targets []listed, except []engine.Ends) {
	all, byLine := v.dn+"/any", map[engine.Ends][]engine.Ends{}
	for _, pair := range except {
		line := pair
		if sources[0].dn == all {
			line.From = all
		}
		if targets[0].dn == all {
			line.To = all
		}
		byLine[line] = append(byLine[line], pair)
	}
	for _, from := range sources {
		for _, to := range targets {
			ends := engine.Ends{From: from.dn, To: to.dn}
			if single := from.dn != all && to.dn != all; !single || from.dn != to.dn && byLine[ends] == nil {
				v.add(ends, byLine[ends], o, strangers(from.samples[0], to.samples[len(to.samples)-1]), at)
			}
		}
	}
}

// covers reports whether some ends are all the members, so that the vzAny stands for them. A lone group at the other end need not be one.
func (v *vrfComparison) covers(ends map[*end]bool, others []*end) bool {
	return len(ends) > 1 && (len(ends) == len(v.members) || len(others) == 1 && !ends[others[0]] && len(ends) == len(v.members)-1)
}

func inOrder(ends map[*end]bool) []*end {
	return slices.SortedFunc(maps.Keys(ends), func(a, b *end) int { return strings.Compare(a.dn, b.dn) })
}
