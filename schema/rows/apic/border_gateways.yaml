vxlan_l3outs:
  description: The links of border gateways to other VXLAN EVPN fabrics. Only tenant infra has them.
  x-go: inInfraTenant
  items:
    $ref: l3outs#l3out
    required: [name, border_gateway_set_policy]
    x-module: aci_vxlan_l3out
    x-set: {targetDscp: unspecified, enforceRtctrl: export}
    x-with: {bgpExtP: {}, l3extRsEctx: {tnFvCtxName: overlay-1}, vxlanExtP: {}, l3extInstP: {name: "{name}_vxlanInstP"}}
    properties:
      border_gateway_set_policy: {$ref: gateway_set, x-child: l3extRsProvBgwSet}
      node_profiles:
        description: Groups of border gateways.
        items:
          $ref: routing_policies#policy
          x-class: l3extLNodeP
          x-module: aci_vxlan_l3out_node_profile
          properties:
            vxlan_custom_qos_policy:
              $ref: name
              x-suffix-of: tenants.policies.vxlan_custom_qos_policies
              x-child: l3extRsLNodePVxlanCustQosPol
              x-attr: tDn
              x-format: "uni/tn-infra/qosvxlancustom-{}"
              description: The policy that maps DSCP values to QoS levels.
            nodes:
              description: The border gateways.
              x-key: [node_id]
              items:
                $ref: l3out_nodes#node
                required: [node_id]
                properties:
                  router_id_as_loopback: {$ref: yes_no, default: false, x-attr: rtrIdLoopBack, description: Make a loopback with the router id as its address.}
                  loopback: {$ref: l3out_nodes#loopback, description: The source address of EVPN sessions.}
            interface_profiles:
              description: Groups of links to the network between the fabrics.
              items:
                $ref: routing_policies#policy
                x-class: l3extLIfP
                x-module: aci_vxlan_l3out_interface_profile
                x-set: {prio: unspecified}
                properties:
                  bfd_policy: {$ref: l3out_profiles#bfd_policy}
                  interfaces: {$ref: l3out_interfaces#underlay_links}
      expected_state: {$ref: expected_state}

border_gateway_set_policy:
  description: How other VXLAN fabrics see this fabric's border gateways. Only tenant infra has one.
  required: [name, vxlan_site_id]
  x-class: vxlanBgwSet
  x-module: aci_border_gateway_set_policy
  x-go: gatewaySet
  properties:
    name: {$ref: own_name}
    vxlan_site_id: {type: integer, minimum: 1, maximum: 65535, x-under: uni/tn-infra, x-child: vxlanSite, x-attr: id, description: This fabric's number among the VXLAN sites.}
    external_data_plane_ips:
      description: The anycast tunnel address of each pod's gateways.
      x-key: [pod_id]
      items:
        required: [pod_id, ip]
        x-class: vxlanExtAnycastIP
        properties:
          pod_id: {$ref: pod_id, x-attr: podId, description: The pod.}
          ip: {$ref: ipv4, x-attr: addr, description: The address.}

remote_vxlan_fabrics:
  description: Other VXLAN EVPN fabrics. Only tenant infra has them.
  x-go: inInfraTenant
  items:
    required: [name, border_gateway_set_policy]
    x-class: vxlanRemoteFabric
    x-module: aci_remote_vxlan_fabrics
    properties:
      name: {$ref: own_name}
      border_gateway_set_policy: {$ref: gateway_set, x-child: vxlanRsRemoteFabricToBgwSet}
      remote_evpn_peers:
        description: That fabric's border gateways or route servers.
        x-key: [ip]
        items:
          $ref: bgp_peers#evpn_peer
          x-set: {peerT: vxlan-bgw}
          x-with: {bgpRsPeerPfxPol: {tnBgpPeerPfxPolName: ""}}

gateway_set: {$ref: name, x-suffix-of: tenants.policies.border_gateway_set_policy, x-attr: tDn, x-format: "uni/tn-infra/vxlanbgwset-{}", description: The border gateway set.}
