virtual_network:
  required: [name]
  properties:
    name: {$ref: name, maxLength: 30, description: "The network's name, which must be unique in the blueprint."}
    description:
      maxLength: 222
      pattern: '^[^"<>\\?]*$'
      x-hint: text without double quotes, angle brackets, backslashes and question marks
      description: Free text. From Apstra 5.0.
    type:
      enum: [vxlan, vlan]
      default: vxlan
      description: Whether the network spans racks or stays in one. Changing it replaces the network.
    routing_zone: {minLength: 1, description: The name of the routing zone. Required for type vxlan; type vlan is in the default zone.}
    vni: {$ref: vni, description: The layer 2 VNI. Without it Apstra draws one from vni_pools.}
    l3_mtu: {type: integer, minimum: 1280, maximum: 9216, description: "The MTU of the gateway interfaces, an even number. Without it the fabric's default applies."}
    reserved_vlan_id: {$ref: vlan, description: A VLAN kept for this network on every leaf.}
    dhcp_service_enabled: {$ref: off_by_default, description: Relay DHCP requests to the zone's dhcp_servers.}
    ipv4_connectivity_enabled: {$ref: on_by_default, description: Route IPv4 in the network.}
    ipv4_subnet: {$ref: prefix, description: The IPv4 subnet. Without it Apstra draws one from the zone's svi_subnet_pools.}
    ipv4_virtual_gateway: {$ref: address, description: The IPv4 anycast gateway. Without it Apstra picks the address.}
    ipv4_virtual_gateway_enabled: {type: boolean, description: "Have an IPv4 anycast gateway. By default, only if its address is given."}
    ipv6_connectivity_enabled: {$ref: off_by_default, description: Route IPv6 in the network.}
    ipv6_subnet: {$ref: prefix, description: The IPv6 subnet. Without it Apstra draws one from the zone's svi_subnet_ipv6_pools.}
    ipv6_virtual_gateway: {$ref: address, description: The IPv6 anycast gateway. Without it Apstra picks the address.}
    ipv6_virtual_gateway_enabled: {type: boolean, description: "Have an IPv6 anycast gateway. By default, only if its address is given."}
    import_route_targets: {$ref: route_targets, description: Route targets to import besides the network's own.}
    export_route_targets: {$ref: route_targets, description: Route targets to export besides the network's own.}
    bindings:
      description: The leaves that carry the network. Apstra 4.2 needs at least one.
      x-key: [leaf]
      items:
        required: [leaf]
        properties:
          leaf: {minLength: 1, description: The name of a leaf or leaf pair. A member of a pair means the pair.}
          vlan_id: {$ref: vlan, description: The network's VLAN on this leaf. Without it Apstra picks one.}
          access_switches:
            description: Access switches or pairs below the leaf that also carry the network.
            items: {minLength: 1}
          svi_ipv4: {$ref: host_prefix, description: "This leaf's own IPv4 address in the network. In a pair, name each member in a binding of its own."}
          svi_ipv6: {$ref: host_prefix, description: This leaf's own IPv6 address in the network.}
