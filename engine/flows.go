package engine

import (
	"context"
	"errors"
	"slices"
)

// FlowLister is a Session that can say who may talk to whom, once some changes are made.
type FlowLister interface {
	Flows(ctx context.Context, changes []*Change, query FlowQuery) ([]Access, error)
}

// FlowQuery narrows a listing of flows. A zero field passes everything.
type FlowQuery struct {
	From, To Selectors
	Protocol string
	Port     int
	// Live leaves out what the plan would change.
	Live bool
}

// Access is a flow, with what the fabric does to it.
type Access struct {
	// Verdict is permitted, denied, through a device, or unknown.
	Verdict string `json:"verdict"`
	Flow
}

// ThroughDevice is the note of a flow that a service graph takes.
const ThroughDevice = "through a device"

// AccessOf reads a flow that is compared with an empty fabric.
func AccessOf(flow Flow) Access {
	verdict := map[FlowChange]string{Gained: "permitted", Lost: "denied", Unknown: "unknown"}[flow.Change]
	if flow.Change = ""; flow.Note == ThroughDevice {
		verdict, flow.Note = ThroughDevice, ""
	}
	return Access{verdict, flow}
}

// Flows lists what the network allows once the plan is applied.
func (r *Run) Flows(ctx context.Context, query FlowQuery) ([]Access, error) {
	for _, c := range r.controllers {
		if lister, able := c.session.(FlowLister); able {
			changes := slices.DeleteFunc(slices.Clone(c.draft.Changes), func(*Change) bool { return query.Live })
			return lister.Flows(ctx, changes, query)
		}
	}
	return nil, errors.New("flows come from ACI's contracts, and the model has nothing for ACI")
}
