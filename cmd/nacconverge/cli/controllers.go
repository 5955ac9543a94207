package cli

import (
	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan"
	"github.com/nacconverge/nacconverge/sandbox"
)

// controller joins a driver to the simulator that can stand in for it.
type controller struct {
	name      string
	driver    func(env rest.Env, routers sdwan.Options) engine.Driver
	simulator func() sandbox.Simulator
	// stock adds what the model relies on but does not manage, and names what it added.
	stock func(simulator sandbox.Simulator, graph *engine.Graph, part *engine.Part) ([]string, error)
	// variables point the driver at a simulator.
	variables func(url string) map[string]string
}

// controllers lists them in the order in which they are applied.
func controllers() []controller {
	return []controller{aciController(), sdwanController(), apstraController()}
}
