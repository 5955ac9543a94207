package engine

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nacconverge/nacconverge/schema"
)

// scope decides what a run covers. Whatever it leaves out is neither written, deleted nor forgotten.
type scope struct {
	only  Selectors
	skips []Skip
	// hidesRemovals is set if it leaves out an owned object that the model no longer has.
	hidesRemovals atomic.Bool

	mu      sync.Mutex
	used    []bool
	skipped []map[string]bool
}

func newScope(only Selectors, skips []Skip, now time.Time) (*scope, schema.Problems) {
	s := &scope{only: only, used: make([]bool, len(only))}
	var warnings schema.Problems
	for _, skip := range skips {
		if expired(skip.Expires, now) {
			message := fmt.Sprintf("the skip of %s expired on %s and no longer holds", skip.Selector, skip.Expires)
			warnings = append(warnings, schema.Problem{Pos: skip.Source, Message: message, Warning: true})
			continue
		}
		s.skips, s.skipped = append(s.skips, skip), append(s.skipped, map[string]bool{})
	}
	return s, warnings
}

func (s *scope) covers(subject Subject) bool {
	return len(s.only)+len(s.skips) == 0 || s.selects(subject) && !s.defers(subject)
}

func (s *scope) selects(subject Subject) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	selected := len(s.only) == 0
	for i, selector := range s.only {
		if selector.Matches(subject) {
			selected, s.used[i] = true, true
		}
	}
	return selected
}

func (s *scope) defers(subject Subject) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.skips, func(skip Skip) bool { return skip.Selector.Matches(subject) })
	if i >= 0 {
		s.skipped[i][subject.ID] = true
	}
	return i >= 0
}

// checkSelection refuses a run whose selectors pick nothing, since it would succeed
// without looking. One idle selector among others is only a warning.
func (s *scope) checkSelection() (problems schema.Problems) {
	for i, selector := range s.only {
		if !s.used[i] {
			problems = append(problems, schema.Problem{
				Message: fmt.Sprintf("the selector %q matches nothing; use a name such as tenant=prod, a model path or an id", selector),
				Warning: slices.Contains(s.used, true),
			})
		}
	}
	return problems
}

func (s *scope) report() []Skipped {
	var report []Skipped
	for i, skip := range s.skips {
		report = append(report, Skipped{skip.Selector.String(), skip.Reason, skip.Expires, sortedKeys(s.skipped[i])})
	}
	return report
}
