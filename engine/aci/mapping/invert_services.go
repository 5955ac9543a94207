package mapping

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema/emit"
)

// parseDevice undoes serviceDevice.dn. The owner is empty for a tenant's own device.
func parseDevice(dn string) (owner, name string) {
	if parts, imported := parse("uni/tn-{user}/lDevIf-[uni/tn-{owner}/lDevVip-{name}]", dn); imported {
		return parts["owner"], parts["name"]
	}
	parts, _ := parse("uni/tn-{user}/lDevVip-{name}", dn)
	return "", parts["name"]
}

// add starts a map under a key of this one, or an item if the key is a list.
func (r *reader) add(key string, object *class.Node) *reader {
	below := r.enter(key).on(object)
	if below.row.Items == nil {
		r.value.Set(key, below.open().value)
		return below
	}
	below = below.item().open()
	r.value.Append(key, below.value)
	return below
}

func readServiceGraph(r *reader) *emit.Value {
	r.keysExcept("device", "devices", "connections", "consumer", "provider")
	nodes, connections := r.object.Of("vnsAbsNode"), r.object.Of("vnsAbsConnection")
	if nodes == nil || connections == nil {
		return nil
	}
	slices.SortStableFunc(nodes, func(a, b *class.Node) int {
		return class.CompareCounting(a.Get("sequenceNumber"), b.Get("sequenceNumber"))
	})
	r.setIf("redirect", nodes[0].Get("routingMode") == "Redirect")
	r.setIf("share_encapsulation", nodes[0].Get("shareEncap") == "yes")
	unusual := func(connection *class.Node) bool {
		return connection.Get("adjType") != connections[0].Get("adjType") || connection.Get("unicastRoute") != "yes"
	}
	if len(nodes) == 1 && !slices.ContainsFunc(connections, unusual) {
		r.readOnlyDevice(nodes[0], connections)
		return r.value
	}
	for _, node := range nodes {
		entry := r.add("devices", node)
		entry.setDevice(entry.object, "")
		entry.set("template_type", node.Get("funcTemplateType"))
	}
	for _, connection := range connections {
		r.add("connections", connection).readHop()
	}
	return r.value
}

// setDevice names a node's device, and the node unless it has the usual name: the given one, or else the device's.
func (r *reader) setDevice(node *class.Node, usual string) {
	owner, name := parseDevice(node.First("vnsRsNodeToLDev").Get("tDn"))
	r.set("name", name)
	r.set("tenant", owner)
	if node.Get("name") != cmp.Or(usual, name) {
		r.set("node_name", node.Get("name"))
	}
}

func (r *reader) readOnlyDevice(node *class.Node, connections []*class.Node) {
	r.set("template_type", node.Get("funcTemplateType"))
	device := r.add("device", connections[0])
	device.setDevice(node, map[string]string{"yes": "CP1", "no": "N1"}[node.Get("isCopy")])
	device.keys("adjacency_type")
	r.on(connections[0]).keys("consumer")
	if len(connections) > 1 {
		r.on(connections[1]).keys("provider")
	}
}

func (r *reader) readHop() {
	for _, link := range r.object.Of("vnsRsAbsConnectionConns", "vnsRsAbsCopyConnection") {
		connector := r.tree.At(link.Get("tDn"))
		switch {
		case connector == nil:
		case connector.Parent.Kind == "vnsAbsTermNodeCon":
			r.set("consumer_node", consumerEnd)
		case connector.Parent.Kind == "vnsAbsTermNodeProv":
			r.set("provider_node", providerEnd)
		default:
			// A node's provider side faces the next one, for which it is the consumer.
			key := map[string]string{"provider": "consumer_node", "consumer": "provider_node", "copy": "copy_node"}[connector.Get("name")]
			r.set(key, connector.Parent.Get("name"))
		}
	}
	r.keysExcept()
}

// readDeviceSelections makes one policy of the contexts that share a contract and a graph.
func readDeviceSelections(item *reader) (policies []*emit.Value) {
	var order [][2]string
	contexts := map[[2]string][]*class.Node{}
	for _, context := range item.candidates() {
		key := [2]string{context.Get("ctrctNameOrLbl"), context.Get("graphNameOrLbl")}
		if contexts[key] == nil {
			order = append(order, key)
		}
		contexts[key] = append(contexts[key], context)
	}
	for _, key := range order {
		policy := item.on(contexts[key][0]).open()
		policy.keys("contract", "service_graph_template")
		for _, context := range contexts[key] {
			policy.readContext(context, len(contexts[key]) == 1)
		}
		policies, item.sources[policy.value] = append(policies, policy.value), policy.object
	}
	return policies
}

func (r *reader) readContext(context *class.Node, alone bool) {
	owner, name := parseDevice(context.First("vnsRsLDevCtxToLDev").Get("tDn"))
	holder, nameKey, usual := r, "device_name", "N1"
	if !alone || owner != "" {
		holder, nameKey, usual = r.add("devices", context), "name", name
	}
	holder.set(nameKey, name)
	holder.keys("consumer", "provider", "copy_service")
	if node := context.Get("nodeNameOrLbl"); node != usual || holder.value.Keys["copy_service"] != nil {
		holder.set("node_name", node)
	}
	holder.dropIneffective()
}

// readConnectorTarget names the tenant even if it is this one, where the default is an imported device's.
func readConnectorTarget(r *reader) *emit.Value {
	r.asRow()
	if owner, _ := parseDevice(r.object.Parent.Parent.First("vnsRsLDevCtxToLDev").Get("tDn")); owner != "" {
		r.set("tenant", strings.TrimPrefix(class.TenantOf(r.object.Get("tDn")), "uni/tn-"))
	}
	return r.value
}
