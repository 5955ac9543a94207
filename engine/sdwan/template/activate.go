package template

import (
	"context"
	"errors"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

// activate pushes a centralized policy, or its absence, to all controllers.
func (p *pusher) activate(ctx context.Context, controllers []*api.Device) (api.Failures, error) {
	// An edit of the active policy holds the lock, so no other can be activated.
	if !p.editIsOpen() {
		if err := p.recheckActivation(ctx); err != nil {
			return nil, err
		}
	}
	cause := p.round.cause
	key, edited := cause.Key, false
	switch {
	case cause.Action == engine.Delete:
		key = cause.Live.Uses[0]
		if p.catalog.activePolicy() == nil {
			return nil, nil // An interrupted run's task, or someone else, has done it since the plan was made.
		}
	case cause.Kind == document.ActivationKind:
		key = policyOf(cause.Object)
	case p.editIsOpen():
		edited = true
	}
	uuid, exists := p.catalog.uuidOf(key)
	if !exists {
		return nil, engine.Moved(key + " has been deleted")
	}
	if cause.Action == engine.Delete {
		return p.client.Deactivate(ctx, uuid, controllers)
	}
	return p.client.Activate(ctx, uuid, edited, controllers)
}

// policyOf is the key of the centralized policy that the model activates.
func policyOf(activation *engine.Object) string {
	return keyOf(document.CentralizedPolicy, activation.Attributes.Get(document.PolicyAttribute))
}

// confirmActivation checks that the model's policy is the active one, or that none is if activation is nil.
func (s *Session) confirmActivation(ctx context.Context, activation *engine.Object) error {
	return api.RereadIfShort(func() (bool, error) {
		_, err := s.catalog.list(ctx, []string{api.CentralizedPolicies})
		active := s.catalog.where((*stored).IsActive)
		if activation == nil {
			return len(active) == 0, err
		}
		return len(active) == 1 && active[0].key == policyOf(activation), err
	}, errors.New("the active policy in Manager is not the model's"))
}
