// Package sdwan drives Catalyst SD-WAN Manager: it reads templates, policies and routers, writes
// what differs, pushes each edit to every device that it affects, and verifies each device.
// Package document turns the model into Manager's documents, and back.
package sdwan

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// Options shape how routers are compared and pushed to.
type Options struct {
	// Deep compares every router's configuration, at two requests each.
	Deep bool
	// Canary is how many routers to push and verify before the rest.
	Canary int
	// IgnoreLines leaves lines out when configurations are compared.
	IgnoreLines []*regexp.Regexp
}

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

// Expand implements engine.Driver.
func (d *Driver) Expand(model *schema.Model) (engine.Expansion, schema.Problems) {
	set, problems := document.Expand(model)
	d.model, d.set = model, set
	return engine.Expansion{Objects: set.Objects}, problems
}

// Routers returns the model's routers by chassis id, once it has been expanded.
func (d *Driver) Routers() map[string]*document.Router { return d.set.Routers }

// Connect implements engine.Driver.
func (d *Driver) Connect(ctx context.Context, options engine.SessionOptions) (engine.Session, error) {
	config, err := configFromEnv(d.env)
	if err != nil {
		return nil, err
	}
	options.Conceal(config.password)
	options.Conceal(config.token)
	config.rest.CAFile, config.rest.Log, config.conceal = options.CAFile, options.Log, options.Conceal
	c, err := newClient(config)
	if err != nil {
		return nil, err
	}
	if _, err := c.signIn(ctx, nil); err != nil {
		return nil, err
	}
	c.secrets = sync.OnceValue(d.redactor)
	s := &session{client: c, options: sessionOptions{options, d.options}, set: d.set, secrets: c.secrets, compared: map[string]string{}}
	if s.nodes, err = c.nodes(ctx); err != nil {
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
	return redactor
}

type sessionOptions struct {
	engine.SessionOptions
	Options
}

// session is one run against one Manager.
type session struct {
	client  *client
	options sessionOptions
	set     *document.Set
	nodes   []string // the uuids of Manager's own nodes
	// secrets is made late, since reading Manager's templates may show more variables to be secret.
	secrets func() *secret.Redactor
	// compared holds, by chassis id, the fingerprint at which this run has seen a device's configurations match.
	compared map[string]string

	reading
}

// reading is what one plan knows of Manager. Each Read starts another.
type reading struct {
	interest interest
	catalog  *catalog
	// known holds each document as the plan found it, or as this run has written it.
	known   map[string]*stored
	devices map[string]*device // by chassis id
	inputs  map[*device]*input // the variables that Manager last had for a device
	wanted  map[string]*engine.Object
	removed map[string]*engine.Record

	draft *engine.Draft
	steps map[*engine.Change]step // by the first change of their transaction
	// interrupted is set until the tasks that an earlier run may have left running have ended.
	interrupted bool
	// waited is set if there was such a task.
	waited bool
	// leftOpen is the edit that an earlier run opened and never saw closed.
	leftOpen *editMemo
}

// step carries out one transaction.
type step func(context.Context, *engine.Journal) error

func (s *session) Identity() []string { return append([]string{s.client.rest.Host()}, s.nodes...) }

func (s *session) Close(ctx context.Context) error { return s.client.signOut(ctx) }

func (s *session) Apply(ctx context.Context, transaction engine.Transaction, journal *engine.Journal) (err error) {
	if s.interrupted {
		if s.waited, err = s.client.awaitOthers(ctx); err != nil {
			return fmt.Errorf("waiting for an earlier run's task: %w", err)
		}
		s.interrupted = false
	}
	err = s.steps[transaction.Changes[0]](ctx, journal)
	if s.waited && isMoved(err) {
		// What moved is most likely that task's work, not someone else's, so this is a failure and no refusal.
		return errors.New("an earlier run's task has only just ended: " + err.Error())
	}
	return err
}
