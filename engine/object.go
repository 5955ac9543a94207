package engine

import (
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/schema"
)

// Object is one thing that the model asks for.
type Object struct {
	Kind string
	// ID is the controller's own name for the object, unique within the controller.
	// Build any secret part of it with Disguise.
	ID string
	// PlainID is the id with its secret parts, if it has any.
	PlainID string
	// Stage is the earliest stage. Expand moves it later if the object depends on a later one.
	Stage string
	// Parent is the nearest object of the model that holds this one.
	Parent     string
	Attributes *Values
	// Secret names the attributes that are never shown.
	Secret []string
	Refs   []Ref
	// After orders this object behind others, if the model has them, without checking that they exist.
	After []string
	// Inputs lets a plan speak in the YAML's own keys.
	Inputs []Input
	Path   string
	Source schema.Pos
	// Labels are further names by which a run can pick it.
	Labels []Label
	// Files names further files that have a line of the object, besides those of Source and Inputs.
	Files []string
	// Switch names what turns this object's management off, if anything can.
	Switch string
	// Unmanaged objects are in the model but left alone, and released if they were owned.
	Unmanaged bool

	// rank is the number of its stage, once it has been ordered.
	rank int16
}

// Input is a key of the model that feeds an attribute.
type Input struct {
	Attribute string
	From      schema.Value
}

// Ref is a name in the model that must resolve to an object.
type Ref struct {
	// Kind is the target's kind, for suggesting the nearest name.
	Kind string
	// Candidates are the ids that the name may mean, in the order that the controller tries them.
	Candidates []string
	// Attribute is the one that carries the name.
	Attribute string
	// From is the name as written.
	From schema.Value
	// MayDangle says that the controller accepts the name even with no target.
	MayDangle bool
	// Target is set by Prepare. It stays empty if the name dangles.
	Target string
}

// Live is one thing that the controller has.
type Live struct {
	Kind string
	// Parent is the nearest live object that holds this one. Deleting it takes this one too.
	Parent string
	// Attributes must leave out secrets that do not read back as written.
	Attributes *Values
	// Secret names attributes that are never shown, besides those that the model marks.
	Secret []string
	// Uses lists the ids that this object refers to.
	Uses []string
	// Implicit objects were made by the controller and hold nobody's configuration.
	Implicit bool
	// Permanent objects cannot be deleted on their own, so they are reset.
	Permanent bool
	// BuiltIn objects came with the controller. An attribute with no known default goes
	// back to its value before converge first wrote it.
	BuiltIn bool
	// Defaults are reset values of this one object, ahead of its kind's.
	Defaults Attributes
	// Foreign names another orchestrator that claims the object.
	Foreign string
	// Instance tells the object from one that was made again under the same id.
	Instance string
	// Mark is the id of the ledger under which converge created the object, if the controller keeps it.
	Mark string
	// Replace, if set, is why the object must be deleted and created again.
	Replace string
}

// Kind is what the engine needs to know about a kind of object. Every field is optional.
type Kind struct {
	// Noun is what people call the kind, such as "bridge domain".
	Noun string
	// Traffic kinds need consent to be deleted or replaced.
	Traffic bool
	// Cuts picks the further updates and deletes that need the same consent.
	Cuts func(change *Change) bool
	// Whole kinds are written as one document, so a live attribute that the model lacks is a change.
	Whole bool
	// CreateOnly attributes can change only by replacement.
	CreateOnly []string
	// Normal gives a value in the form in which equal values are equal text.
	Normal func(attribute, value string) string
	// Default gives the value that an attribute is reset to. Without one it is "".
	Default func(attribute string) (string, bool)
	// Stated reports whether the model or its defaults: gives an attribute its value. Without it, the object's Inputs decide.
	Stated func(object *Object, attribute string) bool
	// AtFactory reports whether an attribute still has the value that the controller itself gave it, and so is nobody's.
	AtFactory func(id string, live *Live, attribute string) bool
	// ToModelValue turns an attribute's value back into what the YAML key would say.
	ToModelValue func(input Input, value string) (string, bool)
}

func (k Kind) normal(attribute, value string) string {
	if k.Normal == nil {
		return value
	}
	return k.Normal(attribute, value)
}

// Equal compares two values of an attribute in their normal form.
func (k Kind) Equal(attribute, a, b string) bool {
	return a == b || k.normal(attribute, a) == k.normal(attribute, b)
}

// IsSecret reports whether an attribute is never shown.
func (o *Object) IsSecret(attribute string) bool {
	return o != nil && slices.Contains(o.Secret, attribute)
}

// InputsByAttribute spares a search of the inputs for each attribute of a large document.
func (o *Object) InputsByAttribute() map[string][]Input {
	inputs := map[string][]Input{}
	for _, input := range o.Inputs {
		inputs[input.Attribute] = append(inputs[input.Attribute], input)
	}
	return inputs
}

// Problem makes an error at the object's line.
func (o *Object) Problem(message string) schema.Problem {
	return schema.Problem{Pos: o.Source, Path: o.Path, Message: message}
}

// Masked returns the attributes as they may be shown.
func (o *Object) Masked() Attributes { return mask(o.Attributes.Map(), o.Secret) }

func mask(attributes Attributes, hidden []string) Attributes {
	if len(hidden) == 0 {
		return attributes
	}
	masked := maps.Clone(attributes)
	for _, name := range hidden {
		if masked[name] != "" {
			masked[name] = schema.Secret
		}
	}
	return masked
}
