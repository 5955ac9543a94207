package document

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

// The kinds of group. Each is also the key, and the attribute, by which something chooses such a group.
const (
	ConfigurationGroup = "configuration_group"
	PolicyGroup        = "policy_group"
	TopologyGroup      = "topology_group"
)

// The kinds that tie devices to groups and tags. A router's place in a configuration group is of RouterKind.
const (
	RouterPolicyKind = "router_policy"
	RouterTagKind    = "router_tag"
	// TopologyActivationKind is the choice of the active topology group. There is one, TopologyActivationID.
	TopologyActivationKind = "topology_activation"
	TopologyActivationID   = "activated_topology"
)

// A group's attributes, besides one for each profile, which is named after the profile's kind.
const (
	DescriptionAttribute = "description"
	// SiteDevicesAttribute is how many routers a site has, if the group has roles for them.
	SiteDevicesAttribute = "site_devices"

	roleStart   = "device_tags["
	withoutMark = "]/without/"
)

const (
	groupStage        = "groups"
	tagStage          = "tags"
	groupRouterStage  = "group-routers"
	policyRouterStage = "policy-routers"
	topologyStage     = "topology"
)

// GroupStages lists the stages of groups, and of what they are made of, in running order.
func GroupStages() []string {
	return []string{ProfileStage, FeatureStage, groupStage, tagStage, groupRouterStage, policyRouterStage, topologyStage}
}

var groupNouns = map[string]string{
	ConfigurationGroup: "configuration group", PolicyGroup: "policy group", TopologyGroup: "topology group",
	RouterPolicyKind: "policy group membership", RouterTagKind: "router tag", TopologyActivationKind: "topology activation",
}

// GroupKinds lists the kinds of this file.
func GroupKinds() []string { return slices.Sorted(maps.Keys(groupNouns)) }

// IsGroup reports whether a kind is one of the three.
func IsGroup(kind string) bool {
	return kind == ConfigurationGroup || kind == PolicyGroup || kind == TopologyGroup
}

// GroupID is the id of a group.
func GroupID(kind, name string) string { return objectID(kind, name) }

// Groups is what a model asks of Manager's groups, their routers and their profiles.
type Groups struct {
	Profiles *Profiles
	// Objects has those of the profiles too.
	Objects []*engine.Object
	// Members holds routers' places in groups, by object id.
	Members map[string]*Member

	byID     map[string]*engine.Object
	children map[string][]string
	// roles holds the device_tags of each group as they are written.
	roles map[string][]string
}

func newGroups(profiles *Profiles) *Groups {
	g := &Groups{
		Profiles: profiles, Members: map[string]*Member{},
		byID: map[string]*engine.Object{}, children: map[string][]string{}, roles: map[string][]string{},
	}
	g.add(profiles.Objects...)
	return g
}

func (g *Groups) add(objects ...*engine.Object) {
	for _, o := range objects {
		g.Objects, g.byID[o.ID], g.children[o.Parent] = append(g.Objects, o), o, append(g.children[o.Parent], o.ID)
	}
}

// ExpandGroups reads a model, whose templates have been read. It reports what the model alone proves wrong.
func ExpandGroups(model *schema.Model, templates *Set) (*Groups, schema.Problems) {
	profiles, problems := ExpandProfiles(model)
	g := newGroups(profiles)
	if !model.Has("sdwan") {
		return g, problems
	}
	for _, kind := range []string{ConfigurationGroup, PolicyGroup, TopologyGroup} {
		for _, item := range written(model, "sdwan", kind+"s").Items() {
			if canBeID(item.Get("name"), &problems) {
				g.addGroup(kind, item, &problems)
			}
		}
	}
	g.addRouters(written(model, "sdwan", "sites"), templates, &problems)
	return g, problems
}

// Describe tells the engine about one of GroupKinds or ProfileKinds.
func (g *Groups) Describe(kind string) engine.Kind {
	if groupNouns[kind] == "" {
		return g.Profiles.Describe(kind)
	}
	return engine.Kind{Noun: groupNouns[kind], Whole: true, Traffic: kind == RouterPolicyKind || kind == TopologyActivationKind}
}

// ProfileKeys lists the keys by which a kind of group names its profiles.
func ProfileKeys(kind string) []string {
	switch kind {
	case ConfigurationGroup:
		return []string{"system_profile", "transport_profile", "service_profile", "cli_profile", "other_profile"}
	case PolicyGroup:
		return []string{"application_priority", "ngfw_security", "sse"}
	}
	return []string{"topology_profile"}
}

const profileSuffix = "_profile"

// ProfileKindFor is the kind of profile that one of those keys names.
func ProfileKindFor(key string) string { return strings.TrimSuffix(key, profileSuffix) + profileSuffix }

func newObject(kind, id, stage string, item schema.Value) *engine.Object {
	return &engine.Object{Kind: kind, ID: id, Stage: stage, Path: item.Path(), Source: item.Pos(), Attributes: engine.Attributes{}.Values()}
}

// feed gives an attribute the value of a key.
func feed(o *engine.Object, attribute string, from schema.Value) {
	o.Attributes.Set(attribute, from.Text())
	o.Inputs = append(o.Inputs, engine.Input{Attribute: attribute, From: from})
	if from.IsSecret() {
		o.Secret = append(o.Secret, attribute)
	}
}

func (g *Groups) addGroup(kind string, item schema.Value, problems *schema.Problems) {
	o := newObject(kind, GroupID(kind, item.Get("name").Text()), groupStage, item)
	if description := item.Get(DescriptionAttribute); description.Text() != "" {
		feed(o, DescriptionAttribute, description)
	}
	for _, key := range ProfileKeys(kind) {
		if name := item.Get(key); name.Exists() && canBeID(name, problems) {
			feed(o, ProfileKindFor(key), name)
		}
	}
	if kind == ConfigurationGroup && item.Get(PolicyObjectProfile).Exists() || kind != ConfigurationGroup && g.byID[PolicyObjectProfile] != nil {
		o.Attributes.Set(PolicyObjectProfile, "true")
	}
	if kind == ConfigurationGroup {
		g.addRoles(o, item.Get("device_tags"), problems)
	}
	referToParts(o)
	g.add(o)
	if kind == TopologyGroup && item.Get("activate").Bool() {
		g.addActivation(item, problems)
	}
}

// addRoles has each router of a dual-router site go without the other one's features.
func (g *Groups) addRoles(o *engine.Object, tags schema.Value, problems *schema.Problems) {
	holders, names := map[string]string{}, g.featureNames(o, tags.Exists())
	for _, tag := range tags.Items() {
		if !canBeID(tag.Get("name"), problems) {
			continue
		}
		role := tag.Get("name").Text()
		g.roles[o.ID] = append(g.roles[o.ID], role)
		o.Attributes.Set(SiteDevicesAttribute, "2")
		o.Attributes.Set(RoleAttribute(role), "tag")
		for _, name := range tag.Get("features").Items() {
			if names[name.Text()] == nil {
				problems.Add(name, "the group's transport and service profiles have no feature %s in the model%s",
					name.Quoted(), schema.Suggest(name.Text(), slices.Sorted(maps.Keys(names))))
			} else if holder := cmp.Or(holders[name.Text()], role); holder != role {
				problems.Add(name, "%s has this feature too, so neither router would get it; to give it to both, list it under neither", holder)
			}
			holders[name.Text()] = role
		}
	}
	for name, holder := range holders {
		for _, role := range g.roles[o.ID] {
			for _, feature := range names[name] {
				if role != holder {
					o.Attributes.Set(WithoutAttribute(role, feature), "true")
				}
			}
		}
	}
}

// featureNames holds, by name, the ids of the features in a group's transport and service profiles.
func (g *Groups) featureNames(o *engine.Object, needed bool) map[string][]string {
	names := map[string][]string{}
	var visit func(id string)
	visit = func(id string) {
		for _, child := range g.children[id] {
			names[g.Profiles.Name(child)] = append(names[g.Profiles.Name(child)], child)
			visit(child)
		}
	}
	for _, kind := range []string{"transport_profile", "service_profile"} {
		if needed && o.Attributes.Get(kind) != "" {
			visit(profileID(kind, o.Attributes.Get(kind)))
		}
	}
	return names
}

func (g *Groups) addActivation(group schema.Value, problems *schema.Problems) {
	if first := g.byID[TopologyActivationID]; first != nil {
		problems.Add(group.Get("activate"), "only one topology group can be active, and %s is, at %s", first.Attributes.Get(TopologyGroup), first.Source)
		return
	}
	o := newObject(TopologyActivationKind, TopologyActivationID, topologyStage, group.Get("activate"))
	o.Attributes.Set(TopologyGroup, group.Get("name").Text())
	o.Refs = []engine.Ref{reference(TopologyGroup, TopologyGroup, group.Get("name"))}
	g.add(o)
}

// RoleAttribute holds what picks a role's router, which is its tag.
func RoleAttribute(role string) string { return roleStart + role + "]" }

// WithoutAttribute is set if a role goes without a feature.
func WithoutAttribute(role, feature string) string { return roleStart + role + withoutMark + feature }

func profileID(kind, name string) string {
	return Kind{Name: kind, Single: kind == PolicyObjectProfile}.IDIn("", name)
}

// Parts is what a group is made of.
type Parts struct {
	// Profiles are ids, sorted.
	Profiles []string
	// Roles holds the ids of the features that each router of a dual-router site goes without.
	Roles map[string][]string
}

// PartsOf reads a group's attributes.
func PartsOf(group engine.Attributes) Parts {
	parts := Parts{Roles: map[string][]string{}}
	for _, attribute := range slices.Sorted(maps.Keys(group)) {
		rest, isRole := strings.CutPrefix(attribute, roleStart)
		role, feature, without := strings.Cut(rest, withoutMark)
		switch {
		case group[attribute] == "":
		case isRole && without:
			parts.Roles[role] = append(parts.Roles[role], feature)
		case isRole:
			parts.Roles[strings.TrimSuffix(rest, "]")] = []string{}
		case strings.HasSuffix(attribute, profileSuffix):
			parts.Profiles = append(parts.Profiles, profileID(attribute, group[attribute]))
		}
	}
	return parts
}

// Uses lists the ids of all the parts.
func (p Parts) Uses() []string {
	return slices.Concat(p.Profiles, slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(p.Roles))...))))
}

// Roles lists a group's roles in the order of the model.
func (g *Groups) Roles(id string) []string {
	if g.roles[id] != nil {
		return g.roles[id]
	}
	return slices.Sorted(maps.Keys(PartsOf(g.byID[id].Attributes.Map()).Roles))
}

func referToParts(group *engine.Object) {
	for _, id := range PartsOf(group.Attributes.Map()).Uses() {
		ref := engine.Ref{Candidates: []string{id}}
		ref.Kind, _, _ = strings.Cut(id, "/")
		if i := slices.IndexFunc(group.Inputs, func(input engine.Input) bool { return input.Attribute == ref.Kind }); i >= 0 {
			ref.Attribute, ref.From = ref.Kind, group.Inputs[i].From
		}
		group.Refs = append(group.Refs, ref)
	}
}

// RestoreGroups is ExpandGroups for objects that were kept, with their bodies.
func RestoreGroups(objects []*engine.Object, bodies map[string]json.RawMessage) (*Groups, schema.Problems) {
	isOwn := func(o *engine.Object) bool { return o.Kind == RouterKind || groupNouns[o.Kind] != "" }
	profiles, problems := RestoreProfiles(slices.DeleteFunc(slices.Clone(objects), isOwn), bodies)
	g := newGroups(profiles)
	for _, o := range objects {
		switch {
		case !isOwn(o):
			continue
		case IsGroup(o.Kind):
			referToParts(o)
		case o.Kind == TopologyActivationKind:
			refer(o, TopologyGroup, o.Attributes.Get(TopologyGroup), TopologyGroup)
		case o.Kind != RouterTagKind:
			if err := g.restoreMember(o, bodies[o.ID]); err != nil {
				problems = append(problems, o.Problem("what the ledger keeps of "+o.ID+" is damaged: "+err.Error()))
			}
		}
		g.add(o)
	}
	return g, problems
}

// HoldsOthers reports whether a kind of feature may have children.
func HoldsOthers(kind Kind) bool {
	return kind.IsParcel() && slices.ContainsFunc(ProfileKinds(), func(child Kind) bool { return child.Parent == kind.Name })
}
