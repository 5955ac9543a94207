package apstra

import (
	"cmp"
	"net/http"
	"reflect"
)

// Configlet is configuration that Apstra adds to the switches that meet a condition.
type Configlet struct {
	ID        string `json:"id"`
	Label     string `json:"label"`
	Condition string `json:"condition"`
	Content   struct {
		Name       string              `json:"display_name"`
		Generators []map[string]string `json:"generators"`
	} `json:"configlet"`
}

// PropertySet holds values for configlets. A blueprint has its own copy, under the same id.
type PropertySet struct {
	ID     string `json:"id"`
	Label  string `json:"label"`
	Values object `json:"values"`
	Stale  bool   `json:"stale"`
}

func (s *Simulator) listConfiglets(c *call) (any, error) {
	return object{"items": listed(s, sortedValues(s.requested(c).Configlets))}, nil
}

// replaced returns the id that a request stores an object under: a new one, or that of the object which its path names.
func replaced[T any](s *Simulator, c *call, objects map[string]*T) (string, error) {
	if c.Method == http.MethodPost {
		return s.newID(), nil
	}
	_, err := find(c, objects)
	return c.PathValue("id"), err
}

func remove[T any](c *call, objects map[string]*T) (any, error) {
	_, err := find(c, objects)
	delete(objects, c.PathValue("id"))
	return nil, err
}

func (s *Simulator) storeConfiglet(c *call) (any, error) {
	var next Configlet
	id, err := replaced(s, c, c.blueprint.Staged.Configlets)
	if err := cmp.Or(err, c.decode(&next)); err != nil {
		return nil, err
	}
	if next.Label == "" || next.Condition == "" || len(next.Content.Generators) == 0 {
		return nil, invalid("configlet", "Needs a label, a condition and a generator")
	}
	for _, generator := range next.Content.Generators {
		if err := checkChoice("config_style", generator["config_style"], "junos", "eos", "nxos", "sonic"); err != nil {
			return nil, err
		}
	}
	next.ID, c.blueprint.Staged.Configlets[id] = id, &next
	return object{"id": id}, nil
}

func (s *Simulator) listPropertySets(*call) (any, error) {
	return object{"items": listed(s, sortedValues(s.state.PropertySets))}, nil
}

func (s *Simulator) storePropertySet(c *call) (any, error) {
	var next PropertySet
	id, err := replaced(s, c, s.state.PropertySets)
	if err := cmp.Or(err, c.decode(&next)); err != nil {
		return nil, err
	}
	next.ID, s.state.PropertySets[id] = id, &next
	return object{"id": id}, nil
}

func (s *Simulator) listImportedSets(c *call) (any, error) {
	var items []PropertySet
	for _, imported := range sortedValues(s.requested(c).PropertySets) {
		item, global := *imported, s.state.PropertySets[imported.ID]
		item.Stale = global != nil && !reflect.DeepEqual(global.Values, item.Values)
		items = append(items, item)
	}
	return object{"items": listed(s, items)}, nil
}

// importSet makes a blueprint's copy, or with PUT refreshes it.
func (s *Simulator) importSet(c *call) (any, error) {
	var body struct{ ID string }
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	copies, global := c.blueprint.Staged.PropertySets, s.state.PropertySets[body.ID]
	if global == nil || (copies[body.ID] == nil) != (c.Method == http.MethodPost) {
		return nil, invalid("id", "Property set %s does not exist, or is imported already", body.ID)
	}
	copies[body.ID] = global
	return object{"id": body.ID}, nil
}
