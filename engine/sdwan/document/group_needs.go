package document

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/schema"
)

const (
	// SystemIPVariable is one of those that every router of a configuration group has.
	SystemIPVariable = "system_ip"
	hostNameVariable = "host_name"
	// The model has regionKey for Manager's regionVariable.
	regionKey, regionVariable = "region_id", "region-id"
)

// builtInVariables are a configuration group's own.
var builtInVariables = []Variable{
	{Name: hostNameVariable, Type: TextType}, {Name: SystemIPVariable, Type: TextType, Path: systemIPField, form: address},
	{Name: "site_id", Type: integerType}, {Name: "pseudo_commit_timer", Type: integerType},
	{Name: "ipv6_strict_control", Type: booleanType, Optional: true}, {Name: regionVariable, Optional: true},
}

// IsFilledIn reports whether Manager may give a variable a value of its own.
func IsFilledIn(name string) bool {
	return slices.ContainsFunc(builtInVariables, func(v Variable) bool { return v.Name == name && v.Optional })
}

// Source is where GroupNeeds finds features: in the model, or on Manager as a plan will leave it.
type Source interface {
	// Below lists what a profile or feature holds, and what it refers to.
	Below(id string) []string
	Variables(id string) []Variable
}

// GroupNeeds is what a group asks of its routers.
type GroupNeeds struct {
	// ByRole holds the variables of each router of a dual-router site, and under "" all of them.
	ByRole map[string]map[string]Variable
	// Complete is set if the group and all of its profiles are known. Certain is set if no one else's feature can be in them.
	Complete, Certain bool
}

// NewGroupNeeds gathers the variables of a group's features.
func NewGroupNeeds(kind string, parts Parts, source Source) *GroupNeeds {
	n := &GroupNeeds{ByRole: map[string]map[string]Variable{}, Complete: true, Certain: true}
	for _, role := range append(slices.Collect(maps.Keys(parts.Roles)), "") {
		var variables []Variable
		if kind == ConfigurationGroup {
			variables = slices.Clone(builtInVariables)
		}
		// A policy object counts only if a feature refers to it.
		seen := map[string]bool{PolicyObjectProfile: true}
		for _, id := range parts.Roles[role] {
			seen[id] = true
		}
		for queue := slices.Clone(parts.Profiles); len(queue) > 0; queue = queue[1:] {
			if id := queue[0]; !seen[id] {
				seen[id], variables, queue = true, append(variables, source.Variables(id)...), append(queue, source.Below(id)...)
			}
		}
		n.ByRole[role] = ByName(variables)
	}
	return n
}

// Below implements Source.
func (g *Groups) Below(id string) []string {
	below := slices.Clone(g.children[id])
	if o := g.byID[id]; o != nil {
		for _, ref := range o.Refs {
			below = append(below, ref.Candidates...)
		}
	}
	return below
}

// Variables implements Source.
func (g *Groups) Variables(id string) []Variable { return g.Profiles.Variables(id) }

// needsOf goes by the model alone.
func (g *Groups) needsOf(kind, id string) *GroupNeeds {
	var parts Parts
	if group := g.byID[id]; group != nil {
		parts = PartsOf(group.Attributes.Map())
	}
	n := NewGroupNeeds(kind, parts, g)
	n.Certain = false
	n.Complete = g.byID[id] != nil && !slices.ContainsFunc(parts.Profiles, func(id string) bool { return g.byID[id] == nil && id != PolicyObjectProfile })
	return n
}

// Allow lets routers give a variable that no feature shows.
func (n *GroupNeeds) Allow(name string) {
	for _, variables := range n.ByRole {
		if _, known := variables[name]; !known {
			variables[name] = Variable{Name: name, Optional: true, Secret: secretWord().MatchString(name)}
		}
	}
}

// AddedSince lists the variables that a router of some role has and had not before. With no role, they are those that every role has.
func (n *GroupNeeds) AddedSince(before *GroupNeeds, role string) (added []string) {
	for name := range n.ByRole[""] {
		_, known := before.ByRole[""][name]
		for other, variables := range n.ByRole {
			if _, has := variables[name]; role == "" || other == role {
				known = known || !has
			}
		}
		if !known {
			added = append(added, name)
		}
	}
	slices.Sort(added)
	return added
}

// Role says which router of a dual-router site a member is, or is "".
func (n *GroupNeeds) Role(label string, tags []string) string {
	i := slices.IndexFunc(tags, func(tag string) bool { return n.ByRole[tag] != nil })
	if label == "" && i >= 0 {
		return tags[i]
	}
	return label
}

// Check compares a member with what its group needs, and marks the variables that feed a secret field as secret.
func (m *Member) Check(group *GroupNeeds) (problems schema.Problems) {
	all, role := group.ByRole[""], m.checkRole(group, &problems)
	needed := group.ByRole[role]
	for _, name := range m.Names() {
		variable, known := all[name]
		// Where the field is not known, the name is all there is to go by.
		if variable.Secret || !known && secretWord().MatchString(name) {
			m.conceal(name)
		}
		_, inRole := needed[name]
		switch {
		case known && !inRole:
			problems.Add(m.written[name], "this variable is in a feature that the router goes without, since it is %s", role)
		case known:
			m.checkValue(variable, &problems)
		case group.Complete:
			problems.Add(m.written[name], "the %s %q has no variable %q%s", groupNouns[m.Kind], m.Group, name, schema.Suggest(name, m.unset(needed, true)))
			problems[len(problems)-1].Warning = !group.Certain
		}
	}
	// A router may wait in a group with no values at all.
	if missing := m.unset(needed, false); len(missing) > 0 && (!m.Paused || len(m.written) > 0) && (role != "" || len(group.ByRole) == 1) {
		problems = append(problems, m.Lacks(missing))
	}
	return problems
}

// Lacks makes the error for variables to which the member must give a value.
func (m *Member) Lacks(names []string) schema.Problem {
	var problems schema.Problems
	problems.Add(m.variables(), "the %s %q needs a value for %s", groupNouns[m.Kind], m.Group, strings.Join(names, ", "))
	return problems[0]
}

// checkRole returns one that the group has, or "".
func (m *Member) checkRole(group *GroupNeeds, problems *schema.Problems) string {
	label := m.Object.Attributes.Get(LabelAttribute)
	if len(group.ByRole) == 1 {
		if label != "" && group.Complete {
			problems.Add(m.item.Get(LabelAttribute), "the configuration group %q has no device_tags", m.Group)
		}
		return ""
	}
	roles := slices.Sorted(maps.Keys(group.ByRole))[1:]
	tagged := slices.DeleteFunc(slices.Clone(roles), func(role string) bool { return !slices.Contains(m.Tags, role) })
	switch role := group.Role(label, m.Tags); {
	case len(tagged) > 1 || len(tagged) == 1 && tagged[0] != role:
		problems.Add(m.item.Get("tags"), "these tags and the topology_label make the router both %s", strings.Join(roles, " and "))
	case !slices.Contains(roles, role):
		problems.Add(m.item.Get(LabelAttribute), "the configuration group %q is for dual-router sites, so the router needs %s among its tags, and as its topology_label",
			m.Group, strings.Join(roles, " or "))
	default:
		return role
	}
	return ""
}

func (m *Member) checkValue(variable Variable, problems *schema.Problems) {
	given, _ := m.Value(variable.Name)
	if unset := schema.UnsetIn(given.Text); unset != "" {
		if !variable.Secret {
			problems.Add(m.written[variable.Name], "%s", schema.UnsetMessage(unset))
		}
		return
	}
	if _, err := given.typed([]string{variable.Type}, variable.List); variable.Type != "" && err != nil {
		*problems = append(*problems, m.Problem(variable.Name, err.Error()+", which "+cmp.Or(strings.TrimPrefix(variable.Path, dataField+"/"), variable.Name)+" needs"))
	} else if given.Items == nil {
		variable.checkValue(m.written[variable.Name], problems)
	}
}

// unset lists the variables to which the member gives no value.
func (m *Member) unset(variables map[string]Variable, optionalToo bool) (names []string) {
	for name, variable := range variables {
		if _, given := m.Value(name); !given && (optionalToo || !variable.Optional) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
