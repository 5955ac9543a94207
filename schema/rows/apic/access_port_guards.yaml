mcp_policies:
  description: Loop detection by the miscabling protocol.
  items:
    required: [name]
    x-class: mcpIfPol
    x-module: aci_mcp_policy
    properties:
      name: {$ref: own_name}
      admin_state: {$ref: enabled, default: false, x-attr: adminSt, description: Run MCP on the port.}
      per_vlan_mcp: {$ref: on_off, x-attr: mcpPduPerVlan, x-go: unlessNetascodeDefault, description: Probe in each VLAN.}
      max_vlans: {type: integer, minimum: 1, maximum: 2000, default: 256, x-attr: maxPduPerVlanLimit, x-go: probedVLANs, description: The most VLANs probed.}
      strict_mode: {$ref: on_off, x-attr: mcpMode, x-go: unlessNetascodeDefault, description: Hold back a new link's traffic until it has been probed.}
      initial_delay: {$ref: strict, maximum: 1800, default: 0, x-attr: strictInitDelayTime, description: Seconds before strict probing starts.}
      grace_period: {$ref: strict, maximum: 300, default: 3, x-attr: gracePeriod, description: Seconds for which strict probing lasts.}
      grace_period_msec: {$ref: strict, maximum: 999, default: 0, x-attr: gracePeriodMsec, description: Milliseconds added to grace_period.}
      frequency_sec: {$ref: strict, maximum: 300, default: 0, x-attr: strictTxFreq, description: Seconds between strict probes.}
      frequency_msec: {$ref: strict, maximum: 999, default: 500, x-attr: strictTxFreqMsec, description: Milliseconds added to frequency_sec.}

storm_control_policies:
  description: Limits on flooded traffic.
  items:
    required: [name]
    x-class: stormctrlIfPol
    x-module: aci_storm_control_policy
    x-set: {type: all, stormCtrlSoakInstCount: "3"}
    x-go: stormControl
    properties:
      name: {$ref: own_name}
      alias: {$ref: alias}
      description: {$ref: description}
      action: {enum: [drop, shutdown], default: drop, x-attr: stormCtrlAction, description: What happens above a limit.}
      rate: {$ref: share, x-attr: rate, description: "The percentage of the link for all flooded traffic. This key and the next three replace the separate limits."}
      burst_rate: {$ref: share, x-attr: burstRate, description: The percentage for a burst of all flooded traffic.}
      rate_pps: {$ref: packets, x-attr: ratePps, description: Packets a second of all flooded traffic.}
      burst_pps: {$ref: packets, x-attr: burstPps, description: Packets a second in a burst of all flooded traffic.}
      broadcast_rate: {$ref: share, x-attr: bcRate, description: The percentage of the link for broadcast.}
      broadcast_burst_rate: {$ref: share, x-attr: bcBurstRate, description: The percentage for a burst of broadcast.}
      broadcast_pps: {$ref: packets, x-attr: bcRatePps, description: Packets a second of broadcast.}
      broadcast_burst_pps: {$ref: packets, x-attr: bcBurstPps, description: Packets a second in a burst of broadcast.}
      multicast_rate: {$ref: share, x-attr: mcRate, description: The percentage of the link for multicast.}
      multicast_burst_rate: {$ref: share, x-attr: mcBurstRate, description: The percentage for a burst of multicast.}
      multicast_pps: {$ref: packets, x-attr: mcRatePps, description: Packets a second of multicast.}
      multicast_burst_pps: {$ref: packets, x-attr: mcBurstPps, description: Packets a second in a burst of multicast.}
      unknown_unicast_rate: {$ref: share, x-attr: uucRate, description: The percentage of the link for unknown unicast.}
      unknown_unicast_burst_rate: {$ref: share, x-attr: uucBurstRate, description: The percentage for a burst of unknown unicast.}
      unknown_unicast_pps: {$ref: packets, x-attr: uucRatePps, description: Packets a second of unknown unicast.}
      unknown_unicast_burst_pps: {$ref: packets, x-attr: uucBurstPps, description: Packets a second in a burst of unknown unicast.}

port_security_policies:
  description: Limits on the MAC addresses of a port.
  items:
    required: [name]
    x-class: l2PortSecurityPol
    x-module: aci_port_security_policy
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      maximum_endpoints: {type: integer, minimum: 0, maximum: 12000, default: 0, x-attr: maximum, description: The most addresses. 0 sets no limit.}
      timeout: {type: integer, minimum: 60, maximum: 3600, default: 60, x-attr: timeout, description: Seconds for which learning stops once the limit is passed.}

priority_flow_control_policies:
  description: Pausing of lossless traffic classes.
  items:
    required: [name]
    x-class: qosPfcIfPol
    x-module: aci_priority_flow_control_policy
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      admin_state: {$ref: on_off, default: true, x-attr: adminSt, description: "Use priority flow control, if auto_state is false."}
      auto_state: {type: boolean, default: true, x-attr: adminSt, x-map: {true: auto, false: (none)}, description: Negotiate it with the other end.}

strict: {type: integer, minimum: 0, x-if: strict_mode}
share: {type: number, minimum: 0, maximum: 100, default: 100, x-as: decimal}
packets: {type: integer, minimum: 0, maximum: 4882812, x-or: [unspecified], default: unspecified}
