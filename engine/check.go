package engine

import "context"

// HealthReader is a Session that can say what is up: routing sessions, ports, tunnels. It changes nothing, is called
// after Read, and reads in bulk. What the login may not read is a check that is NotCheckable, not an error.
type HealthReader interface {
	// Health covers whatever the objects describe.
	Health(ctx context.Context, objects []*Object) ([]Check, error)
	// AtRisk covers whatever the changes could disturb or bring up, other people's too, and nothing elsewhere.
	// It is called before the first write and after the last. It leaves out what the changes remove, shut or readdress.
	AtRisk(ctx context.Context, changes []*Change) ([]Check, error)
	// LookAgain reads some checks afresh, which may come from an earlier run. It leaves out those that are no longer meant to be up.
	LookAgain(ctx context.Context, checks []Check) ([]Check, error)
}

// Examiner is a Session that can check, without changing anything, that its controller is as converge assumes.
type Examiner interface {
	// Examine covers the login's rights, the release, and each assumption that a read can settle. A read that fails is a failed check.
	Examine(ctx context.Context) []Check
}

// Verdict is the result of a check.
type Verdict string

// What cannot be read is NotCheckable, never Pass.
const (
	Pass         Verdict = "pass"
	Fail         Verdict = "fail"
	NotCheckable Verdict = "not checkable"
)

// Check is one read-only look at a controller.
type Check struct {
	// Subject is the object that the check is about, which selectors pick it by. The engine fills in the controller.
	Subject
	// Name says what was looked at, such as "BGP session to 192.0.2.1 on node 101". An Examiner's holds no name or address.
	Name string `json:"name"`
	// Key lets LookAgain find the same thing. It is unique on the controller, and holds no secret.
	Key     string  `json:"key,omitempty"`
	Verdict Verdict `json:"verdict"`
	// Detail says what was seen, and Advice what to do about it.
	Detail string `json:"detail,omitempty"`
	Advice string `json:"advice,omitempty"`
	// Shareable is set if Detail holds no name, address or secret, and so may go into a bug report.
	Shareable bool `json:"-"`
	// Waived is the reason of the waiver that excuses a failure.
	Waived string `json:"waived,omitempty"`
}

// Fails reports whether the check fails its command.
func (c Check) Fails() bool { return c.Verdict == Fail && c.Waived == "" }

// Health says whether what the model describes is up. An object that the controller lacks is not.
func (r *Run) Health(ctx context.Context) (checks []Check, err error) {
	for _, c := range r.controllers {
		var own []Check
		for change := range c.scheduled {
			switch {
			case change.Action == Create && !change.Replace && c.draft.deleted[change.Object.Parent] == nil && (change.Object.Parent == "" || c.draft.Live[change.Object.Parent] != nil):
				own = append(own, Check{Subject: change.Subject(), Name: change.Noun() + " " + change.ID, Verdict: Fail, Detail: "it is not on the controller"})
			case change.Action == Verify && change.Kind != healthKind:
				own = append(own, Check{Subject: change.Subject(), Name: change.Noun() + " " + change.ID, Verdict: Fail, Detail: change.Reason})
			}
		}
		found := []Check{{Name: "state", Verdict: NotCheckable, Detail: "converge cannot read it on this controller"}}
		if reader, able := c.session.(HealthReader); able {
			if found, err = reader.Health(ctx, c.draft.Objects); err != nil {
				return nil, err
			}
		}
		checks = append(checks, c.draft.completed(append(own, found...))...)
	}
	return checks, nil
}

// completed gives checks their controller and their waivers, and strikes secrets from them.
func (d *Draft) completed(checks []Check) []Check {
	for i := range checks {
		check := &checks[i]
		check.Controller, check.Detail, check.Waived = d.part.Driver.Name(), d.Redact(check.Detail), ""
		for _, waiver := range d.options.Waivers {
			if waiver.excusesCheck(*check) {
				check.Waived = waiver.Reason
			}
		}
	}
	return checks
}
