package kind

import (
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// cutsNetworks reports whether an update takes its name or VNI from a zone, or a switch, gateway or VNI from a network that is on a leaf.
func cutsNetworks(change *engine.Change) bool {
	if change.Kind != Zone && change.Live.Attributes.Get(keyBindings) == "" {
		return false
	}
	live := change.Live.Attributes
	return slices.ContainsFunc(change.Changed, func(attribute string) bool {
		before, after := live.Get(attribute), change.Write[attribute]
		switch {
		case attribute == keyBindings, strings.HasSuffix(attribute, keyAccessSwitches):
			return LosesItem(before, after)
		case attribute == keyFormerName:
			return change.Kind == Zone
		case attribute == keyVNI, strings.HasSuffix(attribute, suffixGateway):
			return after == automatic
		case strings.HasSuffix(attribute, suffixSubnet):
			return after == automatic && live.Get(strings.TrimSuffix(attribute, suffixSubnet)+suffixGatewayEnabled) == "true"
		}
		return strings.HasSuffix(attribute, suffixGatewayEnabled) && before == "true"
	})
}

// LosesItem reports whether a list attribute no longer has one of its items.
func LosesItem(before, after string) bool {
	if before == after {
		return false
	}
	kept := splitList(after)
	return slices.ContainsFunc(splitList(before), func(item string) bool { return !slices.Contains(kept, item) })
}

// DrawnFrom names the attribute that an object draws from a group of a blueprint or zone, if it draws a VNI or subnet.
func DrawnFrom(g PoolGroup, owner string, live *engine.Live) string {
	bound := live.Attributes.Get(keyBindings) != ""
	switch {
	case g.Key == keyZoneVNIPools && live.Kind == Zone, g.Key == keyVNIPools && bound && live.Attributes.Get(keyType) != typeVLAN:
		return keyVNI
	case g.Key == keySubnetPools && bound && slices.Contains(live.Uses, owner):
		return "ipv4" + suffixSubnet
	case g.Key == keySubnetIPv6Pools && bound && slices.Contains(live.Uses, owner):
		return "ipv6" + suffixSubnet
	}
	return ""
}

// LeftToApstra reports whether an object has a use for an automatic attribute, and no value for it.
func LeftToApstra(attributes engine.Attributes, attribute string) bool {
	if value, has := attributes[attribute]; !has || value != "" {
		return false
	}
	if family, is := strings.CutSuffix(attribute, suffixSubnet); is {
		return attributes[family+suffixEnabled] == "true"
	}
	if family, is := strings.CutSuffix(attribute, suffixGateway); is {
		return attributes[family+suffixGatewayEnabled] == "true"
	}
	return true
}

// HideUnboundVLANs keeps the plan from saying that the VLAN of a binding that is going becomes automatic.
func HideUnboundVLANs(change *engine.Change) {
	for attribute, value := range change.After {
		leaf, isBinding := strings.CutSuffix(attribute, "."+keyVLAN)
		if !isBinding || value != automatic {
			continue
		}
		if !change.Object.Attributes.Has(leaf + "." + keyAccessSwitches) {
			change.After[attribute] = ""
		}
	}
}

// Picks reports whether an object with these attributes leaves a VNI, and a VLAN, for Apstra to pick.
func Picks(attributes engine.Attributes) (vni, vlan bool) {
	for attribute, value := range attributes {
		vni = vni || value == "" && attribute == keyVNI
		vlan = vlan || value == "" && attribute != keyReservedVLAN && strings.HasSuffix(attribute, keyVLAN)
	}
	return vni, vlan
}

// Fixed returns the attributes but for those that have been handed back to Apstra, which may read back as anything.
func Fixed(attributes engine.Attributes) engine.Attributes {
	fixed := maps.Clone(attributes)
	maps.DeleteFunc(fixed, func(attribute, value string) bool { return value == automatic && IsAutomatic(attribute) })
	return fixed
}

// LosesLeaf reports whether a network of the model is no longer on some switch that it is on now.
func LosesLeaf(object *engine.Object, live *engine.Live) bool {
	loses := func(attribute string) bool {
		return LosesItem(live.Attributes.Get(attribute), object.Attributes.Get(attribute))
	}
	return loses(keyBindings) || slices.ContainsFunc(splitList(live.Attributes.Get(keyBindings)), func(leaf string) bool { return loses(bindingKey(leaf, keyAccessSwitches)) })
}
