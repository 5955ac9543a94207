package apstra

import "time"

// Options choose the simulated release, its pace, and one reading of each behaviour that no public source confirms.
// The zero value is a prompt Apstra 5.1.
type Options struct {
	// Version is the API version, such as "4.2.1.1".
	Version string
	// Machine tells one server from another. The controller id is made from it.
	Machine string

	// Delays count the requests that the simulator serves, so that tests do not depend on the machine's speed.

	// TaskDelay keeps each task pending, and its write unmade, for this many requests.
	TaskDelay int
	// TaskTime does the same for a length of time.
	TaskTime time.Duration
	// ReadLag hides a write from reads for this many requests. For as many again, the networks written read back
	// without VNI, subnets and gateways.
	ReadLag int
	// DeployDelay keeps a commit under way for this many requests, and its devices pending for as many again.
	DeployDelay int
	// MissingLists answers this many requests for the blueprint list with 404 first.
	MissingLists int

	// OmittedPolicy is what updating a zone without routing_policy_id does.
	OmittedPolicy OmittedPolicy
	// PlainReplies answers writes with their result even when a task was asked for.
	PlainReplies bool
	// ErrorsInSucceededTasks reports a refused write as a succeeded task that holds errors.
	ErrorsInSucceededTasks bool
	// TaskHistory, if positive, is how many tasks a blueprint lists.
	TaskHistory int
	// KeepReleasedValues leaves a VLAN or VNI as it is when an update omits it, rather than assigning a new one.
	KeepReleasedValues bool
	// KeepOmittedSVIs leaves SVI addresses as they are when an update omits them, rather than erasing them.
	KeepOmittedSVIs bool
	// EarlyGroups lists a resource group as soon as its zone exists, rather than once something needs it.
	EarlyGroups bool
	// DuplicateLabels accepts a second network or policy with a label that is in use.
	DuplicateLabels bool
	// CascadeDeletes deletes an object that is in use, and a zone's networks with it, rather than refusing.
	CascadeDeletes bool
	// AcceptStaleCommits commits all that is staged even when the request names an older version.
	AcceptStaleCommits bool
	// RevertRestoresVersion makes a revert set the staging version back to the deployed one, rather than advance it.
	RevertRestoresVersion bool
	// UndoneIsClean reports no uncommitted changes once later writes have undone the earlier ones.
	UndoneIsClean bool
	// NoLocks reports a blueprint as unlocked whatever is staged.
	NoLocks bool
	// CommitsKeepDeviations leaves what was changed at a switch's console when it takes a commit, rather than overwriting it.
	CommitsKeepDeviations bool
	// NoControllerID answers the request for the controller id with 404, as an older release may.
	NoControllerID bool
	// DropComments leaves the comment out of the URL that a task records.
	DropComments bool
	// OldOutcomes goes on showing the result of the commit before, and no work under way, until a commit is deployed.
	OldOutcomes bool
	// NoRevisions answers the request for revisions with 422, as for a blueprint that has no list of them.
	NoRevisions bool
	// NoOldLogin answers the deprecated /api/user/login with 404.
	NoOldLogin bool
	// NarrowRole refuses to list global tags and anomalies, as for a login without those rights.
	NarrowRole bool
	// KeepOmittedParts leaves, as orphans, the parts of a connectivity template that an import omits.
	KeepOmittedParts bool
	// HiddenPasswords exports every BGP password as null.
	HiddenPasswords bool
	// WholeConfigs gives a switch's whole configuration in place of a diff, as for a system that has none.
	WholeConfigs bool
	// CommitChecks is how far the server and its switches can check a commit.
	CommitChecks CommitChecks
}

// OmittedPolicy is one reading of a zone update that names no routing policy.
type OmittedPolicy int

// The readings of an omitted routing policy.
const (
	KeepPolicy OmittedPolicy = iota
	ResetPolicy
	RefuseOmittedPolicy
)

// CommitChecks is one level of support for checking a commit.
type CommitChecks int

// The levels: Junos switches, other switches, and a release without the request.
const (
	WorkingCommitChecks CommitChecks = iota
	UnsupportedCommitChecks
	NoCommitChecks
)
