node_profiles:
  description: Groups of border leaves, for an L3Out that needs more than the one that nodes gives.
  items:
    $ref: node_settings
    required: [name]
    x-class: l3extLNodeP
    x-module: aci_l3out_node_profile
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      nodes: {$include: l3out_nodes#nodes}
      interface_profiles: {$include: l3out_profiles#interface_profiles}

interface_profiles:
  description: Groups of interfaces that share protocol settings.
  items:
    $ref: interface_settings
    required: [name]
    x-class: l3extLIfP
    x-module: aci_l3out_interface_profile
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      target_dscp: {$ref: dscp, x-info: true, description: Has no effect. Set it on the L3Out or an external EPG.}
      eigrp:
        properties:
          keychain_policy: {$ref: name, x-child: eigrpAuthIfP/eigrpRsKeyChainPol, x-attr: tnFvKeyChainPolName, description: The key chain that authenticates neighbours.}
      interfaces: {$include: l3out_interfaces#interfaces}

# The keys of a node profile. An L3Out has them too, for the profile that its nodes give.
node_settings:
  properties:
    bgp:
      description: BGP settings of the nodes.
      x-class: bgpProtP
      x-go: unlessEmpty
      properties:
        name: {pattern: "^[a-zA-Z0-9_.:-]{0,16}$", x-hint: "a name of up to 16 letters, digits and _.:-", default: "", x-attr: name, description: The protocol profile's name.}
        timer_policy: {$ref: name, x-suffix-of: tenants.policies.bgp_timer_policies, x-child: bgpRsBgpNodeCtxPol, x-attr: tnBgpCtxPolName, description: The BGP timer policy.}
        as_path_policy: {$ref: name, x-suffix-of: tenants.policies.bgp_best_path_policies, x-child: bgpRsBestPathCtrlPol, x-attr: tnBgpBestPathCtrlPolName, description: The best path policy.}
    bfd_multihop_node_policy: {$ref: bfd_multihop_node_policy}
    bfd_multihop_auth:
      description: Authentication of multihop BFD. It needs bfd_multihop_node_policy.
      x-class: bfdMhNodeP
      x-always: true
      x-if: bfd_multihop_node_policy
      properties:
        type: {enum: [none, sha1], default: none, x-attr: type, description: The hash.}
        key_id: {$ref: key_id, x-attr: keyId}
        key: {$ref: secret, x-attr: key, description: The shared key.}
    bgp_peers: {$include: bgp_peers#loopback_peers}
    bgp_infra_peers: {$include: bgp_peers#infra_peers}

# The keys of an interface profile. An L3Out has them too, for the interfaces under its nodes.
interface_settings:
  properties:
    qos_class: {$ref: qos_class}
    bfd_policy: {$ref: bfd_policy}
    pim_policy: {$ref: pim_policy, x-child: pimIfP/pimRsIfPol, description: The PIM interface policy.}
    pimv6_policy: {$ref: pim_policy, x-child: pimIPV6IfP/pimRsV6IfPol, description: The PIM interface policy for IPv6.}
    igmp_interface_policy: {$ref: name, x-suffix-of: tenants.policies.igmp_interface_policies, x-child: igmpIfP/igmpRsIfPol, x-attr: tDn, x-format: "uni/tn-{tenant}/igmpIfPol-{}", description: The IGMP interface policy.}
    nd_interface_policy: {$ref: name, x-suffix-of: tenants.policies.nd_interface_policies, x-child: l3extRsNdIfPol, x-attr: tnNdIfPolName, description: The IPv6 neighbour discovery policy.}
    custom_qos_policy: {$ref: name, x-suffix-of: tenants.policies.qos, x-child: l3extRsLIfPCustQosPol, x-attr: tnQosCustomPolName, description: The policy that maps DSCP and CoS to QoS levels.}
    ingress_data_plane_policing_policy: {$ref: policer, x-child: l3extRsIngressQosDppPol, description: The policer of traffic that enters the fabric.}
    egress_data_plane_policing_policy: {$ref: policer, x-child: l3extRsEgressQosDppPol, description: The policer of traffic that leaves the fabric.}
    ospf:
      description: OSPF on the interfaces. It needs policy or auth_key.
      x-go: ospf
      properties:
        ospf_interface_profile_name: {$ref: name, x-attr: name, description: The OSPF profile's name. The default is the L3Out's.}
        policy: {$ref: name, x-suffix-of: tenants.policies.ospf_interface_policies, x-child: ospfRsIfPol, x-attr: tnOspfIfPolName, description: The OSPF interface policy.}
        auth_type: {enum: [none, simple, md5], default: none, x-attr: authType, description: How neighbours are authenticated.}
        auth_key_id: {$ref: key_id, x-attr: authKeyId}
        auth_key: {x-secret: true, default: "", x-attr: authKey, description: The shared key.}
    eigrp:
      description: EIGRP on the interfaces.
      x-go: eigrp
      properties:
        interface_profile_name: {$ref: name, x-attr: name, description: The EIGRP profile's name. The default is the L3Out's.}
        interface_policy: {$ref: name, x-suffix-of: tenants.policies.eigrp_interface_policies, x-child: eigrpRsIfPol, x-attr: tnEigrpIfPolName, description: The EIGRP interface policy.}
    dhcp_labels:
      description: DHCP relays on the interfaces.
      x-key: [dhcp_relay_policy]
      items:
        required: [dhcp_relay_policy]
        x-class: dhcpLbl
        x-with: {dhcpRsDhcpOptionPol: {tnDhcpOptionPolName: ""}}
        properties:
          dhcp_relay_policy: {$ref: dhcp_relay_policy}
          scope: {enum: [infra, tenant], default: infra, x-attr: owner, description: Whether the relay policy is an access policy or a tenant's.}
          dhcp_option_policy: {$ref: name, x-suffix-of: tenants.policies.dhcp_option_policies, x-child: dhcpRsDhcpOptionPol, x-attr: tnDhcpOptionPolName, description: The options added to requests.}
    netflow_monitor_policies:
      description: NetFlow monitors of the interfaces.
      x-key: [name, ip_filter_type]
      items:
        required: [name]
        x-class: l3extRsLIfPToNetflowMonitorPol
        properties:
          name: {$ref: name, x-suffix-of: tenants.policies.netflow_monitors, x-attr: tnNetflowMonitorPolName, description: The monitor.}
          ip_filter_type: {enum: [ipv4, ipv6, ce, unspecified], default: ipv4, x-attr: fltType, description: The traffic that it sees.}

bfd_policy:
  $ref: name
  x-suffix-of: tenants.policies.bfd_interface_policies
  x-child: bfdIfP/bfdRsIfPol
  x-attr: tnBfdIfPolName
  x-also: [{x-child: bfdIfP, x-set: {type: none}}]
  description: The BFD interface policy.
bfd_multihop_node_policy: {$ref: name, x-suffix-of: tenants.policies.bfd_multihop_node_policies, x-child: bfdMhNodeP/bfdRsMhNodePol, x-attr: tnBfdMhNodePolName, description: The multihop BFD policy.}
key_id: {type: integer, minimum: 1, maximum: 255, default: 1, description: The key's number.}
pim_policy: {$ref: name, x-suffix-of: tenants.policies.pim_policies, x-attr: tDn, x-format: "uni/tn-{tenant}/pimifpol-{}"}
policer: {$ref: name, x-suffix-of: tenants.policies.data_plane_policing_policies, x-attr: tnQosDppPolName}
