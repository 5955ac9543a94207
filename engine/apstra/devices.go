package apstra

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
)

// health is what Apstra says of the devices that do not run the deployed configuration.
type health struct {
	api.Devices
	// failed and changed name the switches that rejected it, and those that were changed outside Apstra.
	failed, changed []string
}

// readHealth always reads twice, since nothing shows the list of changed devices to be whole.
func (b *blueprint) readHealth(ctx context.Context, status api.Status) (health, error) {
	troubles, err := confirmed(ctx, b.remote.Troubles, nil)
	h := health{Devices: status.Devices()}
	for _, trouble := range troubles {
		name := b.contents.Switches.NameOf(trouble.Serial)
		if trouble.Failed {
			h.failed = append(h.failed, name)
		} else {
			h.changed = append(h.changed, name)
		}
	}
	h.Failed = max(h.Failed, len(h.failed))
	return h, err
}

// fault says what a person has to put right, if anything.
func (h health) fault() string {
	var faults []string
	if h.Failed > 0 {
		faults = append(faults, fmt.Sprintf("the deployment failed on %d of the blueprint's devices%s; see its deployment status in Apstra",
			h.Failed, inBrackets(h.failed)))
	}
	if len(h.changed) > 0 {
		faults = append(faults, describeChanged(h.changed)+"; in Apstra, accept the changes or apply the full configuration")
	}
	return strings.Join(faults, "; also, ")
}

func describeChanged(switches []string) string {
	return "the configuration of some switches was changed outside Apstra" + inBrackets(switches)
}

func inBrackets(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return " (" + strings.Join(abridge(slices.Sorted(slices.Values(names))), ", ") + ")"
}

// checkConsoles refuses to commit over a change to a switch that the plan did not show.
func (t *transaction) checkConsoles(ctx context.Context, status api.Status) error {
	now, err := t.readHealth(ctx, status)
	unseen := slices.DeleteFunc(now.changed, func(name string) bool { return slices.Contains(t.health.changed, name) })
	if err != nil || len(unseen) == 0 {
		return err
	}
	return refusal("since the plan, %s, and a commit may overwrite that; run converge again", describeChanged(unseen))
}

// noteIdleSwitches keeps the last line from speaking for switches that Apstra does not give the blueprint's services.
func (b *blueprint) noteIdleSwitches(draft *engine.Draft) {
	idle := b.contents.Switches.Idle()
	if modes := b.status.Modes; modes != nil {
		idle = max(idle, modes.Ready+modes.Undeploy)
	}
	if !b.status.InService() {
		draft.Caveat("No switch of %s is in deploy mode, so only Apstra's blueprint was checked.", b.name)
	} else if idle > 0 {
		draft.Caveat("Deploy mode is off on %d of the devices of %s, so the model does not reach them.", idle, b.name)
	}
}
