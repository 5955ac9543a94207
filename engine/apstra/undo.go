package apstra

import (
	"encoding/json"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
	"github.com/nacconverge/nacconverge/schema"
)

// Keep implements engine.Keeper.
func (s *session) Keep(id string, live *engine.Live) *engine.Kept {
	b := s.blueprintOf(live.Kind, id)
	if live.Implicit && b.overwrites[id] == nil {
		return nil
	}
	kept := &engine.Kept{Attributes: live.Attributes.Map()}
	if change, before := b.overwrites[id], b.contents.Resources[id]; change != nil && before != nil {
		var after kind.Resource
		if change.Action == engine.Update {
			after = b.desired(change)
		}
		kept.Body, _ = json.Marshal(kind.Keep(change, before, after)) // it holds only text and JSON
	}
	return kept
}

// Restore implements engine.Restorer.
func (d *Driver) Restore(objects []*engine.Object, bodies map[string]json.RawMessage) (engine.Expansion, schema.Problems) {
	var problems schema.Problems
	d.kept = map[string]kind.Kept{}
	for _, object := range objects {
		var kept kind.Kept
		if body := bodies[object.ID]; body != nil && json.Unmarshal(body, &kept) != nil {
			problems = append(problems, object.Problem("what the ledger keeps of "+object.ID+" is damaged"))
		}
		kept.Restore(object)
		d.kept[object.ID] = kept
	}
	return engine.Expansion{Objects: objects}, problems
}
