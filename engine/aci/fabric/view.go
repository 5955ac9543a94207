// Package fabric answers questions about a fabric's configuration, as it is or as a plan will leave it: what
// lies where, what a name means, and which policies reach which port. It makes no request.
package fabric

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
)

// View is a set of objects that never changes, for one goroutine. One that a plan creates lacks the attributes that APIC would default.
type View struct {
	byDN    map[string]*api.Object
	byClass map[string]*members
}

// members are the objects of one class. They are put in order when they are first asked for.
type members struct {
	all      []*api.Object
	byParent map[string][]*api.Object
}

// NewView takes the objects in any order.
func NewView(objects []api.Object) *View {
	byDN := make(map[string]*api.Object, len(objects))
	for i := range objects {
		byDN[objects[i].DN] = &objects[i]
	}
	return index(byDN)
}

func index(byDN map[string]*api.Object) *View {
	v := &View{byDN: byDN, byClass: map[string]*members{}}
	for _, object := range byDN {
		if v.byClass[object.Class] == nil {
			v.byClass[object.Class] = &members{}
		}
		v.byClass[object.Class].all = append(v.byClass[object.Class].all, object)
	}
	return v
}

func (v *View) membersOf(name string) members {
	m := v.byClass[name]
	if m == nil {
		return members{}
	}
	if m.byParent == nil {
		slices.SortFunc(m.all, inDNOrder)
		m.byParent = map[string][]*api.Object{}
		for _, object := range m.all {
			parent := class.ParentDN(object.DN)
			m.byParent[parent] = append(m.byParent[parent], object)
		}
	}
	return *m
}

func inDNOrder(a, b *api.Object) int { return strings.Compare(a.DN, b.DN) }

// After returns the view as some changes will leave it.
func (v *View) After(changes []*engine.Change) *View {
	byDN, deleted := maps.Clone(v.byDN), map[string]bool{}
	for _, change := range changes {
		if change.Action == engine.Delete {
			deleted[change.Key] = true
		}
	}
	if len(deleted) > 0 {
		maps.DeleteFunc(byDN, func(dn string, _ *api.Object) bool { return deleted[dn] || class.AnyAncestor(dn, deleted) })
	}
	for _, change := range changes {
		if change.Action != engine.Create && change.Action != engine.Update {
			continue
		}
		written := &api.Object{Class: change.Kind, DN: change.Key, Attributes: change.Write.Values()}
		if earlier := byDN[change.Key]; earlier != nil {
			written.Attributes = earlier.Attributes.Copy().Values()
			written.Attributes.SetAll(change.Write)
		}
		byDN[change.Key] = written
	}
	return index(byDN)
}

// Has reports whether there is an object at a DN.
func (v *View) Has(dn string) bool { return v.byDN[dn] != nil }

// Object returns the one at a DN, or nil.
func (v *View) Object(dn string) *api.Object { return v.byDN[dn] }

// Get returns an attribute, or "" if there is no such object.
func (v *View) Get(dn, attribute string) string {
	if object := v.byDN[dn]; object != nil {
		return object.Attributes.Get(attribute)
	}
	return ""
}

// Of lists the objects of some classes, each class in the order of its DNs.
func (v *View) Of(classes ...string) (objects []*api.Object) {
	for _, name := range classes {
		objects = append(objects, v.membersOf(name).all...)
	}
	return objects
}

// Below lists the objects directly inside a DN that have one of the classes, in the order of their DNs.
func (v *View) Below(dn string, classes ...string) (objects []*api.Object) {
	for _, name := range classes {
		objects = append(objects, v.membersOf(name).byParent[dn]...)
	}
	if len(classes) > 1 {
		slices.SortFunc(objects, inDNOrder)
	}
	return objects
}

// Named finds what a name means to a relation in a tenant: the tenant's own object with that prefix to its RN, or else common's.
func (v *View) Named(from, prefix, name string) string {
	for _, tenant := range []string{class.TenantOf(from), class.CommonTenant} {
		if dn := tenant + "/" + prefix + name; v.Has(dn) {
			return dn
		}
	}
	return ""
}

// VRFOf returns the VRF of a bridge domain, an EPG, an ESG, an L3Out or an external EPG, or "". An empty name means default.
func (v *View) VRFOf(dn string) string {
	link := func(holder, rn, attribute, prefix string) string {
		return v.Named(holder, prefix, cmp.Or(v.Get(holder+"/"+rn, attribute), "default"))
	}
	switch _, rn := class.SplitDN(dn); {
	case class.L3OutOf(dn) != "":
		return link(class.L3OutOf(dn), "rsectx", "tnFvCtxName", "ctx-")
	case strings.HasPrefix(rn, "esg-"):
		return link(dn, "rsscope", "tnFvCtxName", "ctx-")
	case strings.HasPrefix(rn, "epg-"):
		return v.VRFOf(v.BridgeDomainOf(dn))
	case strings.HasPrefix(rn, "BD-"):
		return link(dn, "rsctx", "tnFvCtxName", "ctx-")
	}
	return ""
}

// BridgeDomainOf returns an EPG's bridge domain, or "".
func (v *View) BridgeDomainOf(epg string) string {
	return v.Named(epg, "BD-", cmp.Or(v.Get(epg+"/rsbd", "tnFvBDName"), "default"))
}

// Name is what follows the prefix in a DN's last RN.
func Name(dn string) string {
	_, rn := class.SplitDN(dn)
	_, name, _ := strings.Cut(rn, "-")
	return name
}
