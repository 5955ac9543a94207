package kind

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/schema"
)

// wiring is what a blueprint's graph says of ports, with the ids that writes need. Ids change when links do, so none is ever stored.
type wiring struct {
	linkIDs map[string]string // by link name
	// fabric holds the ports whose links go to something other than a generic system.
	fabric   map[string]bool
	ports    map[string][]api.Port // by switch
	pointIDs map[point][]string    // only the sessions over an SVI have several
	points   map[string]point      // by node id
	// ipLinks has both ends of each, by point and then by zone and VLAN.
	ipLinks map[point]map[string][2]api.Interface
	tags    map[string][]string // by node id
	// sessionPorts has the port or bundle of each session over an IP link, by the id of its endpoint.
	sessionPorts map[string]point
}

func (w *wiring) addPoint(p point, nodeID string) {
	if !slices.Contains(w.pointIDs[p], nodeID) {
		w.pointIDs[p], w.points[nodeID] = append(w.pointIDs[p], nodeID), p
	}
}

func readSystems(c *Contents, r *Replies) []stored {
	w, cabling := &c.wiring, r.Cabling
	*w = wiring{
		map[string]string{}, map[string]bool{}, map[string][]api.Port{}, map[point][]string{}, map[string]point{},
		map[point]map[string][2]api.Interface{}, map[string][]string{}, map[string]point{},
	}
	for _, row := range cabling.Tagged {
		w.tags[row.Node.ID] = append(w.tags[row.Node.ID], row.Tag.Label)
	}
	for _, row := range r.Profiles {
		w.ports[row.Switch.Label] = row.Profile.Ports
	}
	var all []stored
	byNode := map[string]settings{}
	for _, row := range cabling.Systems {
		s := row.System
		byNode[s.ID] = settings{keyExternal: strconv.FormatBool(s.External), keyHostname: s.Hostname, keyTags: joinSet(w.tags[s.ID]), keyLinks: ""}
		all = append(all, stored{s.ID, s.Label, &system{byNode[s.ID]}})
	}
	for _, row := range cabling.ASNs {
		if s := byNode[row.System.ID]; s != nil {
			s[keyASN] = row.Domain.ASN
		}
	}
	for _, row := range cabling.Loopbacks {
		if s := byNode[row.System.ID]; s != nil && row.Interface.Loopback == 0 {
			s[keyLoopbackIPv4], s[keyLoopbackIPv6] = formatIP(row.Interface.IPv4), formatIP(row.Interface.IPv6)
		}
	}
	w.readIPLinks(c, cabling, w.readLinks(cabling, byNode))
	for _, row := range cabling.LinkSessions {
		w.sessionPorts[row.Endpoint.ID] = w.points[row.Port.ID]
	}
	return all
}

// holder is where the attributes of one point lie.
type holder struct {
	system settings
	prefix string
}

func (w *wiring) readLinks(cabling api.Cabling, systems map[string]settings) map[point]holder {
	bundles, holders := map[string]api.Interface{}, map[point]holder{}
	for _, row := range cabling.Bundles {
		bundles[row.Member.ID] = row.Bundle
	}
	for _, cable := range cabling.Cables {
		name, s := linkName(cable.Switch.Label, cable.Port.Name), systems[cable.Peer.ID]
		if s == nil {
			w.fabric[name] = true
			continue
		}
		prefix := itemKey(keyLinks, name)
		w.linkIDs[name], s[keyLinks] = cable.Link.ID, joinSet(append(splitList(s[keyLinks]), name))
		s[prefix+keySpeed], s[prefix+keyTags] = cable.Link.Speed, joinSet(w.tags[cable.Link.ID])
		p, nodeID := point{Switch: cable.Switch.Label, Port: cable.Port.Name}, cable.Port.ID
		if bundle, bundled := bundles[cable.Port.ID]; bundled {
			s[prefix+keyLAG], prefix = cable.Link.Group, itemKey(keyLAGs, cable.Link.Group)
			// Across a pair, templates go on the nameless bundle that holds each switch's own.
			s[prefix+keyMode], p, nodeID = bundle.LAGMode, point{System: cable.Peer.Label, LAG: cable.Link.Group}, cmp.Or(bundles[bundle.ID].ID, bundle.ID)
		}
		w.addPoint(p, nodeID)
		holders[p] = holder{s, prefix}
	}
	return holders
}

func (w *wiring) readIPLinks(c *Contents, cabling api.Cabling, holders map[point]holder) {
	zones := map[string]string{}
	for _, row := range cabling.ZoneSubinterfaces {
		zones[row.Interface.ID] = c.names[row.Owner.ID]
	}
	for _, row := range cabling.IPLinks {
		p, onSwitch := w.points[row.Port.ID]
		if !onSwitch || row.End.ID == row.Near.ID {
			continue
		}
		name := joinIdentity(cmp.Or(zones[row.Near.ID], defaultZone), formatNumber(row.Near.VLAN))
		if w.ipLinks[p] == nil {
			w.ipLinks[p] = map[string][2]api.Interface{}
		}
		w.ipLinks[p][name] = [2]api.Interface{row.Near, row.End}
		for i, address := range []netip.Prefix{row.Near.IPv4, row.End.IPv4, row.Near.IPv6, row.End.IPv6} {
			holders[p].system[holders[p].prefix+itemKey(keyAddresses, name)+addressKeys[i]] = formatIP(address)
		}
	}
}

// portSetting is a physical port in one of its transformations.
type portSetting struct {
	port, transformation int
	speed                string
}

// settings lists the ways to run a link's interface, with the default first.
func (w *wiring) settings(link string) (found []portSetting) {
	switchName, name, _ := strings.Cut(link, ":")
	for _, port := range w.ports[switchName] {
		for _, way := range port.Transformations {
			for _, face := range way.Interfaces {
				if face.Name != name {
					continue
				}
				at := len(found)
				if way.Default {
					at = 0
				}
				found = slices.Insert(found, at, portSetting{port.ID, way.ID, fmt.Sprint(face.Speed.Value, face.Speed.Unit)})
			}
		}
	}
	return found
}

// setting is zero if the switch cannot do it. An empty speed means any.
func (w *wiring) setting(link, speed string) portSetting {
	for _, found := range w.settings(link) {
		if speed == "" || found.speed == speed {
			return found
		}
	}
	return portSetting{}
}

// physical names the port that a link is on, which it may share with the other lanes of a breakout.
func (w *wiring) physical(link string) string {
	if port := w.setting(link, "").port; port != 0 {
		return fmt.Sprint(switchOf(link), "#", port)
	}
	return link
}

// checkPorts holds each link that is new, or has a new speed, against its switch's device profile.
func (c *Contents) checkPorts(object *engine.Object, v schema.Value, problems *schema.Problems) {
	current, exists := c.Resources[object.ID].(*system)
	if !exists && object.Attributes.Get(keyLinks) == "" {
		problems.Add(v, "a new system needs a link")
	}
	for _, item := range v.Get(keyLinks).Items() {
		port, speed := item.Get(keyPort), item.Get(keySpeed)
		link := linkName(item.Get(keySwitch).Text(), port.Text())
		if exists && slices.Contains(current.links(), link) && cmp.Or(speed.Text(), current.link(link, keySpeed)) == current.link(link, keySpeed) {
			continue
		}
		switch ways := c.wiring.settings(link); {
		case !c.Switches.checkDevice(item.Get(keySwitch), problems):
		case ways == nil:
			problems.Add(port, "the device profile of %s has no interface %s", item.Get(keySwitch).Quoted(), port.Quoted())
		case c.wiring.fabric[link]:
			problems.Add(port, "%s carries a link of the fabric", port.Quoted())
		case c.wiring.setting(link, speed.Text()).port == 0:
			problems.Add(speed, "%s cannot run at %s, only at %s", port.Quoted(), speed.Quoted(), joinSet(Convert(ways, func(way portSetting) string { return way.speed })))
		}
	}
}
