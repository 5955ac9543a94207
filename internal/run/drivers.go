package run

import (
	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci"
	"github.com/nacconverge/nacconverge/engine/apstra"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan"
)

// drivers lists the controllers in the order in which they are applied.
func drivers(env rest.Env, routers sdwan.Options) []engine.Driver {
	return []engine.Driver{aci.New(env), sdwan.New(env, routers), apstra.New(env)}
}
