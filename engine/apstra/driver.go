// Package apstra is the driver for Juniper Apstra.
//
// Apstra gives each blueprint one staging copy, which all its users share, and a commit deploys all of it. So a
// blueprint is one transaction: take its mutex, stage the writes, read them back, commit, and wait for the devices.
// Nothing is ever reverted, and nothing is committed unless every staged write is known to be converge's own.
package apstra

import (
	"context"
	"fmt"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/schema"
)

const stageCommit = "commit"

var oldestVersion = api.Version{Major: 4, Minor: 2}

// Driver is Apstra's engine.Driver.
type Driver struct {
	env rest.Env
	// values holds the place in the model of each object, by id.
	values map[string]schema.Value
	// kept holds, by id, what an undo knows besides attributes.
	kept map[string]kind.Kept
}

// New returns a driver that finds its server through the Terraform provider's variables.
func New(env rest.Env) *Driver { return &Driver{env: env} }

// Name implements engine.Driver.
func (*Driver) Name() string { return "apstra" }

// Configured implements engine.Driver.
func (d *Driver) Configured() bool { return d.env("APSTRA_URL") != "" }

// Stages implements engine.Driver.
func (d *Driver) Stages() []string { return kind.Convert(d.KindNames(), kind.Stage) }

// KindNames implements engine.KindLister.
func (*Driver) KindNames() []string { return kind.Managed() }

// Kind implements engine.Driver.
func (*Driver) Kind(name string) engine.Kind { return kind.Describe(name) }

// Expand implements engine.Driver.
func (d *Driver) Expand(model *schema.Model) (engine.Expansion, schema.Problems) {
	objects, values, problems := kind.Expand(model)
	d.values = values
	return engine.Expansion{Objects: objects}, problems
}

// Connect implements engine.Driver.
func (d *Driver) Connect(ctx context.Context, options engine.SessionOptions) (engine.Session, error) {
	client, err := api.New(d.env, options.CAFile, options.Log)
	if err != nil {
		return nil, err
	}
	_, password := client.Login()
	options.Conceal(password)
	version, err := client.Version(ctx)
	if err == nil && version.Before(oldestVersion) {
		err = fmt.Errorf("%s runs Apstra %s, and converge needs %s or later", client.Host(), version, oldestVersion)
	}
	var fingerprint string
	if err == nil {
		fingerprint, err = client.ControllerID(ctx)
	}
	if err != nil {
		_ = client.Close(ctx) // the first error says more
		return nil, err
	}
	return &session{values: d.values, kept: d.kept, client: client, version: version, fingerprint: fingerprint, options: options, compared: map[string]int{}}, nil
}
