package mapping

import (
	"cmp"

	"github.com/nacconverge/nacconverge/schema"
)

// expandBoundGroups lets a model bind its EPGs to an AAEP that another team manages.
func expandBoundGroups(s *scope) {
	if bindings := s.applyRow().find("infraGeneric"); bindings != nil {
		bindings.standsAlone = true
	}
}

var sharedStormLimits = []string{"rate", "burst_rate", "rate_pps", "burst_pps"}

// expandStormControl tells APIC whether to read the one limit for all traffic or the separate ones.
func expandStormControl(s *scope) {
	separate, from := "Valid", []schema.Value(nil)
	for _, key := range sharedStormLimits {
		if limit := s.value.Get(key); limit.Written() {
			separate, from = "Invalid", append(from, limit)
		}
	}
	s.applyRow().set("isUcMcBcStormPktCfgValid", separate, from...)
}

// expandQoSClasses fills each class from the item of its level in the list under defaults:.
// That list alone configures no class.
func expandQoSClasses(s *scope) {
	if !s.value.Written() {
		return
	}
	defaults := map[string]schema.Value{}
	for _, level := range s.value.Default().Items() {
		defaults[level.Get("level").Text()] = level
	}
	for _, item := range s.value.Items() {
		level := s.enter(item).open()
		for key, value := range item.Fields() {
			if fallback := defaults[item.Get("level").Text()].Get(key); !value.Written() && fallback.Named() {
				value = fallback
			}
			level.expand(value)
		}
	}
}

// expandLocalAnalyser adds the port of a SPAN destination that is not reached by ERSPAN.
func expandLocalAnalyser(s *scope) {
	group := s.applyRow()
	if !s.value.Get("port").Exists() && !s.value.Get("channel").Exists() {
		return
	}
	if s.value.Get("tenant").Exists() {
		s.fail("give a port or channel, or a tenant and its EPG, not both")
	}
	if path, ok := s.pathOnOneLeaf(); ok {
		port := s.on(group.find("spanDest")).make("spanRsDestPathEp").set("tDn", path.String(), path.from...)
		s.setAll(port, []pair{{"mtu", "{mtu}"}})
	}
}

// pathOnOneLeaf is portPath, but names one leaf's half of a vPC.
func (s *scope) pathOnOneLeaf() (portPath, bool) {
	path, ok := s.pathVia("", channel{nodes: s.channel(s.value.Get("channel").Text()).nodes})
	path.node, path.node2 = cmp.Or(s.value.Get("node_id").Text(), path.node), ""
	return path, ok
}

// pointAtMirroredPath differs from other paths in looking a channel's FEXes up too.
func pointAtMirroredPath(s *scope) {
	known := s.channel(s.value.Get("channel").Text())
	var path portPath
	var ok bool
	if s.value.Get("type").Text() == "component" || len(known.nodes) < 2 && !s.value.Get("node2_id").Exists() {
		path, ok = s.pathOnOneLeaf()
	} else {
		path, ok = s.portPath("")
	}
	if path.channel != "" && len(known.fexes) > 0 {
		path.fex = cmp.Or(path.fex, known.fexes[0])
	}
	if known.kind == "vpc" && len(known.fexes) > 1 {
		path.fex2 = cmp.Or(path.fex2, known.fexes[1])
	}
	if ok {
		s.applyRow().set("tDn", path.String(), path.from...)
	}
}
