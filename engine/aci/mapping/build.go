package mapping

import (
	"fmt"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// builder gathers the objects of an expansion.
type builder struct {
	*Expansion
	problems schema.Problems
}

func (b *builder) addChildren(parent *mo, parentID string) {
	for _, o := range parent.children {
		rn, complete := class.Fill(o.facts.RN, o.name)
		if problem := badName(o, rn, complete); problem != "" {
			b.problems = append(b.problems, schema.Problem{Pos: o.Source, Path: o.Path, Message: problem})
			continue
		}
		o.dn = parent.dn + "/" + rn
		// What the keys of an unmanaged object feed directly, such as a tenant's security domains, is left alone too.
		o.Unmanaged = o.Unmanaged || parent.Unmanaged && o.Switch == parent.Switch && !o.standsAlone
		id := o.dn
		if parentID != parent.dn || o.facts.SecretName() {
			id = o.facts.ID(parentID, rn)
		}
		if o.facts.Life != class.Singleton || o.named() {
			b.add(o, id)
		}
		b.addChildren(o, id)
	}
}

// badName keeps a name from reaching outside its own RN.
func badName(o *mo, rn string, complete bool) string {
	switch {
	case !complete:
		return fmt.Sprintf("too little is given to name the %s: it needs %s", o.Kind, rn)
	case !class.IsOneRN(rn):
		return fmt.Sprintf("a name here cannot hold a slash or an unmatched bracket, since it is part of the %s's DN", o.Kind)
	}
	return ""
}

func (b *builder) add(o *mo, id string) {
	for _, attribute := range slices.Concat(o.facts.WriteOnly, o.facts.Secret) {
		if o.Attributes.Has(attribute) && !slices.Contains(o.Secret, attribute) {
			o.Secret = append(o.Secret, attribute)
		}
	}
	slices.Sort(o.Secret)
	object := o.Object
	object.ID = id
	if id != o.dn {
		object.PlainID = o.dn
	}
	first := b.ByID[id]
	if o.isAsked() {
		delete(b.Unasked, id)
	} else if first == nil {
		b.Unasked[id] = true
	}
	if first != nil {
		b.merge(first, object)
		return
	}
	b.ByID[id], b.Objects = object, append(b.Objects, object)
}

// merge joins two descriptions of one DN.
func (b *builder) merge(first, second *engine.Object) {
	for attribute, value := range second.Attributes.All {
		if earlier, set := first.Attributes.Lookup(attribute); set && earlier != value {
			b.problems = append(b.problems, second.Problem(fmt.Sprintf("%s is also defined at %s, with another value for %s",
				secret.Shown(first.ID), first.Source, attribute)))
		}
		first.Attributes.Set(attribute, value)
	}
	first.Secret = slices.Compact(slices.Sorted(slices.Values(slices.Concat(first.Secret, second.Secret))))
	first.Inputs = append(first.Inputs, second.Inputs...)
	first.Refs = append(first.Refs, second.Refs...)
	first.After = append(first.After, second.After...)
	first.Unmanaged = first.Unmanaged && second.Unmanaged
}

func (b *builder) finish() (*Expansion, schema.Problems) {
	b.link()
	return b.Expansion, slices.Concat(b.problems, b.CheckTags(nil, nil))
}
