package fabric

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
)

// The classes that a Chain needs, beside PortClasses: below a tenant, below uni/infra, and anywhere.
var (
	BindingClasses = []string{"fvRsPathAtt", "fvRsDomAtt", "l3extRsPathL3OutAtt", "l3extRsL3DomAtt"}
	PoolClasses    = []string{"fvnsEncapBlk", "infraRsDomP", "infraRsAttEntP", "infraRsFuncToEpg"}
	DomainClasses  = []string{"infraRsVlanNs", RegistrationClass}
)

// RegistrationClass gives a switch its id.
const RegistrationClass = "fabricNodeIdentP"

// Gap names the link of an access chain that is missing.
type Gap string

// The gaps. Each makes APIC raise F0467 after it has accepted the configuration.
const (
	NoDomain   Gap = "domain"
	NoLeaf     Gap = "leaf"
	NoPort     Gap = "port"
	LoneMember Gap = "channel"
	NoEntity   Gap = "AAEP"
	NoVLAN     Gap = "VLAN"
)

// Break is a reason why a binding cannot be deployed.
type Break struct {
	Gap     Gap
	Message string
	// Unseen is set if nothing of the missing kind can be seen at all, so that it may only be hidden from the login.
	Unseen bool
	// Rests lists the objects that the chain goes through.
	Rests []string
}

// Chain follows bindings from an EPG's domains to the pools, and from a port to its AAEP.
type Chain struct {
	*View
	ports map[Port]PortSetting
	// channels has what gives a switch a channel, by the switch and the channel's name.
	channels map[Port][]string
	leaves   map[string]bool
	hasPools bool
	// vlans has a bit for each VLAN of the pools that have been looked at.
	vlans map[string]*big.Int
}

// NewChain takes the switches that the fabric has or will have. One that is leaving is false.
func NewChain(v *View, leaves map[string]bool) *Chain {
	c := &Chain{
		View: v, ports: v.Ports(), channels: map[Port][]string{}, leaves: leaves,
		hasPools: len(v.Of("fvnsEncapBlk", "infraRsVlanNs")) > 0, vlans: map[string]*big.Int{},
	}
	// In order, so that an error always names the same one of several changes.
	for _, port := range slices.SortedFunc(maps.Keys(c.ports), func(a, b Port) int { return cmp.Or(cmp.Compare(a.Node, b.Node), cmp.Compare(a.Name, b.Name)) }) {
		setting := c.ports[port]
		if channel := (Port{port.Node, Name(setting.Group)}); setting.Group == ChannelGroup(channel.Name) {
			c.channels[channel] = append(c.channels[channel], setting.Through...)
		}
	}
	return c
}

// Bindings lists what puts a VLAN on a port.
func (v *View) Bindings() []*api.Object {
	return v.Of("fvRsPathAtt", "l3extRsPathL3OutAtt", "infraRsFuncToEpg")
}

// Check finds the first break in a binding's chain. Only an EPG's static port is followed to its AAEP; the others, to their pools.
func (c *Chain) Check(binding *api.Object) (found Break, broken bool) {
	holder := class.ParentDN(binding.DN)
	switch binding.Class {
	case "l3extRsPathL3OutAtt":
		return c.checkPools(binding, c.targets(class.L3OutOf(holder), "l3extRsL3DomAtt"))
	case "infraRsFuncToEpg":
		return c.checkPools(binding, c.targets(class.ParentDN(holder), "infraRsDomP"))
	}
	path, valid := ParsePath(binding.Attributes.Get("tDn"))
	domains := c.targets(holder, "fvRsDomAtt")
	if len(domains) == 0 {
		return Break{Gap: NoDomain, Message: "EPG " + Name(holder) + " has a static port but no domain", Rests: []string{holder}}, true
	}
	if !valid {
		return c.checkPools(binding, domains)
	}
	if found, broken = c.checkLeaves(path); !broken {
		var offered []string
		if offered, found, broken = c.checkPort(path, holder, domains); !broken {
			domains = offered
		}
	}
	// What is only unseen must not hide a VLAN that is known to be missing.
	if !broken || found.Unseen {
		if vlan, lacks := c.checkPools(binding, domains); lacks && (!broken || !vlan.Unseen) {
			return vlan, true
		}
	}
	return found, broken
}

func (c *Chain) targets(holder, relation string) (dns []string) {
	for _, link := range c.Below(holder, relation) {
		if link.Attributes.Get("tDn") != "" {
			dns = append(dns, link.Attributes.Get("tDn"))
		}
	}
	return dns
}

func (c *Chain) checkLeaves(path Path) (Break, bool) {
	for _, node := range path.Nodes {
		switch staying, known := c.leaves[node]; {
		case !known:
			return Break{Gap: NoLeaf, Message: "leaf " + node + " is neither registered nor in the model", Unseen: len(c.leaves) == 0}, true
		case !staying:
			return Break{Gap: NoLeaf, Message: "leaf " + node + " is leaving the fabric", Rests: []string{"uni/controller/nodeidentpol"}}, true
		}
	}
	return Break{}, false
}

// checkPort also gives those of the EPG's domains that the port's AAEP has.
func (c *Chain) checkPort(path Path, epg string, domains []string) (offered []string, _ Break, broken bool) {
	group, through, found, broken := c.groupOf(path)
	if broken {
		return nil, found, true
	}
	entity := c.Get(group+"/rsattEntP", "tDn")
	rests := slices.Concat([]string{epg, entity, group}, through)
	if entity == "" {
		return nil, Break{Gap: NoEntity, Message: "policy group " + Name(group) + " has no AAEP", Rests: rests}, true
	}
	offered = slices.DeleteFunc(c.targets(entity, "infraRsDomP"), func(dn string) bool { return !slices.Contains(domains, dn) })
	if len(offered) > 0 {
		return offered, Break{}, false
	}
	message := fmt.Sprintf("the port's AAEP, %s, lacks the EPG's domain %s", Name(entity), names(domains))
	return nil, Break{Gap: NoEntity, Message: message, Rests: rests}, true
}

func (c *Chain) groupOf(path Path) (group string, through []string, _ Break, broken bool) {
	missing := Break{Gap: NoPort, Unseen: len(c.ports) == 0}
	if port, isPort := path.Port(); isPort {
		setting := c.ports[port]
		if missing.Message = port.String() + " has no policy group"; strings.HasPrefix(setting.Group, ChannelGroup("")) {
			message := fmt.Sprintf("%s is a member of channel %s; bind the channel, not the port", port, Name(setting.Group))
			return "", nil, Break{Gap: LoneMember, Message: message, Rests: setting.Through}, true
		}
		return setting.Group, setting.Through, missing, setting.Group == ""
	}
	group = ChannelGroup(path.Name)
	if c.Get(group, "lagT") == "node" && len(path.Nodes) == 1 {
		message := fmt.Sprintf("%s is a vPC, but is bound on leaf %s alone; name both leaves", path.Name, path.Nodes[0])
		return "", nil, Break{Gap: LoneMember, Message: message, Rests: []string{group}}, true
	}
	// A vPC with ports on one of its leaves works.
	for _, node := range path.Nodes {
		through = append(through, c.channels[Port{node, path.Name}]...)
	}
	missing.Message = fmt.Sprintf("channel %s has no port on leaf %s", path.Name, strings.Join(path.Nodes, " or "))
	return group, through, missing, through == nil
}

func (c *Chain) checkPools(binding *api.Object, domains []string) (Break, bool) {
	vlan, tagged := vlanOf(binding.Attributes.Get("encap"))
	if !tagged || len(domains) == 0 {
		return Break{}, false
	}
	rests := []string{class.ParentDN(binding.DN)}
	for _, domain := range domains {
		pool := c.Get(domain+"/rsvlanNs", "tDn")
		rests = append(rests, pool, domain)
		if c.poolHas(pool, vlan) {
			return Break{}, false
		}
	}
	return Break{Gap: NoVLAN, Message: fmt.Sprintf("VLAN %d is in no pool of domain %s", vlan, names(domains)), Unseen: !c.hasPools, Rests: rests}, true
}

func (c *Chain) poolHas(pool string, vlan int) bool {
	const lastVLAN = 4095
	if c.vlans[pool] == nil {
		c.vlans[pool] = &big.Int{}
		for _, block := range c.Below(pool, "fvnsEncapBlk") {
			first, _ := vlanOf(block.Attributes.Get("from"))
			last, _ := vlanOf(block.Attributes.Get("to"))
			for one := max(first, 0); one <= min(last, lastVLAN); one++ {
				c.vlans[pool].SetBit(c.vlans[pool], one, 1)
			}
		}
	}
	return vlan >= 0 && c.vlans[pool].Bit(vlan) == 1
}

// Through lists the objects that give a path its policy group.
func (c *Chain) Through(binding *api.Object) []string {
	path, valid := ParsePath(binding.Attributes.Get("tDn"))
	if !valid {
		return nil
	}
	group, through, _, _ := c.groupOf(path)
	return append([]string{group}, through...)
}

func vlanOf(encap string) (int, bool) {
	number, err := strconv.Atoi(strings.TrimPrefix(encap, "vlan-"))
	return number, err == nil
}

func names(dns []string) string {
	var all []string
	for _, dn := range dns {
		all = append(all, Name(dn))
	}
	return strings.Join(all, " or ")
}
