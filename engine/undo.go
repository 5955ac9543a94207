package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// undoing is the run that an undo takes back.
type undoing struct {
	run  *PastRun
	back wayBack
}

// UndoOptions say what to undo.
type UndoOptions struct {
	// Run is a run's number, or 0 for the last one that wrote.
	Run int
	// Candidates are the texts that an earlier secret may be: the environment's and the model's.
	Candidates []string
}

// PrepareUndo plans the way back from a run, as Prepare does for a model. The graph is that of an empty model.
func PrepareUndo(ctx context.Context, graph *Graph, ledger *Ledger, options Options, what UndoOptions) (*Run, error) {
	past, err := ledger.undoable(what.Run)
	if err != nil {
		return nil, err
	}
	back, err := unpack(past.WayBack)
	if err != nil {
		return nil, fmt.Errorf("what the ledger keeps of run %d is damaged: %w", past.Number, err)
	}
	finder := &secretFinder{salt: ledger.Salt, candidates: unique(append([]string{""}, what.Candidates...)), redactor: options.Redactor}
	var problems schema.Problems
	for _, part := range graph.Parts {
		if own := back[part.Driver.Name()]; own != nil {
			problems = append(problems, part.restore(own, finder)...)
		}
	}
	if len(finder.missing) > 0 {
		return nil, refusalFor(fmt.Sprintf("undoing run %d needs secrets that are neither in the environment nor in the model, so nothing was written; "+
			"put each earlier value in an environment variable of any name:", past.Number), finder.missing)
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	graph.Model.UnsetSecrets = finder.unset
	options.AllowDangling = true // What pointed nowhere before the run may do so again.
	options.Only, options.Guarded, options.Exclusive, options.Paths = nil, nil, nil, ledger.Paths
	return prepare(ctx, graph, ledger, options, &undoing{past, back})
}

func (l *Ledger) undoable(number int) (*PastRun, error) {
	for _, past := range slices.Backward(l.Runs) {
		wrote := past.Outcome != Stopped && past.Counts[Create]+past.Counts[Update]+past.Counts[Delete] > 0
		switch {
		case number != 0 && past.Number != number, number == 0 && !wrote:
		case !wrote:
			return nil, fmt.Errorf("run %d changed no object, so there is nothing to undo", number)
		case past.WayBack == "":
			return nil, fmt.Errorf("the ledger does not hold what run %d replaced; revert the model and apply", past.Number)
		default:
			return past, nil
		}
	}
	if number != 0 {
		return nil, fmt.Errorf("the ledger has no run %d; see converge history", number)
	}
	return nil, errors.New("the ledger has no run that changed an object, so there is nothing to undo")
}

// restore makes the part's objects those from before the run.
func (p *Part) restore(back *controllerWayBack, finder *secretFinder) schema.Problems {
	var objects []*Object
	bodies := map[string]json.RawMessage{}
	for _, id := range sortedKeys(back.Objects) {
		t := back.Objects[id]
		if t.Before == nil {
			continue
		}
		object := &Object{Kind: t.Kind, ID: id, Stage: t.Stage, Path: t.Path, Attributes: Attributes{}.Values(), Secret: sortedKeys(t.Secrets)}
		object.Attributes.SetAll(t.Before.Attributes)
		for _, attribute := range object.Secret {
			object.Attributes.Set(attribute, finder.find(id, attribute, t.Secrets[attribute]))
		}
		objects, bodies[id] = append(objects, object), t.Before.Body
	}
	restorer, able := p.Driver.(Restorer)
	if !able || len(finder.missing) > 0 {
		return nil
	}
	expansion, problems := restorer.Restore(objects, bodies)
	for _, object := range expansion.Objects {
		if secret.IsDisguised(object.ID) {
			rename(back.Objects, secret.SaltedID(finder.salt, object.ID), object.ID)
		}
	}
	return slices.Concat(problems, p.index(expansion), p.order())
}

// secretFinder tells which of some texts a kept digest is of.
type secretFinder struct {
	salt       string
	candidates []string
	redactor   *secret.Redactor
	missing    []string
	unset      int
	// at is the next candidate to try, and stretched counts those whose slow run is done.
	at, stretched int
}

func (f *secretFinder) find(id, attribute string, kept keptSecret) string {
	if kept.Read {
		id = secret.Shown(id)
	}
	// Secrets tend to be in the order of their objects, so the search goes on from the last find.
	for tried := 0; tried < len(f.candidates) && kept.Digest != ""; tried, f.at = tried+1, (f.at+1)%len(f.candidates) {
		if f.at == f.stretched {
			f.stretched = min(f.at+secret.FewSecrets, len(f.candidates))
			secret.Stretch(f.salt, f.candidates[f.at:f.stretched])
		}
		if candidate := f.candidates[f.at]; secret.Digest(f.salt, secretPlace(id, attribute), candidate) == kept.Digest {
			f.redactor.Conceal(candidate)
			return candidate
		}
	}
	if kept.Lost {
		f.missing = append(f.missing, attribute+" of "+secret.Shown(id))
	}
	f.unset++
	return schema.StandIn("that held it")
}

// objects is empty unless the draft undoes a run.
func (b *controllerWayBack) objects() map[string]*touched {
	if b == nil {
		return nil
	}
	return b.Objects
}

// narrowToUndo lets the draft remove only what the run created.
func (d *Draft) narrowToUndo(back *controllerWayBack) {
	d.undo = cmp.Or(back, &controllerWayBack{})
	d.Undoing, d.Pushed = true, d.undo.Pushed
	maps.DeleteFunc(d.Removed, func(id string, _ *Record) bool {
		if secret.IsDisguised(id) {
			rename(d.undo.Objects, secret.SaltedID(d.ledger.Salt, id), id)
		}
		t := d.undo.Objects[id]
		return t == nil || t.After == nil
	})
}

// changedSinceRun reports whether a change of an undo would overwrite something that its run did not write.
func (d *Draft) changedSinceRun(change *Change) bool {
	t := d.undo.Objects[change.Key]
	switch {
	case t == nil:
		return false
	case change.Live == nil:
		// A replacement may have stopped between its delete and its create.
		return t.After != nil && (d.records[change.Key] == nil || !d.records[change.Key].Owed)
	case t.After == nil:
		return !change.Live.Implicit
	}
	return t.After.digestOf(change.kind, change.Live.Attributes) != t.After.Digest || change.Action == Delete && change.changedSince
}

// restoreRecord makes the ledger own an object as it did before the run that is undone.
func (j *Journal) restoreRecord(id string) {
	t := j.controller.draft.undo.Objects[id]
	if t == nil {
		return
	}
	if t.Record == nil {
		j.setRecord(id, nil)
		return
	}
	record := *t.Record
	if t.written() {
		record.Owed, record.Before, record.Instance = false, "", ""
	}
	j.setRecord(id, &record)
}
