package cli

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/ledger"
	"github.com/nacconverge/nacconverge/engine/sdwan"
)

// runFlags are shared by plan and apply.
type runFlags struct {
	modelFlags
	policyFlags
	ledgerFlags
	reportFlags
	Allow         engine.Selectors `placeholder:"SELECTOR" sep:"none" help:"Consent to the guarded changes that the selector picks, to guard=NAME, or to all. Repeatable."`
	ResendSecrets engine.Selectors `placeholder:"SELECTOR" sep:"none" help:"Send these objects' secrets even if they have not changed. Repeatable."`
	AllowDangling bool             `help:"Only warn about ACI references to objects that do not exist."`
	Deep          bool             `help:"Compare every router's configuration, at two requests each."`
	Canary        uint             `placeholder:"N" help:"Push and verify this many routers before the rest."`
	Rebind        bool             `help:"Accept another controller than the ledger knows, or let a new ledger replace a lost one."`
	CAFile        string           `name:"ca-file" placeholder:"FILE" help:"The certificate authorities that sign the controllers' certificates, as PEM."`
}

// preparedRun is a plan that has been made and judged, with everything that is open for it.
// After a failure it holds as much as there was.
type preparedRun struct {
	*engine.Run
	store ledger.Store
	// policies has the name of each policy that ran, by its module's digest.
	policies map[string]string
	// shipped names those that came with the program.
	shipped map[string]bool
	closers []func() error
}

func (r *preparedRun) close() error {
	var failures []error
	for _, closer := range slices.Backward(r.closers) {
		failures = append(failures, closer())
	}
	return errors.Join(failures...)
}

// prepare reads the model, the ledger and the controllers, and has the policies judge the
// plan. For an apply it locks the ledger first. The caller must close r, whatever happens.
func (f *runFlags) prepare(a *app, r *preparedRun, session engine.SessionOptions, applying bool) error {
	if err := engine.CheckConsent(f.Allow); err != nil {
		return err
	}
	w, err := f.readSettings()
	if err != nil {
		return err
	}
	w.routers = sdwan.Options{Deep: f.Deep, Canary: int(f.Canary), IgnoreLines: w.settings.IgnoreLines}
	judge, err := f.startPolicies(a, w.settings, false)
	if err != nil {
		return err
	}
	defer judge.close()
	r.policies, r.shipped = map[string]string{}, map[string]bool{}
	for _, policy := range judge.policies {
		r.policies[policy.Digest], r.shipped[policy.Name] = policy.Name, policy.Shipped
	}
	owned, err := f.read(a, r, w, applying)
	if err != nil {
		return err
	}
	if err := cmp.Or(w.graph.CheckSelectors(f.ResendSecrets).Err(), judge.checkNames(w.graph)); err != nil {
		return err
	}

	options := f.options(a, w, session)
	options.Guarded = judge.selectors()
	options.LedgerName = r.store.String()
	if f.Sandbox {
		simulated, err := simulate(a, w, owned, applying)
		if err != nil {
			return err
		}
		r.closers = append(r.closers, simulated.close)
		w.env, options.Session.CAFile, options.Identity = simulated.env, simulated.caFile, sandboxIdentity
	}
	if r.Run, err = engine.Prepare(a.ctx, w.graph, owned, options); err != nil {
		return err
	}
	r.closers = append(r.closers, func() error { r.Close(a.ctx); return nil })
	r.Plan.Allow(f.Allow)
	return judge.check(a, w.graph, r.Plan)
}

func (f *runFlags) options(a *app, w *workspace, session engine.SessionOptions) engine.Options {
	session.Log, session.CAFile, session.Commit = a.log, f.CAFile, sync.OnceValue(gitCommit)
	return engine.Options{
		Session: session, Only: w.only, Skip: w.settings.Skip, Waivers: w.settings.Waivers, ResendSecrets: f.ResendSecrets,
		AllowDangling: f.AllowDangling, Paths: w.stablePaths(), StableName: w.stableName, Rebind: f.Rebind, Redactor: a.redactor,
	}
}

// read loads the model and the ledger. A plan does both at once; an apply takes the lock only for a valid model.
func (f *runFlags) read(a *app, r *preparedRun, w *workspace, applying bool) (*engine.Ledger, error) {
	load := sync.OnceValues(func() (*engine.Ledger, error) { return f.openLedger(a, r, w, applying) })
	if !applying {
		go load() //nolint:errcheck // The call below gets the result.
	}
	if err := w.readModel(f.NonStrict); err != nil {
		return nil, err
	}
	return load()
}

func (f *runFlags) openLedger(a *app, r *preparedRun, w *workspace, applying bool) (_ *engine.Ledger, err error) {
	f.repository = w.repository
	if r.store, err = f.store(a, w.paths, f.CAFile, applying); err != nil {
		return nil, err
	}
	if applying {
		unlock, err := r.store.Lock(a.ctx)
		if err != nil {
			return nil, err
		}
		r.closers = append(r.closers, unlock)
	}
	return r.store.Load(a.ctx)
}

// gitCommit is the commit being applied, or "" outside a repository.
func gitCommit() string {
	if commit := os.Getenv("CI_COMMIT_SHA"); commit != "" {
		return commit
	}
	commit, _ := exec.Command("git", "rev-parse", "--verify", "--quiet", "HEAD").Output()
	return strings.TrimSpace(string(commit))
}
