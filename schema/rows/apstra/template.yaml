connectivity_template:
  required: [name]
  properties:
    name: {$ref: label, description: The template's name.}
    description: {description: Free text.}
    tags: {$ref: labels, description: The template's tags.}
    primitives:
      description: What the template does. Their order means nothing.
      x-key: []
      items:
        properties:
          network: {$ref: single_network}
          networks: {$ref: many_networks}
          ip_link: {$ref: ip_link}
          zone_constraint: {minLength: 1, description: The name of a routing zone constraint for the port.}
          bgp_endpoints: {$ref: bgp_endpoints}
          bgp_dynamic: {$ref: bgp_dynamic}
          custom_routes: {$ref: custom_routes}
          routing_policy: {minLength: 1, description: "The name of a routing policy, for a template on sessions."}
    switches:
      description: The switches that have the template, for custom_routes. Ports and bundles name their own templates.
      items: {$ref: word}
    svis:
      description: The SVIs that have the template.
      x-key: [switch, network]
      items:
        required: [switch, network]
        properties:
          switch: {$ref: word, description: The name of a leaf.}
          network: {$ref: name, description: The name of a network on that leaf.}
    sessions:
      description: The SVIs whose BGP sessions all have the template, for routing_policy.
      x-key: [switch, network]
      items:
        required: [switch, network]
        properties:
          switch: {$ref: word, description: The name of a leaf.}
          network: {$ref: name, description: The name of a network on that leaf.}
    loopbacks:
      description: The loopbacks that have the template.
      x-key: [switch, routing_zone]
      items:
        required: [switch, routing_zone]
        properties:
          switch: {$ref: word, description: The name of a leaf.}
          routing_zone: {$ref: name, description: The name of a routing zone on that leaf.}

single_network:
  description: One network, over which there may be sessions and routes.
  required: [name]
  properties:
    name: {minLength: 1, description: The network's name.}
    tagged: {$ref: on_by_default, description: Tag its frames.}
    bgp: {$ref: bgp}
    static_routes: {$ref: static_routes}

many_networks:
  description: Several networks.
  properties:
    tagged: {items: {minLength: 1}, description: The names of the tagged networks.}
    untagged: {minLength: 1, description: The name of the untagged network.}

ip_link:
  description: A routed link. It cannot be on a bundle across two switches.
  required: [routing_zone]
  properties:
    routing_zone: {minLength: 1, description: "The name of its routing zone, which may be default."}
    vlan_id: {$ref: vlan, description: Its VLAN. Without it the link is untagged.}
    l3_mtu: {type: integer, minimum: 1280, maximum: 9216, description: Its MTU. Without it the fabric's default applies.}
    ipv4_addressing: {enum: [none, numbered], default: numbered, description: Whether it has IPv4 addresses.}
    ipv6_addressing: {enum: [none, numbered, link_local], default: none, description: Whether it has IPv6 addresses.}
    bgp: {$ref: bgp}
    bgp_endpoints: {$ref: bgp_endpoints}
    bgp_dynamic: {$ref: bgp_dynamic}
    static_routes: {$ref: static_routes}

bgp:
  description: A BGP session with the generic system, which gives the peer's AS number.
  properties:
    ipv4: {$ref: on_by_default, description: Exchange IPv4 routes.}
    ipv6: {$ref: off_by_default, description: Exchange IPv6 routes.}
    bfd: {$ref: off_by_default, description: Use BFD.}
    ttl: {type: integer, minimum: 0, maximum: 255, default: 2, description: The TTL of BGP packets.}
    password: {minLength: 1, x-secret: true, description: The session's password.}
    keepalive_time: {type: integer, minimum: 1, maximum: 21845, description: Seconds between keepalives. It needs hold_time.}
    hold_time: {type: integer, minimum: 3, maximum: 65535, description: "Seconds until the session is down, at least three keepalives."}
    local_asn: {$ref: asn, description: An AS number to show in place of the switch's own.}
    routing_policy: {minLength: 1, description: The name of the session's routing policy.}
    routing_policies: {x-key: [], items: {minLength: 1}, description: "Further routing policies, for a session that has several."}
    neighbor_asn_type: {enum: [static, dynamic], default: static, description: Whether the peer must have a known AS number.}
    peer_from: {enum: [interface, loopback], default: interface, description: The switch's end of the session.}
    peer_to:
      enum: [interface_or_ip_endpoint, interface_or_shared_ip_endpoint, loopback]
      default: interface_or_ip_endpoint
      description: The system's end of the session.
    ipv4_addressing: {enum: [none, addressed], default: addressed, description: Whether there is a session over IPv4.}
    ipv6_addressing: {enum: [none, addressed, link_local], default: none, description: Whether there is a session over IPv6.}

bgp_endpoints:
  description: BGP sessions with given addresses.
  x-key: []
  items:
    properties:
      ipv4_address: {$ref: address, description: The peer's IPv4 address.}
      ipv6_address: {$ref: address, description: The peer's IPv6 address.}
      asn: {$ref: asn, description: The peer's AS number.}
      neighbor_asn_type: {enum: [static, dynamic], default: static, description: Whether the peer must have a known AS number.}
      ipv4: {$ref: on_by_default, description: Exchange IPv4 routes.}
      ipv6: {$ref: off_by_default, description: Exchange IPv6 routes.}
      bfd: {$ref: off_by_default, description: Use BFD.}
      ttl: {type: integer, minimum: 0, maximum: 255, default: 2, description: The TTL of BGP packets.}
      password: {minLength: 1, x-secret: true, description: The session's password.}
      keepalive_time: {type: integer, minimum: 1, maximum: 21845, description: Seconds between keepalives. It needs hold_time.}
      hold_time: {type: integer, minimum: 3, maximum: 65535, description: "Seconds until the session is down, at least three keepalives."}
      local_asn: {$ref: asn, description: An AS number to show in place of the switch's own.}
      routing_policy: {minLength: 1, description: The name of the session's routing policy.}
      routing_policies: {x-key: [], items: {minLength: 1}, description: "Further routing policies, for a session that has several."}

bgp_dynamic:
  description: BGP sessions with any peer in a prefix.
  x-key: []
  items:
    properties:
      ipv4_prefix: {$ref: prefix, description: Where IPv4 peers may be. Without it they may be anywhere in the subnet.}
      ipv6_prefix: {$ref: prefix, description: Where IPv6 peers may be.}
      ipv4_peering: {$ref: on_by_default, description: Accept sessions over IPv4.}
      ipv6_peering: {$ref: off_by_default, description: Accept sessions over IPv6.}
      ipv4: {$ref: on_by_default, description: Exchange IPv4 routes.}
      ipv6: {$ref: off_by_default, description: Exchange IPv6 routes.}
      bfd: {$ref: off_by_default, description: Use BFD.}
      ttl: {type: integer, minimum: 0, maximum: 255, default: 2, description: The TTL of BGP packets.}
      password: {minLength: 1, x-secret: true, description: The session's password.}
      keepalive_time: {type: integer, minimum: 1, maximum: 21845, description: Seconds between keepalives. It needs hold_time.}
      hold_time: {type: integer, minimum: 3, maximum: 65535, description: "Seconds until the session is down, at least three keepalives."}
      local_asn: {$ref: asn, description: An AS number to show in place of the switch's own.}
      routing_policy: {minLength: 1, description: The name of the session's routing policy.}
      routing_policies: {x-key: [], items: {minLength: 1}, description: "Further routing policies, for a session that has several."}

static_routes:
  description: Routes towards the generic system.
  x-key: []
  items:
    required: [network]
    properties:
      network: {$ref: prefix, description: The destination.}
      share_ip_endpoint: {$ref: off_by_default, description: The next hop is an address that several systems share.}

custom_routes:
  description: Routes with a given next hop, for a template on switches.
  x-key: []
  items:
    required: [routing_zone, network, next_hop]
    properties:
      routing_zone: {minLength: 1, description: The name of the routing zone.}
      network: {$ref: prefix, description: The destination.}
      next_hop: {$ref: address, description: The next hop.}
