package aci

import (
	"maps"
	"slices"
)

// KindNames implements engine.KindLister.
func (*Driver) KindNames() []string { return slices.Collect(maps.Keys(classes())) }
