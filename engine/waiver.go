package engine

import (
	"strings"
	"time"

	"github.com/nacconverge/nacconverge/schema"
)

// Skip leaves objects alone, until the end of the day Expires (UTC) if that is set.
type Skip struct {
	Selector Selector
	Reason   string
	Expires  string
	Source   schema.Pos
}

// Waiver excuses one policy's findings, one fault, or the checks whose names hold a text, on some objects. It may expire as a skip does.
type Waiver struct {
	Policy, Fault, Check string
	Object               Selector
	Reason               string
	Expires              string
	Source               schema.Pos
}

// Excuses reports whether the waiver covers the subject today.
func (w Waiver) Excuses(subject Subject) bool {
	return !expired(w.Expires, time.Now()) && w.Object.Matches(subject)
}

func expired(lastDay string, now time.Time) bool {
	return lastDay != "" && lastDay < now.UTC().Format(time.DateOnly)
}

func (w Waiver) excusesCheck(check Check) bool {
	return w.Check != "" && strings.Contains(strings.ToLower(check.Name), strings.ToLower(w.Check)) && w.Excuses(check.Subject)
}
