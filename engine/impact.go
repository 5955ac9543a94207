package engine

import "context"

// ImpactAnalyser is a Session that can say whom a plan affects. It is asked only if the plan has changes.
type ImpactAnalyser interface {
	// Impact is called after Schedule. It may add guards and problems to the draft.
	Impact(ctx context.Context, draft *Draft) (Impact, error)
}

// Impact is whom a plan affects.
type Impact struct {
	Flows []Flow `json:"flows"`
}

// FlowChange is what a plan does to a flow.
type FlowChange string

// A flow is Unknown if the analysis cannot tell.
const (
	Lost    FlowChange = "lost"
	Gained  FlowChange = "gained"
	Unknown FlowChange = "unknown"
)

// Flow is traffic that one group opens to another.
type Flow struct {
	Change   FlowChange `json:"change"`
	From     string     `json:"from"`
	To       string     `json:"to"`
	Protocol string     `json:"protocol"`
	Ports    string     `json:"ports"`
}

func (p *Plan) addImpact(impact *Impact) {
	if impact == nil {
		return
	}
	if p.Impact == nil {
		p.Impact = &Impact{Flows: []Flow{}}
	}
	p.Impact.Flows = append(p.Impact.Flows, impact.Flows...)
}

func (c *controller) analyseImpact(ctx context.Context) error {
	analyser, able := c.session.(ImpactAnalyser)
	if !able || len(c.transactions) == 0 {
		return nil
	}
	impact, err := analyser.Impact(ctx, c.draft)
	c.impact = &impact
	return c.draft.keepProblems(err)
}
