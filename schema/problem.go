package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// Pos is a line of a file. The zero value means that there is none.
type Pos struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Problem is one thing wrong with the model.
type Problem struct {
	Pos     Pos    `json:"source,omitzero"`
	Path    string `json:"path,omitempty"`
	Message string `json:"message"`
	Warning bool   `json:"-"`
}

func (p Problem) String() string {
	parts := []string{p.Pos.String(), p.Path, p.Message}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": ")
}

// Problems collects everything wrong, so that one run reports it all.
// As an error it means that the model is invalid.
type Problems []Problem

// Add records an error about a value. Pass v.Quoted(), not its text, to keep secrets out.
func (p *Problems) Add(v Value, format string, args ...any) {
	*p = append(*p, Problem{Pos: v.Pos(), Path: v.Path(), Message: fmt.Sprintf(format, args...)})
}

// Warn records something that does not stop the run.
func (p *Problems) Warn(v Value, format string, args ...any) {
	p.Add(v, format, args...)
	(*p)[len(*p)-1].Warning = true
}

// Err returns the errors, in file order, or nil if there are only warnings.
func (p Problems) Err() error {
	if found := p.sorted(false); len(found) > 0 {
		return found
	}
	return nil
}

// Warnings returns the warnings in file order.
func (p Problems) Warnings() Problems { return p.sorted(true) }

func (p Problems) sorted(warnings bool) Problems {
	kept := slices.DeleteFunc(slices.Clone(p), func(one Problem) bool { return one.Warning != warnings })
	slices.SortFunc(kept, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line),
			cmp.Compare(a.Path, b.Path), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(kept)
}

func (p Problems) Error() string {
	lines := make([]string, len(p))
	for i, problem := range p {
		lines[i] = problem.String()
	}
	return strings.Join(lines, "\n")
}

const (
	maxListedChoices = 12
	maxComparedBytes = 256
)

// Suggest ends an error about a wrong word with the nearest choice or, if none is
// near, with the choices. It starts with a semicolon, or is empty.
func Suggest(wrong string, choices []string) string {
	if len(choices) == 0 {
		return ""
	}
	choices = slices.Compact(slices.Sorted(slices.Values(choices)))
	wrong = strings.ToLower(wrong[:min(len(wrong), maxComparedBytes)])
	nearest, best := "", maxComparedBytes*2
	for _, choice := range choices {
		lower := strings.ToLower(choice)
		distance := levenshtein.ComputeDistance(wrong, lower)
		if min(len(wrong), len(lower)) > 2 && (strings.Contains(lower, wrong) || strings.Contains(wrong, lower)) {
			distance = min(distance, 2)
		}
		if distance < best {
			nearest, best = choice, distance
		}
	}
	switch {
	case best <= max(2, len(wrong)/3) && best < len(wrong):
		return fmt.Sprintf("; did you mean %q?", nearest)
	case len(choices) <= maxListedChoices:
		return listChoices(choices)
	}
	return fmt.Sprintf("; the nearest is %q", nearest)
}

// listChoices is empty if there are too many to read.
func listChoices(choices []string) string {
	if len(choices) == 0 || len(choices) > maxListedChoices {
		return ""
	}
	return "; choose from " + strings.Join(slices.Sorted(slices.Values(choices)), ", ")
}

// Digits returns a name's digits. A name with other digits is another name, and no slip.
func Digits(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}
