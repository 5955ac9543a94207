package sdwan

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
	"github.com/nacconverge/nacconverge/engine/sdwan/group"
	"github.com/nacconverge/nacconverge/engine/sdwan/template"
)

// session is one run against one Manager. It gives templates and groups each their share, and asks nothing of one that has none.
type session struct {
	driver    *Driver
	client    *api.Client
	options   fleet.Options
	nodes     []string // the uuids of Manager's own nodes
	templates *template.Session
	groups    *group.Session

	// The rest is one plan's. Each Read starts another.
	fleet                       *fleet.Fleet
	readsTemplates, readsGroups bool
	// last is the first change of the plan's last transaction.
	last *engine.Change
}

func (s *session) Identity() []string {
	if tenant := s.client.Tenant(); tenant != "" {
		return []string{s.client.Host(), tenant} // All tenants share the nodes.
	}
	return append([]string{s.client.Host()}, s.nodes...)
}

// Release implements engine.Versioned.
func (s *session) Release() string { return s.client.Server().Release }

// forGroups reports whether an object is the groups' concern. For a router, that depends on its attributes.
func forGroups(kind string, attributes *engine.Values) bool {
	if kind == document.RouterKind {
		return attributes.Get(document.ConfigurationGroup) != ""
	}
	_, isDocument := document.KindNamed(kind)
	return !isDocument && kind != document.ActivationKind
}

func share(objects []*engine.Object) (templates, groups []*engine.Object) {
	for _, object := range objects {
		if forGroups(object.Kind, object.Attributes) {
			groups = append(groups, object)
		} else {
			templates = append(templates, object)
		}
	}
	return templates, groups
}

// wasInGroup reports whether the ledger has a router in a configuration group, or on its way to or from one.
func wasInGroup(record *engine.Record) bool {
	return record != nil && record.Kind == document.RouterKind && slices.Contains(record.Keys, document.ConfigurationGroup)
}

// share returns the changes that are for groups, or the others.
func (s *session) share(changes []*engine.Change, groups bool) []*engine.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c *engine.Change) bool {
		switch {
		case c.Action == engine.Delete:
			return forGroups(c.Kind, c.Live.Attributes) != groups
		case c.Object != nil:
			return forGroups(c.Kind, c.Object.Attributes) != groups
		}
		return (forGroups(c.Kind, nil) || wasInGroup(s.fleet.Draft.Record(c.Key))) != groups
	})
}

// split shares out what a run covers. A router that moves is wanted on one side, and removed on the other.
func split(wanted engine.Wanted) (templates, groups engine.Wanted, toTemplates map[string]bool) {
	templates, groups, toTemplates = wanted, wanted, map[string]bool{}
	templates.Objects, templates.Removed = nil, map[string]*engine.Record{}
	groups.Objects, groups.Removed = nil, map[string]*engine.Record{}
	for _, object := range wanted.Objects {
		if forGroups(object.Kind, object.Attributes) {
			groups.Objects = append(groups.Objects, object)
			continue
		}
		templates.Objects = append(templates.Objects, object)
		if record := wanted.RecordOf(object.ID); wasInGroup(record) {
			groups.Removed[object.ID], toTemplates[object.ID] = record, true
		}
	}
	for id, record := range wanted.Removed {
		isRouter := record.Kind == document.RouterKind
		if wasInGroup(record) || forGroups(record.Kind, nil) {
			groups.Removed[id] = record
		}
		if isRouter && slices.Contains(record.Keys, document.TemplateAttribute) || !isRouter && !forGroups(record.Kind, nil) {
			templates.Removed[id] = record
		}
	}
	return templates, groups, toTemplates
}

func hasShare(wanted engine.Wanted, isStateKey func(string) bool) bool {
	return len(wanted.Objects)+len(wanted.Removed) > 0 || slices.ContainsFunc(slices.Collect(maps.Keys(wanted.DriverState)), isStateKey)
}

// Read implements engine.Session.
func (s *session) Read(ctx context.Context, wanted engine.Wanted) (live map[string]*engine.Live, err error) {
	s.fleet, live = fleet.New(s.client, s.options), map[string]*engine.Live{}
	templates, groups, toTemplates := split(wanted)
	if s.readsGroups = hasShare(groups, group.IsStateKey); s.readsGroups {
		if live, err = s.groups.Read(ctx, s.fleet, groups, toTemplates); err != nil {
			return nil, err
		}
	}
	for _, object := range groups.Objects {
		if d := s.fleet.Devices[object.ID]; d != nil && d.TemplateID != "" {
			if templates.Removed[d.ID] = wanted.RecordOf(d.ID); templates.Removed[d.ID] == nil {
				templates.Removed[d.ID] = &engine.Record{Shape: &engine.Shape{Kind: document.RouterKind}}
			}
		}
	}
	// The active centralized policy tells which routers are hubs.
	s.readsTemplates = !s.readsGroups || hasShare(templates, template.IsStateKey) || s.options.Rollout.InSteps() || len(s.driver.set.Unattached) > 0
	if s.readsTemplates {
		attached, err := s.templates.Read(ctx, s.fleet, templates, toTemplates)
		if err != nil {
			return nil, err
		}
		maps.Copy(live, attached)
	}
	markMoves(wanted, live, templates, groups)
	return live, nil
}

// markMoves has the engine replace a router that goes from a template to a group, or back, since it passes through CLI mode.
// One that has left the model, and that someone else has moved that way, is no longer converge's.
func markMoves(wanted engine.Wanted, live map[string]*engine.Live, templates, groups engine.Wanted) {
	for _, object := range wanted.Objects {
		now := live[object.ID]
		switch joins := forGroups(object.Kind, object.Attributes); {
		case now == nil || object.Kind != document.RouterKind || joins == forGroups(now.Kind, now.Attributes):
		case joins:
			now.Replace = "it moves from a device template to a configuration group, by way of CLI mode"
		default:
			now.Replace = "it moves from a configuration group to a device template, by way of CLI mode"
		}
	}
	for id, record := range wanted.Removed {
		if now := live[id]; now != nil && record.Kind == document.RouterKind {
			if inGroup := forGroups(now.Kind, now.Attributes); inGroup && groups.Removed[id] == nil || !inGroup && templates.Removed[id] == nil {
				delete(live, id)
				live[id+" (moved by someone else)"] = now
			}
		}
	}
}

// Schedule implements engine.Session.
func (s *session) Schedule(ctx context.Context, draft *engine.Draft) (_ []engine.Transaction, err error) {
	s.fleet.Begin(draft, s.driver.routers())
	var first, middle, last []engine.Transaction
	if s.readsGroups {
		s.groups.Label()
	}
	if s.readsTemplates {
		s.templates.Label()
		if middle, err = s.templates.Schedule(ctx, s.share(draft.Changes, false)); err != nil {
			return nil, err
		}
	}
	if s.readsGroups {
		if first, last, err = s.groups.Schedule(ctx, s.share(draft.Changes, true)); err != nil {
			return nil, err
		}
	}
	s.fleet.Finish()
	all := slices.Concat(first, middle, last)
	if len(all) > 0 {
		s.last = all[len(all)-1].Changes[0]
	}
	return all, nil
}

// Apply implements engine.Session.
func (s *session) Apply(ctx context.Context, transaction engine.Transaction, journal *engine.Journal) error {
	if err := s.fleet.Apply(ctx, transaction, journal); err != nil || !s.readsGroups || transaction.Changes[0] != s.last {
		return err
	}
	return s.groups.ReviewBystanders(ctx, journal)
}

// Impact implements engine.ImpactAnalyser.
func (s *session) Impact(context.Context, *engine.Draft) (engine.Impact, error) {
	return s.fleet.Impact(), nil
}

// keeper holds the bodies of the objects that a plan overwrites or deletes.
type keeper map[string]json.RawMessage

// ReadKeeper implements engine.KeeperReader.
func (s *session) ReadKeeper(ctx context.Context, changes []*engine.Change) (engine.Keeper, error) {
	bodies := keeper{}
	if s.readsTemplates {
		kept, err := s.templates.Keep(changes)
		if err != nil {
			return nil, err
		}
		maps.Copy(bodies, kept)
	}
	kept, err := s.groups.Keep(ctx, s.share(changes, true))
	maps.Copy(bodies, kept)
	return bodies, err
}

func (k keeper) Keep(id string, live *engine.Live) *engine.Kept {
	return &engine.Kept{Attributes: live.Attributes.Map(), Body: k[id]}
}

func (s *session) Close(ctx context.Context) error { return s.client.Close(ctx) }
