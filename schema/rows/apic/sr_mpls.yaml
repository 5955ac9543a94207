sr_mpls_l3outs:
  description: SR-MPLS handoffs. Tenant infra has the links and sessions, and other tenants attach VRFs to them.
  items:
    $ref: l3outs#l3out
    required: [name]
    x-module: aci_sr_mpls_l3out
    x-go: mplsL3Out
    x-set: {mplsEnabled: "yes", targetDscp: unspecified, enforceRtctrl: export}
    x-with: {bgpExtP: {}}
    properties:
      vrf: {$ref: l3outs#vrf, x-unless: {tenant: [infra]}, description: The VRF. Tenant infra always uses overlay-1.}
      domain: {$ref: l3outs#domain, x-if: {tenant: [infra]}, description: The routed domain. Only tenant infra has one.}
      transport_data_plane: {enum: [sr_mpls, mpls], default: sr_mpls, description: Whether labels come from segment routing or from BGP alone.}
      sr_mpls_infra_l3outs:
        description: The handoffs of tenant infra that carry this VRF.
        items:
          required: [name]
          x-class: l3extConsLbl
          properties:
            name: {$ref: name, x-suffix-of: tenants.sr_mpls_l3outs, x-attr: name, x-target: {l3extOut: "uni/tn-infra/out-{}"}, description: The L3Out in tenant infra.}
            inbound_route_map: {$ref: bgp_peers#route_control, x-child: l3extRsLblToProfile, x-set: {direction: import}, description: The route map for routes received.}
            outbound_route_map: {$ref: bgp_peers#route_control, x-child: l3extRsLblToProfile, x-set: {direction: export}, description: The route map for routes sent.}
            external_endpoint_groups:
              description: This L3Out's external EPGs that use the handoff.
              items: {$ref: name, x-suffix-of: tenants.sr_mpls_l3outs.external_endpoint_groups, x-child: l3extRsLblToInstP, x-attr: tDn, x-format: "uni/tn-{tenant}/out-{l3out}/instP-{}"}
      external_endpoint_groups:
        description: Groups of outside prefixes, to which contracts apply.
        items:
          $ref: external_groups#group
          x-module: aci_sr_mpls_external_endpoint_group
          x-set: {prio: unspecified, targetDscp: unspecified}
          properties:
            subnets:
              items:
                x-set: {descr: "", scope: import-security}
                properties:
                  route_leaking: {$ref: external_groups#leak}
                  security: {$ref: external_groups#shared_security}
                  aggregate_shared_route_control: {$ref: external_groups#leak_longer}
            expected_state: {$ref: expected_state}
      node_profiles:
        description: Groups of border leaves.
        items:
          required: [name]
          x-class: l3extLNodeP
          x-module: aci_sr_mpls_l3out_node_profile
          x-set: {descr: ""}
          properties:
            name: {$ref: own_name}
            mpls_custom_qos_policy:
              $ref: name
              x-suffix-of: tenants.policies.mpls_custom_qos_policies
              x-if: {tenant: [infra]}
              x-child: l3extRsLNodePMplsCustQosPol
              x-attr: tDn
              x-format: "uni/tn-infra/qosmplscustom-{}"
              description: The policy that maps EXP bits to QoS levels.
            bfd_multihop_node_policy:
              $ref: l3out_profiles#bfd_multihop_node_policy
              x-also: [{x-child: bfdMhNodeP, x-set: {type: none, keyId: "1", key: ""}}]
            nodes: {$ref: nodes}
            evpn_connectivity: {$ref: evpn_connectivity}
            interface_profiles: {$ref: interface_profiles}
      expected_state: {$ref: expected_state}

nodes:
  description: The border leaves.
  x-key: [node_id]
  items:
    $ref: l3out_nodes#node
    required: [node_id, bgp_evpn_loopback, mpls_transport_loopback, segment_id]
    x-set: {rtrIdLoopBack: "no"}
    properties:
      bgp_evpn_loopback: {$ref: l3out_nodes#loopback, x-go: mplsLoopback, description: The source address of EVPN sessions.}
      mpls_transport_loopback: {$ref: ip_or_prefix, description: The next hop of MPLS traffic.}
      segment_id: {type: integer, minimum: 0, maximum: 4294967295, description: The node's offset in the global label block.}

evpn_connectivity:
  description: BGP EVPN neighbours.
  x-key: [ip]
  items:
    $ref: bgp_peers#evpn_peer
    x-set: {peerT: sr-mpls, srcIfT: l3out-loopback}
    properties:
      bfd: {$ref: bgp_peers#bfd}

interface_profiles:
  description: Groups of links to the provider edge.
  items:
    required: [name]
    x-class: l3extLIfP
    x-module: aci_sr_mpls_l3out_interface_profile
    x-go: mplsInterfaces
    x-set: {descr: "", prio: unspecified}
    properties:
      name: {$ref: own_name}
      bfd_policy: {$ref: l3out_profiles#bfd_policy}
      interfaces:
        $ref: l3out_interfaces#underlay_links
        items:
          properties:
            bgp_peers:
              items:
                x-go: mplsPeer
                x-set: {addrTCtrl: af-label-ucast}
                properties:
                  allow_self_as: {$ref: bgp_peers#allow_self_as}
                  send_community: {$ref: bgp_peers#send_community}
                  send_ext_community: {$ref: bgp_peers#send_ext_community}
