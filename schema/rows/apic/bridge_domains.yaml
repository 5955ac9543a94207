bridge_domains:
  description: Layer 2 forwarding domains.
  items:
    required: [name, vrf]
    x-class: fvBD
    x-module: aci_bridge_domain
    x-set: {type: regular}
    properties:
      name: {$ref: own_name}
      alias: {$ref: alias}
      description: {$ref: description}
      ndo_managed: {$ref: ndo_managed}
      vrf: {$ref: name, x-suffix-of: tenants.vrfs, x-child: fvRsCtx, x-attr: tnFvCtxName, description: The VRF.}
      mac: {$ref: mac, default: "00:22:BD:F8:19:FF", x-attr: mac, description: The gateway's MAC address.}
      virtual_mac: {$ref: mac, x-or: [not-applicable], default: not-applicable, x-attr: vmac, description: A gateway MAC address shared between fabrics.}
      arp_flooding: {$ref: yes_no, default: true, x-attr: arpFlood, description: Flood ARP requests.}
      unicast_routing: {$ref: yes_no, default: true, x-attr: unicastRoute, description: Route and learn IP addresses.}
      advertise_host_routes: {$ref: yes_no, default: false, x-attr: hostBasedRouting, description: Advertise each endpoint through L3Outs.}
      ip_dataplane_learning: {$ref: yes_no, default: true, x-attr: ipLearning, description: Learn IP addresses from traffic.}
      limit_ip_learn_to_subnets: {$ref: yes_no, default: true, x-attr: limitIpLearnToSubnets, description: Learn only addresses of the domain's subnets.}
      ep_move_detection: {type: boolean, default: false, x-attr: epMoveDetectMode, x-flag: garp, description: Detect moves from gratuitous ARP.}
      clear_remote_mac_entries: {$ref: yes_no, default: false, x-attr: epClear, description: Flush other leaves when a local endpoint goes.}
      multicast_arp_drop: {$ref: yes_no, x-attr: mcastARPDrop, x-go: unlessNetascodeDefault, description: "Drop ARP packets with a multicast source. Under defaults, only true counts."}
      multi_destination_flooding: {enum: [bd-flood, encap-flood, drop], default: bd-flood, x-attr: multiDstPktAct, description: Where broadcast and link-local multicast go.}
      unknown_unicast: {enum: [flood, proxy], default: flood, x-attr: unkMacUcastAct, description: What happens to frames for unknown MAC addresses.}
      unknown_ipv4_multicast: {enum: [flood, opt-flood], default: flood, x-attr: unkMcastAct, description: What happens to unknown IPv4 multicast.}
      unknown_ipv6_multicast: {enum: [flood, opt-flood], default: flood, x-attr: v6unkMcastAct, description: What happens to unknown IPv6 multicast.}
      l3_multicast: {$ref: yes_no, default: false, x-attr: mcastAllow, description: Route IPv4 multicast.}
      l3_multicast_ipv6: {$ref: yes_no, default: false, x-attr: ipv6McastAllow, description: Route IPv6 multicast.}
      pim_source_filter: {$ref: multicast_filter, x-child: pimBDP/pimBDFilterPol/pimBDSrcFilterPol/rtdmcRsFilterToRtMapPol, description: The route map that filters multicast sources.}
      pim_destination_filter: {$ref: multicast_filter, x-child: pimBDP/pimBDFilterPol/pimBDDestFilterPol/rtdmcRsFilterToRtMapPol, description: The route map that filters multicast receivers.}
      igmp_interface_policy: {$ref: name, x-suffix-of: tenants.policies.igmp_interface_policies, x-child: igmpIfP/igmpRsIfPol, x-attr: tDn, x-format: "uni/tn-{tenant}/igmpIfPol-{}", description: The IGMP interface policy.}
      igmp_snooping_policy: {$ref: name, x-suffix-of: tenants.policies.igmp_snooping_policies, x-child: fvRsIgmpsn, x-attr: tnIgmpSnoopPolName, description: The IGMP snooping policy.}
      nd_interface_policy: {$ref: name, x-suffix-of: tenants.policies.nd_interface_policies, x-child: fvRsBDToNdP, x-attr: tnNdIfPolName, description: The IPv6 neighbour discovery policy.}
      endpoint_retention_policy: {$ref: name, x-suffix-of: tenants.policies.endpoint_retention_policies, x-child: fvRsBdToEpRet, x-attr: tnFvEpRetPolName, description: The endpoint retention policy.}
      legacy_mode_vlan: {$ref: encap, x-child: fvAccP, description: The one VLAN of a legacy-mode domain.}
      intersite_l2_stretch: {$ref: yes_no, x-attr: intersiteL2Stretch, description: Stretch the domain between the sites of Multi-Site.}
      intersite_bum_traffic: {$ref: yes_no, x-attr: intersiteBumTrafficAllow, description: "Flood broadcast, unknown unicast and multicast to other sites."}
      optimize_wan_bandwidth: {$ref: yes_no, x-attr: OptimizeWanBandwidth, description: Flood only to the sites that have the domain.}
      expected_state: {$ref: expected_state}
      l3outs:
        description: The L3Outs that advertise the public subnets.
        items: {$ref: name, x-suffix-of: tenants.l3outs, x-child: fvRsBDToOut, x-attr: tnL3extOutName}
      subnets: {$include: subnets#bridge_domain_subnets}
      dhcp_labels:
        description: DHCP relay for the domain's endpoints.
        x-key: [dhcp_relay_policy]
        items:
          required: [dhcp_relay_policy]
          x-class: dhcpLbl
          properties:
            dhcp_relay_policy: {$ref: dhcp_relay_policy}
            dhcp_option_policy: {$ref: name, default: "", x-suffix-of: tenants.policies.dhcp_option_policies, x-child: dhcpRsDhcpOptionPol, x-attr: tnDhcpOptionPolName, description: The options added to relayed requests.}
            scope: {enum: [tenant, infra], default: tenant, x-attr: owner, description: Whether the relay policy is a tenant's or an access policy.}
      netflow_monitor_policies:
        description: NetFlow monitors of the domain's traffic.
        x-key: [name, ip_filter_type]
        items:
          required: [name]
          x-class: fvRsBDToNetflowMonitorPol
          properties:
            name: {$ref: name, x-suffix-of: tenants.policies.netflow_monitors, x-attr: tnNetflowMonitorPolName, description: The monitor.}
            ip_filter_type: {enum: [ipv4, ipv6, ce, unspecified], default: ipv4, x-attr: fltType, description: The traffic monitored. ce is layer 2.}
      vxlan_stretch: {$include: vxlan_stretch#bridge_domain_stretch}

multicast_filter: {$ref: name, x-suffix-of: tenants.policies.multicast_route_maps, x-attr: tDn, x-format: "uni/tn-{tenant}/rtmap-{}"}
