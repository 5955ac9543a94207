package run

import (
	"os"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

// withoutModel reads the settings and the ledger, and gives the workspace an empty model.
func (r *Run) withoutModel(applying bool) (*Workspace, *engine.Ledger, error) {
	w, err := r.options.workspace()
	if err != nil {
		return nil, nil, err
	}
	if err := w.expand(schema.Empty()); err != nil {
		return nil, nil, err
	}
	owned, err := r.openLedger(w, applying)
	return w, owned, err
}

// PrepareUndo locks the ledger, and plans the way back from a run, or from the last that wrote if the number is 0.
func (r *Run) PrepareUndo(number int) error {
	w, owned, err := r.withoutModel(true)
	if err != nil {
		return err
	}
	policies, err := r.startPolicies(w)
	if err != nil {
		return err
	}
	defer policies.Close()
	what := engine.UndoOptions{Run: number, Candidates: w.secretCandidates()}
	return r.plan(w, owned, policies, true, func(options engine.Options) (*engine.Run, error) {
		return engine.PrepareUndo(r.process.Context, w.Graph, owned, options, what)
	})
}

// secretCandidates lists what an earlier secret may be. An undo needs no model, so one that cannot be read gives none.
func (w *Workspace) secretCandidates() (candidates []string) {
	own := *w
	if own.ReadModel(true) == nil {
		for _, part := range own.Graph.Parts {
			for _, object := range part.Objects {
				for _, attribute := range object.Secret {
					candidates = append(candidates, object.Attributes.Get(attribute))
				}
			}
		}
	}
	for _, variable := range os.Environ() {
		_, value, _ := strings.Cut(variable, "=")
		candidates = append(candidates, value)
	}
	return candidates
}

// Undo returns a run that takes this one back, with the same options. This one must have been closed.
func (r *Run) Undo() *Run { return New(r.process, r.options) }
