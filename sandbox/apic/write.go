package apic

import (
	"cmp"
	"strings"
)

// post is a POST that is being applied.
type post struct {
	*transaction
	// contextRoot is the tenant or VMM domain that the body addresses, or uni for everything else.
	contextRoot string
}

// post merges body into the tree at dn. It returns what changed, if the query asks for it.
func (s *Simulator) post(uid, dn string, body []byte, q query) ([]byte, error) {
	object, err := parseBody(string(body))
	if err != nil {
		return nil, err
	}
	p := post{transaction: s.begin(uid)}
	var top *node
	edit := func() (err error) {
		top, err = p.applyTop(dn, object)
		return err
	}
	if err := p.run(edit, p.checkStrictly); err != nil {
		return nil, err
	}
	return p.renderWrite(top, q), nil
}

func (s *Simulator) delete(uid, dn string) ([]byte, error) {
	tx := s.begin(uid)
	n := s.tree.find(dn)
	if n != nil && (n.class == nil || n.class.readOnly) {
		return nil, refusal(codeCannotDelete, "Cannot delete %s: it is not configuration", dn)
	}
	return []byte(emptyReply), tx.run(func() error { return tx.remove(n) }, tx.checkStrictly)
}

// applyTop applies the body's outermost object. The URL names that object or its parent.
func (p *post) applyTop(urlDN string, object posted) (*node, error) {
	c, err := p.writableClass(object.class)
	if err != nil {
		return nil, err
	}
	dn := object.dn
	if dn == "" {
		dn = impliedDN(urlDN, c, object)
	}
	if urlDN != "" && dn != urlDN && !strings.HasPrefix(dn, urlDN+"/") {
		return nil, refusal(codeBadRequest, "the DN in the body, %s, does not match the one in the URL, %s", dn, urlDN)
	}
	parentDN, rn := cutDN(dn)
	parent := p.tree.find(parentDN)
	switch {
	case object.rn != "" && object.rn != rn:
		return nil, refusal(codeInvalidRN, "Invalid RN %s for %s", object.rn, dn)
	case parent != nil:
		object.dn, object.rn = "", rn
		return p.apply(parent, object)
	case object.status == deleted:
		return nil, nil
	}
	return nil, notFound(parentDN)
}

// impliedDN is the DN of an outermost object that does not state it.
func impliedDN(urlDN string, c *class, object posted) string {
	var last *class
	for _, rn := range splitDN(urlDN) {
		if last = childClass(last, rn); last == nil {
			break
		}
	}
	if urlDN == "" || last != nil && last != c && c.fitsIn(last) {
		return joinDN(urlDN, object.relativeName(c))
	}
	return urlDN
}

// relativeName is the RN that the object states, or else the one that its attributes spell.
func (p posted) relativeName(c *class) string {
	if p.rn != "" {
		return p.rn
	}
	return c.rn.build(func(property string) string { return valueOf(p.attributes, property) })
}

func (p *post) apply(parent *node, object posted) (*node, error) {
	c, rn, err := p.locate(parent, object)
	if err != nil {
		return nil, err
	}
	existing := parent.children[rn]
	switch object.status {
	case deleted:
		return existing, p.remove(existing)
	case created:
		if existing != nil && p.status[existing] != created {
			return nil, refusal(codeExists, "Cannot create %s; object %s already exists.", c.name, existing.dn)
		}
	case modified:
		if existing == nil {
			return nil, notFound(joinDN(parent.dn, rn))
		}
	case "", "created,modified", "modified,created":
	default:
		return nil, refusal(codeUnknownValue, "unknown property value %s, name status, class %s", object.status, c.name)
	}
	if err := p.checkPasswordHistory(existing, object.attributes); err != nil {
		return nil, err
	}
	n, err := p.upsert(parent, c, rn, object.attributes)
	if err == nil {
		err = p.checkSent(n, object.attributes)
	}
	if err != nil {
		return nil, err
	}
	for _, child := range object.children {
		if _, err := p.apply(n, child); err != nil {
			return nil, err
		}
	}
	return n, nil
}

// locate finds the class and stored RN of an object, and checks that it belongs below parent.
func (p *post) locate(parent *node, object posted) (*class, string, error) {
	c, err := p.writableClass(object.class)
	if err != nil {
		return nil, "", err
	}
	if !c.fitsIn(parent.class) {
		return nil, "", refusal(codeBadRequest, "wrong parent: %s cannot contain an object of class %s", cmp.Or(parent.dn, "the root"), c.name)
	}
	if object.dn != "" {
		parentDN, rn := cutDN(object.dn)
		if p.tree.find(parentDN) != parent || object.rn != "" && object.rn != rn {
			return nil, "", refusal(codeInvalidRN, "Invalid DN %s: it is not a child of %s", object.dn, parent.dn)
		}
		object.rn = rn
	}
	rn, _, err := c.canonicalRN(object.relativeName(c))
	if err != nil {
		return nil, "", err
	}
	return c, rn, p.checkContextRoot(parent, c, rn)
}

func (p *post) checkContextRoot(parent *node, c *class, rn string) error {
	root := "uni"
	switch c.name {
	case "polUni", "vmmProvP":
		return nil
	case "fvTenant", "vmmDomP":
		root = joinDN(parent.dn, rn)
	default:
		if enclosing := cmp.Or(parent.enclosing("fvTenant"), parent.enclosing("vmmDomP")); enclosing != nil {
			root = enclosing.dn
		}
	}
	if p.contextRoot = cmp.Or(p.contextRoot, root); p.contextRoot != root {
		return refusal(codeBadRequest, "Failed to update multiple items in a single operation - request requires distributed transaction. Please modify request to process each item individually")
	}
	return nil
}

func (s *Simulator) writableClass(name string) (*class, error) {
	c := s.class(name)
	switch {
	case c == nil:
		return nil, refusal(codeUnknownClass, "unknown managed object class %s", name)
	case c.readOnly:
		return nil, refusal(codeBadRequest, "Invalid access, MO: %s", name)
	}
	return c, nil
}

func notFound(dn string) error {
	return refusal(codeNotFound, "configured object ((Dn0)) not found Dn0=%s, ", dn)
}
