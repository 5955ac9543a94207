package engine

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/schema"
)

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

// Fields lists what the user wrote for a new object, what differs in an updated one, and which keys
// have left a lasting place with a deleted one. In a lasting place, a new object has only the new keys.
func (c *Change) Fields() []Field {
	place, lasting := c.Place()
	switch {
	case c.Action == Update:
		return c.differences(c.Changed, c.Before, c.After, c.departed())
	case c.predecessor != nil:
		return c.differencesFrom(c.predecessor)
	case c.Action == Create && c.Object != nil:
		return c.writtenFields(place, lasting)
	case c.Action == Delete && lasting:
		var fields []Field
		for _, input := range c.departed() {
			fields = append(fields, c.fieldOf(input))
		}
		return unique(fields)
	}
	return nil
}

// Switch is the key whose new value creates or deletes the object, if its place is a single key that lasts.
func (c *Change) Switch() (Field, bool) {
	place, lasting := c.Place()
	if !lasting || c.edit.model == nil || !c.edit.was(place) || c.Action == Create && c.edit.records[c.Key] != nil {
		return Field{}, false
	}
	value, _ := c.edit.model.Find(place)
	if value.IsMap() || value.IsList() || schema.IsItem(place) {
		return Field{}, false
	}
	field := c.written(Input{From: value})
	if field.Before = "(another value)"; isBoolean(value) && !value.IsSecret() {
		field.Before = strconv.FormatBool(!value.Bool())
	}
	return field, true
}

func isBoolean(key schema.Value) bool { return key.Row() != nil && key.Row().Type == schema.Boolean }

func (c *Change) writtenFields(place string, lasting bool) []Field {
	var fields []Field
	undoing, again := c.edit != nil && c.edit.model == nil, c.edit != nil && c.edit.records[c.Key] != nil
	for _, input := range c.inputs() {
		switch {
		case lasting && !again && !c.arrived(input):
		case undoing:
			field := c.fieldOf(input)
			field.After, _ = c.modelValue(input, c.After[input.Attribute])
			fields = append(fields, field)
		case input.From.Written():
			fields = append(fields, c.written(input))
		}
	}
	if !lasting && place == c.Path {
		for _, value := range c.edit.unfed(place) {
			fields = append(fields, c.written(Input{From: value}))
		}
	}
	// With no keys to go by, the controller's own attributes are better than nothing.
	if c.edit == nil && len(c.Object.Inputs) == 0 || undoing && (c.edit.restored[c.Key] == nil || c.edit.restored[c.Key].Origins == nil) {
		for _, attribute := range slices.Sorted(maps.Keys(c.After)) {
			if c.After[attribute] != "" {
				fields = append(fields, Field{Key: attribute, After: c.After[attribute], Source: c.Source})
			}
		}
	}
	return unique(fields)
}

// written is a key with its value as the model spells it.
func (c *Change) written(input Input) Field {
	field := c.fieldOf(input)
	if !input.From.IsMap() {
		field.After = strings.Join(input.From.Texts(), ", ")
	}
	inSecret := func(attribute string) bool {
		return attribute == input.Attribute || input.Attribute == "" && field.After != "" && strings.Contains(c.Object.Attributes[attribute], field.After)
	}
	if input.From.IsSecret() || c.Object != nil && slices.ContainsFunc(c.Object.Secret, inSecret) {
		field.After = schema.Secret
	}
	return field
}

// differences finds the keys behind some changed attributes. One that no key explains is
// shown under the controller's name for it, unless it only repeats one that a key does.
func (c *Change) differences(changed []string, before, after Attributes, departed []Input) []Field {
	current, gone := byAttribute(c.inputs()), byAttribute(departed)
	var fields, unexplained []Field
	explained := map[[2]string]bool{}
	for _, attribute := range changed {
		found := c.explain(current[attribute], gone[attribute], before[attribute], after[attribute])
		if found == nil {
			unexplained = append(unexplained, Field{Key: attribute, Before: before[attribute], After: after[attribute], Source: c.Source})
		} else if after[attribute] != schema.Secret {
			explained[[2]string{before[attribute], after[attribute]}] = true
		}
		fields = append(fields, found...)
	}
	byHand := c.Drift || c.Adopts
	unexplained = slices.DeleteFunc(unexplained, func(f Field) bool { return !byHand && explained[[2]string{f.Before, f.After}] })
	return unique(append(fields, unexplained...))
}

// differencesFrom compares a new object with the one that it takes over from.
func (c *Change) differencesFrom(old *Change) []Field {
	fields := c.differences(differing(old.Before, c.After), old.Before, c.After, old.departed())
	if !slices.ContainsFunc(fields, func(field Field) bool { return field.Path != "" }) {
		// The key is part of the id alone.
		if named := c.partsThatDiffer(c.inputs(), old.ID, c.ID); named != nil {
			return unique(named)
		}
		fields = append(fields, Field{Key: "id", Before: old.ID, After: c.ID, Source: c.Source})
	}
	return fields
}

func byAttribute(inputs []Input) map[string][]Input {
	grouped := make(map[string][]Input, len(inputs))
	for _, input := range inputs {
		grouped[input.Attribute] = append(grouped[input.Attribute], input)
	}
	return grouped
}

// explain picks the keys that changed an attribute. Several may share one, as flags do.
func (c *Change) explain(current, departed []Input, before, after string) []Field {
	var fields []Field
	takenOver := slices.ContainsFunc(current, c.arrived)
	for _, input := range departed {
		field, _ := c.translated(input, before, after)
		if takenOver || field.Before == field.After {
			field.After = ""
		}
		field.Source, fields = c.Source, append(fields, field)
	}
	for _, input := range current {
		left := slices.ContainsFunc(departed, func(gone Input) bool { return gone.From.Path() == input.From.Path() })
		if left || departed != nil && !c.arrived(input) && !isBoolean(input.From) {
			continue
		}
		if field, known := c.translated(input, before, after); known && (field.Before != field.After || after == schema.Secret) {
			if departed != nil && c.arrived(input) && !isBoolean(input.From) {
				field.Before = ""
			}
			fields = append(fields, field)
		}
	}
	if fields != nil {
		return fields
	}
	if fields = c.partsThatDiffer(current, before, after); fields == nil && len(current) == 1 {
		field := c.fieldOf(current[0])
		field.Before, field.After = before, after
		return []Field{field}
	}
	return fields
}

// translated is a key with an attribute's two values as the YAML would say them, if the driver knows how.
func (c *Change) translated(input Input, before, after string) (field Field, known bool) {
	field = c.fieldOf(input)
	was, knownBefore := c.modelValue(input, before)
	is, knownAfter := c.modelValue(input, after)
	field.Before, field.After = was, is
	return field, knownBefore && knownAfter
}

func (c *Change) modelValue(input Input, value string) (string, bool) {
	if c.kind.ToModelValue == nil || value == schema.Secret {
		return value, true
	}
	if input.From.Row() != nil {
		if spelt, known := c.kind.ToModelValue(input, value); known {
			return spelt, true
		}
	}
	return value, false
}

// partsThatDiffer finds the keys whose text is the part in which two values differ, as a VLAN's is in vlan-10.
func (c *Change) partsThatDiffer(inputs []Input, before, after string) (fields []Field) {
	for _, input := range inputs {
		if !input.From.Written() || input.From.IsSecret() || c.Action == Create && schema.IsLabel(input.From.Path()) {
			continue
		}
		if was, found := formerPart(before, after, input.From.Text()); found {
			field := c.fieldOf(input)
			field.Before, field.After = was, input.From.Text()
			fields = append(fields, field)
		}
	}
	return fields
}

// formerPart returns what stood in the place of a part, if the two texts are otherwise the same.
func formerPart(before, after, part string) (string, bool) {
	for at := range len(after) {
		tail, here := strings.CutPrefix(after[at:], part)
		if !here || part == "" {
			continue
		}
		rest, sameHead := strings.CutPrefix(before, after[:at])
		if was, sameTail := strings.CutSuffix(rest, tail); sameHead && sameTail || before == "" {
			return was, true
		}
	}
	return "", false
}

func (c *Change) fieldOf(input Input) Field {
	field := Field{Path: input.From.Path(), Key: input.From.Key(), Source: cmp.Or(input.From.Pos(), c.Source)}
	if schema.Within(field.Path, c.Path) {
		field.Key = strings.TrimPrefix(field.Path[len(c.Path):], ".")
	}
	return field
}
