package traffic_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/fabric"
	"github.com/nacconverge/nacconverge/engine/aci/traffic"
)

// A made-up fabric, and a reference that judges it one packet at a time. It shares nothing with the analysis.

type entry struct {
	protocol    string // "" matches everything
	first, last int    // 0 for any port
	deny        bool
}

type contract struct {
	scope         string
	entries       []entry
	graph, oneWay bool
}

type side struct{ consumes, provides [contracts]bool }

type group struct {
	side
	exists, preferred, isolated bool
	vrf, master, taboo          int // the last two are -1 for none
}

type vrf struct {
	side
	unenforced, preferred bool
}

const (
	groups    = 6
	contracts = 4
)

type madeUp struct {
	groups    [groups]group
	vrfs      [2]vrf
	contracts [contracts]contract
}

func groupDN(i int) string { return fmt.Sprintf("uni/tn-t/ap-a%d/epg-g%d", i%2, i) }
func anyDN(i int) string   { return fmt.Sprintf("uni/tn-t/ctx-v%d/any", i) }

func (f *madeUp) mutate(r *rand.Rand) {
	oneIn := func(n int) bool { return r.IntN(n) == 0 }
	g, v, k := &f.groups[r.IntN(groups)], &f.vrfs[r.IntN(2)], r.IntN(contracts)
	switch r.IntN(16) {
	case 0:
		g.exists = !g.exists
	case 1:
		g.vrf = r.IntN(2)
	case 2:
		g.preferred, v.preferred = !g.preferred, !oneIn(3)
	case 3:
		g.isolated, v.unenforced = oneIn(2), oneIn(4)
	case 4:
		g.master, g.taboo = r.IntN(groups+1)-1, r.IntN(5)-1
	case 5:
		v.consumes[k] = !v.consumes[k]
	case 6:
		v.provides[k] = !v.provides[k] && oneIn(2)
	case 7, 8, 9:
		g.consumes[k] = !g.consumes[k]
	case 10, 11, 12:
		g.provides[k] = !g.provides[k]
	default:
		c := contract{scope: []string{"context", "context", "tenant", "global", "application-profile"}[r.IntN(5)], graph: oneIn(6), oneWay: oneIn(8)}
		for range 1 + r.IntN(2) {
			e := entry{protocol: []string{"", "icmp", "udp", "tcp", "tcp"}[r.IntN(5)], deny: oneIn(4)}
			if (e.protocol == "tcp" || e.protocol == "udp") && !oneIn(4) {
				e.first = 100 + r.IntN(3)
				e.last = e.first + r.IntN(2)
			}
			c.entries = append(c.entries, e)
		}
		f.contracts[k] = c
	}
}

func randomFabric(r *rand.Rand) (f madeUp) {
	for i := range f.groups {
		f.groups[i] = group{exists: true, master: -1, taboo: -1, vrf: r.IntN(4) / 3}
	}
	for range 30 {
		f.mutate(r)
	}
	return f
}

// objects collects a fabric's objects, with attributes as name, value pairs.
type objects []api.Object

func (o *objects) add(class, dn string, pairs ...string) {
	attributes := map[string]string{}
	for pair := range slices.Chunk(pairs, 2) {
		attributes[pair[0]] = pair[1]
	}
	*o = append(*o, api.Object{Class: class, DN: dn, Attributes: engine.Attributes(attributes).Values()})
}

func (o objects) policy() *traffic.Policy { return traffic.Read(fabric.NewView(o)) }

func either(choice bool, yes, no string) string {
	if choice {
		return yes
	}
	return no
}

func (o *objects) addSide(dn string, s side, consumer, provider string) {
	for k := range contracts {
		if name := fmt.Sprint("c", k); s.consumes[k] {
			o.add(consumer, dn+"/rscons-"+name, "tnVzBrCPName", name)
		}
		if name := fmt.Sprint("c", k); s.provides[k] {
			o.add(provider, dn+"/rsprov-"+name, "tnVzBrCPName", name)
		}
	}
}

func (o *objects) addFilter(name string, e entry) {
	o.add("vzFilter", "uni/tn-t/flt-"+name)
	o.add("vzEntry", "uni/tn-t/flt-"+name+"/e-e", "etherT", either(e.protocol == "", "unspecified", "ip"), "prot", e.protocol,
		"dFromPort", strconv.Itoa(e.first), "dToPort", strconv.Itoa(e.last))
}

func (o *objects) addContract(name string, c contract) {
	dn := "uni/tn-t/brc-" + name
	o.add("vzBrCP", dn, "scope", c.scope)
	o.add("vzSubj", dn+"/subj-s", "revFltPorts", "yes")
	if c.graph {
		o.add("vzRsSubjGraphAtt", dn+"/subj-s/rsSubjGraphAtt", "tnVnsAbsGraphName", "firewall")
	}
	for i, e := range c.entries {
		filter := fmt.Sprint(name, "-", i)
		o.addFilter(filter, e)
		o.add(either(c.oneWay, "vzRsFiltAtt", "vzRsSubjFiltAtt"), dn+either(c.oneWay, "/subj-s/intmnl/rs-", "/subj-s/rs-")+filter,
			"tnVzFilterName", filter, "action", either(e.deny, "deny", "permit"))
	}
}

func (o *objects) addVRF(i int, v vrf) {
	name := fmt.Sprint("v", i)
	o.add("fvCtx", "uni/tn-t/ctx-"+name, "pcEnfPref", either(v.unenforced, "unenforced", "enforced"))
	o.add("vzAny", anyDN(i), "prefGrMemb", either(v.preferred, "enabled", "disabled"))
	o.addSide(anyDN(i), v.side, "vzRsAnyToCons", "vzRsAnyToProv")
	o.add("fvBD", "uni/tn-t/BD-"+name)
	o.add("fvRsCtx", "uni/tn-t/BD-"+name+"/rsctx", "tnFvCtxName", name)
}

func (o *objects) addGroup(i int, g group) {
	dn := groupDN(i)
	o.add("fvAEPg", dn, "prefGrMemb", either(g.preferred, "include", "exclude"), "pcEnfPref", either(g.isolated, "enforced", "unenforced"))
	o.add("fvRsBd", dn+"/rsbd", "tnFvBDName", fmt.Sprint("v", g.vrf))
	o.addSide(dn, g.side, "fvRsCons", "fvRsProv")
	if g.master >= 0 {
		o.add("fvRsSecInherited", dn+"/rssecInherited-x", "tDn", groupDN(g.master))
	}
	if name := fmt.Sprint("no-", i); g.taboo >= 0 {
		o.addFilter(name, entry{"tcp", 100 + g.taboo, 100 + g.taboo, true})
		o.add("vzTaboo", "uni/tn-t/taboo-"+name)
		o.add("vzTSubj", "uni/tn-t/taboo-"+name+"/tsubj-s")
		o.add("vzRsDenyRule", "uni/tn-t/taboo-"+name+"/tsubj-s/rs", "tnVzFilterName", name)
		o.add("fvRsProtBy", dn+"/rsprotBy", "tnVzTabooName", name)
	}
}

func (f *madeUp) objects() (o objects) {
	for i, v := range f.vrfs {
		o.addVRF(i, v)
	}
	for k, c := range f.contracts {
		o.addContract(fmt.Sprint("c", k), c)
	}
	for i, g := range f.groups {
		if g.exists {
			o.addGroup(i, g)
		}
	}
	return o
}

func (f *madeUp) sideOf(i int) side {
	s := f.groups[i].side
	if m := f.groups[i].master; m >= 0 && f.groups[m].exists {
		for k := range contracts {
			s.consumes[k], s.provides[k] = s.consumes[k] || f.groups[m].consumes[k], s.provides[k] || f.groups[m].provides[k]
		}
	}
	return s
}

const clientPort = 50000

// forward is what a leaf does with one packet.
func (f *madeUp) forward(from, to int, protocol string, source, destination int) string {
	a, b := f.groups[from], f.groups[to]
	together := a.vrf == b.vrf
	home := f.vrfs[a.vrf]
	switch {
	case together && home.unenforced:
		return "permit"
	case from == to:
		return either(a.isolated, "deny", "permit")
	}
	type candidate struct {
		priority, order int
		action          string
	}
	rules := []candidate{{99, 0, "deny"}}
	if b.taboo >= 0 && protocol == "tcp" && destination == 100+b.taboo {
		rules = append(rules, candidate{5, 0, "deny"})
	}
	if together && home.preferred && a.preferred && b.preferred {
		rules = append(rules, candidate{20, 0, "permit"})
	} else if together && home.preferred {
		rules = append(rules, candidate{18, 0, "deny"})
	}
	for k, c := range f.contracts {
		program := func(sender, receiver side, specific, everything int) {
			for _, e := range c.entries {
				for _, asConsumer := range []bool{true, false} {
					port, bound := destination, sender.consumes[k] && receiver.provides[k]
					if !asConsumer {
						port, bound = source, sender.provides[k] && receiver.consumes[k] && !c.oneWay
					}
					if !bound || e.protocol != "" && e.protocol != protocol || e.first != 0 && (port < e.first || port > e.last) {
						continue
					}
					rule := candidate{specific, 40, either(c.graph, "device", "permit")}
					switch {
					case e.protocol == "":
						rule.priority, rule.order = everything, 50
					case e.first != 0 && asConsumer:
						rule.order = 20
					case e.first != 0:
						rule.order = 30
					}
					if e.deny {
						rule.order, rule.action = 0, "deny"
					} else if c.graph {
						rule.order--
					}
					rules = append(rules, rule)
				}
			}
		}
		wide := c.scope == "global" || c.scope == "tenant"
		if wide || c.scope == "application-profile" && from%2 == to%2 || (c.scope == "context" || c.scope == "") && together {
			program(f.sideOf(from), f.sideOf(to), 7, 9)
		}
		if together {
			program(f.sideOf(from), home.side, 13, 15)
			program(home.side, f.sideOf(to), 14, 16)
			program(home.side, home.side, 17, 21)
		} else if wide {
			program(side{consumes: home.consumes}, f.sideOf(to), 10, 11)
			program(f.sideOf(from), side{consumes: f.vrfs[b.vrf].consumes}, 10, 11)
		}
	}
	return slices.MinFunc(rules, func(x, y candidate) int { return x.priority*100 + x.order - y.priority*100 - y.order }).action
}

func (f *madeUp) connects(from, to int, protocol string, port int) string {
	if !f.groups[from].exists || !f.groups[to].exists {
		return "deny"
	}
	there := f.forward(from, to, protocol, clientPort, port)
	if back := f.forward(to, from, protocol, port, clientPort); protocol == "tcp" && there != "deny" && back != "permit" {
		return back
	}
	return there
}

func expected(before, after *madeUp, from, to int, protocol string, port int) engine.FlowChange {
	was, is := before.connects(from, to, protocol, port), after.connects(from, to, protocol, port)
	together := func(f *madeUp) bool { return f.groups[from].vrf == f.groups[to].vrf }
	switch {
	case from == to && (!before.groups[from].exists || !after.groups[from].exists):
		return ""
	case was == is && (was == "deny" || together(before) == together(after)):
		return ""
	case is == "deny":
		return engine.Lost
	case was == "deny":
		return engine.Gained
	}
	return engine.Unknown
}

// between keeps the flows from one group to another, reading a vzAny as all of its groups.
func between(flows []traffic.Flow, all map[string]*engine.Group, from, to string) []traffic.Flow {
	holds := func(ends engine.Ends) bool {
		is := func(end, dn string) bool {
			return end == dn || from != to && all[dn] != nil && slices.Contains(all[dn].Any, end)
		}
		return is(ends.From, from) && is(ends.To, to)
	}
	return slices.DeleteFunc(slices.Clone(flows), func(flow traffic.Flow) bool { return !holds(flow.Ends) || slices.ContainsFunc(flow.Except, holds) })
}

// reported lists what some flows say of one port.
func reported(flows []traffic.Flow, protocol string, port int) (changes []engine.FlowChange) {
	for _, flow := range flows {
		low, high, isRange := strings.Cut(flow.Ports, "-")
		first, _ := strconv.Atoi(low)
		last, _ := strconv.Atoi(either(isRange, high, low))
		if (flow.Protocol == "any" || flow.Protocol == protocol) && (flow.Ports == "any" || first <= port && port <= last) {
			changes = append(changes, flow.Change)
		}
	}
	return slices.Compact(changes)
}

func TestTheAnalysisAgreesWithAReferenceThatJudgesOnePacketAtATime(t *testing.T) {
	seen := map[engine.FlowChange]int{}
	for seed := range uint64(3000) {
		r := rand.New(rand.NewPCG(seed, 0))
		before := randomFabric(r)
		after := before
		for range 1 + r.IntN(3) {
			after.mutate(r)
		}
		was, is := before.objects().policy(), after.objects().policy()
		flows, all := traffic.Diff(was, is), traffic.Groups(was, is)
		for pair := range groups * groups {
			from, to := pair/groups, pair%groups
			theirs := between(flows, all, groupDN(from), groupDN(to))
			for protocol, ports := range map[string][]int{"tcp": {99, 100, 101, 102, 103, 104}, "udp": {100, 102, 104}, "icmp": {1}, "other": {1}} {
				for _, port := range ports {
					want, got := expected(&before, &after, from, to, protocol, port), reported(theirs, protocol, port)
					if seen[want]++; want == "" && got != nil || want != "" && !slices.Equal(got, []engine.FlowChange{want}) {
						t.Fatalf("seed %d: %d to %d on %s/%d is %q, want %q\n%+v\n%+v\n%s", seed, from, to, protocol, port, got, want, before, after, lines(flows))
					}
				}
			}
		}
	}
	if min(seen[engine.Lost], seen[engine.Gained], seen[engine.Unknown]) < 1000 {
		t.Errorf("the changes are too tame: %v", seen)
	}
}

func lines(flows []traffic.Flow) string {
	var lines []string
	for _, f := range flows {
		line := fmt.Sprintf("%s %s -> %s %s/%s", f.Change, traffic.NameOf(f.From), traffic.NameOf(f.To), f.Protocol, f.Ports)
		if f.Except != nil {
			line += fmt.Sprintf(" except %d", len(f.Except))
		}
		lines = append(lines, strings.TrimSpace(line+" "+f.Note))
	}
	return strings.Join(lines, "\n")
}
