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
	"github.com/nacconverge/nacconverge/schema"
)

// attempts is how often to start again when a blueprint changes between two requests.
const attempts = 3

type session struct {
	values      map[string]schema.Value
	client      *api.Client
	version     api.Version
	fingerprint string // empty if the server gives none
	options     engine.SessionOptions
	pools       pools
	blueprints  map[string]*blueprint // by name
	// compared holds, by name, the latest version of each blueprint that this run has compared or committed.
	compared map[string]int
}

// blueprint is what a run knows about one blueprint.
type blueprint struct {
	name string
	// objects and removed are the run's share of the model and of the ledger.
	objects map[string]*engine.Object
	removed []string
	// memo is nil unless a run has left the blueprint unfinished.
	memo *memo

	// Read sets these, if the blueprint exists.
	remote   api.Blueprint
	status   api.Status
	contents *contents
	health   health
	live     map[string]*engine.Live
	problems schema.Problems

	// Schedule sets these.
	parked  map[string]engine.Attributes
	commits bool
}

func (s *session) Identity() []string {
	if s.fingerprint == "" {
		return []string{s.client.Host()}
	}
	return []string{s.client.Host(), "controller " + s.fingerprint}
}

func (s *session) Close(ctx context.Context) error { return s.client.Close(ctx) }

// lag is how long reads may take to show a write.
func (s *session) lag() time.Duration { return max(s.options.Settle, 2*time.Second) }

func inOrder[T any](byName map[string]T) []T {
	return convert(slices.Sorted(maps.Keys(byName)), func(name string) T { return byName[name] })
}

func (s *session) blueprintOf(kind, id string) *blueprint {
	name, _ := splitID(kind, id)
	if s.blueprints[name] == nil {
		s.blueprints[name] = &blueprint{name: name, objects: map[string]*engine.Object{}}
	}
	return s.blueprints[name]
}

func (s *session) Read(ctx context.Context, wanted engine.Wanted) (map[string]*engine.Live, error) {
	if err := s.divide(wanted); err != nil {
		return nil, err
	}
	if err := s.readPools(ctx); err != nil {
		return nil, err
	}
	listed, err := confirmed(ctx, s.client.Blueprints, func(listed []api.Status) bool {
		return !slices.ContainsFunc(inOrder(s.blueprints), func(b *blueprint) bool { return len(b.among(listed)) == 0 })
	})
	if err != nil {
		return nil, err
	}
	var group errgroup.Group
	group.SetLimit(api.Concurrency)
	for _, b := range s.blueprints {
		group.Go(func() error {
			if err := s.readBlueprint(ctx, b, listed); err != nil {
				return fmt.Errorf("reading the blueprint %s: %w", b.name, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	live := map[string]*engine.Live{}
	var problems schema.Problems
	for _, b := range s.blueprints {
		maps.Copy(live, b.live)
		problems = append(problems, b.problems...)
	}
	return live, problems.Err()
}

// divide shares out what the run covers among the blueprints, and forgets any earlier reading of them.
func (s *session) divide(wanted engine.Wanted) error {
	s.blueprints = map[string]*blueprint{}
	for _, object := range wanted.Objects {
		s.blueprintOf(object.Kind, object.ID).objects[object.ID] = object
	}
	for id, record := range wanted.Removed {
		b := s.blueprintOf(record.Kind, id)
		b.removed = append(b.removed, id)
	}
	for name := range wanted.DriverState {
		if _, err := wanted.DriverState.Get(name, &s.blueprintOf(kindBlueprint, name).memo); err != nil {
			return err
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
		labels := convert(listed, func(status api.Status) string { return status.Label })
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
		if b.health, err = b.readHealth(ctx, b.status); err != nil {
			return err
		}
		s.checkObjects(b)
		return s.describe(ctx, b)
	}
	return nil
}

// readSteadily reads the contents at one version of the staging copy.
func (s *session) readSteadily(ctx context.Context, b *blueprint) (err error) {
	if b.memo != nil {
		if _, b.status, err = s.catchUp(ctx, b); err != nil {
			return err
		}
	}
	for range attempts {
		var readErr error
		if b.contents, readErr = b.readContents(ctx); readErr != nil && !errors.Is(readErr, api.ErrIncomplete) {
			return readErr
		}
		before := b.status.Version
		if b.status, err = b.remote.Status(ctx); err != nil {
			return err
		}
		if err = readErr; b.status.Version != before {
			err = errors.New("it keeps changing, so someone is working on it; try again later")
		}
		if err == nil {
			break
		}
	}
	return err
}

// checkObjects holds the model against what only this server can tell, and names each bound pair by its own name.
func (s *session) checkObjects(b *blueprint) {
	named, objects := slices.Clone(b.removed), inOrder(b.objects)
	for _, object := range objects {
		v := s.values[object.ID]
		if object.Kind == kindNetwork {
			resolve := func(name schema.Value, role string) string {
				return b.contents.switches.resolve(name, role, &b.problems)
			}
			setBindings(object, v, resolve, &b.problems)
			if object.Attributes[keyType] == typeVLAN && len(splitList(object.Attributes[keyBindings])) > 1 {
				b.problems.Add(v.Get(keyBindings), "a network of type vlan can be bound to only one leaf or pair")
			}
		}
		s.pools.check(object.Kind, v, &b.problems)
		b.problems = append(b.problems, checkRelease(object, s.version)...)
		named = append(named, object.ID)
		for _, ref := range object.Refs {
			named = append(named, ref.Candidates...)
		}
	}
	b.problems = append(b.problems, checkClaims(objects)...) // two leaves may have turned out to be one pair
	for _, id := range named {
		if b.contents.ambiguous[id] {
			b.problems.Add(s.values[id], "several objects in Apstra could be %s; rename all but one there", id)
		}
	}
}

func (s *session) describe(ctx context.Context, b *blueprint) error {
	b.live = b.contents.live(s.pools, b.expected(nil))
	deletes := len(b.removed) > 0
	for _, object := range b.objects {
		live := b.live[object.ID]
		if live == nil || object.Kind != kindNetwork {
			continue
		}
		if live.Attributes[keyZone] != object.Attributes[keyZone] && s.version.Before(release50) {
			live.Replace = fmt.Sprintf("Apstra cannot move a network to another routing zone before %s", release50)
		}
		deletes = deletes || live.Replace != "" || live.Attributes[keyType] != object.Attributes[keyType]
	}
	if deletes {
		return b.addReferrers(ctx)
	}
	return nil
}

// expected returns, by id, the attributes that each object must have once the changes are made.
func (b *blueprint) expected(changes []*engine.Change) map[string]engine.Attributes {
	expected := make(map[string]engine.Attributes, len(b.objects))
	for _, object := range b.objects {
		expected[object.ID] = object.Attributes
	}
	for _, change := range changes {
		if change.Action == engine.Update {
			expected[change.Key] = written(change)
		}
	}
	return expected
}

// written returns all that a create or update sends. Apstra takes whole objects, so that includes unchanged values.
func written(change *engine.Change) engine.Attributes {
	attributes := maps.Clone(change.Write)
	if change.Object != nil {
		maps.Copy(attributes, change.Object.Attributes)
	}
	return attributes
}

// desired returns a policy, zone or network as a create or update leaves it.
func (b *blueprint) desired(change *engine.Change) resource {
	if change.Action == engine.Update {
		return b.contents.resources[change.Key].with(written(change))
	}
	return blank(change.Kind).with(written(change))
}
