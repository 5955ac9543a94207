routing_zone:
  required: [name]
  properties:
    name: {$ref: name, maxLength: 15, description: The VRF's name.}
    vlan_id: {$ref: vlan, description: The VLAN of tagged links to external routers. Without it Apstra picks one.}
    vni: {$ref: vni, description: The layer 3 VNI. Without it Apstra draws one from evpn_l3_vni_pools.}
    routing_policy: {minLength: 1, default: Default_immutable, description: The name of a routing policy. The default is the one that every blueprint has.}
    junos_evpn_irb_mode:
      enum: [asymmetric, symmetric]
      default: asymmetric
      description: How Junos devices route between the zone's subnets.
    ip_addressing_type:
      enum: [ipv4, ipv4_ipv6, ipv6]
      description: The address families of the zone. From Apstra 6.1.
    dhcp_servers:
      description: Where networks with dhcp_service_enabled relay requests to.
      items: {$ref: address}
    import_route_targets: {$ref: route_targets, description: Route targets to import besides the zone's own.}
    export_route_targets: {$ref: route_targets, description: Route targets to export besides the zone's own.}
    leaf_loopback_pools: {$ref: pools, description: IPv4 pools for the zone's loopback on each leaf.}
    leaf_loopback_ipv6_pools: {$ref: pools, description: IPv6 pools for the zone's loopback on each leaf.}
    svi_subnet_pools: {$ref: pools, description: IPv4 pools for networks that have no ipv4_subnet.}
    svi_subnet_ipv6_pools: {$ref: pools, description: IPv6 pools for networks that have no ipv6_subnet.}
    generic_link_pools: {$ref: pools, description: IPv4 pools for IP links that have no addresses.}
