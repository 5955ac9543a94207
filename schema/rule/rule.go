// Package rule parses the keywords with which a row says where its key goes. It reads those that
// every controller shares, and hands the rest to the controller's dialect.
package rule

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/nacconverge/nacconverge/schema"
)

// nothing is the x-map value that sends no value.
const nothing = "(none)"

// Rule is the keywords of one row, or of one item of its x-also. T holds a dialect's own.
type Rule[T any] struct {
	// Conditions must all hold for the rule to apply.
	Conditions []Condition
	// Map replaces some values, and Convert changes any other. Either may be nil.
	Map     map[string]string
	Convert func(string) string
	// Also lists further targets for the same key.
	Also []*Rule[T]
	Own  T
}

// Condition is one test of an x-if or an x-unless.
type Condition struct {
	// Key names a key of the same map or of one around it, or is "." for the rule's own.
	Key string
	// Values are what the key must be. With none, it must be set.
	Values []string
	// Negated is set for x-unless.
	Negated bool
}

// Holds tests the value of the condition's key.
func (c Condition) Holds(value schema.Value) bool {
	if c.Values != nil {
		return (value.Exists() && slices.Contains(c.Values, value.Text())) != c.Negated
	}
	return IsSet(value) != c.Negated
}

// IsSet reports whether a key has a value other than false, empty text or an empty list.
func IsSet(value schema.Value) bool {
	switch {
	case value.IsList():
		return len(value.Texts()) > 0
	case value.IsMap():
		return true
	}
	return value.Text() != "" && (value.Text() != "false" || value.Row().Type != schema.Boolean)
}

// Translate applies x-map or else x-as. It reports false for a value that sends nothing.
func (r *Rule[T]) Translate(text string) (string, bool) {
	if replaced, found := r.Map[text]; found {
		return replaced, replaced != nothing
	}
	if r.Convert != nil {
		return r.Convert(text), true
	}
	return text, true
}

// Targets lists the rule and then those of its x-also.
func (r *Rule[T]) Targets() []*Rule[T] { return append([]*Rule[T]{r}, r.Also...) }

// Dialect is one controller's keywords. It is safe for concurrent use.
type Dialect[T any] struct {
	// Keywords reads each keyword that is the controller's own.
	Keywords map[string]func(own *T, value schema.Value) error
	// Conversions are the names that x-as takes. Each turns text into text.
	Conversions map[string]func(string) string

	parsed sync.Map
}

// Of returns a row's rule, which it parses once. Rows are embedded and checked by tests, so a bad one panics.
func (d *Dialect[T]) Of(row *schema.Row) *Rule[T] {
	known, found := d.parsed.Load(row)
	if !found {
		parsed, err := d.parse(row.DriverKeywords())
		if err != nil {
			panic(fmt.Sprintf("%s: %v", row.Pos(), err))
		}
		known, _ = d.parsed.LoadOrStore(row, parsed)
	}
	return known.(*Rule[T])
}

// Check parses a row and every row below it, and returns all that is wrong with them.
func (d *Dialect[T]) Check(row *schema.Row) error {
	if row == nil {
		return nil
	}
	_, err := d.parse(row.DriverKeywords())
	if err != nil {
		err = fmt.Errorf("%s: %w", row.Pos(), err)
	}
	err = errors.Join(err, d.Check(row.Items), d.Check(row.Values))
	for _, below := range row.Properties() {
		err = errors.Join(err, d.Check(below))
	}
	return err
}

func (d *Dialect[T]) parse(keywords iter.Seq2[string, schema.Value]) (*Rule[T], error) {
	r := &Rule[T]{}
	for keyword, value := range keywords {
		if err := d.read(r, keyword, value); err != nil {
			return nil, fmt.Errorf("%s: %w", keyword, err)
		}
	}
	return r, nil
}

func (d *Dialect[T]) read(r *Rule[T], keyword string, value schema.Value) error {
	switch keyword {
	case "x-if", "x-unless":
		r.Conditions = append(r.Conditions, conditionsOf(value, keyword == "x-unless")...)
	case "x-map":
		r.Map = map[string]string{}
		for from, to := range value.Fields() {
			r.Map[from] = to.Text()
		}
	case "x-as":
		if r.Convert = d.Conversions[value.Text()]; r.Convert == nil {
			return fmt.Errorf("there is no conversion %q", value.Text())
		}
	case "x-also":
		for _, item := range value.Items() {
			further, err := d.parse(item.Fields())
			if err != nil {
				return err
			}
			r.Also = append(r.Also, further)
		}
	default:
		read := d.Keywords[keyword]
		if read == nil {
			return errors.New("this controller has no such keyword")
		}
		return read(&r.Own, value)
	}
	return nil
}

func conditionsOf(written schema.Value, negated bool) (conditions []Condition) {
	for _, item := range written.Items() {
		if !item.IsMap() {
			conditions = append(conditions, Condition{Key: item.Text(), Negated: negated})
		}
		for key, values := range item.Fields() {
			conditions = append(conditions, Condition{key, values.Texts(), negated})
		}
	}
	return conditions
}
