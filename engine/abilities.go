package engine

import "context"

// What a controller can do beyond plan and apply is a small interface each, found by type assertion.

// Snapshotter is a Session that can keep a point to go back to.
type Snapshotter interface {
	Snapshot(ctx context.Context) (Snapshot, error)
}

// Snapshot is a saved state of a controller.
type Snapshot struct {
	Controller string `json:"controller"`
	Name       string `json:"name"`
	// Restore tells a person how to go back to it.
	Restore string `json:"restore"`
}

// Importer is a Session that can write what the controller has as a model. It changes nothing.
type Importer interface {
	// Import covers what the selectors pick, or everything if there are none.
	Import(ctx context.Context, only Selectors) (*Imported, error)
}

// Imported is a controller's configuration as the files of a model.
type Imported struct {
	// Files holds each file's YAML, by its name.
	Files map[string][]byte
	// Live is what was read, as Session.Read would return it.
	Live map[string]*Live
	// Covered lists the ids that the files must expand to.
	Covered []string
	// Secrets are the !env variables that the files use.
	Secrets []ImportedSecret
	// MayHoldSecrets lists the objects of which the controller does not say whether they have a secret.
	MayHoldSecrets []string
	// LeftOut says, a line for each, what no file could express.
	LeftOut []string
}

// ImportedSecret is a secret that the user must supply.
type ImportedSecret struct{ Variable, Path string }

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

// HealthReader is a Session that can say whether what a model describes is up. It changes nothing.
type HealthReader interface {
	// Health is called after Read, with some of the objects that it was given.
	Health(ctx context.Context, objects []*Object) ([]Check, error)
}

// Examiner is a Driver that can check, without changing anything, that its controller is as converge assumes.
type Examiner interface {
	// Examine reports a failure to connect as a failed check.
	Examine(ctx context.Context, options SessionOptions) []Check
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
	// Subject is the object that the check is about, or only the controller.
	Subject
	// Name says what was looked at, and is the same from run to run.
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	// Detail says what was seen, and Advice what to do about it.
	Detail string `json:"detail,omitempty"`
	Advice string `json:"advice,omitempty"`
}
