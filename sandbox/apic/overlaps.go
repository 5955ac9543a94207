package apic

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

func (n *node) selectsPorts() bool {
	return n.is("infraPortBlk") || n.is("infraRsAccPortP") || n.is("infraNodeBlk")
}

func (n *node) number(property string) int {
	number, _ := strconv.Atoi(n.get(property))
	return number
}

// checkPortSelectors refuses two selectors for one port of one leaf.
func (t *tree) checkPortSelectors() error {
	type port struct{ leaf, card, number int }
	selectors := map[port]*node{}
	for _, relation := range t.byClass.sorted("infraRsAccPortP") {
		profile := t.target(relation)
		if profile == nil {
			continue
		}
		leaves := leavesOf(relation.parent)
		for block := range profile.subtree() {
			if !block.is("infraPortBlk") {
				continue
			}
			for _, leaf := range leaves {
				for number := block.number("fromPort"); number <= block.number("toPort"); number++ {
					at := port{leaf, block.number("fromCard"), number}
					if selectors[at] = cmp.Or(selectors[at], block.parent); selectors[at] != block.parent {
						return refusal(codeSemantic, "Validation failed: Validation failed for node: %dOverlapping interfaces. Last examined: %s", leaf, profile.dn)
					}
				}
			}
		}
	}
	return nil
}

func leavesOf(switchProfile *node) (leaves []int) {
	for block := range switchProfile.subtree() {
		for leaf := block.number("from_"); block.is("infraNodeBlk") && leaf <= block.number("to_"); leaf++ {
			leaves = append(leaves, leaf)
		}
	}
	return leaves
}

// deployPrefixes raises a fault on the second of two bridge domains, or external EPGs, of a tenant that have the same addresses in one VRF.
func (s *Simulator) deployPrefixes(tenant *node) {
	var reports []*raised
	if s.tree.holds(tenant) {
		reports = append(s.tree.overlappingGateways(tenant), s.tree.repeatedPrefixes(tenant)...)
	}
	for _, old := range s.overlaps[tenant.dn] {
		if !slices.ContainsFunc(reports, func(r *raised) bool { return r.key() == old.key() }) {
			s.clear(old.key())
		}
	}
	for _, r := range reports {
		s.raise(r.holder, r.report)
	}
	s.overlaps[tenant.dn] = reports
}

// vrfOf returns nil unless a relation has found the VRF that it names.
func (t *tree) vrfOf(relation *node) *node {
	if relation == nil || relation.get("tnFvCtxName") == "" || t.resolve(relation).fallback {
		return nil
	}
	return t.target(relation)
}

func (t *tree) overlappingGateways(tenant *node) (reports []*raised) {
	type gateway struct {
		prefix netip.Prefix
		domain *node
	}
	byVRF := map[*node][]gateway{}
	for _, domain := range tenant.childrenOf("fvBD") {
		vrf := t.vrfOf(domain.child("rsctx"))
		for _, subnet := range domain.childrenOf("fvSubnet") {
			if prefix, err := netip.ParsePrefix(subnet.get("ip")); err == nil && vrf != nil && domain.get("unicastRoute") == "yes" {
				byVRF[vrf] = append(byVRF[vrf], gateway{prefix.Masked(), domain})
			}
		}
	}
	for _, gateways := range byVRF {
		slices.SortStableFunc(gateways, func(a, b gateway) int { return a.prefix.Compare(b.prefix) })
		widest := gateways[0]
		for _, next := range gateways[1:] {
			if !widest.prefix.Overlaps(next.prefix) {
				widest = next
			} else if widest.domain != next.domain {
				reports = append(reports, overlapReport(widest.domain, next.domain, "F0469", "duplicate-subnets-within-ctx", "bd-[%s]-isSvc-no/bdcfgissues"))
			}
		}
	}
	return reports
}

func (t *tree) repeatedPrefixes(tenant *node) (reports []*raised) {
	type entry struct {
		vrf    *node
		prefix string
	}
	groups := map[entry]*node{}
	for _, l3out := range tenant.childrenOf("l3extOut") {
		vrf := t.vrfOf(l3out.child("rsectx"))
		for _, group := range l3out.childrenOf("l3extInstP") {
			for _, subnet := range group.childrenOf("l3extSubnet") {
				at := entry{vrf, subnet.get("ip")}
				if vrf == nil || !strings.Contains(subnet.get("scope"), "import-security") || strings.HasSuffix(at.prefix, "/0") {
					continue
				}
				if groups[at] = cmp.Or(groups[at], group); groups[at] != group {
					reports = append(reports, overlapReport(group, groups[at], "F0467", "prefix-entry-already-in-use", "epp/rtd-[%s]/nwissues"))
				}
			}
		}
	}
	return reports
}

// overlapReport puts the fault on the newer of two objects, or else on the first.
func overlapReport(holder, other *node, code, qualifier, place string) *raised {
	if other.modified > holder.modified {
		holder, other = other, holder
	}
	return &raised{holder: holder, report: report{
		Fault:     Fault{Code: code, Type: "config", Severity: "minor", Description: fmt.Sprintf("Configuration failed for %s due to %s: %s", holder.dn, qualifier, other.dn)},
		affected:  "topology/pod-1/node-101/local/svc-policyelem-id-0/uni/" + fmt.Sprintf(place, holder.dn),
		cause:     "configuration-failed",
		changeSet: "configQual:" + qualifier + ", configSt:failed-to-apply",
	}}
}

// leafVLAN is a VLAN on one switch, and in one bridge domain if its scope may be the port.
type leafVLAN struct{ leaf, encap, domain string }

func (o *vlanOwners) leafVLANsOf(binding *node) (vlans []leafVLAN) {
	var domain string
	if relation := binding.parent.child("rsbd"); !o.global {
		domain = binding.enclosing("fvTenant").dn + "/" + relation.get("tnFvBDName")
	}
	_, leaves, _ := strings.Cut(binding.get("tDn"), "paths-")
	leaves, _, _ = strings.Cut(leaves, "/")
	for leaf := range strings.SplitSeq(leaves, "-") {
		vlans = append(vlans, leafVLAN{leaf, binding.get("encap"), domain})
	}
	return vlans
}

// vlanOwners finds, for one deployment, the static port that asked first for each VLAN on each switch.
type vlanOwners struct {
	*tree
	first  map[leafVLAN]*node
	looked map[string]bool
	// global is set if ports have policy groups, and no policy gives VLANs the scope of a port. Which port uses which is not simulated.
	global bool
}

func (t *tree) vlanOwners() *vlanOwners {
	portLocal := slices.ContainsFunc(t.byClass.sorted("l2IfPol"), func(n *node) bool { return n.get("vlanScope") == "portlocal" })
	hasGroups := len(t.byClass["infraAccPortGrp"])+len(t.byClass["infraAccBndlGrp"]) > 0
	return &vlanOwners{t, map[leafVLAN]*node{}, map[string]bool{}, hasGroups && !portLocal}
}

// rivalOf returns the other EPG that has a static port's VLAN on one of its switches, or nil.
func (o *vlanOwners) rivalOf(binding *node) *node {
	if encap := binding.get("encap"); !o.looked[encap] {
		o.looked[encap] = true
		for other := range o.byEncap[encap] {
			if !o.holds(other) || other.get("encap") != encap {
				delete(o.byEncap[encap], other)
				continue
			}
			for _, vlan := range o.leafVLANsOf(other) {
				if o.first[vlan] == nil || other.claim < o.first[vlan].claim {
					o.first[vlan] = other
				}
			}
		}
	}
	for _, vlan := range o.leafVLANsOf(binding) {
		if first := o.first[vlan]; first != nil && first.parent != binding.parent {
			return first.parent
		}
	}
	return nil
}
