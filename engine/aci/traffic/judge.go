package traffic

import (
	"slices"

	"github.com/nacconverge/nacconverge/engine"
)

// way is one direction between two groups. Either is nil if it does not exist.
type way struct {
	from, to *group
	// own has the rules that are for these two alone, and within is set if they are one group to the fabric.
	own    []ruleSet
	within bool
}

func newWay(from, to *group) way {
	w := way{from: from, to: to}
	if from == nil || to == nil {
		return w
	}
	if w.within = from.identity == to.identity; w.within {
		w.own = from.intra
		return w
	}
	w.own = between(from.side, to.side, pairPriorities, func(c *contract) bool { return c.pairs(from, to) })
	// APIC does not let an ESG and an EPG share a contract.
	if from.class != to.class && from.class != externalClass && to.class != externalClass {
		for i := range w.own {
			w.own[i].doubtful = true
		}
	}
	if from.vrf != to.vrf {
		// Across VRFs, a vzAny may only consume.
		shared := func(c *contract) bool { return c.scope == "global" || c.scope == "tenant" && from.tenant == to.tenant }
		w.own = slices.Concat(w.own,
			between(side{consumes: from.vrf.consumes}, to.side, sharedAnyPriorities, shared),
			between(from.side, side{consumes: to.vrf.consumes}, sharedAnyPriorities, shared))
	}
	return w
}

func (w way) decide(p packet) decision {
	d, from, to := implicitDeny, w.from, w.to
	if from == nil || to == nil {
		return d
	}
	home := from.vrf
	if home == to.vrf && home.unenforced {
		return settled(0, Permitted, home.dn)
	}
	d.offerSets(p, w.own...)
	switch {
	case w.within && from.isolated:
		d.offer(settled(isolationPriority, Denied, from.identity))
	case w.within:
		d.offer(settled(sameGroupPriority, Permitted, from.identity))
	}
	if d.offerSets(p, to.taboos...); home != to.vrf {
		return d
	}
	d.offerSets(p, from.outbound...)
	d.offerSets(p, to.inbound...)
	d.offerSets(p, home.base...)
	switch {
	case home.preferred && from.preferred && to.preferred:
		d.offer(settled(preferredPriority, Permitted, home.dn+"/any"))
	case home.preferred:
		d.offer(settled(notPreferredPriority, Denied, home.dn+"/any"))
	}
	return d
}

// connection is both directions between two groups, at one moment.
type connection struct{ there, back way }

func connect(from, to *group) connection { return connection{newWay(from, to), newWay(to, from)} }

// asStrangers leaves out what is for these two alone.
func asStrangers(from, to *group) connection {
	return connection{way{from: from, to: to}, way{from: to, to: from}}
}

// judge demands the way back too for TCP, which cannot work without it.
func (c connection) judge(protocol string, port int) decision {
	d := c.there.decide(packet{protocol, port, false})
	if protocol != tcp || d.verdict == Denied {
		return d
	}
	if reply := c.back.decide(packet{protocol, port, true}); reply.verdict < d.verdict {
		reply.rests = append(slices.Clip(reply.rests), d.rests...)
		return reply
	}
	return d
}

// rules lists all that can decide the connection.
func (c connection) rules() (sets []ruleSet) {
	for _, w := range []way{c.there, c.back} {
		if w.from != nil && w.to != nil {
			sets = slices.Concat(sets, w.own, w.from.outbound, w.to.inbound, w.to.taboos, w.from.vrf.base)
		}
	}
	return sets
}

// outcome is what a change does to some traffic. The zero value is nothing.
type outcome struct {
	change engine.FlowChange
	note   string
}

// pair is a connection before and after a change.
type pair struct{ before, after connection }

func (p pair) outcome(protocol string, port int) outcome {
	was, is := p.before.judge(protocol, port).verdict, p.after.judge(protocol, port).verdict

	switch {
	case was == is && was != Denied:
		return p.doubt()
	case was == is:
		return outcome{}
	case was == Undecided || is == Undecided:
		return outcome{engine.Unknown, "a rule applies that converge cannot decide"}
	case is == Denied:
		return outcome{engine.Lost, was.note()}
	case was == Denied:
		return outcome{engine.Gained, is.note()}
	case is == ThroughDevice:
		return outcome{engine.Unknown, "it now goes " + engine.ThroughDevice}
	}
	return outcome{engine.Unknown, "it no longer goes " + engine.ThroughDevice}
}

// doubt covers what the contracts alone do not show, for traffic that they allow before and after.
func (p pair) doubt() outcome {
	was, is := p.before.there, p.after.there
	switch {
	case was.from == was.to:
	case (was.from.vrf == was.to.vrf) != (is.from.vrf == is.to.vrf):
		return outcome{engine.Unknown, "the groups' VRFs change, so it depends on leaked routes"}
	case reselected(was.from, is.from) || reselected(was.to, is.to):
		return outcome{engine.Unknown, "a group's selectors or subnets change"}
	}
	return outcome{}
}

func reselected(was, is *group) bool {
	return was != nil && is != nil && was.identity == is.identity && !slices.Equal(was.selectors, is.selectors)
}

func (v Verdict) note() string {
	if v == ThroughDevice {
		return engine.ThroughDevice
	}
	return ""
}
