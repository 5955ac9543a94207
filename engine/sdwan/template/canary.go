package template

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

const guardNoCanary = "no-canary"

// Canary says which routers go before the rest: so many of them, or those that a selector picks.
type Canary struct {
	Count    int
	Selector *engine.Selector
}

// UnmarshalText lets it be a command-line flag.
func (c *Canary) UnmarshalText(text []byte) error {
	*c = Canary{}
	count, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil {
		c.Selector = &engine.Selector{}
		return c.Selector.UnmarshalText(text)
	}
	if c.Count = count; count < 0 {
		return errors.New("the number of canaries cannot be negative")
	}
	return nil
}

// MarshalText gives it as it was typed.
func (c Canary) MarshalText() ([]byte, error) {
	if c.Selector != nil {
		return []byte(c.Selector.String()), nil
	}
	return []byte(strconv.Itoa(c.Count)), nil
}

// rank says how early in a round a device should go.
type rank int

const (
	modelSpoke rank = iota
	otherSpoke
	hubRouter
	offlineRouter
	controller
)

// orderTargets puts a round's canaries first, and deals the rest into waves.
func (p *scheduler) orderTargets(r *round) {
	rollout := p.options.Rollout
	if !rollout.hasCanaries() && rollout.Wave == 0 || len(r.targets) == 0 {
		return
	}
	hubs := p.findHubs()
	for _, t := range r.targets {
		t.rank = p.rankOf(t, hubs)
	}
	slices.SortStableFunc(r.targets, func(a, b *target) int { return cmp.Compare(a.rank, b.rank) })
	if rollout.hasCanaries() {
		p.pickCanaries(r)
	}
	p.dealWaves(r)
	slices.SortStableFunc(r.targets, func(a, b *target) int { return cmp.Compare(a.wave, b.wave) })
	if first := r.targets[0]; r.cause != nil && first.wave != r.targets[len(r.targets)-1].wave {
		part := "wave"
		if first.canary {
			part = "canary"
		}
		p.draft.Note("%s: Manager stores the edit with its first push, so a %[2]s that fails holds back the other routers but not the edit; "+
			"a Manager that insists on one request for all of them makes a %[2]s impossible, and then nothing is pushed", r.name, part)
	}
}

func (p *scheduler) rankOf(t *target, hubs hubs) rank {
	switch d := t.device; {
	case d.IsController() && !p.options.Rollout.ByID:
		return controller
	case d.IsController() || !d.Reachable():
		return offlineRouter
	case !p.options.Rollout.ByID && p.isHub(t, hubs):
		return hubRouter
	case t.push.Object == nil:
		return otherSpoke
	}
	return modelSpoke
}

func (p *scheduler) pickCanaries(r *round) {
	canary, sites := p.options.Rollout.Canary, map[string]bool{}
	routers, picked := 0, 0
	for _, t := range r.targets {
		if t.device.IsController() {
			continue
		}
		routers++
		site := p.placeOf(t.device)
		if canary.Selector != nil {
			t.canary = t.rank < offlineRouter && p.draft.Picks(*canary.Selector, t.push)
		} else {
			t.canary = t.rank < hubRouter && picked < canary.Count && (!sites[site] || p.options.Rollout.ByID)
		}
		if t.canary {
			t.push.Stage, sites[site] = canaryStage, true
			picked++
		}
	}
	if routers < len(r.targets) {
		p.draft.Note("%s: --canary does not apply to controllers, because Manager updates them all in one request", r.name)
	}
	switch {
	case routers <= 1 || p.options.Rollout.ByID: // One router has no others to protect.
	case picked == 0 && canary.Selector != nil:
		p.draft.Refuse(guardNoCanary, r.name+": no canary is possible, since "+canary.Selector.String()+" picks no reachable router that gets this push")
	case picked == 0:
		p.draft.Refuse(guardNoCanary, r.name+": no canary is possible, since each router is a hub or is unreachable; name one with --canary SELECTOR, or use --wave 1")
	case picked < min(canary.Count, routers):
		p.draft.Note("%s: only %d of the %d canaries are possible, since the other routers are hubs, are unreachable, or share a site with one", r.name, picked, canary.Count)
	}
}

// dealWaves gives each router that is no canary the first wave that has room, and no other router of its site.
func (p *scheduler) dealWaves(r *round) {
	size, open, last := p.options.Rollout.Wave, 1, 0
	filled, next := map[int]int{}, map[string]int{}
	for i, t := range r.targets {
		if t.canary {
			continue
		}
		if t.wave = 1; size == 0 {
			continue
		}
		// Hubs and controllers wait for all that rank before them.
		if i > 0 && t.rank != r.targets[i-1].rank && (t.rank == hubRouter || t.rank == controller) {
			open = last + 1
		}
		if t.rank == controller {
			t.wave = open
			continue
		}
		site := p.placeOf(t.device)
		for t.wave = max(open, next[site]); filled[t.wave] == size; {
			t.wave++
		}
		filled[t.wave]++
		next[site], last, t.push.Stage = t.wave+1, max(last, t.wave), waveStage+strconv.Itoa(t.wave)
		for filled[open] == size {
			open++
		}
	}
}

// placeOf is a router's site or, if that is not known, a place of its own. Import puts such routers in site 0.
func (s *Session) placeOf(d *api.Device) string {
	if site := s.siteOf(d); site != "" && site != "0" {
		return site
	}
	return d.ID
}

// hubs is what the active centralized policy shows of them. Manager has no mark for a hub.
type hubs struct {
	sites document.Sites
	// named holds each value in the policy, among them the system IPs of its TLOCs.
	named map[string]bool
}

func (p *scheduler) findHubs() hubs {
	found := hubs{named: map[string]bool{}}
	if p.active == "" {
		return found
	}
	for _, key := range reach(p.projected.usesOf, p.active) {
		for attribute, value := range p.attributesOf(key) {
			if found.named[value] = true; strings.Contains(attribute, "hubs") && strings.HasSuffix(attribute, "/siteList") {
				found.sites = append(found.sites, document.SitesIn(p.attributesOf(keyOf(document.SiteList, value)))...)
			}
		}
	}
	return found
}

var hubWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|[^a-z])(hubs?|dc|data.?cent(er|re))([^a-z]|$)`)
})

func (p *scheduler) isHub(t *target, hubs hubs) bool {
	d := t.device
	names := []string{d.HostName, nameIn(t.template)}
	if router := p.set.Routers[d.ID]; router != nil {
		for _, label := range router.Object.Labels {
			names = append(names, label.Name)
		}
	}
	site, err := strconv.Atoi(p.siteOf(d))
	return slices.ContainsFunc(names, hubWord().MatchString) || strings.Contains(d.SystemIP, ".") && hubs.named[d.SystemIP] ||
		err == nil && slices.ContainsFunc(hubs.sites, func(span document.SiteRange) bool { return span.From <= site && site <= span.To })
}
