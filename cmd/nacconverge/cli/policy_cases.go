package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/ledger"
	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/plugins"
	"github.com/nacconverge/nacconverge/sandbox"
	"github.com/nacconverge/nacconverge/schema"
)

type policyTestCommand struct {
	Dir string `arg:"" help:"A policy's folder, a folder of policies, or a shipped policy's name."`
	hostFlags
}

func (c *policyTestCommand) Run(a *app) error {
	host := c.host(a)
	host.Debug = redacting{a}
	sources, err := host.Find(c.Dir)
	if err != nil {
		return err
	}
	total, failed := 0, 0
	for _, source := range sources {
		cases, err := source.Cases()
		if err != nil {
			return err
		}
		policy, err := host.Build(a.ctx, source)
		if err != nil {
			return err
		}
		for _, testCase := range cases {
			testCase.File = filepath.Join(cmp.Or(source.Dir, source.Path), testCase.File)
			differences, err := runCase(a, host, policy, testCase)
			if a.ctx.Err() != nil {
				return a.ctx.Err()
			}
			if total++; !showOutcome(a, testCase.File, differences, err) {
				failed++
			}
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %s failed", failed, engine.Count(total, "case"))
	}
	_, err = fmt.Fprintf(a.stdout, "%s passed.\n", engine.Count(total, "case"))
	return err
}

func showOutcome(a *app, file string, differences []string, err error) (passed bool) {
	if err != nil {
		differences = strings.Split(a.redactor.Redact(err.Error()), "\n")
	}
	outcome := "ok  "
	if len(differences) > 0 {
		outcome = "FAIL"
	}
	fmt.Fprintln(a.stdout, outcome, report.Plain(file))
	for _, line := range differences {
		fmt.Fprintln(a.stdout, "    ", report.Plain(line))
	}
	return len(differences) == 0
}

// runCase returns how the policy's findings differ from the case's.
func runCase(a *app, host plugins.Host, policy *plugins.Policy, c plugins.Case) (_ []string, err error) {
	if policy, err = policy.WithParams(c.Params); err != nil {
		return nil, err
	}
	only := []*plugins.Policy{policy}
	j := &judge{listed: only, policies: only, now: func() time.Time { return c.Now }}
	j.runner = host.Start(a.ctx, j.policies)
	defer j.close()

	r, err := newRehearsal(a, c.File)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.close()) }()
	if err := r.apply(c.Before, convergeLedger); err != nil {
		return nil, fmt.Errorf("before: %w", err)
	}
	if err := r.apply(c.HandEdits, strangersLedger); err != nil {
		return nil, fmt.Errorf("hand_edits: %w", err)
	}
	run, err := r.plan(c.Model, convergeLedger)
	if err != nil {
		return nil, err
	}
	defer run.Close(a.ctx)

	if err := j.checkNames(run.Graph); err != nil {
		return nil, err
	}
	findings, err := j.run(a, run.Graph, run.Plan)
	places := newLocator(run.Graph, run.Plan)
	for i, finding := range findings {
		shown, _ := places.locate(finding)
		findings[i].Path = shown.Path
	}
	return c.Compare(findings), err
}

// To converge, what is applied with another ledger is someone else's doing.
const (
	convergeLedger  = "converge.json"
	strangersLedger = "stranger.json"
)

// rehearsal is one case's simulators and ledgers, all thrown away afterwards.
type rehearsal struct {
	*simulation
	app        *app
	caseFile   string
	scratch    string
	simulators map[string]sandbox.Simulator
}

func newRehearsal(a *app, caseFile string) (*rehearsal, error) {
	quiet := *a
	quiet.stderr = report.Terminal{Writer: io.Discard}
	s, err := newSimulation()
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "converge-case-")
	if err != nil {
		return nil, errors.Join(err, s.close())
	}
	s.closers = append(s.closers, func() error { return os.RemoveAll(scratch) })
	return &rehearsal{s, &quiet, caseFile, scratch, map[string]sandbox.Simulator{}}, nil
}

func (r *rehearsal) store(name string) ledger.Store {
	return ledger.File(filepath.Join(r.scratch, name))
}

func (r *rehearsal) apply(model, ledgerName string) error {
	if model == "" {
		return nil
	}
	run, err := r.plan(model, ledgerName)
	if err != nil {
		return err
	}
	defer run.Close(r.app.ctx)
	everything, err := engine.ParseSelector("all")
	if err != nil {
		return err
	}
	run.Plan.Allow(engine.Selectors{everything})
	_, err = run.Apply(r.app.ctx, engine.ApplyOptions{Ledger: r.store(ledgerName), Observer: report.Progress{To: r.app.stderr}})
	return err
}

func (r *rehearsal) plan(model, ledgerName string) (_ *engine.Run, err error) {
	file := filepath.Join(r.scratch, "model.yaml")
	defer func() {
		// The model's lines are the case's, so only the file's name needs putting right.
		if problems, ok := errors.AsType[schema.Problems](err); ok {
			err = errors.New(strings.ReplaceAll(problems.Error(), file, r.caseFile))
		}
	}()
	if err := os.WriteFile(file, []byte(model), 0o600); err != nil {
		return nil, err
	}
	w := &workspace{paths: []string{file}, chosen: true, env: r.env}
	if err := w.readModel(false); err != nil {
		return nil, err
	}
	if err := r.provide(w.graph); err != nil {
		return nil, err
	}
	owned, err := r.store(ledgerName).Load(r.app.ctx)
	if err != nil {
		return nil, err
	}
	flags := runFlags{CAFile: r.caFile}
	return engine.Prepare(r.app.ctx, w.graph, owned, flags.options(r.app, w, engine.SessionOptions{}))
}

// provide starts and stocks the simulators that the graph needs.
func (r *rehearsal) provide(graph *engine.Graph) error {
	for i, c := range controllers() {
		if len(graph.Parts[i].Objects) == 0 {
			continue
		}
		if r.simulators[c.name] == nil {
			r.simulators[c.name] = c.simulator()
			if err := r.serve(c, r.simulators[c.name], sandbox.Options{}); err != nil {
				return err
			}
		}
		if _, err := stock(r.app, c, r.simulators[c.name], graph, graph.Parts[i]); err != nil {
			return err
		}
	}
	return nil
}
