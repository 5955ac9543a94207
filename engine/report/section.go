package report

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

// View is a plan to be written in one format or in several, which then share the work of telling its changes.
type View struct {
	plan     *engine.Plan
	sections func() []section
}

// Of is for a plan whose stages are final.
func Of(plan *engine.Plan) *View {
	return &View{plan, sync.OnceValue(func() []section { return sectionsOf(plan.Stages) })}
}

// Listed counts the changes as the plan shows them.
func (v *View) Listed() (count int) {
	for _, s := range v.sections() {
		count += len(s.entries)
	}
	return count
}

// section is a stage as a person reads it.
type section struct {
	Controller, Name string
	entries          []*entry
}

func (s section) title() string { return s.Controller + ": " + s.Name }

// sectionsOf folds changes into entries. A stage is left out if others tell all that it does.
func sectionsOf(stages []engine.Stage) []section {
	sections := make([]section, len(stages))
	for i, stage := range stages {
		sections[i] = section{stage.Controller, stage.Name, entriesOf(stage)}
	}
	foldServing(sections)
	return slices.DeleteFunc(sections, func(s section) bool { return len(s.entries) == 0 })
}

type entryKey struct {
	action engine.Action
	place  string
	drift  bool
}

func entriesOf(stage engine.Stage) []*entry {
	var all []*entry
	for _, change := range stage.Changes {
		all = append(all, entriesFor(change)...)
	}
	first := make(map[entryKey]*entry, len(all))
	for _, e := range all {
		key := entryKey{e.Action, e.place, e.Drift}
		if holder := first[key]; holder == nil || e.Action == engine.Delete && len(e.ID) < len(holder.ID) {
			first[key] = e
		}
	}
	var entries []*entry
	holders, fields := make([]*entry, len(all)), make([][]engine.Field, len(all))
	for i, e := range all {
		holders[i], fields[i], e.fields = holderOf(e, first), e.fields, nil
	}
	for i, e := range all {
		holder := holders[i]
		if holder == e {
			entries = append(entries, e)
		} else if holder.Change != e.Change && (i == 0 || all[i-1].Change != e.Change || holders[i-1] != holder) {
			holder.folded = append(append(holder.folded, e.ID), e.folded...)
		}
		if holder != e {
			holder.swaps = append(holder.swaps, e.swaps...)
		}
		holder.absorb(e, fields[i])
	}
	return entries
}

// holderOf finds the entry that shows a change. Something that people have no word for
// is shown inside the nearest item that is created or deleted with it.
func holderOf(e *entry, first map[entryKey]*entry) *entry {
	if e.place == "" || !e.Writes() {
		return e
	}
	holder := first[entryKey{e.Action, e.place, e.Drift}]
	for place := schema.Enclosing(e.place); place != "" && e.Action != engine.Update && (holder.isKey || holder.Noun() == holder.Kind); place = schema.Enclosing(place) {
		outer := first[entryKey{e.Action, place, e.Drift}]
		if outer == nil {
			continue
		}
		// An outermost item, such as a tenant, is too large to show its own items inside it.
		if !strings.Contains(schema.Enclosing(place), "]") && strings.Contains(e.place[len(place):], "]") && e.Action == engine.Create {
			break
		}
		holder = outer
	}
	return holder
}

// foldServing folds an object that only serves a lasting item into the edit inside that item which
// brings it or takes it away, as an L3Out's last BGP peer takes its BGP settings.
func foldServing(sections []section) {
	isServing := func(e *entry) bool { return e.serves != "" && !e.Drift }
	if !slices.ContainsFunc(sections, func(s section) bool { return slices.ContainsFunc(s.entries, isServing) }) {
		return
	}
	edits, serving := map[entryKey]*entry{}, map[string]*entry{}
	for _, s := range sections {
		for _, e := range s.entries {
			if isServing(e) {
				serving[e.Key] = e
			}
			for place := e.place; place != "" && edits[entryKey{e.Action, place, e.Drift}] == nil; place = schema.Enclosing(place) {
				edits[entryKey{e.Action, place, e.Drift}] = e
			}
		}
	}
	for i := range sections {
		sections[i].entries = slices.DeleteFunc(sections[i].entries, func(e *entry) bool {
			edit := edits[entryKey{e.Action, e.serves, false}]
			if edit == nil && e.Action == engine.Create { // A delete never hides behind another sign.
				edit = edits[entryKey{engine.Update, e.serves, false}]
			}
			if !isServing(e) {
				return false
			}
			if edit != nil {
				edit.folded, edit.served = append(edit.folded, e.ID), edit.served+1
				return true
			}
			for outer := serving[e.parent()]; outer != nil && outer.Action == e.Action; outer = serving[outer.parent()] {
				edit = outer
			}
			if edit != nil {
				edit.folded = append(edit.folded, e.ID)
			}
			return edit != nil
		})
	}
}

func (e *entry) parent() string {
	if e.Object != nil {
		return e.Object.Parent
	}
	return e.Live.Parent
}

// otherEdits lists the edited keys that no entry names, such as a pattern for generated names.
func otherEdits(plan *engine.Plan, sections []section) []engine.Field {
	edits := slices.Clone(plan.UnfedEdits())
	edits = append(edits, quietSwitches(sections, edits)...)
	if len(edits) == 0 {
		return nil
	}
	// told has what the entries tell whole, and entered every place that they say something in.
	told, entered := map[string]bool{}, map[string]bool{}
	note := func(path string, whole bool) {
		for told[path] = told[path] || whole; path != "" && !entered[path]; path = schema.Enclosing(path) {
			entered[path] = true
		}
	}
	for _, s := range sections {
		for _, e := range s.entries {
			note(e.place, e.Action != engine.Update && !e.Replace && e.Writes())
			for _, field := range e.fields {
				note(field.Path, !field.Follows)
			}
		}
	}
	return slices.DeleteFunc(edits, func(edit engine.Field) bool {
		for path := edit.Path; path != ""; path = schema.Enclosing(path) {
			if told[path] {
				return true
			}
		}
		return entered[schema.Enclosing(edit.Path)] && schema.IsLabel(edit.Path)
	})
}

// quietSwitches lists the further keys that may be the cause of an entry which names none.
func quietSwitches(sections []section, known []engine.Field) (switches []engine.Field) {
	listed := map[string]bool{}
	for _, edit := range known {
		listed[edit.Path] = true
	}
	for _, s := range sections {
		for _, e := range s.entries {
			if !e.unexplained() {
				continue
			}
			for _, edit := range e.EditedSwitches() {
				if !listed[edit.Path] {
					listed[edit.Path], switches = true, append(switches, edit)
				}
			}
		}
	}
	return switches
}

// otherEditsList is empty if there are none.
func otherEditsList(plan *engine.Plan, sections []section) list {
	edits := list{Heading: "Edited keys that can shape several objects"}
	for _, edit := range otherEdits(plan, sections) {
		line := fmt.Sprintf("%s: %s -> %s  %s", belowTop(edit.Path), shownValue(edit.Before), shownValue(edit.After), edit.Source)
		edits.Lines = append(edits.Lines, strings.TrimSpace(line))
	}
	return edits
}

func countsOf(sections ...section) map[engine.Action]int {
	counts := map[engine.Action]int{}
	for _, s := range sections {
		for _, e := range s.entries {
			counts[e.Action]++
		}
	}
	return counts
}

// tally counts the entries of some sections by action.
func tally(sections ...section) string {
	var parts []string
	counts := countsOf(sections...)
	for _, action := range actions {
		if counts[action] > 0 {
			parts = append(parts, fmt.Sprintf("%d to %s", counts[action], action))
		}
	}
	return strings.Join(parts, ", ")
}

// alike groups the entries that make the same change, each group where its first member stands.
// A create or a delete is always told on its own, as are a few short changes.
func alike(entries []*entry) (groups [][]*entry) {
	const fewest = 4
	likenesses, members := make([]string, len(entries)), map[string][]*entry{}
	for i, e := range entries {
		if e.Action != engine.Create && e.Action != engine.Delete {
			likenesses[i] = e.likeness()
			members[likenesses[i]] = append(members[likenesses[i]], e)
		}
	}
	for i, e := range entries {
		switch group := members[likenesses[i]]; {
		case len(group) < fewest, len(group) <= maxListed && e.Detail == "" && len(e.fields) == 0:
			groups = append(groups, entries[i:i+1])
		case group[0] == e:
			groups = append(groups, group)
		}
	}
	return groups
}

// likeness is equal for entries that differ only in what they are done to.
func (e *entry) likeness() string {
	parts := []string{string(e.Action), e.Noun(), e.remark(), e.Detail}
	for _, field := range e.values() {
		parts = append(parts, field.Key, field.Before, field.After)
	}
	return strings.Join(parts, "\x00")
}

// groupTitle heads entries that are alike.
func groupTitle(group []*entry) string {
	noun := "item"
	if !group[0].Writes() {
		noun = group[0].Noun()
	}
	return engine.Count(len(group), noun) + ", each with the same change" + group[0].remark()
}
