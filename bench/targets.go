//go:build unix

package main

import (
	"os"
	"path/filepath"
	"slices"
	"time"
)

// program is a binary to measure.
type program struct{ name, path string }

// programs are this tree's and, if the user named one, the earlier release's.
func programs() []program {
	if *release == "" {
		return []program{{"This version", *binary}}
	}
	return []program{{"This version", *binary}, {"Earlier release", must(filepath.Abs(*release))}}
}

// applies gives a site to the program, which then writes the ledger in its own way.
func (p program) applies(s *site) *site {
	s.program = p.path
	s.converge(apply...)
	return s
}

// trial is a job's cost with a cold and with a warm cache.
type trial struct{ cold, warm cost }

func (s *site) trial(args ...string) trial {
	cold := s.cold(args...)
	if _, err := os.Stat(s.path("cache")); err != nil { // The program keeps no cache, so a second run would be no warmer.
		return trial{cold, cold}
	}
	return trial{cold, s.warm(args...)}
}

// targets sets jobs beside the earlier release. The jobs of one row here share a fabric or a model.
func targets() {
	t := table{
		name: "Targets", note: "Each program has a fabric and a ledger that it applied itself.",
		columns: []string{"Job", "Cache", "Time", "CPU", "Memory"},
	}
	if *release != "" {
		t.columns = append(t.columns, "Earlier time", "Earlier CPU", "Earlier memory", "Share of its time", "Of its CPU", "Of its memory")
	}
	for _, jobs := range []struct {
		names   []string
		measure func(program) []trial
	}{
		{[]string{"No-change plan of 95,450 objects", "`--only` one of its 50 tenants", "With a VLAN changed in it"}, largePlans},
		{[]string{"No-change plan of 2,000 peers with one password", "With 2,000 passwords", "With one of those passwords changed"}, passwordPlans},
		{[]string{"Apply in three ACI stages, with 50 ms of latency and the default `--settle`", "With removals too"}, smallApplies},
	} {
		if !t.wants(jobs.names...) {
			continue
		}
		var trials [][]trial
		for _, p := range programs() {
			trials = append(trials, jobs.measure(p))
		}
		for i, name := range jobs.names {
			ours, earlier := trials[0][i], trials[len(trials)-1][i]
			t.row(slices.Concat([]string{name, "Cold"}, beside(ours.cold, earlier.cold))[:len(t.columns)]...)
			if ours.warm.Wall > 0 {
				t.row(slices.Concat([]string{"", "Warm"}, beside(ours.warm, earlier.warm))[:len(t.columns)]...)
			}
		}
	}
}

func beside(ours, earlier cost) []string {
	return []string{ours.time(), ours.cpu(), ours.memory(), earlier.time(), earlier.cpu(), earlier.memory(),
		ratio(ours.Wall, earlier.Wall), ratio(ours.CPU, earlier.CPU), ratio(ours.Bytes, earlier.Bytes)}
}

func largePlans(p program) []trial {
	s := p.applies(newFabric(applications(50, 100, 8), 0))
	defer s.close()
	trials := []trial{s.trial(noChangePlan...), s.trial(append(noChangePlan, "--only", "tenant=T7")...)}
	s.edit("vlan: 100\n", "vlan: 99\n")
	return append(trials, s.trial("plan", "--only", "tenant=T7"))
}

func passwordPlans(p program) []trial {
	one, many := p.applies(newFabric(peers(2000, 1), 0)), p.applies(newFabric(peers(2000, 2000), 0))
	defer one.close()
	defer many.close()
	trials := []trial{one.trial(noChangePlan...), many.trial(noChangePlan...)}
	many.edit("key-1234-", "new-1234-")
	return append(trials, many.trial("plan"))
}

// smallApplies change a DNS server, a VLAN pool and the VLAN of 8 ports. The second replaces the server and the pool's range,
// which adds a stage of removals. Their time is spent waiting, so neither is run again with a warm cache.
func smallApplies(p program) (trials []trial) {
	s := p.applies(newFabric(threeStages(), 50*time.Millisecond))
	defer s.close()
	s.env = slices.DeleteFunc(s.env, func(setting string) bool { return setting == noSettling })
	for _, edit := range [][]string{
		{"preferred: false", "preferred: true", "description: First", "description: Second", "vlan: 100\n", "vlan: 99\n"},
		{"192.0.2.53", "192.0.2.54", "to: 3010", "to: 3020", "vlan: 99\n", "vlan: 98\n"},
	} {
		s.edit(edit...)
		s.emptyCache()
		trials = append(trials, trial{cold: s.converge(append(apply, "--allow", "all")...)})
	}
	return trials
}
