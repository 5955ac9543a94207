package run

import (
	"errors"
	"os"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan"
)

// ConnectOptions say how to reach the controllers, for a command that has no model.
type ConnectOptions struct {
	Config  string
	CAFile  string
	Sandbox bool
}

// Controllers are the drivers whose controller the environment names.
type Controllers struct {
	Drivers []engine.Driver
	Session engine.SessionOptions
	// Close stops any simulators.
	Close func() error
}

// Find makes no request. In a sandbox, it finds the simulators that an apply has used.
func (o ConnectOptions) Find(p *Process, simulate Simulate) (*Controllers, error) {
	found := &Controllers{Session: engine.SessionOptions{Log: p.Log, CAFile: o.CAFile, Conceal: p.Redactor.Conceal}, Close: func() error { return nil }}
	env := os.Getenv
	if o.Sandbox {
		r := New(p, Options{ModelOptions: ModelOptions{Config: o.Config}, LedgerOptions: LedgerOptions{Sandbox: true}})
		w, owned, err := r.withoutModel(false)
		if err != nil {
			return nil, err
		}
		simulated, err := simulate(p, w, owned, false)
		if err != nil {
			return nil, err
		}
		env, found.Session.CAFile, found.Close = simulated.Env, simulated.CAFile, simulated.Close
	}
	found.Drivers = slices.DeleteFunc(drivers(env, sdwan.Options{}), func(driver engine.Driver) bool { return !driver.Configured() })
	switch {
	case len(found.Drivers) > 0:
		return found, nil
	case o.Sandbox:
		return nil, errors.Join(errors.New("the sandbox is empty; apply a model to it first"), found.Close())
	}
	return nil, errors.New("no controller is configured; set ACI_URL, SDWAN_URL or APSTRA_URL, with its login")
}
