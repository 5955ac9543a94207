package report

import (
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// guard is an engine.Guard in the model's terms.
type guard struct {
	engine.Guard
	State string
	Lines []guardLine
	// Flags is what to paste to give consent, if the guard waits for it.
	Flags string
}

// guardLine is a place in the model, if there is one, and what the controller calls it.
type guardLine struct{ Place, Object string }

func (l guardLine) String() string { return strings.TrimSpace(l.Place + "  " + l.Object) }

// guardsOf has the guards that stop the plan first. An object is named as the plan's own line for it is, and each line once.
func guardsOf(plan *engine.Plan, sections []section) (guards []guard) {
	if len(plan.Guards) == 0 {
		return nil
	}
	entries := map[string]*entry{}
	for _, s := range sections {
		for _, e := range s.entries {
			for _, id := range append([]string{e.ID}, e.folded...) {
				if e.Writes() && e.place != "" && entries[id] == nil {
					entries[id] = e
				}
			}
		}
	}
	for _, g := range plan.Guards {
		shown := guard{Guard: g, State: guardState(g), Lines: guardLines(plan, g, entries)}
		if g.Consent && !g.Allowed {
			shown.Flags = engine.AllowFlags(g.Allow)
		}
		guards = append(guards, shown)
	}
	slices.SortStableFunc(guards, func(a, b guard) int { return int(b.gravity() - a.gravity()) })
	return guards
}

func guardLines(plan *engine.Plan, g engine.Guard, entries map[string]*entry) (lines []guardLine) {
	listed := map[*entry]int{}
	for _, object := range g.Objects {
		line, e := guardLine{belowTop(plan.Guarded[object].Path), object}, entries[object]
		if plan.Guarded[object].Inside {
			line.Place = "in " + line.Place
		}
		if at, again := listed[e]; again {
			if object == e.ID {
				lines[at].Object = object
			}
			continue
		}
		if e != nil {
			line.Place, listed[e] = e.name(), len(lines)
		}
		lines = append(lines, line)
	}
	return lines
}

func (g guard) gravity() gravity {
	switch {
	case g.Allowed:
		return passes
	case g.Consent:
		return waits
	}
	return stops
}

func guardState(guard engine.Guard) string {
	switch {
	case guard.Allowed:
		return "Allowed (" + guard.Name + ")"
	case guard.Consent:
		return "Needs consent (" + guard.Name + ")"
	}
	return "Refused (" + guard.Name + ")"
}
