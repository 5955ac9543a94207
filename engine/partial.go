package engine

import (
	"errors"
	"slices"
	"sync"

	"github.com/hashicorp/go-hclog"

	"github.com/nacconverge/nacconverge/schema"
)

// PartialExpander is a Driver that can spare a narrow plan the expansion of the rest of the model.
type PartialExpander interface {
	// ExpandFor is Expand, but may leave out items that the selectors cannot pick, that nothing else
	// depends on, and that are known to have no problem.
	ExpandFor(model *schema.Model, only Selectors) (Expansion, schema.Problems)
}

// LeftOut is what a partial expansion lacks. The zero value is nothing.
type LeftOut struct {
	// Items has the paths of the model's items that were not expanded.
	Items map[string]bool
	// MayHold reports whether an id could be that of one of their objects.
	MayHold func(id string) bool
}

// holds reports whether neither an id nor a path is one that the selectors could pick.
func (l LeftOut) holds(id, path string) bool {
	return len(l.Items) > 0 && l.Items[schema.OutermostItem(path)] && l.MayHold(id)
}

var errPartial = errors.New("a plan that was made from a part of the model can only be shown")

// ExpandFor is Expand for a plan that is only shown, and that the selectors narrow. The plan is the same as from
// the whole graph, since whatever asks about the rest of the model has it expanded, by new drivers.
func ExpandFor(model *schema.Model, drivers func() []Driver, only Selectors, log hclog.Logger) (*Graph, error) {
	graph, err := expand(model, drivers(), only)
	if graph.isPartial() {
		log.Debug("what --only cannot pick is left out of the expansion")
		graph.whole = sync.OnceValue(func() *Graph {
			log.Debug("expanding the rest of the model")
			whole, _ := Expand(model, drivers()) // What was left out has no problem.
			return whole
		})
	}
	return graph, err
}

func (g *Graph) isPartial() bool {
	return slices.ContainsFunc(g.Parts, func(part *Part) bool { return len(part.leftOut.Items) > 0 })
}

func (g *Graph) leavesOut(path string) bool {
	return slices.ContainsFunc(g.Parts, func(part *Part) bool { return part.leftOut.Items[path] })
}

// Whole returns the graph with nothing left out.
func (g *Graph) Whole() *Graph {
	if g.whole == nil {
		return g
	}
	return g.whole()
}

// find returns an object of the model, managed or not, even if it was left out.
func (p *Part) find(id string) *Object {
	object := p.byID[id]
	if object == nil && len(p.leftOut.Items) > 0 && p.leftOut.MayHold(id) {
		return p.whole().byID[id]
	}
	return object
}

func (p *Part) whole() *Part { return p.graph.Whole().Part(p.Driver.Name()) }
