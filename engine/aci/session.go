package aci

import (
	"context"
	"sync"
	"time"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
)

// session is one run against one fabric.
type session struct {
	*objects
	client  *api.Client
	settle  time.Duration
	conceal func(string)

	// live and faults are the fabric as the plan found it.
	live       map[string]*engine.Live
	faults     map[string]fault
	rootFaults map[string][]fault
	// recorded reports whether the ledger has an object.
	recorded func(id string) bool
	// spelling maps the plain form of a DN that holds an address to the model's own.
	spelling map[string]string
	// tolerated lists, for each verification still owed, the faults that were there before its write.
	tolerated map[*engine.Change][]string
	noted     map[string]bool

	mu sync.Mutex
	// plainByID maps a disguised id to its DN.
	plainByID map[string]string
	// unknown holds the classes that this APIC release lacks.
	unknown map[string]bool
}

// Connect implements engine.Driver.
func (d *Driver) Connect(ctx context.Context, options engine.SessionOptions) (engine.Session, error) {
	client, err := api.Connect(ctx, d.env, api.Options{CAFile: options.CAFile, Log: options.Log, Conceal: options.Conceal})
	if err != nil {
		return nil, err
	}
	return &session{
		objects: d.objects, client: client, settle: options.Settle, conceal: options.Conceal,
		spelling:  map[string]string{},
		tolerated: map[*engine.Change][]string{}, noted: map[string]bool{},
		plainByID: map[string]string{}, unknown: map[string]bool{},
	}, nil
}

func (s *session) Identity() []string { return s.client.Identity() }

func (s *session) Close(context.Context) error {
	s.client.Close()
	return nil
}
