package group

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// deployer carries out one round.
type deployer struct {
	*Session
	*fleet.Spread[*target]
	journal *engine.Journal
	round   *round
	sources *sources
	own     fleet.OwnLines
	// before holds how a device differed ahead of its deploy, if it is not known yet how a current one does.
	before map[seatKey]*evidence
	// verified counts the reached targets that a wave's check has covered.
	verified  int
	requested bool
	// active is the topology group that was in force when the round began, or nil.
	active *group
}

func (s *Session) deploy(ctx context.Context, journal *engine.Journal, r *round) error {
	d := &deployer{Session: s, Spread: fleet.NewSpread(s.fleet, journal, r.targets), journal: journal, round: r, own: s.ownLines(r.kind), before: map[seatKey]*evidence{}}
	if err := d.recheck(ctx); err != nil {
		return err
	}
	d.sources, d.active = s.newSources(), s.activeTopology()
	for _, t := range r.targets {
		s.remember(journal, t.key, func(state *seatState) { state.Group, state.Owed = t.group, true })
	}
	if err := journal.Save(ctx); err != nil {
		return err
	}
	err := d.Run(ctx, d)
	if r.activation != nil {
		err = d.confirmActivation(ctx, err)
	}
	if err != nil {
		return err
	}
	if err := d.CheckWave(ctx, d.Reached[d.verified:]); err != nil {
		return err
	}
	for _, t := range d.Staged {
		journal.Verified(t.Push) // Its group and variables have been read back, which is all that there is to see. It stays owed.
	}
	return d.Halt()
}

func groupsOf(targets []*target) []string {
	keys := map[string]bool{}
	for _, t := range targets {
		keys[t.group] = true
	}
	return slices.Sorted(maps.Keys(keys))
}

// recheck holds the guards for a round, before any of it is sent.
func (d *deployer) recheck(ctx context.Context) error {
	if err := d.listGroups(ctx, d.round.kind); err != nil {
		return err
	}
	if err := d.recheckSources(ctx, groupsOf(d.round.targets)...); err != nil {
		return err
	}
	if c := d.round.activation; c != nil {
		live, err := d.liveParts()
		if err != nil {
			return err
		}
		return d.journal.Recheck([]*engine.Change{c}, live)
	}
	if err := d.readSeatsOf(ctx, d.round.targets); err != nil {
		return err
	}
	var moved []string
	for _, t := range d.round.targets {
		if one := d.seats[t.key]; one == nil || one.group.key != t.group {
			moved = append(moved, fmt.Sprintf("%s no longer uses %s", t.Device, t.group))
		}
	}
	return fleet.MovedIfAny(moved)
}

func (s *Session) readSeatsOf(ctx context.Context, targets []*target) error {
	keys := groupsOf(targets)
	return s.readSeats(ctx, s.groupsWhere(func(g *group) bool { _, found := slices.BinarySearch(keys, g.key); return found })...)
}

// BatchSize keeps a request to one group. Whether two deploys may run at once is not known, so they take turns.
func (d *deployer) BatchSize(wave []*target, _ bool) int {
	size := slices.IndexFunc(wave, func(t *target) bool { return t.group != wave[0].group })
	if size < 0 {
		size = len(wave)
	}
	if wave[0].whole || d.round.kind == document.TopologyGroup {
		return size
	}
	return min(size, api.BatchSize)
}

// Send deploys one group to some of its devices.
func (d *deployer) Send(ctx context.Context, targets []*target) (api.Failures, error) {
	g := d.groups[targets[0].group]
	if g == nil {
		return nil, engine.Moved(targets[0].group + " has been deleted")
	}
	if err := d.readBefore(ctx, g, targets); err != nil {
		return nil, err
	}
	// The round's own check serves its first request, unless previews have come in between.
	if d.requested || len(d.before) > 0 {
		if err := d.recheckGroup(ctx, g); err != nil {
			return nil, err
		}
	}
	d.requested = true
	for _, t := range targets {
		d.remember(d.journal, t.key, func(state *seatState) { state.Verified, state.Sent, state.Pending, state.Held = "", "", nil, false })
	}
	failures, err := d.request(ctx, g, fleet.DevicesOf(targets))
	if api.Refused(err) { // Another task may have stood in the way.
		if waited, _ := d.client.AwaitOthers(ctx); waited {
			failures, err = d.request(ctx, g, fleet.DevicesOf(targets))
		}
	}
	if err != nil {
		for _, t := range targets {
			if api.Refused(err) {
				d.Fail(t, err)
			}
		}
		return nil, err
	}
	for _, t := range targets {
		if one := d.seats[t.key]; one != nil && (failures[t.Device] == nil || t.Staged && errors.Is(failures[t.Device], api.ErrScheduled)) {
			d.remember(d.journal, t.key, func(state *seatState) { state.Sent = d.sources.fingerprint(one) })
		}
	}
	return failures, nil
}

func (d *deployer) request(ctx context.Context, g *group, devices []*api.Device) (api.Failures, error) {
	switch g.kind {
	case document.ConfigurationGroup:
		return d.client.Deploy(ctx, g.Group, devices, nil)
	case document.PolicyGroup:
		// Manager fails the deploy unless the variables have just been read.
		if _, err := d.client.Values(ctx, g.Group, nil); err != nil {
			return nil, err
		}
		return d.client.Deploy(ctx, g.Group, devices, d.fleet.Where((*api.Device).IsController))
	}
	if err := d.recheckActive(ctx, g); err != nil {
		return nil, err
	}
	if d.deactivates() && !g.IsActive() {
		return nil, nil // An interrupted run's task, or someone else, has done it since the plan was made.
	}
	return d.client.ActivateTopology(ctx, g.Group, !d.deactivates(), d.fleet.Where((*api.Device).IsController))
}

// recheckActive makes sure, as the last read before a topology's deploy, that nobody has activated another one.
func (d *deployer) recheckActive(ctx context.Context, g *group) error {
	if err := d.listGroups(ctx, document.TopologyGroup); err != nil {
		return err
	}
	if now := d.activeTopology(); now != nil && now != g && now != d.active {
		return engine.Moved(now.key + " has been activated")
	}
	return nil
}

func (d *deployer) deactivates() bool {
	return d.round.activation != nil && d.round.activation.Action == engine.Delete
}

func (d *deployer) readBefore(ctx context.Context, g *group, targets []*target) error {
	var seats []*seat
	for _, t := range targets {
		if !d.own.Knows(t.Device) && d.before[t.key] == nil && t.Device.Reachable() && !d.deactivates() {
			seats = append(seats, &seat{key: t.key, group: g, device: t.Device})
		}
	}
	found, err := d.compare(ctx, seats)
	for i, e := range found {
		d.before[seats[i].key] = e
	}
	return err
}

// confirmActivation reads back which topology group is in force, unless the deploy has ended in an error.
func (d *deployer) confirmActivation(ctx context.Context, err error) error {
	c := d.round.activation
	if err == nil {
		err = d.listGroups(ctx, document.TopologyGroup)
	}
	if err == nil {
		err = d.checkActivation(c)
	}
	if err != nil {
		for _, cause := range d.Failures {
			err = errors.Join(err, cause)
		}
		return fleet.Failed(d.journal, c, err)
	}
	d.journal.Verified(c)
	return nil
}

func (s *Session) checkActivation(c *engine.Change) error {
	g := s.activeTopology()
	if (g == nil) != (c.Object == nil) || g != nil && g.Name != c.Object.Attributes.Get(document.TopologyGroup) {
		return errors.New("the active topology group in Manager is not the model's")
	}
	return nil
}

// CheckWave verifies the devices that have reported a successful deploy.
func (d *deployer) CheckWave(ctx context.Context, reached []*target) error {
	d.verified += len(reached)
	if d.deactivates() {
		for _, t := range reached {
			d.forget(d.journal, t.key)
			d.journal.Verified(t.Push)
		}
		return nil
	}
	if err := d.awaitMarks(ctx, reached); err != nil {
		return err
	}
	keys := make([]seatKey, len(reached))
	for i, t := range reached {
		keys[i] = t.key
	}
	found, err := d.examine(ctx, d.journal, keys, d.weigh)
	if err != nil {
		return err
	}
	for i, t := range reached {
		e := found[i]
		if problem := d.judge(d.sources, t.key, e, false); problem != nil {
			d.Fail(t, problem)
			if e.diff != "" {
				d.remember(d.journal, t.key, func(state *seatState) { state.Survived = e.Digest(state.Sent) })
			}
			continue
		}
		d.rememberVerified(d.journal, d.sources, t.key, e)
		d.own.Add(t.Device, e.Keys(false))
		d.journal.Verified(t.Push)
	}
	return nil
}

// weigh learns Manager's own lines from the first deploy that is seen to take effect. After that, any other difference is a fault.
func (d *deployer) weigh(key seatKey, e *evidence) {
	if before := d.before[key]; before != nil && !d.own.Knows(e.Device) && e.improvesOn(before) {
		e.weighLeniently()
	} else {
		e.weigh(d.own)
	}
}
