package kind

import (
	"net/netip"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/emit"
)

// An assignment is an object of its own, so that the ledger knows which are converge's and other people's stay.
var assignmentKind = Kind{
	Name: Assignment, Needs: Connectivity, traffic: true, refers: map[string]string{keyTemplate: Template},
	blank: func() Resource { return &assignment{} }, read: readAssignments,
}

const (
	keyTemplate = "template"
	keySessions = "sessions"
	sviMark     = ":svi:"
)

// point is where a template can go: a port, a bundle, an SVI, a loopback or a whole switch. Node is for any other.
type point struct {
	Switch, Port, System, LAG, Network, Zone, Node string
	// Sessions means every BGP session over the SVI, and not the SVI itself.
	Sessions bool `json:",omitempty"`
}

func (p point) String() string {
	switch {
	case p.Node != "":
		return "node:" + p.Node
	case p.LAG != "":
		return p.System + ":lag:" + p.LAG
	case p.Sessions:
		return p.Switch + sviMark + p.Network + ":" + keySessions
	case p.Network != "":
		return p.Switch + sviMark + p.Network
	case p.Zone != "":
		return p.Switch + ":loopback:" + p.Zone
	case p.Port != "":
		return linkName(p.Switch, p.Port)
	}
	return p.Switch
}

type assignment struct {
	Template string
	Point    point
	// addresses are those that the point's IP links had, by attribute, for when the assignment is made again.
	addresses engine.Attributes
	// nodes are those of the point that have the template. If some sessions lack it, it is partial.
	nodes   []string
	partial bool
}

func (a *assignment) name() string { return a.Template + "@" + a.Point.String() }

func (a *assignment) fields() []field {
	p := &a.Point
	return []field{
		{keySessions, (*coverageSlot)(a)}, textField(keyTemplate, &a.Template), textField(keySwitch, &p.Switch), textField(keyPort, &p.Port), textField("system", &p.System),
		textField(keyLAG, &p.LAG), textField("network", &p.Network), textField(keyZone, &p.Zone),
	}
}

// coverageSlot says how many of the sessions over an SVI have the template.
type coverageSlot assignment

func (a *coverageSlot) set(text string) { a.Point.Sessions, a.partial = text != "", text == "some" }

func (a *coverageSlot) get() string {
	switch {
	case a.partial:
		return "some"
	case a.Point.Sessions:
		return "all"
	}
	return ""
}

func (a *assignment) With(attributes engine.Attributes) Resource {
	next := *a
	assign(&next, attributes)
	return &next
}

// Body is nil, since one request carries many assignments.
func (*assignment) Body(Destination) any { return nil }

func (*assignment) PoolNeeds(string) []PoolNeed { return nil }

func (a *assignment) extras() any { return &struct{ Addresses *engine.Attributes }{&a.addresses} }

func (a *assignment) describe(live *engine.Live) {
	live.Uses = []string{ID(live.Parent, Template, a.Template)}
	if a.Point.Network != "" {
		live.Uses = append(live.Uses, ID(live.Parent, Network, a.Point.Network))
	}
	if a.Point.Zone != "" {
		live.Uses = append(live.Uses, ID(live.Parent, Zone, a.Point.Zone))
	}
	live.Instance = "" // it has no node of its own
}

func readAssignments(c *Contents, r *Replies) []stored {
	w := &c.wiring
	for _, device := range c.Switches.Devices() {
		w.addPoint(point{Switch: device.Label}, device.ID)
	}
	for _, row := range r.Cabling.ZoneLoopbacks {
		w.addPoint(point{Switch: row.System.Label, Zone: c.names[row.Owner.ID]}, row.Interface.ID)
	}
	for _, row := range r.SVIs {
		w.addPoint(point{Switch: row.System.Label, Network: c.names[row.Owner.ID]}, row.Interface.ID)
	}
	for _, row := range r.Cabling.Sessions {
		w.addPoint(point{Switch: row.Switch.Label, Network: c.names[row.Network.ID], Sessions: true}, row.Endpoint.ID)
	}
	merged, held := w.mergeSessions(r.Assignments)
	return Convert(merged, func(listed api.Assignment) stored {
		if _, known := w.points[listed.Point]; !known {
			w.addPoint(point{Node: listed.Point}, listed.Point)
		}
		a := &assignment{Template: c.names[listed.Template], Point: w.points[listed.Point], addresses: engine.Attributes{}, nodes: held[listed]}
		a.partial = a.Point.Sessions && len(a.nodes) < len(w.pointIDs[a.Point])
		for name, ends := range w.ipLinks[a.Point] {
			for i, address := range []netip.Prefix{ends[0].IPv4, ends[1].IPv4, ends[0].IPv6, ends[1].IPv6} {
				if address.IsValid() {
					a.addresses[itemKey(keyAddresses, name)+addressKeys[i]] = formatIP(address)
				}
			}
		}
		return stored{listed.Point + "/" + listed.Template, a.name(), a}
	})
}

// assignments makes an object for each template that a port or bundle names, and for each other point that a template names.
func (e *expansion) assignments(blueprint string, v schema.Value) {
	add := func(template, at schema.Value, p point) {
		a := &assignment{Template: e.name(template), Point: p}
		object := e.newObject(&assignmentKind, ID(blueprint, Assignment, a.name()), at)
		object.Parent, object.Attributes = blueprint, settings(nil).merged(AttributesOf(a)).attributes().Values()
		refer(object, Template, template)
	}
	for _, s := range v.Get(systemKind.list).Items() {
		for _, link := range s.Get(keyLinks).Items() {
			for _, name := range link.Get(keyTemplates).Items() {
				add(name, name, point{Switch: link.Get(keySwitch).Text(), Port: link.Get(keyPort).Text()})
			}
		}
		for _, lag := range s.Get(keyLAGs).Items() {
			for _, name := range lag.Get(keyTemplates).Items() {
				add(name, name, point{System: e.name(s.Get("name")), LAG: lag.Get("name").Text()})
			}
		}
	}
	for _, t := range v.Get(templateKind.list).Items() {
		for _, item := range t.Get("switches").Items() {
			add(t.Get("name"), item, point{Switch: e.name(item)})
		}
		for _, item := range t.Get(keySVIs).Items() {
			add(t.Get("name"), item, point{Switch: e.name(item.Get(keySwitch)), Network: e.name(item.Get("network"))})
		}
		for _, item := range t.Get(keySessions).Items() {
			add(t.Get("name"), item, point{Switch: e.name(item.Get(keySwitch)), Network: e.name(item.Get("network")), Sessions: true})
		}
		for _, item := range t.Get("loopbacks").Items() {
			add(t.Get("name"), item, point{Switch: e.name(item.Get(keySwitch)), Zone: e.name(item.Get(keyZone))})
		}
	}
}

// export writes into the item of the port, the bundle or the template.
func (a *assignment) export(x *Export, _ *emit.Value) string {
	p := a.Point
	holder, place := x.templates[a.Template], emit.Map().Set(keySwitch, emit.Text(p.Switch))
	if p.Port != "" || p.LAG != "" {
		holder = x.points[p]
	}
	switch {
	case p.Node != "":
		return "the model has no key for this kind of application point"
	case a.partial:
		return "it is on only some of the sessions over this SVI"
	case holder == nil:
		return "the files do not hold its system or its template"
	case p.Port != "" || p.LAG != "":
		holder.Append(keyTemplates, emit.Text(a.Template))
	case p.Sessions:
		holder.Append(keySessions, place.Set("network", emit.Text(p.Network)))
	case p.Network != "":
		holder.Append(keySVIs, place.Set("network", emit.Text(p.Network)))
	case p.Zone != "":
		holder.Append("loopbacks", place.Set(keyZone, emit.Text(p.Zone)))
	default:
		holder.Append("switches", emit.Text(p.Switch))
	}
	return ""
}
