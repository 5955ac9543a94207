// Package apstra is the driver for Juniper Apstra.
//
// Apstra gives each blueprint one staging copy, which all its users share, and a commit deploys all of it. So a
// blueprint is one transaction: take its mutex, stage the writes, read them back, commit, and wait for the devices.
// Nothing is ever reverted, and nothing is committed unless every staged write is known to be converge's own.
package apstra

import (
	"context"
	"fmt"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/schema"
)

// The kinds of object. Those after the network are read only to see what they use.
const (
	kindBlueprint      = "blueprint"
	kindPolicy         = "routing_policy"
	kindZone           = "routing_zone"
	kindNetwork        = "virtual_network"
	kindTemplate       = "connectivity_template"
	kindSecurityPolicy = "security_policy"
	kindConstraint     = "routing_zone_constraint"
	kindInterconnect   = "interconnect_group"
)

// The names by which a model refers to what every blueprint has.
const (
	defaultPolicy = "Default_immutable"
	defaultZone   = "default"
)

const (
	stageBlueprints = "blueprints"
	stageCommit     = "commit"
)

// stageOf gives the stage of each kind, which is also the middle of its ids.
func stageOf(kind string) string {
	words := strings.ReplaceAll(kind, "_", "-")
	if stem, ends := strings.CutSuffix(words, "y"); ends {
		return stem + "ies"
	}
	return words + "s"
}

// objectID returns an id such as dc1/routing-zones/blue. A blueprint's own id is its name.
func objectID(blueprint, kind, name string) string {
	return blueprint + "/" + stageOf(kind) + "/" + name
}

// splitID undoes objectID. A blueprint's name may hold a slash, but no other name in a model does.
func splitID(kind, id string) (blueprint, name string) {
	separator := "/" + stageOf(kind) + "/"
	if i := strings.LastIndex(id, separator); i >= 0 && kind != kindBlueprint {
		return id[:i], id[i+len(separator):]
	}
	return id, id
}

// Driver is Apstra's engine.Driver.
type Driver struct {
	env rest.Env
	// values holds the place in the model of each object, by id.
	values map[string]schema.Value
}

// New returns a driver that finds its server through the Terraform provider's variables.
func New(env rest.Env) *Driver { return &Driver{env: env, values: map[string]schema.Value{}} }

// Name implements engine.Driver.
func (*Driver) Name() string { return "apstra" }

// Configured implements engine.Driver.
func (d *Driver) Configured() bool { return d.env("APSTRA_URL") != "" }

// Stages implements engine.Driver.
func (*Driver) Stages() []string {
	return []string{stageBlueprints, stageOf(kindPolicy), stageOf(kindZone), stageOf(kindNetwork)}
}

// Kind implements engine.Driver.
func (*Driver) Kind(name string) engine.Kind {
	kind := engine.Kind{
		Noun: strings.ReplaceAll(name, "_", " "), Traffic: name == kindZone || name == kindNetwork,
		Normal: normal, Default: resetValue, ToModelValue: spell, Cuts: cuts,
	}
	if name == kindNetwork {
		kind.CreateOnly = []string{keyType}
	}
	return kind
}

// spell declines for a key that is only a part of its attribute, such as one leaf, so that a change is shown whole.
func spell(input engine.Input, value string) (string, bool) {
	return value, strings.HasSuffix("."+input.Attribute, "."+input.From.Key())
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
	if err == nil && version.Before(oldestRelease) {
		err = fmt.Errorf("%s runs Apstra %s, and converge needs %s or later", client.Host(), version, oldestRelease)
	}
	var fingerprint string
	if err == nil {
		fingerprint, err = client.ControllerID(ctx)
	}
	if err != nil {
		_ = client.Close(ctx) // the first error says more
		return nil, err
	}
	return &session{values: d.values, client: client, version: version, fingerprint: fingerprint, options: options, compared: map[string]int{}}, nil
}
