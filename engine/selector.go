package engine

import (
	"errors"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/plugins/sdk/selector"
	"github.com/nacconverge/nacconverge/schema"
)

// Subject is what a selector can see of an object.
type Subject struct {
	Controller string `json:"controller"`
	Kind       string `json:"kind"`
	ID         string `json:"id"`
	Path       string `json:"path,omitempty"`
}

// Selector picks objects, and everything below them. Package selector has its forms.
type Selector struct {
	// Source is its line, if it comes from a file.
	Source schema.Pos

	form selector.Selector
	// within, if set, must pick a subject too.
	within Selectors
}

// ParseSelector reads a selector.
func ParseSelector(text string) (Selector, error) {
	if strings.TrimSpace(text) == "" {
		return Selector{}, errors.New("a selector cannot be empty; " + selectorForms)
	}
	return Selector{form: selector.Parse(text)}, nil
}

const selectorForms = "use a name such as tenant=prod, a model path or an id"

// UnmarshalText lets a selector be a command-line flag.
func (s *Selector) UnmarshalText(text []byte) (err error) {
	*s, err = ParseSelector(string(text))
	return err
}

func (s Selector) String() string {
	if len(s.within) == 0 {
		return s.form.Text
	}
	return s.form.Text + " within " + strings.Join(s.within.Strings(), " or ")
}

// Matches reports whether the selector picks the subject.
func (s Selector) Matches(subject Subject) bool {
	return s.picks(subject, nil)
}

// Selectors picks whatever any of them picks.
type Selectors []Selector

// Matches is false if there are no selectors.
func (s Selectors) Matches(subject Subject) bool {
	return slices.ContainsFunc(s, func(one Selector) bool { return one.Matches(subject) })
}

// MatchesGroup reports whether one of the selectors picks a group, as it would in a policy.
func (s Selectors) MatchesGroup(group *Group) bool {
	return slices.ContainsFunc(s, func(one Selector) bool { return one.form.MatchesGroup(group.ID, group.Name, group.Path) })
}

// MayPickInside is false only if each selector plainly names other items than this one, of a list whose items' ids start alike.
func (s Selectors) MayPickInside(item Subject, list, idStart string) bool {
	return len(s) == 0 || slices.ContainsFunc(s, func(one Selector) bool {
		named, isPlain := one.itemOf(list, idStart)
		return (!isPlain || named.Matches(selector.Subject(item))) && one.within.MayPickInside(item, list, idStart)
	})
}

// itemOf cuts the selector down to the items of a list that it stays inside, if it does.
func (s Selector) itemOf(list, idStart string) (named selector.Selector, isPlain bool) {
	text := s.form.Text
	_, belowTop, _ := strings.Cut(list, ".")
	switch item := schema.OutermostItem(text); {
	case s.form.Key != "":
		return s.form, s.form.NamesList(belowTop)
	case strings.Contains(text, "*"): // It may stand for the end of one name and the start of another.
		return named, false
	case strings.HasPrefix(text, idStart):
		name, _, _ := strings.Cut(text[len(idStart):], "/")
		return selector.Parse(idStart + name), true
	default:
		return selector.Parse(item), schema.Enclosing(item) == list || schema.Enclosing(item) == belowTop
	}
}

// Within narrows a limit: the result picks what both pick. An empty side sets no limit.
func (s Selectors) Within(limit Selectors) Selectors {
	if len(s) == 0 {
		return limit
	}
	narrowed := slices.Clone(s)
	for i := range narrowed {
		narrowed[i].within = limit
	}
	return narrowed
}

// Strings returns the selectors as they were typed.
func (s Selectors) Strings() []string {
	var texts []string
	for _, one := range s {
		texts = append(texts, one.String())
	}
	return texts
}
