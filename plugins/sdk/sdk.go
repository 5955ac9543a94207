// Package sdk is what a converge policy in Go imports. It needs only the standard library.
//
//	func main() { sdk.Run(check) }
//
//	func check(in sdk.Input, out *sdk.Report) {
//		for change := range in.Changes() {
//			if change.Kind == "fvTenant" && change.Action == sdk.Delete {
//				out.Deny(change, "tenants are never deleted from the pipeline")
//			}
//		}
//	}
//
// A rule is an ordinary function, so [Check] can call it from an ordinary Go test.
package sdk

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

// Rule judges the input and adds what it finds to the report.
type Rule func(in Input, out *Report)

// Input is what converge gives a policy. A part that the manifest does not ask for is empty.
type Input struct {
	Params Value // the policy's parameters, with the manifest's defaults
	Model  Value // the merged YAML, with defaults applied and secrets masked
	Plan   Value // the plan as JSON; Changes is the easy way to read it

	now       Value
	selectors *trail
}

// Now returns the time of the run. It panics unless the manifest lists "now" among its inputs, since a policy has no
// clock of its own.
func (in Input) Now() time.Time {
	now, err := time.Parse(time.RFC3339, in.now.String())
	if err != nil {
		panic(`the time was not supplied; add "now" to inputs in policy.yaml`)
	}
	return now
}

// Finding is one thing that a policy has to say.
type Finding struct {
	Severity string // "deny" or "warn"
	Message  string
	ID       string // the object's id on the controller, if known
	Path     string // the object's path in the model, if known
}

// Subject is what a finding is about: a [Change], a [Value] of the model, or nil for the run as a whole.
// converge shows the finding with the subject's file and line.
type Subject interface {
	locate() (id, path string)
}

// Report collects findings.
type Report struct{ findings []Finding }

// Deny adds a finding that stops the apply.
func (r *Report) Deny(about Subject, format string, args ...any) {
	r.add("deny", about, fmt.Sprintf(format, args...))
}

// Warn adds a finding that is shown and stops nothing.
func (r *Report) Warn(about Subject, format string, args ...any) {
	r.add("warn", about, fmt.Sprintf(format, args...))
}

func (r *Report) add(severity string, about Subject, message string) {
	finding := Finding{Severity: severity, Message: message}
	if about != nil {
		finding.ID, finding.Path = about.locate()
	}
	r.findings = append(r.findings, finding)
}

// Run is the whole of a policy's main function: it reads the input, calls the rule and prints the findings.
func Run(rule Rule) {
	var input strings.Builder
	if _, err := io.Copy(&input, os.Stdin); err != nil {
		panic(err)
	}
	// Standard output carries the result, so whatever the rule prints goes to the log instead.
	result := os.Stdout
	os.Stdout = os.Stderr
	if _, err := result.Write(encode(judge(rule, input.String()))); err != nil {
		panic(err)
	}
}

// Check calls a rule on a JSON document such as {"params": {}, "model": {}, "plan": {}}, and returns its findings.
// Parts may be left out. It panics if the document is not JSON.
func Check(rule Rule, document string) []Finding {
	findings, _ := judge(rule, document)
	return findings
}

// judge also returns the input, which has kept the names that the rule used.
func judge(rule Rule, document string) ([]Finding, Input) {
	root := parse(document)
	part := func(key string) Value {
		value := root.Get(key)
		value.place = nil // paths start below it
		return value
	}
	in := Input{Params: part("params"), Model: part("model"), Plan: part("plan"), now: part("now"), selectors: newTrail()}
	in.Model.trail = newTrail()
	var report Report
	rule(in, &report)
	return report.findings, in
}

func encode(findings []Finding, in Input) []byte {
	out := []byte(`{"findings":[`)
	for i, f := range findings {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendQuoted(append(out, `{"severity":`...), f.Severity)
		out = appendQuoted(append(out, `,"message":`...), f.Message)
		out = appendQuoted(append(out, `,"id":`...), f.ID)
		out = appendQuoted(append(out, `,"path":`...), f.Path)
		out = append(out, '}')
	}
	out = appendList(append(out, `],"used":{"model-keys":`...), in.Model.trail.ends())
	out = appendList(append(out, `,"selector":`...), in.selectors.ends())
	return append(out, "}}\n"...)
}

func appendList(out []byte, texts []string) []byte {
	out = append(out, '[')
	for i, text := range texts {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendQuoted(out, text)
	}
	return append(out, ']')
}

func appendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for _, c := range []byte(text) {
		if c < ' ' || c == '"' || c == '\\' {
			out = fmt.Appendf(out, `\u%04x`, c)
		} else {
			out = append(out, c)
		}
	}
	return append(out, '"')
}
