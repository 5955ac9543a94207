package mapping

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/schema/emit"
)

func readLeafPortGroup(r *reader) *emit.Value {
	switch r.object.Kind {
	case "infraAccPortGrp":
		r.set("type", "access")
	case "infraBrkoutPortGrp":
		r.set("type", "breakout")
		r.keys("name", "description", "map")
		return r.value
	}
	return r.asRow()
}

// groupName is the name in the DN of a policy group.
func groupName(dn string) string {
	parts, _ := parse("uni/{section}/funcprof/{name}", dn)
	_, name, _ := strings.Cut(parts["name"], "-")
	return name
}

func readHostPortGroup(r *reader) *emit.Value { return r.unlessDefault(groupName(r.object.Get("tDn"))) }

func readFEXUplink(r *reader) *emit.Value {
	parts, fits := parse("uni/infra/fexprof-{profile}/fexbundle-{bundle}", r.object.Get("tDn"))
	if !fits {
		return nil
	}
	r.outer.set("fex_profile", parts["profile"])
	return written(r.object.Get("fexId"))
}

func readMemberOverride(r *reader) *emit.Value {
	policy := r.unlessDefault(r.object.First("infraRsLacpInterfacePol").Get("tnLacpIfPolName"))
	if name := r.object.Get("name"); policy != nil && name != r.object.Parent.Get("name") {
		r.outer.set("port_channel_member_name", name)
	}
	return policy
}

// readChosenOverride gives the policy of the channel's first override, which is the one that the model has, and any other's own name.
func readChosenOverride(r *reader) *emit.Value {
	target := r.object.Get("tDn")
	parts, _ := parse("{channel}/accsubbndl-{name}", target)
	policy := ""
	if first := r.tree.At(parts["channel"]).First("infraAccBndlSubgrp"); first != nil && first.Wanted && first.DN == target {
		policy = first.First("infraRsLacpInterfacePol").Get("tnLacpIfPolName")
	}
	return r.unlessDefault(cmp.Or(policy, parts["name"]))
}

func readProbedVLANs(r *reader) *emit.Value {
	limit := r.asRow()
	if limit != nil && r.object.Get("mcpPduPerVlan") == "on" {
		r.outer.setIf("per_vlan_mcp", true)
	}
	return limit
}

// readStormControl writes the one limit for all traffic if APIC reads that, even at its default.
func readStormControl(r *reader) *emit.Value {
	r.asRow()
	shared := slices.ContainsFunc(sharedStormLimits, func(key string) bool { return r.value.Keys[key] != nil })
	if !shared && r.object.Get("isUcMcBcStormPktCfgValid") == "Invalid" {
		r.value.Set("rate", written(r.text("rate")))
	}
	return r.value
}

func readLocalAnalyser(r *reader) *emit.Value {
	if port := r.object.First("spanDest", "spanRsDestPathEp"); port != nil {
		r.setPath(port.Get("tDn"))
		r.set("mtu", port.Get("mtu"))
	}
	return r.asRow()
}

func readMirroredPath(r *reader) *emit.Value {
	path, fits := r.setPath(r.object.Get("tDn"))
	if !fits {
		return nil
	}
	if path.node2 == "" && r.tree.At("uni/infra/funcprof/accbundle-"+path.channel).Get("lagT") == "node" {
		r.set("type", "component")
	}
	return r.asRow()
}

func readVLANPool(r *reader) *emit.Value {
	target := r.object.Get("tDn")
	parts, _ := parse("uni/infra/vlanns-[{name}]-{mode}", target)
	if pool := r.tree.At(target); pool == nil || !pool.Wanted {
		r.outer.set("allocation", parts["mode"])
	}
	return r.unlessDefault(parts["name"])
}

func readVMMUplinks(r *reader) *emit.Value {
	if holder := r.object.First("vmmUplinkPCont"); holder != nil {
		return r.on(holder).asRow()
	}
	return nil
}
