package mapping

import (
	"net/url"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema/emit"
)

// managementRelations gives the holder itself if it has none, and the key makes one only for in-band.
func managementRelations(r *reader) []*class.Node {
	if found := r.follow(r.rule.Own.child); found != nil || r.rule.Conditions == nil {
		return found
	}
	return []*class.Node{r.object}
}

func readManagementEPG(r *reader) *emit.Value {
	if r.object.Kind != r.rule.Own.child {
		return written("oob")
	}
	for _, band := range bands {
		if parts, fits := parse(managementProfile+"/"+band+"-{name}", r.object.Get("tDn")); fits {
			if r.object.Wanted {
				r.nameManagementEPG(band, parts["name"])
			}
			return r.unlessDefault(band)
		}
	}
	return nil
}

var bands = []string{"oob", "inb"}

// nameManagementEPG reports whether the model can point at an EPG. It has one for each band: the first that is named.
func (x *inversion) nameManagementEPG(band, name string) bool {
	if x.managementEPGs[band] == "" {
		x.managementEPGs[band] = name
	}
	return x.managementEPGs[band] == name
}

// writeManagementEPGs adds the names that the keys of every section have relied on.
func (x *inversion) writeManagementEPGs() {
	for band, name := range x.managementEPGs {
		if name != "default" {
			x.apic.At("node_policies").Set(band+"_endpoint_group", written(name))
		}
	}
}

func readProxy(r *reader) *emit.Value {
	address, err := url.Parse(r.object.Get(r.name + "Url"))
	if err != nil {
		return nil
	}
	if address.User != nil {
		r.set("username", address.User.Username())
		r.value.Set("password", unnamedSecret())
		address.User = nil
	}
	r.set("url", address.String())
	return r.value
}

func readSmartLicensing(r *reader) *emit.Value {
	if r.asRow(); r.value.Keys["registration_token"] == nil && r.text("url") == "" && r.text("mode") != "offline" {
		return nil
	}
	return r.value
}

func readFabricMonitoring(item *reader) []*emit.Value {
	policies := item.values()
	common := item.on(item.tree.At("uni/fabric/moncommon")).open()
	if common.keys("snmp_traps", "syslogs", "tacacs"); len(common.value.Keys) > 0 {
		common.set("name", "common")
		policies = append(policies, common.value)
	}
	return policies
}

func readConnectivityPolicy(r *reader) *emit.Value {
	if r.object.Get("name") == "" {
		r.set("unnamed", "true")
	}
	return r.asRow()
}
