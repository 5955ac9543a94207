pim:
  $ref: multicast_routing
  description: Route IPv4 multicast in the VRF.
  x-class: pimCtxP
  x-with: {pimASMPatPol: {ctrl: ""}, pimSSMPatPol: {}, pimStaticRPPol: {}, pimFabricRPPol: {}, pimInterVRFPol: {}}
  properties:
    asm_traffic_registry_source_ip: {default: 0.0.0.0}
    fabric_rps:
      description: Rendezvous points that the border leaves host.
      x-key: [ip]
      items: {$ref: rendezvous_point, x-class: pimFabricRPPol/pimStaticRPEntryPol}
    bsr_forward_updates: {type: boolean, default: false, x-child: pimBSRPPol, x-attr: ctrl, x-flag: forward, description: Pass on bootstrap router messages.}
    bsr_listen_updates: {type: boolean, default: false, x-child: pimBSRPPol, x-attr: ctrl, x-flag: listen, description: Learn rendezvous points from a bootstrap router.}
    bsr_filter_multicast_route_map: {$ref: route_map, x-child: pimBSRPPol/pimBSRFilterPol/rtdmcRsFilterToRtMapPol, description: The bootstrap routers to believe.}
    auto_rp_forward_updates: {type: boolean, default: false, x-child: pimAutoRPPol, x-attr: ctrl, x-flag: forward, description: Pass on Auto-RP messages.}
    auto_rp_listen_updates: {type: boolean, default: false, x-child: pimAutoRPPol, x-attr: ctrl, x-flag: listen, description: Learn rendezvous points from Auto-RP.}
    auto_rp_filter_multicast_route_map: {$ref: route_map, x-child: pimAutoRPPol/pimMAFilterPol/rtdmcRsFilterToRtMapPol, description: The mapping agents to believe.}
    ssm_group_range_multicast_route_map: {$ref: route_map, x-child: pimSSMPatPol/pimSSMRangePol/rtdmcRsFilterToRtMapPol, description: The groups that are source-specific.}
    inter_vrf_policies:
      description: Other VRFs whose sources this one receives.
      x-key: [tenant, vrf]
      items:
        required: [tenant, vrf]
        x-class: pimInterVRFPol/pimInterVRFEntryPol
        x-set: {srcVrfDn: "uni/tn-{tenant}/ctx-{vrf}"}
        x-go: sourceVRF
        properties:
          tenant: {$ref: name, description: The source VRF's tenant.}
          vrf: {$ref: name, x-suffix-of: tenants.vrfs, description: The source VRF.}
          multicast_route_map: {$ref: route_map, x-child: rtdmcRsFilterToRtMapPol, description: "The groups received, as a route map of the receiving tenant."}
    config_stripe_winner_policies:
      description: Which pod's border leaves pull a flow from outside.
      x-key: [source_address, group_prefix]
      items:
        required: [group_prefix]
        x-class: pimCSWPol/pimCSWEntry
        properties:
          source_address: {$ref: ip_or_prefix, default: 0.0.0.0/0, x-attr: src, description: The flow's sources.}
          group_prefix: {$ref: ip_or_prefix, x-attr: grp, description: The flow's groups.}
          pod: {$ref: pod_id, default: 1, x-attr: podId, description: The pod that wins.}
          exclude_remote_leafs: {$ref: yes_no, default: false, x-attr: excludeRemoteLeafs, description: Never choose a remote leaf.}
    igmp_context_ssm_translate_policies:
      description: Sources to assume for IGMPv2 joins.
      x-key: [group_prefix, source_address]
      items:
        required: [group_prefix, source_address]
        x-under: "uni/tn-{tenant}/ctx-{vrf}"
        x-class: igmpCtxP/igmpSSMXlateP
        x-set: {descr: "{group_prefix}-{source_address}"}
        properties:
          group_prefix: {$ref: ip_or_prefix, x-attr: grpPfx, description: The groups joined.}
          source_address: {$ref: ip_or_prefix, x-attr: srcAddr, description: The source to assume.}

pimv6:
  $ref: multicast_routing
  description: Route IPv6 multicast in the VRF.
  x-class: pimIPV6CtxP
  x-with: {pimASMPatPol: {ctrl: ""}}
  properties:
    asm_traffic_registry_source_ip: {default: "::"}
    static_rps: {items: {x-with: {pimRPGrpRangePol: {}}}}

multicast_routing:
  properties:
    mtu: {type: integer, minimum: 1, maximum: 9300, default: 1500, x-attr: mtu, description: The largest PIM packet.}
    fast_convergence: {type: boolean, default: false, x-attr: ctrl, x-flag: fast-conv, description: "Have every border leaf join, so that another takes over at once."}
    strict_rfc: {type: boolean, default: false, x-attr: ctrl, x-flag: strict-rfc-compliant, description: Ignore joins from routers that are not neighbours.}
    max_multicast_entries: {type: integer, minimum: 1, maximum: 4294967295, x-or: [unlimited], default: unlimited, x-child: pimResPol, x-attr: max, description: The most multicast routes.}
    reserved_multicast_entries: {type: integer, minimum: 0, maximum: 4294967295, x-or: [undefined], default: undefined, x-child: pimResPol, x-attr: rsvd, description: How many of them are kept for the groups of the resource route map.}
    resource_policy_multicast_route_map: {$ref: route_map, x-child: pimResPol/rtdmcRsFilterToRtMapPol, description: The groups that may use the reserved routes.}
    static_rps:
      description: Rendezvous points outside the fabric.
      x-key: [ip]
      items: {$ref: rendezvous_point, x-class: pimStaticRPPol/pimStaticRPEntryPol}
    asm_shared_range_multicast_route_map: {$ref: route_map, x-child: pimASMPatPol/pimSharedRangePol/rtdmcRsFilterToRtMapPol, description: The groups that stay on the shared tree.}
    asm_sg_expiry: {type: integer, minimum: 180, maximum: 604801, x-or: [default-timeout], default: default-timeout, x-child: pimASMPatPol/pimSGRangeExpPol, x-attr: sgExpItvl, description: Seconds for which a silent source's route is kept.}
    asm_sg_expiry_multicast_route_map: {$ref: route_map, x-child: pimASMPatPol/pimSGRangeExpPol/rtdmcRsFilterToRtMapPol, description: The groups to which that time applies.}
    asm_traffic_registry_max_rate: {type: integer, minimum: 1, maximum: 65535, default: 65535, x-child: pimASMPatPol/pimRegTrPol, x-attr: maxRate, description: The most register messages a second.}
    asm_traffic_registry_source_ip: {$ref: ip_or_prefix, x-child: pimASMPatPol/pimRegTrPol, x-attr: srcIp, description: The source address of register messages.}

rendezvous_point:
  required: [ip]
  properties:
    ip: {$ref: ip_or_prefix, x-attr: rpIp, description: The rendezvous point's address.}
    multicast_route_map: {$ref: route_map, x-child: pimRPGrpRangePol/rtdmcRsFilterToRtMapPol, description: The groups that it serves.}

route_map: {$ref: bridge_domains#multicast_filter}
