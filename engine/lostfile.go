package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/schema"
)

// smallEdit is the most objects that one routine removal takes, such as a filter with its entries.
const smallEdit = 4

// fileFate counts what has become of the objects that one file gave at the last apply.
type fileFate struct {
	gave, moved, lost int
	// present is set if the file still gives any object.
	present bool
	// changes remove or reset what the file gave.
	changes []*Change
}

// isLoss tells an accident from an edit. A file that is renamed in the same commit as a small edit is not lost.
func (f *fileFate) isLoss() bool {
	switch {
	case len(f.changes) == 0:
		return false
	case !f.present:
		return f.lost > smallEdit || f.lost >= f.moved
	}
	return f.lost > smallEdit && f.lost > f.gave/2
}

func (r *Run) requireForLostFiles(required *requirements) {
	fates := r.fatesOfFiles(r.Graph)
	// Whatever a partial graph leaves out seems to be lost too.
	if r.Graph.isPartial() && slices.ContainsFunc(slices.Collect(maps.Values(fates)), (*fileFate).isLoss) {
		fates = r.fatesOfFiles(r.Graph.Whole())
	}
	for _, file := range sortedKeys(fates) {
		if fate := fates[file]; fate.isLoss() {
			required.add(GuardLostFile, lossOf(file, fate.lost, fate.gave, "objects"), subjectsOf(fate.changes)...)
		}
	}
	for _, c := range r.controllers {
		c.draft.requireForLostDefaults(r.ledger.Defaults, required)
	}
}

func (r *Run) fatesOfFiles(graph *Graph) map[string]*fileFate {
	fates := map[string]*fileFate{}
	for _, c := range r.controllers {
		c.draft.listFilesAtStake(fates)
	}
	if len(fates) > 0 {
		for _, c := range r.controllers {
			c.draft.traceFiles(graph.Part(c.name), fates)
			c.draft.noteNewObjects(graph.Part(c.name), fates)
		}
	}
	return fates
}

func overwrites(change *Change) bool { return change.Action == Update || change.Action == Delete }

func lossOf(file string, lost, gave int, things string) string {
	return fmt.Sprintf("%s is missing, excluded or cut short: %d of the %d %s that it gave are gone from the model", file, lost, gave, things)
}

// listFilesAtStake starts a fate for each file that gave something which the plan overwrites. No other can need consent.
func (d *Draft) listFilesAtStake(fates map[string]*fileFate) {
	for _, change := range d.Changes {
		if record := d.records[change.Key]; record != nil && overwrites(change) {
			for _, file := range record.Files {
				fates[file] = &fileFate{}
			}
		}
	}
}

// traceFiles follows each recorded object from the files that gave it to those that give it now.
func (d *Draft) traceFiles(part *Part, fates map[string]*fileFate) {
	overwritten := map[string]*Change{}
	for _, change := range d.Changes {
		if overwrites(change) {
			overwritten[change.Key] = change
		}
	}
	var ids []string
	for id, record := range d.records {
		if slices.ContainsFunc(record.Files, func(file string) bool { return fates[file] != nil }) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	for _, id := range ids {
		record, object, change := d.records[id], part.byID[id], overwritten[id]
		var now []string
		if object != nil {
			now = d.sources.filesOf(object)
		}
		isNew := func(file string) bool { return !slices.Contains(record.Files, file) }
		for _, file := range record.Files {
			fate := fates[file]
			if fate == nil {
				continue
			}
			fate.gave++
			switch {
			case slices.Contains(now, file):
				fate.present = true
			case slices.ContainsFunc(now, isNew):
				fate.moved++
			case change != nil:
				fate.lost, fate.changes = fate.lost+1, append(fate.changes, change)
			case object == nil:
				fate.lost++
			}
		}
	}
}

func (d *Draft) noteNewObjects(part *Part, fates map[string]*fileFate) {
	for _, object := range part.Objects {
		if d.records[object.ID] != nil {
			continue
		}
		for _, file := range d.sources.filesOf(object) {
			if fates[file] != nil {
				fates[file].present = true
			}
		}
	}
}

// requireForLostDefaults compares the defaults that were in force for each changed object with today's.
func (d *Draft) requireForLostDefaults(earlier map[string]schema.Defaults, required *requirements) {
	exposed := map[string][]*Change{}
	for _, change := range d.Changes {
		if record := d.records[change.Key]; record != nil && record.Defaults != d.sources.defaultsDigest && mayFollowDefaults(change) {
			exposed[record.Defaults] = append(exposed[record.Defaults], change)
		}
	}
	for _, digest := range sortedKeys(exposed) {
		for _, file := range sortedKeys(earlier[digest]) {
			gave := earlier[digest][file]
			lost := d.sources.lostDefaults(file, gave)
			if len(lost) <= len(gave)/2 && (len(lost) == 0 || d.sources.defaults[file] != nil) {
				continue
			}
			sections := map[string]bool{}
			for _, key := range lost {
				sections[topKey(key)] = true
			}
			affected := slices.DeleteFunc(slices.Clone(exposed[digest]), func(c *Change) bool { return !sections[topKey(c.Path)] })
			required.add(GuardLostFile, lossOf(file, len(lost), len(gave), "defaults"), subjectsOf(affected)...)
		}
	}
}

// mayFollowDefaults holds for removals too, since a default such as name_suffix is part of a name.
func mayFollowDefaults(change *Change) bool {
	unwritten := func(attribute string) bool { return !change.comesFrom(attribute, schema.Value.Written) }
	return change.Action == Delete || change.Action == Update && (change.Object == nil || slices.ContainsFunc(change.Changed, unwritten))
}

// lostDefaults lists the keys that a file no longer has, and whose values no other file has taken on.
func (s *sources) lostDefaults(file string, gave map[string]string) []string {
	return slices.DeleteFunc(sortedKeys(gave), func(key string) bool {
		for other, values := range s.defaults {
			if value, given := values[key]; given && (other == file || value == gave[key]) {
				return true
			}
		}
		return false
	})
}

func topKey(path string) string {
	key, _, _ := strings.Cut(path, ".")
	return key
}
