package engine_test

import (
	"context"
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

type things = map[string]thing

// edit sets objects by hand, and deletes those that are nil.
func (f *fake) edit(byHand things) {
	maps.Copy(f.has, byHand)
	maps.DeleteFunc(f.has, func(_ string, attributes thing) bool { return attributes == nil })
}

func TestDiffAndGuards(t *testing.T) {
	for name, c := range map[string]struct {
		applied, byHand, model things
		want                   string
	}{
		"what is missing is created, parents and targets first": {
			model: things{"a": {"uses": "b/c"}, "b": {}, "b/c": {}}, want: "create b, create b/c, create a",
		},
		"equal values in another spelling are no change": {byHand: things{"a": {"x": "ON"}}, model: things{"a": {"x": "on"}}},
		"a value that was never in the model stays":      {applied: things{"a": {}}, byHand: things{"a": {"x": "1"}}, model: things{"a": {}}},
		"a removed key is reset":                         {applied: things{"a": {"mtu": "9000", "x": "1"}}, model: things{"a": {}}, want: "update a mtu=1500 x="},
		"an edit by hand is drift":                       {applied: things{"a": {"x": "1"}}, byHand: things{"a": {"x": "2"}}, model: things{"a": {"x": "1"}}, want: "update a x=1 (drift)"},
		"a delete by hand is drift":                      {applied: things{"a": {}}, byHand: things{"a": nil}, model: things{"a": {}}, want: "create a (drift)"},
		"what was never owned is not deleted":            {byHand: things{"b": {}}, model: things{"a": {}}, want: "create a"},
		"users and children are deleted first": {
			applied: things{"a": {}, "a/b": {}, "c": {"uses": "a/b"}}, want: "delete c, delete a/b, delete a",
		},
		"a create-only value replaces the object and what it holds": {
			applied: things{"a": {"fixed": "1"}, "a/b": {}}, model: things{"a": {"fixed": "2"}, "a/b": {}}, want: "delete a/b, delete a, create a, create a/b",
		},
		"an emptied create-only value replaces too, and so is guarded": {
			applied: things{"a": {"fixed": "1"}}, byHand: things{"a/b": {}}, model: things{"a": {}}, want: "delete a, create a, guard unowned",
		},
		"someone else's user refuses a delete": {applied: things{"a": {}}, byHand: things{"b": {"uses": "a"}}, want: "delete a, guard in-use"},
		"deleting an edited object needs consent": {
			applied: things{"a": {"x": "1"}}, byHand: things{"a": {"x": "2"}}, want: "delete a (drift), guard changed-since",
		},
		"adopting may change a stated value": {byHand: things{"a": {"x": "1"}}, model: things{"a": {"x": "2"}}, want: "update a x=2"},
		"adopting may not change an implied one": {
			byHand: things{"a": {"implied": "1"}}, model: things{"a": {"implied": "2"}}, want: "update a implied=2, guard takeover",
		},
		"later runs may": {applied: things{"a": {"implied": "1"}}, model: things{"a": {"implied": "2"}}, want: "update a implied=2"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFake(t)
			f.converge(c.applied)
			f.edit(c.byHand)
			f.model = c.model
			if got := steps(f.plan().Plan); got != c.want {
				t.Errorf("planned %q, want %q", got, c.want)
			}
		})
	}
}

func TestANameThatPointsNowhereIsAnErrorInTheModel(t *testing.T) {
	f := newFake(t)
	f.converge(things{"a": {"uses": "b"}, "b": {}})
	f.model = things{"a": {"uses": "b"}}
	if _, err := f.prepare(f); !errors.As(err, new(schema.Problems)) || !strings.Contains(err.Error(), "once this plan has removed it") {
		t.Errorf("got %v", err)
	}
}

func TestGuardsHoldAtTheWrite(t *testing.T) {
	for want, c := range map[string]struct{ model, meanwhile things }{
		"a/b has been added inside":          {nil, things{"a/b": {}}},
		"a is used by b":                     {nil, things{"b": {"uses": "a"}}},
		"a has been changed: x":              {nil, things{"a": {"x": "3"}}},
		"a has been deleted":                 {things{"a": {"x": "2"}}, things{"a": nil}},
		"b has been created by someone else": {things{"a": {"x": "1"}, "b": {}}, things{"b": {"x": "3"}}},
	} {
		t.Run(want, func(t *testing.T) {
			f := newFake(t)
			f.converge(things{"a": {"x": "1"}})
			f.model, f.meanwhile = c.model, func() { f.edit(c.meanwhile) }
			if err := f.apply(f.plan()); !errors.As(err, new(*engine.RefusedError)) || !strings.Contains(err.Error(), want) {
				t.Fatalf("got %v", err)
			}
			// Running again with nothing in the model must not take their work either.
			f.model = nil
			_ = f.apply(f.plan())
			for id, attributes := range c.meanwhile {
				if !maps.Equal(f.has[id], attributes) {
					t.Errorf("%s is %v, want %v", id, f.has[id], attributes)
				}
			}
		})
	}
}

func TestARefusedUpdateShowsTheEditThatStoppedIt(t *testing.T) {
	f := newFake(t)
	f.converge(things{"a": {"x": "1"}})
	f.model, f.meanwhile = things{"a": {"x": "2"}}, func() { f.edit(things{"a": {"x": "3"}}) }
	if err := f.apply(f.plan()); err == nil || steps(f.plan().Plan) != "update a x=2 (drift)" {
		t.Errorf("after %v, the plan is %q", err, steps(f.plan().Plan))
	}
}

func TestWhatMovesAfterItsVerificationFailsTheRun(t *testing.T) {
	f := newFake(t)
	f.model, f.afterwards = things{"a": {}, "b": {}}, func() { clear(f.has) }
	if err := f.apply(f.plan()); err == nil || errors.As(err, new(*engine.RefusedError)) || !strings.Contains(err.Error(), "does not match the model") {
		t.Errorf("got %v", err)
	}
}

// able has the optional abilities of a session.
type able struct{ *fake }

func (a able) Connect(context.Context, engine.SessionOptions) (engine.Session, error) { return a, nil }

func (able) Impact(_ context.Context, draft *engine.Draft) (engine.Impact, error) {
	return engine.Impact{Flows: []engine.Flow{{Change: engine.Lost, Ends: engine.Ends{From: draft.Changes[0].ID}}}}, nil
}

func TestImpactIsAskedForOnlyIfThereAreChanges(t *testing.T) {
	f := newFake(t)
	f.converge(things{"a": {}})
	unchanged, err := f.prepare(able{f})
	f.check(err)
	f.model = nil
	changed, err := f.prepare(able{f})
	f.check(err)
	if unchanged.Plan.Impact != nil || changed.Plan.Impact.Flows[0].From != "a" {
		t.Errorf("the impacts are %v and %v", unchanged.Plan.Impact, changed.Plan.Impact)
	}
}

func TestAnUnsentCreateGivesNoRightToWhatSomeoneElseMakes(t *testing.T) {
	f := newFake(t)
	interrupted, cancel := context.WithCancel(t.Context())
	f.model, f.meanwhile = things{"a": {"implied": "1"}}, cancel
	if _, err := f.plan().Apply(interrupted, engine.ApplyOptions{Ledger: f, Observer: f, Author: nobody}); err == nil || len(f.has) > 0 {
		t.Fatalf("the interrupted run gave %v, and made %v", err, f.has)
	}
	f.edit(things{"a": {"implied": "2"}})
	if got := steps(f.plan().Plan); got != "update a implied=1, guard takeover" {
		t.Errorf("planned %q", got)
	}
}
