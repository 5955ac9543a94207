package template

import (
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

// orderEdits keeps the engine's order, in which a policy gains an access list before a template
// names it. Each push is a live configuration, so the policy must also keep a list until no
// template names it: such an edit comes last, or in two steps if it gains something too.
// An edit that an earlier run left open comes first, since it holds the lock.
func (p *scheduler) orderEdits(edits []*engine.Change) []*engine.Change {
	var first, middle, last []*engine.Change
	for _, edit := range p.shrinkFirst(edits) {
		keeps, gains := p.stillNamed(edit, edits)
		if len(keeps) > 0 {
			last = append(last, edit)
			if !gains {
				continue
			}
			edit = p.keeping(edit, keeps)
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

// keeping is the first step of a localized policy that must hold on to some definitions for now.
func (p *scheduler) keeping(policy *engine.Change, keeps []*stored) *engine.Change {
	var names []string
	for _, d := range keeps {
		names = append(names, d.Name)
	}
	return p.firstStep(policy, "keeps "+strings.Join(names, ", ")+" while a template names it", func(body []byte) (_ []byte, err error) {
		for _, d := range keeps {
			if body, err = document.WithDefinition(body, d.kind, d.UUID); err != nil {
				return nil, err
			}
		}
		return body, nil
	})
}

// amendment turns the model's body into the one that the first of two edits sends.
type amendment func(body []byte) ([]byte, error)

func (p *scheduler) firstStep(edit *engine.Change, purpose string, amend amendment) *engine.Change {
	step := p.draft.NewChange(engine.Update, edit.Kind, edit.Key)
	step.Stage, step.Write, step.Reason = edit.Stage, edit.Write, "a first step, which "+purpose
	p.amendments[step] = amend
	return step
}
