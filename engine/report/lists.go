package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// list is a part of a plan that every format shows as lines. Only its heading is our own text.
type list struct {
	Heading string
	Lines   []string
}

func withLines(lists ...list) []list {
	return slices.DeleteFunc(lists, func(l list) bool { return len(l.Lines) == 0 })
}

// listsOf gives what a plan says besides its changes, findings, guards and skips.
func listsOf(plan *engine.Plan) []list {
	var drifted, unmanaged, unverified, notes, warnings []string
	for change := range plan.Changes() {
		if change.Drift {
			drifted = append(drifted, change.ID)
		}
	}
	for _, subject := range plan.Unmanaged {
		unmanaged = append(unmanaged, subject.ID)
	}
	for _, secret := range plan.Unverified {
		unverified = append(unverified, secret.ID+": "+secret.Attribute)
	}
	for _, note := range plan.Notes {
		notes = append(notes, note.Controller+": "+note.Message)
	}
	for _, warning := range plan.Warnings {
		warnings = append(warnings, warning.String())
	}
	return withLines(
		list{"Changed by hand since converge wrote them (drift)", drifted},
		list{"Unmanaged, and left alone", unmanaged},
		list{"Unverified secrets, never sent by converge (send them with --resend-secrets)", unverified},
		list{unsetHeading, unsetLines(plan.Unset)},
		list{"Not checked: the model names these without defining them, so the sandbox made them up", plan.MadeUp},
		list{"Notes", notes},
		list{"Warnings", warnings},
		list{"This run covers only", plan.Only},
	)
}

const unsetHeading = "Secrets that were not compared, since their variables are not set"

func unsetLines(unset []engine.UnsetSecret) (lines []string) {
	for _, secret := range unset {
		line := secret.Variable + ": " + cmp.Or(secret.Path, secret.ID)
		if secret.Attribute == "" {
			line += " (it names the object, which is left out)"
		}
		if secret.Needed {
			line += " (apply needs it)"
		}
		lines = append(lines, line)
	}
	return lines
}

// Unset writes which secrets have no value, for a command that has no plan.
func Unset(to Terminal, unset []engine.UnsetSecret) error {
	p := to.printer()
	p.section("Secrets that were not checked, since their variables are not set:", unsetLines(unset))
	return p.out.Flush()
}

// pageListsOf adds the lists that the text form shows in its own way.
func pageListsOf(plan *engine.Plan) []list {
	var skipped []string
	for _, skip := range plan.Skipped {
		skipped = append(skipped, skipTitle(skip))
		for _, id := range skip.IDs {
			skipped = append(skipped, "  "+id)
		}
	}
	return append(listsOf(plan), withLines(list{"Skipped", skipped}, list{"Policies that ran", plan.Policies})...)
}

func skipTitle(skip engine.Skipped) string {
	until := ""
	if skip.Expires != "" {
		until = " until " + skip.Expires
	}
	return "Skipped" + until + ": " + skip.Selector + " (" + skip.Reason + ")"
}

// findingText is a finding on one line, without its severity and its place.
func findingText(finding engine.Finding) string {
	text := "[" + finding.Policy + "] " + finding.Message
	if subject := cmp.Or(finding.ID, finding.Path); !strings.Contains(finding.Message, subject) {
		text += " (" + subject + ")"
	}
	if finding.Waived != "" {
		text += "; waived: " + finding.Waived
	}
	return text
}

// router is a device that a plan pushes to.
type router struct {
	ID, Reason string
	Pushes     int
}

// routersOf lists the affected routers, in the order of their first push.
func routersOf(plan *engine.Plan) []*router {
	var routers []*router
	byID := map[string]*router{}
	for change := range plan.Changes() {
		if change.Action != engine.Push {
			continue
		}
		if byID[change.ID] == nil {
			byID[change.ID] = &router{ID: change.ID, Reason: change.Reason}
			routers = append(routers, byID[change.ID])
		}
		byID[change.ID].Pushes++
	}
	return routers
}
