package class

import "github.com/nacconverge/nacconverge/engine"

// Area is the part of the configuration to which a class belongs.
type Area uint8

// Fabric includes logins.
const (
	Tenants Area = iota + 1
	Access
	Fabric
)

// Catalogue holds the facts of each known class, by its name. Add to it only while nothing else uses it.
type Catalogue map[string]*Facts

// NewCatalogue returns the classes that a model can have. The caller owns the result.
func NewCatalogue() Catalogue {
	all := Catalogue{}
	add := func(area Area, table Catalogue) {
		for name, facts := range table {
			facts.Area, all[name] = area, facts
		}
	}
	add(Tenants, tenantClasses())
	add(Tenants, routingClasses())
	add(Access, accessClasses())
	add(Fabric, fabricClasses())
	all.noteNewerAttributes()
	return all
}

// Of returns a class's facts, which are empty if it is not known.
func (c Catalogue) Of(name string) *Facts {
	if facts := c[name]; facts != nil {
		return facts
	}
	return &Facts{}
}

// Kind describes a class to the engine, as far as that needs no model.
func (c Catalogue) Kind(name string) engine.Kind {
	facts := c.Of(name)
	return engine.Kind{
		Noun: facts.Noun, Traffic: facts.Traffic, CreateOnly: facts.CreateOnly,
		Default: facts.Default, Normal: normalIn(name), AtFactory: atFactory,
	}
}

// CreatableBelow lists the classes of which people may add objects below a root.
func (c Catalogue) CreatableBelow(root string) (names []string) {
	var area Area
	switch {
	case TenantOf(root) != "":
		area = Tenants
	case root == "uni/infra":
		area = Access
	case root == "uni/fabric", root == "uni/userext":
		area = Fabric
	default:
		return nil
	}
	for name, facts := range c {
		if facts.Area == area && facts.Life == Ordinary {
			names = append(names, name)
		}
	}
	return names
}
