package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/plugins/sdk/selector"
	"github.com/nacconverge/nacconverge/schema"
)

// KindLister is a Driver that can name every kind that its plans may hold.
type KindLister interface {
	KindNames() []string
}

// CheckKind returns an error if no controller has a kind that fits the pattern.
func (g *Graph) CheckKind(pattern string) error {
	var kinds []string
	for _, part := range g.Parts {
		if lister, able := part.Driver.(KindLister); able {
			kinds = append(kinds, lister.KindNames()...)
		}
	}
	if slices.ContainsFunc(kinds, func(kind string) bool { return selector.Match(pattern, kind) }) {
		return nil
	}
	return fmt.Errorf("there is no kind %q%s", pattern, schema.Suggest(pattern, kinds))
}

// CheckSelector returns an error if the selector names a list, key or kind that no model can have.
func (g *Graph) CheckSelector(s Selector) error {
	// Most selectors pick something, which saves reading every row.
	if picksAny(s.form, g.subjects) {
		return nil
	}
	err := g.checkForm(s.form)
	if err != nil && g.isPartial() {
		return g.Whole().CheckSelector(s)
	}
	return err
}

func (g *Graph) checkForm(form selector.Selector) error {
	if key, name, found := strings.Cut(strings.Replace(form.Text, ":", "=", 1), "="); found && !strings.ContainsAny(key, "/[.") {
		meant := selector.Parse(strings.ToLower(strings.ReplaceAll(strings.TrimSpace(key), "-", "_")) + "=" + strings.TrimSpace(name))
		if meant.Key != form.Key || meant.Name != form.Name || meant.Key == "" {
			return errors.New("write an item of a list as in tenant=prod, with the list in lower case and no spaces")
		}
	}
	switch {
	case form.Key == selector.KindKey:
		return g.CheckKind(form.Name)
	case g.hasLabel(form.Key):
		return nil
	case form.Key != "":
		return checkList(form)
	}
	return checkModelPath(form.Text)
}

func checkList(form selector.Selector) error {
	lists := schema.Lists()
	if slices.ContainsFunc(lists, form.NamesList) {
		return nil
	}
	return fmt.Errorf("the model has no list of %q%s", form.Key, schema.Suggest(form.Key, lists))
}

// checkModelPath passes a text that may be an id, and a path from its first wildcard on.
func checkModelPath(text string) error {
	if start, _, _ := strings.Cut(text, "["); strings.Contains(start, "/") {
		return nil
	}
	path, entered := text, map[string]bool{}
	for list, name := range selector.Items(text) {
		path, entered[list] = strings.Replace(path, "["+name+"]", "", 1), true
	}
	keys := strings.Split(path, ".")
	if wild := slices.IndexFunc(keys, func(key string) bool { return strings.Contains(key, "*") }); wild >= 0 {
		keys = keys[:wild]
	}
	if len(keys) == 0 {
		return nil
	}
	for _, top := range schema.TopKeys() {
		if keys[0] == top {
			return checkSteps(keys, entered)
		}
		if schema.Root().Property(top).Property(keys[0]) != nil {
			return checkSteps(append([]string{top}, keys...), entered)
		}
	}
	if strings.Contains(text, "[") || slices.Contains(schema.Lists(), keys[0]) {
		return fmt.Errorf("no model path starts with %q; write it from the top, as in tenants[prod].vrfs[main]", keys[0])
	}
	return nil
}

// checkSteps demands that the keys exist, and that the path enters each list on its way by an item.
func checkSteps(keys []string, entered map[string]bool) error {
	if err := schema.CheckKeys(keys); err != nil {
		return err
	}
	row := schema.Root()
	for _, key := range keys[:len(keys)-1] {
		if row = row.Property(key); row == nil || row.Items == nil {
			continue
		}
		if row = row.Items; !entered[key] {
			return fmt.Errorf("%s is a list, so write %[1]s[NAME] or %[1]s[*]", key)
		}
	}
	return nil
}

// CheckSelectors has an error for each selector that CheckSelector refuses.
func (g *Graph) CheckSelectors(selectors Selectors) (problems schema.Problems) {
	for _, s := range selectors {
		if err := g.CheckSelector(s); err != nil {
			problems = append(problems, schema.Problem{Pos: s.Source, Message: fmt.Sprintf("the selector %q matches nothing: %v", s.form.Text, err)})
		}
	}
	return problems
}

// subjects yields every object of the model, managed or not.
func (g *Graph) subjects(yield func(Subject) bool) {
	for _, part := range g.Parts {
		for _, object := range part.byID {
			if !yield(part.Subject(object)) {
				return
			}
		}
	}
}
