package clitest

import (
	"strings"
	"testing"
)

// Result is a finished command. Its checks end the test when they fail.
type Result struct {
	Code           int
	Stdout, Stderr string

	args []string
	t    testing.TB
}

// Output is everything that the command printed.
func (r Result) Output() string { return r.Stdout + r.Stderr }

func (r Result) says(text string) bool { return strings.Contains(r.Output(), text) }

func (r Result) fail(format string, args ...any) {
	r.t.Helper()
	const longest = 2500
	output := r.Output()
	r.t.Fatalf("converge %s: "+format+"\n%s", append(append([]any{strings.Join(r.args, " ")}, args...), output[max(0, len(output)-longest):])...)
}

// Exits demands an exit code.
func (r Result) Exits(code int) Result {
	r.t.Helper()
	if r.Code != code || strings.Contains(r.Stderr, "\ngoroutine ") {
		r.fail("exited %d, want %d", r.Code, code)
	}
	return r
}

// Says demands each text in the output.
func (r Result) Says(texts ...string) Result {
	r.t.Helper()
	for _, text := range texts {
		if !r.says(text) {
			r.fail("did not say %q", text)
		}
	}
	return r
}

// Omits demands that no text is in the output.
func (r Result) Omits(texts ...string) Result {
	r.t.Helper()
	for _, text := range texts {
		if r.says(text) {
			r.fail("said %q", text)
		}
	}
	return r
}
