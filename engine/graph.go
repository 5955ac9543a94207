package engine

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// Graph is the model as objects, each in its final stage.
type Graph struct {
	Model    *schema.Model
	Parts    []*Part
	Warnings schema.Problems

	// fed and unfed walk the whole model, so each is done once.
	fed   func() map[schema.Token]bool
	unfed func() map[string]string
	// whole is nil unless a part leaves something out.
	whole func() *Graph
}

// Part is one controller's share of a graph.
type Part struct {
	Driver Driver
	// Objects are the managed ones, by stage, each after everything that it depends on.
	Objects []*Object

	graph     *Graph
	leftOut   LeftOut
	byID      map[string]*Object
	unmanaged []*Object
	// disguised lists the ids that have a secret part.
	disguised       []string
	switchedOff     map[string]bool
	hasUnsetSecrets bool
}

// Part returns the share of the controller with that name.
func (g *Graph) Part(controller string) *Part {
	return g.Parts[slices.IndexFunc(g.Parts, func(part *Part) bool { return part.Driver.Name() == controller })]
}

// Subject is what selectors match.
func (p *Part) Subject(object *Object) Subject {
	return Subject{Controller: p.Driver.Name(), Kind: object.Kind, ID: secret.Shown(object.ID), Path: object.Path}
}

// Object finds a managed object by its id.
func (p *Part) Object(id string) *Object { return ifManaged(p.find(id)) }

func ifManaged(object *Object) *Object {
	if object != nil && !object.Unmanaged {
		return object
	}
	return nil
}

// all yields the managed objects, and then the others.
func (p *Part) all(yield func(*Object) bool) {
	for _, objects := range [][]*Object{p.Objects, p.unmanaged} {
		for _, object := range objects {
			if !yield(object) {
				return
			}
		}
	}
}

// Expand turns a model into a graph, offline. The error is schema.Problems.
func Expand(model *schema.Model, drivers []Driver) (*Graph, error) {
	return expand(model, drivers, nil)
}

func expand(model *schema.Model, drivers []Driver, only Selectors) (*Graph, error) {
	graph := &Graph{Model: model}
	graph.fed, graph.unfed = sync.OnceValue(graph.fedKeys), sync.OnceValue(graph.unfedValues)
	problems := slices.Clone(model.Warnings)
	for _, driver := range drivers {
		var expansion Expansion
		var found schema.Problems
		if partial, able := driver.(PartialExpander); able && len(only) > 0 {
			expansion, found = partial.ExpandFor(model, only)
		} else {
			expansion, found = driver.Expand(model)
		}
		part := &Part{Driver: driver, graph: graph, leftOut: expansion.LeftOut, switchedOff: expansion.SwitchedOff, hasUnsetSecrets: model.UnsetSecrets > 0}
		if found = slices.Concat(found, part.index(expansion), part.order()); len(found) == 0 && expansion.FoundSound != nil {
			expansion.FoundSound()
		}
		graph.Parts, problems = append(graph.Parts, part), append(problems, found...)
	}
	graph.Warnings = problems.Warnings()
	return graph, problems.Err()
}

func (p *Part) index(expansion Expansion) (problems schema.Problems) {
	objects := expansion.Objects
	if p.byID = expansion.ByID; p.byID == nil {
		p.byID = make(map[string]*Object, len(objects))
		objects = slices.DeleteFunc(slices.Clone(objects), func(object *Object) bool {
			first := p.byID[object.ID]
			if first == nil {
				p.byID[object.ID] = object
			} else {
				problems = append(problems, object.Problem(fmt.Sprintf("%s is already defined at %s", secret.Shown(object.ID), first.Source)))
			}
			return first != nil
		})
	}
	p.Objects = make([]*Object, 0, len(objects))
	for _, object := range objects {
		object.Unmanaged = object.Unmanaged || p.switchedOff[object.Switch]
		if object.rank = unvisited; object.Unmanaged {
			p.unmanaged = append(p.unmanaged, object)
		} else {
			p.Objects = append(p.Objects, object)
		}
		if secret.IsDisguised(object.ID) {
			p.disguised = append(p.disguised, object.ID)
		}
	}
	return problems
}

// dependencies yields the managed objects that must be written before this one.
func (p *Part) dependencies(object *Object, yield func(*Object)) {
	add := func(id string) bool {
		dependency := ifManaged(p.byID[id])
		if dependency != nil && dependency != object {
			yield(dependency)
		}
		return dependency != nil
	}
	add(object.Parent)
	for _, id := range object.After {
		add(id)
	}
	for i := range object.Refs {
		_ = slices.ContainsFunc(object.Refs[i].Candidates, add)
	}
}

// Ranks of an object that has no place yet.
const (
	unvisited = -2
	visiting  = -1
)

// order moves each object to the latest stage of anything that it depends on.
func (p *Part) order() (problems schema.Problems) {
	stages := p.Driver.Stages()
	byStage := make([][]*Object, len(stages))
	var trail []*Object
	var visit func(*Object) int
	visit = func(object *Object) int {
		if object.rank == visiting {
			problems = append(problems, cycle(trail[slices.Index(trail, object):]))
		}
		if object.rank != unvisited {
			return int(object.rank)
		}
		object.rank, trail = visiting, append(trail, object)
		latest := slices.Index(stages, object.Stage)
		if latest < 0 {
			panic(fmt.Sprintf("%s has the unknown stage %q", object.Kind, object.Stage))
		}
		p.dependencies(object, func(dependency *Object) { latest = max(latest, visit(dependency)) })
		object.rank, trail = int16(latest), trail[:len(trail)-1]
		object.Stage, byStage[latest] = stages[latest], append(byStage[latest], object)
		return latest
	}
	for _, object := range p.Objects {
		visit(object)
	}
	p.Objects = slices.Concat(byStage...)
	return problems
}

func cycle(loop []*Object) schema.Problem {
	var steps []string
	for _, object := range loop {
		steps = append(steps, fmt.Sprintf("%s (%s)", secret.Shown(object.ID), object.Source))
	}
	return loop[0].Problem("these objects each need the next one first: " + strings.Join(steps, " -> ") + " -> " + secret.Shown(loop[0].ID))
}
