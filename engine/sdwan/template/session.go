// Package template manages Manager's templates and policies, and the routers that use them. It keeps
// a catalog of the stored documents, schedules their changes in rounds, pushes each edit to every
// device that it affects, and verifies each device.
package template

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/secret"
)

// Options are a session's settings.
type Options struct {
	// Deep, Rollout and IgnoreLines are the driver's options of those names.
	Deep        bool
	Rollout     Rollout
	IgnoreLines []*regexp.Regexp
	// Conceal is given each value that Manager's templates show to be secret.
	Conceal func(secret string)
	// Secrets knows the model's. It is called late, once those values are known.
	Secrets func() *secret.Redactor
}

// Session reads, schedules and applies templates and policies on one Manager.
type Session struct {
	client  *api.Client
	options Options
	set     *document.Set
	// compared holds, by chassis id, the fingerprint at which this run has seen a device's configurations match.
	compared map[string]string
	// shared holds the lines that some preview and its copy both have.
	shared map[string]bool
	mu     sync.Mutex // guards shared and before

	reading
}

// NewSession returns a session for the documents and routers of a model. It makes no request.
func NewSession(client *api.Client, set *document.Set, options Options) *Session {
	return &Session{client: client, options: options, set: set, compared: map[string]string{}, shared: map[string]bool{}}
}

// reading is what one plan knows of Manager. Each Read starts another.
type reading struct {
	readSet readSet
	catalog *catalog
	// known holds each document as the plan found it, or as this run has written it.
	known   map[string]*stored
	devices api.Inventory
	inputs  map[*api.Device]*input // the variables that Manager last had for a device
	wanted  map[string]*engine.Object
	removed map[string]*engine.Record
	// undoing is set if the objects were kept from Manager itself, and have no lines in a model.
	undoing bool

	draft  *engine.Draft
	states map[string]deviceState // by chassis id
	// before counts the lines of each device's preview ahead of its first push.
	before map[*api.Device]map[string]int
	steps  map[*engine.Change]step // by the first change of their transaction
	pushed []*api.Device           // those that the plan pushes to
	// interrupted is set until the tasks that an earlier run may have left running have ended.
	interrupted bool
	// waited is set if there was such a task.
	waited bool
	// leftOpen is the edit that an earlier run opened and never saw closed.
	leftOpen *editState
}

// step carries out one transaction.
type step func(context.Context, *engine.Journal) error

// Apply carries out one of the transactions that Schedule returned.
func (s *Session) Apply(ctx context.Context, transaction engine.Transaction, journal *engine.Journal) (err error) {
	if s.interrupted {
		if s.waited, err = s.client.AwaitOthers(ctx); err != nil {
			return fmt.Errorf("waiting for an earlier run's task: %w", err)
		}
		s.interrupted = false
	}
	err = s.steps[transaction.Changes[0]](ctx, journal)
	if s.waited && isMoved(err) {
		// What moved is most likely that task's work, not someone else's, so this is a failure and no refusal.
		return errors.New("an earlier run's task has only just ended: " + err.Error())
	}
	return err
}

// Devices is the inventory as last read.
func (s *Session) Devices() api.Inventory { return s.devices }

func (s *Session) refreshDevices(ctx context.Context, devices []*api.Device) error {
	return s.client.RefreshInventory(ctx, s.devices, devices)
}
