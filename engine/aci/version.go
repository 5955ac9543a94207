package aci

import (
	"context"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema"
)

// fitToRelease refuses what the user asks for and this release lacks, and leaves out what only a default asks for.
func (s *session) fitToRelease(ctx context.Context, differing []*engine.Object) (problems schema.Problems) {
	if len(differing) == 0 {
		return nil
	}
	examples := map[string]*engine.Live{}
	for _, live := range s.live {
		examples[live.Kind] = live
	}
	absent, lacking := map[string]bool{}, map[[2]string]bool{}
	for _, object := range differing {
		if s.client.Lacks(object.Kind) {
			if absent[object.ID] = true; !s.model.Unasked[object.ID] && !absent[object.Parent] {
				problems = append(problems, object.Problem(s.thisRelease(ctx)+" does not have the class "+object.Kind))
			}
			continue
		}
		for attribute := range object.Attributes.All {
			key := [2]string{object.Kind, attribute}
			lacks, known := lacking[key]
			if !known {
				lacks = s.lacks(ctx, object, attribute, examples[object.Kind])
				lacking[key] = lacks
			}
			if lacks {
				problems = append(problems, s.leaveOut(ctx, object, attribute)...)
			}
		}
		if s.classes.Of(object.Kind).Refuses != nil {
			problems = append(problems, refusals(s.classes, class.ParseRelease(s.client.Version(ctx)), []*engine.Object{object})...)
		}
	}
	for _, object := range differing {
		// Standing in for what cannot be made leaves the plan nothing to write.
		if len(absent) > 0 && (absent[object.ID] || class.AnyAncestor(object.ID, absent)) {
			s.live[object.ID] = &engine.Live{Kind: object.Kind, Attributes: object.Attributes.Copy().Values(), Implicit: true, Permanent: true}
		}
	}
	slices.SortStableFunc(problems, func(a, b schema.Problem) int { return strings.Compare(a.Path+a.Message, b.Path+b.Message) })
	return problems
}

func (s *session) thisRelease(ctx context.Context) string {
	return strings.TrimSpace("this APIC release " + s.client.Version(ctx))
}

// lacks reports whether the release is without an attribute. A live object of the class often spares the metadata.
func (s *session) lacks(ctx context.Context, object *engine.Object, attribute string, example *engine.Live) bool {
	facts, unread := s.classes.Of(object.Kind), false
	if example != nil {
		if example.Attributes.Has(attribute) {
			return false
		}
		unread = !facts.IsSecret(attribute) && !object.IsSecret(attribute)
	}
	since := facts.Since[attribute]
	if unread && since != 0 || example != nil && !unread && since == 0 {
		return unread
	}
	if properties := s.client.Metadata(ctx)[object.Kind]; properties != nil {
		return !slices.Contains(properties, attribute)
	}
	if since == 0 {
		return unread
	}
	release := class.ParseRelease(s.client.Version(ctx))
	return release != 0 && release < since
}

// leaveOut keeps an attribute from being sent. That is an error if a key asks for it, unless the key only turns off what the release lacks.
func (s *session) leaveOut(ctx context.Context, object *engine.Object, attribute string) (problems schema.Problems) {
	facts := s.classes.Of(object.Kind)
	unset, known := facts.Default(attribute)
	for _, key := range keysOf(object, attribute) {
		turnsOff := known && object.Attributes.Get(attribute) == unset && (unset == "" || key.Text() == "false")
		if !turnsOff {
			message := s.thisRelease(ctx) + " does not have this setting (" + object.Kind + "." + attribute + ")"
			if since := facts.Since[attribute]; since != 0 {
				message += ", which came with " + since.String()
			}
			problems.Add(key, "%s; remove the key", message)
		}
	}
	object.Attributes.Delete(attribute)
	return problems
}
