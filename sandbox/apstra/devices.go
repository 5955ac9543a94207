package apstra

import (
	"cmp"
	"slices"
	"time"
)

// DeployMode says which configuration Apstra gives a switch.
type DeployMode string

// The deploy modes. A switch that is Unassigned has neither a mode nor a device, as while a blueprint is being designed.
const (
	Deploy     DeployMode = "deploy"
	Drain      DeployMode = "drain"
	Ready      DeployMode = "ready"
	Undeploy   DeployMode = "undeploy"
	Unassigned DeployMode = "unassigned"
)

// configType names the deployment group that counts a switch in this mode, if any does.
func (m DeployMode) configType() string {
	return map[DeployMode]string{Deploy: "service_config", Drain: "drain_config", Ready: "discovery2_config"}[m]
}

func (n *switchNode) mode() DeployMode { return cmp.Or(n.Mode, Deploy) }

func (n *switchNode) serial() string { return "SN" + n.ID[:8] }

// devices returns the physical switches, in the order of their labels.
func (b *blueprint) devices() []*switchNode {
	devices := slices.DeleteFunc(sortedValues(b.Switches), func(n *switchNode) bool { return len(n.Members) > 0 })
	slices.SortFunc(devices, func(x, y *switchNode) int { return cmp.Compare(x.Label, y.Label) })
	return devices
}

// deployment is how one switch took its configuration.
type deployment struct {
	device *switchNode
	state  string
}

func (b *blueprint) deployments() (deployments []deployment) {
	for _, device := range b.devices() {
		switch {
		case device.mode().configType() == "":
		case b.rollout != nil && b.rollout.deployed:
			deployments = append(deployments, deployment{device, "pending"})
		case len(deployments) < b.FailedDevices:
			deployments = append(deployments, deployment{device, "failed"})
		default:
			deployments = append(deployments, deployment{device, "succeeded"})
		}
	}
	return deployments
}

func (b *blueprint) deploymentStatus() map[string]map[string]int {
	groups := map[string]map[string]int{}
	for _, mode := range []DeployMode{Deploy, Drain, Ready} {
		groups[mode.configType()] = map[string]int{"num_succeeded": 0, "num_failed": 0, "num_pending": 0}
	}
	for _, d := range b.deployments() {
		groups[d.device.mode().configType()]["num_"+d.state]++
	}
	return groups
}

func (b *blueprint) deployModes() map[DeployMode]int {
	counts := map[DeployMode]int{Deploy: 0, Drain: 0, Ready: 0, Undeploy: 0}
	for _, device := range b.devices() {
		counts[device.mode()]++
	}
	delete(counts, Unassigned)
	return counts
}

func (s *Simulator) configuration(c *call) (any, error) {
	b, state := c.blueprint, "succeeded"
	var statuses, mismatches []object
	for _, d := range b.deployments() {
		serial := d.device.serial()
		statuses = append(statuses, object{"id": serial, "system_id": serial, "state": d.state, "config_type": d.device.mode().configType(), "error_message": ""})
		if d.state != "succeeded" {
			state = d.state
		}
		if since := d.device.Deviated; !since.IsZero() {
			mismatches = append(mismatches, object{"id": serial, "system_id": serial, "config_mismatched_since": since})
		}
	}
	return object{
		"id": b.ID, "state": state, "total_devices": len(statuses), "deployment_status": b.deploymentStatus(),
		"config_mismatch": listed(s, mismatches), "device_status": listed(s, statuses),
	}, nil
}

func (b *blueprint) endDeviations() {
	for _, node := range b.Switches {
		node.Deviated = time.Time{}
	}
}

// SetDeployMode puts the switches in a mode, as if committed long ago. Without labels it sets every switch.
func (h Blueprint) SetDeployMode(mode DeployMode, labels ...string) {
	h.with(func(b *blueprint) {
		for _, device := range b.devices() {
			if len(labels) == 0 || slices.Contains(labels, device.Label) {
				device.Mode = mode
			}
		}
	})
}

// FailDevices sets how many devices reject their configuration. They are the first by label.
func (h Blueprint) FailDevices(count int) { h.with(func(b *blueprint) { b.FailedDevices = count }) }

// ChangeAtConsole makes a switch's running configuration differ from the one that Apstra deployed.
func (h Blueprint) ChangeAtConsole(label string) {
	h.with(func(b *blueprint) { b.Switches[SwitchID(label)].Deviated = h.simulator.now() })
}

// HasConsoleChange reports whether a switch still has what was changed at its console.
func (h Blueprint) HasConsoleChange(label string) (has bool) {
	h.with(func(b *blueprint) { has = !b.Switches[SwitchID(label)].Deviated.IsZero() })
	return has
}

// UndoConsoleChanges gives every switch the deployed configuration back.
func (h Blueprint) UndoConsoleChanges() { h.with((*blueprint).endDeviations) }

// Serial returns the serial number that a switch has in any blueprint.
func Serial(label string) string { return (&switchNode{ID: SwitchID(label)}).serial() }
