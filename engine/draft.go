package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// Stages that the engine adds around a driver's own.
const (
	// ReleaseStage deletes what must be gone before something else is written.
	ReleaseStage = "release"
	// RemovalPrefix starts the name of each stage that removes objects. They run in reverse.
	RemovalPrefix = "remove-"
	// VerifyStage runs last, so that a failure left over from an earlier run cannot hold back its own fix.
	VerifyStage = "verify"
)

// Draft is one controller's plan while it is being made.
type Draft struct {
	Wanted
	Live map[string]*Live
	// Changes are in running order: releases, writes by stage, removals with users
	// before what they use, then verifications.
	Changes []*Change
	// Problems are errors and warnings about the model. An error ends the run with exit code 3.
	Problems schema.Problems

	part      *Part
	selection *selection
	options   Options
	ledger    *Ledger
	sources   *sources
	digester  *secret.Digester
	records   map[string]*Record
	wanted    map[string]*Object
	deleted   map[string]*Change
	below     map[string][]string
	// strays are the objects that exclusive: removes, and undo is what an undo takes back.
	strays map[string]bool
	undo   *controllerWayBack
	// unrecorded lists the objects that the ledger lacks.
	unrecorded []*Object
	forgotten  []string
	unverified []UnverifiedSecret
	unset      []UnsetSecret
	guards     []Guard
	required   requirements
	notes      []Note
	caveats    []string
	postponed  bool
}

// Object finds a managed object of the model, even one that the run does not cover.
func (d *Draft) Object(id string) *Object { return d.part.Object(id) }

// AllowsDangling reports whether what points nowhere is only a warning.
func (d *Draft) AllowsDangling() bool { return d.options.AllowDangling }

// Record is the ledger's entry for an object, or nil.
func (d *Draft) Record(id string) *Record { return d.records[id] }

// NewChange starts a change that the driver adds, such as a push. It takes its path
// and line from the model's object with that id, if there is one.
func (d *Draft) NewChange(action Action, kind, id string) *Change {
	change := &Change{
		Action: action, Kind: kind, ID: secret.Shown(id), Key: id, Before: Attributes{}, After: Attributes{},
		Object: d.part.Object(id), Live: d.Live[id],
		controller: d.part.Driver.Name(), kind: d.part.Driver.Kind(kind),
	}
	if record := d.records[id]; record != nil {
		change.Path, change.Owed = record.Path, record.Owed
	}
	if change.Object != nil {
		change.Path, change.Source = change.Object.Path, change.Object.Source
	}
	return change
}

// Selected reports whether --only, if given, picks the change.
func (d *Draft) Selected(change *Change) bool { return d.selection.selects(change.Subject()) }

// Skips reports whether a skip entry defers the change, and if so lists it in the plan.
func (d *Draft) Skips(change *Change) bool { return d.selection.defers(change.Subject()) }

// Redact strikes every known secret from a text.
func (d *Draft) Redact(text string) string { return d.options.Redactor.Redact(text) }

// Note adds a remark to the plan.
func (d *Draft) Note(format string, args ...any) {
	d.notes = append(d.notes, Note{d.part.Driver.Name(), d.Redact(fmt.Sprintf(format, args...))})
}

// Refuse adds a guard that no consent lifts. Plan shows it; apply exits 4.
func (d *Draft) Refuse(name, message string, ids ...string) {
	shown := make([]string, len(ids))
	for i, id := range ids {
		shown[i] = secret.Shown(id)
	}
	d.guards = append(d.guards, Guard{Name: name, Message: d.Redact(message), Objects: shown})
}

// Require asks for consent to some changes, under one of the engine's guards.
func (d *Draft) Require(guard, message string, changes ...*Change) {
	d.required.add(guard, d.Redact(message), subjectsOf(changes)...)
}

// Caveat adds a sentence to the run's last line, about something that the run leaves unseen or undone.
func (d *Draft) Caveat(format string, args ...any) {
	d.caveats = append(d.caveats, d.Redact(fmt.Sprintf(format, args...)))
}

// Postpone is Caveat for work that the run leaves for a later one. It keeps a drift check from passing.
func (d *Draft) Postpone(format string, args ...any) {
	d.postponed = true
	d.Caveat(format, args...)
}

// Waived returns the reason of the waiver that excuses a fault on an object, or "".
func (d *Draft) Waived(fault string, subject Subject) string {
	for _, waiver := range d.options.Waivers {
		if strings.EqualFold(waiver.Fault, fault) && waiver.Excuses(subject) {
			return waiver.Reason
		}
	}
	return ""
}

// newDraft sorts the model's objects and the ledger's records into what the run covers.
func (r *Run) newDraft(part *Part, stored *ControllerRecords) *Draft {
	selection := r.selection
	d := &Draft{
		Wanted: Wanted{Removed: map[string]*Record{}, DriverState: DriverState{}},
		part:   part, selection: selection, options: r.options, ledger: r.ledger, sources: r.sources, digester: r.digester, records: stored.Records,
		deleted: map[string]*Change{}, strays: map[string]bool{},
	}
	maps.Copy(d.DriverState, stored.DriverState)
	d.Recorded, d.Deletes = func(id string) bool { return d.records[id] != nil }, d.deletesAmong
	d.RecordOf, d.Covers = d.Record, func(id string) bool { return d.wanted[id] != nil }
	d.Exclusive = func(object *Object) bool {
		return len(r.options.Exclusive) > 0 && r.options.Exclusive.Matches(part.Subject(object))
	}
	if selection.coversAll() {
		d.Objects = make([]*Object, 0, len(part.Objects))
	}
	for _, object := range part.Objects {
		if selection.label(part.Driver.Name(), object.ID, object.Labels); selection.coversAll() || selection.covers(part.Subject(object)) {
			d.Objects = append(d.Objects, object)
		}
	}
	d.indexWanted()
	for id, record := range stored.Records {
		if part.leftOut.holds(id, record.Path) {
			continue
		}
		switch object := ifManaged(part.byID[id]); {
		case object != nil && object.Path == record.Path:
			stored.Records[object.ID], record.Path = record, object.Path // Frees the ledger's copies of both texts.
		case object != nil:
		case !selection.covers(record.Subject(part.Driver.Name(), id)):
			selection.hidesRemovals.Store(true)
		case part.Object(id) != nil: // It has moved to an item that was left out.
		case part.find(id) != nil, part.switchedOff[record.Switch]:
			d.forgotten = append(d.forgotten, id)
		default:
			d.Removed[id] = record
		}
	}
	if r.undo != nil {
		d.narrowToUndo(r.undo.back[part.Driver.Name()])
	}
	return d
}

// indexWanted shares the part's index if the run covers all of it.
func (d *Draft) indexWanted() {
	if d.wanted = d.part.byID; len(d.Objects) < len(d.part.byID) {
		d.wanted = make(map[string]*Object, len(d.Objects))
		for _, object := range d.Objects {
			d.wanted[object.ID] = object
		}
	}
}

// idle reports whether the controller need not be contacted at all.
func (d *Draft) idle() bool {
	hasState := d.undo == nil && (len(d.DriverState) > 0 || len(d.ledger.watchedOn(d.part.Driver.Name())) > 0) && d.selection.covers(Subject{Controller: d.part.Driver.Name()})
	return len(d.Objects) == 0 && len(d.Removed) == 0 && len(d.forgotten)+len(d.undo.objects()) == 0 && !hasState
}

// children lists the live objects directly inside one.
func (d *Draft) children(id string) []string {
	if d.below == nil {
		d.below = map[string][]string{}
		for child, live := range d.Live {
			d.below[live.Parent] = append(d.below[live.Parent], child)
		}
		for _, children := range d.below {
			slices.Sort(children)
		}
	}
	return d.below[id]
}

// unmanaged lists what someone else has put directly inside a managed object.
func (d *Draft) unmanaged() []Subject {
	var ids []string
	for id, live := range d.Live {
		if !live.Implicit && d.records[id] == nil && d.wanted[live.Parent] != nil && d.part.find(id) == nil && !d.strays[id] {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	subjects := make([]Subject, len(ids))
	for i, id := range ids {
		live := d.Live[id]
		subjects[i] = Subject{Controller: d.part.Driver.Name(), Kind: live.Kind, ID: secret.Shown(id), Path: d.wanted[live.Parent].Path}
	}
	return subjects
}

func sortedKeys[V any](m map[string]V) []string {
	keys := slices.AppendSeq(make([]string, 0, len(m)), maps.Keys(m))
	slices.Sort(keys)
	return keys
}
