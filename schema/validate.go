package schema

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"path"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/nacconverge/nacconverge/internal/cores"
)

const requiredMessage = "a value is required for "

// validator checks the merged tree against the JSON Schema of its rows. It compiles only the
// constraints that the model meets, and has each of them judge each distinct value once.
type validator struct {
	byRow map[*Row]*constraint
	// bySchema lets rows that say the same share a constraint.
	bySchema map[string]*constraint
	verdicts []*verdict
	problems Problems
	err      error
}

// constraint is a row's own schema, with the values that it has met.
type constraint struct {
	schema   *jsonschema.Schema
	verdicts map[outline]*verdict
}

// verdict has the keywords of a schema that a value breaks, once it is reached.
type verdict struct {
	schema *jsonschema.Schema
	value  outline
	broken []string
	err    error
}

func (v *verdict) reach() {
	v.err = v.schema.Validate(v.value.instance())
	if failure, ok := errors.AsType[*jsonschema.ValidationError](v.err); ok {
		v.broken, v.err = keywordsOf(failure), nil
	}
}

// outline is all that a row's own schema can see: a single value, or the length of a list.
type outline struct {
	text   string
	kind   Type
	length int
}

// validate gathers the values, has them judged on every core, and then finds the places of those that are wrong.
func validate(root *node, row *Row) (Problems, error) {
	v := &validator{byRow: map[*Row]*constraint{}, bySchema: map[string]*constraint{}}
	v.visit(&place{node: root, row: row})
	cores.Each(len(v.verdicts), func(i int) { v.verdicts[i].reach() })
	broken := false
	for _, one := range v.verdicts {
		broken, v.err = broken || one.broken != nil, cmp.Or(v.err, one.err)
	}
	if broken {
		v.problems = nil
		v.visit(&place{node: root, row: row})
	}
	return v.problems, v.err
}

func (v *validator) visit(at *place) {
	n, row := at.node, at.row
	switch {
	case n.invalid || n.unset || n.blank || row.Type == Any:
	case n.shape == scalar:
		if !slices.Contains(row.Or, n.text) {
			v.judge(at, outline{text: n.text, kind: row.Type})
		}
	case n.shape == list && row.takesList():
		if !slices.Contains(row.Or, "") {
			v.judge(at, outline{kind: String})
		}
	case n.shape == list:
		v.judge(at, outline{kind: Array, length: len(n.children)})
		for item := range at.places() {
			v.visit(item)
		}
	default:
		v.checkRequired(at)
		for child := range at.places() {
			v.visit(child)
		}
	}
}

func (v *validator) checkRequired(at *place) {
	var missing []string
	for _, key := range at.row.Required {
		if given := at.node.get(key); given == nil || given.blank {
			missing = append(missing, key)
		}
	}
	if missing != nil && !at.inDefaults {
		v.problems = append(v.problems, at.problem("%s%s", requiredMessage, strings.Join(missing, " and ")))
	}
}

func (v *validator) judge(at *place, value outline) {
	c := v.constraintOf(at.row)
	if c == nil {
		return
	}
	found := c.verdicts[value]
	if found == nil {
		found = &verdict{schema: c.schema, value: value}
		c.verdicts[value], v.verdicts = found, append(v.verdicts, found)
	}
	for _, keyword := range found.broken {
		v.problems = append(v.problems, at.problem("%s", at.violation(keyword)))
	}
}

func (o outline) instance() any {
	if o.kind == Array {
		return make([]any, o.length)
	}
	return o.kind.value(o.text)
}

// constraintOf is nil for a row that has none.
func (v *validator) constraintOf(row *Row) *constraint {
	c, known := v.byRow[row]
	if known {
		return c
	}
	if own := row.ownSchema(); len(own) > 0 {
		var err error
		c, err = v.compile(own)
		v.err = cmp.Or(v.err, err)
	}
	v.byRow[row] = c
	return c
}

func (v *validator) compile(own jsonSchema) (*constraint, error) {
	document, err := json.Marshal(own)
	if known := v.bySchema[string(document)]; known != nil || err != nil {
		return known, err
	}
	const name = "converge:row"
	compiler := jsonschema.NewCompiler()
	compiler.Draft, compiler.Formats = jsonschema.Draft7, formats
	if err := compiler.AddResource(name, bytes.NewReader(document)); err != nil {
		return nil, err
	}
	compiled, err := compiler.Compile(name)
	if err != nil {
		return nil, err
	}
	v.bySchema[string(document)] = &constraint{compiled, map[outline]*verdict{}}
	return v.bySchema[string(document)], nil
}

// typed turns normalised text into the JSON value of its row's type.
func typed(text string, row *Row) any {
	if row == nil || slices.Contains(row.Or, text) {
		return text
	}
	return row.Type.value(text)
}

func (t Type) value(text string) any {
	switch t {
	case Boolean:
		return text == "true"
	case Integer, Number:
		return json.Number(text)
	}
	return text
}

// keywordsOf keeps only the keywords of the validator's errors, whose own messages quote secrets.
func keywordsOf(failure *jsonschema.ValidationError) (keywords []string) {
	if len(failure.Causes) == 0 {
		return []string{path.Base(failure.KeywordLocation)}
	}
	for _, cause := range failure.Causes {
		keywords = append(keywords, keywordsOf(cause)...)
	}
	return keywords
}

func (p *place) violation(keyword string) string {
	limit := p.row.definition.textOf(keyword)
	switch keyword {
	case "enum":
		if p.node.secret {
			return Secret + " is not one of " + strings.Join(p.row.Enum, ", ")
		}
		return p.quoted() + " is not allowed" + Suggest(p.node.text, slices.Concat(p.row.Enum, p.row.Or))
	case "minimum":
		return fmt.Sprintf("%s is below the minimum of %s", p.quoted(), limit)
	case "maximum":
		return fmt.Sprintf("%s is above the maximum of %s", p.quoted(), limit)
	case "minLength":
		return fmt.Sprintf("%s is shorter than %s characters", p.quoted(), limit)
	case "maxLength":
		return fmt.Sprintf("the text is longer than %s characters", limit)
	case "minItems":
		return fmt.Sprintf("the list needs at least %s items", limit)
	case "maxItems":
		return fmt.Sprintf("the list takes at most %s items", limit)
	}
	if hint := p.row.definition.textOf("x-hint"); hint != "" {
		return fmt.Sprintf("%s is not %s", p.quoted(), hint)
	}
	return fmt.Sprintf("%s does not match the %s %s", p.quoted(), keyword, limit)
}

// formats adds the address forms that networks use to JSON Schema's ipv4 and ipv6.
var formats = map[string]func(any) bool{
	"ip":           func(v any) bool { return parses(v, netip.ParseAddr) },
	"prefix":       func(v any) bool { return parses(v, netip.ParsePrefix) },
	"ip-or-prefix": func(v any) bool { return parses(v, netip.ParseAddr) || parses(v, netip.ParsePrefix) },
}

func parses[T any](value any, parse func(string) (T, error)) bool {
	text, _ := value.(string)
	_, err := parse(text)
	return err == nil
}
