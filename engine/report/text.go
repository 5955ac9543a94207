package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/fatih/color"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

// mark is how a line starts, and its colour.
type mark struct {
	sign string
	ink  color.Attribute
}

var marks = map[engine.Action]mark{
	engine.Create: {"+", color.FgGreen},
	engine.Update: {"~", color.FgYellow},
	engine.Delete: {"-", color.FgRed},
	engine.Push:   {"> push", color.FgCyan},
	engine.Commit: {"> commit", color.FgCyan},
	engine.Verify: {"? verify", color.FgMagenta},
}

// Text writes a plan for a person to read.
func Text(to Terminal, plan *engine.Plan) error {
	p := to.printer()
	for i, stage := range plan.Stages {
		name, entries := fmt.Sprint("plan_", i), entriesOf(stage)
		p.line("")
		p.open(name, p.paint(color.Bold, stageTitle(stage)), len(entries) > maxListed)
		for _, e := range entries {
			p.entry(e)
		}
		p.close(name)
	}
	p.remarks(plan)
	p.impact(plan)
	p.findings(plan.Policies, plan.Findings)
	p.guards(plan.Guards)
	p.heading(Total(plan))
	return p.out.Flush()
}

func (p *printer) entry(e *entry) {
	p.line("  %s%s%s", p.paint(marks[e.Action].ink, marks[e.Action].sign+" "+e.title()), e.remark(), p.source(e.Source))
	for _, field := range e.fields {
		p.field(e, field)
	}
	for line := range strings.Lines(e.Detail) {
		p.line("      | %s", strings.TrimSuffix(line, "\n"))
	}
}

func (p *printer) field(e *entry, field engine.Field) {
	key := cmp.Or(field.Key, "value")
	switch {
	case e.Action == engine.Update:
		p.line("      %s: %s -> %s%s", key, p.paint(color.FgRed, shownValue(field.Before)),
			p.paint(color.FgGreen, shownValue(field.After)), p.source(field.Source))
	case field.After == "":
		p.line("      %s", key)
	default:
		p.line("      %s: %s", key, field.After)
	}
}

func (p *printer) source(at schema.Pos) styled {
	if at.File == "" {
		return ""
	}
	return p.paint(color.Faint, "  "+at.String())
}

func (p *printer) remarks(plan *engine.Plan) {
	for _, list := range listsOf(plan) {
		p.section(list.Heading+":", list.Lines)
	}
	for _, skip := range plan.Skipped {
		p.heading(skipTitle(skip))
		p.list("  ", skip.IDs)
	}
}

func (p *printer) section(heading string, lines []string) {
	if len(lines) > 0 {
		p.heading(heading)
		p.list("  ", lines)
	}
}

// Findings writes what the policies said, for a command that has no plan.
func Findings(to Terminal, policies []string, findings []engine.Finding) error {
	p := to.printer()
	p.findings(policies, findings)
	return p.out.Flush()
}

func (p *printer) findings(policies []string, findings []engine.Finding) {
	if len(policies) == 0 {
		return
	}
	verdict := "no findings"
	if len(findings) > 0 {
		verdict = engine.Count(len(findings), "finding")
	}
	p.heading("Policies: " + strings.Join(policies, ", ") + " (" + verdict + ")")
	for _, finding := range findings {
		severity := p.paint(color.FgYellow, finding.Severity)
		if finding.Denies() {
			severity = p.paint(color.FgRed, finding.Severity)
		}
		p.line("  %s [%s] %s%s", severity, finding.Policy, finding.Message, p.source(finding.Source))
		if subject := cmp.Or(finding.ID, finding.Path); subject != "" {
			p.line("      %s", subject)
		}
		if finding.Waived != "" {
			p.line("      waived: %s", finding.Waived)
		}
	}
}

func (p *printer) guards(guards []engine.Guard) {
	for _, guard := range guards {
		ink := color.FgRed
		if guard.Allowed {
			ink = color.Bold
		} else if guard.Consent {
			ink = color.FgYellow
		}
		p.line("")
		p.line("%s: %s", p.paint(ink, guardState(guard)), guard.Message)
		p.list("  ", guard.Objects)
		if guard.Consent && !guard.Allowed {
			p.line("To consent: %s", engine.AllowFlags(guard.Allow))
		}
	}
}

// Problems writes errors and warnings about a model, one to a line.
func Problems(to Terminal, problems schema.Problems) error {
	p := to.printer()
	for _, problem := range problems {
		label := p.paint(color.FgRed, "error:")
		if problem.Warning {
			label = p.paint(color.FgYellow, "warning:")
		}
		p.line("%s %s", label, problem)
	}
	return p.out.Flush()
}
