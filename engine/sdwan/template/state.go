package template

import (
	"fmt"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
	"github.com/nacconverge/nacconverge/engine/secret"
)

// deviceState is the ledger's entry for a router or controller, under its chassis id.
type deviceState struct {
	// Verified is the fingerprint at which the device was last seen to match.
	Verified string `json:"verified,omitempty"`
	// Owed is set before each push, and cleared when the device has been verified.
	Owed bool `json:"owed,omitempty"`
	// Survived is the digest of a difference that a successful push did not remove.
	Survived string `json:"survived,omitempty"`
	// Awaited has the keys of the lines in that difference.
	Awaited []string `json:"awaited,omitempty"`
	// Own has the keys of the lines in which the device's preview and Manager's copy differ when all is well. It is nil until they are known.
	Own []string `json:"own,omitzero"`
	// Unsent is set if the device is owed a push only because it was left out of one.
	Unsent bool `json:"unsent,omitempty"`
	// Pending names each stored edit that the device was left out of.
	Pending []string `json:"pending,omitempty"`
	// Held is set if a pilot left the router out, so that it is caught up only when a run asks for it.
	Held bool `json:"held,omitempty"`
	// Staged is the fingerprint at which Manager scheduled a push for a router that is offline on purpose.
	Staged string `json:"staged,omitempty"`
}

const openEditKey = "open-edit"

// IsStateKey reports whether an entry of the ledger is this package's. Those of groups have a colon, which no chassis id has.
func IsStateKey(key string) bool { return !strings.Contains(key, ":") }

// editState is the ledger's entry for an edit that may hold a lock.
type editState struct {
	Key  string `json:"key"`
	Kind string `json:"kind"`
	// Process releases the lock. It is empty if Manager's reply never arrived, or gave none.
	Process string `json:"process,omitempty"`
	// Digest covers the staged contents, which Manager does not show. Only contents with a secret have a salt, and a slow digest.
	Salt   string `json:"salt,omitempty"`
	Digest string `json:"digest"`
}

// stages reports whether the edit holds what the model now has for an object.
func (m *editState) stages(object *engine.Object) bool {
	return m != nil && m.Key == object.ID && m.Digest == contentDigest(m.Salt, object)
}

func contentDigest(salt string, object *engine.Object) string {
	contents := fmt.Sprintf("%q", object.Attributes.Map())
	if salt == "" {
		return fleet.Digest(object.ID, contents)
	}
	return secret.Digest(salt, object.ID, contents)
}

// remember changes a device's entry in the ledger.
func (s *Session) remember(journal *engine.Journal, d *api.Device, change func(*deviceState)) {
	state := s.states[d.ID]
	change(&state)
	s.states[d.ID] = state
	journal.Remember(d.ID, state)
}
