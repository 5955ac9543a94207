package apic

import (
	"cmp"
	"slices"
	"strings"
)

// checkStrictly judges a request.
func (tx *transaction) checkStrictly(before esgTags) error {
	return cmp.Or(tx.checkESGTags(before, true), tx.checkObjects())
}

// checkResult judges a hand edit, which may stand for several requests.
func (tx *transaction) checkResult(before esgTags) error {
	return cmp.Or(tx.checkESGTags(before, false), tx.checkObjects())
}

// checkObjects checks each object that the write touched or whose children it touched, once.
func (tx *transaction) checkObjects() error {
	if slices.ContainsFunc(tx.touched, (*node).selectsPorts) {
		if err := tx.tree.checkPortSelectors(); err != nil {
			return err
		}
	}
	checked := map[*node]bool{}
	for _, touched := range tx.touched {
		for _, n := range []*node{touched, touched.parent} {
			if checked[n] || n.class == nil || !tx.tree.holds(n) {
				continue
			}
			checked[n] = true
			if err := tx.checkObject(n); err != nil {
				return err
			}
		}
	}
	return nil
}

func (tx *transaction) checkObject(n *node) error {
	switch n.class.name {
	case "fabricExplicitGEp":
		if len(n.childrenOf("fabricNodePEp")) != 2 {
			return refusal(codeSemantic, "Validation failed: vPC protection group %s must have exactly two nodes", n.dn)
		}
	case "l3extSubnet":
		if scope := n.get("scope"); strings.Contains(scope, "shared-security") && !strings.Contains(scope, "import-security") {
			return refusal(codeSemantic, "External subnet's shared_security scope also needs import_security. Dn0=%s, ", n.dn)
		}
	case "fvUplinkOrderCont":
		return checkUplinks(n)
	case "l3IfPol":
		if n.get("bfdIsis") == "enabled" && tx.supports(parseRelease("6.2(3)")) {
			return refusal(codeNotAllowed, "BFD on fabric ISIS is not allowed.")
		}
	case "fvnsVlanInstP":
		return checkEncapBlocks(n)
	case "rtctrlSetPolicyTag":
		if n.child("rssetPolicyTagToESg") != nil && n.child("rssetPolicyTagToInstP") != nil {
			return refusal(codeSemantic, "Validation failed: %s cannot tag both an ESG and an external EPG", n.dn)
		}
	case "l3extRsNodeL3OutAtt":
		return tx.checkRouterID(n)
	case "l3extRsEctx":
		for m := range n.parent.subtree() {
			if m.is("l3extRsNodeL3OutAtt") {
				if err := tx.checkRouterID(m); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// vlan returns the number in a property such as vlan-10.
func (n *node) vlan(property string) int {
	id, _ := vlanID(n.get(property))
	return id
}

func checkEncapBlocks(pool *node) error {
	blocks := pool.childrenOf("fvnsEncapBlk")
	slices.SortFunc(blocks, func(a, b *node) int { return a.vlan("from") - b.vlan("from") })
	for i, block := range blocks {
		if block.vlan("from") > block.vlan("to") {
			return refusal(codeSemantic, "Invalid Configuration - Encap block %s ends before it starts", block.dn)
		}
		if i > 0 && block.vlan("from") <= blocks[i-1].vlan("to") {
			return refusal(codeSemantic, "Invalid Configuration - Encap blocks %s and %s overlap", blocks[i-1].dn, block.dn)
		}
	}
	return nil
}

// checkRouterID refuses a second router ID for one switch in one VRF.
func (tx *transaction) checkRouterID(router *node) error {
	vrfOf := func(n *node) resolution { return tx.tree.resolve(n.enclosing("l3extOut").child("rsectx")) }
	vrf := vrfOf(router)
	if vrf.target == nil || vrf.fallback {
		return nil
	}
	var conflicts []*node
	for other := range tx.tree.byPath[router.get("tDn")] {
		if other.class == router.class && other.get("rtrId") != router.get("rtrId") && vrfOf(other) == vrf {
			conflicts = append(conflicts, other)
		}
	}
	if len(conflicts) == 0 {
		return nil
	}
	other := slices.MinFunc(conflicts, byDN)
	return refusal(codeSemantic, "Invalid Configuration - Conflicting Router IDs for %s in VRF %s: %s at %s and %s at %s",
		router.get("tDn"), vrf.target.dn, router.get("rtrId"), router.dn, other.get("rtrId"), other.dn)
}

// checkPasswordHistory refuses to set a user's current password again.
func (p *post) checkPasswordHistory(user *node, attributes []attribute) error {
	if password := valueOf(attributes, "pwd"); user.is("aaaUser") && password != "" && password == user.get("pwd") {
		return refusal(codeSemantic, "Password history check: user %s should not use previous %s passwords",
			user.get("name"), p.tree.byDN["uni/userext/pwdprofile"].get("historyCount"))
	}
	return nil
}

func checkUplinks(order *node) error {
	active := strings.Split(order.get("active"), ",")
	if slices.ContainsFunc(strings.Split(order.get("standby"), ","), func(id string) bool { return id != "" && slices.Contains(active, id) }) {
		return refusal(codeUnknownValue, "Invalid Configuration. Uplink Id entered more than once or delimiter was  misused.")
	}
	return nil
}

// checkSent refuses values that an object may have, but that a request may not state.
func (p *post) checkSent(n *node, attributes []attribute) error {
	if n.is("fvUplinkOrderCont") && slices.Contains(attributes, attribute{"active", ""}) {
		return refusal(codeFailedValidation, "property active of %s failed validation for value ''", n.dn)
	}
	if n.get("pwdStrengthTestType") == "default" && valueOf(attributes, "pwdClassFlags") != "" && p.supports(parseRelease("6.1(1)")) {
		return refusal(codeSemantic, "Validation failed: pwdClassFlags of %s needs the custom test type", n.dn)
	}
	return nil
}
