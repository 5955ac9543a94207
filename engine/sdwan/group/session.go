// Package group manages Manager's configuration, policy and topology groups, the profiles and features that they are
// made of, and their routers. A write changes no router, so it stores all of a run's edits first. Then it deploys
// to every router of every group that an edit reaches, and verifies each one.
package group

import (
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// Session reads, schedules and applies groups on one Manager.
type Session struct {
	client  *api.Client
	options fleet.Options
	model   *document.Groups
	// compared holds the fingerprint at which this run has seen a seat's configurations match.
	compared map[seatKey]string
	// noPreview is set once Manager has turned out to lack that call.
	noPreview bool
	// hasPlanned is set after the first plan. Later ones need not be deep again.
	hasPlanned bool
	// hasLabels reports whether Manager keeps the role of a router.
	hasLabels func() bool

	reading
}

// NewSession returns a session for the groups of a model. It makes no request.
func NewSession(client *api.Client, model *document.Groups, options fleet.Options) *Session {
	s := &Session{client: client, options: options, model: model, compared: map[seatKey]string{}}
	s.hasLabels = sync.OnceValue(func() bool { return document.HasLabels(s.release()) })
	return s
}

// reading is what one plan knows of Manager. Each Read starts another.
type reading struct {
	fleet   *fleet.Fleet
	catalog *catalog
	groups  map[string]*group
	seats   map[seatKey]*seat
	tags    map[string]api.Tag

	wanted   map[string]*engine.Object
	removed  map[string]*engine.Record
	recordOf func(id string) *engine.Record
	undoing  bool
	// kinds holds those of the wanted and removed objects, and named the ids of those and of what they refer to.
	kinds, named map[string]bool
	// everything is set if all that Manager has is read, with its contents.
	everything bool
	// hidesSettings is set if the login may read all that but the cloud provider settings.
	hidesSettings bool

	draft  *engine.Draft
	states map[seatKey]seatState
	quirks quirks
	// resent holds the seats whose unchanged variables had to be sent along with those of others.
	resent map[seatKey]bool
	// known holds the version of each feature and group as the plan found it, or as this run has written it.
	known map[string]string
	// planned holds the nodes as the plan found them, and touched the keys of those whose stamps this run's writes to others may have moved.
	planned   map[string]*node
	plannedIn map[string][]*node // by holder
	touched   map[string]bool
}

// Has reports whether a router is in a configuration group, as last read.
func (s *Session) Has(router string) bool {
	return s.seats[seatKey{document.ConfigurationGroup, router}] != nil
}

func (s *Session) release() string { return s.client.Server().Release }

// covers reports whether the run compares an object.
func (s *Session) covers(id string) bool { return s.wanted[id] != nil || s.removed[id] != nil }
