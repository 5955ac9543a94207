package aci

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/fabric"
)

// OutsideChains makes up the leaves and the access policies that a model's ports rest on, if it has none of its own.
// A sandbox is seeded with them.
func OutsideChains(part *engine.Part) []api.Object {
	var hasLeaves, hasAccess bool
	var described []api.Object
	for _, object := range part.Objects {
		hasLeaves = hasLeaves || object.Kind == fabric.RegistrationClass
		hasAccess = hasAccess || class.Within(object.ID, "uni/infra") || strings.HasPrefix(object.ID, "uni/phys-")
		if slices.Contains(fabric.BindingClasses, object.Kind) {
			described = append(described, api.Object{Class: object.Kind, DN: object.ID, Attributes: object.Attributes})
		}
	}
	model, made := fabric.NewView(described), madeUp{}
	for _, binding := range model.Of("fvRsPathAtt") {
		path, valid := fabric.ParsePath(binding.Attributes.Get("tDn"))
		for _, node := range path.Nodes {
			if !hasLeaves {
				made.add("uni/controller/nodeidentpol/nodep-SANDBOX"+node, "nodeId", node, "name", "leaf-"+node)
			}
		}
		if valid && !hasAccess {
			made.addPath(path)
		}
	}
	if len(made) > 0 && !hasAccess {
		// With this, a VLAN may repeat on a leaf's other ports.
		made.add("uni/infra/l2IfP-sandbox", "vlanScope", "portlocal")
		made.add(madeUpPool + "/from-[vlan-1]-to-[vlan-4094]")
		for _, link := range model.Of("fvRsDomAtt", "l3extRsL3DomAtt") {
			if domain := link.Attributes.Get("tDn"); strings.HasPrefix(domain, "uni/phys-") || strings.HasPrefix(domain, "uni/l3dom-") {
				made.add(domain+"/rsvlanNs", "tDn", madeUpPool)
				made.add(madeUpEntity + "/rsdomP-[" + domain + "]")
			}
		}
	}
	var objects []api.Object
	for _, dn := range slices.Sorted(maps.Keys(made)) {
		objects = append(objects, api.Object{DN: dn, Attributes: made[dn].Values()})
	}
	return objects
}

const (
	madeUpPool   = "uni/infra/vlanns-[sandbox]-static"
	madeUpEntity = "uni/infra/attentp-sandbox"
)

// madeUp has attributes by DN.
type madeUp map[string]engine.Attributes

func (m madeUp) add(dn string, pairs ...string) {
	m[dn] = map[string]string{}
	for pair := range slices.Chunk(pairs, 2) {
		m[dn][pair[0]] = pair[1]
	}
}

func (m madeUp) addPath(path fabric.Path) {
	group := "uni/infra/funcprof/accportgrp-sandbox"
	port, isPort := path.Port()
	if !isPort {
		group = fabric.ChannelGroup(path.Name)
		m.add(group, "lagT", map[bool]string{false: "link", true: "node"}[len(path.Nodes) > 1 || strings.Contains(path.FEX, "-")])
	}
	m.add(group+"/rsattEntP", "tDn", madeUpEntity)
	m.add(group+"/rsl2IfPol", "tnL2IfPolName", "sandbox")
	for _, node := range path.Nodes {
		// A channel's member is on a card of its own, clear of any port that a model names.
		numbers := []string{"200", "1", "0"}
		if isPort {
			numbers = append(strings.Split(strings.TrimPrefix(port.Name, "eth"), "/"), "0")
		}
		dn := portConfig(node, numbers)
		for next := 2; !isPort && m[dn] != nil && m[dn]["assocGrp"] != group; next++ {
			dn = portConfig(node, []string{"200", fmt.Sprint(next), "0"})
		}
		m.add(dn, "assocGrp", group)
	}
}

func portConfig(node string, numbers []string) string {
	return fmt.Sprintf("uni/infra/portconfnode-%s-card-%s-port-%s-sub-%s", node, numbers[0], numbers[1], numbers[2])
}
