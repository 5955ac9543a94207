package engine

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/plugins/sdk/selector"
	"github.com/nacconverge/nacconverge/schema"
)

// purpose says what a selector is for, and so how much an idle one matters.
type purpose int

const (
	// toLimit is for a selector that keeps a run from objects, or holds it to them.
	toLimit purpose = iota
	// toExcuse is for a waiver. It may name a part of an object, and it often outlives what it was written for.
	toExcuse
)

// checkNames reports each selector that picks nothing that the run knows of. That is an error if it
// looks like a mistake, and otherwise a warning, since what it names may be gone or yet to come.
func (r *Run) checkNames(use purpose, selectors ...Selector) (problems schema.Problems) {
	for _, s := range selectors {
		// A kind exists whether or not the run has an object of it.
		if s.form.Key == selector.KindKey || picksAny(s.form, r.subjects) {
			continue
		}
		problem := schema.Problem{Pos: s.Source, Message: fmt.Sprintf("the selector %q matches nothing", s.form.Text)}
		if holder := r.holderOf(s.form); holder != "" {
			if use == toExcuse {
				continue
			}
			problem.Message += fmt.Sprintf(": it names a part of %s, which can only be picked whole", holder)
		} else if meant := r.nearest(s.form, use); meant != "" {
			problem.Message += fmt.Sprintf("; did you mean %q?", meant)
		} else {
			problem.Warning = true
		}
		problems = append(problems, problem)
	}
	return problems
}

func picksAny(form selector.Selector, subjects iter.Seq[Subject]) bool {
	for subject := range subjects {
		if form.Matches(selector.Subject(subject)) {
			return true
		}
	}
	return false
}

// subjects yields what the model and the ledger have, and what has been read and planned so far.
func (r *Run) subjects(yield func(Subject) bool) {
	more := true
	offer := func(subject Subject) bool {
		more = more && yield(subject)
		return more
	}
	r.Graph.subjects(offer)
	for name, stored := range r.ledger.Controllers {
		for id, record := range stored.Records {
			if !offer(record.Subject(name, id)) {
				return
			}
		}
	}
	for _, c := range r.controllers {
		for id, live := range c.draft.Live {
			if !offer(Subject{Controller: c.name, Kind: live.Kind, ID: secret.Shown(id)}) {
				return
			}
		}
		for change := range c.scheduled {
			offer(change.Subject())
		}
	}
	if more && r.Graph.isPartial() {
		r.Graph.Whole().subjects(offer)
	}
}

// holderOf returns the path of the object inside which the selector picks a value, or "".
func (r *Run) holderOf(form selector.Selector) (holder string) {
	for path := range r.Graph.Model.Paths {
		if !form.Matches(selector.Subject{Path: path}) {
			continue
		}
		for subject := range r.Graph.Whole().subjects {
			if len(subject.Path) > len(holder) && schema.Within(path, subject.Path) {
				holder = subject.Path
			}
		}
		break
	}
	return holder
}

// nearest returns a selector that picks something and that this one may be a slip for, or "".
func (r *Run) nearest(form selector.Selector, use purpose) (meant string) {
	typed := cmp.Or(form.Name, form.Text)
	// Numbers alone tell many routers apart, and a run sees only those that it touches.
	numbersMatter := use == toExcuse || form.Key == "" && !strings.ContainsAny(typed, "/[")
	judged := map[[2]string]bool{}
	consider := func(name, spelling string) {
		if judged[[2]string{name, spelling}] {
			return
		}
		judged[[2]string{name, spelling}] = true
		sibling := numbersMatter && name != typed && withoutDigits(name) == withoutDigits(typed)
		if !sibling && isSlip(typed, name) && (meant == "" || spelling < meant) {
			meant = spelling
		}
	}
	for _, label := range r.selection.allLabels() {
		// Numbers alone tell many host names apart.
		if label.Key == form.Key && withoutDigits(label.Name) != withoutDigits(typed) {
			consider(label.Name, label.Key+"="+label.Name)
		}
	}
	for subject := range r.subjects {
		for list, name := range selector.Items(subject.Path) {
			if form.Key != "" && form.NamesList(list) {
				consider(name, form.Key+"="+name)
			} else if form.Key == "" && name == typed {
				consider(name, list+"="+name)
			}
		}
		if form.Key != "" {
			if subject.Path == "" && subject.ID == typed { // It is outside the model, so it is in no list.
				consider(typed, typed)
			}
			continue
		}
		_, belowTop, _ := strings.Cut(subject.Path, ".")
		for _, name := range slices.Concat([]string{"all", subject.Controller}, starts(subject.ID, "/"), starts(subject.Path, ".["), starts(belowTop, ".[")) {
			consider(name, name)
		}
	}
	return meant
}

// starts lists the text, and each part of it that ends before a separator.
func starts(text, separators string) []string {
	parts := []string{text}
	for end, r := range text {
		if strings.ContainsRune(separators, r) {
			parts = append(parts, text[:end])
		}
	}
	return parts
}

func withoutDigits(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "")
}

// isSlip reports whether a name was typed with other case or punctuation, and at most one letter wrong or two swapped.
func isSlip(typed, name string) bool {
	plain := func(text string) string {
		return strings.ToLower(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(`-_ "'`, r) }), ""))
	}
	a, b := plain(typed), plain(name)
	if strings.Contains(a, "*") || min(len(a), len(b)) < 3 || max(len(a), len(b))-min(len(a), len(b)) > 1 {
		return b != "" && selector.Match(a, b)
	}
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	a, b = a[same:], b[same:]
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
	return swapped || levenshtein.ComputeDistance(a, b) <= 1
}
