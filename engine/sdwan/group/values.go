package group

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/schema"
)

// liveSeat has variables only if the run compares them.
func (s *Session) liveSeat(one *seat, needs needs) *engine.Live {
	id, g := one.key.id(), one.group
	live := &engine.Live{Kind: document.RouterKind, Attributes: engine.NewValues(2 + len(one.values)), Uses: []string{g.key}}
	live.Attributes.Set(g.kind, g.Name)
	if g.kind == document.PolicyGroup {
		live.Kind, live.Uses = document.RouterPolicyKind, append(live.Uses, one.ID)
	}
	if !s.covers(id) {
		return live
	}
	if label := s.labelOf(one); label != "" {
		live.Attributes.Set(document.LabelAttribute, label)
	}
	variables := needs(g.kind, g.key).ByRole[""]
	for name, stored := range one.values {
		attribute, value := document.VariablePrefix+name, document.StoredValue(stored)
		switch stated := s.statesAttribute(id, attribute); {
		case !stated && (value.Text == "" || document.IsFilledIn(name)):
		case stored == nil && !s.hasSent(id, attribute):
			live.Attributes.Set(attribute, "")
		case !variables[name].Secret && !value.IsEncrypted() && (value.Text != "" || !s.isSecret(id, attribute)):
			live.Attributes.Set(attribute, s.spell(one.key, name, stored))
		case !stated:
			live.Attributes.Set(attribute, schema.Secret)
			live.Secret = append(live.Secret, attribute)
		}
	}
	return live
}

// labelOf is what the model says where Manager keeps no label, as before release 20.18.
func (s *Session) labelOf(one *seat) string {
	switch object := s.wanted[one.key.id()]; {
	case s.hasLabels():
		return one.Label
	case s.states[one.key].Group == one.group.key && s.recordOf(one.key.id()) != nil:
		return s.states[one.key].Label
	case object != nil:
		return object.Attributes.Get(document.LabelAttribute)
	}
	return ""
}

func (s *Session) isSecret(id, attribute string) bool {
	_, recorded := cmp.Or(s.recordOf(id), &engine.Record{}).Secrets[attribute]
	m := s.model.Members[id]
	return recorded || m != nil && m.Object.IsSecret(attribute)
}

// hasSent reports whether a router's secret variable got its value from converge.
func (s *Session) hasSent(id, attribute string) bool {
	secret := cmp.Or(s.recordOf(id), &engine.Record{}).Secrets[attribute]
	return secret.Digest != "" && !secret.Assumed
}

// spell gives a stored value in the model's words, if the model has or had that value.
func (s *Session) spell(key seatKey, name string, stored json.RawMessage) string {
	if m := s.model.Members[key.id()]; m != nil {
		if given, found := m.Value(name); found && given.Spells(stored) {
			return given.Text
		}
	}
	for _, text := range s.states[key].Spellings[name] {
		if (document.Given{Text: text}).Spells(stored) {
			return text
		}
	}
	return document.StoredValue(stored).Text
}

// spellings adds the values that Manager may give back in other words to those of earlier runs.
func spellings(m *document.Member, earlier map[string][]string) map[string][]string {
	all := maps.Clone(earlier)
	for _, name := range m.Names() {
		if given, _ := m.Value(name); given.MayBeRespelt() && !m.Object.IsSecret(document.VariablePrefix+name) && !slices.Contains(all[name], given.Text) {
			if all == nil {
				all = map[string][]string{}
			}
			all[name] = append(slices.Clip(all[name]), given.Text)
		}
	}
	return all
}

// typeValue takes the type from Manager's schema. Where that allows several or names none, the feature's rows decide.
func typeValue(m *document.Member, name string, stated api.ValueType, variable document.Variable) (json.RawMessage, error) {
	given, _ := m.Value(name)
	types, list := stated.Types, stated.List
	switch {
	case len(types) == 0 && !list:
		if list = variable.List || given.Items != nil; variable.Type != "" {
			types = []string{variable.Type}
		}
	case slices.Contains(types, variable.Type):
		types = []string{variable.Type}
	}
	return given.Typed(types, list)
}

// valuesFor builds all of a router's variables. What the change does not send, such as an unchanged secret, stays as it is stored.
func (s *Session) valuesFor(c *engine.Change, stored api.Values, types map[string]api.ValueType, variables map[string]document.Variable) (api.Values, error) {
	m, values := s.model.Members[c.Key], api.Values{}
	for name, value := range stored {
		if _, written := c.Write[document.VariablePrefix+name]; !written && document.IsFilledIn(name) {
			values[name] = value
		}
	}
	for _, name := range m.Names() {
		attribute := document.VariablePrefix + name
		var err error
		switch _, sent := c.Write[attribute]; {
		case !sent:
			values[name] = stored[name]
		case s.undoing && c.Object.Attributes.Get(attribute) == "": // It had no value before the run.
			values[name] = nil
		default:
			if values[name], err = typeValue(m, name, types[name], variables[name]); err != nil {
				return nil, fmt.Errorf("the value of %s %w, which Manager needs", name, err)
			}
		}
	}
	return values, nil
}

// sendSecrets has a change send the secrets that Manager lacks, and those that are known to be the model's.
func (s *Session) sendSecrets(c *engine.Change) {
	m := s.model.Members[c.Key]
	now := s.seats[seatKey{m.Kind, m.Router}]
	for _, name := range m.Names() {
		attribute := document.VariablePrefix + name
		value := c.Object.Attributes.Get(attribute)
		if now == nil || now.group.key != m.GroupID() || now.values[name] == nil || s.hasSent(c.Key, attribute) && schema.UnsetIn(value) == "" {
			c.Write[attribute] = value
		}
	}
}
