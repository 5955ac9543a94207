package aci

import (
	"context"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/mapping"
)

const removeAdminAccess = engine.RemovalPrefix + mapping.StageAdminAccess

// runningOrder puts whatever could lock converge out after every other write and removal.
func runningOrder() []string {
	safe := mapping.Stages[:len(mapping.Stages)-1]
	order := append([]string{engine.ReleaseStage}, safe...)
	for _, stage := range slices.Backward(safe) {
		order = append(order, engine.RemovalPrefix+stage)
	}
	return append(order, mapping.StageAdminAccess, removeAdminAccess, engine.VerifyStage)
}

// Schedule makes one transaction of each stage.
func (s *session) Schedule(ctx context.Context, draft *engine.Draft) ([]engine.Transaction, error) {
	if len(draft.Changes) > 0 {
		s.findLiveUses()
	}
	s.editUnitsAtOnce(draft.Changes)
	s.settleExclusiveValues(draft)
	s.dropRouteControlEarly(draft.Changes)
	s.keepAdminAccess(draft.Changes)
	s.guardTakeover(draft)
	s.noteLimits(draft)
	s.draft = draft
	if err := s.takeBaseline(draft); err != nil {
		return nil, err
	}
	verifications, err := s.furtherVerifications(ctx, draft)
	if err != nil {
		return nil, err
	}
	changes := slices.Concat(draft.Changes, verifications)

	byStage := map[string][]*engine.Change{}
	for _, change := range changes {
		s.resendSecrets(change)
		s.leaveOutEmpty(change)
		byStage[change.Stage] = append(byStage[change.Stage], change)
	}
	var transactions []engine.Transaction
	for _, stage := range runningOrder() {
		if byStage[stage] != nil {
			transactions = append(transactions, engine.Transaction{Name: stage, Changes: deletesFirst(byStage[stage])})
		}
	}
	s.sharesWait = s.sharingAWait(transactions)
	return transactions, nil
}

// deletesFirst lets a stage give up a value before it takes it, even across several requests.
func deletesFirst(changes []*engine.Change) []*engine.Change {
	var removals, writes []*engine.Change
	for _, change := range changes {
		if change.Object == nil || change.Action == engine.Delete {
			removals = append(removals, change)
		} else {
			writes = append(writes, change)
		}
	}
	return append(removals, writes...)
}

func (s *session) resendSecrets(change *engine.Change) {
	if change.Action != engine.Update || change.Object == nil {
		return
	}
	for _, attribute := range s.classes.Of(change.Kind).Resend {
		builtIn := slices.ContainsFunc(change.Object.Inputs, func(input engine.Input) bool {
			return input.Attribute == attribute && !mapping.Chosen(input.From)
		})
		// A built-in default replaces a secret that was set by hand only when the feature is being turned on.
		turnedOn := slices.Contains(change.Changed, "adminSt") && change.After["adminSt"] == "enabled"
		if value, given := change.Object.Attributes.Lookup(attribute); given && (!builtIn || turnedOn) {
			change.Write[attribute] = value
		}
	}
}

// editUnitsAtOnce moves the deletes inside a route map, set rule or peer into the request
// that writes to it, so that it is never live half old and half new.
func (s *session) editUnitsAtOnce(changes []*engine.Change) {
	written := map[string]string{}
	for _, change := range changes {
		if change.Object == nil || change.Action == engine.Delete || change.Action == engine.Verify {
			continue
		}
		// Only updates and creates inside something that exists can have deletes beside them.
		if s.live[change.Key] != nil || s.live[change.Object.Parent] != nil {
			written[s.unitOf(change.Key)] = change.Stage
		}
	}
	delete(written, "")
	restage(changes, written, "")
}

// keepAdminAccess holds back the removal of whatever the old way in still uses.
func (s *session) keepAdminAccess(changes []*engine.Change) {
	to := map[string]string{}
	for _, change := range changes {
		if change.Live == nil || change.Stage != mapping.StageAdminAccess && change.Stage != removeAdminAccess {
			continue
		}
		for _, needed := range append([]string{change.Key}, change.Live.Uses...) {
			to[needed] = removeAdminAccess
			for above := range class.Ancestors(needed) {
				to[above] = removeAdminAccess
			}
		}
	}
	for _, change := range changes {
		if change.Action == engine.Delete && to[change.Key] != "" && strings.HasPrefix(change.Stage, engine.RemovalPrefix) {
			change.Stage = removeAdminAccess
		}
	}
}

// furtherVerifications adds, after all writes, a look at each object that has a fault
// which must fail the apply, and at each expected_state that is in question.
func (s *session) furtherVerifications(ctx context.Context, draft *engine.Draft) ([]*engine.Change, error) {
	expectations, err := s.pendingExpectations(ctx, draft)
	if err != nil {
		return nil, err
	}
	verifying := map[string]*engine.Change{}
	for _, change := range draft.Changes {
		if change.Action == engine.Verify {
			verifying[change.Key] = change
		}
	}
	var further []*engine.Change
	for _, check := range slices.Concat(s.reportFaults(draft), expectations) {
		if change := verifying[check.id]; change != nil {
			change.Reason += "; " + check.reason
			continue
		}
		change := draft.NewChange(engine.Verify, check.kind, check.id)
		change.Stage, change.Reason = engine.VerifyStage, check.reason
		further, verifying[check.id] = append(further, change), change
	}
	return further, nil
}
