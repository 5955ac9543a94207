package aci

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/secret"
)

// presence holds the changed objects that the last read before a write found on the fabric.
type presence map[string]bool

// recheck reads some changes' objects again in bulk, with whatever could use those that are
// deleted, and refuses to go on if someone else has moved them since the plan.
func (s *session) recheck(ctx context.Context, changes []*engine.Change, journal *engine.Journal) (presence, error) {
	wanted := s.userReads(deletedBy(changes))
	for _, change := range changes {
		wanted.Add(change.Key, change.Kind)
		if parent := s.plannedParent(change); parent != "" {
			wanted.Add(parent, s.live[parent].Kind)
		}
	}
	found, err := s.fetch(ctx, wanted)
	if err != nil {
		return nil, err
	}
	fresh := s.describe(found)
	if err := s.compare(changes, fresh, journal); err != nil {
		return nil, err
	}
	present := presence{}
	for _, change := range changes {
		present[change.Key] = fresh[change.Key] != nil
	}
	for _, change := range changes {
		if parent := s.plannedParent(change); parent != "" && fresh[parent] == nil {
			if _, written := present[parent]; !written {
				return nil, engine.Moved(secret.Shown(parent) + " has been deleted")
			}
		}
	}
	return present, nil
}

// plannedParent returns the object in which a create goes, if the plan found it on the fabric.
func (s *session) plannedParent(change *engine.Change) string {
	if change.Action != engine.Create || s.live[change.Object.Parent] == nil {
		return ""
	}
	return change.Object.Parent
}

// recheckInside is the last read before a request that deletes. It sees new users as well as new children,
// since APIC keeps a reverse relation inside a target for each user. That names no relation, so they are read too.
func (s *session) recheckInside(ctx context.Context, deletes []*engine.Change, journal *engine.Journal) (presence, error) {
	toDelete, explained := deletedBy(deletes), map[string]bool{}
	for len(toDelete) > 0 {
		found, err := s.readInside(ctx, slices.Sorted(maps.Keys(toDelete)))
		if err != nil {
			return nil, err
		}
		fresh := s.describe(slices.DeleteFunc(s.identify(found), func(o api.Object) bool { return !toDelete[o.DN] && !class.AnyAncestor(o.DN, toDelete) }))
		if err := s.compare(deletes, fresh, journal); err != nil {
			return nil, err
		}
		present, known := presence{}, len(explained)
		for dn, live := range fresh {
			if present[dn] = true; s.live[dn] == nil && s.isReverseRelation(dn, live) {
				explained[dn] = true
			}
		}
		if len(explained) == known {
			return present, nil
		}
		if _, err := s.recheck(ctx, deletes, journal); err != nil {
			return nil, err
		}
	}
	return presence{}, nil
}

func (s *session) isReverseRelation(dn string, live *engine.Live) bool {
	_, rn := class.SplitDN(dn)
	return s.classes[live.Kind] == nil && strings.HasPrefix(rn, "rt") && live.Attributes.Get("tDn") != ""
}

func deletedBy(changes []*engine.Change) map[string]bool {
	toDelete := map[string]bool{}
	for _, change := range changes {
		if change.Action == engine.Delete {
			toDelete[change.Key] = true
		}
	}
	return toDelete
}

// describe makes of a later read what the plan made of its own.
func (s *session) describe(found []api.Object) map[string]*engine.Live {
	fresh := make(map[string]*engine.Live, len(found))
	for _, object := range found {
		if !slices.Contains(faultClasses, object.Class) {
			fresh[object.DN] = s.classes.Live(s.asAsked(object, alreadyWritten))
		}
	}
	s.relate(fresh)
	return fresh
}

// compare has the engine judge what a read found, without what converge's own writes or APIC put there.
func (s *session) compare(changes []*engine.Change, fresh map[string]*engine.Live, journal *engine.Journal) error {
	toDelete, relevant := deletedBy(changes), map[string]*engine.Live{}
	var judged []*engine.Change
	for _, change := range changes {
		now := fresh[change.Key]
		if change.Action == engine.Create && now != nil {
			if s.isOwnCreation(change, now, journal.Mark()) {
				continue
			}
			// The engine excuses a create that may have landed before, but this one is known to be another's.
			unsent := *change
			unsent.Owed, unsent.Replace, change = false, false, &unsent
		}
		if judged = append(judged, change); now != nil {
			relevant[change.Key] = now
		}
	}
	for dn, live := range fresh {
		if len(toDelete) > 0 && (class.AnyAncestor(dn, toDelete) || s.startedToUse(dn, live, toDelete)) {
			relevant[dn] = live
		}
	}
	return journal.Recheck(judged, relevant)
}

// isOwnCreation reports whether an object that the plan did not find was made by APIC along with
// its parent, or by a write of converge's whose reply was lost.
func (s *session) isOwnCreation(change *engine.Change, now *engine.Live, mark string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case now.Implicit, now.Attributes.Get("uid") == class.SystemUID:
		return true
	case !s.sent[change] && !change.Owed:
		return false
	case s.classes.Of(change.Kind).TakesMark(change.Write):
		return now.Mark == mark
	}
	return s.misread(change, change.Write, now.Attributes) == ""
}

// startedToUse reports whether someone has pointed an object at one to delete since the plan.
func (s *session) startedToUse(dn string, live *engine.Live, toDelete map[string]bool) bool {
	isNew := func(target string) bool {
		return toDelete[target] && (s.live[dn] == nil || !slices.Contains(s.live[dn].Uses, target))
	}
	if !slices.ContainsFunc(live.Uses, isNew) {
		return false
	}
	// A name of the model may reach a tenant's object only until that is gone, and then the one in common.
	object := s.model.ByID[dn]
	return object == nil || !slices.ContainsFunc(object.Refs, func(ref engine.Ref) bool {
		return ref.Target != "" && live.Attributes.Get(ref.Attribute) == object.Attributes.Get(ref.Attribute)
	})
}
