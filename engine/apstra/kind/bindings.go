package kind

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/emit"
)

const keyAccessSwitches = "access_switches"

// binding puts a network on a lone leaf or a leaf pair.
type binding struct {
	leaf   string
	vlan   int
	access []string
}

func bindingKey(leaf, key string) string { return keyBindings + "[" + leaf + "]." + key }

// bindingFields are the list of leaves, which only rebind changes, and two fields for each leaf.
func (n *network) bindingFields() []field {
	fields := make([]field, 1, 1+2*len(n.bindings))
	fields[0] = field{keyBindings, fixedSlot(joinSet(Convert(n.bindings, func(b binding) string { return b.leaf })))}
	for i := range n.bindings {
		b := &n.bindings[i]
		fields = append(fields, numberField(bindingKey(b.leaf, keyVLAN), &b.vlan), setField(bindingKey(b.leaf, keyAccessSwitches), &b.access, same, same))
	}
	return fields
}

func (n *network) rebind(leaves []string) {
	current := map[string]binding{}
	for _, b := range n.bindings {
		current[b.leaf] = b
	}
	n.bindings = Convert(leaves, func(leaf string) binding {
		b := current[leaf]
		b.leaf = leaf
		return b
	})
}

// checkBindings holds a network's switches against the blueprint's, and names each member of a pair by that pair.
func (s Switches) checkBindings(object *engine.Object, v schema.Value, problems *schema.Problems) {
	var paired bool
	check := func(name schema.Value, role string) {
		paired = s.resolve(name, role, problems) != name.Text() || paired
	}
	for _, item := range v.Get(keyBindings).Items() {
		s.checkSVIs(item, problems)
		check(item.Get("leaf"), "leaf")
		for _, name := range item.Get(keyAccessSwitches).Items() {
			check(name, "access")
		}
	}
	if !paired {
		return
	}
	isBinding := func(attribute string) bool { return strings.HasPrefix(attribute, keyBindings) }
	object.Attributes.DeleteFunc(func(attribute, _ string) bool { return isBinding(attribute) })
	object.Inputs = slices.DeleteFunc(object.Inputs, func(input engine.Input) bool { return isBinding(input.Attribute) })
	object.Secret = slices.DeleteFunc(object.Secret, isBinding)
	setBindings(object, v, func(name schema.Value) string { return s.labelOf(s.idOf(name.Text())) }, problems)
}

// setBindings gives an object the attributes of its network's bindings, with each switch under the name that resolve gives.
func setBindings(object *engine.Object, v schema.Value, resolve func(name schema.Value) string, problems *schema.Problems) {
	var leaves []string
	list := v.Get(keyBindings)
	items := list.Items()
	if list.Exists() && len(items) == 0 {
		object.Inputs = append(object.Inputs, engine.Input{Attribute: keyBindings, From: list})
	}
	for _, item := range items {
		leaf, vlan, access := resolve(item.Get("leaf")), item.Get(keyVLAN), item.Get(keyAccessSwitches)
		leaves, object.Inputs = append(leaves, leaf), append(object.Inputs, engine.Input{Attribute: keyBindings, From: item.Get("leaf")})
		if reserved := v.Get(keyReservedVLAN); !vlan.Exists() {
			vlan = reserved
		} else if reserved.Exists() && reserved.Int() != vlan.Int() {
			problems.Add(vlan, "every binding must use the reserved VLAN, %s", reserved.Quoted())
		}
		if key := bindingKey(leaf, keyVLAN); vlan.Exists() {
			if cmp.Or(object.Attributes.Get(key), vlan.Text()) != vlan.Text() {
				problems.Add(vlan, "both members of the pair %s must use the same VLAN", leaf)
			}
			setAttribute(object, key, vlan.Text(), vlan)
		}
		key := bindingKey(leaf, keyAccessSwitches)
		setAttribute(object, key, joinSet(append(Convert(access.Items(), resolve), splitList(object.Attributes.Get(key))...)), access)
	}
	object.Attributes.Set(keyBindings, joinSet(leaves))
}

// exportBindings names a pair's members if they have addresses of their own.
func (n *network) exportBindings(switches Switches, item *emit.Value) {
	addressed := map[string][]string{}
	for _, leaf := range n.addressedLeaves() {
		bound := switches.labelOf(switches.idOf(leaf))
		addressed[bound] = append(addressed[bound], leaf)
	}
	for _, b := range slices.SortedFunc(slices.Values(n.bindings), func(x, y binding) int { return cmp.Compare(x.leaf, y.leaf) }) {
		leaves := addressed[b.leaf]
		if leaves == nil {
			leaves = []string{b.leaf}
		}
		for _, leaf := range leaves {
			bound := item.Append(keyBindings, emit.Map().Set("leaf", emit.Text(leaf)).Set(keyAccessSwitches, listOf(slices.Sorted(slices.Values(b.access)))))
			bound.Set("svi_ipv4", textOrNone(n.svis[sviKey(leaf, "ipv4")])).Set("svi_ipv6", textOrNone(n.svis[sviKey(leaf, "ipv6")]))
			if b.vlan != n.ReservedVLAN {
				bound.Set(keyVLAN, textOrNone(formatNumber(b.vlan)))
			}
		}
	}
}
