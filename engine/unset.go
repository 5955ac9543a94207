package engine

import (
	"cmp"
	"slices"

	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// UnsetSecret is a secret whose environment variable has no value in this run, as in a merge request's jobs.
type UnsetSecret struct {
	Subject
	// Attribute is empty if the secret names the object, which the run then leaves out.
	Attribute string     `json:"attribute,omitempty"`
	Variable  string     `json:"variable"`
	Source    schema.Pos `json:"source"`
	// Needed is set if an apply would have to send the secret.
	Needed bool `json:"needed,omitempty"`
}

// UnsetSecrets lists the secrets of the model's managed objects that have no value.
func (g *Graph) UnsetSecrets() (unset []UnsetSecret) {
	if g.Model.UnsetSecrets == 0 {
		return nil
	}
	for _, part := range g.Parts {
		for _, object := range part.Objects {
			unset = append(unset, part.unsetSecrets(object)...)
		}
	}
	return unset
}

func (p *Part) unsetSecrets(object *Object) (unset []UnsetSecret) {
	if variable := schema.UnsetIn(object.PlainID); variable != "" {
		return []UnsetSecret{{Subject: p.Subject(object), Variable: variable, Source: object.Source}}
	}
	for _, attribute := range object.Secret {
		if variable := schema.UnsetIn(object.Attributes.Get(attribute)); variable != "" {
			unset = append(unset, UnsetSecret{Subject: p.Subject(object), Attribute: attribute, Variable: variable, Source: object.sourceOf(attribute)})
		}
	}
	return unset
}

func (o *Object) sourceOf(attribute string) schema.Pos {
	for _, input := range o.Inputs {
		if input.Attribute == attribute && schema.UnsetIn(input.From.Text()) != "" {
			return input.From.Pos()
		}
	}
	return o.Source
}

// lacks reports whether an attribute is a secret that has no value in this run.
func (o *Object) lacks(attribute string) bool {
	return o.IsSecret(attribute) && schema.UnsetIn(o.Attributes.Get(attribute)) != ""
}

// leaveOutUnnamed takes out of the draft each object that an unset secret names. Its record
// cannot be told from those of its siblings that have left the model, so all of them stay.
func (d *Draft) leaveOutUnnamed() {
	places := map[string]bool{}
	d.Objects = slices.DeleteFunc(d.Objects, func(object *Object) bool {
		if schema.UnsetIn(object.PlainID) == "" {
			return false
		}
		d.unset, places[secret.Place(object.ID)] = append(d.unset, d.part.unsetSecrets(object)...), true
		return true
	})
	d.indexWanted()
	for id := range d.Removed {
		if places[secret.Place(id)] {
			delete(d.Removed, id)
			d.selection.hidesRemovals.Store(true)
		}
	}
}

// listUnset adds the secrets of the run's objects that have no value, and marks those that the schedule would send.
func (c *controller) listUnset() []UnsetSecret {
	d := c.draft
	needed := map[[2]string]bool{}
	for change := range c.scheduled {
		for attribute := range change.Write {
			needed[[2]string{change.ID, attribute}] = true
		}
	}
	unset := d.unset
	for _, object := range d.Objects {
		for _, secret := range d.part.unsetSecrets(object) {
			secret.Needed = needed[[2]string{secret.ID, secret.Attribute}]
			unset = append(unset, secret)
		}
	}
	// With no record of a sibling, an object that an unset secret names is new.
	recorded, unowned := map[string]int{}, d.unownedSecretNames()
	for id := range d.records {
		if secret.IsDisguised(id) {
			recorded[secret.Shown(id)]++
		}
	}
	for i, secret := range unset {
		if secret.Attribute == "" {
			recorded[secret.ID]--
			unset[i].Needed = recorded[secret.ID] < 0 && !unowned[secret.ID]
		}
	}
	slices.SortStableFunc(unset, func(a, b UnsetSecret) int { return cmp.Compare(a.ID, b.ID) })
	return unset
}

// unownedSecretNames has the shown id of each unowned live object that may be the one which an unset secret names.
func (d *Draft) unownedSecretNames() map[string]bool {
	shown := map[string]bool{}
	for id := range d.Live {
		if secret.IsDisguised(id) && d.records[id] == nil && d.wanted[id] == nil {
			shown[secret.Shown(id)] = true
		}
	}
	return shown
}

// MissingSecrets returns schema.Problems if the plan cannot be applied without secrets that have no value.
func (p *Plan) MissingSecrets() error {
	var problems schema.Problems
	for _, secret := range p.Unset {
		if secret.Needed {
			message := schema.UnsetMessage(secret.Variable) + ", and this apply must send the secret"
			problems = append(problems, schema.Problem{Pos: secret.Source, Path: secret.Path, Message: message})
		}
	}
	return problems.Err()
}
