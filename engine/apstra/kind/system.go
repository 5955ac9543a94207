package kind

import (
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/emit"
)

var systemKind = Kind{
	Name: System, Needs: Connectivity | Profiles, list: "generic_systems", traffic: true, automatic: true, createOnly: []string{keyExternal}, cuts: cutsSystem,
	blank: func() Resource { return &system{} }, expand: (*expansion).system, read: readSystems,
}

const (
	keyExternal     = "external"
	keyHostname     = "hostname"
	keyASN          = "asn"
	keyLoopbackIPv4 = "loopback_ipv4"
	keyLoopbackIPv6 = "loopback_ipv6"
	keyLinks        = "links"
	keyLAGs         = "lags"
	keySpeed        = "speed"
	keyLAG          = "lag"
	keyMode         = "mode"
	keyAddresses    = "addresses"
	keySwitch       = "switch"
	keyPort         = "port"
	keyTemplates    = "templates"
)

// addressKeys are the keys of an IP link's addresses: the switch's end and the system's, for IPv4 and then for IPv6.
var addressKeys = []string{keySwitch, "system", "switch_ipv6", "system_ipv6"}

// system is a generic system with its links, which are named as in leaf1:xe-0/0/1.
// The transaction writes it in several steps, which Rewiring works out.
type system struct{ settings }

func linkName(switchName, port string) string { return switchName + ":" + port }

func switchOf(link string) string {
	switchName, _, _ := strings.Cut(link, ":")
	return switchName
}

func (s *system) links() []string { return splitList(s.settings[keyLinks]) }

func (s *system) link(name, key string) string { return s.settings[itemKey(keyLinks, name)+key] }

func (s *system) modeOf(link string) string {
	return s.settings[itemKey(keyLAGs, s.link(link, keyLAG))+keyMode]
}

// pointOf returns the application point that a link belongs to.
func (s *system) pointOf(name, link string) point {
	if lag := s.link(link, keyLAG); lag != "" {
		return point{System: name, LAG: lag}
	}
	switchName, port, _ := strings.Cut(link, ":")
	return point{Switch: switchName, Port: port}
}

// With keeps a speed or hostname that the model no longer gives, and drops what belonged to a link or bundle that has gone.
func (s *system) With(attributes engine.Attributes) Resource {
	given := maps.Clone(attributes)
	for attribute, value := range given {
		switch {
		case value != automatic || !IsAutomatic(attribute):
		case attribute == keyHostname || strings.HasSuffix(attribute, "."+keySpeed):
			delete(given, attribute)
		default:
			given[attribute] = ""
		}
	}
	next := &system{s.merged(given)}
	var kept []string
	for _, link := range next.links() {
		kept = append(kept, itemKey(keyLinks, link), itemKey(keyLAGs, next.link(link, keyLAG)))
	}
	maps.DeleteFunc(next.settings, func(attribute, _ string) bool {
		item, _, isItem := strings.Cut(attribute, "].")
		return isItem && !slices.Contains(kept, item+"].")
	})
	return next
}

// Body is nil, since no one request writes a system.
func (*system) Body(Destination) any { return nil }

// cutsSystem reports whether an update takes away or rebuilds a link, or hands back a value that a session may rest on.
func cutsSystem(change *engine.Change) bool {
	before := &system{settings(change.Live.Attributes.Map())}
	after := before.With(change.Write).(*system)
	for _, link := range before.links() {
		if !slices.Contains(after.links(), link) || before.link(link, keySpeed) != after.link(link, keySpeed) || before.link(link, keyLAG) != after.link(link, keyLAG) {
			return true
		}
	}
	return slices.ContainsFunc(change.Changed, func(attribute string) bool { return IsAutomatic(attribute) && after.settings[attribute] == "" })
}

func (e *expansion) system(object *engine.Object, v schema.Value) {
	setKeys(object, "", v, keyExternal, keyTags)
	setGiven(object, "", v, keyHostname, keyASN, keyLoopbackIPv4, keyLoopbackIPv6)
	e.checkFamilyOf(v.Get(keyLoopbackIPv4), "ipv4")
	e.checkFamilyOf(v.Get(keyLoopbackIPv6), "ipv6")
	var links []string
	modes := map[string]string{}
	for _, item := range v.Get(keyLinks).Items() {
		name := linkName(e.name(item.Get(keySwitch)), e.name(item.Get(keyPort)))
		links, object.Inputs = append(links, name), append(object.Inputs, engine.Input{Attribute: keyLinks, From: item.Get(keyPort)})
		setKeys(object, itemKey(keyLinks, name), item, keyLAG, keyTags)
		setGiven(object, itemKey(keyLinks, name), item, keySpeed)
		e.addresses(object, itemKey(keyLinks, name), item)
		if lag := item.Get(keyLAG); lag.Exists() {
			modes[e.name(lag)] = "lacp_active"
			if len(item.Get(keyTemplates).Items())+len(item.Get(keyAddresses).Items()) > 0 {
				e.problems.Add(item, "this link is in the bundle %s, so give its templates and addresses under lags", lag.Quoted())
			}
		}
	}
	if object.Attributes.Set(keyLinks, joinSet(links)); links == nil && !v.Get(keyExternal).Bool() {
		e.problems.Add(v, "a system that is not external needs a link")
	}
	for lag, mode := range modes {
		object.Attributes.Set(itemKey(keyLAGs, lag)+keyMode, mode)
	}
	for _, item := range v.Get(keyLAGs).Items() {
		name := item.Get("name")
		if modes[name.Text()] == "" {
			e.problems.Add(name, "no link of this system has lag: %s", name.Quoted())
		}
		setKeys(object, itemKey(keyLAGs, e.name(name)), item, keyMode)
		e.addresses(object, itemKey(keyLAGs, e.name(name)), item)
	}
}

func (e *expansion) addresses(object *engine.Object, holder string, v schema.Value) {
	for _, item := range v.Get(keyAddresses).Items() {
		setGiven(object, holder+itemKey(keyAddresses, joinIdentity(e.name(item.Get(keyZone)), e.name(item.Get(keyVLAN)))), item, addressKeys...)
		for i, family := range []string{"ipv4", "ipv6"} {
			near, far := item.Get(addressKeys[2*i]), item.Get(addressKeys[2*i+1])
			e.checkFamilyOf(near, family)
			if parsePrefix(near.Text()).Masked() != parsePrefix(far.Text()).Masked() || near.Exists() && canonical(near) == canonical(far) {
				e.problems.Add(item, "give %s and %s two addresses in one subnet, or neither", addressKeys[2*i], addressKeys[2*i+1])
			}
		}
	}
}

func (s *system) export(x *Export, item *emit.Value) string {
	for _, key := range []string{keyExternal, keyHostname, keyASN, keyLoopbackIPv4, keyLoopbackIPv6} {
		item.Set(key, textOrNone(s.settings[key]))
	}
	name := item.Keys["name"].Text
	if item.Set(keyTags, listOf(splitList(s.settings[keyTags]))); s.settings[keyHostname] == name {
		item.Set(keyHostname, nil)
	}
	for _, link := range s.links() {
		switchName, port, _ := strings.Cut(link, ":")
		if port == "" {
			return "one of its links has no port yet; give the switch an interface map"
		}
		written := item.Append(keyLinks, emit.Map().Set(keySwitch, emit.Text(switchName)).Set(keyPort, emit.Text(port)))
		written.Set(keySpeed, textOrNone(s.link(link, keySpeed))).Set(keyLAG, textOrNone(s.link(link, keyLAG))).Set(keyTags, listOf(splitList(s.link(link, keyTags))))
		x.points[point{Switch: switchName, Port: port}] = exportAddresses(s.under(itemKey(keyLinks, link)), written)
	}
	for _, lag := range s.items(keyLAGs) {
		own := s.under(itemKey(keyLAGs, lag))
		x.points[point{System: name, LAG: lag}] = exportAddresses(own, item.Append(keyLAGs, emit.Map().Set("name", emit.Text(lag)).Set(keyMode, emit.Text(own[keyMode]))))
	}
	return ""
}

func exportAddresses(own settings, holder *emit.Value) *emit.Value {
	own = own.merged(nil)
	for _, name := range own.items(keyAddresses) {
		zone, vlan, _ := strings.Cut(name, " ")
		item := holder.Append(keyAddresses, emit.Map().Set(keyZone, emit.Text(zone)).Set(keyVLAN, textOrNone(vlan)))
		for _, key := range addressKeys {
			item.Set(key, textOrNone(own[itemKey(keyAddresses, name)+key]))
		}
	}
	return holder
}
