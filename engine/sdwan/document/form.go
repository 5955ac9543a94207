package document

import (
	"net/netip"
	"strconv"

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
