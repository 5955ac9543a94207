package group

import (
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/engine/sdwan/fleet"
)

// seatKey names a device's place in a kind of group. A controller has one in the active topology group.
type seatKey struct{ kind, device string }

func (k seatKey) String() string { return k.kind + ":" + k.device }

// id is that of the object for the seat. A controller's has none.
func (k seatKey) id() string { return document.MemberID(k.kind, k.device) }

func seatKeyOf(kind, id string) (key seatKey) {
	key.kind, key.device = document.MemberOf(kind, id)
	return key
}

// seatState is the ledger's entry for a seat.
type seatState struct {
	Group string `json:"group"`
	// Verified is the fingerprint at which the device was last seen to match. A deploy clears it.
	Verified string `json:"verified,omitempty"`
	// Own has the keys of the lines in which the two texts of its preview differ when all is well. It is nil until they are known.
	Own []string `json:"own,omitzero"`
	// Objects and Priority are digests, from that time, of the policy objects and of the application priority profile.
	Objects  string `json:"objects,omitempty"`
	Priority string `json:"priority,omitempty"`
	// Flagged is set if Manager then called it out of date, though a deploy would have changed nothing.
	Flagged bool `json:"flagged,omitempty"`

	// Owed is set before each write that calls for a deploy, and cleared when the device has been verified.
	Owed bool `json:"owed,omitempty"`
	// Pending names, for each run, the edits that have not been sent to it.
	Pending []string `json:"pending,omitempty"`
	// Held is set if a pilot left the router out, so that it is caught up only when a run asks for it.
	Held bool `json:"held,omitempty"`
	// Sent is the fingerprint at which Manager reported a deploy as done or, for a staged router, as scheduled.
	Sent string `json:"sent,omitempty"`
	// Survived is the digest of a difference that such a deploy did not remove.
	Survived string `json:"survived,omitempty"`

	// The rest is what the model said, and Manager does not keep.
	Paused bool   `json:"paused,omitempty"`
	Label  string `json:"label,omitempty"`
	// Spellings holds the values that Manager spells otherwise, by name.
	Spellings map[string][]string `json:"spellings,omitempty"`
}

func (s seatState) saysSameOfModel(other seatState) bool {
	return s.Group == other.Group && s.Paused == other.Paused && s.Label == other.Label && maps.EqualFunc(s.Spellings, other.Spellings, slices.Equal)
}

// featureState is the ledger's entry for a feature, which spares reading it while its stamp stays the same.
type featureState struct {
	Stamp string `json:"stamp"`
	// Kind is kept where only the contents tell it.
	Kind string `json:"kind,omitempty"`
	// Matches is a digest of the object that the feature was seen to match.
	Matches string `json:"matches,omitempty"`
	contents
}

const (
	// featuresKey, with a profile's uuid, holds the entries of its features by uuid.
	featuresKey = "features:"
	quirksKey   = "manager:quirks"
)

// quirks is the ledger's entry for what this Manager has been seen to do.
type quirks struct {
	// KeepsTimes is set if a feature's time of change stayed the same through a write.
	KeepsTimes bool `json:"keeps_times,omitempty"`
	// ClearsValues is set if a request for some routers' variables cleared those of the others.
	ClearsValues bool `json:"clears_values,omitempty"`
}

// IsStateKey reports whether an entry of the ledger is this package's.
func IsStateKey(key string) bool {
	kind, _, found := strings.Cut(key, ":")
	return found && document.IsGroup(kind) || strings.HasPrefix(key, featuresKey) || key == quirksKey
}

func (s *Session) readStates(all engine.DriverState) error {
	for key := range all {
		var err error
		switch kind, rest, _ := strings.Cut(key, ":"); {
		case !IsStateKey(key):
		case key == quirksKey:
			_, err = all.Get(key, &s.quirks)
			s.catalog.distrusts = s.quirks.KeepsTimes
		case document.IsGroup(kind):
			var state seatState
			_, err = all.Get(key, &state)
			s.states[seatKey{kind, rest}] = state
		case !s.everything && (!s.options.Deep || s.hasPlanned):
			var features map[string]*featureState
			_, err = all.Get(key, &features)
			s.catalog.memos[rest] = features
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// remember changes a seat's entry in the ledger.
func (s *Session) remember(journal *engine.Journal, key seatKey, change func(*seatState)) {
	state := s.states[key]
	change(&state)
	s.states[key] = state
	journal.Remember(key.String(), state)
}

func (s *Session) forget(journal *engine.Journal, key seatKey) {
	delete(s.states, key)
	journal.Remember(key.String(), nil)
}

// featureStates returns the entry for what a profile holds, or nil if there is nothing to keep.
func (s *Session) featureStates(holder string) any {
	states := map[string]*featureState{}
	for _, n := range s.catalog.held[holder] {
		if state := s.featureState(n); state != nil {
			states[n.uuid] = state
		}
	}
	if len(states) == 0 || len(s.model.Objects) == 0 {
		return nil
	}
	return states
}

func (s *Session) featureState(n *node) *featureState {
	if n.payload == nil || !s.catalog.trusts(n) {
		return n.memo
	}
	state := &featureState{Stamp: n.stamp(), contents: *n.contents}
	// Whatever else looks like a uuid may be a key to some service.
	state.Refs = slices.DeleteFunc(slices.Clone(state.Refs), func(uuid string) bool { return s.catalog.byUUID[uuid] == nil })
	if n.kind.Type == urlList {
		state.Kind = n.kind.Name
	}
	object := s.wanted[n.key]
	if object == nil {
		if n.memo != nil {
			state.Matches = n.memo.Matches
		}
		return state
	}
	if digest := s.matchDigest(object, n); n.memo != nil && n.memo.Matches == digest || s.matchesWithoutSecrets(object, n) {
		state.Matches = digest
	}
	return state
}

// matchesWithoutSecrets is false for a feature with a secret that can be read back. That must be compared in each plan, since the digest leaves it out.
func (s *Session) matchesWithoutSecrets(object *engine.Object, n *node) bool {
	live, err := s.liveNode(n)
	return err == nil && s.sameAs(object, live) == nil && !slices.ContainsFunc(object.Secret, func(attribute string) bool { return live.Attributes.Get(attribute) != "" })
}

// matchDigest covers the ids of what the feature refers to, since a new name for one of those does not move its stamp.
func (s *Session) matchDigest(object *engine.Object, n *node) string {
	parts, masked := append([]string{n.key}, s.catalog.usesOf(n.key)...), object.Masked()
	for _, attribute := range slices.Sorted(maps.Keys(masked)) {
		parts = append(parts, attribute, masked[attribute])
	}
	return fleet.Digest(parts...)
}
