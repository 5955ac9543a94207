package kind

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/emit"
)

var poolKind = Kind{
	Name: Pool, Global: true, Needs: ASNPools, list: "pools", blank: func() Resource { return &pool{} }, read: readPoolObjects,
	cuts: func(change *engine.Change) bool {
		return shrinks(change.Live.Attributes.Get(keyRanges), change.Write[keyRanges])
	},
}

const keyRanges = "ranges"

// poolResources gives Apstra's word for each key of a pool. A pool's name in its id starts with the key, as in vni/blue.
var poolResources = map[string]string{"asn": "asn", "vni": "vni", "ipv4": "ip", "ipv6": "ipv6"}

type pool struct {
	settings
	key    string
	listed api.Pool
}

// PoolOf returns the resource type and the name of the pool with this id.
func PoolOf(id string) (resource, name string) {
	_, keyed := SplitID(Pool, id)
	key, name, _ := strings.Cut(keyed, "/")
	return poolResources[key], name
}

// CollectionOf is the collection that holds an object of the server.
func CollectionOf(kind, id string) string {
	if resource, _ := PoolOf(id); kind == Pool {
		return api.PoolsOf(resource)
	}
	return Named(kind).Collection
}

func formatRange(r api.Range) string {
	if r.First == r.Last {
		return strconv.Itoa(r.First)
	}
	return fmt.Sprint(r.First, "-", r.Last)
}

func parseRange(text string) api.Range {
	first, last, _ := strings.Cut(text, "-")
	return api.Range{First: parseNumber(first), Last: parseNumber(cmp.Or(last, first))}
}

// shrinks reports whether a range or subnet lies within none of those that follow it.
func shrinks(before, after string) bool {
	return slices.ContainsFunc(splitList(before), func(old string) bool {
		return !slices.ContainsFunc(splitList(after), func(kept string) bool {
			if subnet := parsePrefix(old); subnet.IsValid() {
				return parsePrefix(kept).Contains(subnet.Addr()) && parsePrefix(kept).Bits() <= subnet.Bits()
			}
			return parseRange(kept).First <= parseRange(old).First && parseRange(old).Last <= parseRange(kept).Last
		})
	})
}

func readPoolObjects(_ *Contents, r *Replies) (all []stored) {
	for key, resource := range poolResources {
		for _, p := range r.Pools[resource] {
			ranges := append(Convert(p.Ranges, formatRange), Convert(p.Subnets, func(s api.Subnet) string { return formatIP(s.Network) })...)
			all = append(all, stored{p.ID, key + "/" + p.Name, &pool{settings{keyRanges: joinSet(ranges)}, key, p}})
		}
	}
	return all
}

func (p *pool) With(attributes engine.Attributes) Resource {
	return &pool{p.merged(attributes), p.key, p.listed}
}

func (p *pool) Body(to Destination) any {
	_, name, _ := strings.Cut(to.Name, "/")
	body := api.Pool{Name: name, Tags: append([]string{}, p.listed.Tags...)}
	for _, text := range splitList(p.settings[keyRanges]) {
		if subnet := parsePrefix(text); subnet.IsValid() {
			body.Subnets = append(body.Subnets, api.Subnet{Network: subnet})
		} else {
			body.Ranges = append(body.Ranges, parseRange(text))
		}
	}
	return body
}

// describe knows the pools that come with Apstra by their tag.
func (p *pool) describe(live *engine.Live) {
	live.Implicit = slices.Contains(p.listed.Tags, "default") || p.settings[keyRanges] == ""
}

func (p *pool) extras() any { return &struct{ Tags *[]string }{&p.listed.Tags} }

func (p *pool) export(_ *Export, item *emit.Value) string {
	item.Set("name", emit.Text(p.listed.Name)).Set(p.key, listOf(splitList(p.settings[keyRanges])))
	return ""
}

// pools makes an object for each type of resource that an item has.
func (e *expansion) pools(v schema.Value) {
	first := len(e.objects)
	for _, key := range slices.Sorted(maps.Keys(poolResources)) {
		list := v.Get(key)
		if len(list.Items()) == 0 {
			continue
		}
		ranges := Convert(list.Items(), func(item schema.Value) string {
			if key == "ipv4" || key == "ipv6" {
				e.checkSubnet(item, key)
				return canonical(item)
			}
			r := parseRange(item.Text())
			if r.First > r.Last {
				e.problems.Add(item, "the range %s ends before it starts", item.Quoted())
			}
			return formatRange(r)
		})
		setAttribute(e.newObject(&poolKind, ID("", Pool, key+"/"+e.name(v.Get("name"))), v), keyRanges, joinSet(ranges), list)
	}
	if len(e.objects) == first {
		e.problems.Add(v, "this pool is empty; give it asn, vni, ipv4 or ipv6")
	}
}

func (e *expansion) checkSubnet(v schema.Value, family string) {
	e.checkFamilyOf(v, family)
	e.checkPrefix(v)
}

// checkFamilyOf takes an address or a prefix.
func (e *expansion) checkFamilyOf(v schema.Value, family string) {
	if v.Exists() && !v.IsSecret() && strings.Contains(v.Text(), ":") != (family == "ipv6") {
		e.problems.Add(v, "%s is of the other address family", v.Quoted())
	}
}

// Expect adds the pool with this id unless the server has it, so that a blueprint may name one that the same run makes.
func (p Pools) Expect(id string) {
	if resource, name := PoolOf(id); p.ids(resource, name) == nil {
		p[resource] = append(p[resource], api.Pool{Name: name})
	}
}

// NamesPool reports whether the attributes of a blueprint or zone assign the pool with this id.
func NamesPool(kind string, attributes engine.Attributes, id string) bool {
	resource, name := PoolOf(id)
	return slices.ContainsFunc(Named(kind).Pools, func(g PoolGroup) bool {
		return g.resource == resource && slices.Contains(splitList(attributes[g.Key]), name)
	})
}

// IsPoolInUse reports whether Apstra says that some blueprint draws from a resource.
func IsPoolInUse(r Resource) bool {
	p, isPool := r.(*pool)
	return isPool && p.listed.InUse()
}
