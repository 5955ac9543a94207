package aci

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// Expand turns the apic: section into one object per DN.
func (d *Driver) Expand(model *schema.Model) (engine.Expansion, schema.Problems) {
	expansion := engine.Expansion{SwitchedOff: switchedOff(model)}
	if !model.Has("apic") {
		return expansion, nil
	}
	x := newExpander(model)
	top := &scope{expander: x, value: model.Get(), mapping: &mapping{}, stage: stageTenants}
	top.under(universe).expand(x.apic)

	built := &objects{expander: x, byDN: map[string]*engine.Object{}, unasked: map[string]bool{}}
	for _, root := range x.roots {
		built.addChildren(root, root.dn)
	}
	built.link()
	d.objects, d.secrets = built, model.Secrets()
	expansion.Objects = built.list
	return expansion, slices.Concat(x.problems, built.checkTags(nil, nil))
}

func switchedOff(model *schema.Model) map[string]bool {
	off := map[string]bool{}
	if model.Has("modules") {
		for name, on := range model.Get("modules").Fields() {
			if on.Exists() && !on.Bool() {
				off[name] = true
			}
		}
	}
	return off
}

// objects is the finished model.
type objects struct {
	*expander
	list []*engine.Object
	byDN map[string]*engine.Object
	// unasked holds the objects that only built-in defaults make.
	unasked map[string]bool
}

func (b *objects) addChildren(parent *mo, parentID string) {
	for _, o := range parent.children {
		if o.dropped {
			continue
		}
		rn, complete := fill(o.class.rn, o.name)
		if problem := badName(o, rn, complete); problem != "" {
			b.problems = append(b.problems, schema.Problem{Pos: o.source, Path: o.path, Message: problem})
			continue
		}
		o.dn = parent.dn + "/" + rn
		id := o.dn
		if parentID != parent.dn || o.class.secretName() {
			id = o.class.disguise(parentID, rn)
		}
		if o.class.life != singleton || o.named() {
			b.add(o, id)
		}
		b.addChildren(o, id)
	}
}

// badName keeps a name from reaching outside its own RN.
func badName(o *mo, rn string, complete bool) string {
	switch {
	case !complete:
		return fmt.Sprintf("too little is given to name the %s: it needs %s", o.kind, rn)
	case parentDN(rn) != "" || parentDN(rn+"/next") != rn || strings.Count(rn, "[") != strings.Count(rn, "]"):
		return fmt.Sprintf("a name here cannot hold a slash or an unmatched bracket, since it is part of the %s's DN", o.kind)
	}
	return ""
}

func (b *objects) add(o *mo, id string) {
	for attribute := range o.attributes {
		if o.class.isSecret(attribute) && !slices.Contains(o.secret, attribute) {
			o.secret = append(o.secret, attribute)
		}
	}
	slices.Sort(o.secret)
	object := &engine.Object{
		Kind: o.kind, ID: id, Stage: o.stage, Attributes: o.attributes, Secret: o.secret, Refs: o.refs, After: o.after,
		Inputs: o.inputs, Path: o.path, Source: o.source, Switch: o.module, Unmanaged: o.unmanaged,
	}
	if id != o.dn {
		object.PlainID = o.dn
	}
	// What a key of an unmanaged object feeds directly, such as a tenant's security domains, is left alone too.
	object.Unmanaged = o.unmanaged || o.parent.unmanaged && o.module == o.parent.module
	if o.isAsked() {
		delete(b.unasked, id)
	} else if b.byDN[id] == nil {
		b.unasked[id] = true
	}
	if first := b.byDN[id]; first != nil {
		b.merge(first, object)
		return
	}
	b.byDN[id], b.list = object, append(b.list, object)
}

// merge joins two descriptions of one DN.
func (b *objects) merge(first, second *engine.Object) {
	for attribute, value := range second.Attributes {
		if earlier, set := first.Attributes[attribute]; set && earlier != value {
			b.problems = append(b.problems, second.Problem(fmt.Sprintf("%s is also defined at %s, with another value for %s",
				secret.Shown(first.ID), first.Source, attribute)))
		}
		first.Attributes[attribute] = value
	}
	first.Secret = slices.Compact(slices.Sorted(slices.Values(slices.Concat(first.Secret, second.Secret))))
	first.Inputs = append(first.Inputs, second.Inputs...)
	first.Refs = append(first.Refs, second.Refs...)
	first.After = append(first.After, second.After...)
	first.Unmanaged = first.Unmanaged && second.Unmanaged
}
