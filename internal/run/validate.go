package run

import "github.com/nacconverge/nacconverge/engine"

// Validate checks a model offline, with the policies that need no plan. It returns their findings and the model's
// warnings as a plan with no changes, even with an error. The graph is nil if the model is invalid.
func Validate(p *Process, model ModelOptions, policy PolicyOptions) (*engine.Graph, *engine.Plan, error) {
	verdict := &engine.Plan{}
	w, err := model.ReadSettings()
	if err != nil {
		return nil, verdict, err
	}
	policies, err := policy.startPolicies(p, w.settings, true)
	if err != nil {
		return nil, verdict, err
	}
	defer policies.Close()
	if err := w.ReadModel(model.NonStrict); err != nil {
		return nil, verdict, err
	}
	verdict.Warnings = append(w.Graph.NearNames(), w.Graph.Warnings...).Warnings()
	return w.Graph, verdict, policies.check(p, w.Graph, verdict)
}
