package aci

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
)

// restage moves the deletes at and below each given DN to that DN's stage.
func restage(changes []*engine.Change, to map[string]string, reason string) {
	for _, change := range changes {
		if change.Action != engine.Delete || change.Stage == engine.ReleaseStage {
			continue
		}
		stage := to[change.Key]
		for above := range class.Ancestors(change.Key) {
			stage = cmp.Or(to[above], stage)
		}
		if stage != "" {
			change.Stage, change.Reason = stage, reason
		}
	}
}

// freeExclusiveValues brings forward each delete that frees a value which another object takes.
// Below one root both go in the same request, so traffic sees no gap.
func (s *session) freeExclusiveValues(changes []*engine.Change) {
	takers := map[string]*engine.Change{}
	for _, change := range changes {
		if change.Action == engine.Create || change.Action == engine.Update && change.Object != nil {
			for _, value := range s.classes.ExclusiveValues(change.Kind, change.Key, change.Object.Attributes) {
				takers[value] = cmp.Or(takers[value], change)
			}
		}
	}
	to := map[string]string{}
	for _, change := range changes {
		if change.Action != engine.Delete {
			continue
		}
		for _, value := range s.classes.ExclusiveValues(change.Kind, change.Key, change.Live.Attributes) {
			if taker := takers[value]; taker != nil && class.RootOf(taker.Key) == class.RootOf(change.Key) {
				to[change.Key] = cmp.Or(to[change.Key], taker.Stage)
			} else if taker != nil {
				to[change.Key] = engine.ReleaseStage
			}
		}
	}
	restage(changes, to, "it holds a value that another object takes")
}

// replaceSwapped marks for replacement each object that gives a value up to one below
// another root, since no single request can hold both.
func (s *session) replaceSwapped(wanted []*engine.Object) {
	holders := map[string]*engine.Object{}
	var taking []*engine.Object
	for _, object := range wanted {
		if s.classes[object.Kind].Exclusive == nil {
			continue
		}
		want, have := s.classes.ExclusiveValues(object.Kind, object.ID, object.Attributes), []string(nil)
		if live := s.live[object.ID]; live != nil {
			have = s.classes.ExclusiveValues(object.Kind, object.ID, live.Attributes)
		}
		if slices.Equal(want, have) {
			continue
		}
		taking = append(taking, object)
		for _, value := range have {
			if !slices.Contains(want, value) {
				holders[value] = object
			}
		}
	}
	for _, object := range taking {
		for _, value := range s.classes.ExclusiveValues(object.Kind, object.ID, object.Attributes) {
			if holder := holders[value]; holder != nil && class.RootOf(holder.ID) != class.RootOf(object.ID) {
				s.live[holder.ID].Replace = "it gives up a value that " + object.ID + " takes"
			}
		}
	}
}

// dropRouteControlEarly removes route control ahead of the writes if, left until after them, it
// would tie an L3Out to an ESG in another VRF.
func (s *session) dropRouteControlEarly(changes []*engine.Change) {
	if len(s.model.CheckTags(s.live, nil)) == 0 {
		return
	}
	to := map[string]string{}
	for _, change := range changes {
		isRouteControl := strings.HasPrefix(change.Kind, "rtctrl") && s.unitOf(change.Key) != "" || change.Kind == "bgpRsPeerToProfile"
		if change.Action == engine.Delete && isRouteControl {
			to[change.Key] = engine.ReleaseStage
		}
	}
	restage(changes, to, "the tag must be dropped while its VRF changes")
}
