package class

import (
	"cmp"
	"fmt"
	"net/netip"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// Exclusive is something that objects cannot share, such as "vlan-10" "on leaf 101".
type Exclusive struct{ What, Where string }

// Hold is an object's use of something exclusive.
type Hold struct {
	Exclusive
	// Owner is the same in holds that can stand together. It is empty if that cannot be told,
	// and then the hold is never refused, but what goes still goes no later than what comes.
	Owner string
	// From and To bound the part that is held, as text in the order of the values. They are empty for the whole.
	From, To string
	// WithParent is set if the object's parent cannot work without it, and so must go along if it goes too.
	WithParent bool
}

// Rivals reports whether two holds of the same thing may be unable to stand together.
func (h Hold) Rivals(other Hold) bool {
	return (h.Owner == "" || h.Owner != other.Owner) && h.From <= other.To && other.From <= h.To
}

func mayClash(what, where string) Hold { return Hold{Exclusive: Exclusive{what, where}} }

func owned(what, where, owner string) Hold {
	return Hold{Exclusive: Exclusive{what, where}, Owner: owner}
}

// numbers narrows a hold to a range.
func (h Hold) numbers(from, to int) Hold {
	h.From, h.To = fmt.Sprintf("%09d", from), fmt.Sprintf("%09d", to)
	return h
}

// addresses narrows a hold to a prefix or an address. It gives nothing for one that is not set.
func (h Hold) addresses(text string) []Hold {
	prefix, err := netip.ParsePrefix(text)
	if address, notAddress := netip.ParseAddr(text); notAddress == nil {
		prefix, err = address.Prefix(address.BitLen())
	}
	if err != nil || prefix.Addr().IsUnspecified() || prefix.Addr().IsLinkLocalUnicast() {
		return nil
	}
	first, last := prefix.Masked().Addr().As16(), prefix.Addr().As16()
	for bit := range prefix.Addr().BitLen() - prefix.Bits() {
		last[len(last)-1-bit/8] |= 1 << (bit % 8)
	}
	h.From, h.To = string(first[:]), string(last[:])
	return []Hold{h}
}

func number(text string) int {
	n, _ := strconv.Atoi(strings.TrimPrefix(text, "vlan-"))
	return n
}

// anyL3Out owns what L3Outs hold on a port. They may share a VLAN, as those of two address families do.
const anyL3Out = "an L3Out"

// onPort: a port carries each VLAN for one group, and one group's traffic untagged.
func onPort(port, owner string, binding *engine.Values) []Hold {
	where := "on " + port
	held := []Hold{owned(cmp.Or(binding.Get("encap"), "unknown"), where, owner)}
	if binding.Get("mode") == "native" || binding.Get("mode") == "untagged" {
		held = append(held, owned("the untagged traffic", where, owner))
	}
	return held
}

// portMode: a port is switched or routed, never both.
func portMode(port, mode string) Hold {
	return owned("the choice of switched or routed", "on "+port, mode)
}

// leavesOf lists the switches of a port, channel or node.
func leavesOf(path string) []string {
	if port, isPort := PathIn(path); isPort {
		return port.Nodes
	}
	_, rest, _ := strings.Cut(path, "/node-")
	node, _, _ := strings.Cut(rest, "/")
	return []string{node}
}

// onLeaves: a leaf carries each VLAN for one group. Where a VLAN's scope may be the port, that holds only within a bridge domain.
func (f *State) onLeaves(path, encap, owner, domain string) (held []Hold) {
	if f.GlobalVLANs {
		domain = ""
	} else {
		domain = " in " + domain
	}
	for _, leaf := range leavesOf(path) {
		if strings.HasPrefix(encap, "vlan-") {
			held = append(held, owned(encap, "on leaf "+leaf+domain, owner))
		}
	}
	return held
}

func staticPort(f *State, dn string, binding *engine.Values) []Hold {
	return append(append(onPort(binding.Get("tDn"), ParentDN(dn), binding), staticLeaf(f, dn, binding)...), portMode(binding.Get("tDn"), "switched"))
}

func staticLeaf(f *State, dn string, binding *engine.Values) []Hold {
	group := ParentDN(dn)
	return f.onLeaves(binding.Get("tDn"), binding.Get("encap"), group, cmp.Or(f.named("fvBD", group+"/rsbd", "tnFvBDName"), TenantOf(dn)))
}

// aaepVLANs: an AAEP's ports are shared out like one port.
func aaepVLANs(_ *State, dn string, binding *engine.Values) []Hold {
	return onPort("uni/infra/attentp-"+binding.Get("tnInfraAttEntityPName"), ParentDN(dn), binding)
}

func profileVLANs(_ *State, dn string, binding *engine.Values) []Hold {
	return onPort(ParentDN(ParentDN(dn)), binding.Get("tDn"), binding)
}

// routedInterface competes with EPGs for its port, and as an SVI for its VLAN on the whole leaf.
func routedInterface(f *State, dn string, link *engine.Values) []Hold {
	path := cmp.Or(link.Get("tDn"), link.Get("nodeDn"))
	held, leaves := []Hold(nil), leavesOf(path)
	if len(leaves) == 1 {
		held = f.onRouter(dn, leaves[0], "an interface", link.Get("addr"))
	}
	mode, isSVI := "routed", link.Get("ifInstT") == "ext-svi"
	if isSVI {
		mode, held = "switched", append(held, f.onLeaves(path, link.Get("encap"), anyL3Out, anyL3Out)...)
		for _, leaf := range leaves {
			held = append(held, mayClash("the SVI of "+link.Get("encap"), "on leaf "+leaf))
		}
	}
	if link.Get("tDn") != "" {
		held = append(append(held, onPort(path, anyL3Out, link)...), portMode(path, mode), mayClash("the interface of "+cmp.Or(link.Get("encap"), "unknown"), "on "+path))
	}
	return held
}

// vpcSide is the address of an SVI on one leaf of a pair.
func vpcSide(f *State, dn string, side *engine.Values) []Hold {
	leaves := leavesOf(f.Object(ParentDN(dn)).Get("tDn"))
	if side.Get("side") == "B" {
		leaves = leaves[len(leaves)-1:]
	}
	return f.onRouter(dn, leaves[0], "an interface", side.Get("addr"))
}

// onRouter: of a loopback and an interface whose addresses overlap, a leaf deploys only one, and raises no fault.
func (f *State) onRouter(dn, leaf, owner, address string) []Hold {
	if vrf := f.l3outVRF(dn); vrf != "" {
		return owned("the same addresses of leaf "+leaf, "in VRF "+vrf, owner).addresses(address)
	}
	return nil
}

func borderLeafOf(dn string) string {
	_, rn := SplitDN(dn)
	return leavesOf(strings.TrimSuffix(rn, "]"))[0]
}

// borderLeaf: a leaf has one router ID in each VRF, and no other leaf should have it.
func borderLeaf(f *State, dn string, router *engine.Values) []Hold {
	leaf, vrf, id := borderLeafOf(dn), f.l3outVRF(dn), router.Get("rtrId")
	held := []Hold{mayClash("router ID "+id, "in "+cmp.Or(vrf, L3OutOf(dn)))}
	if vrf != "" {
		held = append(held, owned("the router ID of leaf "+leaf, "in VRF "+vrf, id))
	}
	if router.Get("rtrIdLoopBack") == "yes" {
		held = append(held, f.onRouter(dn, leaf, "a loopback", id)...)
	}
	for i := range held {
		held[i].WithParent = true
	}
	return held
}

func loopback(f *State, dn string, attributes *engine.Values) []Hold {
	return append(amongSiblings(f, dn, nil), f.onRouter(dn, borderLeafOf(ParentDN(dn)), "a loopback", attributes.Get("addr"))...)
}

// externalPrefix: in a VRF, a prefix other than the default one classifies traffic into one external EPG.
func externalPrefix(f *State, dn string, subnet *engine.Values) []Hold {
	prefix := PlainAddresses(subnet.Get("ip"))
	held := []Hold{mayClash(prefix, "in "+L3OutOf(dn))}
	if vrf := f.l3outVRF(dn); vrf != "" && strings.Contains(subnet.Get("scope"), "import-security") && !strings.HasSuffix(prefix, "/0") {
		held = append(held, owned(prefix, "in VRF "+vrf, ParentDN(dn)))
	}
	return held
}

// gateway: the subnets of two bridge domains that route in one VRF cannot overlap, and a domain has one primary address.
func gateway(f *State, dn string, subnet *engine.Values) []Hold {
	held, domain := onceInTenant(f, dn, nil), ParentDN(dn)
	if subnet.Get("preferred") == "yes" {
		held = append(held, mayClash("the primary address", "of "+domain))
	}
	if vrf := f.named("fvCtx", domain+"/rsctx", "tnFvCtxName"); vrf != "" && f.Object(domain).Get("unicastRoute") == "yes" {
		held = append(held, owned("overlapping subnets", "in VRF "+vrf, domain).addresses(subnet.Get("ip"))...)
	}
	return held
}

// onceInTenant: a selector belongs to one ESG of its tenant.
func onceInTenant(_ *State, dn string, _ *engine.Values) []Hold {
	_, rn := SplitDN(dn)
	return []Hold{mayClash(rn, "in "+TenantOf(dn))}
}

// amongSiblings is for objects that may clash with any other below the same parent.
func amongSiblings(_ *State, dn string, _ *engine.Values) []Hold {
	return []Hold{mayClash("a place", "in "+ParentDN(dn))}
}

// onePer is for relations of which a parent has one for each value of an attribute, such as a route map for each direction.
func onePer(attribute string) func(*State, string, *engine.Values) []Hold {
	return func(_ *State, dn string, attributes *engine.Values) []Hold {
		return []Hold{mayClash(attribute+" "+attributes.Get(attribute), "in "+ParentDN(dn))}
	}
}

// anyPorts is for whatever helps to give a port its one policy group.
func anyPorts(_ *State, dn string, _ *engine.Values) []Hold {
	return []Hold{mayClash("ports", "in "+RootOf(dn))}
}

// leafPorts: a port of a leaf has one selector, among all the profiles that the leaf uses.
func leafPorts(f *State, dn string, block *engine.Values) []Hold {
	const portsPerCard = 1000
	selector, held := ParentDN(dn), anyPorts(f, dn, nil)
	from, to := number(block.Get("fromCard"))*portsPerCard+number(block.Get("fromPort")), number(block.Get("toCard"))*portsPerCard+number(block.Get("toPort"))
	for _, leaf := range f.leavesUsing(ParentDN(selector)) {
		held = append(held, owned("the same ports", "of leaf "+strconv.Itoa(leaf), selector).numbers(from, to))
	}
	return held
}

// vlanRange: ranges may not overlap within a pool, or within an MST region.
func vlanRange(f *State, dn string, block *engine.Values) []Hold {
	if strings.Contains(dn, "/mstpDomPol-") {
		return amongSiblings(f, ParentDN(dn), nil)
	}
	return []Hold{owned("the same VLANs", "of "+ParentDN(dn), dn).numbers(number(block.Get("from")), number(block.Get("to")))}
}

// nodeIdentity: a replacement switch takes the number and the name of the one that goes.
func nodeIdentity(_ *State, _ string, node *engine.Values) []Hold {
	return []Hold{mayClash("node "+node.Get("nodeId"), ""), mayClash("node name "+node.Get("name"), "")}
}

func vpcDomain(_ *State, dn string, pair *engine.Values) []Hold {
	return []Hold{owned("vPC domain "+pair.Get("id"), "in the fabric", dn)}
}

// vpcMember: a leaf is in one pair. APIC itself dissolves the pairs that it has made.
func vpcMember(_ *State, dn string, member *engine.Values) []Hold {
	if !strings.Contains(dn, "/expgep-") {
		return nil
	}
	return []Hold{{Exclusive: Exclusive{"vPC member " + member.Get("id"), "in the fabric"}, Owner: ParentDN(dn), WithParent: true}}
}

// nodeRange: a switch is in one firmware group and one maintenance group, has one policy group, and brings its ports.
func nodeRange(f *State, dn string, _ *engine.Values) []Hold {
	sort, _, _ := strings.Cut(dn, "-")
	return append(anyPorts(f, dn, nil), mayClash("nodes", "in "+sort))
}

// podSelection: a pod has one selector, and one that selects all excludes any other.
func podSelection(*State, string, *engine.Values) []Hold { return []Hold{mayClash("pods", "")} }

// managementAddresses: a node has one entry in each band, and an address belongs to one node.
func managementAddresses(_ *State, dn string, entry *engine.Values) []Hold {
	_, rn := SplitDN(dn)
	held := []Hold{mayClash(rn, "")}
	for _, address := range []string{entry.Get("addr"), entry.Get("v6Addr")} {
		if host, _, _ := strings.Cut(address, "/"); host != "0.0.0.0" && host != "::" {
			held = append(held, mayClash("management address "+PlainAddresses(host), ""))
		}
	}
	return held
}
