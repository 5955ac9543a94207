package apstra

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/schema"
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
	leaves := func() string { return joinSet(convert(n.bindings, func(b binding) string { return b.leaf })) }
	fields := []field{{keyBindings, leaves, func(string) {}}}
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
	n.bindings = convert(leaves, func(leaf string) binding {
		b := current[leaf]
		b.leaf = leaf
		return b
	})
}

// setBindings gives an object the attributes of its network's bindings. It runs twice: offline with switches named as
// the model names them, and again once the blueprint has said which are members of a pair.
func setBindings(object *engine.Object, v schema.Value, resolve func(name schema.Value, role string) string, problems *schema.Problems) {
	isBinding := func(attribute string) bool { return strings.HasPrefix(attribute, keyBindings) }
	maps.DeleteFunc(object.Attributes, func(attribute, _ string) bool { return isBinding(attribute) })
	object.Inputs = slices.DeleteFunc(object.Inputs, func(input engine.Input) bool { return isBinding(input.Attribute) })
	object.Secret = slices.DeleteFunc(object.Secret, isBinding)

	var leaves []string
	if list := v.Get(keyBindings); list.Exists() && len(list.Items()) == 0 {
		object.Inputs = append(object.Inputs, engine.Input{Attribute: keyBindings, From: list})
	}
	for _, item := range v.Get(keyBindings).Items() {
		leaf, vlan, access := resolve(item.Get("leaf"), "leaf"), item.Get(keyVLAN), item.Get(keyAccessSwitches)
		leaves, object.Inputs = append(leaves, leaf), append(object.Inputs, engine.Input{Attribute: keyBindings, From: item.Get("leaf")})
		if reserved := v.Get(keyReservedVLAN); !vlan.Exists() {
			vlan = reserved
		} else if reserved.Exists() && reserved.Int() != vlan.Int() {
			problems.Add(vlan, "every binding must use the reserved VLAN, %s", reserved.Quoted())
		}
		if key := bindingKey(leaf, keyVLAN); vlan.Exists() {
			if cmp.Or(object.Attributes[key], vlan.Text()) != vlan.Text() {
				problems.Add(vlan, "both members of the pair %s must use the same VLAN", leaf)
			}
			setAttribute(object, key, vlan.Text(), vlan)
		}
		key := bindingKey(leaf, keyAccessSwitches)
		names := convert(access.Items(), func(name schema.Value) string { return resolve(name, "access") })
		setAttribute(object, key, joinSet(append(names, splitList(object.Attributes[key])...)), access)
	}
	object.Attributes[keyBindings] = joinSet(leaves)
}

// switches are a blueprint's switches and their pairs.
type switches struct{ byID, byLabel, bySerial map[string]api.Switch }

func indexSwitches(all []api.Switch) switches {
	s := switches{map[string]api.Switch{}, map[string]api.Switch{}, map[string]api.Switch{}}
	for _, one := range all {
		s.byID[one.ID], s.byLabel[one.Label], s.bySerial[one.Serial] = one, one, one
	}
	return s
}

// bindable returns the switch with this id, or its pair if it has one.
func (s switches) bindable(id string) api.Switch { return s.byID[cmp.Or(s.byID[id].PairID, id)] }

func (s switches) labelOf(id string) string { return cmp.Or(s.bindable(id).Label, id) }

func (s switches) idOf(label string) string { return cmp.Or(s.byLabel[label].ID, label) }

// resolve returns the label that Apstra binds for a name in the model.
func (s switches) resolve(name schema.Value, role string, problems *schema.Problems) string {
	if found := s.byLabel[name.Text()]; found.Role == role {
		return s.labelOf(found.ID)
	}
	var labels []string
	for label, other := range s.byLabel {
		if other.Role == role && len(*problems) < maxSuggestions {
			labels = append(labels, label)
		}
	}
	problems.Add(name, "the blueprint has no %s switch or pair %s%s", role, name.Quoted(), schema.Suggest(name.Text(), labels))
	return name.Text()
}

// maxSuggestions bounds the work spent on nearest names when very many are wrong.
const maxSuggestions = 50
