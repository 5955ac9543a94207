package traffic_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine/aci/traffic"
)

// The groups of the worked examples, and the filters that they use.
const web, app, db = 0, 1, 2

var (
	ssh        = entry{protocol: "tcp", first: 22, last: 22}
	allTCP     = entry{protocol: "tcp"}
	everything = entry{}
)

func denied(e entry) entry { e.deny = true; return e }

func permits(entries ...entry) contract { return contract{entries: entries} }

func redirects(entries ...entry) contract { return contract{entries: entries, graph: true} }

func threeTiers() *madeUp {
	f := &madeUp{}
	for _, i := range []int{web, app, db} {
		f.groups[i] = group{exists: true, master: -1, taboo: -1}
	}
	return f
}

// vzAny stands for the VRF where a group is expected.
const vzAny = -1

func (f *madeUp) bind(k int, c contract, consumer, provider int) {
	sideOf := func(i int) *side {
		if i == vzAny {
			return &f.vrfs[0].side
		}
		return &f.groups[i].side
	}
	f.contracts[k], sideOf(consumer).consumes[k], sideOf(provider).provides[k] = c, true, true
}

func verdictOn(p *traffic.Policy, from, to string, port int) string {
	is := func(dn string) func(string) bool { return func(other string) bool { return other == dn } }
	for _, flow := range traffic.List(p, traffic.Query{From: is(from), To: is(to), Protocol: "tcp", Port: port}) {
		return strings.TrimSpace(string(flow.Change) + " " + flow.Note)
	}
	return "denied"
}

// Each case is one of the priority rules in Cisco's ACI Contract Guide. The verdicts are for web to app, on TCP 22 and 80.
func TestThePrioritiesOfCiscosContractGuide(t *testing.T) {
	const permitted, device = "gained", "gained through a device"
	for name, example := range map[string]struct {
		build     func(*madeUp)
		ssh, http string
	}{
		"EPG to EPG wins over vzAny to vzAny, even with a wider filter": {func(f *madeUp) {
			f.bind(0, permits(ssh), vzAny, vzAny)
			f.bind(1, redirects(everything), web, app)
		}, device, device},
		"a deny through vzAny does not stop a permit between EPGs": {func(f *madeUp) {
			f.bind(0, permits(denied(ssh)), vzAny, vzAny)
			f.bind(1, permits(everything), web, app)
		}, permitted, permitted},
		"a specific filter wins over the default filter": {func(f *madeUp) {
			f.bind(0, permits(ssh, denied(everything)), web, app)
		}, permitted, "denied"},
		"a deny wins within its priority": {func(f *madeUp) {
			f.bind(0, permits(ssh), web, app)
			f.bind(1, permits(denied(allTCP)), web, app)
		}, "denied", "denied"},
		"between permit and redirect, the specific port wins": {func(f *madeUp) {
			f.bind(0, permits(ssh), web, app)
			f.bind(1, redirects(allTCP), web, app)
		}, permitted, device},
		"with one filter, redirect wins": {func(f *madeUp) {
			f.bind(0, permits(ssh), web, app)
			f.bind(1, redirects(ssh), web, app)
		}, device, "denied"},
		"a specific source wins over a specific destination": {func(f *madeUp) {
			f.bind(0, permits(denied(ssh)), web, vzAny)
			f.bind(1, permits(allTCP), vzAny, app)
		}, "denied", permitted},
		"a contract wins over the preferred group": {func(f *madeUp) {
			f.vrfs[0].preferred, f.groups[web].preferred, f.groups[app].preferred = true, true, true
			f.bind(0, permits(denied(ssh)), web, app)
		}, "denied", permitted},
		"a group outside the preferred group needs a contract": {func(f *madeUp) {
			f.vrfs[0].preferred, f.groups[web].preferred = true, true
			f.bind(0, permits(ssh), vzAny, vzAny)
		}, permitted, "denied"},
		"an unenforced VRF ignores contracts": {func(f *madeUp) {
			f.vrfs[0].unenforced = true
			f.bind(0, permits(denied(ssh)), web, app)
		}, permitted, permitted},
	} {
		f := threeTiers()
		example.build(f)
		p := f.objects().policy()
		if onSSH, onHTTP := verdictOn(p, groupDN(web), groupDN(app), 22), verdictOn(p, groupDN(web), groupDN(app), 80); onSSH != example.ssh || onHTTP != example.http {
			t.Errorf("%s: got %q and %q, want %q and %q", name, onSSH, onHTTP, example.ssh, example.http)
		}
	}
}

func TestWhatTheReferenceDoesNotModel(t *testing.T) {
	const esg, out = "uni/tn-t/ap-a/esg-tier", "uni/tn-t/out-wan/instP-all"
	subject := "uni/tn-t/brc-c0/subj-s"
	for name, example := range map[string]struct {
		change func(*objects)
		want   string
	}{
		"an ESG takes an EPG from its contracts": {func(o *objects) {
			o.add("fvESg", esg)
			o.add("fvRsScope", esg+"/rsscope", "tnFvCtxName", "v0")
			o.add("fvEPgSelector", esg+"/epgselector-x", "matchEpgDn", groupDN(web))
		}, "lost t/g0 -> t/g1 tcp/22\ngained t/tier -> t/g0 any/any\ngained t/g0 -> t/tier any/any"},
		"an external EPG consumes": {func(o *objects) {
			o.add("l3extRsEctx", "uni/tn-t/out-wan/rsectx", "tnFvCtxName", "v0")
			o.add("l3extInstP", out)
			o.add("fvRsCons", out+"/rscons-c0", "tnVzBrCPName", "c0")
		}, "gained t/all -> t/g1 tcp/22"},
		"another tenant consumes an exported contract": {func(o *objects) {
			o.add("fvCtx", "uni/tn-u/ctx-default")
			o.add("fvBD", "uni/tn-u/BD-default")
			o.add("fvAEPg", "uni/tn-u/ap-a/epg-guest")
			o.add("vzCPIf", "uni/tn-u/cif-theirs")
			o.add("vzRsIf", "uni/tn-u/cif-theirs/rsif", "tDn", "uni/tn-t/brc-c0")
			o.add("fvRsConsIf", "uni/tn-u/ap-a/epg-guest/rsconsIf-theirs", "tnVzCPIfName", "theirs")
			o.add("vzBrCP", "uni/tn-t/brc-c0", "scope", "global")
		}, "gained u/guest -> t/g1 tcp/22"},
		"a label may narrow the pairing": {func(o *objects) {
			o.add("vzConsLbl", groupDN(web)+"/conslbl-blue")
		}, "unknown t/g0 -> t/g1 tcp/22 a rule applies that converge cannot decide"},
		"a deny with its own priority": {func(o *objects) {
			o.add("vzRsSubjFiltAtt", subject+"/rs-c0-0", "tnVzFilterName", "c0-0", "action", "deny", "priorityOverride", "level1")
		}, "unknown t/g0 -> t/g1 tcp/22 a rule applies that converge cannot decide"},
		"TCP needs its way back": {func(o *objects) { o.add("vzSubj", subject, "revFltPorts", "no") }, "lost t/g0 -> t/g1 tcp/22"},
	} {
		f := threeTiers()
		f.bind(0, permits(ssh), web, app)
		changed := f.objects()
		example.change(&changed)
		if got := lines(traffic.Diff(f.objects().policy(), changed.policy())); got != example.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, example.want)
		}
	}
}

// underVzAny is one VRF whose groups all reach each other on one port.
func underVzAny(size, port int) *traffic.Policy {
	f := threeTiers()
	f.bind(0, permits(entry{protocol: "tcp", first: port, last: port}), vzAny, vzAny)
	all := f.objects()
	for i := 3; i < size; i++ {
		all.addGroup(i, f.groups[web])
	}
	return all.policy()
}

func TestThousandsOfGroupsUnderVzAnyAreOneLineAndLinearWork(t *testing.T) {
	allocations := map[int]float64{}
	for _, size := range []int{500, 2000} {
		before, after := underVzAny(size, 22), underVzAny(size, 443)
		allocations[size] = testing.AllocsPerRun(1, func() {
			if got := lines(traffic.Diff(before, after)); got != "lost any in t/v0 -> any in t/v0 tcp/22\ngained any in t/v0 -> any in t/v0 tcp/443" {
				t.Fatal(got)
			}
		})
	}
	if allocations[2000] > 5*allocations[500] {
		t.Errorf("four times the groups take %v allocations", allocations)
	}
}

func BenchmarkAChangeUnderVzAny(b *testing.B) {
	for _, size := range []int{500, 2000, 8000} {
		b.Run(fmt.Sprint(size, " groups"), func(b *testing.B) {
			before, after := underVzAny(size, 22), underVzAny(size, 443)
			for b.Loop() {
				traffic.Diff(before, after)
			}
		})
	}
}
