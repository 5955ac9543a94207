bridge_domain_stretch:
  description: Extend the domain to remote VXLAN EVPN fabrics.
  required: [border_gateway_set_policy]
  x-class: fvVxGwFabrics
  properties:
    border_gateway_set_policy: {$ref: gateway_set, x-child: fvConsBgwSet}
    normalized_vni: {$ref: vni}

vrf_stretch:
  description: Extend the VRF to remote VXLAN EVPN fabrics, through an L3Out that is made for it.
  required: [border_gateway_set_policy]
  x-under: "uni/tn-{tenant}"
  x-class: l3extOut
  x-set: {(name): "vxlan_vrf_{tenant}_{vrf}"}
  x-with:
    l3extRsEctx: {tnFvCtxName: "{vrf}"}
    l3extInstP: {(name): "vxlan_vrf_{tenant}_{vrf}_vxlanInstP"}
    vxlanExtP: {}
  properties:
    border_gateway_set_policy: {$ref: gateway_set, x-child: l3extVxGwFabrics/l3extConsBgwSet}
    normalized_vni: {$ref: vni, x-child: l3extVxGwFabrics}
    import_route_map: {$ref: route_map, x-set: {direction: import}, description: The route map for routes from the remote fabrics.}
    export_route_map: {$ref: route_map, x-set: {direction: export}, description: The route map for routes to the remote fabrics.}

gateway_set:
  $ref: name
  x-suffix-of: tenants.policies.border_gateway_set_policy
  x-attr: name
  x-target: {vxlanBgwSet: "uni/tn-infra/vxlanbgwset-{}"}
  description: The border gateways that carry the traffic.
vni: {type: integer, minimum: 1, maximum: 16777215, x-attr: remoteVni, description: The VNI by which the remote fabrics know it.}
route_map:
  $ref: name
  x-suffix-of: tenants.policies.route_control_route_maps
  x-child: l3extVxGwFabrics/l3extRsVxGwToRtProfile
  x-attr: tDn
  x-format: "uni/tn-{tenant}/prof-{}"
