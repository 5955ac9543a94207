package engine

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/nacconverge/nacconverge/engine/secret"
)

// Preconditions are what a plan rests on, as digests.
type Preconditions struct {
	Format int `json:"format"`
	// Request is what the caller needs to make the same plan again.
	Request json.RawMessage `json:"request"`
	Salt    string          `json:"salt"`
	// Model has a digest of each file's objects, without their secrets.
	Model map[string]string `json:"model"`
	// Pooled is set if there are so many secrets that those of the model share one slow digest, as do those of each controller.
	Pooled bool `json:"pooled,omitempty"`
	// Secrets has a slow digest of each secret, by attribute and object.
	Secrets     map[string]string            `json:"secrets"`
	Controllers map[string]ControllerDigests `json:"controllers"`
	// Policies has the SHA-256 of each module that judged the plan, with its name.
	Policies map[string]string `json:"policies"`
}

// ControllerDigests is one controller's part of the preconditions.
type ControllerDigests struct {
	Identity []string `json:"identity"`
	// Live has a digest of each object that the plan touches or relies on, if it exists.
	Live map[string]string `json:"live"`
}

// Identities names the controllers that the run has read.
func (r *Run) Identities() map[string][]string {
	identities := map[string][]string{}
	for _, c := range r.controllers {
		identities[c.name] = c.identity
	}
	return identities
}

// Preconditions digests the model and the controllers as the plan found them, in the way of the saved
// ones that they will be compared with, if any. The caller adds the request and the policies.
func (r *Run) Preconditions(saved *Preconditions) Preconditions {
	preconditions := Preconditions{
		Format: SavedPlanFormat, Salt: rand.Text(), Pooled: r.countSecrets() > secret.FewSecrets,
		Model: map[string]string{}, Secrets: map[string]string{}, Controllers: map[string]ControllerDigests{},
	}
	if saved != nil {
		preconditions.Salt, preconditions.Pooled = saved.Salt, saved.Pooled
	}
	salt, byFile, pools := preconditions.Salt, map[string][]string{}, map[string][]string{}
	digester := func(pool string) secretDigester {
		return func(id, attribute, value string) string {
			if !preconditions.Pooled {
				return secret.Digest(salt, secretPlace(id, attribute), value)
			}
			pools[pool] = append(pools[pool], digestOf(salt, id, attribute, value))
			return ""
		}
	}
	for _, c := range r.controllers {
		inModel := digester("one of those in the model for " + c.name)
		for _, object := range c.draft.Objects {
			file := object.Source.File
			byFile[file] = append(byFile[file], digestOf(salt, c.name, object.Kind, object.ID, object.Masked()))
			for _, attribute := range object.Secret {
				if digest := inModel(object.ID, attribute, object.Attributes.Get(attribute)); digest != "" {
					preconditions.Secrets[attribute+" of "+secret.Shown(object.ID)] += digest
				}
			}
		}
		preconditions.Controllers[c.name] = ControllerDigests{Identity: c.identity, Live: c.liveDigests(salt, digester("one of those on "+c.name))}
	}
	for name, pool := range pools {
		slices.Sort(pool)
		preconditions.Secrets[name] = secret.Digest(salt, name, digestOf(salt, pool))
	}
	for file, digests := range byFile {
		slices.Sort(digests)
		preconditions.Model[file] = digestOf(salt, digests)
	}
	return preconditions
}

// secretDigester returns a secret's slow digest, or "" if it has put the secret in a pool.
type secretDigester func(id, attribute, value string) string

// countSecrets counts the different values of the run's secrets.
func (r *Run) countSecrets() int {
	values := map[string]bool{}
	for _, c := range r.controllers {
		for _, object := range c.draft.Objects {
			for _, attribute := range object.Secret {
				values[object.Attributes.Get(attribute)] = true
			}
		}
	}
	return len(values)
}

func digestOf(salt string, values ...any) string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%s%q", salt, values))
	return fmt.Sprintf("%x", digest[:12])
}

// liveDigests covers configuration only: the attributes that the model or the ledger has
// for the kind, and those that have a default. Timestamps and counters move on their own.
func (c *controller) liveDigests(salt string, digest secretDigester) map[string]string {
	d := c.draft
	modelled := map[[2]string]bool{}
	for _, object := range d.part.Objects {
		for attribute := range object.Attributes.All {
			modelled[[2]string{object.Kind, attribute}] = true
		}
	}
	digests := map[string]string{}
	for _, id := range sortedKeys(c.reliedOn()) {
		live := d.Live[id]
		if live == nil {
			continue
		}
		kind, secrets, configuration := d.part.Driver.Kind(live.Kind), d.secrets(id), Attributes{}
		for attribute, value := range live.Attributes.All {
			if !kind.Whole && !modelled[[2]string{live.Kind, attribute}] && !d.records[id].owns(attribute) && !kind.hasDefault(attribute) {
				continue
			}
			if slices.Contains(secrets, attribute) {
				value = digest(id, attribute, value)
			}
			configuration[attribute] = value
		}
		digests[secret.Shown(id)] += digestOf(salt, id, live.Kind, live.Foreign, configuration)
	}
	return digests
}

func (k Kind) hasDefault(attribute string) bool {
	if k.Default == nil {
		return false
	}
	_, known := k.Default(attribute)
	return known
}

// reliedOn lists each changed object, what it refers to, what holds either, and
// everything that a pushed device's configuration is built from.
func (c *controller) reliedOn() map[string]bool {
	d, relied, used := c.draft, map[string]bool{}, map[string]bool{}
	var withParents, withUses func(id string)
	withParents = func(id string) {
		if id == "" || relied[id] {
			return
		}
		relied[id] = true
		if object := d.part.byID[id]; object != nil {
			withParents(object.Parent)
		}
		if live := d.Live[id]; live != nil {
			withParents(live.Parent)
		}
	}
	withUses = func(id string) {
		if used[id] || d.Live[id] == nil {
			return
		}
		used[id] = true
		withParents(id)
		for _, target := range d.Live[id].Uses {
			withUses(target)
		}
	}
	for change := range c.scheduled {
		withParents(change.Key)
		if change.Action == Push {
			withUses(change.Key)
		}
		if change.Object != nil {
			for _, ref := range change.Object.Refs {
				withParents(ref.Target)
			}
		}
	}
	return relied
}

// movedTo says how fresh preconditions differ.
func (p Preconditions) movedTo(fresh Preconditions) (moved []string) {
	for _, file := range differing(p.Model, fresh.Model) {
		moved = append(moved, "the model has changed: the objects of "+file)
	}
	for _, secret := range differing(p.Secrets, fresh.Secrets) {
		moved = append(moved, "a secret has changed: "+secret)
	}
	for _, module := range sortedKeys(p.Policies) {
		if _, runs := fresh.Policies[module]; !runs {
			moved = append(moved, "the policy "+p.Policies[module]+" judged the plan, and is now missing or different")
		}
	}
	for _, name := range sortedKeys(p.Controllers) {
		was := p.Controllers[name]
		is, read := fresh.Controllers[name]
		if read && !sameController(was.Identity, is.Identity) {
			moved = append(moved, fmt.Sprintf("%s: the plan was made for the controller %s, not %s", name, was.Identity, is.Identity))
			continue
		}
		for _, id := range differing(was.Live, is.Live) {
			if was.Live[id] != "" && is.Live[id] != "" {
				moved = append(moved, name+": "+id+" has changed on the controller")
			} else {
				moved = append(moved, name+": "+id+" has come, gone, or changed its part in the plan")
			}
		}
	}
	return moved
}

// differing lists, in order, the keys whose values are not the same in both maps.
func differing(a, b map[string]string) []string {
	return slices.DeleteFunc(sortedKeys(union(a, b)), func(key string) bool { return a[key] == b[key] })
}
