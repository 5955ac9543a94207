package engine

import (
	"fmt"
	"slices"
)

// ReadsBack says how a live object differs from what was written to it, or is "" if it does not.
// The object is nil if the model no longer has it. A secret that cannot be read passes, and none is quoted.
func (k Kind) ReadsBack(object *Object, written Attributes, live *Live) string {
	compared := written
	if k.Whole {
		compared = union(live.Attributes.Map(), written)
	}
	var first string
	for attribute := range compared {
		have, readable := live.Attributes.Lookup(attribute)
		want, wanted := written[attribute]
		if !wanted && k.Default != nil {
			want, _ = k.Default(attribute)
		}
		hidden := object.IsSecret(attribute) || slices.Contains(live.Secret, attribute)
		if hidden && (!readable || object.lacks(attribute)) || k.Equal(attribute, have, want) {
			continue
		}
		difference := fmt.Sprintf("%s reads back as %q, not %q", attribute, have, want)
		if hidden {
			difference = attribute + " reads back with another value"
		}
		if first == "" || difference < first {
			first = difference
		}
	}
	return first
}
