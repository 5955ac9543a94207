package report

import (
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

// gravity is how far something stands in a plan's way.
type gravity int

const (
	passes gravity = iota
	warns
	waits
	stops
)

// String is the class that colours it on the page.
func (g gravity) String() string { return []string{"passes", "warns", "waits", "stops"}[g] }

// objection is a guard or a policy's finding.
type objection struct {
	Gravity     gravity
	Label, Text string
	Source      schema.Pos
	Lines       []guardLine
	Flags       string
}

// objectionsOf has the gravest first.
func objectionsOf(plan *engine.Plan, guards []guard) (all []objection) {
	for _, finding := range plan.Findings {
		o := objection{Gravity: warns, Label: finding.Severity, Text: findingText(finding), Source: finding.Source}
		if finding.Denies() {
			o.Gravity = stops
		} else if finding.Waived != "" {
			o.Gravity, o.Label = passes, "waived"
		}
		all = append(all, o)
	}
	for _, g := range guards {
		all = append(all, objection{Gravity: g.gravity(), Label: g.State, Text: g.Message, Lines: g.Lines, Flags: g.Flags})
	}
	slices.SortStableFunc(all, func(a, b objection) int { return int(b.Gravity - a.Gravity) })
	return all
}

// verdict says whether a plan may be applied, and why.
type verdict struct {
	Gravity  gravity
	Headline string
	Lines    []string
}

func verdictOf(plan *engine.Plan, objections []objection) verdict {
	const mostNamed = 3
	v := verdict{Headline: headline(plan)}
	var obstacles []string
	for _, o := range objections {
		if o.Gravity >= waits {
			v.Gravity, obstacles = max(v.Gravity, o.Gravity), append(obstacles, o.Label+": "+o.Text)
		}
	}
	if v.Lines = obstacles[:min(len(obstacles), mostNamed)]; len(obstacles) > mostNamed {
		v.Lines = append(v.Lines, "And "+engine.Count(len(obstacles)-mostNamed, "more obstacle")+", listed below.")
	}
	if flows := flowGroupsOf(plan); flows != nil {
		v.Lines = append(v.Lines, "Traffic: "+flowTally(flows)+".")
	}
	v.Lines = append(v.Lines, policySummary(plan))
	return v
}

func headline(plan *engine.Plan) string {
	switch {
	case plan.Denied():
		return "A policy denies this plan."
	case plan.Refused():
		return "A guard refuses this plan."
	case plan.NeedsConsent():
		return "This plan needs consent."
	case plan.MissingSecrets() != nil:
		return "This plan may be applied where its secrets are set."
	case plan.Empty():
		return "There is nothing to change."
	}
	return "This plan may be applied."
}

func policySummary(plan *engine.Plan) string {
	if len(plan.Policies) == 0 {
		return "No policy checked it."
	}
	warned, denied := map[string]bool{}, map[string]bool{}
	for _, finding := range plan.Findings {
		warned[finding.Policy], denied[finding.Policy] = true, denied[finding.Policy] || finding.Denies()
	}
	var passed []string
	for _, policy := range plan.Policies {
		if !warned[policy] {
			passed = append(passed, policy)
		} else if !denied[policy] {
			passed = append(passed, policy+" (with findings)")
		}
	}
	if passed == nil {
		return "No policy passed it."
	}
	return "Policies that passed it: " + strings.Join(passed, ", ") + "."
}
