package engine

import (
	"fmt"
	"slices"
	"strings"
)

// caveats name what a run leaves unseen, so that its last line claims no more than was checked.
// The controllers are the run's own, or those of its final comparison.
func (r *Run) caveats(controllers []*controller) (caveats []string) {
	add := func(count int, format string, args ...any) {
		if count > 0 {
			caveats = append(caveats, fmt.Sprintf(format, args...))
		}
	}
	only := r.options.Only.Strings()
	add(len(only), "This run covers only %s.", strings.Join(only, ", "))
	skipped := 0
	for _, skip := range r.selection.report() {
		skipped += len(skip.IDs)
	}
	add(skipped, "Skips left out %s.", Count(skipped, "object"))
	ignored := r.Graph.Model.IgnoredKeys
	add(ignored, "It ignored %s.", Count(ignored, "unknown key"))
	unverified := 0
	for _, c := range controllers {
		unverified += len(c.draft.unverified)
	}
	add(unverified, "It could not compare %s that converge has never sent.", Count(unverified, "secret"))
	add(len(r.Plan.Unset), "It could not compare %s whose variable is not set.", Count(len(r.Plan.Unset), "secret"))
	if slices.ContainsFunc(r.controllers, func(c *controller) bool { return c.newToLedger }) {
		caveats = append(caveats, r.newLedgerCaveat())
	}
	for _, c := range controllers {
		caveats = append(caveats, c.draft.caveats...)
	}
	return caveats
}

func (r *Run) newLedgerCaveat() string {
	var names []string
	for _, c := range r.controllers {
		if c.newToLedger {
			names = append(names, c.name)
		}
	}
	return fmt.Sprintf("The ledger %s is new for %s, so anything that left the model earlier is not seen.", r.options.LedgerName, strings.Join(names, ", "))
}

// Count words a number of things.
func Count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}
