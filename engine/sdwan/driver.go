// Package sdwan drives Catalyst SD-WAN Manager: it reads templates, policies and routers, writes
// what differs, pushes each edit to every device that it affects, and verifies each device.
// Package api talks to Manager, package document turns the model into Manager's documents and back,
// and package template plans and carries out the changes.
package sdwan

import (
	"context"
	"encoding/json"
	"regexp"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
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
	Rollout = template.Rollout
	Canary  = template.Canary
)

// Driver is the engine.Driver for Catalyst SD-WAN.
type Driver struct {
	env     rest.Env
	options Options
	model   *schema.Model
	set     *document.Set
}

// New returns a driver that finds its Manager in the environment.
func New(env rest.Env, options Options) *Driver { return &Driver{env: env, options: options} }

// Name implements engine.Driver.
func (*Driver) Name() string { return "sdwan" }

// Configured implements engine.Driver.
func (d *Driver) Configured() bool { return d.env("SDWAN_URL") != "" }

// Stages implements engine.Driver.
func (*Driver) Stages() []string { return document.Stages() }

// Kind implements engine.Driver.
func (d *Driver) Kind(name string) engine.Kind { return d.set.Describe(name) }

// LabelKeys implements engine.Labeller.
func (*Driver) LabelKeys() []string { return document.LabelKeys() }

// Expand implements engine.Driver.
func (d *Driver) Expand(model *schema.Model) (engine.Expansion, schema.Problems) {
	set, problems := document.Expand(model)
	d.model, d.set = model, set
	return engine.Expansion{Objects: set.Objects}, problems
}

// Restore implements engine.Restorer.
func (d *Driver) Restore(objects []*engine.Object, bodies map[string]json.RawMessage) (_ engine.Expansion, problems schema.Problems) {
	d.set, problems = document.Restore(objects, bodies)
	return engine.Expansion{Objects: d.set.Objects}, problems
}

// Routers returns the model's routers by chassis id, once it has been expanded.
func (d *Driver) Routers() map[string]*document.Router { return d.set.Routers }

// Connect implements engine.Driver.
func (d *Driver) Connect(ctx context.Context, options engine.SessionOptions) (engine.Session, error) {
	secrets := sync.OnceValue(d.redactor)
	client, err := api.Connect(ctx, d.env, api.Options{CAFile: options.CAFile, Log: options.Log, Conceal: options.Conceal, Secrets: secrets})
	if err != nil {
		return nil, err
	}
	s := &session{client: client, Session: template.NewSession(client, d.set, template.Options{
		Deep: d.options.Deep, Rollout: d.options.Rollout, IgnoreLines: d.options.IgnoreLines, Conceal: options.Conceal, Secrets: secrets,
	})}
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
	for _, object := range d.set.Objects {
		for _, attribute := range object.Secret {
			redactor.Conceal(object.Attributes[attribute])
		}
	}
	return redactor
}

// session is one run against one Manager.
type session struct {
	*template.Session
	client *api.Client
	nodes  []string // the uuids of Manager's own nodes
}

func (s *session) Identity() []string {
	if tenant := s.client.Tenant(); tenant != "" {
		return []string{s.client.Host(), tenant} // All tenants share the nodes.
	}
	return append([]string{s.client.Host()}, s.nodes...)
}

// Release implements engine.Versioned.
func (s *session) Release() string { return s.client.Server().Release }

// Import implements engine.Importer.
func (s *session) Import(ctx context.Context, only engine.Selectors) (*engine.Imported, error) {
	imported, err := s.Export(ctx, only)
	if err == nil {
		imported.Live = func(expanded engine.Driver, objects []*engine.Object) (map[string]*engine.Live, error) {
			return s.LiveFor(expanded.(*Driver).set, objects)
		}
	}
	return imported, err
}

func (s *session) Close(ctx context.Context) error { return s.client.Close(ctx) }
