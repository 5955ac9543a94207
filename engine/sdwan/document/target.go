package document

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/nacconverge/nacconverge/schema"
)

// scope is the place that fields are relative to, and the map whose keys conditions name.
type scope struct {
	node   object
	prefix string
	keys   schema.Value
	outer  *scope
}

// holder returns the nearest enclosing map that may have a key.
func (s *scope) holder(key string) schema.Value {
	for s.outer != nil && s.keys.Row().Property(key) == nil {
		s = s.outer
	}
	return s.keys
}

// variableFor returns the key that makes another key of the map a variable, if there is one.
func variableFor(keys, v schema.Value) schema.Value {
	for _, name := range v.Row().VariableKeys(v.Key()) {
		if variable := keys.Get(name); variable.Written() || variable.Exists() && !v.Written() {
			return variable
		}
	}
	return schema.Value{}
}

// bringsConstants reports whether a key has a value other than false or an empty list. Empty text counts.
func bringsConstants(v schema.Value) bool {
	return len(v.Items()) > 0 && (v.Row().Type != schema.Boolean || v.Bool())
}

// unmet words the first condition of a target that does not hold, or is empty. A variable counts as a value.
func (s *scope) unmet(t *target, v schema.Value) string {
	for _, condition := range t.Conditions {
		keys, other := s.keys, v
		if condition.Key != "." {
			keys = s.holder(condition.Key)
			other = keys.Get(condition.Key)
		}
		tested, wanted := other, strings.Join(condition.Values, " or ")
		if condition.Values == nil {
			wanted = "set"
			if variable := variableFor(keys, other); variable.Exists() {
				tested = variable
			}
		}
		if !condition.Holds(tested) {
			return fmt.Sprintf("%s %s %s", condition.Key, map[bool]string{false: "is", true: "is not"}[condition.Negated], wanted)
		}
	}
	return ""
}

// convert returns what Manager is sent for one value, or false if it is sent nothing.
func (b *builder) convert(t *target, v schema.Value) (part, bool) {
	translated, sent := t.Translate(v.Text())
	if _, mapped := t.Map[v.Text()]; mapped {
		return part{value: translated, from: v}, sent
	}
	converted := part{value: translated, from: v, refers: t.Own.refers}
	switch {
	case v.IsMap():
		return b.span(v), true
	case t.Own.shape == shapeFlag:
		converted.value = ""
		return converted, v.Bool()
	case t.Convert == nil && (t.Own.shape == shapeNative || b.kind.encoding().typed()):
		converted.value = native(v)
	}
	return converted, true
}

func native(v schema.Value) any {
	switch v.Row().Type {
	case schema.Boolean:
		return v.Bool()
	case schema.Integer, schema.Number:
		return json.Number(v.Text())
	}
	return v.Text()
}

// span spells a map of from and to.
func (b *builder) span(v schema.Value) part {
	from, to := v.Get("from"), v.Get("to")
	if from.Row().Type == schema.Integer && from.Int() > to.Int() {
		b.problems.Add(v, "the range ends at %s, before it starts at %s", to.Quoted(), from.Quoted())
	}
	source := from
	if to.IsSecret() {
		source = to
	}
	return part{value: from.Text() + "-" + to.Text(), from: source}
}

// decode reads JSON, keeping numbers as they are spelt.
func decode(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// readKeyword decodes part of a row. Rows are embedded and tested, so a bad one panics.
func readKeyword(keyword schema.Value, into any) {
	if err := decodeKeyword(keyword, into); err != nil {
		panic(fmt.Sprintf("%s: %v", keyword.Pos(), err))
	}
}

func decodeKeyword(keyword schema.Value, into any) error {
	data, err := keyword.JSON()
	if err != nil {
		return err
	}
	return decode(data, into)
}
