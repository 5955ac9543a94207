leaf_interface_policy_groups:
  description: Sets of policies for leaf and FEX ports. Each one of type pc or vpc is also one channel.
  items:
    $ref: port_group
    required: [name, type]
    x-module: aci_access_leaf_interface_policy_group
    x-go: leafPortGroup
    properties:
      description: {$ref: description}
      type: {enum: [access, pc, vpc, breakout], x-attr: lagT, x-map: {pc: link, vpc: node, access: (none)}, description: "Single ports, a port channel, a vPC, or ports split into lanes."}
      map: {$ref: interface_policies#breakout, x-if: {type: [breakout]}, x-attr: brkoutMap}
      lldp_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.lldp_policies, x-child: infraRsLldpIfPol, x-attr: tnLldpIfPolName, description: The LLDP policy.}
      spanning_tree_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.spanning_tree_policies, x-child: infraRsStpIfPol, x-attr: tnStpIfPolName, description: The spanning tree policy.}
      mcp_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.mcp_policies, x-child: infraRsMcpIfPol, x-attr: tnMcpIfPolName, description: The MCP policy.}
      l2_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.l2_policies, x-child: infraRsL2IfPol, x-attr: tnL2IfPolName, description: The layer 2 policy.}
      storm_control_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.storm_control_policies, x-child: infraRsStormctrlIfPol, x-attr: tnStormctrlIfPolName, description: The storm control policy.}
      port_security_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.port_security_policies, x-child: infraRsL2PortSecurityPol, x-attr: tnL2PortSecurityPolName, description: The port security policy.}
      priority_flow_control_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.priority_flow_control_policies, x-child: infraRsQosPfcIfPol, x-attr: tnQosPfcIfPolName, description: The priority flow control policy.}
      ingress_data_plane_policing_policy: {$ref: policer, x-child: infraRsQosIngressDppIfPol, description: The policer of traffic received.}
      egress_data_plane_policing_policy: {$ref: policer, x-child: infraRsQosEgressDppIfPol, description: The policer of traffic sent.}
      monitoring_policy: {$ref: name, x-suffix-of: access_policies.monitoring.policies, x-child: infraRsMonIfInfraPol, x-attr: tnMonInfraPolName, description: The monitoring policy.}
      port_channel_policy: {$ref: bundled, x-suffix-of: access_policies.interface_policies.port_channel_policies, x-child: infraRsLacpPol, x-attr: tnLacpLagPolName, description: How a channel's ports are bundled.}
      port_channel_member_policy: {$ref: [member_policy, bundled], x-attr: tnLacpIfPolName, x-go: memberOverride, description: LACP settings that a channel's port blocks may choose.}
      port_channel_member_name: {$ref: name, description: The name of the override that holds those settings. The default is the group's.}
      netflow_monitor_policies:
        description: NetFlow monitors of the ports' traffic.
        x-key: [name, ip_filter_type]
        items:
          required: [name]
          x-class: infraRsNetflowMonitorPol
          properties:
            name: {$ref: name, x-suffix-of: access_policies.interface_policies.netflow_monitors, x-attr: tnNetflowMonitorPolName, description: The monitor.}
            ip_filter_type: {enum: [ipv4, ipv6, ce, unspecified], default: ipv4, x-attr: fltType, description: The traffic monitored. ce is layer 2.}
      expected_state: {$ref: expected_state}

spine_interface_policy_groups:
  description: Sets of policies for the spine ports that face other pods and sites.
  items: {$ref: port_group, x-class: infraSpAccPortGrp, x-module: aci_access_spine_interface_policy_group}

port_group:
  required: [name]
  x-under: uni/infra/funcprof
  properties:
    name: {$ref: own_name}
    aaep: {$ref: name, x-suffix-of: access_policies.aaeps, x-child: infraRsAttEntP, x-attr: tDn, x-format: "uni/infra/attentp-{}", description: The AAEP whose domains the ports may carry.}
    link_level_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.link_level_policies, x-child: infraRsHIfPol, x-attr: tnFabricHIfPolName, description: The speed and negotiation policy.}
    cdp_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.cdp_policies, x-child: infraRsCdpIfPol, x-attr: tnCdpIfPolName, description: The CDP policy.}
    macsec_interface_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.macsec_interfaces_policies, x-child: infraRsMacsecIfPol, x-attr: tnMacsecIfPolName, description: The MACsec policy.}

policer: {$ref: name, x-suffix-of: access_policies.interface_policies.data_plane_policing_policies, x-attr: tnQosDppPolName}
bundled: {$ref: name, x-if: {type: [pc, vpc]}}
member_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.port_channel_member_policies}
