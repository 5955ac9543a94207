package aci

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
)

// faultClasses: a fault raised on a switch appears below the policy object only as a delegate.
var faultClasses = []string{class.FaultCopy, "faultInst"}

// failedToApply is the configSt of a group that APIC has accepted but cannot use. It counts as a fault with this code.
const failedToApply = "failed-to-apply"

type fault struct {
	dn, holder        string
	code, description string
	severity          class.Severity
	// cause tells one occurrence from any other, since APIC keeps one fault for each code and updates it.
	cause string
	// configuration faults mean that APIC took a setting but could not put it to work.
	configuration bool
}

// faultOf returns the active fault that an object is, or that its own state reports.
func faultOf(object api.Object) (f fault, active bool) {
	a := object.Attributes
	if slices.Contains(faultClasses, object.Class) {
		f = fault{
			dn: object.DN, holder: class.ParentDN(object.DN), code: a.Get("code"), severity: class.Severity(a.Get("severity")), description: a.Get("descr"),
			cause: digest(object.DN, a.Get("changeSet"), a.Get("occur"), a.Get("descr")), configuration: a.Get("type") == "config",
		}
		return f, f.severity != class.Cleared && !strings.HasSuffix(a.Get("lc"), "clearing")
	}
	if a.Get("configSt") != failedToApply {
		return fault{}, false
	}
	issues := cmp.Or(a.Get("configIssues"), "none given")
	return fault{dn: object.DN + "/" + failedToApply, holder: object.DN, code: failedToApply, description: issues, cause: digest(object.DN, issues), configuration: true}, true
}

func digest(texts ...string) string {
	sum := fnv.New64a()
	sum.Write([]byte(strings.Join(texts, "\x00")))
	return strconv.FormatUint(sum.Sum64(), 36)
}

func (f fault) String() string {
	if f.code == failedToApply {
		return fmt.Sprintf("configSt is %s, with configIssues: %s", f.code, f.description)
	}
	return fmt.Sprintf("fault %s (%s): %s", f.code, f.severity, f.description)
}

// ownerOf returns the object of the model that has a fault, or nil if it is someone else's.
func (s *session) ownerOf(f fault) *engine.Object {
	ids := s.namedBy(f)
	if ids == nil {
		ids = []string{f.holder}
		// A relation with a fixed RN is part of its parent, unless someone has made it by hand.
		parent, rn := class.SplitDN(f.holder)
		if live := s.live[f.holder]; strings.HasPrefix(rn, "rs") && !strings.Contains(rn, "-") && (live == nil || live.Implicit) {
			ids = append(ids, parent)
		}
	}
	for _, id := range ids {
		if object := s.model.ByID[id]; object != nil && !object.Unmanaged {
			return object
		}
	}
	return nil
}

// suspects indexes changes by their object, and by everything that holds it below its root.
type suspects struct {
	at     map[string]*engine.Change
	inside map[string][]*engine.Change
}

func suspectsAmong(changes []*engine.Change) suspects {
	found := suspects{map[string]*engine.Change{}, map[string][]*engine.Change{}}
	for _, change := range changes {
		found.at[change.Key] = change
		for holder := class.ParentDN(change.Key); len(holder) > len(class.RootOf(change.Key)); holder = class.ParentDN(holder) {
			found.inside[holder] = append(found.inside[holder], change)
		}
	}
	return found
}

// named returns the changes to the given objects.
func (c suspects) named(ids []string) (changes []*engine.Change) {
	for _, id := range ids {
		if c.at[id] != nil {
			changes = append(changes, c.at[id])
		}
	}
	return changes
}

// around returns the nearest change at or above a fault's holder, or else all inside it.
func (c suspects) around(holder string) []*engine.Change {
	for dn := holder; dn != ""; dn = class.ParentDN(dn) {
		if c.at[dn] != nil {
			return []*engine.Change{c.at[dn]}
		}
	}
	return c.inside[holder]
}

// canFail reports whether a fault is of the sort that counts against a change.
func (s *session) canFail(f fault) bool { return f.configuration && !dangles(s.model.ByID[f.holder]) }

// noteFaults reports the new faults around some changes that fail none.
func (s *session) noteFaults(faults map[string]fault, changes []*engine.Change, journal *engine.Journal) {
	among := sync.OnceValue(func() suspects { return suspectsAmong(changes) })
	for _, f := range inOrder(faults) {
		if _, known := s.faults[f.dn]; !known && !s.noted[f.dn] && !s.canFail(f) && among().around(f.holder) != nil {
			s.noted[f.dn] = true
			journal.Note("%s has a new %s", f.holder, f)
		}
	}
}

// judgeFaults fails each change that a configuration fault counts against.
// It returns the changes that fail only for a fault which was there before them.
func (s *session) judgeFaults(faults map[string]fault, changes []*engine.Change, failures map[*engine.Change]string) map[*engine.Change]bool {
	if len(faults) == 0 {
		return nil
	}
	older := map[*engine.Change]bool{}
	among, failedAround := suspectsAmong(changes), map[string]bool{}
	verifying := changes[0].Action == engine.Verify
	for _, f := range inOrder(faults) {
		if !s.canFail(f) {
			continue
		}
		counts := s.faults[f.dn].cause != f.cause
		if verifying {
			counts = !s.baseline[f.cause]
		}
		blamed, owner := among.named(s.namedBy(f)), s.ownerOf(f)
		switch {
		case owner != nil && s.waived(f, owner) != "":
			continue
		case !counts:
			// An older fault still fails a write to the very binding that it names.
			blamed = slices.DeleteFunc(blamed, func(c *engine.Change) bool {
				return c.Object == nil || c.Action == engine.Delete || verifying && !c.Owed
			})
		case blamed != nil:
		case verifying && owner != nil && among.at[owner.ID] != nil:
			blamed = []*engine.Change{among.at[owner.ID]}
		case !failedAround[f.holder]:
			blamed, failedAround[f.holder] = among.around(f.holder), true
			if verifying {
				blamed = slices.DeleteFunc(slices.Clone(blamed), func(c *engine.Change) bool { return !c.Owed })
			}
		}
		for _, change := range blamed {
			if (failures[change] == "" || older[change] && counts) && s.draft.Waived(f.code, change.Subject()) == "" {
				failures[change], older[change] = f.String(), !counts
			}
		}
	}
	return older
}

func inOrder(faults map[string]fault) []fault {
	return slices.SortedFunc(maps.Values(faults), func(a, b fault) int { return strings.Compare(a.dn, b.dn) })
}

// dangles reports whether the plan let a relation through with no target.
func dangles(object *engine.Object) bool {
	return object != nil && slices.ContainsFunc(object.Refs, func(ref engine.Ref) bool { return ref.Target == "" })
}
