package aci

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/secret"
)

// life says whether APIC lets an object be created and deleted.
type life uint8

const (
	// ordinary objects are created and deleted at will.
	ordinary life = iota
	// withParent objects are made by APIC along with their parent, and can only be reset.
	withParent
	// builtIn objects come with the fabric, and can only be reset.
	builtIn
	// singleton is builtIn, and managed only if the model names a key that feeds it.
	singleton
)

// class is what converge knows about an APIC class. Lists are separated by spaces.
type class struct {
	// rn is the last part of the DN, with each naming attribute in braces.
	rn string
	// noun is what people call the class, if not by its name.
	noun string
	// in lists where a relation that names this class looks for it. "tenant" stands
	// for the relation's own tenant and then common.
	in string
	// to lists the classes that the object's DN attribute may point at. That attribute
	// is tDn unless via names another.
	to, via string
	life    life
	// traffic classes need consent to be deleted.
	traffic bool
	// noAnnotation classes lack that attribute, so they cannot carry the ledger's mark.
	noAnnotation bool
	// whole objects are written in one request with everything inside them.
	whole bool
	// createOnly attributes cannot change in place.
	createOnly string
	// writeOnly attributes are secrets that APIC never returns; secret ones it does.
	writeOnly, secret string
	// resend lists the secrets that APIC demands in every write to the object.
	resend string
	// defaults lists attribute=value for attributes that reset to something other than "".
	defaults string
	// retire is the attribute=value that APIC needs, in a request of its own, before a delete.
	retire string
	// fulfilled names an attribute whose live value is what APIC makes of the wanted one, or "".
	fulfilled func(want, have engine.Attributes) string
	// command is an attribute that APIC runs, and keeps no trace of.
	command string
	// claims names what only one object may hold at a time, such as a VLAN on a port.
	claims func(dn string, attributes engine.Attributes) []string
}

var classes = sync.OnceValue(func() map[string]*class {
	all := tenantClasses()
	maps.Copy(all, routingClasses())
	maps.Copy(all, accessClasses())
	maps.Copy(all, fabricClasses())
	return all
})

func listed(list, word string) bool {
	for candidate := range strings.FieldsSeq(list) {
		if candidate == word {
			return true
		}
	}
	return false
}

// names reports whether an attribute is part of the RN.
func (c *class) names(attribute string) bool { return strings.Contains(c.rn, "{"+attribute+"}") }

func (c *class) fixedName() bool { return !strings.Contains(c.rn, "{") }

func (c *class) isSecret(attribute string) bool {
	return listed(c.writeOnly, attribute) || listed(c.secret, attribute)
}

func (c *class) pointer() string {
	if c.via != "" {
		return c.via
	}
	return "tDn"
}

// defaultOf knows the listed defaults, and that text and relation names reset to "".
func (c *class) defaultOf(attribute string) (string, bool) {
	for pair := range strings.FieldsSeq(c.defaults) {
		if name, value, _ := strings.Cut(pair, "="); name == attribute {
			return value, true
		}
	}
	_, isRelation := namedClass(attribute)
	return "", isRelation || slices.Contains([]string{"descr", "nameAlias", "annotation", "tDn"}, attribute)
}

// matches reports whether an RN could be one of this class.
func (c *class) matches(rn string) bool {
	prefix, _, named := strings.Cut(c.rn, "{")
	return rn == c.rn || named && strings.HasPrefix(rn, prefix)
}

// namedClass reads the target's class out of a relation's attribute, such as tnFvCtxName.
func namedClass(attribute string) (string, bool) {
	rest, isRelation := strings.CutPrefix(attribute, "tn")
	name, isName := strings.CutSuffix(rest, "Name")
	if !isRelation || !isName || name == "" {
		return "", false
	}
	return strings.ToLower(name[:1]) + name[1:], true
}

func (c *class) secretName() bool {
	return c.secret != "" && slices.ContainsFunc(strings.Fields(c.secret), c.names)
}

// disguise returns the id of an object of this class, hiding its name if that is a secret.
func (c *class) disguise(parentID, rn string) string {
	if !c.secretName() {
		return parentID + "/" + rn
	}
	prefix, _, _ := strings.Cut(c.rn, "{")
	return parentID + "/" + prefix + secret.Disguise(parentID, rn)
}
