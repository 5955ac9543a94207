package kind

import (
	"cmp"
	"slices"

	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/schema"
)

const (
	keyZoneVNIPools    = "evpn_l3_vni_pools"
	keyVNIPools        = "vni_pools"
	keyLoopbackPools   = "leaf_loopback_pools"
	keyLinkPools       = "generic_link_pools"
	keySubnetPools     = "svi_subnet_pools"
	keySubnetIPv6Pools = "svi_subnet_ipv6_pools"
)

// PoolGroup is a key of the model that assigns pools to one of Apstra's resource groups.
type PoolGroup struct{ Key, resource, name string }

// PoolNeed is a pool key of the blueprint or zone with the id Owner.
type PoolNeed struct{ Owner, Key string }

// PoolUse is a pool that a model names.
type PoolUse struct {
	// Resource is ip, ipv6 or vni.
	Resource string
	Name     schema.Value
}

func poolUses(kind string, v schema.Value) []PoolUse {
	var uses []PoolUse
	for _, group := range Named(kind).Pools {
		for _, name := range v.Get(group.Key).Items() {
			uses = append(uses, PoolUse{group.resource, name})
		}
	}
	return uses
}

// PoolUses lists the pools that a blueprint of the model and its zones name.
func PoolUses(blueprint schema.Value) []PoolUse {
	uses := poolUses(Blueprint, blueprint)
	for _, zone := range blueprint.Get("routing_zones").Items() {
		uses = append(uses, poolUses(Zone, zone)...)
	}
	return uses
}

// Pools are the server's pools, by resource.
type Pools map[string][]api.Pool

func (p Pools) ids(resource, name string) (ids []string) {
	for _, pool := range p[resource] {
		if pool.Name == name {
			ids = append(ids, pool.ID)
		}
	}
	return ids
}

// names spells a group's pools as an attribute. A pool that its name does not single out stands as its id.
func (p Pools) names(group api.Group) string {
	return joinSet(Convert(group.PoolIDs, func(id string) string {
		i := slices.IndexFunc(p[group.Type], func(pool api.Pool) bool { return pool.ID == id })
		if i < 0 || len(p.ids(group.Type, p[group.Type][i].Name)) > 1 {
			return id
		}
		return p[group.Type][i].Name
	}))
}

// Assignment gives a group the pools that an attribute names.
func (p Pools) Assignment(group api.Group, names string) api.Group {
	group.PoolIDs = Convert(splitList(names), func(name string) string { return cmp.Or(append(p.ids(group.Type, name), name)...) })
	return group
}

func (p Pools) check(kind string, v schema.Value, problems *schema.Problems) {
	for _, use := range poolUses(kind, v) {
		switch found := len(p.ids(use.Resource, use.Name.Text())); {
		case found == 0:
			names := Convert(p[use.Resource], func(pool api.Pool) string { return pool.Name })
			problems.Add(use.Name, "Apstra has no %s pool %s%s", use.Resource, use.Name.Quoted(), schema.Suggest(use.Name.Text(), names))
		case found > 1:
			problems.Add(use.Name, "%d %s pools are named %s; rename all but one in Apstra", found, use.Resource, use.Name.Quoted())
		}
	}
}

// Group finds an object's resource group. Apstra lists one only once the blueprint has a use for it, and a group that
// it does not list must not be written.
func (c *Contents) Group(id string, g PoolGroup) (api.Group, bool) {
	name := g.name
	if id != c.name {
		name = "sz:" + c.NodeIDs[id] + "," + name
	}
	group, listed := c.groups[g.resource+"/"+name]
	return group, listed
}
