package kind

import (
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/emit"
)

const keyPrimitives = "primitives"

func (e *expansion) template(object *engine.Object, v schema.Value) {
	setKeys(object, "", v, "description", keyTags)
	taken := map[string]bool{}
	for _, item := range v.Get(keyPrimitives).Items() {
		e.primitives(object, item, topPrimitives, "", taken)
	}
}

// primitives adds those that a map has under some keys.
func (e *expansion) primitives(object *engine.Object, holder schema.Value, keys []string, above string, taken map[string]bool) {
	for _, key := range keys {
		var items []schema.Value
		if holder.Get(key).Written() {
			items = holder.Get(key).Items()
		}
		if key == keyPolicy && above != "" {
			items = append(items, holder.Get(keyPolicies).Items()...)
		}
		for _, item := range items {
			e.primitive(object, primitiveNamed(key), item, above, taken)
		}
	}
}

func (e *expansion) primitive(object *engine.Object, sort *primitiveType, v schema.Value, above string, taken map[string]bool) {
	get := func(key string) schema.Value {
		if sort.short {
			return v
		}
		return v.Get(key)
	}
	place, empty := sort.place(above, func(key string) string { return e.name(get(key)) }, taken), true
	for _, p := range sort.parameters {
		value := get(p.key)
		if len(value.Items()) == 0 {
			continue
		}
		empty = false
		if setAttribute(object, place+p.key, canonical(value), value); p.key == keyPassword {
			markSecret(object, place+p.key)
		}
		for _, name := range value.Items() {
			if p.refers != "" {
				object.Refs = append(object.Refs, engine.Ref{Kind: p.refers, Candidates: []string{ID(object.Parent, p.refers, e.name(name))}, Attribute: place + p.key, From: name})
			}
		}
		if family, _, _ := strings.Cut(p.key, "_"); strings.HasSuffix(p.key, "_address") || strings.HasSuffix(p.key, "_prefix") {
			e.checkFamilyOf(value, family)
		}
		if p.key == "network" || strings.HasSuffix(p.key, "_prefix") {
			e.checkPrefix(value)
		}
	}
	switch {
	case empty:
		e.problems.Add(v, "this primitive is empty; name a network or remove it")
	case sort.key == "bgp_endpoints" && !v.Get("ipv4_address").Exists() && !v.Get("ipv6_address").Exists():
		e.problems.Add(v, "give the peer's ipv4_address or ipv6_address")
	case strings.HasPrefix(sort.key, "bgp"):
		keepalive, hold := v.Get("keepalive_time"), v.Get("hold_time")
		if keepalive.Exists() != hold.Exists() || hold.Int() < 3*keepalive.Int() {
			e.problems.Add(v, "give both keepalive_time and hold_time or neither, and make hold_time at least three keepalives")
		}
	}
	e.primitives(object, v, sort.below, place, taken)
}

func (t *template) export(x *Export, item *emit.Value) string {
	item.Set("description", textOrNone(t.settings["description"])).Set(keyTags, listOf(splitList(t.settings[keyTags])))
	for _, p := range t.primitives() {
		if !p.export(x, item.Append(keyPrimitives, emit.Map()), topPrimitives) {
			return "it has a primitive that the model lacks, or has only in another place"
		}
	}
	return ""
}

// export reports false unless the holder has a key for the primitive.
func (p *primitive) export(x *Export, holder *emit.Value, allowed []string) bool {
	item := emit.Map()
	item.Matters = true
	switch {
	case !slices.Contains(allowed, p.key):
		return false
	case p.key == keyPolicy && holder.Keys[keyPolicy] != nil:
		holder.Append(keyPolicies, emit.Text(p.values["name"]))
		return true
	case p.listed:
		holder.Append(p.key, item)
	case holder.Keys[p.key] != nil:
		return false
	case p.short:
		holder.Set(p.key, emit.Text(p.values["name"]))
		return true
	default:
		holder.Set(p.key, item)
	}
	for _, param := range p.parameters {
		if text := p.values[param.key]; param.form == asNames {
			item.Set(param.key, listOf(splitList(text)))
		} else {
			item.Set(param.key, x.text(p.place+param.key, text, param.key == keyPassword))
		}
	}
	return !slices.ContainsFunc(p.children, func(child *primitive) bool { return !child.export(x, item, p.below) })
}
