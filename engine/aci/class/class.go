// Package class knows APIC's objects: how their DNs are built and parsed, what is true of each class,
// and how to read them by class. It knows nothing of a model's keys.
package class

import (
	"slices"

	"github.com/nacconverge/nacconverge/engine"
)

// Life says whether APIC lets an object be created and deleted.
type Life uint8

const (
	// Ordinary objects are created and deleted at will.
	Ordinary Life = iota
	// WithParent objects are made by APIC along with their parent, and can only be reset.
	WithParent
	// BuiltIn objects come with the fabric, and can only be reset.
	BuiltIn
	// Singleton is BuiltIn, and managed only if the model names a key that feeds it.
	Singleton
)

// Facts are what converge knows about an APIC class.
type Facts struct {
	// RN is the last part of the DN, with each naming attribute in braces.
	RN string
	// Noun is what people call the class, if not by its name.
	Noun string
	Area Area
	// In lists where a relation that names this class looks for it.
	In []Place
	// To lists the classes that the object's DN attribute may point at. That attribute is tDn unless Via names another.
	To   []string
	Via  string
	Life Life
	// Traffic classes need consent to be deleted.
	Traffic bool
	// NoAnnotation classes lack that attribute, so they cannot carry the ledger's mark.
	NoAnnotation bool
	// Whole objects are written in one request with everything inside them.
	Whole bool
	// CreateOnly attributes cannot change in place.
	CreateOnly []string
	// WriteOnly attributes are secrets that APIC never returns; Secret ones it does.
	WriteOnly, Secret []string
	// Resend lists the secrets that APIC demands in every write to the object.
	Resend []string
	// Defaults has the attributes that reset to something other than "".
	Defaults engine.Attributes
	// NeverReset is an attribute that stays as it is when its key goes, since APIC then refuses any value for it.
	NeverReset string
	// NotSentEmpty attributes may be empty, but APIC refuses to be told so.
	NotSentEmpty []string
	// Retire is what APIC needs to be sent, in a request of its own, before a delete.
	Retire engine.Attributes
	// Equivalent names an attribute whose live value is what APIC makes of the wanted one, or "".
	Equivalent func(want, have *engine.Values) string
	// Command is an attribute that APIC runs, and keeps no trace of.
	Command string
	// Exclusive lists what an object holds that not every other may, such as a VLAN on a port.
	Exclusive func(state *State, dn string, attributes *engine.Values) []Hold
	// Since has the first release of each attribute that is known to be newer than the class.
	Since map[string]Release
	// Refuses finds a value or a combination that a release does not take, or returns nil.
	Refuses func(release Release, attributes *engine.Values) *Refusal
}

// values keeps the lines of the class tables short.
type values = engine.Attributes

// IsSecret reports whether an attribute is never shown.
func (f *Facts) IsSecret(attribute string) bool {
	return slices.Contains(f.WriteOnly, attribute) || slices.Contains(f.Secret, attribute)
}

// Default knows the listed defaults, and that text and relation names reset to "".
func (f *Facts) Default(attribute string) (string, bool) {
	if value, listed := f.Defaults[attribute]; listed {
		return value, true
	}
	_, isRelation := namedClass(attribute)
	return "", isRelation || slices.Contains([]string{"descr", "nameAlias", "annotation", "tDn"}, attribute)
}
