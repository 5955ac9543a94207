package template

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

// orderEdits keeps the engine's order, in which a policy gains an access list before a template
// names it. Each push is a live configuration, so the policy must also keep a list until no
// template names it: such an edit comes last, or in two steps if it gains something too.
// An edit that an earlier run left open comes first, since it holds the lock.
func (p *scheduler) orderEdits(edits []*engine.Change) []*engine.Change {
	var first, middle, last []*engine.Change
	for _, edit := range edits {
		keeps, gains := p.stillNamed(edit, edits)
		if len(keeps) > 0 {
			last = append(last, edit)
			if !gains {
				continue
			}
			edit = p.firstStep(edit, keeps)
		}
		if p.leftOpen != nil && p.leftOpen.Key == edit.Key {
			first = append(first, edit)
		} else {
			middle = append(middle, edit)
		}
	}
	return slices.Concat(first, middle, last)
}

// stillNamed returns the definitions that a localized policy loses and that a feature template
// names until its own edit, and whether the policy gains any.
func (p *scheduler) stillNamed(policy *engine.Change, edits []*engine.Change) (named []*stored, gains bool) {
	if policy.Kind != document.LocalizedPolicy {
		return nil, false
	}
	before, after := p.projected.usesOf(policy.Key), p.projected.fromModel(policy.Key).uses
	for _, key := range before {
		d := p.catalog.byKey[key]
		names := func(c *engine.Change) bool {
			return collectionOf(c.Kind) == api.FeatureTemplates &&
				slices.ContainsFunc(c.Changed, func(attribute string) bool { return c.Before[attribute] == d.Name })
		}
		if !slices.Contains(after, key) && slices.ContainsFunc(edits, names) {
			named = append(named, d)
		}
	}
	return named, slices.ContainsFunc(after, func(key string) bool { return !slices.Contains(before, key) })
}

func (p *scheduler) firstStep(policy *engine.Change, keeps []*stored) *engine.Change {
	var names []string
	for _, d := range keeps {
		names = append(names, d.Name)
	}
	step := p.draft.NewChange(engine.Update, policy.Kind, policy.Key)
	step.Stage, step.Write = policy.Stage, policy.Write
	step.Reason = "a first step, which keeps " + strings.Join(names, ", ") + " while a template names it"
	p.keeps[step] = keeps
	return step
}

// withDefinitions adds definitions to the body of a localized policy.
func withDefinitions(body json.RawMessage, definitions []*stored) (json.RawMessage, error) {
	var policy map[string]any
	if err := json.Unmarshal(body, &policy); err != nil {
		return nil, err
	}
	contents, ok := policy["policyDefinition"].(map[string]any)
	if !ok {
		return nil, errors.New("the policy has no definition")
	}
	assembly, _ := contents["assembly"].([]any)
	for _, d := range definitions {
		assembly = append(assembly, map[string]string{"definitionId": d.UUID, "type": d.kind.Type})
	}
	contents["assembly"] = assembly
	return rest.Marshal(policy)
}
