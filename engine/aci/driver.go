// Package aci drives Cisco APIC. Package mapping expands the apic: section into one object
// per DN; a session reads them in bulk and writes each stage as nested requests.
package aci

import (
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/mapping"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/schema"
)

// Driver serves one run.
type Driver struct {
	env     rest.Env
	classes class.Catalogue
	model   *mapping.Expansion
	kinds   map[string]engine.Kind
}

// New returns a driver that takes its settings from the ACI_ variables.
func New(env rest.Env) *Driver {
	classes := class.NewCatalogue()
	return &Driver{env: env, classes: classes, model: mapping.Empty(classes), kinds: map[string]engine.Kind{}}
}

// Name implements engine.Driver.
func (*Driver) Name() string { return "aci" }

// Configured implements engine.Driver.
func (d *Driver) Configured() bool { return d.env("ACI_URL") != "" }

// Stages implements engine.Driver.
func (*Driver) Stages() []string { return mapping.Stages }

// Expand implements engine.Driver.
func (d *Driver) Expand(model *schema.Model) (engine.Expansion, schema.Problems) {
	expansion, problems := mapping.Expand(d.classes, model)
	return d.take(model, expansion, problems)
}

// ExpandFor implements engine.PartialExpander.
func (d *Driver) ExpandFor(model *schema.Model, only engine.Selectors) (engine.Expansion, schema.Problems) {
	tenants := mapping.TenantsFor(model, only)
	if tenants == nil {
		return d.Expand(model)
	}
	expansion, problems := tenants.Expand(d.classes, model)
	partial, problems := d.take(model, expansion, problems)
	partial.LeftOut, partial.FoundSound = tenants.LeftOut(), func() { tenants.Remember(expansion) }
	return partial, problems
}

func (d *Driver) take(model *schema.Model, expansion *mapping.Expansion, problems schema.Problems) (engine.Expansion, schema.Problems) {
	d.model = expansion
	return engine.Expansion{Objects: expansion.Objects, ByID: expansion.ByID, SwitchedOff: mapping.SwitchedOff(model)},
		append(problems, refusals(d.classes, 0, expansion.Objects)...)
}

// Kind implements engine.Driver.
func (d *Driver) Kind(name string) engine.Kind {
	kind, known := d.kinds[name]
	if !known {
		kind = d.classes.Kind(name)
		kind.ToModelValue, kind.Cuts = mapping.ToModelValue, d.cuts
		d.kinds[name] = kind
	}
	return kind
}

// KindNames implements engine.KindLister.
func (d *Driver) KindNames() []string { return slices.Collect(maps.Keys(d.classes)) }
