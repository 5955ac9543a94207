package apic

import (
	_ "embed"
	"fmt"
	"maps"
	"net/http"
	"sync"
)

//go:embed switch_classes.txt
var switchClassTable string

// FarEnd is a device outside the fabric. Its link is up while the fabric's configuration suits it.
type FarEnd struct {
	// Needs has the attributes that it needs, by the DN of each object that it needs.
	Needs map[string]map[string]string

	dn, class, attribute, up, down string
	fixed                          map[string]string
}

func switchDN(node int) string { return fmt.Sprintf("topology/pod-1/node-%d/sys", node) }

// BGPNeighbour is a router at an address, in a VRF that is named as tenant:vrf.
func BGPNeighbour(node int, vrf, address string) FarEnd {
	dn := fmt.Sprintf("%s/bgp/inst/dom-%s/peer-[%s/32]/ent-[%[3]s]", switchDN(node), vrf, address)
	return FarEnd{dn: dn, class: "bgpPeerEntry", attribute: "operSt", up: "established", down: "idle"}
}

// OSPFNeighbour is a router at an address, behind a port.
func OSPFNeighbour(node int, vrf, port, address string) FarEnd {
	dn := fmt.Sprintf("%s/ospf/inst-default/dom-%s/if-[%s]/adj-%s", switchDN(node), vrf, port, address)
	return FarEnd{dn: dn, class: "ospfAdjEp", attribute: "operSt", up: "full", down: "down", fixed: map[string]string{"peerIp": address}}
}

// Cable is whatever is plugged into a port.
func Cable(node int, port string) FarEnd {
	return FarEnd{dn: fmt.Sprintf("%s/phys-[%s]/phys", switchDN(node), port), class: "ethpmPhysIf", attribute: "operSt", up: "up", down: "down"}
}

// VPCPartner is the device at the other end of one switch's half of a vPC.
func VPCPartner(node, id int, group string) FarEnd {
	dn := fmt.Sprintf("%s/vpc/inst/dom-1/if-%d", switchDN(node), id)
	return FarEnd{dn: dn, class: "vpcIf", attribute: "localOperSt", up: "up", down: "down", fixed: map[string]string{"name": group}}
}

// Cabled is a simulator with far ends, whose state the switches report.
type Cabled struct {
	*Simulator

	mu   sync.Mutex
	ends map[string]FarEnd
}

// Connect adds a far end, or replaces the one in the same place.
func (c *Cabled) Connect(end FarEnd, needs map[string]map[string]string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if end.Needs = needs; c.ends == nil {
		c.ends = map[string]FarEnd{}
	}
	c.ends[end.dn] = end
	return c.report(end)
}

// ServeHTTP lets the far ends follow each write.
func (c *Cabled) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c.Simulator.ServeHTTP(w, r)
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, end := range c.ends {
		if r.Method != http.MethodGet {
			_ = c.report(end) // Connect has shown that it fits.
		}
	}
}

func (c *Cabled) report(end FarEnd) error {
	attributes := map[string]string{end.attribute: end.up}
	maps.Copy(attributes, end.fixed)
	for dn, needed := range end.Needs {
		object, exists := c.Get(dn)
		for attribute, value := range needed {
			exists = exists && object.Attributes[attribute] == value
		}
		if !exists {
			attributes[end.attribute] = end.down
		}
	}
	return c.Put(Object{Class: end.class, DN: end.dn, Attributes: attributes})
}
