package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/schema"
)

// Action is what a change does.
type Action string

// The actions. The engine plans the first three, and Verify for an object that an
// earlier run wrote but never saw working. Drivers add the others.
const (
	Create Action = "create"
	Update Action = "update"
	Delete Action = "delete"
	Push   Action = "push"
	Commit Action = "commit"
	Verify Action = "verify"
)

// OwedReason explains a verification that is left from an earlier run.
const OwedReason = "an earlier run did not see this working"

// Change is one step of a plan. The fields that reach JSON hold no secret.
type Change struct {
	Action Action     `json:"action"`
	Kind   string     `json:"kind"`
	ID     string     `json:"id"`
	Path   string     `json:"path"`
	Before Attributes `json:"before"`
	After  Attributes `json:"after"`
	Source schema.Pos `json:"source"`
	// Changed names the attributes that an update changes, secret ones included.
	Changed []string `json:"changed,omitempty"`
	// Drift is set if someone changed the object after converge last wrote it.
	Drift bool `json:"drift,omitempty"`
	// Adopts is set if the change overwrites an object that converge does not own yet, and not just its factory values.
	Adopts bool `json:"adopts,omitempty"`
	// Unmanaged marks the delete of an object that was never in the model. Its path is that of what holds it.
	Unmanaged bool `json:"unmanaged,omitempty"`
	// Undone is the number of the undo that took this same change back.
	Undone int `json:"undone,omitempty"`
	// Replace marks the delete and the create that replace one object.
	Replace bool   `json:"replace,omitempty"`
	Reason  string `json:"reason,omitempty"`

	Stage string `json:"-"`
	// Detail is shown only in the text plan, never in a note or artifact: a configuration diff.
	Detail string `json:"-"`
	// Key is the id in the ledger and in what Read returned. It differs from ID only if that holds a secret.
	Key string `json:"-"`
	// Object is nil if the model no longer has the object; Live is nil if the controller lacks it.
	Object *Object `json:"-"`
	Live   *Live   `json:"-"`
	// Write holds what a create or update sends: the model's attributes and those being
	// reset, without the write-only secrets that have not changed.
	Write Attributes `json:"-"`
	// Owed is set if an earlier run left this object unverified.
	Owed bool `json:"-"`

	controller string
	kind       Kind
	// changedSince marks the delete of an object that is not as the ledger last saw it.
	changedSince bool
}

// Writes reports whether the change creates, updates or deletes an object.
func (c *Change) Writes() bool { return c.Action == Create || c.Action == Update || c.Action == Delete }

// Subject is what selectors match.
func (c *Change) Subject() Subject {
	return Subject{Controller: c.controller, Kind: c.Kind, ID: c.ID, Path: c.Path}
}

// Noun is what people call the change's kind.
func (c *Change) Noun() string {
	if c.kind.Noun != "" {
		return c.kind.Noun
	}
	return c.Kind
}

// Field is one value of a change, in the YAML's own terms where it has any.
type Field struct {
	// Path is the key's place in the model. It is empty if no key explains the attribute.
	Path string
	// Key is the path below the change's own, or else the attribute's name. It is empty
	// if the change's path is the key itself.
	Key           string
	Before, After string
	Source        schema.Pos
}

// Fields lists what the user wrote for a new object, or what differs in an updated one.
func (c *Change) Fields() []Field {
	switch {
	case c.Action == Create && c.Object != nil:
		return c.writtenFields()
	case c.Action != Update:
		return nil
	}
	var fields []Field
	for _, attribute := range c.Changed {
		explained := c.changedFields(attribute)
		if len(explained) == 0 {
			explained = []Field{{Key: attribute, Before: c.Before[attribute], After: c.After[attribute], Source: c.Source}}
		}
		fields = append(fields, explained...)
	}
	return unique(fields)
}

func (c *Change) writtenFields() []Field {
	var fields []Field
	for _, input := range c.Object.Inputs {
		if !input.From.Written() {
			continue
		}
		field := c.fieldOf(input)
		field.After = strings.Join(input.From.Texts(), ", ")
		if input.From.IsSecret() || c.Object.IsSecret(input.Attribute) {
			field.After = schema.Secret
		}
		fields = append(fields, field)
	}
	if len(c.Object.Inputs) == 0 {
		for _, attribute := range slices.Sorted(maps.Keys(c.After)) {
			if c.After[attribute] != "" {
				fields = append(fields, Field{Key: attribute, After: c.After[attribute], Source: c.Source})
			}
		}
	}
	return unique(fields)
}

// changedFields finds the keys behind a changed attribute. Several may share one, as flags do.
func (c *Change) changedFields(attribute string) []Field {
	if c.Object == nil {
		return nil
	}
	var fields []Field
	for _, input := range c.Object.Inputs {
		if input.Attribute != attribute {
			continue
		}
		field := c.fieldOf(input)
		field.Before, field.After = c.Before[attribute], c.After[attribute]
		if c.kind.ToModelValue != nil && field.Before != schema.Secret && field.After != schema.Secret {
			before, knownBefore := c.kind.ToModelValue(input, field.Before)
			after, knownAfter := c.kind.ToModelValue(input, field.After)
			if !knownBefore || !knownAfter || before == after {
				continue
			}
			field.Before, field.After = before, after
		}
		fields = append(fields, field)
	}
	return fields
}

func (c *Change) fieldOf(input Input) Field {
	field := Field{Path: input.From.Path(), Key: input.From.Key(), Source: input.From.Pos()}
	if schema.Within(field.Path, c.Path) {
		field.Key = strings.TrimPrefix(field.Path[len(c.Path):], ".")
	}
	return field
}

func unique[T comparable](items []T) []T {
	seen := make(map[T]bool, len(items))
	return slices.DeleteFunc(items, func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
