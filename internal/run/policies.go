package run

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/plugins"
	"github.com/nacconverge/nacconverge/policies"
	"github.com/nacconverge/nacconverge/schema"
)

// PolicyOptions name the policies to run, besides those of the settings.
type PolicyOptions struct {
	Policy []string
	HostOptions
}

// HostOptions say how policies are built and run.
type HostOptions struct {
	PolicyTimeout time.Duration
}

// Host knows the shipped policies.
func (o HostOptions) Host(p *Process) plugins.Host {
	host := plugins.Host{Shipped: policies.Source, CacheDir: p.cacheDir, Timeout: o.PolicyTimeout, Progress: p.Progress}
	if p.Log.IsDebug() {
		host.Debug = p.Progress
	}
	return host
}

// PolicyRunner runs the policies of one command.
type PolicyRunner struct {
	// listed has every policy, and running those that run in this command.
	listed, running []*plugins.Policy
	// sources has the lines of converge.yaml that list them, by their origin.
	sources map[string]schema.Pos
	runner  *plugins.Runner
	waivers []engine.Waiver
	now     func() time.Time
}

// startPolicies loads the policies, which then compile while the model and the controllers are read.
func (o PolicyOptions) startPolicies(p *Process, settings Settings, modelOnly bool) (*PolicyRunner, error) {
	host := o.Host(p)
	var specs []plugins.Spec
	sources := map[string]schema.Pos{}
	for _, setting := range settings.Policies {
		spec, err := specOf(setting, host.ShippedNames())
		if err != nil {
			return nil, err
		}
		specs, sources[spec.Origin] = append(specs, spec), setting.Source
	}
	for _, path := range o.Policy {
		specs = append(specs, plugins.Spec{Path: path})
	}
	loaded, err := host.Load(p.Context, specs)
	if err != nil {
		return nil, err
	}
	running := slices.DeleteFunc(slices.Clone(loaded), func(policy *plugins.Policy) bool {
		waits := modelOnly && policy.Needs(plugins.InputPlan)
		if waits {
			fmt.Fprintf(p.Progress, "Policy %s needs the plan, so it runs in plan and apply.\n", policy.Name)
		}
		return waits
	})
	return &PolicyRunner{listed: loaded, running: running, sources: sources, runner: host.Start(p.Context, running), waivers: settings.Waivers, now: time.Now}, nil
}

// specOf reads a path as relative to converge.yaml, unless nothing is there and a shipped policy has that name.
func specOf(setting PolicySetting, shipped []string) (plugins.Spec, error) {
	spec := plugins.Spec{Path: setting.Path, SHA256: setting.SHA256, Origin: setting.Source.String()}
	if !filepath.IsAbs(spec.Path) {
		beside := filepath.Join(setting.Folder, spec.Path)
		if _, err := os.Stat(beside); err == nil || !slices.Contains(shipped, spec.Path) {
			spec.Path = beside
		}
	}
	if setting.Params == nil {
		return spec, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(setting.Params))
	decoder.UseNumber()
	if decoder.Decode(&spec.Params) != nil {
		return spec, fmt.Errorf("%s: params must be a map of names to values", setting.Source)
	}
	return spec, nil
}

// check fills in the plan's Policies and Findings.
func (r *PolicyRunner) check(p *Process, graph *engine.Graph, plan *engine.Plan) error {
	if err := r.checkNames(graph); err != nil || len(r.running) == 0 {
		return err
	}
	plan.Policies, plan.Findings = nil, []engine.Finding{}
	findings, err := r.run(p, graph, plan)
	if err != nil {
		return err
	}
	for _, policy := range r.running {
		plan.Policies = append(plan.Policies, policy.Name)
	}
	places := sync.OnceValue(func() *locator { return newLocator(graph.Whole(), plan) })
	for _, finding := range findings {
		shown, subject := places().locate(finding)
		for _, waiver := range r.waivers {
			if !finding.Failed && waiver.Policy == finding.Policy && waiver.Excuses(subject) {
				shown.Waived = waiver.Reason
			}
		}
		plan.Findings = append(plan.Findings, shown)
	}
	return nil
}

// run encodes only the inputs that some policy needs.
func (r *PolicyRunner) run(p *Process, graph *engine.Graph, plan *engine.Plan) ([]plugins.Finding, error) {
	encode := func(input string, value any) ([]byte, error) {
		if !slices.ContainsFunc(r.running, func(policy *plugins.Policy) bool { return policy.Needs(input) }) {
			return nil, nil
		}
		return json.Marshal(value)
	}
	model, modelErr := encode(plugins.InputModel, graph.Model)
	steps, planErr := encode(plugins.InputPlan, plan)
	if err := errors.Join(modelErr, planErr); err != nil {
		return nil, err
	}
	check := func(name plugins.Name) error { return checkName(graph, name) }
	return r.runner.Run(p.Context, plugins.Input{Model: model, Plan: steps, Now: r.now(), Check: check})
}

// Close stops the policies.
func (r *PolicyRunner) Close() { r.runner.Close() }

// StartPolicy starts one policy that sees a fixed time, for a test case.
func StartPolicy(p *Process, host plugins.Host, policy *plugins.Policy, now time.Time) *PolicyRunner {
	only := []*plugins.Policy{policy}
	return &PolicyRunner{listed: only, running: only, runner: host.Start(p.Context, only), now: func() time.Time { return now }}
}

// Findings returns what the policies say of a plan, with each path as the model spells it.
func (r *PolicyRunner) Findings(p *Process, graph *engine.Graph, plan *engine.Plan) ([]plugins.Finding, error) {
	if err := r.checkNames(graph); err != nil {
		return nil, err
	}
	findings, err := r.run(p, graph, plan)
	places := newLocator(graph, plan)
	for i, finding := range findings {
		shown, _ := places.locate(finding)
		findings[i].Path = shown.Path
	}
	return findings, err
}
