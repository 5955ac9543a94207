package kind

import (
	"maps"
	"net/netip"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/internal/cores"
	"github.com/nacconverge/nacconverge/schema"
)

// Contents is one reading of a blueprint's staging copy.
type Contents struct {
	name, id  string
	Resources map[string]Resource // by object id
	NodeIDs   map[string]string   // by object id
	kinds     map[string]string   // by object id
	names     map[string]string   // by node id
	// Ambiguous holds the object ids that several nodes would have. Each of those nodes has its node id added to its name.
	Ambiguous map[string]bool
	groups    map[string]api.Group // by TYPE/NAME
	Switches  Switches
	wiring    wiring
	// formerNames holds, by object id, the name in Apstra of each that goes by another.
	formerNames map[string]string
}

// Replies is what it takes to read a blueprint: the same few requests, whatever its size.
type Replies struct {
	Policies []api.Policy
	Zones    []api.Zone
	Networks []api.Network
	// The lists above do not say how long they are, so they are held against the graph, which does.
	PolicyNodes, ZoneNodes, NetworkNodes []api.Node

	// WrittenNetworks is needed only if a network has no bindings.
	WrittenNetworks []api.Node

	DHCPServers   map[string][]netip.Addr
	Groups        []api.Group
	Switches      []api.Switch
	AddressedSVIs []api.Hosted

	// These are read only if some Parts ask for them.
	Tags          []api.Tag
	TemplateParts []api.Part
	Constraints   []api.Referrer
	Cabling       api.Cabling
	Assignments   []api.Assignment
	SVIs          []api.Hosted
	Profiles      []api.Profiled
	Configlets    []api.Configlet
	ImportedSets  []api.PropertySet

	// These are the server's.
	Pools        Pools
	PropertySets []api.PropertySet
}

// stored is one object as Apstra lists it.
type stored struct {
	nodeID, name string
	resource     Resource
}

// NewContents makes sense of the replies for the blueprint with this name and id, or for the server if they are empty.
// The nodes in renames go by the names given there.
func NewContents(name, id string, r *Replies, renames map[string]string) *Contents {
	size := len(r.Zones) + len(r.Networks)
	c := &Contents{
		name: name, id: id, Resources: make(map[string]Resource, size),
		NodeIDs: make(map[string]string, size), names: make(map[string]string, size), kinds: make(map[string]string, size),
		Ambiguous: map[string]bool{}, groups: map[string]api.Group{}, Switches: indexSwitches(r.Switches), formerNames: map[string]string{},
	}
	for _, group := range r.Groups {
		c.groups[group.Type+"/"+group.Name] = group
	}
	for _, constraint := range r.Constraints {
		c.NodeIDs[ID(name, zoneConstraint, constraint.Label)], c.names[constraint.ID] = constraint.ID, constraint.Label
	}
	for _, k := range table {
		if k.read != nil && k.Global == (name == "") {
			c.add(k.Name, k.read(c, r), renames)
		}
	}
	return c
}

func (c *Contents) add(kind string, objects []stored, renames map[string]string) {
	uses := make(map[string]int, len(objects))
	for i, o := range objects {
		if name := renames[o.nodeID]; name != "" && name != o.name {
			c.formerNames[ID(c.name, kind, name)], objects[i].name = o.name, name
		}
		uses[objects[i].name]++
	}
	for _, o := range objects {
		if uses[o.name] > 1 {
			c.Ambiguous[ID(c.name, kind, o.name)] = true
			o.name += " (" + o.nodeID + ")"
		}
		id := ID(c.name, kind, o.name)
		c.Resources[id], c.NodeIDs[id], c.kinds[id], c.names[o.nodeID] = o.resource, o.nodeID, kind, o.name
	}
}

// Live describes the contents to the engine. A resource group that the blueprint has no use for yet counts as having
// the pools that are wanted, and gets them in the run that gives it a use.
func (c *Contents) Live(pools Pools, wanted map[string]engine.Attributes) map[string]*engine.Live {
	all := make(map[string]*engine.Live, len(c.NodeIDs)+1)
	if c.name != "" {
		all[c.name] = &engine.Live{Kind: Blueprint, Instance: c.id, Attributes: engine.Attributes{}.Values(), Permanent: true, BuiltIn: true}
	}
	for id := range c.NodeIDs {
		if c.Resources[id] == nil { // a template may name it
			all[id] = &engine.Live{Kind: zoneConstraint}
		}
	}
	ids := slices.Collect(maps.Keys(c.Resources))
	for i, live := range cores.Map(ids, func(id string) *engine.Live { return c.live(id, wanted[id]) }) {
		all[ids[i]] = live
	}
	for id, live := range all {
		for _, g := range Named(live.Kind).Pools {
			live.Attributes.Set(g.Key, wanted[id][g.Key])
			if group, listed := c.Group(id, g); listed {
				live.Attributes.Set(g.Key, pools.names(group))
			}
		}
	}
	return all
}

func (c *Contents) live(id string, wanted engine.Attributes) *engine.Live {
	r := c.Resources[id]
	live := &engine.Live{Kind: c.kinds[id], Parent: c.name, Instance: c.NodeIDs[id], Attributes: AttributesOf(r).Values()}
	r.describe(live)
	if former := c.formerNames[id]; former != "" {
		live.Attributes.Set(keyFormerName, former)
	}
	if Named(live.Kind).Needs == 0 {
		return live
	}
	for attribute := range wanted { // Apstra shows every secret, so one that is missing is not hidden
		if !live.Attributes.Has(attribute) {
			live.Attributes.Set(attribute, "")
		}
	}
	return live
}

// Check holds an object of the model against what only the server can tell, and names each bound pair by its own name.
func (c *Contents) Check(object *engine.Object, v schema.Value, pools Pools, version api.Version, problems *schema.Problems) {
	if object.Kind == Network && v.Exists() {
		c.Switches.checkBindings(object, v, problems)
		if object.Attributes.Get(keyType) == typeVLAN && len(splitList(object.Attributes.Get(keyBindings))) > 1 {
			problems.Add(v.Get(keyBindings), "a network of type vlan can be bound to only one leaf or pair")
		}
	}
	if object.Kind == System && v.Exists() {
		c.checkPorts(object, v, problems)
	}
	pools.check(object.Kind, v, problems)
	*problems = append(*problems, checkVersion(object, version)...)
}

// IDsByNode returns the object id of each node.
func (c *Contents) IDsByNode() map[string]string {
	ids := make(map[string]string, len(c.NodeIDs))
	for id, nodeID := range c.NodeIDs {
		ids[nodeID] = id
	}
	return ids
}
