interfaces:
  $ref: interface_list
  items:
    $ref: interface
    properties:
      node2_id: {$ref: node_id, description: The second switch of a vPC.}
      sub_port: {$ref: sub_port}
      ip: {default: 0.0.0.0}
      svi: {type: boolean, default: false, description: Make an SVI for the VLAN in place of a sub-interface.}
      floating_svi: {type: boolean, default: false, description: Make an SVI that is anchored on the node and follows a router across the domains in paths.}
      scope: {enum: [local, vrf], default: local, x-attr: encapScope, x-map: {vrf: ctx}, description: With vrf all L3Outs of the VRF that use the SVI's VLAN share one broadcast domain.}
      mode: {enum: [regular, native, untagged], default: regular, x-attr: mode, description: How the VLAN is tagged.}
      autostate: {$ref: enabled, default: false, x-attr: autostate, description: Take the SVI down when all its ports are down.}
      ipv6_dad: {$ref: enabled, default: true, x-attr: ipv6Dad, description: Detect duplicate IPv6 addresses.}
      link_local_address: {$ref: ip, default: "::", x-attr: llAddr, description: The IPv6 link-local address.}
      ip_a: {$ref: ip_or_prefix, x-attr: addr, description: The address of a vPC's first switch.}
      ip_b: {$ref: ip_or_prefix, x-attr: addr, description: The address of a vPC's second switch.}
      ip_shared: {$ref: ip_or_prefix, x-child: l3extIp, x-attr: addr, description: A secondary address. Both switches of a vPC have it.}
      ip_shared_dhcp_relay: {type: boolean, default: false, description: Relay DHCP from the secondary address.}
      multipod_direct:
        type: boolean
        default: false
        x-if: {tenant: [infra]}
        x-unless: floating_svi
        x-attr: isMultiPodDirect
        x-map: {true: "yes", false: (none)}
        description: In tenant infra the link goes straight to another pod's spine.
      micro_bfd:
        description: BFD on each member of a port channel.
        x-class: bfdMicroBfdP
        x-if: destination_ip
        x-unless: floating_svi
        x-set: {adminState: "yes"}
        properties:
          destination_ip: {$ref: ip, x-attr: dst, description: The neighbour's address.}
          start_timer: {type: integer, minimum: 0, maximum: 3600, default: 0, x-attr: stTm, description: "Seconds to wait for sessions to come up: 0, or 60 and more."}
      forged_transmit: {$ref: path_default}
      mac_change: {$ref: path_default}
      promiscous_mode: {$ref: path_default}
      paths:
        description: The domains in which a floating SVI is deployed.
        x-key: [physical_domain, vmware_vmm_domain]
        x-if: floating_svi
        items:
          required: [floating_ip]
          x-class: l3extRsDynPathAtt
          x-go: floatingPath
          properties:
            physical_domain: {$ref: name, x-suffix-of: access_policies.physical_domains, x-attr: tDn, x-format: "uni/phys-{}", description: A physical domain.}
            vmware_vmm_domain: {$ref: name, x-suffix-of: fabric_policies.vmware_vmm_domains, x-attr: tDn, x-format: "uni/vmmp-VMware/dom-{}", description: A VMware domain.}
            floating_ip: {$ref: ip_or_prefix, x-attr: floatingAddr, description: The address on leaves other than the anchors.}
            vlan: {$ref: encap, description: The VLAN in this domain if it differs from the SVI's.}
            elag:
              $ref: name
              x-if: vmware_vmm_domain
              x-child: l3extVirtualLIfPLagPolAtt/l3extRsVSwitchEnhancedLagPol
              x-attr: tDn
              x-format: "uni/vmmp-VMware/dom-{vmware_vmm_domain}/vswitchpolcont/enlacplagp-{}"
              description: The enhanced LAG policy of the VMware domain.
            forged_transmit: {$ref: port_group_setting, x-attr: forgedTransmit, description: Let the router send from other MAC addresses.}
            mac_change: {$ref: port_group_setting, x-attr: macChange, description: Let the router change its MAC address.}
            promiscous_mode: {$ref: port_group_setting, x-attr: promMode, description: Let the router see all of the port group's traffic.}
      bgp_peers: {$include: bgp_peers#interface_peers}

# The links of an SR-MPLS or VXLAN L3Out.
underlay_links:
  $ref: interface_list
  description: Routed ports and sub-interfaces.
  items:
    $ref: interface
    properties:
      bgp_peers:
        description: The BGP neighbours on the link.
        x-key: [ip]
        items:
          $ref: bgp_peers#peer
          x-set: {ctrl: "", allowedSelfAsCnt: "3", ttl: "1", weight: "0", privateASctrl: ""}
          properties:
            bfd: {$ref: bgp_peers#bfd}
            unicast_address_family: {$ref: bgp_peers#unicast_address_family}

interface_list:
  description: Routed ports, sub-interfaces and SVIs.
  x-key: [node_id, node2_id, module, port, sub_port, channel, vlan]

# What the interfaces of every sort of L3Out have.
interface:
  x-scope: interface
  x-go: routedInterface
  x-set: {autostate: disabled, ipv6Dad: enabled, llAddr: "::", mode: regular}
  properties:
    pod_id: {$ref: pod_id, x-default-key: pod}
    node_id: {$ref: node_id}
    module: {$ref: module}
    port: {$ref: port}
    channel: {$ref: name, description: The policy group of a port channel or vPC.}
    description: {$ref: description}
    ip: {$ref: ip_or_prefix, x-attr: addr, description: The address and prefix length.}
    vlan: {$ref: encap, description: The VLAN. Without one the whole port is routed.}
    mac: {$ref: mac, default: "00:22:BD:F8:19:FF", x-attr: mac, description: The interface's MAC address.}
    mtu: {type: integer, minimum: 576, maximum: 9216, x-or: [inherit], default: inherit, x-attr: mtu, description: The largest packet in bytes.}

port_group_setting: {type: boolean, default: false, x-map: {true: Enabled, false: Disabled}}
path_default: {type: boolean, x-defaults-only: true, description: The default for this key in paths.}
