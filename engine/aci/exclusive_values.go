package aci

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/mapping"
	"github.com/nacconverge/nacconverge/schema"
)

// The catalogue says what each object holds that others cannot. This file refuses a plan that ends with two
// holders, and has a value given up no later than it is taken.

// holder is an object with one of its holds.
type holder struct {
	class.Hold
	kind, id string
}

// stateAfter is the fabric with some objects written and others deleted.
func (s *session) stateAfter(written []*engine.Object, deleted map[string]bool) *class.State {
	wanted := make(map[string]*engine.Object, len(written))
	for _, object := range written {
		wanted[object.ID] = object
	}
	stays := func(dn string) bool { return !deleted[dn] && (len(deleted) == 0 || !class.AnyAncestor(dn, deleted)) }
	return &class.State{
		Classes: s.classes, GlobalVLANs: s.globalVLANs,
		Object: func(dn string) *engine.Values {
			if object := wanted[dn]; object != nil {
				return object.Attributes
			}
			if live := s.live[dn]; live != nil && stays(dn) {
				return live.Attributes
			}
			return nil
		},
		All: func(yield func(dn, kind string) bool) {
			for _, object := range written {
				if !yield(object.ID, object.Kind) {
					return
				}
			}
			for dn, live := range s.live {
				if wanted[dn] == nil && stays(dn) && !yield(dn, live.Kind) {
					return
				}
			}
		},
	}
}

// differs reports whether an object may need a write. It does not go by normal forms.
func (s *session) differs(object *engine.Object) bool {
	live := s.live[object.ID]
	if live == nil {
		return true
	}
	for attribute, want := range object.Attributes.All {
		if have, readable := live.Attributes.Lookup(attribute); readable && have != want || !readable && !object.IsSecret(attribute) {
			return true
		}
	}
	return false
}

// readVLANScope finds out whether a VLAN belongs to one group on a whole leaf. It does if the
// fabric's ports have policy groups, and no policy gives VLANs the scope of a port.
func (s *session) readVLANScope(ctx context.Context, differing []*engine.Object) error {
	s.globalVLANs = false
	if !slices.ContainsFunc(differing, func(o *engine.Object) bool {
		return s.classes.Of(o.Kind).Exclusive != nil && o.Attributes.Get("encap") != ""
	}) {
		return nil
	}
	policies := class.Reads{}
	policies.Add("uni/infra", "l2IfPol", "infraAccPortGrp", "infraAccBndlGrp")
	found, err := policies.Fetch(ctx, s.client)
	for _, object := range s.model.Objects {
		if policies["uni/infra"][object.Kind] > 0 {
			found = append(found, api.Object{Class: object.Kind, Attributes: object.Attributes})
		}
	}
	s.globalVLANs = slices.ContainsFunc(found, func(o api.Object) bool { return o.Class != "l2IfPol" }) &&
		!slices.ContainsFunc(found, func(o api.Object) bool { return o.Attributes.Get("vlanScope") == "portlocal" })
	return err
}

// replaceSwapped marks for replacement each object that stays but gives a value up to one below
// another root, since no single request can hold both.
func (s *session) replaceSwapped(wanted, differing []*engine.Object) {
	if !slices.ContainsFunc(differing, func(o *engine.Object) bool { return s.live[o.ID] != nil && s.classes.Of(o.Kind).Exclusive != nil }) {
		return
	}
	before, after := s.stateAfter(nil, nil), s.stateAfter(wanted, nil)
	taken := s.takenBy(differing, before, after)
	for _, object := range differing {
		for _, hold := range onlyIn(before, after, object) {
			for _, taker := range taken.rivalsOf(hold) {
				if taker.root != class.RootOf(object.ID) {
					s.live[object.ID].Replace = "it gives up " + strings.TrimSpace(hold.What+" "+hold.Where) + " to another subtree"
				}
			}
		}
	}
}

// onlyIn lists what an object holds in one state and not in another.
func onlyIn(state, other *class.State, object *engine.Object) []class.Hold {
	held := state.Holds(object.Kind, object.ID)
	if held == nil {
		return nil
	}
	kept := map[class.Hold]bool{}
	for _, hold := range other.Holds(object.Kind, object.ID) {
		kept[hold] = true
	}
	return slices.DeleteFunc(held, func(hold class.Hold) bool { return kept[hold] })
}

// taking is a new hold, and the request that takes it.
type taking struct {
	class.Hold
	root, stage string
	// reach is the furthest To of this hold and those before it.
	reach string
}

// takings has the new holds of each thing, in the order of their From.
type takings map[class.Exclusive][]taking

func (s *session) takenBy(objects []*engine.Object, before, after *class.State) takings {
	taken, seen := takings{}, map[taking]bool{}
	for _, object := range objects {
		for _, hold := range onlyIn(after, before, object) {
			if one := (taking{Hold: hold, root: class.RootOf(object.ID), stage: object.Stage}); !seen[one] {
				seen[one], taken[hold.Exclusive] = true, append(taken[hold.Exclusive], one)
			}
		}
	}
	for _, all := range taken {
		slices.SortFunc(all, func(a, b taking) int { return cmp.Compare(a.From, b.From) })
		reach := ""
		for i := range all {
			reach = max(reach, all[i].To)
			all[i].reach = reach
		}
	}
	return taken
}

func (t takings) rivalsOf(hold class.Hold) (rivals []taking) {
	all := t[hold.Exclusive]
	first, _ := slices.BinarySearchFunc(all, hold.From, func(one taking, from string) int { return cmp.Compare(one.reach, from) })
	for i := first; i < len(all) && all[i].From <= hold.To; i++ {
		if hold.Rivals(all[i].Hold) {
			rivals = append(rivals, all[i])
		}
	}
	return rivals
}

// settleExclusiveValues checks the state that the draft's changes leave, and orders its deletes.
func (s *session) settleExclusiveValues(draft *engine.Draft) {
	if !slices.ContainsFunc(draft.Changes, func(c *engine.Change) bool { return c.Action == engine.Create || c.Action == engine.Update }) {
		return
	}
	deleted := deletedBy(draft.Changes)
	before, after := s.stateAfter(nil, nil), s.stateAfter(draft.Objects, deleted)
	draft.Problems = append(draft.Problems, s.conflicts(before, after)...)
	if len(deleted) > 0 {
		s.freeEarly(draft.Changes, deleted, before, s.takenBy(draft.Objects, before, after))
	}
}

// freeEarly brings forward each delete that frees what another object takes.
// Below one root both go in the same request, so traffic sees no gap.
func (s *session) freeEarly(changes []*engine.Change, deleted map[string]bool, before *class.State, taken takings) {
	to := map[string]string{}
	bringForward := func(id, stage string) {
		if to[id] == "" || slices.Index(mapping.Stages, stage) < slices.Index(mapping.Stages, to[id]) {
			to[id] = stage
		}
	}
	for id := range deleted {
		for _, hold := range before.Holds(s.live[id].Kind, id) {
			for _, taker := range taken.rivalsOf(hold) {
				if taker.root != class.RootOf(id) {
					taker.stage = engine.ReleaseStage
				}
				bringForward(id, taker.stage)
				if parent := class.ParentDN(id); hold.WithParent && deleted[parent] {
					bringForward(parent, taker.stage)
				}
			}
		}
	}
	restage(changes, to, "it holds a value that another object takes")
}

// conflicts finds the objects that would hold what another does. A conflict that the fabric already has is left to its fault.
func (s *session) conflicts(before, after *class.State) (problems schema.Problems) {
	holders := map[class.Exclusive][]holder{}
	for id, kind := range after.All {
		for _, hold := range after.Holds(kind, id) {
			if hold.Owner != "" {
				holders[hold.Exclusive] = append(holders[hold.Exclusive], holder{hold, kind, id})
			}
		}
	}
	maps.DeleteFunc(holders, func(_ class.Exclusive, all []holder) bool {
		return !slices.ContainsFunc(all, func(h holder) bool { return h.Owner != all[0].Owner })
	})
	isNew := func(h holder) bool { return !slices.Contains(before.Holds(h.kind, h.id), h.Hold) }
	reported := map[string]bool{}
	for _, exclusive := range slices.SortedFunc(maps.Keys(holders), func(a, b class.Exclusive) int {
		return cmp.Or(cmp.Compare(a.What, b.What), cmp.Compare(b.Where, a.Where))
	}) {
		for one, other := range rivalsAmong(holders[exclusive]) {
			if !isNew(one) || s.model.ByID[one.id] == nil && s.model.ByID[other.id] != nil && isNew(other) {
				one, other = other, one
			}
			if !reported[one.id] && isNew(one) {
				reported[one.id], problems = true, append(problems, s.conflict(one, other))
			}
		}
	}
	return problems
}

// rivalsAmong yields holders of one thing that cannot stand together: each with one of every other owner.
func rivalsAmong(holders []holder) func(yield func(later, earlier holder) bool) {
	return func(yield func(later, earlier holder) bool) {
		slices.SortFunc(holders, func(a, b holder) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.id, b.id)) })
		var open []holder
		for _, next := range holders {
			open = slices.DeleteFunc(open, func(h holder) bool { return h.To < next.From || h.Owner == next.Owner && h.To <= next.To })
			for _, earlier := range open {
				if earlier.Owner != next.Owner && !yield(next, earlier) {
					return
				}
			}
			open = append(open, next)
		}
	}
}

func (s *session) conflict(one, other holder) schema.Problem {
	subject, rival := one.id, other.id+", which is on the fabric but not in the model,"
	if object := s.model.ByID[other.id]; object != nil {
		rival = fmt.Sprintf("%s (%s)", object.Path, object.Source)
	}
	var problem schema.Problem
	if object := s.model.ByID[one.id]; object != nil {
		subject, problem = "this", object.Problem("")
	}
	problem.Message = fmt.Sprintf("%s and %s conflict over %s %s; change one of them", subject, rival, one.What, one.Where)
	return problem
}
