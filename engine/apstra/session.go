package apstra

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
	"github.com/nacconverge/nacconverge/schema"
)

// attempts is how often to start again when a blueprint changes between two requests.
const attempts = 3

type session struct {
	values      map[string]schema.Value
	kept        map[string]kind.Kept
	client      *api.Client
	version     api.Version
	fingerprint string // empty if the server gives none
	options     engine.SessionOptions
	pools       kind.Pools
	blueprints  map[string]*blueprint // by name
	// applied is what the ledger has of pool keys, and applying what this run leaves there.
	applied, applying applied
	// server holds the pools and property sets, as a blueprint without a name would.
	server *blueprint
	// compared holds, by name, the latest version of each blueprint that this run has compared or committed.
	compared map[string]int
}

// blueprint is what a run knows about one blueprint.
type blueprint struct {
	name string
	// objects and removed are the run's share of the model and of the ledger.
	objects map[string]*engine.Object
	removed []string
	kept    map[string]kind.Kept
	// state is nil unless a run has left the blueprint unfinished.
	state *commitState

	// parts are the reads that the run needs, and renames the names that it gives some nodes.
	parts   kind.Parts
	renames map[string]string
	// forUsers are the parts that the run reads only to see what else uses its objects.
	forUsers kind.Parts

	// Read sets these, if the blueprint exists.
	remote   api.Blueprint
	status   api.Status
	reading  reading // at the version of status
	contents *kind.Contents
	health   health
	live     map[string]*engine.Live
	problems schema.Problems

	// Schedule sets these.
	parked  map[string]engine.Attributes
	commits bool
	// overwrites holds the updates and deletes, by id.
	overwrites map[string]*engine.Change
	rewiring   *kind.Rewiring

	// reach is how far the changes are felt, and staged the last reading of them.
	reach  *kind.Reach
	staged *kind.Contents
}

func (s *session) Identity() []string {
	if s.fingerprint == "" {
		return []string{s.client.Host()}
	}
	return []string{s.client.Host(), "controller " + s.fingerprint}
}

func (s *session) Release() string { return s.version.String() }

func (s *session) Close(ctx context.Context) error { return s.client.Close(ctx) }

// lag is how long reads may take to show a write.
func (s *session) lag() time.Duration { return max(s.options.Settle, 2*time.Second) }

func inOrder[T any](byName map[string]T) []T {
	return kind.Convert(slices.Sorted(maps.Keys(byName)), func(name string) T { return byName[name] })
}

func (s *session) newBlueprint(name string) *blueprint {
	return &blueprint{name: name, objects: map[string]*engine.Object{}, kept: s.kept, overwrites: map[string]*engine.Change{}}
}

func (s *session) blueprintOf(kindName, id string) *blueprint {
	if kind.Named(kindName).Global {
		return s.server
	}
	name, _ := kind.SplitID(kindName, id)
	if s.blueprints[name] == nil {
		s.blueprints[name] = s.newBlueprint(name)
	}
	return s.blueprints[name]
}

func (s *session) Read(ctx context.Context, wanted engine.Wanted) (map[string]*engine.Live, error) {
	if err := s.divide(wanted); err != nil {
		return nil, err
	}
	if err := s.readServer(ctx); err != nil {
		return nil, err
	}
	listed, err := confirmed(ctx, s.client.Blueprints, func(listed []api.Status) bool {
		return !slices.ContainsFunc(inOrder(s.blueprints), func(b *blueprint) bool { return len(b.among(listed)) == 0 })
	})
	if err != nil {
		return nil, err
	}
	if err := s.readEach(func(b *blueprint) error { return s.readBlueprint(ctx, b, listed) }); err != nil {
		return nil, err
	}
	deleting, live := map[string]bool{}, s.allLive()
	for id := range wanted.Deletes(live) {
		deleting[live[id].Parent] = true
	}
	if err := s.readEach(func(b *blueprint) error { return s.readUsers(ctx, b, deleting[b.name]) }); err != nil {
		return nil, err
	}
	problems := s.server.problems
	for _, b := range s.blueprints {
		problems = append(problems, b.problems...)
	}
	return s.allLive(), problems.Err()
}

// readUsers reads whatever could use something that the plan takes away.
func (s *session) readUsers(ctx context.Context, b *blueprint, deleting bool) error {
	if !deleting && !b.unbinds() {
		return nil
	}
	if parts := b.parts | kind.Connectivity | kind.SVIs; parts != b.parts {
		if b.parts&kind.Connectivity == 0 {
			b.forUsers = parts &^ b.parts
		}
		b.parts = parts
		if err := s.readSteadily(ctx, b); err != nil {
			return err
		}
		s.describe(b)
	}
	if !deleting {
		return nil
	}
	return b.addReferrers(ctx)
}

// unbinds reports whether the model takes a network off a switch.
func (b *blueprint) unbinds() bool {
	for id, object := range b.objects {
		if live := b.live[id]; live != nil && kind.LosesLeaf(object, live) {
			return true
		}
	}
	return false
}

func (s *session) readEach(read func(*blueprint) error) error {
	var group errgroup.Group
	group.SetLimit(api.Concurrency)
	for _, b := range s.blueprints {
		group.Go(func() error {
			if err := read(b); err != nil {
				return fmt.Errorf("reading the blueprint %s: %w", b.name, err)
			}
			return nil
		})
	}
	return group.Wait()
}

func (s *session) allLive() map[string]*engine.Live {
	size := len(s.server.live)
	for _, b := range s.blueprints {
		size += len(b.live)
	}
	live := make(map[string]*engine.Live, size)
	maps.Copy(live, s.server.live)
	for _, b := range s.blueprints {
		maps.Copy(live, b.live)
	}
	return live
}

// divide shares out what the run covers among the blueprints, and forgets any earlier reading of them.
func (s *session) divide(wanted engine.Wanted) error {
	s.blueprints, s.server = map[string]*blueprint{}, s.newBlueprint("")
	for _, object := range wanted.Objects {
		b := s.blueprintOf(object.Kind, object.ID)
		b.objects[object.ID], b.parts = object, b.parts|kind.PartsFor(object.Kind, object.ID)
		if object.Kind == kind.Blueprint && wanted.Exclusive(object) {
			b.parts = kind.AllParts
		}
	}
	for id, record := range wanted.Removed {
		b := s.blueprintOf(record.Kind, id)
		b.removed, b.parts = append(b.removed, id), b.parts|kind.PartsFor(record.Kind, id)
	}
	s.applied = nil
	if _, err := wanted.DriverState.Get(appliedKey, &s.applied); err != nil {
		return err
	}
	for name := range wanted.DriverState {
		if name == appliedKey {
			continue
		}
		b := s.blueprintOf(kind.Blueprint, name)
		if _, err := wanted.DriverState.Get(name, &b.state); err != nil {
			return err
		}
		if b.state != nil && len(b.state.Lifted) > 0 {
			b.parts |= kind.Connectivity | kind.SVIs
		}
	}
	return nil
}

func (b *blueprint) among(listed []api.Status) []api.Status {
	return slices.DeleteFunc(slices.Clone(listed), func(status api.Status) bool { return status.Label != b.name })
}

func (s *session) readBlueprint(ctx context.Context, b *blueprint, listed []api.Status) error {
	name := s.values[b.name].Get("name")
	switch found := b.among(listed); {
	case len(found) > 1:
		b.problems.Add(name, "%d blueprints are named %s; rename all but one in Apstra", len(found), b.name)
	case len(found) == 0 && len(b.objects) > 0:
		labels := kind.Convert(listed, func(status api.Status) string { return status.Label })
		b.problems.Add(name, "Apstra has no blueprint %s%s", name.Quoted(), schema.Suggest(b.name, labels))
	case len(found) == 0: // it has gone, with all that converge owned in it
	case found[0].Design != "two_stage_l3clos":
		b.problems.Add(name, "the blueprint %s has the design %q, and converge manages datacenter blueprints", b.name, found[0].Design)
	default:
		b.remote, b.status = s.client.Blueprint(found[0].ID), found[0]
		err := s.readSteadily(ctx, b)
		if err != nil {
			return err
		}
		if b.renames = b.contents.Renames(b.objects, b.removed, s.values, s.kept); len(b.renames) > 0 {
			if err := s.readSteadily(ctx, b); err != nil {
				return err
			}
		}
		if b.health, err = b.readHealth(ctx, b.status); err != nil {
			return err
		}
		s.checkObjects(b)
		s.describe(b)
	}
	return nil
}

// readSteadily reads the contents at one version of the staging copy. It does not ask again for what it has of that version.
func (s *session) readSteadily(ctx context.Context, b *blueprint) (err error) {
	if b.state != nil {
		_, status, err := s.catchUp(ctx, b, nil)
		if err != nil {
			return err
		}
		b.moveTo(status)
	}
	for range attempts {
		var readErr error
		if b.contents, readErr = b.readContents(ctx, &b.reading, b.parts); readErr != nil && !errors.Is(readErr, api.ErrIncomplete) {
			return readErr
		}
		var status api.Status
		if status, err = b.remote.Status(ctx); err != nil {
			return err
		}
		if err = readErr; b.moveTo(status) {
			err = errors.New("it keeps changing, so someone is working on it; try again later")
		}
		if err == nil {
			break
		}
	}
	return err
}

// moveTo takes a newer status, and reports whether its version is another.
func (b *blueprint) moveTo(status api.Status) (moved bool) {
	if moved = status.Version != b.status.Version; moved {
		b.reading = reading{}
	}
	b.status = status
	return moved
}

// checkObjects holds the model against what only this server can tell.
func (s *session) checkObjects(b *blueprint) {
	objects := inOrder(b.objects)
	checkName := func(id string) {
		if b.contents.Ambiguous[id] {
			b.problems.Add(s.values[id], "several objects in Apstra could be %s; rename all but one there", id)
		}
	}
	for _, id := range b.removed {
		checkName(id)
	}
	for _, object := range objects {
		b.contents.Check(object, s.values[object.ID], s.pools, s.version, &b.problems)
		checkName(object.ID)
		for _, ref := range object.Refs {
			for _, id := range ref.Candidates {
				checkName(id)
			}
		}
	}
	b.problems = append(b.problems, kind.CheckClaims(objects)...) // two leaves may have turned out to be one pair
}

func (s *session) describe(b *blueprint) {
	b.live = s.liveIn(b, b.contents)
	for id, object := range b.objects {
		if live := b.live[id]; live != nil {
			live.Replace = kind.ReplaceReason(object, live, s.version)
		}
	}
}

// expected returns, by id, the attributes that each object must have once the changes are made.
func (b *blueprint) expected(changes []*engine.Change) map[string]engine.Attributes {
	expected := make(map[string]engine.Attributes, len(b.objects))
	for _, object := range b.objects {
		expected[object.ID] = object.Attributes.Map()
	}
	for _, change := range changes {
		if change.Action == engine.Update {
			expected[change.Key] = change.Write
		}
	}
	return expected
}

// desired returns a resource as a create or update leaves it.
func (b *blueprint) desired(change *engine.Change) kind.Resource {
	if change.Action == engine.Update {
		return b.contents.Resources[change.Key].With(change.Write)
	}
	return kind.Named(change.Kind).New(change.Write, b.kept[change.Key])
}
