package template

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

// column is one field of a device template that takes a value for each device.
type column struct {
	property string
	// name is the variable's name or, if that is not known, the property.
	name             string
	optional, secret bool
	// byProperty and byName are the attributes by which a router may give its value.
	byProperty, byName string
}

func newColumn(property, name string) column {
	return column{property: property, name: name, byProperty: document.VariablePrefix + property, byName: document.VariablePrefix + name}
}

// input is the variables of one device under one device template.
type input struct {
	device  *api.Device
	flags   api.EditFlags
	columns []column
	row     api.Row
}

// inputQuery asks for the variables of some devices under one template.
type inputQuery struct {
	flags   api.EditFlags
	needs   *needs
	devices []*api.Device
}

// lookUp finds a column among a router's attributes, where it may go by its name or its property.
func (c column) lookUp(router *engine.Object) (attribute, value string, found bool) {
	if router != nil {
		for _, attribute := range []string{c.byProperty, c.byName} {
			if value, found := router.Attributes.Lookup(attribute); found {
				return attribute, value, true
			}
		}
	}
	return c.byName, "", false
}

// value returns the first value that a device has for a variable, in any of its columns.
func (in *input) value(name string) string {
	if in != nil {
		for _, c := range in.columns {
			if c.name == name && in.row[c.property] != "" {
				return in.row[c.property]
			}
		}
	}
	return ""
}

// readStoredInputs reads into s.inputs what Manager holds for attached devices.
func (s *Session) readStoredInputs(ctx context.Context, devices []*api.Device) error {
	now := s.newProjection()
	byTemplate := map[string]*inputQuery{}
	for _, d := range devices {
		if byTemplate[d.TemplateID] == nil {
			key, _ := s.catalog.keyOf(d.TemplateID)
			byTemplate[d.TemplateID] = &inputQuery{flags: api.EditFlags{TemplateID: d.TemplateID}, needs: now.needs(key)}
		}
		byTemplate[d.TemplateID].devices = append(byTemplate[d.TemplateID].devices, d)
	}
	if now.err != nil {
		return now.err
	}
	inputs, err := s.readInputs(ctx, slices.Collect(maps.Values(byTemplate)))
	maps.Copy(s.inputs, inputs)
	return err
}

// readInputs makes one request for each query.
func (s *Session) readInputs(ctx context.Context, queries []*inputQuery) (map[*api.Device]*input, error) {
	var mu sync.Mutex
	inputs := map[*api.Device]*input{}
	err := rest.Each(ctx, api.Concurrency, queries, func(_ int, q *inputQuery) error {
		found, err := s.client.Variables(ctx, q.flags, q.devices)
		if err != nil {
			return err
		}
		columns := q.needs.columns(found.Columns)
		mu.Lock()
		defer mu.Unlock()
		for _, d := range q.devices {
			inputs[d] = &input{device: d, flags: q.flags, columns: columns, row: found.Rows[d.ID]}
		}
		return nil
	})
	return inputs, err
}

// columns gives each column the name of the variable that feeds it.
func (n *needs) columns(described []api.Column) []column {
	var columns []column
	for _, d := range described {
		name, secret := d.Property, d.Secret
		for _, candidate := range n.candidates(d.Property, d.Title) {
			if variable, known := n.byName[candidate]; known {
				name, secret = candidate, secret || variable.Secret
				break
			}
		}
		c := newColumn(d.Property, name)
		c.optional, c.secret = d.Optional, secret
		columns = append(columns, c)
	}
	return columns
}

// candidates lists what a column's variable may be called, likeliest first. A title such as
// "IPv4 Address(wan_ip)" ends in the name, but both parts may hold parentheses of their own.
func (n *needs) candidates(property, title string) []string {
	var names []string
	for ending, name := range n.byProperty {
		if strings.HasSuffix(property, ending) {
			names = append(names, name)
		}
	}
	for rest, closed := strings.CutSuffix(title, ")"); closed; {
		if _, rest, closed = strings.Cut(rest, "("); closed {
			names = append(names, rest)
		}
	}
	// The variables of factory templates have no name, and go by ones like system_host_name.
	if field, ok := strings.CutPrefix(property, "//system/"); ok {
		names = append(names, "system_"+strings.ReplaceAll(field, "-", "_"))
	}
	return append(names, property, title)
}

func (s *Session) readMissingInputs(ctx context.Context, devices []*api.Device) error {
	return s.readStoredInputs(ctx, slices.DeleteFunc(slices.Clone(devices), func(d *api.Device) bool { return s.inputs[d] != nil || d.TemplateID == "" }))
}
