package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

// flowChanges has the gravest first.
var flowChanges = []engine.FlowChange{engine.Lost, engine.Unknown, engine.Gained}

var flowMarks = map[engine.FlowChange]mark{
	engine.Lost:    {"-", color.FgRed},
	engine.Unknown: {"!", color.FgYellow},
	engine.Gained:  {"+", color.FgGreen},
}

// flowGroup is the flows that change in one way, those with the most endpoints first.
type flowGroup struct {
	Change engine.FlowChange
	Flows  []flow
}

type flow struct {
	engine.Flow
	// Details are the lines below the flow's own.
	Details []string
}

func flowGroupsOf(plan *engine.Plan) (groups []flowGroup) {
	if plan.Impact == nil {
		return nil
	}
	names := map[string]string{}
	for _, group := range plan.Impact.Groups {
		names[group.ID] = group.Name
	}
	for _, change := range flowChanges {
		var flows []flow
		for _, f := range plan.Impact.Flows {
			if f.Change == change {
				flows = append(flows, flow{f, flowDetails(f, names)})
			}
		}
		slices.SortStableFunc(flows, func(a, b flow) int { return b.Endpoints - a.Endpoints })
		if flows != nil {
			groups = append(groups, flowGroup{change, flows})
		}
	}
	return groups
}

func flowDetails(f engine.Flow, names map[string]string) (details []string) {
	const mostExceptions = 5
	if cause := cmp.Or(belowTop(f.Path), f.Cause); cause != "" {
		details = append(details, "because of "+cause)
	}
	if f.Note != "" {
		details = append(details, f.Note)
	}
	var pairs []string
	for _, pair := range f.Except[:min(len(f.Except), mostExceptions)] {
		pairs = append(pairs, cmp.Or(names[pair.From], pair.From)+" -> "+cmp.Or(names[pair.To], pair.To))
	}
	if pairs != nil {
		details = append(details, "except "+namesAndRest(pairs, len(f.Except)))
	}
	return details
}

// Service is the protocol with its ports, as in tcp/443.
func (f flow) Service() string {
	switch {
	case f.Ports != "" && f.Ports != "any":
		return f.Protocol + "/" + f.Ports
	case f.Protocol == "any":
		return "all traffic"
	case f.Protocol == "other":
		return "all other traffic"
	}
	return f.Protocol
}

func (f flow) text() string {
	return fmt.Sprintf("%s  %s -> %s  %s  (%s)", f.Change, f.FromName, f.ToName, f.Service(), engine.Count(f.Endpoints, "endpoint"))
}

// flowTally is as in "2 flows lost, 1 flow gained".
func flowTally(groups []flowGroup) string {
	var parts []string
	for _, group := range groups {
		parts = append(parts, engine.Count(len(group.Flows), "flow")+" "+string(group.Change))
	}
	return strings.Join(parts, ", ")
}

// reachOf lists the places that a plan's pushes and commits reach.
func reachOf(plan *engine.Plan) []list {
	if plan.Impact == nil {
		return nil
	}
	return withLines(
		list{"Sites that get a push", plan.Impact.Sites},
		list{"Networks that the commit reaches", plan.Impact.Networks},
		list{"Switches that the commit reaches", plan.Impact.Switches},
	)
}

func (p *printer) impact(plan *engine.Plan) {
	groups := flowGroupsOf(plan)
	if groups != nil {
		p.heading("Traffic: " + flowTally(groups))
	}
	for _, group := range groups {
		for _, f := range group.Flows[:min(len(group.Flows), maxListed)] {
			p.line("  %s%s", p.paint(flowMarks[f.Change].ink, f.text()), p.source(f.Source))
			p.list("      ", f.Details)
		}
		p.rest("  ", len(group.Flows))
	}
	for _, reach := range reachOf(plan) {
		p.heading(fmt.Sprintf("%s: %d", reach.Heading, len(reach.Lines)))
		p.line("  %s", namesAndRest(reach.Lines[:min(len(reach.Lines), maxListed)], len(reach.Lines)))
	}
}

// impactBlocks gives each kind of flow a block, so that many gains cannot push out a loss.
func impactBlocks(plan *engine.Plan) (blocks []block) {
	for _, group := range flowGroupsOf(plan) {
		b := block{heading: "Traffic: " + flowTally([]flowGroup{group}), folded: group.Change == engine.Gained && len(group.Flows) > maxListed}
		for _, f := range group.Flows {
			b.add(flowMarks[f.Change].sign, f.text(), f.Source)
			for _, detail := range f.Details {
				b.add("*    ", detail, schema.Pos{})
			}
		}
		blocks = append(blocks, b)
	}
	for _, reach := range reachOf(plan) {
		blocks = append(blocks, listBlock(reach))
	}
	return blocks
}
