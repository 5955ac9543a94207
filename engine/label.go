package engine

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/plugins/sdk/selector"
)

// Label is a name for an object that its path does not show, such as hostname=branch-01.
// It counts for what a run covers, and not for consent or waivers.
type Label struct{ Key, Name string }

// Labeller is a Driver whose objects have labels.
type Labeller interface {
	LabelKeys() []string
}

func (g *Graph) hasLabel(key string) bool {
	return slices.ContainsFunc(g.Parts, func(part *Part) bool {
		labeller, able := part.Driver.(Labeller)
		return able && slices.Contains(labeller.LabelKeys(), key)
	})
}

// labelled identifies the object that has some labels.
type labelled struct{ controller, id string }

// picks is Matches for a subject that has labels.
func (s Selector) picks(subject Subject, labels []Label) bool {
	named := s.form.Matches(selector.Subject(subject)) || slices.ContainsFunc(labels, s.names)
	return named && (len(s.within) == 0 || slices.ContainsFunc(s.within, func(limit Selector) bool { return limit.picks(subject, labels) }))
}

// names also takes a range, such as site=100-199, for a label that is a number.
func (s Selector) names(label Label) bool {
	if s.form.Key != label.Key {
		return false
	}
	first, last, _ := strings.Cut(s.form.Name, "-")
	from, fromErr := strconv.Atoi(first)
	to, toErr := strconv.Atoi(last)
	number, err := strconv.Atoi(label.Name)
	return selector.Match(s.form.Name, label.Name) || fromErr == nil && toErr == nil && err == nil && from <= number && number <= to
}

func (s *selection) label(controller, id string, labels []Label) {
	if len(labels) > 0 {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.labels[labelled{controller, id}] = labels
	}
}

// allLabels is for use once the controllers have been read.
func (s *selection) allLabels() []Label {
	return slices.Concat(slices.Collect(maps.Values(s.labels))...)
}

func (s *selection) picks(one Selector, subject Subject) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return one.picks(subject, s.labels[labelled{subject.Controller, subject.ID}])
}

// Label gives labels to an object that only the controller has.
func (d *Draft) Label(id string, labels ...Label) {
	d.selection.label(d.part.Driver.Name(), id, labels)
}

// Picks reports whether a selector picks the change, by any of its names.
func (d *Draft) Picks(one Selector, change *Change) bool {
	return d.selection.picks(one, change.Subject())
}

// SinglesOut reports whether an --only flag picks the change, and not just its whole controller.
func (d *Draft) SinglesOut(change *Change) bool {
	return slices.ContainsFunc(d.selection.only, func(one Selector) bool {
		return one.isFlag() && !one.form.Matches(selector.Subject{Controller: change.controller}) && d.Picks(one, change)
	})
}

// HasFlag reports whether the run has an --only flag.
func (d *Draft) HasFlag() bool { return slices.ContainsFunc(d.selection.only, Selector.isFlag) }

// HasIdleFlag reports whether an --only flag picks nothing in the model or the ledger.
func (d *Draft) HasIdleFlag() bool { return d.selection.idleFlag }

func (s Selector) isFlag() bool { return s.Source.File == "" }
