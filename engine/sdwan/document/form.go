package document

import (
	"math"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"unicode/utf8"

	"github.com/nacconverge/nacconverge/schema"
)

const systemIPField = "system-ip"

// form is what the value of a field must look like, as far as that holds on every release.
type form int

const (
	anyText form = iota
	wholeNumber
	address
)

func formOf(row *schema.Row, field string) form {
	switch {
	case row.Type == schema.Integer && row.Or == nil:
		return wholeNumber
	case row.Keyword("format").Text() == "ip", field == systemIPField:
		return address
	}
	return anyText
}

// checkValue finds a router's value that the variable's field cannot hold.
func (v Variable) checkValue(value schema.Value, problems *schema.Problems) {
	text := normalVariable(v.Name, value.Text())
	if text == "" || v.List || schema.UnsetIn(text) != "" {
		return
	}
	switch v.form {
	case wholeNumber:
		if _, err := strconv.ParseInt(text, 10, 64); err != nil {
			problems.Add(value, "%s is not a whole number, which the field %s needs", value.Quoted(), v.Path)
		}
	case address:
		if _, err := netip.ParseAddr(text); err != nil {
			problems.Add(value, "%s is not an IP address, which the field %s needs", value.Quoted(), v.Path)
		}
	case anyText:
	}
}

var patterns sync.Map

// accepts reports whether a model may give a key a value, so that an import writes no file that cannot be read.
func accepts(row *schema.Row, value string) bool {
	within := func(size float64, least, most string) bool {
		low, noLow := strconv.ParseFloat(row.Keyword(least).Text(), 64)
		high, noHigh := strconv.ParseFloat(row.Keyword(most).Text(), 64)
		return (noLow != nil || size >= low) && (noHigh != nil || size <= high)
	}
	_, notAddress := netip.ParseAddr(value)
	_, notPrefix := netip.ParsePrefix(value)
	switch format := row.Keyword("format").Text(); {
	case slices.Contains(row.Or, value), slices.Contains(wordsOf(row), value):
		return true
	case value == "", format == "ip" && notAddress != nil, format == "prefix" && notPrefix != nil, format == "ip-or-prefix" && notAddress != nil && notPrefix != nil:
		return false
	case row.Type == schema.Integer || row.Type == schema.Number:
		number, err := strconv.ParseFloat(value, 64)
		return err == nil && within(number, "minimum", "maximum") && (row.Type == schema.Number || number == math.Trunc(number))
	}
	source := row.Keyword("pattern").Text()
	pattern, _ := patterns.LoadOrStore(source, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) }))
	return within(float64(utf8.RuneCountInString(value)), "minLength", "maxLength") && pattern.(func() *regexp.Regexp)().MatchString(value)
}
