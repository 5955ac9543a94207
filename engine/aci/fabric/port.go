package fabric

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
)

// Port is one port of a switch, such as eth1/1 or, behind a FEX, eth101/1/1.
type Port struct{ Node, Name string }

func (p Port) String() string { return "port " + p.Name + " on node " + p.Node }

// Path is what a static binding points at.
type Path class.Path

// ParsePath reads a path's DN.
func ParsePath(dn string) (Path, bool) {
	path, valid := class.ParsePath(dn)
	return Path(path), valid
}

// Port returns the path's one port, unless it is a channel.
func (p Path) Port() (Port, bool) {
	number, isPort := strings.CutPrefix(p.Name, "eth")
	if p.FEX != "" {
		number = p.FEX + "/" + number
	}
	return Port{p.Nodes[0], "eth" + number}, isPort && strings.Contains(p.Name, "/")
}

// PortClasses are what Ports needs below uni/infra, and ShutClass below uni/fabric.
var PortClasses = []string{
	"infraNodeBlk", "infraRsAccPortP", "infraHPortS", "infraPortBlk", "infraSubPortBlk", "infraRsAccBaseGrp", "infraPortConfig",
	"infraAccPortGrp", "infraAccBndlGrp",
}

// ShutClass takes a port out of service.
const ShutClass = "fabricRsOosPath"

// PortSetting is the policy group that a port has, and how it gets it.
type PortSetting struct {
	Group string
	// Through lists the objects that give the port its group.
	Through []string
	Shut    bool
}

// Ports gives the leaves' ports that have a policy group.
func (v *View) Ports() map[Port]PortSetting {
	ports := map[Port]PortSetting{}
	for _, block := range v.Of("infraNodeBlk") {
		switchProfile := class.ParentDN(class.ParentDN(block.DN))
		for node := range between(block, "from_", "to_") {
			for _, link := range v.Below(switchProfile, "infraRsAccPortP") {
				v.addProfile(ports, strconv.Itoa(node), "eth", link.Attributes.Get("tDn"), []string{block.DN, link.DN})
			}
		}
	}
	for _, config := range v.Of("infraPortConfig") {
		a := config.Attributes
		name := "eth" + a.Get("card") + "/" + a.Get("port")
		if sub := cmp.Or(a.Get("subPort"), "0"); sub != "0" {
			name += "/" + sub
		}
		if a.Get("assocGrp") != "" {
			ports[Port{a.Get("node"), name}] = PortSetting{Group: a.Get("assocGrp"), Through: []string{config.DN}, Shut: a.Get("shutdown") == "yes"}
		}
	}
	for _, shut := range v.Of(ShutClass) {
		if path, valid := ParsePath(shut.Attributes.Get("tDn")); valid {
			port, _ := path.Port()
			setting := ports[port]
			setting.Shut, setting.Through = true, append(slices.Clip(setting.Through), shut.DN)
			ports[port] = setting
		}
	}
	return ports
}

// addProfile adds the ports of an interface profile, and those of each FEX that hangs on them.
func (v *View) addProfile(ports map[Port]PortSetting, node, prefix, profile string, through []string) {
	for _, selector := range v.Below(profile, "infraHPortS") {
		link := selector.DN + "/rsaccBaseGrp"
		setting := PortSetting{Group: v.Get(link, "tDn"), Through: append([]string{selector.DN}, through...)}
		if setting.Group == "" {
			continue
		}
		if strings.Contains(setting.Group, "/fexbundle-") && prefix == "eth" {
			v.addProfile(ports, node, "eth"+cmp.Or(v.Get(link, "fexId"), "101")+"/", class.ParentDN(setting.Group), setting.Through)
		}
		for _, block := range v.Below(selector.DN, "infraPortBlk", "infraSubPortBlk") {
			for card := range between(block, "fromCard", "toCard") {
				for port := range between(block, "fromPort", "toPort") {
					name := fmt.Sprintf("%s%d/%d", prefix, card, port)
					if block.Class == "infraPortBlk" {
						ports[Port{node, name}] = setting
						continue
					}
					for lane := range between(block, "fromSubPort", "toSubPort") {
						ports[Port{node, fmt.Sprintf("%s/%d", name, lane)}] = setting
					}
				}
			}
		}
	}
}

// between yields the numbers of a block's range. An end that is left out is 1, as on APIC.
func between(block *api.Object, from, to string) func(yield func(int) bool) {
	first, _ := strconv.Atoi(cmp.Or(block.Attributes.Get(from), "1"))
	last, _ := strconv.Atoi(cmp.Or(block.Attributes.Get(to), "1"))
	return func(yield func(int) bool) {
		for number := first; number <= last; number++ {
			if !yield(number) {
				return
			}
		}
	}
}

// ChannelGroup is the DN of the policy group that makes a channel.
func ChannelGroup(name string) string { return "uni/infra/funcprof/accbundle-" + name }
