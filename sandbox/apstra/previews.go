package apstra

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// render gives a switch's configuration, in outline. It holds secrets, as the real one does.
func (b *blueprint) render(d *Design, node *switchNode) (lines []string) {
	for _, n := range d.Networks {
		if n.isOn(b, node.ID) {
			lines = append(lines, fmt.Sprintf("set vlans %s vxlan vni %d", n.Label, valueOf(n.VNI)))
		}
	}
	ports := map[string]string{}
	for _, l := range d.Links {
		if l.Switch == node.ID {
			ports[cmp.Or(l.LAG, l.PortID)] = l.Port
			lines = append(lines, fmt.Sprintf("set interfaces %s speed %s", l.Port, l.Speed))
		}
	}
	for _, a := range d.Assignments {
		if ports[a.Point] == "" {
			continue
		}
		for _, p := range d.primitives(d.Parts[a.Template]) {
			if password := p.text("password"); password != "" {
				lines = append(lines, "set protocols bgp group external authentication-key "+password)
			}
		}
	}
	for _, configlet := range d.Configlets {
		for _, generator := range configlet.Content.Generators {
			text := generator["template_text"]
			for _, set := range d.PropertySets {
				for name, value := range set.Values {
					text = strings.ReplaceAll(text, "{{ "+name+" }}", fmt.Sprint(value))
				}
			}
			if strings.Contains(configlet.Condition, `"`+node.Role+`"`) || strings.Contains(configlet.Condition, `"`+node.Label+`"`) {
				lines = append(lines, strings.Split(text, "\n")...)
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func (s *Simulator) incrementalConfig(c *call) (any, error) {
	b := c.blueprint
	node, err := find(c, b.Switches)
	if err != nil {
		return nil, err
	}
	if node.mode() == Unassigned {
		return nil, invalid("id", "No device is assigned")
	}
	before, after := b.render(b.Deployed, node), b.render(s.visible(b), node)
	if s.options.WholeConfigs {
		return object{"config": strings.Join(after, "\n"), "supports_diff_config": false}, nil
	}
	var diff []string
	mark := func(sign string, lines, others []string) {
		for _, line := range lines {
			if _, shared := slices.BinarySearch(others, line); !shared {
				diff = append(diff, sign+line)
			}
		}
	}
	mark("- ", before, after)
	mark("+ ", after, before)
	return object{"config": strings.Join(diff, "\n"), "supports_diff_config": true}, nil
}

// commitCheck is the latest check. Until it is due, the result is pending, or else still that of the one before.
type commitCheck struct {
	version, due int
	failure      string
	earlier      *commitCheck
}

func (s *Simulator) startCommitCheck(c *call) (any, error) {
	if s.options.CommitChecks == NoCommitChecks {
		return nil, notFound("%s not found", c.URL.Path)
	}
	b := c.blueprint
	s.newTask(c).Status = "succeeded" // whether it leaves one is unconfirmed
	b.check = &commitCheck{s.visible(b).Version, s.clock + s.options.DeployDelay, b.failsCheck, b.check}
	return nil, nil
}

func (s *Simulator) commitCheckResult(c *call) (any, error) {
	b := c.blueprint
	if s.options.CommitChecks == NoCommitChecks {
		return nil, notFound("%s not found", c.URL.Path)
	}
	check, state, validity := b.check, "success", "fresh"
	switch {
	case check == nil:
		return object{"blueprint": object{"state": "empty", "validity": "unknown"}, "systems": object{}}, nil
	case s.clock < check.due && check.earlier != nil:
		check, validity = check.earlier, "stale"
	case s.clock < check.due:
		state = "pending"
	case s.options.CommitChecks == UnsupportedCommitChecks:
		state = "unsupported"
	}
	if state == "success" && check.failure != "" {
		state = "failure"
	}
	systems := object{}
	for _, leaf := range b.leaves() {
		systems[leaf.serial()] = object{"state": state, "validity": validity, "blueprint_version": check.version, "error": check.failure}
	}
	return object{"blueprint": object{"state": state, "validity": validity, "blueprint_version": check.version}, "systems": systems}, nil
}

// FailCommitChecks makes every leaf reject the staged configuration with this message, until it is called with an empty one.
func (h Blueprint) FailCommitChecks(message string) {
	h.with(func(b *blueprint) { b.failsCheck = message })
}
