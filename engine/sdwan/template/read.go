package template

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
	"github.com/nacconverge/nacconverge/internal/cores"
	"github.com/nacconverge/nacconverge/schema"
)

// Read returns what Manager holds of the wanted objects, and of all that they may affect.
// Arriving has the routers that the run first takes out of a configuration group.
func (s *Session) Read(ctx context.Context, devices *fleet.Fleet, wanted engine.Wanted, arriving map[string]bool) (map[string]*engine.Live, error) {
	s.startReading(devices, wanted)
	s.arriving = arriving
	if err := s.survey(ctx, s.readSet); err != nil {
		return nil, err
	}
	if err := s.checkRouters(wanted.Objects); err != nil {
		return nil, err
	}
	var attached []*api.Device
	for _, id := range s.readSet.routers {
		if d := s.devices[id]; d != nil && d.TemplateID != "" {
			attached = append(attached, d)
		}
	}
	if err := s.readStoredInputs(ctx, attached); err != nil {
		return nil, err
	}
	s.known = maps.Clone(s.catalog.byKey)
	return s.live(func(key string) bool { return s.removed[key] != nil || s.wanted[key] != nil })
}

func (s *Session) startReading(devices *fleet.Fleet, wanted engine.Wanted) {
	s.reading = reading{
		readSet: readSetFor(wanted), removed: wanted.Removed, undoing: wanted.Undoing,
		catalog: newCatalog(s.client), fleet: devices, devices: devices.Devices, inputs: map[*api.Device]*input{},
		wanted: make(map[string]*engine.Object, len(wanted.Objects)),
		states: map[string]deviceState{}, before: map[*api.Device]map[string]int{},
	}
	for _, object := range wanted.Objects {
		s.wanted[object.ID] = object
	}
	for id, record := range wanted.Removed {
		if collectionOf(record.Kind) != "" {
			s.set.Recall(id, record.Keys)
		}
	}
}

// live is Manager as last read, with the contents of the documents that will be compared.
func (s *Session) live(compared func(key string) bool) (map[string]*engine.Live, error) {
	live := s.liveActivation()
	for key, d := range s.catalog.byKey {
		if s.removed[key] != nil && d.BuiltIn {
			continue // It is released, since it can be neither deleted nor reset.
		}
		var err error
		if live[key], err = s.liveDocument(d, compared(key)); err != nil {
			return nil, err
		}
	}
	attached := slices.DeleteFunc(slices.Collect(maps.Values(s.devices)), func(d *api.Device) bool { return s.catalog.byUUID[d.TemplateID] == nil })
	for i, router := range cores.Map(attached, s.liveRouter) {
		live[attached[i].ID] = router
	}
	return live, nil
}

func (s *Session) liveActivation() map[string]*engine.Live {
	live := map[string]*engine.Live{}
	if policy := s.catalog.activePolicy(); policy != nil {
		live[document.ActivationID] = &engine.Live{
			Kind: document.ActivationKind, Attributes: engine.Attributes{document.PolicyAttribute: policy.Name}.Values(), Uses: []string{policy.key},
		}
	}
	return live
}

// liveDocument decodes the contents of only those documents that will be compared.
func (s *Session) liveDocument(d *stored, compared bool) (*engine.Live, error) {
	if !compared {
		return &engine.Live{Kind: d.kind.Name, Uses: s.catalog.usesOf(d.key), Instance: d.UUID}, nil
	}
	live, err := s.set.Live(d.kind, d.Body, s.catalog.keyOf)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", d.key, err)
	}
	live.Instance = d.UUID
	live.Uses = slices.Compact(slices.Sorted(slices.Values(append(live.Uses, s.catalog.usesOf(d.key)...))))
	return live, nil
}

func (s *Session) liveRouter(d *api.Device) *engine.Live {
	template, in, object := s.catalog.byUUID[d.TemplateID], cmp.Or(s.inputs[d], &input{}), s.wanted[d.ID]
	live := &engine.Live{Kind: document.RouterKind, Attributes: engine.NewValues(1 + len(in.columns)), Uses: []string{template.key}}
	live.Attributes.Set(document.TemplateAttribute, template.Name)
	if record := s.removed[d.ID]; record != nil {
		object = lastWritten(record)
	}
	for _, c := range in.columns {
		attribute, _, inModel := c.lookUp(object)
		switch value := in.row[c.property]; {
		case value == document.Ignored, value == "" && !c.secret:
			if inModel {
				live.Attributes.Set(attribute, "")
			}
		case !c.secret:
			// One variable may feed several fields. If any of them differs, that one must show.
			if previous, seen := live.Attributes.Lookup(attribute); !seen || inModel && previous == object.Attributes.Get(attribute) {
				live.Attributes.Set(attribute, value)
			}
		case !inModel && value != "":
			live.Attributes.Set(attribute, schema.Secret)
			live.Secret = append(live.Secret, attribute)
		}
	}
	return live
}

// lastWritten stands for a router that has left the model, so that its variables go by the names that they had there.
func lastWritten(record *engine.Record) *engine.Object {
	router := &engine.Object{Attributes: make(engine.Attributes, len(record.Keys)).Values()}
	for _, attribute := range record.Keys {
		router.Attributes.Set(attribute, "")
	}
	return router
}

// checkRouters finds what only Manager can tell about the model's routers: that it knows them,
// and which variables the templates that are not in the model need.
func (s *Session) checkRouters(objects []*engine.Object) error {
	var problems schema.Problems
	final := s.newProjection()
	for key, object := range s.wanted {
		if collectionOf(object.Kind) != "" {
			final.write(key)
		}
	}
	for _, object := range objects {
		router := s.set.Routers[object.ID]
		if router == nil {
			continue
		}
		if problem := s.checkDevice(router, len(problems)); problem != "" {
			problems = append(problems, object.Problem(problem))
		}
		// A template that does not exist is reported by the engine.
		if needs := final.needs(templateOf(object)); needs.complete && !s.undoing {
			problems = append(problems, router.Check(needs.byName)...)
		}
		for _, attribute := range object.Secret {
			s.options.Conceal(object.Attributes.Get(attribute))
		}
	}
	if final.err != nil {
		return final.err
	}
	return problems.Err()
}

func (s *Session) checkDevice(router *document.Router, problemsSoFar int) string {
	if problem := s.fleet.CheckRouter(router.Object.ID, router.DeviceType, problemsSoFar); problem != "" {
		return problem
	}
	d := s.devices[router.Object.ID]
	if d.Group() != "" && !s.arriving[d.ID] {
		return fmt.Sprintf("%s belongs to the configuration group %s; take it out of the group in Manager before you give it a template", d, d.Group())
	}
	if template := s.catalog.byKey[templateOf(router.Object)]; template != nil && s.wanted[template.key] == nil {
		if model := template.DeviceModel(); model != d.Model {
			return fmt.Sprintf("device template %s is for a %s, but %s is a %s", template.Name, model, d, d.Model)
		}
	}
	return ""
}

// templateOf is the key of the device template that the model gives a router.
func templateOf(router *engine.Object) string {
	return keyOf(document.DeviceTemplate, router.Attributes.Get(document.TemplateAttribute))
}
