package aci

import (
	"cmp"
	"context"
	"fmt"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/rest"
)

// doubt is an object whose fault or expected_state needs a look after the writes.
type doubt struct{ kind, id, reason string }

// doubtedExpectations finds each expected_state that the plan's changes lie inside, or that fails already.
func (s *session) doubtedExpectations(ctx context.Context, draft *engine.Draft) ([]doubt, error) {
	if len(s.expected) == 0 {
		return nil, nil
	}
	touched, covered := map[string]bool{}, map[string]bool{}
	for _, change := range draft.Changes {
		for dn := change.Key; dn != ""; dn = parentDN(dn) {
			touched[dn] = true
		}
	}
	for _, object := range draft.Objects {
		covered[object.ID] = true
	}
	reasons := make([]string, len(s.expected))
	err := rest.Each(ctx, api.Concurrency, s.expected, func(i int, e expectation) (err error) {
		switch {
		case !covered[e.object.dn]:
		case touched[e.object.dn]:
			reasons[i] = "it has an expected_state"
		default:
			reasons[i], err = s.unmet(ctx, e, s.faults)
		}
		return err
	})
	var doubts []doubt
	for i, e := range s.expected {
		if reasons[i] != "" {
			doubts = append(doubts, doubt{e.object.kind, e.object.dn, reasons[i]})
		}
	}
	return doubts, err
}

func (s *session) judgeExpectations(ctx context.Context, seen evidence, changes []*engine.Change, failures map[*engine.Change]string) error {
	verifying := map[string]*engine.Change{}
	for _, change := range changes {
		if change.Action == engine.Verify {
			verifying[change.Key] = change
		}
	}
	for _, e := range s.expected {
		change := verifying[e.object.dn]
		if change == nil {
			continue
		}
		reason, err := s.unmet(ctx, e, seen.faults)
		if err != nil {
			return err
		}
		if reason != "" {
			failures[change] = cmp.Or(failures[change], reason)
		}
	}
	return nil
}

// unmet says which limit of an expected_state is broken, or "".
func (s *session) unmet(ctx context.Context, e expectation, faults map[string]fault) (string, error) {
	counts := map[string]int{}
	for _, f := range faults {
		if within(f.holder, e.object.dn) {
			counts[f.severity]++
		}
	}
	for _, severity := range []string{"critical", "major", "minor"} {
		if limit := e.limits.Get("maximum_" + severity + "_faults"); limit.Exists() && counts[severity] > limit.Int() {
			return fmt.Sprintf("expected_state allows %d %s faults, and there are %d", limit.Int(), severity, counts[severity]), nil
		}
	}
	limit := e.limits.Get("minimum_health")
	if !limit.Exists() {
		return "", nil
	}
	health, err := s.client.Health(ctx, e.object.dn)
	if err != nil {
		return "", fmt.Errorf("reading the health of %s: %w", e.object.dn, err)
	}
	if health < limit.Int() {
		return fmt.Sprintf("expected_state asks for a health score of %d, and it is %d", limit.Int(), health), nil
	}
	return "", nil
}
