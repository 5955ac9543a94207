package group

import (
	"context"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

// prove finds, before any write, the changes that Manager would refuse.
func (p *scheduler) prove(ctx context.Context) error {
	for _, c := range p.writes {
		if n := p.catalog.byKey[c.Key]; n != nil && n.builtIn {
			p.fleet.Problem(c, "%s is one of Manager's own lists, which cannot be changed; give yours another name", n.name)
		}
		p.fleet.CheckRestore(c, p.model.Profiles.LostSecrets(c.Key, c.Live))
	}
	p.checkRemovals()
	for _, c := range p.leaves {
		p.checkLeave(c)
	}
	for _, c := range p.joins[document.PolicyGroup] {
		m := p.model.Members[c.Key]
		key := seatKey{document.ConfigurationGroup, m.Router}
		if !m.Paused && p.states[key].Paused && p.states[key].Own == nil && (p.seats[key] == nil || !p.seats[key].upToDate()) && c.Action == engine.Create {
			p.fleet.Problem(c, "Manager deploys a policy group only after the configuration group, whose deploy is off for this router; set policy_group_deploy to false too")
		}
	}
	return p.checkTypes(ctx)
}

// checkRemovals finds the uses that the model has no reference for, such as an application list's name for a custom application.
func (p *scheduler) checkRemovals() {
	for _, object := range p.model.Profiles.Objects {
		if p.wanted[object.ID] == nil || p.edited[object.ID] != nil {
			continue
		}
		for _, used := range p.catalog.usesOf(object.ID) {
			if c := p.edited[used]; c != nil && c.Action == engine.Delete {
				p.draft.Problems = append(p.draft.Problems, object.Problem("on Manager this uses "+used+", which the plan deletes"))
			}
		}
	}
}

func (p *scheduler) checkLeave(c *engine.Change) {
	key := seatKeyOf(c.Kind, c.Key)
	now, policy := p.seats[key], p.seats[seatKey{document.PolicyGroup, key.device}]
	switch {
	case bool(now.ByRule):
		p.fleet.Problem(c, "a tag rule keeps %s in the group %s; change the rule or the router's tags in Manager first", now.device, now.group.Name)
	case key.kind == document.ConfigurationGroup && policy != nil && p.groupAfter(policy.key) != "" && (c.Replace || p.wanted[policy.key.id()] != nil):
		p.fleet.Problem(c, "%s cannot leave its configuration group while it is in the policy group %s", now.device, policy.group.Name)
	}
}

// checkTypes holds routers' new values against Manager's schema, for the variables whose features the run leaves as they are.
func (p *scheduler) checkTypes(ctx context.Context) error {
	byGroup := map[string][]*engine.Change{}
	for _, c := range slices.Concat(p.joins[document.ConfigurationGroup], p.joins[document.PolicyGroup]) {
		key := p.model.Members[c.Key].GroupID()
		byGroup[key] = append(byGroup[key], c)
	}
	for _, key := range slices.Sorted(maps.Keys(byGroup)) {
		g := p.groups[key]
		if g == nil {
			continue
		}
		types, err := p.client.ValueTypes(ctx, g.Group)
		if err != nil {
			return err
		}
		now, after := p.sources.needs(g.kind, key).ByRole[""], p.needsAfter(g.kind, key).ByRole[""]
		maps.DeleteFunc(types, func(name string, _ api.ValueType) bool { return now[name].Path != after[name].Path })
		for _, c := range byGroup[key] {
			p.checkValues(p.model.Members[c.Key], types, p.needsAfter(g.kind, key))
		}
	}
	return nil
}

func (p *scheduler) checkValues(m *document.Member, types map[string]api.ValueType, needs *document.GroupNeeds) {
	variables := needs.ByRole[needs.Role(m.Object.Attributes.Get(document.LabelAttribute), m.Tags)]
	var missing []string
	for name := range variables {
		if _, given := m.Value(name); !given && types[name].Required && !document.IsFilledIn(name) {
			missing = append(missing, name)
		}
	}
	if missing != nil && len(m.Names()) > 0 && !p.undoing {
		p.draft.Problems = append(p.draft.Problems, m.Lacks(slices.Sorted(slices.Values(missing))))
	}
	for _, name := range m.Names() {
		if stated, known := types[name]; known && m.HasValue(name) && !p.undoing {
			if _, err := typeValue(m, name, stated, variables[name]); err != nil {
				p.draft.Problems = append(p.draft.Problems, m.Problem(name, err.Error()+", which Manager needs for "+name))
			}
		}
	}
}

// checkNewVariables finds a router that has no value for a variable which an edit adds. The model's own checks cover only those that must have one.
func (p *scheduler) checkNewVariables(one *seat, edits []string) {
	if one.key.kind == document.TopologyGroup || p.undoing && p.wanted[one.key.id()] != nil {
		return
	}
	now, after := p.sources.needs(one.key.kind, one.group.key), p.needsAfter(one.key.kind, one.group.key)
	for _, name := range after.AddedSince(now, one.Label) {
		m, given := p.model.Members[one.key.id()], false
		if m != nil {
			_, given = m.Value(name)
		}
		if one.values[name] != nil || given && p.wanted[one.key.id()] != nil || document.IsFilledIn(name) {
			continue
		}
		edit := p.edited[edits[max(0, slices.IndexFunc(edits, func(key string) bool {
			return slices.ContainsFunc(p.after.Variables(key), func(v document.Variable) bool { return v.Name == name })
		}))]]
		switch {
		case m == nil && p.undoing: // It had none before the run either.
		case m == nil:
			p.fleet.Problem(edit, "this change adds the variable %s, but %s uses it too and is not in the model; add that router with a value, or skip it", name, one.device)
		case given:
			p.fleet.Problem(edit, "this change adds the variable %s, and the run leaves out the value for %s; select that router too", name, one.device)
		default:
			warning := m.Object.Problem("this router gives no value for the new variable " + name + ", so it goes without that setting")
			warning.Warning = true
			p.draft.Problems = append(p.draft.Problems, warning)
		}
	}
}
