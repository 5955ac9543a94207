package apstra

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
)

// Schedule makes one transaction for each blueprint that has changes, unfinished work, or devices that are behind.
func (s *session) Schedule(ctx context.Context, draft *engine.Draft) ([]engine.Transaction, error) {
	changes := map[*blueprint][]*engine.Change{}
	for _, change := range draft.Changes {
		b := s.blueprintOf(change.Kind, change.Key)
		changes[b] = append(changes[b], change)
		if change.Action == engine.Update || change.Action == engine.Delete {
			b.overwrites[change.Key] = change
		}
	}
	var transactions []engine.Transaction
	for _, b := range inOrder(s.blueprints) {
		scheduled, err := s.schedule(ctx, draft, b, changes[b])
		if refused, ok := errors.AsType[*engine.RefusedError](err); ok {
			draft.Refuse("blueprint-busy", refused.Reason, b.name)
		} else if err != nil {
			return nil, err
		}
		if len(scheduled) > 0 {
			transactions = append(transactions, engine.Transaction{Name: b.name, Changes: scheduled})
		}
	}
	s.rememberPools(draft)
	return s.scheduleServer(draft, changes[s.server], transactions), nil
}

// schedule returns the changes even with a refusal, so that the plan still shows them.
func (s *session) schedule(ctx context.Context, draft *engine.Draft, b *blueprint, changes []*engine.Change) ([]*engine.Change, error) {
	if b.contents == nil {
		delete(draft.DriverState, b.name)
		return changes, nil
	}
	last := draft.NewChange(engine.Commit, kind.Blueprint, b.name)
	if len(b.objects)+len(b.removed) == 0 && (!draft.Selected(last) || draft.Skips(last)) {
		return nil, nil
	}
	b.noteIdleSwitches(draft)
	writes := slices.DeleteFunc(slices.Clone(changes), func(c *engine.Change) bool { return !c.Writes() })
	verifications := slices.DeleteFunc(changes, (*engine.Change).Writes)
	b.planRewiring(draft, writes)
	if len(writes) > 0 {
		b.parked = s.handovers(draft, b, writes)
		b.order(writes)
		b.refuseReplacingUsed(draft, writes)
		b.warnOfMissingPools(draft, writes)
	}
	hidden, err := s.hidesCommit(ctx, b)
	if err != nil {
		return nil, err
	}
	owed, err := s.owedCommit(ctx, draft, b)
	switch {
	case len(writes) > 0 || owed != "":
		b.commits, last.Stage, last.Reason = true, stageCommit, owed
		s.requireConsent(draft, b, writes, last)
		err = cmp.Or(err, s.checkFree(ctx, b))
	case b.health.fault() != "" || b.health.Pending > 0:
		last.Action, last.Stage, last.Reason = engine.Verify, engine.VerifyStage, cmp.Or(b.health.fault(), "some devices are still deploying")
	case hidden:
		last.Action, last.Stage, last.Reason = engine.Verify, engine.VerifyStage, "someone has committed during the run, and staged changes hide what is deployed"
	case b.state != nil && err == nil:
		last.Action, last.Stage, last.Reason = engine.Verify, engine.VerifyStage, "an earlier run did not see its commit through"
	default:
		return verifications, err
	}
	if last.Action == engine.Verify && slices.ContainsFunc(verifications, func(c *engine.Change) bool { return c.Key == b.name }) {
		return verifications, err
	}
	return slices.Concat(writes, []*engine.Change{last}, verifications), err
}

// hidesCommit reports whether staged changes cover a commit that was made since this run last compared the blueprint.
func (s *session) hidesCommit(ctx context.Context, b *blueprint) (bool, error) {
	version, again := s.compared[b.name]
	if s.compared[b.name] = b.status.Version; !again || !*b.status.Uncommitted {
		return false, nil
	}
	progress, err := b.remote.Progress(ctx)
	return progress.Deployed > version, err
}

// owedCommit says why the blueprint needs a commit even without a write. It refuses changes that are not converge's,
// whether or not there is anything to write: the staging copy then says nothing about what is deployed.
func (s *session) owedCommit(ctx context.Context, draft *engine.Draft, b *blueprint) (reason string, err error) {
	if !*b.status.Uncommitted {
		if failed, err := b.needsCommit(ctx, b.status); !failed {
			return "", err
		}
		return "the last commit failed", nil
	}
	tasks, err := b.readTasks(ctx)
	if err != nil {
		return "", err
	}
	if err := b.checkUncommitted(ctx, tasks); err != nil {
		return "", err
	}
	if outside := s.unfinishedOutside(draft, b); len(outside) > 0 {
		draft.Refuse("unfinished", "the commit would deploy an earlier run's unfinished work on objects that this run leaves out; "+
			"include them", outside...)
	}
	return "an earlier run staged changes and did not commit them", nil
}

// unfinishedOutside lists the objects that an earlier run was writing, and that --only or a skip now leaves out.
func (s *session) unfinishedOutside(draft *engine.Draft, b *blueprint) (outside []string) {
	for _, id := range slices.Concat(slices.Collect(maps.Keys(b.live)), slices.Collect(maps.Keys(s.values))) {
		if record := draft.Record(id); record != nil && record.Owed && b.objects[id] == nil && draft.Removed[id] == nil {
			if name, _ := kind.SplitID(record.Kind, id); name == b.name {
				outside = append(outside, id)
			}
		}
	}
	slices.Sort(outside)
	return slices.Compact(outside)
}

func (s *session) checkFree(ctx context.Context, b *blueprint) error {
	if _, err := s.checkMutex(ctx, b); err != nil {
		return err
	}
	if err := b.checkAnsible(ctx); err != nil {
		return err
	}
	return s.checkLock(ctx, b)
}

// refuseReplacingUsed covers what the engine allows: a template or security policy refers to a node, not a name, so it would not survive.
func (b *blueprint) refuseReplacingUsed(draft *engine.Draft, writes []*engine.Change) {
	replaced := map[string]bool{}
	for _, change := range writes {
		replaced[change.Key] = change.Replace
	}
	var uses []string
	for id, live := range b.live {
		for _, used := range live.Uses {
			if replaced[used] {
				uses = append(uses, fmt.Sprintf("%s is used by %s", used, id))
			}
		}
	}
	if slices.Sort(uses); len(uses) > 0 {
		draft.Refuse("in-use", "the plan replaces networks that something outside it uses", uses...)
	}
}

// order sorts a blueprint's writes. A network that is going anyway gives its values up by going first. Within a stage,
// fixed values are taken before Apstra picks any, lest it pick one of them.
func (b *blueprint) order(writes []*engine.Change) {
	stages, ranks := []string{engine.ReleaseStage}, map[*engine.Change]int{}
	for _, change := range writes {
		if change.Action == engine.Delete && change.Kind == kind.Network && b.parked[change.Key] != nil && !b.isUsed(change.Key) {
			change.Stage = engine.ReleaseStage
			delete(b.parked, change.Key)
		}
		if change.Action == engine.Delete && change.Kind == kind.Assignment {
			change.Stage = engine.ReleaseStage
		}
		if !slices.Contains(stages, change.Stage) {
			stages = append(stages, change.Stage)
		}
		ranks[change] = b.rank(change)
		kind.HideUnboundVLANs(change)
	}
	slices.SortStableFunc(writes, func(x, y *engine.Change) int {
		return cmp.Or(cmp.Compare(slices.Index(stages, x.Stage), slices.Index(stages, y.Stage)), cmp.Compare(ranks[x], ranks[y]))
	})
}

func (b *blueprint) isUsed(id string) bool {
	for _, live := range b.live {
		if slices.Contains(live.Uses, id) {
			return true
		}
	}
	return false
}

// rank orders the writes of a stage. Those of one rank may run at once.
func (b *blueprint) rank(change *engine.Change) (rank int) {
	if change.Action == engine.Delete || change.Kind != kind.Zone && change.Kind != kind.Network {
		return 0
	}
	if change.Action == engine.Create {
		rank = 1
	}
	picksVNI, picksVLAN := kind.Picks(kind.AttributesOf(b.desired(change)))
	if picksVNI {
		rank += 2
	}
	if picksVLAN {
		rank += 4
	}
	return rank
}
