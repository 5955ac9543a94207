package engine

import (
	"strings"

	"github.com/nacconverge/nacconverge/schema"
)

// Origins are the written keys that fed an object, so that a plan can name one after it has left the model.
// Each is an attribute and a path from the object's own, in which a leading ^ steps outwards.
type Origins [][2]string

const outwards = "^"

// originsOf is never nil, which would mean a record from before the ledger kept them.
func originsOf(object *Object) Origins {
	origins := Origins{}
	for _, input := range object.Inputs {
		if !input.From.Written() {
			continue
		}
		path, from, steps := input.From.Path(), object.Path, ""
		for ; from != "" && !schema.Within(path, from); steps += outwards {
			from = schema.Enclosing(from)
		}
		origins = append(origins, [2]string{input.Attribute, steps + path[len(from):]})
	}
	return origins
}

// each yields every attribute with the whole path of its key.
func (o Origins) each(from string, yield func(attribute, path string)) {
	for _, origin := range o {
		base, key := from, origin[1]
		for ; strings.HasPrefix(key, outwards); key = key[len(outwards):] {
			base = schema.Enclosing(base)
		}
		yield(origin[0], base+key)
	}
}
