package aci

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/rest"
)

const (
	// readLag is how long APIC may take to show a write that it has accepted.
	readLag = 500 * time.Millisecond
	// applyingTimeout is how long a group may say that it is still being applied.
	applyingTimeout = time.Minute
)

// evidence is the fabric as read after a write.
type evidence struct {
	objects map[string]*engine.Values
	faults  map[string]fault
}

// verify reads the changes back until they match, waits out the settle time for late
// faults, and reports each change. A read that fails verifies nothing. If it shares its
// wait and nothing is amiss so far, it leaves the changes unsettled and reports none.
func (s *session) verify(ctx context.Context, changes []*engine.Change, sharesWait bool, journal *engine.Journal) (passed bool, err error) {
	var lookedAt time.Time
	var seen evidence
	var failures map[*engine.Change]string
	look := func() (bool, error) {
		lookedAt = time.Now()
		if seen, err = s.gather(ctx, changes); err != nil {
			return false, err
		}
		failures = map[*engine.Change]string{}
		for _, change := range changes {
			if reason := s.mismatch(change, seen); reason != "" {
				failures[change] = reason
			}
		}
		if len(failures) > 0 {
			return false, rest.Sleep(ctx, readLag/5)
		}
		return true, nil
	}
	if err := rest.Poll(ctx, max(s.settle, readLag), look); err != nil && !errors.Is(err, rest.ErrTimeout) {
		return false, err
	}
	if seen.applying(changes) {
		journal.Progress("waiting for APIC to finish applying")
		err := rest.Poll(ctx, applyingTimeout, func() (bool, error) {
			_, err := look()
			return !seen.applying(changes), err
		})
		if err != nil && !errors.Is(err, rest.ErrTimeout) {
			return false, err
		}
	}
	if settled := s.quietSince.Add(s.settle); lookedAt.Before(settled) {
		if sharesWait && len(failures) == 0 {
			if s.judgeFaults(seen.faults, changes, failures); len(failures) == 0 {
				s.unsettled = changes
				return true, nil
			}
		}
		journal.Progress("waiting %s for late faults", max(time.Until(settled), 0).Round(time.Second))
		if err := rest.Sleep(ctx, time.Until(settled)); err != nil {
			return false, err
		}
		if _, err := look(); err != nil {
			return false, err
		}
	}
	s.noteFaults(seen.faults, changes, journal)
	older := s.judgeFaults(seen.faults, changes, failures)
	if err := s.judgeExpectations(ctx, seen, changes, failures); err != nil {
		return false, err
	}
	for _, change := range changes {
		switch reason := failures[change]; {
		case older[change]:
			journal.FailedAnyway(change, "%s", reason)
		case reason != "":
			journal.Failed(change, "%s", reason)
		default:
			journal.Verified(change)
		}
	}
	return len(failures) == 0, nil
}

func (s *session) gather(ctx context.Context, changes []*engine.Change) (evidence, error) {
	wanted := class.Reads{}
	for _, change := range changes {
		wanted.Add(change.Key, change.Kind, faultClasses[0], faultClasses[1])
	}
	found, err := s.fetch(ctx, wanted)
	seen := evidence{objects: make(map[string]*engine.Values, len(found)), faults: map[string]fault{}}
	for _, object := range found {
		if !slices.Contains(faultClasses, object.Class) {
			seen.objects[object.DN] = s.asAsked(object, alreadyWritten).Attributes
		}
		if raised, active := faultOf(object); active {
			seen.faults[raised.dn] = raised
		}
	}
	return seen, err
}

func (e evidence) applying(changes []*engine.Change) bool {
	return slices.ContainsFunc(changes, func(change *engine.Change) bool { return stillApplying(e.objects[change.Key]) != "" })
}

// mismatch says how the fabric differs from what a change should have left, or "".
func (s *session) mismatch(change *engine.Change, seen evidence) string {
	have, exists := seen.objects[change.Key]
	want := change.Write
	switch {
	case change.Action == engine.Delete && exists && !change.Live.Permanent:
		return "APIC accepted the delete, but the object is still there"
	case change.Action == engine.Delete, change.Action == engine.Verify && change.Object == nil:
		return ""
	case !exists:
		return "APIC accepted the write, but the object is not there"
	case change.Action == engine.Verify:
		want = change.Object.Attributes.Map()
	}
	return cmp.Or(s.misread(change, want, have), unformed(change.Object, have), stillApplying(have))
}

// stillApplying reports a group that APIC has not finished with.
func stillApplying(have *engine.Values) string {
	if state := have.Get("configSt"); state == "applying" || state == "temp-failed-to-apply" {
		return fmt.Sprintf("configSt is still %s, with configIssues: %s", state, cmp.Or(have.Get("configIssues"), "none given"))
	}
	return ""
}

// misread names an attribute that does not have the value which a change gives it, or "".
func (s *session) misread(change *engine.Change, want engine.Attributes, have *engine.Values) string {
	facts, readable := s.classes.Of(change.Kind), want
	for _, attribute := range facts.WriteOnly {
		readable = maps.Clone(readable)
		delete(readable, attribute)
	}
	return s.classes.Kind(change.Kind).ReadsBack(change.Object, readable, &engine.Live{Attributes: have, Secret: facts.Secret})
}

// unformed checks that APIC has resolved a relation whose target the plan found.
func unformed(object *engine.Object, have *engine.Values) string {
	if object == nil || !slices.ContainsFunc(object.Refs, func(ref engine.Ref) bool { return ref.Target != "" && ref.Attribute != "" }) {
		return ""
	}
	switch state, quality := have.Get("state"), have.Get("stateQual"); {
	case state == "missing-target", state == "invalid-target", state == "cardinality-violation":
		return "the relation has not formed: its state is " + state
	case quality == "mismatch-target", quality == "default-target" && !slices.Contains(slices.Collect(maps.Values(object.Attributes.Map())), "default"):
		return "the relation has not found its target, and APIC uses " + have.Get("tDn") + " in its place"
	}
	return ""
}
