package engine

import (
	"context"

	"github.com/nacconverge/nacconverge/schema"
)

// ImpactAnalyser is a Session that can say whom a plan affects. It is asked only if the plan has changes.
type ImpactAnalyser interface {
	// Impact is called after Schedule. It may add guards and problems to the draft.
	Impact(ctx context.Context, draft *Draft) (Impact, error)
}

// Impact is whom a plan affects.
type Impact struct {
	// Flows is the exact difference in what ACI's contracts allow.
	Flows []Flow `json:"flows"`
	// Groups has the flows' ends, and all the groups of a VRF whose vzAny is one.
	Groups []Group `json:"groups,omitempty"`
	// Sites are the SD-WAN sites that get a push. Networks and Switches are those that an Apstra commit reaches.
	Sites    []string `json:"sites,omitempty"`
	Networks []string `json:"networks,omitempty"`
	Switches []string `json:"switches,omitempty"`
}

// Group is an EPG, an ESG or an external EPG.
type Group struct {
	ID string `json:"id"`
	// Name is short, as in shop/web. Path is where a model has the group, or would.
	Name string `json:"name"`
	Path string `json:"path"`
	// Any has the vzAny of the group's VRF, and of its former VRF if it moves.
	Any       []string `json:"any"`
	Endpoints int      `json:"endpoints"`
	External  bool     `json:"external,omitempty"`
}

// FlowChange is what a plan does to a flow.
type FlowChange string

// A flow is Unknown if the analysis cannot tell.
const (
	Lost    FlowChange = "lost"
	Gained  FlowChange = "gained"
	Unknown FlowChange = "unknown"
)

// Ends are who opens a connection, and to whom. Each is a group's DN, or a VRF's vzAny for all of its groups.
type Ends struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Flow is traffic that one group opens to another.
type Flow struct {
	Change FlowChange `json:"change,omitempty"`
	Ends
	// Protocol is a name such as tcp, or any. It is other for all that no further flow between the same ends names.
	Protocol string `json:"protocol"`
	// Ports are the destination's: 443, 8000-8080 or any.
	Ports string `json:"ports"`
	// Except lists the pairs that a flow between many groups does not hold for.
	Except []Ends `json:"except,omitempty"`
	// Note says that the flow goes through a device, or why it is unknown.
	Note string `json:"note,omitempty"`
	// Rule is the contract or setting that decides it.
	Rule string `json:"rule,omitempty"`

	// FromName and ToName are short, as in shop/web, and Endpoints counts those at both ends.
	FromName  string `json:"from_name"`
	ToName    string `json:"to_name"`
	Endpoints int    `json:"endpoints"`
	// Cause is the id of the change behind the flow, and Path and Source are its place in the model. A removal has no line.
	Cause  string     `json:"cause,omitempty"`
	Path   string     `json:"path,omitempty"`
	Source schema.Pos `json:"source,omitzero"`
}

func (p *Plan) addImpact(impact *Impact) {
	if impact == nil {
		return
	}
	if p.Impact == nil {
		p.Impact = &Impact{Flows: []Flow{}}
	}
	all := p.Impact
	all.Flows, all.Groups, all.Sites = append(all.Flows, impact.Flows...), append(all.Groups, impact.Groups...), append(all.Sites, impact.Sites...)
	all.Networks, all.Switches = append(all.Networks, impact.Networks...), append(all.Switches, impact.Switches...)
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
