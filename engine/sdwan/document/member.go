package document

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

const (
	// LabelAttribute holds a router's role in a dual-router site.
	LabelAttribute = "topology_label"
	// TagAttribute holds the name of a tag that a router carries.
	TagAttribute = "tag"

	policyEnding = "/" + PolicyGroup
	tagMark      = "/tags/"
)

// Member is a router's place in a configuration group or a policy group.
type Member struct {
	Object *engine.Object
	// Router is the chassis id. DeviceType is its model as Manager calls it, and may be empty.
	Router, DeviceType string
	// Kind and Group are the group's kind and name.
	Kind, Group string
	// Paused is set if the model says not to deploy to the router.
	Paused bool
	Tags   []string

	item  schema.Value
	names []string
	// written holds the variables by their names in Manager. It is nil for a restored member, which has only lists.
	written map[string]schema.Value
	lists   map[string][]string
}

// MemberID is the id of a router's place in a kind of group.
func MemberID(kind, router string) string {
	if kind == PolicyGroup {
		return router + policyEnding
	}
	return router
}

// MemberOf is the other way round. It takes the object's own kind.
func MemberOf(kind, id string) (groupKind, router string) {
	if kind == RouterPolicyKind {
		return PolicyGroup, strings.TrimSuffix(id, policyEnding)
	}
	return ConfigurationGroup, id
}

// TagID is the id of a router's tag.
func TagID(router, tag string) string { return router + tagMark + tag }

// TagOf is the other way round.
func TagOf(id string) (router, tag string) {
	router, tag, _ = strings.Cut(id, tagMark)
	return router, tag
}

func (g *Groups) addRouters(sites schema.Value, templates *Set, problems *schema.Problems) {
	known, holders := map[string]*GroupNeeds{}, map[string]string{}
	for id, router := range templates.Routers {
		holders[router.SystemIP()] = id
	}
	for _, site := range sites.Items() {
		for _, item := range site.Get("routers").Items() {
			if item.Get("chassis_id").IsSecret() {
				continue
			}
			id := item.Get("chassis_id").Text()
			labels := labelsOf(site, item, templates.Routers[id])
			g.addTags(item, labels, problems)
			for _, kind := range []string{ConfigurationGroup, PolicyGroup} {
				name := item.Get(kind)
				if !name.Exists() || !canBeID(name, problems) || templates.Routers[id] != nil {
					continue
				}
				group := GroupID(kind, name.Text())
				if known[group] == nil {
					known[group] = g.needsOf(kind, group)
				}
				m := newMember(kind, item, labels, len(known[group].ByRole[""]))
				*problems = append(*problems, m.Check(known[group])...)
				if address := m.SystemIP(); address != "" && holders[address] != "" {
					problems.Add(m.written[SystemIPVariable], "%s has this system IP too", holders[address])
				} else {
					holders[address] = id
				}
				g.Members[m.Object.ID] = m
				g.add(m.Object)
			}
		}
	}
}

func labelsOf(site, item schema.Value, attached *Router) []engine.Label {
	if attached != nil {
		return attached.Object.Labels
	}
	labels := RouterLabels(site.Get("id").Text(), item.Get("device_variables", hostNameVariable).Text(), item.Get("tags").Texts()...)
	for _, kind := range []string{ConfigurationGroup, PolicyGroup} {
		if group := item.Get(kind); group.Exists() {
			labels = append(labels, GroupLabel(group.Text()))
		}
	}
	return labels
}

func (g *Groups) addTags(item schema.Value, labels []engine.Label, problems *schema.Problems) {
	for _, tag := range item.Get("tags").Items() {
		if id := TagID(item.Get("chassis_id").Text(), tag.Text()); g.byID[id] == nil && canBeID(tag, problems) {
			o := newObject(RouterTagKind, id, tagStage, tag)
			feed(o, TagAttribute, tag)
			o.Labels = labels
			g.add(o)
		}
	}
}

func newMember(kind string, item schema.Value, labels []engine.Label, expectedVariables int) *Member {
	group := item.Get(kind)
	m := &Member{
		Router: item.Get("chassis_id").Text(), Kind: kind, Group: group.Text(), Paused: !item.Get(kind + "_deploy").Bool(),
		Tags: item.Get("tags").Texts(), item: item, written: map[string]schema.Value{},
	}
	if model := item.Get("model"); model.Exists() {
		m.DeviceType = deviceType(model.Text())
	}
	if kind == PolicyGroup {
		m.Object = newObject(RouterPolicyKind, MemberID(kind, m.Router), policyRouterStage, group)
	} else {
		m.Object = newObject(RouterKind, m.Router, groupRouterStage, item)
		if label := item.Get(LabelAttribute); label.Exists() {
			feed(m.Object, LabelAttribute, label)
		}
	}
	o := m.Object
	o.Labels, o.Refs = labels, []engine.Ref{reference(kind, kind, group)}
	o.Inputs = slices.Grow(o.Inputs, 1+expectedVariables)
	feed(o, kind, group)
	for name, value := range m.variables().Fields() {
		if name == regionKey && kind == ConfigurationGroup {
			name = regionVariable
		}
		m.written[name] = value
		feed(o, VariablePrefix+name, value)
		if value.IsList() {
			o.Attributes.Set(VariablePrefix+name, givenList(value.Texts()).Text)
			if slices.ContainsFunc(value.Items(), schema.Value.IsSecret) {
				m.conceal(name)
			}
		}
	}
	m.names = variablesOf(o)
	return m
}

func (m *Member) variables() schema.Value {
	if m.Kind == PolicyGroup {
		return m.item.Get("policy_variables")
	}
	return m.item.Get("device_variables")
}

// GroupID is the id of the member's group.
func (m *Member) GroupID() string { return GroupID(m.Kind, m.Group) }

// SystemIP is "" for a place in a policy group.
func (m *Member) SystemIP() string {
	if m.Kind == PolicyGroup {
		return ""
	}
	return m.Object.Attributes.Get(VariablePrefix + SystemIPVariable)
}

// Names lists the variables that the model gives, sorted. The caller must not change the list.
func (m *Member) Names() []string { return m.names }

func variablesOf(member *engine.Object) []string {
	names := make([]string, 0, member.Attributes.Len())
	for attribute := range member.Attributes.All {
		if name, isVariable := strings.CutPrefix(attribute, VariablePrefix); isVariable {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Value returns a variable's, and reports whether the model gives one.
func (m *Member) Value(name string) (Given, bool) {
	text, given := m.Object.Attributes.Lookup(VariablePrefix + name)
	if value := m.written[name]; value.IsList() {
		return Given{text, append([]string{}, value.Texts()...)}, true
	}
	return Given{text, m.lists[name]}, given
}

// HasValue is false for a secret that is not set in this run.
func (m *Member) HasValue(name string) bool {
	return schema.UnsetIn(m.Object.Attributes.Get(VariablePrefix+name)) == ""
}

// Problem makes an error about a variable's value, which it quotes unless that is secret.
func (m *Member) Problem(name, message string) schema.Problem {
	value := m.written[name]
	if !value.Exists() {
		return m.Object.Problem("the value of " + name + " " + message)
	}
	shown := "this value"
	if !value.IsList() {
		shown = value.Quoted()
	}
	return schema.Problem{Pos: value.Pos(), Path: value.Path(), Message: shown + " " + message}
}

func (m *Member) conceal(name string) {
	if attribute := VariablePrefix + name; !m.Object.IsSecret(attribute) {
		m.Object.Secret = append(m.Object.Secret, attribute)
		slices.Sort(m.Object.Secret)
	}
	m.written[name].MarkSecret()
	for _, item := range m.written[name].Items() {
		item.MarkSecret()
	}
}

// KeptMember is what an undo needs of a member besides its attributes.
type KeptMember struct {
	Paused bool                `json:"paused,omitempty"`
	Lists  map[string][]string `json:"lists,omitempty"`
}

func (g *Groups) restoreMember(o *engine.Object, body []byte) error {
	var kept KeptMember
	if err := json.Unmarshal(body, &kept); err != nil {
		return err
	}
	m := &Member{Object: o, Paused: kept.Paused, names: variablesOf(o), lists: kept.Lists}
	m.Kind, m.Router = MemberOf(o.Kind, o.ID)
	m.Group, g.Members[o.ID] = o.Attributes.Get(m.Kind), m
	refer(o, m.Kind, m.Group, m.Kind)
	return nil
}
