package run

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/ledger"
	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan"
)

// Options say what to plan.
type Options struct {
	ModelOptions
	LedgerOptions
	PolicyOptions
	PlanOptions
	// Settle is how long to wait for late faults. Nil means 5 seconds, and none in a sandbox.
	Settle *time.Duration
	// Recovery is how long something that was up may take to come up again. Nil means 3 minutes, and none if Settle is none.
	Recovery *time.Duration
	// Simulate is called if Sandbox is set.
	Simulate Simulate
	// WithoutPolicies is for a command that only looks.
	WithoutPolicies bool
	// OnlyShown is for a plan that will be neither saved nor applied.
	OnlyShown bool

	// savedWithoutRollout is set while such a plan is repeated.
	savedWithoutRollout bool
}

// Simulate starts the simulators that a model or a ledger needs.
type Simulate func(p *Process, w *Workspace, owned *engine.Ledger, applying bool) (Simulators, error)

// PlanOptions shape the plan itself.
type PlanOptions struct {
	Allow         engine.Selectors
	ResendSecrets engine.Selectors
	AllowDangling bool
	Deep          bool
	Canary        Canary
	Wave          uint
	Rebind        bool
	CAFile        string
}

// Canary says which routers go before the rest.
type Canary = sdwan.Canary

// Simulators stand in for the controllers.
type Simulators struct {
	// Env is all that drivers see of the environment, so that no real controller can be reached.
	Env    rest.Env
	CAFile string
	Close  func() error
	// MadeUp lists what they pretend to have, since the model relies on it.
	MadeUp []string
}

// Run is a plan that the policies have checked, with everything that is open for it.
// After a failure it holds as much as there was. It must be closed, whatever happens.
type Run struct {
	*engine.Run
	Workspace *Workspace
	// Result is set by Apply.
	Result *engine.Result

	process *Process
	options Options
	started time.Time
	store   ledger.Store
	saved   *engine.SavedPlan
	// policies has the name of each policy that ran, by its module's digest.
	policies map[string]string
	// shipped names those that came with the program.
	shipped map[string]bool
	closers []func() error
}

// New starts nothing.
func New(p *Process, options Options) *Run {
	return &Run{process: p, options: options, started: time.Now(), policies: map[string]string{}, shipped: map[string]bool{}}
}

// Close logs out, releases the ledger and stops the simulators.
func (r *Run) Close() error {
	var failures []error
	for _, closer := range slices.Backward(r.closers) {
		failures = append(failures, closer())
	}
	r.closers = nil
	return errors.Join(failures...)
}

// Prepare reads the model, the ledger and the controllers, and has the policies check the plan. For an apply it locks the ledger first.
func (r *Run) Prepare(applying bool) error {
	w, err := r.options.workspace()
	if err != nil {
		return err
	}
	if r.options.OnlyShown && !r.options.Sandbox { // Simulators are built from the whole model.
		w.expandFor, w.log = w.Only, r.process.Log
	}
	policies, err := r.startPolicies(w)
	if err != nil {
		return err
	}
	defer policies.Close()
	owned, err := r.read(w, applying)
	if err != nil {
		return err
	}
	if err := cmp.Or(w.Graph.CheckSelectors(r.options.ResendSecrets).Err(), policies.checkNames(w.Graph)); err != nil {
		return err
	}
	return r.plan(w, owned, policies, applying, func(options engine.Options) (*engine.Run, error) {
		return engine.Prepare(r.process.Context, w.Graph, owned, options)
	})
}

func (o *Options) workspace() (*Workspace, error) {
	if err := engine.CheckConsent(o.Allow); err != nil {
		return nil, err
	}
	w, err := o.ReadSettings()
	if err == nil {
		w.routers = sdwan.Options{Deep: o.Deep, Rollout: o.rollout(), IgnoreLines: w.settings.IgnoreLines}
		w.routers.Rollout.Staged = w.settings.Staged
		w.Sandbox = o.sandboxFolder(w.Repository)
	}
	return w, err
}

func (o *Options) rollout() sdwan.Rollout {
	return sdwan.Rollout{Canary: o.Canary, Wave: int(o.Wave), ByID: o.savedWithoutRollout}
}

func (r *Run) startPolicies(w *Workspace) (*PolicyRunner, error) {
	settings := w.settings
	if r.options.WithoutPolicies {
		settings.Policies = nil
	}
	policies, err := r.options.startPolicies(r.process, settings, false)
	if err != nil {
		return nil, err
	}
	for _, policy := range policies.running {
		r.policies[policy.Digest], r.shipped[policy.Name] = policy.Name, policy.Shipped
	}
	return policies, nil
}

// plan has the engine make the plan, against the simulators if they are asked for, and the policies check it.
func (r *Run) plan(w *Workspace, owned *engine.Ledger, policies *PolicyRunner, applying bool, prepare func(engine.Options) (*engine.Run, error)) (err error) {
	p, o := r.process, &r.options
	options := o.EngineOptions(p, w)
	options.Guarded, options.LedgerName = policies.selectors(), r.store.String()
	var simulated Simulators
	if o.Sandbox {
		if simulated, err = o.Simulate(p, w, owned, applying); err != nil {
			return err
		}
		r.closers = append(r.closers, simulated.Close)
		w.env, options.Session.CAFile, options.Identity = simulated.Env, simulated.CAFile, SandboxIdentity
	}
	if r.Run, err = prepare(options); err != nil {
		return err
	}
	r.Workspace, r.closers = w, append(r.closers, func() error { r.Run.Close(p.Context); return nil })
	r.Plan.MadeUp = simulated.MadeUp
	w.Graph.Model.KeepParsed(!o.Sandbox && len(options.Only)+len(options.Skip) == 0)
	r.Plan.Allow(o.Allow)
	return policies.check(p, w.Graph, r.Plan)
}

// EngineOptions joins the options to the workspace's settings.
func (o *Options) EngineOptions(p *Process, w *Workspace) engine.Options {
	return engine.Options{
		Session: engine.SessionOptions{Log: p.Log, CAFile: o.CAFile, Settle: o.settle(), Commit: sync.OnceValue(GitCommit)},
		Only:    w.Only, Skip: w.settings.Skip, Waivers: w.settings.Waivers, Exclusive: w.settings.Exclusive,
		ResendSecrets: o.ResendSecrets, Recovery: o.recovery(),
		AllowDangling: o.AllowDangling, Paths: w.stablePaths(), StableName: w.stableName, Rebind: o.Rebind, Redactor: p.Redactor,
	}
}

func (o *Options) settle() time.Duration {
	switch {
	case o.Settle != nil:
		return *o.Settle
	case o.Sandbox:
		return 0
	}
	return 5 * time.Second
}

func (o *Options) recovery() time.Duration {
	switch {
	case o.Recovery != nil:
		return *o.Recovery
	case o.settle() == 0:
		return 0
	}
	return 3 * time.Minute
}

// read loads the model and the ledger. A plan does both at once; an apply takes the lock only for a valid model.
func (r *Run) read(w *Workspace, applying bool) (*engine.Ledger, error) {
	load := sync.OnceValues(func() (*engine.Ledger, error) { return r.openLedger(w, applying) })
	if !applying {
		go load() //nolint:errcheck // The call below gets the result.
	}
	if err := w.ReadModel(r.options.NonStrict); err != nil {
		return nil, err
	}
	return load()
}

func (r *Run) openLedger(w *Workspace, applying bool) (_ *engine.Ledger, err error) {
	p := r.process
	if r.store, err = (ledgerFinder{r.options.LedgerOptions, w.Repository}).store(p, w.paths, r.options.CAFile, applying); err != nil {
		return nil, err
	}
	if applying {
		unlock, err := r.store.Lock(p.Context)
		if err != nil {
			return nil, err
		}
		r.closers = append(r.closers, unlock)
	}
	return r.store.Load(p.Context)
}

// Apply runs the plan, and sets Result.
func (r *Run) Apply(observer engine.Observer, snapshot bool) (err error) {
	r.Result, err = r.Run.Apply(r.process.Context, engine.ApplyOptions{Ledger: r.store, Observer: observer, Snapshot: snapshot, Author: r.process.Author})
	return err
}

// Record tells an auditor about the run, however far it got. The caller adds the exit code and the version.
func (r *Run) Record(failure error) *report.Record {
	record := report.NewRecord(&engine.Plan{}, &engine.Result{})
	if r.Run != nil {
		record = report.NewRecord(r.Plan, cmp.Or(r.Result, &engine.Result{}))
		record.Ledger, record.Controllers = r.store.String(), r.Identities()
	}
	record.Error, record.Author = r.process.Message(failure), r.process.Author()
	record.Started, record.Finished, record.Allow = r.started.UTC(), time.Now().UTC(), r.options.Allow.Strings()
	if r.saved != nil {
		record.SavedPlan = r.saved.Checksum
	}
	return record
}
