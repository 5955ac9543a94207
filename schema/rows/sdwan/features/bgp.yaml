templates:
  description: BGP feature templates.
  items:
    $ref: template
    properties:
      always_compare_med: {$ref: flag, x-field: bgp/best-path/med/always-compare, description: Compare MED between different neighbouring systems.}
      as_number: {$ref: text, x-field: bgp/as-num, description: The local AS number.}
      compare_router_id: {$ref: flag, x-variable: [compare_router_id_variable, compare_router_idr_variable], x-field: bgp/best-path/compare-router-id, description: Break ties by router id.}
      deterministic_med: {$ref: flag, x-field: bgp/best-path/med/deterministic, description: Compare MED whatever the order of arrival.}
      distance_external: {$ref: number, minimum: 1, maximum: 255, x-field: bgp/distance/external, description: The distance of external routes.}
      distance_internal: {$ref: number, minimum: 1, maximum: 255, x-field: bgp/distance/internal, description: The distance of internal routes.}
      distance_local: {$ref: number, minimum: 1, maximum: 255, x-field: bgp/distance/local, description: The distance of local routes.}
      holdtime: {$ref: number, minimum: 0, maximum: 65535, x-field: bgp/timers/holdtime, description: Seconds of silence before a peer is down.}
      keepalive: {$ref: number, minimum: 0, maximum: 65535, x-field: bgp/timers/keepalive, description: Seconds between keepalives.}
      missing_med_as_worst: {$ref: flag, x-field: bgp/best-path/med/missing-as-worst, description: Rank a route without MED last.}
      multipath_relax: {$ref: flag, x-field: bgp/best-path/as-path/multipath-relax, description: Share load over different AS paths.}
      propagate_as_path: {$ref: flag, x-field: bgp/propagate-aspath, description: Carry AS paths into OMP.}
      propagate_community: {$ref: flag, x-field: bgp/propagate-community, description: Carry communities into OMP.}
      router_id: {$ref: ip, x-field: bgp/router-id, description: The router id.}
      shutdown: {$ref: flag, x-field: bgp/shutdown, description: Keep it switched off.}
      ipv4_address_family:
        description: IPv4 routing.
        x-constants: {"bgp/address-family[family-type=ipv4-unicast]": {}}
        properties:
          default_information_originate: {$ref: flag, x-field: "bgp/address-family[family-type=ipv4-unicast]/default-information/originate", description: Announce a default route.}
          maximum_paths: {$ref: number, minimum: 0, maximum: 32, x-field: "bgp/address-family[family-type=ipv4-unicast]/maximum-paths/paths", description: How many equal paths to use.}
          table_map_filter: {$ref: flag, x-field: "bgp/address-family[family-type=ipv4-unicast]/table-map/filter", description: Keep routes that the table map denies out of the routing table.}
          table_map_policy: {$ref: text, maxLength: 32, x-field: "bgp/address-family[family-type=ipv4-unicast]/table-map/name", description: The route policy for routes entering the routing table.}
          aggregate_addresses: {description: Summary routes., x-field: "bgp/address-family[family-type=ipv4-unicast]/aggregate-address[]", x-key: [prefix, prefix_variable], items: {$ref: aggregate_addresse}}
          networks:
            description: Prefixes to announce.
            x-field: "bgp/address-family[family-type=ipv4-unicast]/network[]"
            x-key: [prefix, prefix_variable]
            items:
              properties:
                prefix: {$ref: prefix, x-field: prefix, description: The prefix.}
                optional: {$ref: optional}
          redistributes: {description: Routes to take from other protocols., x-field: "bgp/address-family[family-type=ipv4-unicast]/redistribute[]", x-key: [protocol, protocol_variable], items: {$ref: redistribute}}
          neighbors:
            description: The peers.
            x-field: "bgp/neighbor[]"
            x-key: [address, address_variable]
            items:
              properties:
                address: {$ref: ip, x-field: address, description: The address.}
                allow_as_in: {$ref: number, minimum: 1, maximum: 10, x-field: allowas-in/as-number, description: How often the local AS may appear in a path.}
                as_override: {$ref: flag, x-field: as-override, description: Replace the peer's AS with the local one.}
                description: {$ref: text, maxLength: 32, x-field: description, description: A description.}
                ebgp_multihop: {$ref: number, minimum: 1, maximum: 255, x-field: ebgp-multihop, description: How many hops away the peer may be.}
                holdtime: {$ref: number, minimum: 0, maximum: 65535, x-field: timers/holdtime, description: Seconds of silence before a peer is down.}
                keepalive: {$ref: number, minimum: 0, maximum: 65535, x-field: timers/keepalive, description: Seconds between keepalives.}
                next_hop_self: {$ref: flag, x-field: next-hop-self, description: Announce this router as the next hop.}
                password: {$ref: secret, x-field: password, description: The session's password.}
                remote_as: {$ref: text, x-field: remote-as, description: The peer's AS number.}
                send_community: {$ref: flag, x-field: send-community, description: Send standard communities.}
                send_extended_community: {$ref: flag, x-field: send-ext-community, description: Send extended communities.}
                send_label: {$ref: flag, x-field: send-label, description: Send MPLS labels.}
                send_label_explicit_null: {$ref: flag, x-field: send-label-explicit, description: Send the explicit null label.}
                shutdown: {$ref: flag, x-field: shutdown, description: Keep it switched off.}
                source_interface: {$ref: text, maxLength: 32, x-field: update-source/if-name, description: The interface that packets are sent from.}
                optional: {$ref: optional}
                address_families:
                  description: Settings for each address family.
                  x-field: "address-family[]"
                  x-key: [family_type]
                  items:
                    properties:
                      family_type: {$ref: text, enum: [ipv4-unicast, vpnv4-unicast, vpnv6-unicast], x-variable: false, x-field: family-type, description: The address family.}
                      maximum_prefixes: {$ref: number, minimum: 0, maximum: 4294967295, x-field: maximum-prefixes/prefix-num, description: The most prefixes to accept.}
                      maximum_prefixes_restart: {$ref: number, minimum: 0, maximum: 65535, x-field: maximum-prefixes/restart, description: Minutes before a session over the limit restarts.}
                      maximum_prefixes_threshold: {$ref: number, minimum: 0, maximum: 100, x-field: maximum-prefixes/threshold, description: The percentage of the limit at which to warn.}
                      maximum_prefixes_warning_only: {$ref: flag, x-field: maximum-prefixes/warning-only, description: Only warn at the limit.}
                      optional: {$ref: optional}
                      route_policy_in: {$ref: text, maxLength: 32, x-field: "route-policy[direction=in]/pol-name", description: The route policy for received routes.}
                      route_policy_out: {$ref: text, maxLength: 32, x-field: "route-policy[direction=out]/pol-name", description: The route policy for announced routes.}
          route_targets: {description: Route targets for each VPN., x-field: "bgp/target/route-target-ipv4[]", x-key: [vpn_id, vpn_id_variable], items: {$ref: route_target}}
      ipv6_address_family:
        description: IPv6 routing.
        x-constants: {"bgp/address-family[family-type=ipv6-unicast]": {}}
        properties:
          default_information_originate: {$ref: flag, x-field: "bgp/address-family[family-type=ipv6-unicast]/default-information/originate", description: Announce a default route.}
          maximum_paths: {$ref: number, minimum: 0, maximum: 32, x-field: "bgp/address-family[family-type=ipv6-unicast]/maximum-paths/paths", description: How many equal paths to use.}
          table_map_filter: {$ref: flag, x-field: "bgp/address-family[family-type=ipv6-unicast]/table-map/filter", description: Keep routes that the table map denies out of the routing table.}
          table_map_policy: {$ref: text, maxLength: 32, x-field: "bgp/address-family[family-type=ipv6-unicast]/table-map/name", description: The route policy for routes entering the routing table.}
          aggregate_addresses: {description: Summary routes., x-field: "bgp/address-family[family-type=ipv6-unicast]/ipv6-aggregate-address[]", x-key: [prefix, prefix_variable], items: {$ref: aggregate_addresse}}
          networks:
            description: Prefixes to announce.
            x-field: "bgp/address-family[family-type=ipv6-unicast]/ipv6-network[]"
            x-key: [prefix, prefix_variable]
            items:
              properties:
                prefix: {$ref: prefix, x-field: prefix, description: The prefix.}
                optional: {$ref: optional}
          redistributes: {description: Routes to take from other protocols., x-field: "bgp/address-family[family-type=ipv6-unicast]/redistribute[]", x-key: [protocol, protocol_variable], items: {$ref: redistribute}}
          neighbors:
            description: The peers.
            x-field: "bgp/ipv6-neighbor[]"
            x-key: [address, address_variable]
            items:
              properties:
                address: {$ref: ip, x-field: address, description: The address.}
                allow_as_in: {$ref: number, minimum: 1, maximum: 10, x-field: allowas-in/as-number, description: How often the local AS may appear in a path.}
                as_override: {$ref: flag, x-field: as-override, description: Replace the peer's AS with the local one.}
                description: {$ref: text, maxLength: 32, x-field: description, description: A description.}
                ebgp_multihop: {$ref: number, minimum: 1, maximum: 255, x-field: ebgp-multihop, description: How many hops away the peer may be.}
                holdtime: {$ref: number, minimum: 0, maximum: 65535, x-field: timers/holdtime, description: Seconds of silence before a peer is down.}
                keepalive: {$ref: number, minimum: 0, maximum: 65535, x-field: timers/keepalive, description: Seconds between keepalives.}
                next_hop_self: {$ref: flag, x-field: next-hop-self, description: Announce this router as the next hop.}
                password: {$ref: secret, x-field: password, description: The session's password.}
                remote_as: {$ref: text, x-field: remote-as, description: The peer's AS number.}
                send_community: {$ref: flag, x-field: send-community, description: Send standard communities.}
                send_extended_community: {$ref: flag, x-field: send-ext-community, description: Send extended communities.}
                send_label: {$ref: flag, x-field: send-label, description: Send MPLS labels.}
                send_label_explicit_null: {$ref: flag, x-field: send-label-explicit, description: Send the explicit null label.}
                shutdown: {$ref: flag, x-field: shutdown, description: Keep it switched off.}
                source_interface: {$ref: text, maxLength: 32, x-field: update-source/if-name, description: The interface that packets are sent from.}
                optional: {$ref: optional}
                address_families:
                  description: Settings for each address family.
                  x-field: "address-family[]"
                  x-key: [family_type]
                  items:
                    properties:
                      family_type: {$ref: text, enum: [ipv6-unicast], x-variable: false, x-field: family-type, description: The address family.}
                      maximum_prefixes: {$ref: number, minimum: 0, maximum: 4294967295, x-field: maximum-prefixes/prefix-num, description: The most prefixes to accept.}
                      maximum_prefixes_restart: {$ref: number, minimum: 0, maximum: 65535, x-field: maximum-prefixes/restart, description: Minutes before a session over the limit restarts.}
                      maximum_prefixes_threshold: {$ref: number, minimum: 0, maximum: 100, x-field: maximum-prefixes/threshold, description: The percentage of the limit at which to warn.}
                      maximum_prefixes_warning_only: {$ref: flag, x-field: maximum-prefixes/warning-only, description: Only warn at the limit.}
                      optional: {$ref: optional}
                      route_policy_in: {$ref: text, maxLength: 32, x-field: "route-policy[direction=in]/pol-name", description: The route policy for received routes.}
                      route_policy_out: {$ref: text, maxLength: 32, x-field: "route-policy[direction=out]/pol-name", description: The route policy for announced routes.}
          route_targets: {description: Route targets for each VPN., x-field: "bgp/target/route-target-ipv6[]", x-key: [vpn_id, vpn_id_variable], items: {$ref: route_target}}
      mpls_interfaces:
        description: Interfaces that forward MPLS.
        x-field: "bgp/mpls-interface[]"
        x-key: [interface_name, interface_name_variable]
        items:
          properties:
            interface_name: {$ref: text, maxLength: 32, x-field: if-name, description: The interface.}
    x-layout:
      trees:
        bgp/target/route-target-ipv4: {key: [vpn-id], order: [vpn-id, export, import]}
        bgp/target/route-target-ipv4/export: {key: [asn-ip], order: [asn-ip]}
        bgp/target/route-target-ipv4/import: {key: [asn-ip], order: [asn-ip]}
        bgp/target/route-target-ipv6: {key: [vpn-id], order: [vpn-id, export, import]}
        bgp/target/route-target-ipv6/export: {key: [asn-ip], order: [asn-ip]}
        bgp/target/route-target-ipv6/import: {key: [asn-ip], order: [asn-ip]}
        bgp/mpls-interface: {key: [if-name], order: [if-name]}
        bgp/address-family: {key: [family-type], order: [family-type, aggregate-address, ipv6-aggregate-address, network, ipv6-network, maximum-paths, default-information, table-map, redistribute]}
        bgp/address-family/aggregate-address: {key: [prefix], order: [prefix, as-set, summary-only]}
        bgp/address-family/ipv6-aggregate-address: {key: [prefix], order: [prefix, as-set, summary-only]}
        bgp/address-family/network: {key: [prefix], order: [prefix]}
        bgp/address-family/ipv6-network: {key: [prefix], order: [prefix]}
        bgp/address-family/redistribute: {key: [protocol], order: [protocol, route-policy]}
        bgp/neighbor: {key: [address], order: [address, description, shutdown, remote-as, timers, update-source, next-hop-self, send-community, send-ext-community, ebgp-multihop, password, send-label, send-label-explicit, as-override, allowas-in, address-family]}
        bgp/neighbor/address-family: {key: [family-type], order: [family-type, maximum-prefixes, route-policy]}
        bgp/neighbor/address-family/route-policy: {key: [direction], order: [direction, pol-name]}
        bgp/ipv6-neighbor: {key: [address], order: [address, description, shutdown, remote-as, timers, update-source, next-hop-self, send-community, send-ext-community, ebgp-multihop, password, send-label, send-label-explicit, as-override, allowas-in, address-family]}
        bgp/ipv6-neighbor/address-family: {key: [family-type], order: [family-type, maximum-prefixes, route-policy]}
        bgp/ipv6-neighbor/address-family/route-policy: {key: [direction], order: [direction, pol-name]}
      node-only:
        [bgp/address-family/aggregate-address/as-set, bgp/address-family/aggregate-address/summary-only,
         bgp/address-family/ipv6-aggregate-address/as-set, bgp/address-family/ipv6-aggregate-address/summary-only,
         bgp/address-family/default-information/originate, bgp/address-family/table-map/filter]
      ignore:
        [bgp/shutdown, bgp/router-id, bgp/propagate-aspath, bgp/propagate-community, bgp/target/route-target-ipv4,
         bgp/target/route-target-ipv4/export, bgp/target/route-target-ipv4/import, bgp/target/route-target-ipv6,
         bgp/target/route-target-ipv6/export, bgp/target/route-target-ipv6/import, bgp/mpls-interface, bgp/mpls-interface/if-name,
         bgp/distance/external, bgp/distance/internal, bgp/distance/local, bgp/timers/keepalive, bgp/timers/holdtime,
         bgp/best-path/med/always-compare, bgp/best-path/med/deterministic, bgp/best-path/med/missing-as-worst,
         bgp/best-path/compare-router-id, bgp/best-path/as-path/multipath-relax, bgp/address-family,
         bgp/address-family/aggregate-address/as-set, bgp/address-family/aggregate-address/summary-only,
         bgp/address-family/ipv6-aggregate-address/as-set, bgp/address-family/ipv6-aggregate-address/summary-only,
         bgp/address-family/maximum-paths/paths, bgp/address-family/default-information/originate, bgp/address-family/table-map/name,
         bgp/address-family/table-map/filter, bgp/address-family/redistribute, bgp/address-family/redistribute/route-policy, bgp/neighbor,
         bgp/neighbor/description, bgp/neighbor/shutdown, bgp/neighbor/timers/keepalive, bgp/neighbor/timers/holdtime,
         bgp/neighbor/update-source/if-name, bgp/neighbor/next-hop-self, bgp/neighbor/send-community, bgp/neighbor/send-ext-community,
         bgp/neighbor/ebgp-multihop, bgp/neighbor/password, bgp/neighbor/send-label, bgp/neighbor/send-label-explicit,
         bgp/neighbor/as-override, bgp/neighbor/allowas-in/as-number, bgp/neighbor/address-family,
         bgp/neighbor/address-family/maximum-prefixes/prefix-num, bgp/neighbor/address-family/maximum-prefixes/threshold,
         bgp/neighbor/address-family/maximum-prefixes/restart, bgp/neighbor/address-family/maximum-prefixes/warning-only,
         bgp/neighbor/address-family/route-policy, bgp/ipv6-neighbor, bgp/ipv6-neighbor/description, bgp/ipv6-neighbor/shutdown,
         bgp/ipv6-neighbor/timers/keepalive, bgp/ipv6-neighbor/timers/holdtime, bgp/ipv6-neighbor/update-source/if-name,
         bgp/ipv6-neighbor/next-hop-self, bgp/ipv6-neighbor/send-community, bgp/ipv6-neighbor/send-ext-community,
         bgp/ipv6-neighbor/ebgp-multihop, bgp/ipv6-neighbor/password, bgp/ipv6-neighbor/send-label, bgp/ipv6-neighbor/send-label-explicit,
         bgp/ipv6-neighbor/as-override, bgp/ipv6-neighbor/allowas-in/as-number, bgp/ipv6-neighbor/address-family,
         bgp/ipv6-neighbor/address-family/maximum-prefixes/prefix-num, bgp/ipv6-neighbor/address-family/maximum-prefixes/threshold,
         bgp/ipv6-neighbor/address-family/maximum-prefixes/restart, bgp/ipv6-neighbor/address-family/maximum-prefixes/warning-only,
         bgp/ipv6-neighbor/address-family/route-policy]

route_target:
  properties:
    optional: {$ref: optional}
    vpn_id: {$ref: number, minimum: 1, maximum: 65527, x-field: vpn-id, description: The VPN.}
    exports:
      description: Targets to export.
      x-field: "export[]"
      x-key: [asn_ip, asn_ip_variable]
      items:
        properties:
          asn_ip: {$ref: text, x-field: asn-ip, description: The route target.}
    imports:
      description: Targets to import.
      x-field: "import[]"
      x-key: [asn_ip, asn_ip_variable]
      items:
        properties:
          asn_ip: {$ref: text, x-field: asn-ip, description: The route target.}

aggregate_addresse:
  properties:
    prefix: {$ref: prefix, x-field: prefix, description: The prefix.}
    as_set_path: {$ref: flag, x-field: as-set, description: Include the AS set.}
    summary_only: {$ref: flag, x-field: summary-only, description: Suppress the more specific routes.}
    optional: {$ref: optional}

redistribute:
  properties:
    protocol: {$ref: text, enum: [static, connected, ospf, ospfv3, omp, eigrp, nat], x-field: protocol, description: The protocol.}
    route_policy: {$ref: text, maxLength: 32, x-field: route-policy, description: The route policy to apply.}
    optional: {$ref: optional}
