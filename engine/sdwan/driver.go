// Package sdwan drives Catalyst SD-WAN Manager: it reads templates, groups, policies and routers, writes
// what differs, pushes each edit to every device that it affects, and verifies each device.
// Package api talks to Manager, and package document turns the model into Manager's documents and back.
// Packages template and group plan and carry out the changes, and package fleet has what they share.
package sdwan

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
	"github.com/nacconverge/nacconverge/engine/sdwan/group"
	"github.com/nacconverge/nacconverge/engine/sdwan/template"
	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// Options shape how routers are compared and pushed to.
type Options struct {
	// Deep compares every router's configuration, at two requests each.
	Deep    bool
	Rollout Rollout
	// IgnoreLines leaves lines out when configurations are compared.
	IgnoreLines []*regexp.Regexp
}

// The options that say how a change spreads among the routers.
type (
	Rollout = fleet.Rollout
	Canary  = fleet.Canary
)

// Driver is the engine.Driver for Catalyst SD-WAN.
type Driver struct {
	env     rest.Env
	options Options
	model   *schema.Model
	set     *document.Set
	groups  *document.Groups
}

// New returns a driver that finds its Manager in the environment.
func New(env rest.Env, options Options) *Driver { return &Driver{env: env, options: options} }

// Name implements engine.Driver.
func (*Driver) Name() string { return "sdwan" }

// Configured implements engine.Driver.
func (d *Driver) Configured() bool { return d.env("SDWAN_URL") != "" }

// Stages implements engine.Driver.
func (*Driver) Stages() []string { return append(document.Stages(), document.GroupStages()...) }

// Kind implements engine.Driver.
func (d *Driver) Kind(name string) engine.Kind {
	if forGroups(name, nil) {
		return d.groups.Describe(name)
	}
	return d.set.Describe(name)
}

// LabelKeys implements engine.Labeller.
func (*Driver) LabelKeys() []string { return document.LabelKeys() }

// Expand implements engine.Driver.
func (d *Driver) Expand(model *schema.Model) (engine.Expansion, schema.Problems) {
	set, problems := document.Expand(model)
	groups, more := document.ExpandGroups(model, set)
	d.model, d.set, d.groups = model, set, groups
	return engine.Expansion{Objects: d.objects()}, append(problems, more...)
}

func (d *Driver) objects() []*engine.Object { return slices.Concat(d.set.Objects, d.groups.Objects) }

// Restore implements engine.Restorer.
func (d *Driver) Restore(objects []*engine.Object, bodies map[string]json.RawMessage) (engine.Expansion, schema.Problems) {
	forTemplates, others := share(objects)
	set, problems := document.Restore(forTemplates, bodies)
	groups, more := document.RestoreGroups(others, bodies)
	d.set, d.groups = set, groups
	return engine.Expansion{Objects: d.objects()}, append(problems, more...)
}

// Groups returns the model's groups, once it has been expanded.
func (d *Driver) Groups() *document.Groups { return d.groups }

// routers lists those to which the model gives a template or a group.
func (d *Driver) routers() (routers []fleet.Router) {
	for id, router := range d.set.Routers {
		routers = append(routers, fleet.Router{ID: id, Object: router.Object, SystemIP: router.SystemIP()})
	}
	for _, m := range d.groups.Members {
		if m.Kind == document.ConfigurationGroup || d.groups.Members[m.Router] == nil {
			routers = append(routers, fleet.Router{ID: m.Router, Object: m.Object, SystemIP: m.SystemIP()})
		}
	}
	return routers
}

// Routers returns the model's routers that have a template, by chassis id, once it has been expanded.
func (d *Driver) Routers() map[string]*document.Router { return d.set.Routers }

// Connect implements engine.Driver.
func (d *Driver) Connect(ctx context.Context, options engine.SessionOptions) (engine.Session, error) {
	secrets := sync.OnceValue(d.redactor)
	client, err := api.Connect(ctx, d.env, api.Options{CAFile: options.CAFile, Log: options.Log, Conceal: options.Conceal, Secrets: secrets})
	if err != nil {
		return nil, err
	}
	shared := fleet.Options{Deep: d.options.Deep, Rollout: d.options.Rollout, IgnoreLines: d.options.IgnoreLines, Conceal: options.Conceal, Secrets: secrets}
	s := &session{
		driver: d, client: client, options: shared,
		templates: template.NewSession(client, d.set, shared), groups: group.NewSession(client, d.groups, shared),
	}
	if s.nodes, err = client.Nodes(ctx); err != nil {
		_ = s.Close(context.WithoutCancel(ctx)) // The first error is the one that matters.
		return nil, err
	}
	return s, nil
}

func (d *Driver) redactor() *secret.Redactor {
	redactor := &secret.Redactor{}
	for _, secret := range d.model.Secrets() {
		redactor.Conceal(secret)
	}
	// An undo has no model, and its secrets are only in its objects.
	for _, object := range d.objects() {
		for _, attribute := range object.Secret {
			redactor.Conceal(object.Attributes.Get(attribute))
		}
	}
	return redactor
}
