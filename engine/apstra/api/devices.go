package api

import (
	"context"
	"slices"
)

// Devices counts devices by how they took their configuration.
type Devices struct {
	Succeeded int `json:"num_succeeded"`
	Failed    int `json:"num_failed"`
	Pending   int `json:"num_pending"`
}

// Devices adds up every deployment group. Apstra counts deployed, drained and ready devices apart.
func (s Status) Devices() (all Devices) {
	for _, group := range s.Deployment {
		all = Devices{all.Succeeded + group.Succeeded, all.Failed + group.Failed, all.Pending + group.Pending}
	}
	return all
}

// DeployModes counts the devices in each mode.
type DeployModes struct{ Deploy, Drain, Ready, Undeploy int }

// InService reports whether any device is given the blueprint's zones and networks.
func (s Status) InService() bool {
	assigned := s.Deployment["service_config"] != Devices{} || s.Deployment["drain_config"] != Devices{}
	return assigned && (s.Modes == nil || s.Modes.Deploy+s.Modes.Drain > 0)
}

// Trouble is a device that does not run the deployed configuration.
type Trouble struct {
	Serial string
	// Failed says that it rejected the configuration. Otherwise it was changed outside Apstra.
	Failed bool
}

// Troubles lists the devices that failed or were changed outside Apstra. It leaves out their error messages, which
// can quote configuration and so hold secrets.
func (b Blueprint) Troubles(ctx context.Context) ([]Trouble, error) {
	type device struct {
		Serial string `json:"system_id"`
		State  string
	}
	var reply struct {
		Devices    []device `json:"device_status"`
		Mismatches []device `json:"config_mismatch"`
	}
	path := b.path("configuration")
	if err := b.client.get(ctx, path, &reply); err != nil {
		return nil, err
	}
	if reply.Devices == nil {
		return nil, incomplete(path)
	}
	var troubles []Trouble
	for _, d := range reply.Devices {
		if d.State == "failed" || d.State == "deviated" {
			troubles = append(troubles, Trouble{d.Serial, d.State == "failed"})
		}
	}
	for _, d := range reply.Mismatches {
		if !slices.ContainsFunc(troubles, func(t Trouble) bool { return t.Serial == d.Serial }) {
			troubles = append(troubles, Trouble{Serial: d.Serial})
		}
	}
	return troubles, nil
}
