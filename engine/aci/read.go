package aci

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/schema"
)

// Read fetches the managed subtrees by class, then looks closer at whatever is to be deleted.
func (s *session) Read(ctx context.Context, wanted engine.Wanted) (map[string]*engine.Live, error) {
	s.recorded = wanted.Recorded
	s.live, s.faults, s.roots = map[string]*engine.Live{}, map[string]fault{}, map[string]bool{}
	s.bindings = sync.OnceValue(s.bindingsByPort)
	for id := range wanted.Removed {
		s.noteSpelling(id)
	}
	for _, object := range wanted.Objects {
		s.noteSpelling(object.ID)
	}
	found, err := s.fetch(ctx, s.readsFor(wanted))
	if err != nil {
		return nil, err
	}
	s.learn(found)
	s.releaseTags(s.live)
	s.releaseSwaps(wanted.Objects)
	if err := s.inspect(ctx, wanted.Deletes(s.live)); err != nil {
		return nil, err
	}
	s.relate(s.live)
	return s.live, slices.Concat(s.checkRelease(wanted), s.checkBlocks(wanted), s.checkTags(s.live, wanted.Removed)).Err()
}

func (s *session) noteSpelling(id string) {
	if strings.Contains(id, ":") {
		s.spelling[plainAddresses(id)] = id
	}
}

func (s *session) readsFor(wanted engine.Wanted) reads {
	all := reads{}
	covered := make(map[string]bool, len(wanted.Objects))
	for _, object := range wanted.Objects {
		all.add(object.ID, object.Kind)
		covered[object.ID], s.roots[rootOf(object.ID)] = true, true
	}
	for id, record := range wanted.Removed {
		all.add(id, record.Kind)
		s.roots[rootOf(id)] = true
	}
	for _, object := range wanted.Objects {
		if parent := s.byDN[object.Parent]; parent != nil && !covered[parent.ID] {
			all.add(parent.ID, parent.Kind)
		}
		for _, ref := range object.Refs {
			for _, dn := range ref.Candidates {
				if covered[dn] {
					break
				}
				all.add(dn, ref.Kind)
			}
		}
	}
	for root := range s.roots {
		all.add(root, faultClasses...)
		all.add(root, notableClasses(root)...)
	}
	return all
}

// checkRelease refuses a model that uses a class which this APIC is too old for.
func (s *session) checkRelease(wanted engine.Wanted) (problems schema.Problems) {
	for _, object := range wanted.Objects {
		if s.unknown[object.Kind] {
			problems = append(problems, object.Problem("this APIC release does not have the class "+object.Kind))
		}
	}
	return problems
}

func (s *session) learn(found []api.Object) {
	for _, object := range found {
		if raised, active := faultOf(object); active {
			s.faults[raised.dn] = raised
		}
		if !slices.Contains(faultClasses, object.Class) && s.live[object.DN] == nil {
			s.live[object.DN] = liveOf(s.asAsked(object, s.recorded(object.DN)))
		}
	}
}

// relate fills in the parent of each object of a read, and what it uses.
func (s *session) relate(found map[string]*engine.Live) {
	exists := func(dn string) bool { return found[dn] != nil || s.live[dn] != nil }
	for dn, live := range found {
		for above := range ancestors(dn) {
			if found[above] != nil {
				live.Parent = above
				break
			}
		}
		if s.byDN[dn] != nil && !strings.Contains(live.Kind, "Rs") {
			continue
		}
		for _, ref := range pointers(live.Kind, dn, live.Attributes) {
			if i := slices.IndexFunc(ref.Candidates, exists); i >= 0 {
				live.Uses = append(live.Uses, ref.Candidates[i])
			}
		}
	}
}
