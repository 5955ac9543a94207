package run

import (
	"fmt"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/plugins"
	"github.com/nacconverge/nacconverge/schema"
)

// checkName returns an error if no model or plan can have what a policy names.
func checkName(graph *engine.Graph, name plugins.Name) error {
	switch name.Format {
	case plugins.KindFormat:
		if strings.Contains(name.Text, "*") {
			return fmt.Errorf("a kind is written in full, and %q has a wildcard", name.Text)
		}
		return graph.CheckKind(name.Text)
	case plugins.KeysFormat:
		return schema.CheckKeys(strings.Split(name.Text, "."))
	}
	selector, err := engine.ParseSelector(name.Text)
	if err != nil {
		return err
	}
	return graph.CheckSelector(selector)
}

// checkNames covers the policies that wait for the plan too, so that validate finds their mistakes.
func (r *PolicyRunner) checkNames(graph *engine.Graph) error {
	var problems schema.Problems
	for _, policy := range r.listed {
		for _, name := range policy.Names() {
			if err := checkName(graph, name); err != nil {
				problems = append(problems, schema.Problem{Pos: r.sources[policy.Origin], Message: fmt.Sprintf("policy %s: %s: %v", policy.Name, name.Place, err)})
			}
		}
	}
	return problems.Err()
}

// selectors lists those in the policies' parameters.
func (r *PolicyRunner) selectors() (selectors engine.Selectors) {
	for _, policy := range r.listed {
		for _, name := range policy.Names() {
			if selector, err := engine.ParseSelector(name.Text); err == nil && name.Format == plugins.SelectorFormat {
				selector.Source = r.sources[policy.Origin]
				selectors = append(selectors, selector)
			}
		}
	}
	return selectors
}
