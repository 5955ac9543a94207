l3outs:
  description: Routed connections to networks outside the fabric.
  items:
    $ref: [l3out, attachment, l3out_profiles#node_settings, l3out_profiles#interface_settings]
    required: [name]
    x-module: aci_l3out
    x-managed: managed
    x-go: l3out
    properties:
      ndo_managed:
        $ref: ndo_managed
        x-also: [{x-child: l3extRsEctx, x-attr: annotation, x-map: {true: "orchestrator:msc-shadow:no", false: (none)}}]
      target_dscp: {$ref: dscp, default: unspecified, x-attr: targetDscp, description: The DSCP value that traffic is marked with.}
      export_route_control_enforcement: {type: boolean, default: true, x-attr: enforceRtctrl, x-flag: export, description: Advertise only the routes that are listed for export.}
      import_route_control_enforcement: {type: boolean, default: false, x-attr: enforceRtctrl, x-flag: import, description: Accept only the routes that are listed for import.}
      multipod: {type: boolean, default: true, description: "In tenant infra, the L3Out joins pods."}
      remote_leaf: {type: boolean, default: false, description: "In tenant infra, the L3Out reaches remote leaves."}
      l3_multicast_ipv4: {$ref: multicast, x-if: l3_multicast_ipv4, x-flag: ipv4-mcast, description: Run PIM.}
      l3_multicast_ipv6: {$ref: multicast, x-if: l3_multicast_ipv6, x-flag: ipv6-mcast, description: Run PIM for IPv6.}
      bfd_multihop_auth: {properties: {key: {default: "", minLength: 0}}}
      ospf:
        description: Run OSPF. The interface keys apply to the interfaces under nodes.
        x-class: ospfExtP
        properties:
          area:
            pattern: '^(backbone|\d{1,10}|\d{1,3}(\.\d{1,3}){3})$'
            x-hint: "backbone, a number or a dotted area id"
            default: backbone
            x-go: ospfArea
            description: The area.
          area_type: {enum: [regular, stub, nssa], default: regular, x-attr: areaType, description: Which external routes the area carries.}
          area_cost: {type: integer, minimum: 0, maximum: 16777215, default: 1, x-attr: areaCost, description: The cost of the default route sent into a stub area or NSSA.}
          area_control_redistribute: {type: boolean, default: true, x-attr: areaCtrl, x-flag: redistribute, description: Send redistributed LSAs into an NSSA.}
          area_control_summary: {type: boolean, default: true, x-attr: areaCtrl, x-flag: summary, description: Originate summary LSAs.}
          area_control_suppress_fa: {type: boolean, default: false, x-attr: areaCtrl, x-flag: suppress-fa, description: Leave the forwarding address out of translated LSAs.}
      eigrp:
        description: Run EIGRP. The interface keys apply to the interfaces under nodes.
        required: [asn]
        x-class: eigrpExtP
        properties:
          asn: {type: integer, minimum: 1, maximum: 65535, x-attr: asn, description: The autonomous system.}
      interleak_route_map: {$ref: route_map, x-child: l3extRsInterleakPol, description: The route map for OSPF and EIGRP routes that enter the fabric's BGP.}
      dampening_ipv4_route_map: {$ref: route_map, x-child: l3extRsDampeningPol, x-set: {af: ipv4-ucast}, description: The route map that dampens IPv4 routes.}
      dampening_ipv6_route_map: {$ref: route_map, x-child: l3extRsDampeningPol, x-set: {af: ipv6-ucast}, description: The route map that dampens IPv6 routes.}
      redistribution_route_maps:
        description: Route maps for other routes that enter the fabric's BGP.
        x-key: [source, route_map]
        items:
          required: [route_map]
          x-class: l3extRsRedistributePol
          properties:
            source: {enum: [static, direct, attached-host], default: static, x-attr: src, description: Where the routes come from.}
            route_map: {$ref: route_map, description: The route map.}
      default_route_leak_policy:
        description: Advertise a default route.
        x-class: l3extDefaultRouteLeakP
        properties:
          always: {$ref: yes_no, default: false, x-attr: always, description: Advertise it even if the routing table has none.}
          criteria: {enum: [only, in-addition], default: only, x-attr: criteria, description: Whether other routes are advertised too.}
          context_scope: {type: boolean, default: false, x-attr: scope, x-flag: ctx, description: Apply to the whole VRF.}
          outside_scope: {type: boolean, default: true, x-attr: scope, x-flag: l3-out, description: Apply to this L3Out.}
      import_route_map: {$include: route_maps#import_route_map}
      export_route_map: {$include: route_maps#export_route_map}
      route_maps: {$include: route_maps#l3out_route_maps}
      nodes: {$include: l3out_nodes#nodes_with_interfaces}
      node_profiles: {$include: l3out_profiles#node_profiles}
      external_endpoint_groups: {$include: external_groups#external_endpoint_groups}

# What every sort of L3Out has.
l3out:
  x-class: l3extOut
  x-scope: l3out
  properties:
    name: {$ref: own_name}
    alias: {$ref: alias}
    description: {$ref: description}
    expected_state: {$ref: expected_state}

attachment:
  properties:
    managed:
      type: boolean
      default: true
      description: If false, the L3Out must exist and only its nodes, profiles and external EPGs are managed. Otherwise it needs vrf and domain.
    vrf: {$ref: vrf}
    domain:
      pattern: "^[a-zA-Z0-9_.:-]{0,64}$"
      x-hint: "a name of 1 to 64 letters, digits and _.:-"
      x-suffix-of: access_policies.routed_domains
      x-if: domain
      x-child: l3extRsL3DomAtt
      x-attr: tDn
      x-format: "uni/l3dom-{}"
      description: 'The routed domain, or "" for an L3Out that has none.'
vrf: {$ref: name, x-suffix-of: tenants.vrfs, x-child: l3extRsEctx, x-attr: tnFvCtxName, description: The VRF.}
domain: {$ref: name, x-suffix-of: access_policies.routed_domains, x-child: l3extRsL3DomAtt, x-attr: tDn, x-format: "uni/l3dom-{}", description: The routed domain that provides ports and VLANs.}
multicast: {type: boolean, default: false, x-child: pimExtP, x-attr: enabledAf, x-set: {name: pim}}
route_map: {$ref: name, x-suffix-of: tenants.policies.route_control_route_maps, x-attr: tnRtctrlProfileName}
