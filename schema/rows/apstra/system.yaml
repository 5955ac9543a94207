generic_system:
  required: [name]
  properties:
    name: {$ref: word, description: The system's name.}
    external: {$ref: off_by_default, description: The system is in no rack. Changing it replaces the system.}
    hostname: {pattern: "^[A-Za-z0-9.-]+$", x-hint: "a hostname of letters, digits, dots and dashes", description: Without it a new system's hostname follows its name.}
    asn: {$ref: asn, description: The AS number that a bgp primitive peers with. Without it Apstra may draw one from a pool.}
    loopback_ipv4: {$ref: host_prefix, description: The IPv4 address of its loopback.}
    loopback_ipv6: {$ref: host_prefix, description: The IPv6 address of its loopback.}
    tags: {$ref: labels, description: The system's tags.}
    links:
      description: Its cables. A new system needs at least one.
      x-key: [switch, port]
      items:
        required: [switch, port]
        properties:
          switch: {$ref: word, description: The name of a leaf or access switch.}
          port: {pattern: "^[A-Za-z][A-Za-z0-9/:.-]*$", x-hint: an interface such as xe-0/0/1, description: The switch's interface.}
          speed: {pattern: "^[1-9][0-9]*[MG]$", x-hint: a speed such as 10G, description: "Without it a link keeps its speed, and a new one has its port's default."}
          lag: {$ref: word, description: The name of the bundle that the link is in.}
          tags: {$ref: labels, description: The link's tags.}
          templates: {$ref: labels, description: The connectivity templates on the port. A link in a bundle has none.}
          addresses: {$ref: link_addresses}
    lags:
      description: The settings of the bundles that links name.
      items:
        required: [name]
        properties:
          name: {$ref: word, description: The bundle's name.}
          mode: {enum: [lacp_active, lacp_passive, static_lag], default: lacp_active, description: How the bundle is formed.}
          templates: {$ref: labels, description: The connectivity templates on the bundle.}
          addresses: {$ref: link_addresses}

link_addresses:
  description: The addresses of the IP links that templates put here. Without them Apstra draws some from generic_link_pools.
  x-key: [routing_zone, vlan_id]
  items:
    required: [routing_zone]
    properties:
      routing_zone: {minLength: 1, description: The IP link's routing zone.}
      vlan_id: {$ref: vlan, description: "The IP link's VLAN, unless it is untagged."}
      switch: {$ref: host_prefix, description: The IPv4 address of the switch's end.}
      system: {$ref: host_prefix, description: The IPv4 address of the system's end.}
      switch_ipv6: {$ref: host_prefix, description: The IPv6 address of the switch's end.}
      system_ipv6: {$ref: host_prefix, description: The IPv6 address of the system's end.}
