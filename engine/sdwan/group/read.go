package group

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
	"github.com/nacconverge/nacconverge/internal/cores"
	"github.com/nacconverge/nacconverge/schema"
)

// Read returns what Manager holds of the wanted objects, and of all that they may affect.
// Leaving has the removed routers that the model gives a template.
func (s *Session) Read(ctx context.Context, devices *fleet.Fleet, wanted engine.Wanted, leaving map[string]bool) (map[string]*engine.Live, error) {
	if err := s.read(ctx, devices, wanted, false); err != nil {
		return nil, err
	}
	if err := slices.Concat(s.model.Profiles.CheckRelease(s.release()), s.checkMembers(wanted.Objects)).Err(); err != nil {
		return nil, err
	}
	s.known, s.planned, s.touched = map[string]string{}, maps.Clone(s.catalog.byKey), map[string]bool{}
	s.plannedIn = map[string][]*node{}
	for _, n := range s.planned {
		s.plannedIn[n.holder()] = append(s.plannedIn[n.holder()], n)
	}
	for key, n := range s.catalog.byKey {
		s.known[key] = n.stamp()
	}
	for key, g := range s.groups {
		s.known[key] = g.version()
	}
	return s.live(leaving)
}

func (s *Session) live(leaving map[string]bool) (map[string]*engine.Live, error) {
	live, err := s.liveParts()
	if err != nil {
		return nil, err
	}
	needs := s.newNeeds(s.catalog, s.partsNow)
	seats := slices.DeleteFunc(slices.Collect(maps.Values(s.seats)), func(one *seat) bool { return one.key.kind == document.TopologyGroup })
	for i, router := range cores.Map(seats, func(one *seat) *engine.Live { return s.liveSeat(one, needs) }) {
		id := seats[i].key.id()
		if bool(seats[i].ByRule) && s.removed[id] != nil && !leaving[id] {
			id += " (added by a rule)" // Only the rule can take it out, so it is released.
		}
		live[id] = router
	}
	maps.Copy(live, s.liveTags())
	return live, nil
}

// read starts afresh. With everything, it reads all groups, profiles and features with their contents, as an import needs.
func (s *Session) read(ctx context.Context, devices *fleet.Fleet, wanted engine.Wanted, everything bool) error {
	s.reading = reading{
		fleet: devices, groups: map[string]*group{}, seats: map[seatKey]*seat{}, tags: map[string]api.Tag{},
		wanted: make(map[string]*engine.Object, len(wanted.Objects)), removed: wanted.Removed, recordOf: wanted.RecordOf, undoing: wanted.Undoing,
		kinds: map[string]bool{}, named: map[string]bool{}, everything: everything, states: map[seatKey]seatState{}, resent: map[seatKey]bool{},
	}
	if s.catalog = newCatalog(s.client, s.isOurs); s.recordOf == nil {
		s.recordOf = func(string) *engine.Record { return nil }
	}
	for _, object := range wanted.Objects {
		s.wanted[object.ID], s.kinds[object.Kind], s.named[object.ID] = object, true, true
		for _, ref := range object.Refs {
			for _, id := range ref.Candidates {
				s.named[id] = true
			}
		}
	}
	for id, record := range wanted.Removed {
		s.kinds[record.Kind], s.named[id] = true, true
		if _, known := document.ProfileKindNamed(record.Kind); known {
			s.model.Profiles.Recall(id, record.Keys)
		}
	}
	if err := s.readStates(wanted.DriverState); err != nil {
		return err
	}
	return s.survey(ctx)
}

func (s *Session) isOurs(key string, n *node) bool {
	if record := s.recordOf(key); record != nil && record.Instance != "" {
		return record.Instance == n.uuid
	}
	return s.model.Profiles.Name(key) == n.name
}

// liveParts is all but the seats and tags, as last read.
func (s *Session) liveParts() (live map[string]*engine.Live, err error) {
	live = make(map[string]*engine.Live, len(s.catalog.byKey)+len(s.groups)+len(s.seats))
	for key, n := range s.catalog.byKey {
		switch {
		case s.removed[key] != nil && n.builtIn: // It is released, since it can be neither deleted nor reset.
		case s.removed[key] != nil && n.kind.Single && !n.kind.IsParcel():
			live[key] = &engine.Live{Kind: n.kind.Name, Permanent: true, BuiltIn: true}
		default:
			if live[key], err = s.liveNode(n); err != nil {
				return nil, err
			}
		}
	}
	for key, g := range s.groups {
		live[key] = s.liveGroup(g)
	}
	if g := s.activeTopology(); g != nil {
		live[document.TopologyActivationID] = &engine.Live{
			Kind: document.TopologyActivationKind, Attributes: engine.Attributes{document.TopologyGroup: g.Name}.Values(), Uses: []string{g.key},
		}
	}
	return live, nil
}

// liveNode has contents only if the run compares them. Where the ledger shows that they match the model, they are the model's.
func (s *Session) liveNode(n *node) (live *engine.Live, err error) {
	switch object := s.wanted[n.key]; {
	case s.covers(n.key) && n.payload != nil:
		if live, err = s.model.Profiles.Live(s.catalog.stored(n), s.catalog.keyOf); err != nil {
			return nil, fmt.Errorf("reading %s: %w", n.key, err)
		}
	case object != nil:
		live = &engine.Live{Attributes: object.Attributes.Copy().Values()}
		live.Attributes.DeleteFunc(func(attribute, _ string) bool { return object.IsSecret(attribute) })
	default:
		live = &engine.Live{Implicit: n.builtIn}
	}
	live.Kind, live.Parent, live.Instance, live.Uses = n.kind.Name, n.parent, n.uuid, s.catalog.usesOf(n.key)
	return live, nil
}

// statesAttribute reports whether the model gives an attribute a value, or did.
func (s *Session) statesAttribute(id, attribute string) bool {
	record := s.recordOf(id)
	return cmp.Or(s.wanted[id], &engine.Object{}).Attributes.Get(attribute) != "" || record != nil && slices.Contains(record.Keys, attribute)
}

func (s *Session) liveGroup(g *group) *engine.Live {
	return &engine.Live{
		Kind: g.kind, Instance: g.UUID, Uses: s.partsNow(g.key).Uses(),
		Attributes: s.attributesOf(g, s.statesAttribute(g.key, document.PolicyObjectProfile)).Values(),
	}
}

func (s *Session) sameAs(object *engine.Object, live *engine.Live) error {
	if live == nil {
		return errors.New("it is not on Manager")
	}
	kind := s.model.Describe(object.Kind)
	if object.Kind == document.RouterKind {
		kind = document.Describe(object.Kind)
	}
	if difference := kind.ReadsBack(object, object.Attributes.Map(), live); difference != "" {
		return errors.New(difference)
	}
	return nil
}

// needs finds, once for each group, the variables that it asks of its routers. It is safe for concurrent use.
type needs func(kind, key string) *document.GroupNeeds

func (s *Session) newNeeds(source document.Source, parts func(key string) document.Parts) needs {
	var mu sync.Mutex
	known := map[string]*document.GroupNeeds{}
	return func(kind, key string) *document.GroupNeeds {
		mu.Lock()
		defer mu.Unlock()
		if known[key] == nil {
			known[key] = document.NewGroupNeeds(kind, parts(key), source)
		}
		return known[key]
	}
}

// checkMembers finds what only Manager can tell about the model's routers: that it knows them,
// and which variables the features that are not in the model need.
func (s *Session) checkMembers(objects []*engine.Object) (problems schema.Problems) {
	now, after := s.newNeeds(s.catalog, s.partsNow), s.newNeeds(s.newProjection(), s.partsAfter)
	// parts holds, for each group that has been met, what it will be made of.
	parts := map[string]*document.Parts{}
	for _, object := range objects {
		if object.Kind == document.RouterTagKind {
			router, _ := document.TagOf(object.ID)
			if problem := s.fleet.CheckRouter(router, "", len(problems)); problem != "" && s.wanted[router] == nil {
				problems = append(problems, object.Problem(problem))
			}
		}
		m := s.model.Members[object.ID]
		if m == nil {
			continue
		}
		key := m.GroupID()
		if _, met := parts[key]; !met {
			s.addUnexplained(key, now(m.Kind, key), after(m.Kind, key))
			parts[key] = s.partsIfWhole(key)
		}
		if problem := cmp.Or(s.fleet.CheckRouter(m.Router, m.DeviceType, len(problems)), s.checkPlace(m, parts[key])); problem != "" {
			problems = append(problems, object.Problem(problem))
		}
		if parts[key] != nil && !s.undoing {
			problems = append(problems, m.Check(after(m.Kind, key))...)
		}
		for _, attribute := range object.Secret {
			s.options.Conceal(object.Attributes.Get(attribute))
		}
	}
	return problems
}

// partsIfWhole is partsAfter, or nil if the group or one of its profiles will be missing. The engine reports that.
func (s *Session) partsIfWhole(key string) *document.Parts {
	parts := s.partsAfter(key)
	if s.wanted[key] == nil && s.groups[key] == nil ||
		slices.ContainsFunc(parts.Profiles, func(id string) bool { return s.wanted[id] == nil && s.catalog.byKey[id] == nil }) {
		return nil
	}
	return &parts
}

// addUnexplained lets routers give the variables that Manager lists for a group, and that none of its features shows.
func (s *Session) addUnexplained(key string, now, after *document.GroupNeeds) {
	for _, one := range cmp.Or(s.groups[key], &group{}).seats {
		for name := range one.values {
			if _, explained := now.ByRole[""][name]; !explained {
				after.Allow(name)
			}
		}
	}
}

func (s *Session) checkPlace(m *document.Member, parts *document.Parts) string {
	d := s.fleet.Devices[m.Router]
	if d == nil || parts == nil {
		return ""
	}
	now, configured := s.seats[seatKey{m.Kind, m.Router}], s.wanted[m.Router] != nil || (d.Group() != "" || s.Has(m.Router)) && s.removed[m.Router] == nil
	hasSystem := slices.ContainsFunc(parts.Profiles, func(id string) bool { return kindOf(id) == "system_profile" })
	switch {
	case d.IsController():
		return d.String() + " is a controller, and only routers can join a group"
	case now != nil && bool(now.ByRule) && now.group.key != m.GroupID():
		return fmt.Sprintf("a tag rule keeps %s in the group %s; change the rule or the router's tags in Manager first", d, now.group.Name)
	case m.Kind == document.PolicyGroup && !configured:
		return fmt.Sprintf("%s needs a configuration group before it can join a policy group", d)
	case m.Kind == document.PolicyGroup:
	case now == nil && d.Group() != "":
		return fmt.Sprintf("%s belongs to the configuration group %s, which is not among Manager's SD-WAN groups", d, d.Group())
	case !hasSystem && (!m.Paused || len(m.Names()) > 0):
		return fmt.Sprintf("the configuration group %s has no system_profile, without which Manager takes no variables and deploys nothing", m.Group)
	case len(parts.Roles) > 0 && s.hasLabels() && m.Object.Attributes.Get(document.LabelAttribute) == "":
		return fmt.Sprintf("the configuration group %s is for dual-router sites, so Manager %s needs the router's topology_label", m.Group, s.release())
	case len(parts.Roles) > 0 && !s.hasLabels() && !s.undoing && !slices.ContainsFunc(m.Tags, func(tag string) bool { return parts.Roles[tag] != nil }):
		return fmt.Sprintf("the configuration group %s is for dual-router sites, so Manager %s needs the router's topology_label among its tags", m.Group, s.release())
	}
	return ""
}

func kindOf(id string) string {
	kind, _ := document.ProfileKindNamed(id)
	return kind.Name
}
