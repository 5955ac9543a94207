// Package engine plans and applies a model, for any controller.
//
// Three words recur. An Object is what the model asks for. A Live is what the
// controller has. A Record is what the ledger remembers converge owning.
//
// A run goes one way: Expand orders the drivers' objects into stages; Prepare reads
// each controller, compares, and has the driver schedule the changes as transactions;
// Run.Apply executes them in order.
package engine

import (
	"context"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/nacconverge/nacconverge/schema"
)

// Driver is one kind of controller. A value serves one run, so Expand may keep what
// its session will need. Expand is always called first, even if the model has nothing for it.
type Driver interface {
	// Name is the controller's name in plans, selectors and the ledger.
	Name() string
	// Stages lists the stages in running order.
	Stages() []string
	// Kind describes a kind of object, which may be known only from the ledger.
	Kind(name string) Kind
	// Expand turns the model into objects, offline.
	Expand(model *schema.Model) (Expansion, schema.Problems)
	// Configured reports whether the environment names a controller.
	Configured() bool
	// Connect logs in.
	Connect(ctx context.Context, options SessionOptions) (Session, error)
}

// Expansion is a driver's reading of the model.
type Expansion struct {
	Objects []*Object
	// ByID, if the driver has such an index of the objects already, spares the engine its own.
	ByID map[string]*Object
	// SwitchedOff lists each Object.Switch that the model turns off.
	SwitchedOff map[string]bool
	// LeftOut and FoundSound are for a PartialExpander. FoundSound is called if the objects have no problem at all.
	LeftOut    LeftOut
	FoundSound func()
}

// SessionOptions are the settings that reach a driver.
type SessionOptions struct {
	Log    hclog.Logger
	CAFile string
	// Settle is how long to wait for late faults.
	Settle time.Duration
	// Commit is the git commit being applied, if there is one. Finding it may run git.
	Commit func() string
	// Conceal registers a credential, to be struck from every error and note.
	Conceal func(secret string)
}

// Session is a logged-in controller. Only Apply and Snapshot may change it.
type Session interface {
	// Identity lists the controller's host, and then any fingerprints by which it can be told from another.
	Identity() []string
	// Read returns, by id, at least every live object that is wanted, referred to or
	// owned; and, for each owned object that is no longer wanted or must be replaced,
	// whatever lies below it or uses it. A failed, short or odd reply is an error.
	// Return schema.Problems for a model that this controller cannot take. Each call
	// starts a plan afresh: an apply ends by making a second one, which must be empty.
	Read(ctx context.Context, wanted Wanted) (map[string]*Live, error)
	// Schedule groups the draft's changes into transactions, in running order. It may
	// restage them and add pushes, commits and verifications, but must place every one.
	Schedule(ctx context.Context, draft *Draft) ([]Transaction, error)
	// Apply writes, activates and verifies one transaction, and tells the journal what
	// became of each change. Just before it deletes or overwrites, it reads again and
	// calls Journal.Recheck. An error halts the run, so release any lock first; a change
	// reported as failed, with no error, fails the run but halts nothing.
	// A change that is left as written may get its verdict in a later transaction.
	Apply(ctx context.Context, transaction Transaction, journal *Journal) error
	// Close logs out. Its context outlives a cancelled run.
	Close(ctx context.Context) error
}

// Wanted is what a run covers, after --only and skip.
type Wanted struct {
	Objects []*Object
	// Removed holds the owned objects that the model no longer has.
	Removed     map[string]*Record
	DriverState DriverState
	// Covers reports whether an object is among Objects.
	Covers func(id string) bool
	// Recorded reports whether the ledger has an object.
	Recorded func(id string) bool
	// RecordOf returns the ledger's entry for an object, or nil.
	RecordOf func(id string) *Record
	// Exclusive reports whether anything inside an object that the model lacks is removed, so that all of it must be read.
	Exclusive func(object *Object) bool
	// Undoing is set if the objects are those from before a run. Pushed then lists the devices that the run was to push to.
	Undoing bool
	Pushed  []string
	// Deletes picks the live objects that the plan would delete, to remove or to replace them.
	Deletes func(live map[string]*Live) map[string]bool
}

// Transaction is a set of changes that are written, activated and verified together:
// a stage's requests, an edit with its push, or a blueprint's writes with one commit.
type Transaction struct {
	// Name labels progress and errors.
	Name    string
	Changes []*Change
}
