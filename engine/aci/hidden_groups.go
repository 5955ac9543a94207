package aci

import (
	"strconv"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/fabric"
	"github.com/nacconverge/nacconverge/engine/aci/traffic"
)

// hiddenTenant holds the stand-ins for the groups that a limited login cannot see. No real tenant can have its name.
const hiddenTenant = "uni/tn-(hidden)"

// withHiddenGroups adds what other tenants may have: a group in each of common's VRFs and in a VRF of its own,
// which uses every contract that it could. They are external EPGs, since those count as in use.
func withHiddenGroups(view *fabric.View) *fabric.View {
	var objects []api.Object
	for _, object := range view.Of(traffic.Classes...) {
		objects = append(objects, *object)
	}
	add := func(name, dn, attribute, value string) {
		objects = append(objects, api.Object{Class: name, DN: dn, Attributes: engine.Attributes{attribute: value}.Values()})
	}
	add("fvCtx", hiddenTenant+"/ctx-(own)", "name", "(own)")
	vrfs := []string{"(own)"}
	for _, vrf := range view.Below(class.CommonTenant, "fvCtx") {
		vrfs = append(vrfs, fabric.Name(vrf.DN))
	}
	for _, vrf := range vrfs {
		out := hiddenTenant + "/out-" + vrf
		group := out + "/instP-groups"
		add("l3extRsEctx", out+"/rsectx", "tnFvCtxName", vrf)
		add("l3extInstP", group, "prefGrMemb", "include")
		for i, contract := range view.Of("vzBrCP") {
			if name := fabric.Name(contract.DN); class.TenantOf(contract.DN) == class.CommonTenant {
				add("fvRsCons", group+"/rscons-"+name, "tnVzBrCPName", name)
				add("fvRsProv", group+"/rsprov-"+name, "tnVzBrCPName", name)
			} else if contract.Attributes.Get("scope") == "global" {
				imported := strconv.Itoa(i)
				add("vzCPIf", hiddenTenant+"/cif-"+imported, "name", imported)
				add("vzRsIf", hiddenTenant+"/cif-"+imported+"/rsif", "tDn", contract.DN)
				add("fvRsConsIf", group+"/rsconsIf-"+imported, "tnVzCPIfName", imported)
			}
		}
	}
	return fabric.NewView(objects)
}

func isWithHidden(flow traffic.Flow) bool {
	return class.TenantOf(flow.From) == hiddenTenant || class.TenantOf(flow.To) == hiddenTenant
}
