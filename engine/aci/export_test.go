package aci

import "github.com/nacconverge/nacconverge/schema"

// Expectations gives the expected_state of each object that the last expansion found one on.
func (d *Driver) Expectations() map[string]schema.Value {
	limits := map[string]schema.Value{}
	for _, e := range d.objects.expected {
		limits[e.object.dn] = e.limits
	}
	return limits
}

// Settable reports whether a model can have objects of a class, and the attribute is no part of their name.
func Settable(kind, attribute string) bool {
	return classes()[kind] != nil && !classes()[kind].names(attribute)
}
