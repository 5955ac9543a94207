package engine_test

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// thing is an object of a made-up controller. Its id is a path, and its attribute "uses" names another.
type thing = engine.Attributes

// fake is a strict controller in memory, and its own driver and session. It refuses any write that comes in the wrong order.
type fake struct {
	t      *testing.T
	model  map[string]thing
	has    map[string]thing
	stored []byte
	// saved counts the bytes of every save and amendment.
	saved int
	// meanwhile runs once, before the next transaction, and afterwards after it.
	meanwhile, afterwards func()
	only                  engine.Selectors
}

func newFake(t *testing.T) *fake { return &fake{t: t, has: map[string]thing{}} }

func parentOf(id string) string { return id[:max(strings.LastIndex(id, "/"), 0)] }

func (*fake) Name() string                { return "fake" }
func (*fake) Stages() []string            { return []string{"early", "late"} }
func (*fake) Configured() bool            { return true }
func (*fake) Identity() []string          { return []string{"fake"} }
func (*fake) Close(context.Context) error { return nil }

func (*fake) Kind(string) engine.Kind {
	return engine.Kind{
		CreateOnly: []string{"fixed"},
		Normal:     func(_, value string) string { return strings.ToLower(value) },
		Default:    func(attribute string) (string, bool) { return "1500", attribute == "mtu" },
		Stated:     func(_ *engine.Object, attribute string) bool { return attribute != "implied" },
	}
}

func (f *fake) Expand(*schema.Model) (expansion engine.Expansion, _ schema.Problems) {
	for _, id := range slices.Sorted(maps.Keys(f.model)) {
		object := &engine.Object{Kind: "thing", ID: id, Path: "fake." + id, Parent: parentOf(id), Stage: f.Stages()[id[len(id)-1]%2], Attributes: f.model[id].Values()}
		if target := f.model[id]["uses"]; target != "" {
			object.Refs = []engine.Ref{{Kind: "thing", Candidates: []string{target}, Attribute: "uses"}}
		}
		expansion.Objects = append(expansion.Objects, object)
	}
	return expansion, nil
}

func (f *fake) Connect(context.Context, engine.SessionOptions) (engine.Session, error) { return f, nil }

func (f *fake) Read(context.Context, engine.Wanted) (map[string]*engine.Live, error) {
	return f.live(), nil
}

func (f *fake) live() map[string]*engine.Live {
	live := map[string]*engine.Live{}
	for id, attributes := range f.has {
		live[id] = &engine.Live{Kind: "thing", Parent: parentOf(id), Attributes: maps.Clone(attributes).Values(), Uses: strings.Fields(attributes["uses"])}
	}
	return live
}

func (*fake) Schedule(_ context.Context, draft *engine.Draft) (transactions []engine.Transaction, _ error) {
	for _, change := range draft.Changes {
		transactions = append(transactions, engine.Transaction{Name: change.Stage, Changes: []*engine.Change{change}})
	}
	return transactions, nil
}

func (f *fake) Apply(ctx context.Context, transaction engine.Transaction, journal *engine.Journal) error {
	once(&f.meanwhile)
	defer once(&f.afterwards)
	if err := cmp.Or(ctx.Err(), journal.Recheck(transaction.Changes, f.live())); err != nil {
		return err
	}
	change := transaction.Changes[0]
	if err := f.write(change); err != nil {
		return err
	}
	journal.Verified(change)
	return nil
}

func once(step *func()) {
	if do := *step; do != nil {
		*step = nil
		do()
	}
}

func (f *fake) write(change *engine.Change) error {
	if change.Action == engine.Delete {
		for id, other := range f.has {
			if parentOf(id) == change.Key || other["uses"] == change.Key && change.Stage != engine.ReleaseStage {
				return fmt.Errorf("%s is deleted before %s", change.Key, id)
			}
		}
		delete(f.has, change.Key)
		return nil
	}
	for _, needed := range []string{parentOf(change.Key), change.Write["uses"]} {
		if needed != "" && f.has[needed] == nil {
			return fmt.Errorf("%s is written before %s", change.Key, needed)
		}
	}
	if change.Action == engine.Create {
		f.has[change.Key] = thing{}
	}
	maps.Copy(f.has[change.Key], change.Write)
	maps.DeleteFunc(f.has[change.Key], func(_, value string) bool { return value == "" })
	return nil
}

func (f *fake) Save(_ context.Context, ledger *engine.Ledger) (err error) {
	f.stored, err = ledger.Encode()
	f.saved += len(f.stored)
	return err
}

func (f *fake) Amend(_ context.Context, amendment []byte) error {
	f.stored, f.saved = append(f.stored, amendment...), f.saved+len(amendment)
	return nil
}

func (*fake) Started(string, engine.Transaction)                                    {}
func (*fake) Progress(string)                                                       {}
func (*fake) Finished(string, engine.Transaction, []*engine.Outcome, time.Duration) {}

func (f *fake) prepare(driver engine.Driver) (*engine.Run, error) {
	f.t.Helper()
	file := filepath.Join(f.t.TempDir(), "model.yaml")
	f.check(os.WriteFile(file, []byte("apic: {}"), 0o600))
	model, err := schema.Load(schema.Options{Paths: []string{file}})
	f.check(err)
	graph, err := engine.Expand(model, []engine.Driver{driver})
	f.check(err)
	ledger := engine.NewLedger()
	if f.stored != nil {
		ledger, err = engine.DecodeLedger(f.stored)
		f.check(err)
	}
	return engine.Prepare(f.t.Context(), graph, ledger, engine.Options{
		Session: engine.SessionOptions{Log: hclog.NewNullLogger()}, Redactor: &secret.Redactor{}, StableName: filepath.Base, Only: f.only,
	})
}

func (f *fake) plan() *engine.Run {
	f.t.Helper()
	run, err := f.prepare(f)
	f.check(err)
	return run
}

func (f *fake) apply(run *engine.Run) error {
	_, err := run.Apply(f.t.Context(), engine.ApplyOptions{Ledger: f, Observer: f, Author: nobody})
	return err
}

// converge applies a model, and demands success and then an empty plan.
func (f *fake) converge(model map[string]thing) {
	f.t.Helper()
	f.model = model
	f.check(f.apply(f.plan()))
	if left := steps(f.plan().Plan); left != "" {
		f.t.Fatalf("a second plan has %s", left)
	}
}

func (f *fake) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// steps words a plan's changes, and then its guards.
func steps(plan *engine.Plan) string {
	var words []string
	for change := range plan.Changes() {
		word := fmt.Sprint(change.Action, " ", change.ID)
		for _, attribute := range change.Changed {
			word += fmt.Sprintf(" %s=%s", attribute, change.After[attribute])
		}
		if change.Drift {
			word += " (drift)"
		}
		words = append(words, word)
	}
	for _, guard := range plan.Guards {
		words = append(words, "guard "+guard.Name)
	}
	return strings.Join(words, ", ")
}

func nobody() engine.Author { return engine.Author{} }
