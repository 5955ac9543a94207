// Package aci drives Cisco APIC. Rows and hooks expand the apic: section into one
// object per DN; a session reads them in bulk and writes each stage as nested requests.
package aci

import (
	"cmp"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
)

// The stages. Rows choose among them with x-stage.
const (
	stageFabric  = "fabric"
	stageAccess  = "access"
	stageTenants = "tenants"
	stageESG     = "esg"
	stagePostESG = "post-esg"
	// stageAdminAccess holds whatever could lock converge itself out, and runs after everything else.
	stageAdminAccess = "admin-access"
)

var stages = []string{stageFabric, stageAccess, stageTenants, stageESG, stagePostESG, stageAdminAccess}

// Driver serves one run.
type Driver struct {
	env     rest.Env
	objects *objects
	secrets []string
	kinds   map[string]engine.Kind
}

// New returns a driver that takes its settings from the ACI_ variables.
func New(env rest.Env) *Driver {
	return &Driver{env: env, objects: &objects{expander: &expander{}}, kinds: map[string]engine.Kind{}}
}

// Name implements engine.Driver.
func (*Driver) Name() string { return "aci" }

// Configured implements engine.Driver.
func (d *Driver) Configured() bool { return d.env("ACI_URL") != "" }

// Stages implements engine.Driver.
func (*Driver) Stages() []string { return stages }

// Kind implements engine.Driver.
func (d *Driver) Kind(name string) engine.Kind {
	kind, known := d.kinds[name]
	if !known {
		facts := cmp.Or(classes()[name], &class{})
		kind = engine.Kind{
			Noun: facts.noun, Traffic: facts.traffic, CreateOnly: strings.Fields(facts.createOnly),
			Default: facts.defaultOf, Normal: normalIn(name), ToModelValue: d.objects.spell,
			Cuts: d.objects.cuts, AtFactory: atFactory,
		}
		d.kinds[name] = kind
	}
	return kind
}
