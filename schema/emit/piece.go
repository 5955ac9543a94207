package emit

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/schema"
)

// Copy takes what is written at a place of a model whose secrets are all unset.
func Copy(from schema.Value) *Value {
	v := &Value{Matters: true}
	switch {
	case from.IsMap():
		v.Keys = map[string]*Value{}
		for key, field := range from.Fields() {
			if field.Written() {
				v.Keys[key] = Copy(field)
			}
		}
	case from.IsList():
		v.Items = []*Value{}
		for _, item := range from.Items() {
			v.Items = append(v.Items, Copy(item))
		}
	default:
		v.Text, v.Env = from.Text(), schema.UnsetIn(from.Text())
	}
	return v
}

// Entry writes a key of a map, in lines that start with the indent.
func Entry(key string, v *Value, row *schema.Row, indent string) string {
	w := newWriter()
	w.writeKey(key, v, row, indent, indent)
	return w.String()
}

// Item writes an item of a list, in lines that start with the indent.
func Item(v *Value, list *schema.Row, indent string) string {
	w := newWriter()
	w.writeItem(v, list, indent)
	return w.String()
}

// Inline writes a value on one line, so that it may stand inside brackets too.
func Inline(v *Value, row *schema.Row) string { return inline(v, row, nil) }

func inline(v *Value, row *schema.Row, identity []string) string {
	var parts []string
	switch {
	case v.Keys != nil:
		for _, key := range newWriter().keysOf(v, row, identity) {
			parts = append(parts, plainOrQuoted(key)+": "+Inline(v.Keys[key], row.Property(key)))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case v.Items != nil:
		list := cmp.Or(row, &schema.Row{})
		for _, item := range v.Items {
			parts = append(parts, inline(item, list.Items, list.Identity))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case v.Env == "" && strings.ContainsAny(v.Text, ",[]{}?"):
		return strconv.Quote(v.Text)
	}
	return single(v, row, "")
}
