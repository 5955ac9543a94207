package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// Keeper is a Session that can say what it would take to put a live object back. Its driver is a Restorer.
type Keeper interface {
	// Keep is called after Schedule, for each object that the plan overwrites or that a delete takes along. It returns the
	// object's configuration, without state or ids, or nil for an implicit object that holds nobody's. The engine takes
	// the secrets out of the attributes; the body must hold none.
	Keep(id string, live *Live) *Kept
}

// KeeperReader is a Session that must read more before it can be a Keeper.
type KeeperReader interface {
	ReadKeeper(ctx context.Context, changes []*Change) (Keeper, error)
}

// Kept is an object's configuration from before a run.
type Kept struct {
	Attributes Attributes `json:"attributes,omitempty"`
	// Body is whatever else the driver needs.
	Body json.RawMessage `json:"body,omitempty"`
}

// Restorer is a Driver that can make its objects from what was kept, with no model.
type Restorer interface {
	// Restore is called after Expand of an empty model, and takes its place. The objects have their kind, id, stage, path,
	// attributes and secrets; it adds parents, references and anything else that Expand would. A secret that has not
	// changed may be unset. If an id has a secret part, it makes the id anew.
	Restore(objects []*Object, bodies map[string]json.RawMessage) (Expansion, schema.Problems)
}

// wayBack is what a run replaced, by controller.
type wayBack map[string]*controllerWayBack

type controllerWayBack struct {
	Objects map[string]*touched `json:"objects"`
	Pushed  []string            `json:"pushed,omitempty"`
}

// touched is one object that a run wrote, or whose record alone it changed.
type touched struct {
	Kind  string `json:"kind,omitempty"`
	Stage string `json:"stage,omitempty"`
	Path  string `json:"path,omitempty"`
	// Record is the ledger's from before the run, if it had one.
	Record *Record `json:"record,omitempty"`
	// Before is nil if the object did not exist, and After if the run deletes it. Both are nil if it was not written.
	Before *Kept   `json:"before,omitempty"`
	After  *Record `json:"after,omitempty"`
	// Secrets are those that Before leaves out.
	Secrets map[string]keptSecret `json:"secrets,omitempty"`
	// Wrote has a digest of each value that an update or a replacement changed.
	Wrote map[string]string `json:"wrote,omitempty"`
}

type keptSecret struct {
	Digest string `json:"digest,omitempty"`
	// Read is set if the digest is of the live value. Otherwise it is the record's.
	Read bool `json:"read,omitempty"`
	// Lost is set if the run overwrites or deletes the secret.
	Lost bool `json:"lost,omitempty"`
}

func (t *touched) written() bool { return t.Before != nil || t.After != nil }

// wayBack must be taken before the ledger changes. It is empty if the run writes nothing, or a controller cannot be undone.
func (r *Run) wayBack(ctx context.Context) (_ wayBack, err error) {
	back, writes := wayBack{}, false
	for _, c := range r.controllers {
		keeper, able := c.session.(Keeper)
		if reader, reads := c.session.(KeeperReader); reads {
			if keeper, err = reader.ReadKeeper(ctx, c.draft.Changes); err != nil {
				return nil, fmt.Errorf("%s: %w", c.name, err)
			}
			able = true
		}
		own := &controllerWayBack{Objects: map[string]*touched{}}
		for change := range c.scheduled {
			switch {
			case change.Action == Push:
				own.Pushed = append(own.Pushed, change.Key)
			case change.Writes() && !able:
				return nil, nil
			case change.Writes():
				writes = true
				c.draft.keep(own.Objects, keeper, change)
			}
		}
		if c.draft.keepRecords(own.Objects); len(own.Objects) > 0 {
			back[c.name] = own
		}
	}
	if !writes {
		return nil, nil
	}
	return back, nil
}

func (d *Draft) keep(kept map[string]*touched, keeper Keeper, change *Change) {
	id, t := change.Key, kept[change.Key]
	if t == nil || !t.written() {
		t = &touched{Kind: change.Kind, Path: change.Path, Record: d.records[id], Stage: d.stageOf(id)}
		kept[id] = t
	}
	if change.Action != Delete {
		t.After, t.Wrote = d.afterOf(change), d.valuesWritten(change)
	}
	if change.Action != Create {
		d.keepLive(t, keeper, id, change)
	}
	if change.Action == Delete {
		d.keepImplicit(kept, keeper, id, t)
	}
}

// afterOf is enough of a record to tell whether an object is as a create or update leaves it.
func (d *Draft) afterOf(change *Change) *Record {
	values := change.Write
	if change.Object != nil && change.Action == Update {
		values = union(change.Object.Attributes.Map(), change.Write)
	}
	after := &Record{Shape: &Shape{Keys: sortedKeys(values)}}
	for _, attribute := range d.secrets(change.Key) {
		after.Secrets = with(after.Secrets, attribute, SecretRecord{})
	}
	after.Digest = after.digestOf(change.kind, values.Values())
	return after
}

func (d *Draft) stageOf(id string) string {
	if record := d.Removed[id]; record != nil {
		return record.Stage
	}
	return d.wanted[id].Stage
}

// keepLive keeps the values that an update overwrites, or all that the object has. The change is nil for an implicit object.
func (d *Draft) keepLive(t *touched, keeper Keeper, id string, change *Change) {
	live, updates := d.Live[id], change != nil && change.Action == Update
	t.Before = &Kept{}
	if whole := keeper.Keep(id, live); whole != nil {
		t.Before.Attributes, t.Before.Body = union(whole.Attributes, nil), whole.Body
	}
	if updates && !change.kind.Whole {
		t.Before.Attributes = Attributes{}
		for attribute := range change.Before {
			t.Before.Attributes[attribute] = live.Attributes.Get(attribute)
		}
	}
	for _, attribute := range d.secrets(id) {
		_, isKept := t.Before.Attributes[attribute]
		value, readable := live.Attributes.Lookup(attribute)
		if readable && (value == "" || !isKept) {
			continue
		}
		delete(t.Before.Attributes, attribute)
		kept := keptSecret{Lost: !updates || slices.Contains(change.Changed, attribute)}
		switch {
		case readable:
			// The id may hold this very secret, so the digest cannot rest on it.
			kept.Digest, kept.Read = secret.Digest(d.ledger.Salt, secretPlace(secret.Shown(id), attribute), value), true
		case t.Record.holdsSecret(attribute):
			kept.Digest = t.Record.Secrets[attribute].Digest
		case t.Record != nil || !updates || !change.Object.IsSecret(attribute):
			continue // It had no value that converge knows of.
		}
		t.Secrets = with(t.Secrets, attribute, kept)
	}
}

// keepImplicit keeps what someone has set on the objects that the controller made inside a deleted one.
func (d *Draft) keepImplicit(kept map[string]*touched, keeper Keeper, id string, holder *touched) {
	for _, child := range d.children(id) {
		if d.deleted[child] != nil {
			continue
		}
		if live := d.Live[child]; keeper.Keep(child, live) != nil {
			kept[child] = &touched{Kind: live.Kind, Stage: holder.Stage, Path: holder.Path}
			d.keepLive(kept[child], keeper, child, nil)
		}
		d.keepImplicit(kept, keeper, child, holder)
	}
}

// valuesWritten is empty for a plain create, whose values the digest of the whole stands for.
func (d *Draft) valuesWritten(change *Change) (digests map[string]string) {
	if change.Live == nil {
		return nil
	}
	attributes := change.Changed
	if change.Action != Update {
		attributes = sortedKeys(change.Write)
	}
	for _, attribute := range attributes {
		value, written := change.Write[attribute]
		switch {
		case !written:
			continue
		case change.Object.IsSecret(attribute):
			value = d.secretDigest(change.Object, attribute)
		case change.kind.Equal(attribute, change.Live.Attributes.Get(attribute), value):
			continue
		}
		digests = with(digests, attribute, checksumOf([]byte(change.kind.normal(attribute, value)))[:8])
	}
	return digests
}

// keepRecords notes where the run changes only what converge owns, so that an undo gives back what was merely adopted.
func (d *Draft) keepRecords(kept map[string]*touched) {
	ids := slices.Clone(d.forgotten)
	for _, object := range d.Objects {
		if d.undo != nil || !d.records[object.ID].ownsExactly(object.Attributes) {
			ids = append(ids, object.ID)
		}
	}
	for id, t := range d.undo.objects() {
		if !t.written() {
			ids = append(ids, id)
		}
	}
	for _, id := range ids {
		if kept[id] == nil {
			kept[id] = &touched{Record: d.records[id]}
		}
	}
}
