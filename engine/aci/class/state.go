package class

import (
	"cmp"
	"iter"

	"github.com/nacconverge/nacconverge/engine"
)

// State is a fabric's configuration, as it is or as a plan would leave it.
type State struct {
	Classes Catalogue
	// Object returns nil for one that does not exist, or was not read.
	Object func(dn string) *engine.Values
	// All yields the DN and class of each object.
	All iter.Seq2[string, string]
	// GlobalVLANs is set if no port is known to have VLANs of its own.
	GlobalVLANs bool

	targets map[string]string
	leaves  map[string][]int
}

// Holds lists what an object has that not every other may have at the same time.
func (f *State) Holds(kind, dn string) []Hold {
	if facts := f.Classes[kind]; facts != nil && facts.Exclusive != nil {
		if attributes := f.Object(dn); attributes != nil {
			return facts.Exclusive(f, dn, attributes)
		}
	}
	return nil
}

// named returns the DN that a relation names, or "". A name that points nowhere is taken to be in the relation's tenant.
func (f *State) named(kind, relation, attribute string) string {
	target, known := f.targets[relation]
	if known {
		return target
	}
	if name := f.Object(relation).Get(attribute); name != "" {
		exists := func(dn string) bool { return f.Object(dn) != nil }
		target = cmp.Or(f.Classes.Resolve(kind, name, relation, exists), TenantOf(relation)+"/"+f.Classes[kind].Named(name))
	}
	if f.targets == nil {
		f.targets = map[string]string{}
	}
	f.targets[relation] = target
	return target
}

func (f *State) l3outVRF(dn string) string {
	return f.named("fvCtx", L3OutOf(dn)+"/rsectx", "tnFvCtxName")
}

// leavesUsing lists the leaves whose switch profiles have an interface profile.
func (f *State) leavesUsing(interfaceProfile string) []int {
	if f.leaves != nil {
		return f.leaves[interfaceProfile]
	}
	selected, relations := map[string][]int{}, []string(nil)
	for dn, kind := range f.All {
		switch kind {
		case "infraRsAccPortP":
			relations = append(relations, dn)
		case "infraNodeBlk":
			block, profile := f.Object(dn), ParentDN(ParentDN(dn))
			for leaf := number(block.Get("from_")); leaf <= number(block.Get("to_")); leaf++ {
				selected[profile] = append(selected[profile], leaf)
			}
		}
	}
	f.leaves = map[string][]int{}
	for _, dn := range relations {
		used := f.Object(dn).Get("tDn")
		f.leaves[used] = append(f.leaves[used], selected[ParentDN(dn)]...)
	}
	return f.leaves[interfaceProfile]
}
