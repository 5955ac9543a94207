package sdwan

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/secret"
)

// deviceMemo is the ledger's entry for a router or controller, under its chassis id.
type deviceMemo struct {
	// Verified is the fingerprint at which the device was last seen to match.
	Verified string `json:"verified,omitempty"`
	// Owed is set before each push, and cleared when the device has been verified.
	Owed bool `json:"owed,omitempty"`
	// Survived is the digest of a difference that a successful push did not remove.
	Survived string `json:"survived,omitempty"`
}

const openEditKey = "open-edit"

// editMemo is the ledger's entry for an edit that may hold a lock.
type editMemo struct {
	Key  string `json:"key"`
	Kind string `json:"kind"`
	// Process releases the lock. It is empty if Manager's reply never arrived, or gave none.
	Process string `json:"process,omitempty"`
	// Digest covers the staged contents, which Manager does not show.
	Salt   string `json:"salt"`
	Digest string `json:"digest"`
}

// stages reports whether the edit holds what the model now has for an object.
func (m *editMemo) stages(object *engine.Object) bool {
	return m != nil && m.Key == object.ID && m.Digest == contentDigest(m.Salt, object)
}

func contentDigest(salt string, object *engine.Object) string {
	return secret.Digest(salt, object.ID, fmt.Sprintf("%q", object.Attributes))
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:12])
}

// sources answers, for Manager as it is now, which documents a device's configuration is made from.
type sources struct {
	session *session
	active  string
	cached  map[sourceKey]*source
}

type sourceKey struct {
	templateID string
	controller bool
}

type source struct {
	stamps string // a digest of each document's id and time of change
	// inModel is set if the model has one of the documents, and inRun if the run covers one.
	inModel, inRun bool
}

func (s *session) newSources() *sources {
	found := &sources{session: s, cached: map[sourceKey]*source{}}
	if policy := s.catalog.activePolicy(); policy != nil {
		found.active = policy.key
	}
	return found
}

func (all *sources) of(d *device) *source {
	s, key := all.session, sourceKey{d.TemplateID, d.isController()}
	if known := all.cached[key]; known != nil {
		return known
	}
	template, _ := s.catalog.keyOf(d.TemplateID)
	roots := []string{template}
	if d.isController() {
		roots = append(roots, all.active)
	}
	found := &source{}
	var stamps []string
	for _, used := range reach(s.catalog.usesOf, roots...) {
		// A document without a timestamp can never be taken as unchanged.
		stamps = append(stamps, s.catalog.byKey[used].uuid+cmp.Or(s.catalog.byKey[used].updated, rand.Text()))
		found.inModel = found.inModel || s.draft.Object(used) != nil
		found.inRun = found.inRun || s.wanted[used] != nil
	}
	for _, pattern := range s.options.IgnoreLines {
		stamps = append(stamps, pattern.String())
	}
	slices.Sort(stamps)
	found.stamps, all.cached[key] = digest(stamps...), found
	return found
}

// concerns reports whether converge answers for a device: the model has it, or something that it uses.
func (all *sources) concerns(d *device) bool {
	return d.TemplateID != "" && (all.session.draft.Object(d.ID) != nil || all.of(d).inModel)
}

// fingerprint changes whenever a device's intended configuration may have. It is quick to
// compute, so it leaves out every value that could be a secret.
func (all *sources) fingerprint(in *input) string {
	router := all.session.draft.Object(in.device.ID)
	parts := []string{all.of(in.device).stamps}
	for _, c := range in.columns {
		if attribute, _, inModel := c.lookUp(router); inModel && !c.secret && !router.IsSecret(attribute) {
			parts = append(parts, c.property+"="+in.row[c.property])
		}
	}
	slices.Sort(parts)
	return digest(parts...)
}
