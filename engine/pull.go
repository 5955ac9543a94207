package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Puller tells what was changed by hand on one controller from what the model has changed itself.
type Puller struct {
	Controller string
	Imported   *Imported

	run   *Run
	draft *Draft
}

// HandEdit is an object that a controller has otherwise than the model.
type HandEdit struct {
	// Own is the model's object and Theirs the imported one. For an addition, they are what holds it.
	Own, Theirs *Object
	Attributes  []string
	// Added is an imported object that the model lacks.
	Added *Object
	// Refusal says why it cannot be copied.
	Refusal string
}

// Pullers imports what the run covers, with the sessions that it has open.
func (r *Run) Pullers(ctx context.Context) (pullers []*Puller, err error) {
	for _, c := range r.controllers {
		importer, able := c.session.(Importer)
		if !able {
			return nil, errors.New(c.name + ": converge cannot pull from this controller")
		}
		imported, err := importer.Import(ctx, r.options.Only)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.name, err)
		}
		pullers = append(pullers, &Puller{c.name, imported, r, c.draft})
	}
	return pullers, nil
}

// HandEdits compares a model, which is the run's or a patched copy of it, with the controller and the expansion of its import.
func (p *Puller) HandEdits(model, imported *Graph) ([]HandEdit, error) {
	d, err := model.draftAgainst(p.Controller, p.Imported, p.run.options.Redactor)
	if err != nil {
		return nil, err
	}
	own, theirs, changes := d.part, imported.Part(p.Controller), map[string]*Change{}
	for _, change := range d.Changes {
		changes[change.Key] = change
	}
	var edits []HandEdit
	for _, object := range d.Objects {
		edit := HandEdit{Own: object, Theirs: theirs.Object(object.ID)}
		if change := changes[object.ID]; change != nil {
			edit.Attributes = change.Changed
		}
		edit.Attributes = slices.Concat(edit.Attributes, unsent(object, edit.Theirs))
		if differs := changes[object.ID] != nil || edit.Attributes != nil; differs && p.covers(own, object) && p.judge(&edit, d.Live[object.ID]) {
			edits = append(edits, edit)
		}
	}
	for _, added := range theirs.Objects {
		holder := own.Object(added.Parent)
		if own.byID[added.ID] == nil && p.draft.records[added.ID] == nil && holder != nil && p.covers(own, holder) && p.covers(theirs, added) {
			edits = append(edits, HandEdit{Own: holder, Theirs: theirs.Object(added.Parent), Added: added, Refusal: p.otherOwner(added.ID)})
		}
	}
	return edits, nil
}

func (p *Puller) covers(part *Part, object *Object) bool {
	return !object.Unmanaged && p.run.selection.covers(part.Subject(object))
}

// unsent lists the attributes that someone has set, and that the model leaves alone.
func unsent(own, theirs *Object) (attributes []string) {
	if theirs == nil {
		return nil
	}
	for _, input := range theirs.Inputs {
		if !own.Attributes.Has(input.Attribute) && input.From.Written() && !input.From.IsSecret() && theirs.Attributes.Get(input.Attribute) != "" {
			attributes = append(attributes, input.Attribute)
		}
	}
	return attributes
}

// judge reports false for a difference that is the model's own, and only waits to be applied.
func (p *Puller) judge(edit *HandEdit, live *Live) bool {
	id := edit.Own.ID
	record, original, kind := p.draft.records[id], p.draft.part.Object(id), p.draft.part.Driver.Kind(edit.Own.Kind)
	switch {
	case live == nil:
		edit.Refusal = "it was deleted by hand; remove it from the model, or apply to bring it back"
		return record != nil && !record.Owed
	case record != nil && original != nil && (record.drifted(kind, &Live{Attributes: original.Attributes}) || len(record.Keys) != original.Attributes.Len()):
		edit.Refusal = "it has changed both in the model and by hand"
		return record.drifted(kind, p.draft.Live[id])
	case edit.Theirs == nil:
		edit.Refusal = "import writes nothing for it, so its keys are not known"
	}
	return true
}

func (p *Puller) otherOwner(id string) string {
	switch live := p.draft.Live[id]; {
	case live == nil:
	case live.Foreign != "":
		return "it belongs to " + live.Foreign
	case live.Mark != "" && live.Mark != p.run.ledger.ID:
		return "it belongs to another ledger"
	}
	return ""
}
