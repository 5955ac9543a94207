package mapping

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema"
)

// serviceDevice is an L4-L7 device as a tenant sees it.
type serviceDevice struct {
	user, owner, name string
	// definition is the device's entry, if the model has one. Else it reads as defaults.
	definition, devices schema.Value
}

// services indexes a list under each tenant's services by TENANT/NAME, as written.
func (x *expander) services(key string) map[string]schema.Value {
	return index(x, "services."+key, func() map[string]schema.Value {
		found := map[string]schema.Value{}
		for _, tenant := range x.apic.Get("tenants").Items() {
			for _, item := range slices.Backward(tenant.Get("services", key).Items()) {
				found[tenant.Get("name").Text()+"/"+item.Get("name").Text()] = item
			}
		}
		return found
	})
}

// device finds a device by its name as written. With no owner, it is the tenant's own.
func (s *scope) device(owner, name string) serviceDevice {
	tenant := s.enclosing("tenant").value
	user := tenant.Get("name").Text()
	owner = cmp.Or(owner, user)
	return serviceDevice{
		user: user, owner: owner, name: name + s.suffix("tenants.services.l4l7_devices"),
		definition: s.services("l4l7_devices")[owner+"/"+name], devices: tenant.Get("services", "l4l7_devices"),
	}
}

// deviceOf finds the device that an entry of a service graph names.
func (s *scope) deviceOf(entry schema.Value) serviceDevice {
	return s.device(entry.Get("tenant").Text(), entry.Get("name").Text())
}

func (d serviceDevice) setting(key string) string {
	return cmp.Or(d.definition.Get(key).Text(), itemDefault(d.devices, key))
}

func (d serviceDevice) copies() bool { return d.setting("copy_device") == "true" }

// onlyNodeName names the device in a graph that has no other.
func (d serviceDevice) onlyNodeName(entry schema.Value) string {
	if d.copies() {
		return cmp.Or(entry.Get("node_name").Text(), "CP1")
	}
	return cmp.Or(entry.Get("node_name").Text(), "N1")
}

func (d serviceDevice) dn() string {
	dn := "uni/tn-" + d.owner + "/lDevVip-" + d.name
	if d.owner != d.user {
		return "uni/tn-" + d.user + "/lDevIf-[" + dn + "]"
	}
	return dn
}

// expandApplianceInterface adds a path if one is given: a virtual appliance may have none.
func expandApplianceInterface(s *scope) {
	s = s.on(s.applyRow())
	if !s.value.Get("port").Exists() && !s.value.Get("channel").Exists() {
		return
	}
	if path, ok := s.portPath(""); ok {
		if path.channel != "" {
			path.fex = "" // The Terraform module reads fex_id only with a port.
		}
		s.make("vnsRsCIfPathAtt").set("tDn", path.String(), path.from...)
	}
}

// expandRedirectDestination waits for the probe, since APIC refuses a destination with neither that nor a MAC address.
func expandRedirectDestination(s *scope) {
	destination := s.applyRow()
	destination.After = append(destination.After, s.object.DN()+"/rsIPSLAMonitoringPol")
}

func expandDeviceSelection(s *scope) {
	devices := s.value.Get("devices").Items()
	single := slices.ContainsFunc([]string{"device_name", "node_name", "consumer", "provider", "copy_service"}, func(key string) bool {
		return s.value.Get(key).Written()
	})
	if single || len(devices) == 0 {
		s.selectOnlyDevice()
		return
	}
	for _, entry := range devices {
		device := s.selectedDevice(entry)
		s.selectDevice(entry, cmp.Or(entry.Get("node_name").Text(), device.name), device, entry.Get("name"))
	}
}

// selectedDevice finds an entry of a selection policy's devices, which may name an imported one.
func (s *scope) selectedDevice(entry schema.Value) serviceDevice {
	name := entry.Get("name").Text()
	imported := s.services("imported_l4l7_devices")[s.enclosing("tenant").text("name")+"/"+name]
	return s.device(imported.Get("tenant").Text(), name)
}

func (s *scope) selectOnlyDevice() {
	graph := s.services("service_graph_templates")[s.text("tenant")+"/"+s.value.Get("service_graph_template").Text()]
	entry, node := graph.Get("device"), "N1"
	if several := graph.Get("devices").Items(); len(several) > 0 {
		entry = several[0]
	} else if device := s.deviceOf(entry); entry.Exists() && device.copies() {
		node = device.onlyNodeName(entry)
	}
	name := s.value.Get("device_name")
	if !name.Exists() {
		name = entry.Get("name")
	}
	if !name.Exists() {
		s.fail("give device_name, since this tenant does not define the service graph")
		return
	}
	s.selectDevice(s.value, cmp.Or(s.value.Get("node_name").Text(), node), s.device(entry.Get("tenant").Text(), name.Text()), name)
}

// selectDevice makes the context of one node. The connectors are keys of the given map.
func (s *scope) selectDevice(connectors schema.Value, node string, device serviceDevice, from schema.Value) {
	s = s.on(s.make("vnsLDevCtx").set("nodeNameOrLbl", node))
	s.keys("contract", "service_graph_template", "expected_state")
	s.make("vnsRsLDevCtxToLDev").set("tDn", device.dn(), from)
	s.enter(connectors).keys("consumer", "provider", "copy_service")
}

// pointAtClusterInterface names an interface of the device that the enclosing context selects.
func pointAtClusterInterface(s *scope) {
	device := s.object.parent.find("vnsRsLDevCtxToLDev").Attributes.Get("tDn")
	prefix := "/lIf-"
	if strings.HasSuffix(device, "]") {
		prefix = "/lDevIfLIf-"
	}
	name, _ := s.converted()
	s.holder().set("tDn", device+prefix+name, s.value)
}

// pointAtConnectorTarget looks in the tenant of an imported device, under devices, unless another is given.
func pointAtConnectorTarget(s *scope) {
	relation, holder := s.applyRow(), s.outer.outer
	if holder.rule.Own.scope == "selected" && !s.value.Get("tenant").Exists() {
		target := relation.Attributes.Get("tDn")
		relation.set("tDn", "uni/tn-"+s.selectedDevice(holder.value).owner+strings.TrimPrefix(target, class.TenantOf(target)))
	}
}
