// Package mapping turns the apic: section into one object for each DN, by its rows and their hooks. It needs no APIC.
package mapping

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema"
)

// The stages. Rows choose among them with x-stage.
const (
	StageFabric  = "fabric"
	StageAccess  = "access"
	StageTenants = "tenants"
	StageESG     = "esg"
	StagePostESG = "post-esg"
	// StageAdminAccess holds whatever could lock converge itself out, and runs after everything else.
	StageAdminAccess = "admin-access"
)

// Stages lists the stages in order.
var Stages = []string{StageFabric, StageAccess, StageTenants, StageESG, StagePostESG, StageAdminAccess}

// Expansion is the objects that a fabric should have, each with its parent and references.
type Expansion struct {
	Objects []*engine.Object
	ByID    map[string]*engine.Object
	// Unasked holds the objects that only built-in defaults make.
	Unasked      map[string]bool
	Expectations []Expectation

	classes class.Catalogue
}

// Empty returns an expansion with no objects.
func Empty(classes class.Catalogue) *Expansion {
	return &Expansion{ByID: map[string]*engine.Object{}, Unasked: map[string]bool{}, classes: classes}
}

// Expand runs the rows of a model.
func Expand(classes class.Catalogue, model *schema.Model) (*Expansion, schema.Problems) {
	return expand(classes, model, nil)
}

func expand(classes class.Catalogue, model *schema.Model, leftOut map[string]bool) (*Expansion, schema.Problems) {
	if !model.Has("apic") {
		return Empty(classes), nil
	}
	x := (&expander{model: model, apic: model.Get("apic"), classes: classes, dialect: dialect, indexes: &sync.Map{}, leftOut: leftOut}).fork()
	top := &scope{expander: x, value: model.Get(), rule: &rowRule{}, stage: StageTenants}
	top.under(class.Universe).expand(x.apic)

	b := &builder{Empty(classes), x.problems}
	b.Objects, b.ByID = make([]*engine.Object, 0, x.made), make(map[string]*engine.Object, x.made)
	for _, root := range x.roots {
		b.addChildren(root, root.dn)
	}
	b.addListed(x.listed)
	for _, expected := range x.expected {
		b.Expectations = append(b.Expectations, expected.expectation())
	}
	return b.finish()
}

// Spec is an object that comes from somewhere other than a model.
type Spec struct {
	Kind, DN, Stage string
	Attributes      engine.Attributes
}

// Assemble makes an expansion of objects that are given in any order, and links them as Expand does.
func Assemble(classes class.Catalogue, specs []Spec) (*Expansion, schema.Problems) {
	b, ids := &builder{Expansion: Empty(classes)}, map[string]string{}
	for _, spec := range slices.SortedStableFunc(slices.Values(specs), func(a, b Spec) int { return strings.Compare(a.DN, b.DN) }) {
		facts := classes.Learn(spec.Kind)
		parent, rn := class.SplitDN(spec.DN)
		ids[spec.DN] = facts.ID(cmp.Or(ids[parent], parent), rn)
		o := &mo{Object: &engine.Object{Kind: spec.Kind, Attributes: engine.NewValues(0), Stage: spec.Stage}, facts: facts, dn: spec.DN, asked: true}
		o.Attributes.SetAll(spec.Attributes)
		b.add(o, ids[spec.DN])
	}
	return b.finish()
}

// SwitchedOff lists the modules: switches that a model turns off.
func SwitchedOff(model *schema.Model) map[string]bool {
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
