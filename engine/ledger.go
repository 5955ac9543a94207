package engine

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strconv"

	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// Ledger holds only what a controller cannot tell. Losing it deletes nothing.
type Ledger struct {
	Format int `json:"format"`
	// ID marks what converge creates under this ledger, where a controller can keep a mark.
	ID string `json:"id"`
	// Serial rises with each save.
	Serial int    `json:"serial"`
	Salt   string `json:"salt"`
	// Paths are the PATH arguments of the last apply.
	Paths []string `json:"paths,omitempty"`
	// Defaults holds each set of defaults that a record names, by its digest.
	Defaults    map[string]schema.Defaults    `json:"defaults,omitempty"`
	Controllers map[string]*ControllerRecords `json:"-"`
	// Unfed holds the values of the last apply that are in no record's Origins.
	Unfed map[string]string `json:"unfed,omitempty"`
	// Runs is the history, oldest first.
	Runs []*PastRun `json:"-"`

	// open is set while an apply may yet write records, which may name any of the Defaults.
	open bool
}

// NewLedger returns a ledger that owns nothing.
func NewLedger() *Ledger {
	salt := rand.Text()
	return &Ledger{Format: LedgerFormat, ID: ledgerID(salt), Salt: salt, Controllers: map[string]*ControllerRecords{}}
}

// Saver stores a ledger whole, or not at all.
type Saver interface {
	Save(ctx context.Context, ledger *Ledger) error
}

// Amender is a Saver that can add an amendment to what it last saved. A kill may cut the amendment short.
type Amender interface {
	Amend(ctx context.Context, amendment []byte) error
}

// ControllerRecords is one controller's part of the ledger.
type ControllerRecords struct {
	Identity    []string           `json:"identity"`
	Records     map[string]*Record `json:"-"`
	DriverState DriverState        `json:"memos,omitempty"`
	// Watched lists what was up before a write, and has not been seen up since.
	Watched []Check                 `json:"watched,omitempty"`
	Undone  map[string]UndoneChange `json:"undone,omitempty"`
	// Seals let a plan confirm many secrets with one slow digest.
	Seals secret.Seals `json:"seals,omitempty"`
}

// Record says that converge owns an object. Its shape and its lists are shared with other records, so they are never changed in place.
type Record struct {
	*Shape
	Path string `json:"path"`
	// Files gave the object.
	Files []string `json:"files,omitempty"`
	// Instance tells the object from one that was made again under the same id.
	Instance string  `json:"instance,omitempty"`
	Origins  Origins `json:"origins,omitzero"`
	// Digest covers the values last written, secrets apart. It tells drift from a model change.
	Digest  string                  `json:"digest,omitempty"`
	Secrets map[string]SecretRecord `json:"secrets,omitempty"`
	// Prior holds a built-in object's values from before converge first changed them.
	Prior Attributes `json:"prior,omitempty"`
	// Owed is set before each write, and cleared when the write has been verified.
	Owed bool `json:"owed,omitempty"`
	// Before is the digest that the object still has if the owed write never landed.
	Before string `json:"before,omitempty"`
}

// Shape is what a record has in common with many others of its kind.
type Shape struct {
	Kind   string `json:"kind"`
	Stage  string `json:"stage"`
	Switch string `json:"switch,omitempty"`
	// Defaults is the digest of the defaults that were in force for the object.
	Defaults string `json:"defaults,omitempty"`
	// Keys are the attributes that converge owns, sorted.
	Keys []string `json:"keys,omitempty"`
}

// SecretRecord is what is known of a secret. With no digest, a write may or may not have landed.
type SecretRecord struct {
	Digest string `json:"digest,omitempty"`
	// Assumed is set if the secret was found in the model but never sent. It then has no digest until a run has its value.
	Assumed bool `json:"assumed,omitempty"`
}

func (r *Record) equal(other *Record) bool {
	return other != nil && r.Kind == other.Kind && r.Stage == other.Stage && r.Path == other.Path &&
		r.Switch == other.Switch && r.Digest == other.Digest && r.Owed == other.Owed &&
		r.Defaults == other.Defaults && r.Instance == other.Instance && slices.Equal(r.Files, other.Files) && slices.Equal(r.Origins, other.Origins) &&
		slices.Equal(r.Keys, other.Keys) && maps.Equal(r.Secrets, other.Secrets) && maps.Equal(r.Prior, other.Prior)
}

func (r *Record) owns(attribute string) (found bool) {
	if r != nil {
		_, found = slices.BinarySearch(r.Keys, attribute)
	}
	return found
}

// ownsExactly reports whether the record's keys are those of the attributes.
func (r *Record) ownsExactly(attributes *Values) bool {
	return r != nil && len(r.Keys) == attributes.Len() && !slices.ContainsFunc(r.Keys, func(key string) bool { return !attributes.Has(key) })
}

func (r *Record) holdsSecret(attribute string) bool {
	if r == nil {
		return false
	}
	_, held := r.Secrets[attribute]
	return held
}

// drifted reports whether someone changed the object after converge last saw it match.
func (r *Record) drifted(kind Kind, live *Live) bool {
	return r != nil && !r.Owed && r.digestOf(kind, live.Attributes) != r.Digest
}

// changedSince reports whether the object is neither as the ledger last saw it, nor as an owed write would leave it.
func (r *Record) changedSince(kind Kind, live *Live) bool {
	digest := r.digestOf(kind, live.Attributes)
	return digest != r.Digest && digest != r.Before || r.Instance != "" && r.Instance != live.Instance
}

// Subject is what selectors match.
func (r *Record) Subject(controller, id string) Subject {
	return Subject{Controller: controller, Kind: r.Kind, ID: secret.Shown(id), Path: r.Path}
}

// digestOf covers the values of the record's keys. An empty value counts as an absent one.
func (r *Record) digestOf(kind Kind, attributes *Values) string {
	keys := r.Keys
	if kind.Whole {
		keys = attributes.Names()
	}
	text := make([]byte, 0, 512)
	for _, key := range keys {
		if value := kind.normal(key, attributes.Get(key)); value != "" && !r.holdsSecret(key) {
			text = append(append(append(append(text, key...), 0), value...), 0)
		}
	}
	digest := fnv.New64a()
	digest.Write(text)
	return strconv.FormatUint(digest.Sum64(), 36)
}

// DriverState is a driver's own part of the ledger, such as the pushes still owed. It must hold no secret.
type DriverState map[string]json.RawMessage

// Get decodes a memo, and reports whether there was one.
func (m DriverState) Get(key string, into any) (bool, error) {
	if m[key] == nil {
		return false, nil
	}
	if err := rest.Unmarshal(m[key], into); err != nil {
		return false, fmt.Errorf("the ledger's entry %s is damaged: %w", key, err)
	}
	return true, nil
}

// Set stores a memo. It panics if JSON cannot hold the value's type.
func (m DriverState) Set(key string, value any) {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	m[key] = encoded
}
