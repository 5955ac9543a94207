package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/plugins"
	"github.com/nacconverge/nacconverge/schema"
)

type policyFlags struct {
	Policy []string `placeholder:"PATH" sep:"none" help:"A policy to run: a .wasm file, a source folder, a folder of policies, or a shipped policy's name. Repeatable."`
	hostFlags
}

// judge runs the policies of one command.
type judge struct {
	// listed has every policy, and policies those that run in this command.
	listed, policies []*plugins.Policy
	// sources has the lines of converge.yaml that list them, by their origin.
	sources map[string]schema.Pos
	runner  *plugins.Runner
	waivers []engine.Waiver
	now     func() time.Time
}

// startPolicies loads the policies, which then compile while the model and the controllers are read.
func (f *policyFlags) startPolicies(a *app, settings engine.Settings, modelOnly bool) (*judge, error) {
	host := f.host(a)
	var specs []plugins.Spec
	sources := map[string]schema.Pos{}
	for _, setting := range settings.Policies {
		spec, err := specOf(setting, host.ShippedNames())
		if err != nil {
			return nil, err
		}
		specs, sources[spec.Origin] = append(specs, spec), setting.Source
	}
	for _, path := range f.Policy {
		specs = append(specs, plugins.Spec{Path: path})
	}
	loaded, err := host.Load(a.ctx, specs)
	if err != nil {
		return nil, err
	}
	running := slices.DeleteFunc(slices.Clone(loaded), func(policy *plugins.Policy) bool {
		waits := modelOnly && policy.Needs(plugins.InputPlan)
		if waits {
			fmt.Fprintf(a.stderr, "Policy %s needs the plan, so it runs in plan and apply.\n", policy.Name)
		}
		return waits
	})
	return &judge{listed: loaded, policies: running, sources: sources, runner: host.Start(a.ctx, running), waivers: settings.Waivers, now: time.Now}, nil
}

// specOf reads a path as relative to converge.yaml, unless nothing is there and a shipped policy has that name.
func specOf(setting engine.PolicySetting, shipped []string) (plugins.Spec, error) {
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
func (j *judge) check(a *app, graph *engine.Graph, plan *engine.Plan) error {
	if err := j.checkNames(graph); err != nil || len(j.policies) == 0 {
		return err
	}
	plan.Policies, plan.Findings = nil, []engine.Finding{}
	findings, err := j.run(a, graph, plan)
	if err != nil {
		return err
	}
	for _, policy := range j.policies {
		plan.Policies = append(plan.Policies, policy.Name)
	}
	places := newLocator(graph, plan)
	for _, finding := range findings {
		shown, subject := places.locate(finding)
		for _, waiver := range j.waivers {
			if !finding.Failed && waiver.Policy == finding.Policy && waiver.Excuses(subject) {
				shown.Waived = waiver.Reason
			}
		}
		plan.Findings = append(plan.Findings, shown)
	}
	return nil
}

// run encodes only the inputs that some policy needs.
func (j *judge) run(a *app, graph *engine.Graph, plan *engine.Plan) ([]plugins.Finding, error) {
	encode := func(input string, value any) ([]byte, error) {
		if !slices.ContainsFunc(j.policies, func(policy *plugins.Policy) bool { return policy.Needs(input) }) {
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
	return j.runner.Run(a.ctx, plugins.Input{Model: model, Plan: steps, Now: j.now(), Check: check})
}

func (j *judge) close() { j.runner.Close() }
