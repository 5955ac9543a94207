package apstra

import (
	"cmp"
	"net/netip"
	"slices"
)

func (s *Simulator) checkNetwork(b *blueprint, n *Network) error {
	if err := cmp.Or(
		checkName("label", n.Label, 30),
		checkChoice("vn_type", n.Type, "vxlan", "vlan"),
		checkChoice("dhcp_service", cmp.Or(n.DHCP, dhcpDisabled), dhcpDisabled, dhcpEnabled),
		checkRange("l3_mtu", n.MTU, 1280, 9216),
		checkRange("reserved_vlan_id", n.ReservedVLAN, minVLAN, maxVLAN),
		s.checkRelease(n),
		n.checkType(b),
		checkFamily("ipv4", n.IPv4Enabled, n.IPv4GatewayEnabled, n.IPv4Subnet, n.IPv4Gateway),
		checkFamily("ipv6", n.IPv6Enabled, n.IPv6GatewayEnabled, n.IPv6Subnet, n.IPv6Gateway),
		n.checkBindings(b),
	); err != nil {
		return err
	}
	for _, svi := range n.SVIs {
		if err := n.checkSVI(b, svi); err != nil {
			return err
		}
	}
	return nil
}

func (s *Simulator) checkRelease(n *Network) error {
	switch {
	case !s.atLeast(5, 0) && len(n.Bindings) == 0:
		return invalid("bound_to", "At least one system is required")
	case !s.atLeast(5, 0) && valueOf(n.Description) != "":
		return invalid("description", "Unknown field")
	case !s.atLeast(6, 2) && (n.SwitchingZoneID != "" || n.Tags != nil):
		return invalid("switching_zone_id", "Unknown field")
	}
	return nil
}

func (n *Network) checkType(b *blueprint) error {
	switch {
	case b.Staged.Zones[n.ZoneID] == nil:
		return invalid("security_zone_id", "Security zone %q does not exist", n.ZoneID)
	case n.Type == "vlan" && n.ZoneID != b.DefaultZone:
		return invalid("security_zone_id", "VLAN networks belong to the default routing zone")
	case valueOf(n.MTU)%2 != 0:
		return invalid("l3_mtu", "Must be even")
	case n.Type == "vxlan":
		return checkRange("vn_id", n.VNI, minVNI, maxVNI)
	case len(n.Bindings) > 1:
		return invalid("bound_to", "A VLAN network is local to one rack")
	case len(n.Bindings) == 1 && valueOf(n.VNI) != valueOf(n.Bindings[0].VLAN):
		return invalid("vn_id", "Must equal the VLAN of a VLAN network")
	}
	return nil
}

func checkFamily(family string, enabled, gatewayEnabled bool, subnet *netip.Prefix, gateway *netip.Addr) error {
	switch {
	case !enabled && (gatewayEnabled || subnet != nil):
		return invalid(family+"_enabled", "Required for a subnet or a virtual gateway")
	case subnet != nil && (*subnet != subnet.Masked() || subnet.Addr().Is4() != (family == "ipv4")):
		return invalid(family+"_subnet", "Not a valid network")
	case gateway != nil && !gatewayEnabled:
		return invalid("virtual_gateway_"+family, "The virtual gateway is not enabled")
	case gateway != nil && !valueOf(subnet).Contains(*gateway):
		return invalid("virtual_gateway_"+family, "Not within the subnet")
	}
	return nil
}

func (n *Network) checkBindings(b *blueprint) error {
	bound := map[string]bool{}
	for _, binding := range n.Bindings {
		leaf := b.Switches[binding.SystemID]
		switch {
		case leaf == nil || leaf.Role != "leaf":
			return invalid("bound_to", "No node with id: %s", binding.SystemID)
		case leaf.Pair != "":
			return invalid("bound_to", "System %s is part of a redundancy group", leaf.Label)
		case bound[leaf.ID]:
			return invalid("bound_to", "System %s is not unique", leaf.Label)
		case n.ReservedVLAN != nil && *cmp.Or(binding.VLAN, n.ReservedVLAN) != *n.ReservedVLAN:
			return invalid("bound_to", "Every system must use the reserved VLAN")
		}
		bound[leaf.ID] = true
		for _, id := range binding.AccessSwitches {
			if access := b.Switches[id]; access == nil || access.Leaf != leaf.ID || access.Pair != "" {
				return invalid("access_switch_node_ids", "%s is no access switch or pair below %s", id, leaf.Label)
			}
		}
		if err := checkRange("vlan_id", binding.VLAN, minVLAN, maxVLAN); err != nil {
			return err
		}
	}
	return nil
}

func (n *Network) checkSVI(b *blueprint, svi SVI) error {
	leaf := b.Switches[svi.SystemID]
	switch {
	case leaf == nil || !slices.ContainsFunc(n.Bindings, func(to Binding) bool { return to.SystemID == cmp.Or(leaf.Pair, leaf.ID) }):
		return invalid("svi_ips", "System %s is not bound", svi.SystemID)
	case !sviFits(n.IPv4Enabled, n.IPv4Subnet, svi.IPv4Mode, svi.IPv4Addr), !sviFits(n.IPv6Enabled, n.IPv6Subnet, svi.IPv6Mode, svi.IPv6Addr):
		return invalid("svi_ips", "The addressing of %s does not fit the network", leaf.Label)
	}
	return nil
}

func sviFits(enabled bool, subnet *netip.Prefix, mode string, address *netip.Prefix) bool {
	if !enabled && cmp.Or(mode, "disabled") != "disabled" {
		return false
	}
	return address == nil || address.Masked() == valueOf(subnet)
}
