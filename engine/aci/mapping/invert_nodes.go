package mapping

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema/emit"
)

// wantedIn lists the wanted children of some classes at a DN.
func wantedIn(tree *class.Tree, dn string, kinds ...string) []*class.Node {
	return slices.DeleteFunc(tree.At(dn).Of(kinds...), func(n *class.Node) bool { return !n.Wanted })
}

// portConfigs lists the objects of APIC's newer way to configure ports, without profiles.
func portConfigs(tree *class.Tree) []*class.Node {
	return append(wantedIn(tree, "uni/infra", "infraPortConfig"), wantedIn(tree, "uni/fabric", "fabricPortConfig")...)
}

func nodeConfigs(tree *class.Tree) []*class.Node {
	return append(wantedIn(tree, "uni/infra", "infraNodeConfig"), wantedIn(tree, "uni/fabric", "fabricNodeConfig")...)
}

// configuresPortsDirectly chooses the way that most ports have, since the keys allow only one.
func configuresPortsDirectly(tree *class.Tree) bool {
	selectors := 0
	for _, profile := range wantedIn(tree, "uni/infra", "infraAccPortP", "infraSpAccPortP", "infraFexP") {
		selectors += len(profile.Of("infraHPortS", "infraSHPortS"))
	}
	return len(portConfigs(tree))+len(nodeConfigs(tree)) > selectors
}

// itemsByID gathers the items of a list whose keys come from objects in several places.
type itemsByID struct {
	item  *reader
	found map[string]*reader
}

func (l itemsByID) at(id string) *reader {
	if l.found[id] == nil {
		l.found[id] = l.item.on(nil).open()
		l.found[id].set("id", id)
	}
	return l.found[id]
}

func (l itemsByID) ids() []string {
	return slices.SortedFunc(maps.Keys(l.found), class.CompareCounting)
}

func (l itemsByID) values() (values []*emit.Value) {
	for _, id := range l.ids() {
		values = append(values, l.found[id].value)
	}
	return values
}

// readNodes writes each switch that has a registration, an address or a setting, or whose pod or role another key needs.
func readNodes(item *reader) []*emit.Value {
	nodes, tree := itemsByID{item, map[string]*reader{}}, item.tree
	for _, identity := range wantedIn(tree, "uni/controller/nodeidentpol", "fabricNodeIdentP") {
		nodes.at(identity.Get("nodeId")).readRegistration(identity)
	}
	nodes.readAddresses()
	for _, group := range wantedIn(tree, "uni/fabric", "maintMaintGrp") {
		for _, block := range group.Of("fabricNodeBlk") {
			nodes.at(block.Get("from_")).set("update_group", group.Get("name"))
		}
	}
	for _, rule := range wantedIn(tree, "uni/rbacdb", "aaaRbacNodeRule") {
		nodes.at(rule.Get("nodeId")).on(rule).keys("security_domains")
	}
	if item.text("apic.new_interface_configuration") == "true" {
		for _, config := range nodeConfigs(tree) {
			key := map[string]string{"infraNodeConfig": "access_policy_group", "fabricNodeConfig": "fabric_policy_group"}[config.Kind]
			nodes.at(config.Get("node")).set(key, groupName(config.Get("assocGrp")))
		}
		for _, config := range portConfigs(tree) {
			nodes.at(config.Get("node"))
		}
	}
	for id, pod := range podsNeeded(tree) {
		nodes.at(id).setPod("pod", pod)
	}
	nodes.setRoles()
	return nodes.values()
}

func (r *reader) readRegistration(identity *class.Node) {
	r.set("name", identity.Get("name"))
	r.set("serial_number", identity.Get("serial"))
	r.set("type", identity.Get("nodeType"))
	r.set("remote_pool_id", identity.Get("extPoolId"))
	r.setPod("pod", identity.Get("podId"))
	if identity.IsChosen("role") {
		r.set("role", identity.Get("role"))
		r.setIf("set_role", true)
	}
}

func (l itemsByID) readAddresses() {
	for _, epg := range wantedIn(l.item.tree, managementProfile, "mgmtOoB", "mgmtInB") {
		band := map[string]string{"mgmtOoB": "oob", "mgmtInB": "inb"}[epg.Kind]
		for _, address := range wantedIn(l.item.tree, epg.DN, "mgmtRsOoBStNode", "mgmtRsInBStNode") {
			pod, id := parseNodePath(address.Get("tDn"))
			if id == "" || !l.item.nameManagementEPG(band, epg.Get("name")) {
				continue
			}
			l.at(id).setPod("pod", pod)
			for _, one := range addressKeys {
				if value := address.Get(one.attribute); value != one.unset {
					l.at(id).set(band+"_"+one.key, value)
				}
			}
		}
	}
}

// podsNeeded gives the pod of each switch outside pod 1 that a key with no pod of its own names.
func podsNeeded(tree *class.Tree) map[string]string {
	pods := map[string]string{}
	for _, root := range wantedIn(tree, class.Universe, "fabricInst", "infraInfra") {
		for n := range root.All() {
			var pod, id string
			switch n.Kind {
			case "bgpRRNodePEp":
				pod, id = n.Get("podId"), n.Get("id")
			case "geoRsNodeLocation":
				pod, id = parseNodePath(n.Get("tDn"))
			case "fabricRsOosPath", "infraRsPortDirection":
				path, _ := parsePortPath(n.Get("tDn"))
				pod, id = path.pod, path.node
			}
			if n.Wanted && id != "" && pod != "1" {
				pods[id] = pod
			}
		}
	}
	return pods
}

// setRoles finds each switch's role, which is not itself configuration, in what is configured on it.
func (l itemsByID) setRoles() {
	const highestController = 100
	known := rolesShown(l.item.tree)
	for _, id := range l.ids() {
		node := l.found[id]
		role := cmp.Or(node.text("role"), known[id])
		if number, _ := strconv.Atoi(id); role == "" && number <= highestController {
			role = "apic"
		} else if role == "" {
			role, l.item.guessedRoles = "leaf", append(l.item.guessedRoles, id)
			if strings.Contains(strings.ToLower(node.text("name")), "spine") {
				role = "spine"
			}
		}
		node.set("role", role)
	}
}

func rolesShown(tree *class.Tree) map[string]string {
	roles := map[string]string{}
	bySelector := map[string]string{"infraLeafS": "leaf", "fabricLeafS": "leaf", "infraSpineS": "spine", "fabricSpineS": "spine"}
	for _, root := range tree.Root.Of("fabricInst", "infraInfra") {
		for n := range root.All() {
			switch n.Kind {
			case "bgpRRNodePEp":
				roles[n.Get("id")] = "spine"
			case "fabricNodePEp":
				roles[n.Get("id")] = "leaf"
			case "infraPortConfig", "fabricPortConfig":
				roles[n.Get("node")] = n.Get("role")
			case "infraNodeConfig", "fabricNodeConfig":
				roles[n.Get("node")] = map[bool]string{true: "spine", false: "leaf"}[strings.Contains(n.Get("assocGrp"), "/funcprof/sp")]
			case "infraNodeBlk", "fabricNodeBlk":
				if role := bySelector[n.Parent.Kind]; role != "" {
					roles[n.Get("from_")], roles[n.Get("to_")] = role, role
				}
			}
		}
	}
	return roles
}
