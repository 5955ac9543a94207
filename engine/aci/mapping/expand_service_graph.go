package mapping

import (
	"cmp"
	"strconv"

	"github.com/nacconverge/nacconverge/schema"
)

// The two ends of a chain of connections.
const (
	consumerEnd = "EPG-Consumer"
	providerEnd = "EPG-Provider"
)

// serviceGraph builds the nodes of a template, and the connections between their connectors.
type serviceGraph struct {
	*scope
	// consumer and provider are the connectors of the graph's ends.
	consumer, provider *mo
	// nodes finds a node by its name, or else by its device's.
	nodes map[string]*mo
}

func expandServiceGraph(s *scope) {
	s = s.open()
	s.keysExcept("device", "devices", "connections", "consumer", "provider")
	g := &serviceGraph{scope: s, nodes: map[string]*mo{}}
	g.consumer, g.provider = g.addTerminal("vnsAbsTermNodeCon", "T1"), g.addTerminal("vnsAbsTermNodeProv", "T2")
	switch {
	case len(s.value.Get("devices").Items()) > 0:
		g.addDevices()
		g.addChain()
	case s.value.Get("device").Exists():
		g.addOnlyDevice()
	default:
		s.fail("give device or devices")
	}
}

// add makes an object that Orchestrator owns if it owns the graph.
func (g *serviceGraph) add(parent *mo, kind string) *mo {
	object := g.on(parent).make(kind)
	g.on(object).keys("ndo_managed")
	return object
}

func (g *serviceGraph) addTerminal(kind, name string) (connector *mo) {
	terminal := g.add(g.object, kind).set("name", name)
	g.on(terminal).make("vnsInTerm")
	g.on(terminal).make("vnsOutTerm")
	return g.add(terminal, "vnsAbsTermConn").set("name", "1")
}

func (g *serviceGraph) addNode(entry schema.Value, name string, sequence int, template schema.Value) *mo {
	device := g.deviceOf(entry)
	node := g.add(g.object, "vnsAbsNode").set("name", name).set("sequenceNumber", strconv.Itoa(sequence))
	node.set("funcTemplateType", template.Text(), template).set("funcType", device.setting("function"))
	node.set("isCopy", yesOrNo(device.copies())).set("managed", yesOrNo(device.setting("managed") == "true"))
	g.setAll(node, []pair{{"routingMode", "{redirect}"}, {"shareEncap", "{share_encapsulation}"}})
	g.on(node).make("vnsRsNodeToLDev").set("tDn", device.dn(), entry.Get("name"))
	return node
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

func (g *serviceGraph) addConnector(node *mo, name string) *mo {
	return g.add(node, "vnsAbsFuncConn").set("name", name).set("attNotify", "no")
}

func (g *serviceGraph) addConnection(number int) *mo {
	connection := g.add(g.object, "vnsAbsConnection").set("name", "C"+strconv.Itoa(number))
	return connection.set("connDir", "provider").set("connType", "external").set("unicastRoute", "yes")
}

// join ties a connection to its two ends, after the device that copies its traffic if there is one.
func (g *serviceGraph) join(connection, copier *mo, ends ...*mo) (links []*mo) {
	var after []string
	if copier != nil {
		links = append(links, g.add(connection, "vnsRsAbsCopyConnection").set("tDn", copier.DN()))
		after = []string{links[0].DN()}
	}
	for _, end := range ends {
		link := g.add(connection, "vnsRsAbsConnectionConns").set("tDn", end.DN())
		link.After, links = after, append(links, link)
	}
	return links
}

func (g *serviceGraph) addOnlyDevice() {
	entry := g.value.Get("device")
	device := g.deviceOf(entry)
	node := g.addNode(entry, device.onlyNodeName(entry), 0, g.value.Get("template_type"))
	connect := func(number int, side string) *mo {
		inside := g.on(g.addConnection(number))
		inside.enter(entry).keys("adjacency_type")
		inside.keys(side)
		return inside.object
	}
	if !device.copies() {
		g.join(connect(1, "consumer"), nil, g.consumer, g.addConnector(node, "consumer"))
		g.join(connect(2, "provider"), nil, g.provider, g.addConnector(node, "provider"))
		return
	}
	// The Terraform module does not mark these as Orchestrator's.
	copier := g.addConnector(node, "copy")
	for _, object := range append(g.join(connect(1, "consumer"), copier, g.consumer, g.provider), copier) {
		object.Attributes.Delete("annotation")
	}
}

func (g *serviceGraph) addDevices() {
	for i, entry := range g.value.Get("devices").Items() {
		device, template := g.deviceOf(entry), entry.Get("template_type")
		if shared := g.value.Get("template_type"); !template.Written() && shared.Written() {
			template = shared
		}
		name := cmp.Or(entry.Get("node_name").Text(), device.name)
		node := g.addNode(entry, name, i, template)
		if device.copies() {
			g.addConnector(node, "copy")
		} else {
			g.addConnector(node, "consumer")
			g.addConnector(node, "provider")
		}
		g.nodes[name] = node
		for _, other := range []string{entry.Get("name").Text(), device.name} {
			g.nodes[other] = cmp.Or(g.nodes[other], node)
		}
	}
}

// connector finds a side of the node that a connection's key names, and fails if there is none.
func (g *serviceGraph) connector(key schema.Value, side string) *mo {
	switch name := key.Text(); {
	case name == consumerEnd && side == "provider":
		return g.consumer
	case name == providerEnd && side == "consumer":
		return g.provider
	case g.nodes[name] == nil:
		g.problems.Add(key, "%s is neither a node_name nor a name in this graph's devices", key.Quoted())
		return nil
	}
	for _, child := range g.nodes[key.Text()].children {
		if child.Attributes.Get("name") == side {
			return child
		}
	}
	g.problems.Add(key, "%s has no %s connector: a device with copy_device can only be a copy_node, and no other can", key.Quoted(), side)
	return nil
}

// hop is an entry of connections, with its connectors found.
type hop struct {
	entry            schema.Value
	from, to, copier *mo
}

// addChain numbers the connections from the consumer to the provider, whatever order they are written in.
func (g *serviceGraph) addChain() {
	connections, known := g.value.Get("connections"), len(g.problems)
	leaving := map[*mo]hop{}
	for _, entry := range connections.Items() {
		next := hop{entry: entry, from: g.connector(entry.Get("consumer_node"), "provider"), to: g.connector(entry.Get("provider_node"), "consumer")}
		if copier := entry.Get("copy_node"); copier.Exists() {
			next.copier = g.connector(copier, "copy")
		}
		if next.from != nil {
			leaving[next.from.parent] = next
		}
	}
	if len(g.problems) > known {
		return
	}
	at, count := g.consumer, len(connections.Items())
	for number := 1; number <= count; number++ {
		next, found := leaving[at.parent]
		if !found || (next.to == g.provider) != (number == count) {
			g.problems.Add(connections, "the connections must form one chain from %s to %s, with no branch or loop", consumerEnd, providerEnd)
			return
		}
		connection := g.addConnection(number)
		g.on(connection).enter(next.entry).applyRow()
		links := g.join(connection, next.copier, next.from, next.to)
		links[len(links)-2].set("tDn", next.from.DN(), next.entry.Get("consumer_node"))
		links[len(links)-1].set("tDn", next.to.DN(), next.entry.Get("provider_node"))
		at = next.to
	}
}
