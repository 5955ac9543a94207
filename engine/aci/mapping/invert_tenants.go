package mapping

import (
	"github.com/nacconverge/nacconverge/schema/emit"
)

func readInTenant(name string) func(r *reader) *emit.Value {
	return func(r *reader) *emit.Value {
		if r.text("tenant") != name {
			return nil
		}
		return r.asRow()
	}
}

func readMaster(r *reader) *emit.Value {
	r.bind(groupTemplates["epg"], r.object.Get("tDn"))
	return r.value
}

func readGroupPath(r *reader) *emit.Value {
	for sort, template := range groupTemplates {
		if _, fits := r.bind(template, r.object.Get("tDn")); fits {
			return written(sort)
		}
	}
	return nil
}

func readFaultSeverity(r *reader) *emit.Value {
	for key, attribute := range severityAttributes {
		if severity := r.object.Get(attribute); severity != "inherit" {
			r.set(key, severity)
		}
	}
	return r.asRow()
}

// readSourceVRF reads the route map first, while {tenant} is still the map's own.
func readSourceVRF(r *reader) *emit.Value {
	const key = "multicast_route_map"
	routeMap := r.enter(key)
	routeMap.outer = r.outer.outer
	if values := routeMap.values(); values != nil {
		r.value.Set(key, values[0])
	}
	return r.value
}

func readSPANAnalyser(r *reader) *emit.Value {
	r.keys("name", "description")
	r.on(r.object.First("spanDest", "spanRsDestEpg")).keysExcept("name", "description")
	return r.value
}

func readTaggedBridgeDomain(r *reader) *emit.Value {
	if r.object.Get("bdName") == "*" {
		return nil
	}
	return r.asRow()
}

// readUnlessEmpty keeps one default if there is nothing else to make the object.
func readUnlessEmpty(r *reader) *emit.Value {
	if r.asRow(); len(r.value.Keys) > 0 {
		return r.value
	}
	for name, row := range r.row.Properties() {
		if row.Default().Text() != "" {
			return r.value.Set(name, written(row.Default().Text()))
		}
	}
	return nil
}

func readTrackScope(r *reader) *emit.Value {
	for sort, template := range map[string]string{"l3out": "uni/tn-{tenant}/out-{}", "bd": "uni/tn-{tenant}/BD-{}"} {
		if name, fits := r.bind(template, r.object.Get("scopeDn")); fits {
			r.outer.set("scope_type", sort)
			return written(name)
		}
	}
	return nil
}

func readTrackedNextHop(r *reader) *emit.Value {
	member := r.tree.At(r.object.First("ipRsNHTrackMember").Get("tDn"))
	if probe := member.First("fvRsIpslaMonPol"); probe != nil {
		return r.inverses["probePolicy"].read(r.on(probe))
	}
	return nil
}

func readSkippedSecurity(r *reader) *emit.Value {
	if r.object.First("vmmSecP") != nil {
		return nil
	}
	return written("true")
}
