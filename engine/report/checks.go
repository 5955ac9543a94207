package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/fatih/color"

	"github.com/nacconverge/nacconverge/engine"
)

// Checks writes one check to a line, with what to do about it, and then the counts.
func Checks(to Terminal, checks []engine.Check) error {
	p := to.printer()
	inks := map[engine.Verdict]color.Attribute{engine.Pass: color.FgGreen, engine.Fail: color.FgRed, engine.NotCheckable: color.FgYellow}
	counts := map[engine.Verdict]int{}
	for _, check := range checks {
		counts[check.Verdict]++
		p.line("%s  %-6s  %s", p.paint(inks[check.Verdict], fmt.Sprintf("%-13s", check.Verdict)), check.Controller, checkText(check))
		if check.Advice != "" && check.Verdict != engine.Pass {
			p.line("%23s-> %s", "", check.Advice)
		}
	}
	p.heading(fmt.Sprintf("%s: %d passed, %d failed, %d not checkable.", engine.Count(len(checks), "check"), counts[engine.Pass], counts[engine.Fail], counts[engine.NotCheckable]))
	return p.out.Flush()
}

func checkText(check engine.Check) string {
	text := check.Name
	if check.Detail != "" {
		text += ": " + check.Detail
	}
	if check.Waived != "" && check.Verdict == engine.Fail {
		text += " (waived: " + check.Waived + ")"
	}
	return text
}

// ChecksJUnit writes a test for each check.
func ChecksJUnit(to io.Writer, checks []engine.Check) error {
	suite := testSuite{Name: "converge status", Cases: slices.Grow([]testCase(nil), len(checks))}
	for _, check := range checks {
		test := testCase{Class: check.Controller, Name: Plain(check.Name)}
		if check.Fails() {
			test.Failure = Plain(checkText(check))
		} else if check.Verdict != engine.Pass {
			test.Skipped = Plain(checkText(check))
		}
		suite.Cases = append(suite.Cases, test)
	}
	return suite.write(to)
}
