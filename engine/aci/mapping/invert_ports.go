package mapping

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema/emit"
)

// portList gathers the items of interface_policies.
type portList struct {
	nodes itemsByID
	// below holds each FEX, port and lane, by the path that leads to it.
	below map[string]*reader
}

// readSwitchPorts writes the settings that belong to a port itself. Profiles and selectors keep their names under access_policies.
func readSwitchPorts(item *reader) []*emit.Value {
	l, tree := portList{itemsByID{item, map[string]*reader{}}, map[string]*reader{}}, item.tree
	direct := item.text("apic.new_interface_configuration") == "true"
	if direct {
		for _, config := range portConfigs(tree) {
			l.readConfig(config)
		}
	}
	for _, conversion := range wantedIn(tree, "uni/infra/prtdirec", "infraRsPortDirection") {
		if path, fits := parsePortPath(conversion.Get("tDn")); fits && path.port != "" {
			l.at(path).set("type", strings.ToLower(conversion.Get("direc")))
		}
	}
	for _, shutdown := range wantedIn(tree, "uni/fabric/outofsvc", "fabricRsOosPath") {
		if path, fits := parsePortPath(shutdown.Get("tDn")); fits && path.port != "" && !direct {
			l.at(path).setIf("shutdown", true)
		}
	}
	return l.nodes.values()
}

func (l portList) at(path portPath) *reader {
	holder, place := l.nodes.at(path.node), path.node
	step := func(list string, pairs ...string) {
		place += "/" + list + strings.Join(pairs, " ")
		if l.below[place] == nil {
			l.below[place] = holder.add(list, nil)
			for one := range slices.Chunk(pairs, 2) {
				l.below[place].set(one[0], one[1])
			}
		}
		holder = l.below[place]
	}
	if path.fex != "" {
		step("fexes", "id", path.fex)
	}
	step("interfaces", "module", path.module, "port", path.port)
	if path.subPort != "" && path.fex == "" {
		step("sub_ports", "port", path.subPort)
	}
	return holder
}

func (l portList) readConfig(config *class.Node) {
	const lowestFEX = 101
	path := portPath{node: config.Get("node"), module: config.Get("card"), port: config.Get("port"), subPort: config.Get("subPort")}
	if card, _ := strconv.Atoi(path.module); card >= lowestFEX {
		path.fex, path.module, path.port, path.subPort = path.module, path.port, path.subPort, ""
	} else if path.subPort == "0" {
		path.subPort = ""
	}
	port := l.at(path)
	port.setIf("fabric", config.Kind == "fabricPortConfig")
	port.setIf("shutdown", config.Get("shutdown") == "yes")
	port.set("description", config.Get("description"))
	port.set("breakout", config.Get("brkoutMap"))
	port.set("port_channel_member_policy", config.Get("pcMember"))
	if group := groupName(config.Get("assocGrp")); group != "system-ports-default" {
		port.set("policy_group", group)
	}
	if fex := cmp.Or(config.Get("connectedFex"), "unspecified"); fex != "unspecified" {
		port.set("fex_id", fex)
	}
}
