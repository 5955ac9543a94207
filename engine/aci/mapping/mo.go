package mapping

import (
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema"
)

// mo is a managed object while it is being built. Its DN is worked out last, so
// keys and hooks may fill it in any order.
type mo struct {
	*engine.Object
	facts *class.Facts // nil for a place that only has a DN
	dn    string

	parent   *mo
	children []*mo
	firsts   []*mo // the first child of each class
	naming   engine.Attributes

	// standsAlone objects are managed even if their parent is not.
	standsAlone bool
	// asked is set if the key that made the object is in the model or its defaults:.
	asked bool
}

// set gives an attribute a value, and notes the keys that it came from. A name in
// parentheses fills the RN without being sent.
func (o *mo) set(attribute, text string, from ...schema.Value) *mo {
	if strings.HasPrefix(attribute, "(") {
		attribute = strings.Trim(attribute, "()")
		if o.naming == nil {
			o.naming = engine.Attributes{}
		}
		o.naming[attribute] = text
	} else {
		o.Attributes.Set(attribute, text)
	}
	for _, value := range from {
		o.Inputs = append(o.Inputs, engine.Input{Attribute: attribute, From: value})
		// A name from !env is not hidden, since the DN shows it.
		if value.IsSecret() && !o.facts.Names(attribute) && !slices.Contains(o.Secret, attribute) {
			o.Secret = append(o.Secret, attribute)
		}
	}
	return o
}

// flag adds a word to a comma-separated attribute. An empty word only makes the attribute exist.
func (o *mo) flag(attribute, word string, from ...schema.Value) *mo {
	words := o.Attributes.Get(attribute)
	switch {
	case word == "" || slices.Contains(strings.Split(words, ","), word):
	case words == "":
		words = word
	default:
		words += "," + word
	}
	return o.set(attribute, words, from...)
}

// find returns the first child of a class, or nil.
func (o *mo) find(kind string) *mo {
	for _, child := range o.firsts {
		if child.Kind == kind {
			return child
		}
	}
	return nil
}

func (o *mo) name(attribute string) (string, bool) {
	text, known := o.Attributes.Lookup(attribute)
	if !known {
		text, known = o.naming[attribute]
	}
	return text, known
}

// DN is for a hook that points at an object whose name, and whose ancestors' names, are already set.
func (o *mo) DN() string {
	if o.dn != "" {
		return o.dn
	}
	rn, _ := class.Fill(o.facts.RN, o.name)
	return o.parent.DN() + "/" + rn
}

// named reports whether the user chose a key that feeds the object.
func (o *mo) named() bool {
	return slices.ContainsFunc(o.Inputs, func(input engine.Input) bool { return Chosen(input.From) })
}

// isAsked reports whether the model or its defaults: has a key that makes or feeds the object, or anything inside it.
func (o *mo) isAsked() bool {
	return o.asked || slices.ContainsFunc(o.Inputs, func(input engine.Input) bool { return input.From.Named() }) ||
		slices.ContainsFunc(o.children, (*mo).isAsked)
}
