templates:
  description: VPN feature templates.
  items:
    $ref: template
    properties:
      enhance_ecmp_keying: {$ref: flag, x-field: ecmp-hash-key/layer4, description: Hash on ports as well as addresses.}
      omp_admin_distance_ipv4: {$ref: number, minimum: 1, maximum: 255, x-field: omp-admin-distance-ipv4, description: The distance of IPv4 OMP routes.}
      omp_admin_distance_ipv6: {$ref: number, minimum: 1, maximum: 255, x-field: omp-admin-distance-ipv6, description: The distance of IPv6 OMP routes.}
      vpn_id: {$ref: number, minimum: 0, maximum: 65527, x-variable: false, x-field: vpn-id, description: The VPN.}
      vpn_name: {$ref: text, maxLength: 32, x-field: name, description: The VPN's name.}
      ipv4_dns_hosts:
        description: Fixed IPv4 host names.
        x-field: "host[]"
        x-key: [hostname, hostname_variable]
        items:
          properties:
            hostname: {$ref: text, x-field: hostname, description: The host name.}
            ips: {$ref: list, items: {$ref: ip}, x-field: ip, description: Its addresses.}
            optional: {$ref: optional}
      ipv6_dns_hosts:
        description: Fixed IPv6 host names.
        x-field: "host[]"
        x-key: [hostname, hostname_variable]
        items:
          properties:
            hostname: {$ref: text, x-field: hostname, description: The host name.}
            ips: {$ref: list, items: {$ref: ip}, x-field: ip, description: Its addresses.}
            optional: {$ref: optional}
      ipv4_primary_dns_server: {$ref: ip, x-field: "dns[role=primary]/dns-addr", description: The first IPv4 DNS server.}
      ipv4_secondary_dns_server: {$ref: ip, x-field: "dns[role=secondary]/dns-addr", description: The second IPv4 DNS server.}
      ipv6_primary_dns_server: {$ref: ip, x-variable: false, x-field: "dns-ipv6[role=primary]/dns-addr", description: The first IPv6 DNS server.}
      ipv6_secondary_dns_server: {$ref: ip, x-variable: false, x-field: "dns-ipv6[role=secondary]/dns-addr", description: The second IPv6 DNS server.}
      ipv4_static_gre_routes:
        description: Routes into GRE tunnels.
        x-field: "ip/gre-route[]"
        x-key: [prefix, prefix_variable]
        items:
          x-constants: {vpn: 0}
          properties:
            interfaces: {$ref: list, items: {}, x-field: interface, description: The interfaces.}
            prefix: {$ref: prefix, x-field: prefix, description: The prefix.}
            optional: {$ref: optional}
      ipv4_static_ipsec_routes:
        description: Routes into IPsec tunnels.
        x-field: "ip/ipsec-route[]"
        x-key: [prefix, prefix_variable]
        items:
          x-constants: {vpn: 0}
          properties:
            interfaces: {$ref: list, items: {}, x-field: interface, description: The interfaces.}
            prefix: {$ref: prefix, x-field: prefix, description: The prefix.}
            optional: {$ref: optional}
      ipv4_static_routes:
        description: Static IPv4 routes.
        x-field: "ip/route[]"
        x-key: [prefix, prefix_variable]
        items:
          properties:
            next_hop_dhcp: {$ref: flag, x-variable: false, x-field: dhcp, description: Use the gateway learnt by DHCP.}
            next_hop_null0: {$ref: flag, x-variable: false, x-field: null0, description: Discard the traffic.}
            next_hop_null0_distance: {$ref: number, minimum: 1, maximum: 255, x-field: distance, description: The distance of the discard route.}
            prefix: {$ref: prefix, x-field: prefix, description: The prefix.}
            optional: {$ref: optional}
            next_hops:
              description: The next hops.
              x-field: "next-hop[]"
              x-key: [address, address_variable]
              items:
                properties:
                  address: {$ref: text, x-field: address, description: The address.}
                  distance: {$ref: number, minimum: 1, maximum: 255, x-field: distance, description: The administrative distance.}
            track_next_hops:
              description: Next hops that follow a tracker.
              x-field: "next-hop-with-track[]"
              x-key: [address, address_variable]
              items:
                properties:
                  address: {$ref: text, x-field: address, description: The address.}
                  distance: {$ref: number, minimum: 1, maximum: 255, x-field: distance, description: The administrative distance.}
                  tracker: {$ref: text, x-field: tracker, description: The tracker to follow.}
            next_hop_dia: {type: boolean, x-constants: {vpn: 0}, description: Send the traffic out through VPN 0.}
      ipv4_static_service_routes:
        description: Routes to a service.
        x-field: "ip/service-route[]"
        x-key: [prefix, prefix_variable]
        items:
          x-constants: {vpn: 0}
          properties:
            prefix: {$ref: prefix, x-field: prefix, description: The prefix.}
            service: {$ref: text, enum: [sig], x-variable: false, x-field: service, default: sig, description: The service.}
      ipv6_static_routes:
        description: Static IPv6 routes.
        x-field: "ipv6/route[]"
        x-key: [prefix, prefix_variable]
        items:
          properties:
            nat: {$ref: text, enum: [NAT64, NAT66], x-field: nat, description: Translate addresses.}
            next_hop_null0: {$ref: flag, x-variable: false, x-field: null0, description: Discard the traffic.}
            prefix: {$ref: prefix, x-field: prefix, description: The prefix.}
            optional: {$ref: optional}
            next_hops:
              description: The next hops.
              x-field: "next-hop[]"
              x-key: [address, address_variable]
              items:
                properties:
                  address: {$ref: ip, x-field: address, description: The address.}
                  distance: {$ref: number, minimum: 1, maximum: 255, x-field: distance, description: The administrative distance.}
      nat64_pools:
        description: NAT64 pools.
        x-field: "nat64/v4/pool[]"
        x-key: [name, name_variable]
        items:
          properties:
            range_end: {$ref: ip, x-field: end-address, description: The last address.}
            name: {$ref: text, maxLength: 32, x-variable: false, x-field: name, description: The name.}
            overload: {$ref: flag, x-field: overload, description: Share addresses by port.}
            range_start: {$ref: ip, x-field: start-address, description: The first address.}
      nat_pools:
        description: NAT pools.
        x-field: "nat/natpool[]"
        x-key: [id, id_variable]
        items:
          properties:
            direction: {$ref: text, enum: [inside, outside], x-field: direction, description: The side that is translated.}
            id: {$ref: number, minimum: 1, maximum: 31, x-field: name, description: The number that identifies it.}
            overload: {$ref: flag, x-field: overload, description: Share addresses by port.}
            prefix_length: {$ref: number, minimum: 1, maximum: 32, x-field: prefix-length, description: The prefix length.}
            range_end: {$ref: ip, x-field: range-end, description: The last address.}
            range_start: {$ref: ip, x-field: range-start, description: The first address.}
            tracker_id: {$ref: number, minimum: 1, maximum: 1000, x-field: tracker-id, description: The tracker to follow.}
      omp_advertise_ipv4_routes:
        description: IPv4 routes to announce in OMP.
        x-field: "omp/advertise[]"
        x-key: [protocol, protocol_variable]
        items:
          properties:
            protocol: {$ref: text, enum: [bgp, ospf, ospfv3, connected, static, network, aggregate, eigrp, lisp, isis], x-field: protocol, x-also: [{x-if: {.: [ospf]}, x-constants: {protocol-sub-type: [external]}}], description: The protocol.}
            route_policy: {$ref: text, maxLength: 127, x-field: route-policy, description: The route policy to apply.}
            networks:
              description: Prefixes to announce.
              x-field: "prefix-list[]"
              x-key: [prefix, prefix_variable]
              items:
                properties:
                  aggregate_only: {$ref: flag, x-field: aggregate-only, description: Suppress the more specific routes.}
                  prefix: {$ref: prefix, x-field: prefix-entry, description: The prefix.}
                  optional: {$ref: optional}
      omp_advertise_ipv6_routes:
        description: IPv6 routes to announce in OMP.
        x-field: "omp/ipv6-advertise[]"
        x-key: [protocol, protocol_variable]
        items:
          properties:
            protocol: {$ref: text, enum: [bgp, ospf, connected, static, network, aggregate], x-field: protocol, description: The protocol.}
            route_policy: {$ref: text, maxLength: 127, x-field: route-policy, description: The route policy to apply.}
            networks:
              description: Prefixes to announce.
              x-field: "prefix-list[]"
              x-key: [prefix, prefix_variable]
              items:
                properties:
                  aggregate_only: {$ref: flag, x-field: aggregate-only, description: Suppress the more specific routes.}
                  prefix: {$ref: prefix, x-field: prefix-entry, description: The prefix.}
                  optional: {$ref: optional}
      port_forwarding_rules:
        description: Forwarded ports.
        x-field: "nat/port-forward[]"
        x-key:
          [source_port, source_port_variable, translate_port, translate_port_variable, source_ip, source_ip_variable, translate_ip,
           translate_ip_variable, protocol, protocol_variable]
        items:
          properties:
            nat_pool_id: {$ref: number, enum: [], x-field: pool-name, description: The NAT pool.}
            protocol: {$ref: text, enum: [tcp, udp], x-field: proto, description: The protocol.}
            source_ip: {$ref: ip, x-field: source-ip, description: The original address.}
            source_port: {$ref: number, x-field: source-port, description: The original port.}
            translate_ip: {$ref: ip, x-field: translate-ip, description: The translated address.}
            translate_port: {$ref: number, x-field: translate-port, description: The translated port.}
      route_global_exports:
        description: Routes leaked to the global VPN.
        x-field: "route-export[]"
        x-key: [protocol, protocol_variable]
        items:
          properties:
            protocol: {$ref: text, enum: [static, connected, bgp, eigrp, ospf], x-field: protocol, x-also: [{x-unless: protocol_variable, x-constants: {protocol-sub-type: [external]}}], description: The protocol.}
            route_policy: {$ref: text, x-variable: false, x-field: route-policy, description: The route policy to apply.}
            redistributes:
              description: Routes to take from other protocols.
              x-field: "redistribute[]"
              x-key: [protocol, protocol_variable]
              items:
                properties:
                  protocol: {$ref: text, enum: [bgp, ospf], x-field: protocol, description: The protocol.}
                  route_policy: {$ref: text, x-variable: false, x-field: route-policy, description: The route policy to apply.}
      route_global_imports:
        description: Routes leaked from the global VPN.
        x-field: "route-import[]"
        x-key: [protocol, protocol_variable]
        items:
          properties:
            protocol: {$ref: text, enum: [static, connected, bgp, ospf], x-field: protocol, x-also: [{x-unless: protocol_variable, x-constants: {protocol-sub-type: [external]}}], description: The protocol.}
            route_policy: {$ref: text, x-variable: false, x-field: route-policy, description: The route policy to apply.}
            redistributes:
              description: Routes to take from other protocols.
              x-field: "redistribute[]"
              x-key: [protocol, protocol_variable]
              items:
                properties:
                  protocol: {$ref: text, enum: [bgp, eigrp, ospf], x-field: protocol, description: The protocol.}
                  route_policy: {$ref: text, x-variable: false, x-field: route-policy, description: The route policy to apply.}
      route_vpn_imports:
        description: Routes leaked from other service VPNs.
        x-field: "route-import-from[]"
        x-key: [source_vpn_id, source_vpn_id_variable, protocol, protocol_variable]
        items:
          properties:
            protocol: {$ref: text, enum: [static, connected, bgp, ospf, eigrp], x-field: protocol, description: The protocol.}
            route_policy: {$ref: text, x-field: route-policy, description: The route policy to apply.}
            source_vpn_id: {$ref: number, minimum: 1, maximum: 65530, x-field: source-vpn, description: The VPN that it comes from.}
            redistributes:
              description: Routes to take from other protocols.
              x-field: "redistribute[]"
              x-key: [protocol, protocol_variable]
              items:
                properties:
                  protocol: {$ref: text, enum: [bgp, eigrp, ospf], x-field: protocol, description: The protocol.}
                  route_policy: {$ref: text, x-field: route-policy, description: The route policy to apply.}
      services:
        description: Services offered to other sites.
        x-field: "service[]"
        x-key: [service_type]
        items:
          properties:
            addresses: {$ref: list, items: {$ref: ip}, x-field: address, description: The addresses.}
            service_type: {$ref: text, enum: [FW, IDS, IDP, netsvc1, netsvc2, netsvc3, netsvc4, TE, appqoe], x-variable: false, x-field: svc-type, description: The kind of service.}
            track_enable: {$ref: flag, x-field: track-enable, description: Check that the service answers.}
      static_nat_rules:
        description: Fixed translations.
        x-field: "nat/static[]"
        x-key: [source_ip, source_ip_variable, translate_ip, translate_ip_variable]
        items:
          properties:
            nat_pool_id: {$ref: number, enum: [], x-field: pool-name, description: The NAT pool.}
            optional: {$ref: optional}
            source_ip: {$ref: ip, x-field: source-ip, description: The original address.}
            direction: {$ref: text, enum: [inside, outside], x-field: static-nat-direction, description: The side that is translated.}
            tracker_id: {$ref: number, minimum: 1, maximum: 1000, x-field: tracker-id, description: The tracker to follow.}
            translate_ip: {$ref: ip, x-field: translate-ip, description: The translated address.}
      static_nat_subnet_rules:
        description: Fixed translations of subnets.
        x-field: "nat/subnet-static[]"
        x-key: [source_ip_subnet, source_ip_subnet_variable, translate_ip_subnet, translate_ip_subnet_variable]
        items:
          properties:
            prefix_length: {$ref: number, minimum: 1, maximum: 32, x-field: prefix-length, description: The prefix length.}
            optional: {$ref: optional}
            source_ip_subnet: {$ref: ip, x-field: source-ip-subnet, description: The original subnet.}
            direction: {$ref: text, enum: [inside, outside], x-field: static-nat-direction, description: The side that is translated.}
            tracker_id: {$ref: number, minimum: 1, maximum: 1000, x-field: tracker-id, description: The tracker to follow.}
            translate_ip_subnet: {$ref: ip, x-field: translate-ip-subnet, description: The translated subnet.}
    x-layout:
      trees:
        dns: {key: [dns-addr], order: [dns-addr, role]}
        dns-ipv6: {key: [dns-addr], order: [dns-addr, role]}
        host: {key: [hostname], order: [hostname, ip]}
        service: {key: [svc-type], order: [svc-type, address, interface, track-enable]}
        ip/service-route: {key: [prefix], order: [prefix, vpn, service]}
        ip/route: {key: [prefix], order: [prefix, null0, distance, vpn, dhcp, next-hop, next-hop-with-track]}
        ip/route/next-hop: {key: [address], order: [address, distance]}
        ip/route/next-hop-with-track: {key: [address], order: [address, distance, tracker]}
        ipv6/route: {key: [prefix], order: [prefix, null0, vpn, nat, next-hop]}
        ipv6/route/next-hop: {key: [address], order: [address, distance]}
        ip/gre-route: {key: [prefix], order: [prefix, vpn, interface]}
        ip/ipsec-route: {key: [prefix], order: [prefix, vpn, interface]}
        omp/advertise: {key: [protocol], order: [protocol, route-policy, protocol-sub-type, prefix-list]}
        omp/advertise/prefix-list: {key: [prefix-entry], order: [prefix-entry, aggregate-only]}
        omp/ipv6-advertise: {key: [protocol], order: [protocol, route-policy, protocol-sub-type, prefix-list]}
        omp/ipv6-advertise/prefix-list: {key: [prefix-entry], order: [prefix-entry, aggregate-only]}
        nat64/v4/pool: {key: [name], order: [name, start-address, end-address, overload, leak_from_global, leak_from_global_protocol, leak_to_global]}
        nat/natpool: {key: [name], order: [name, prefix-length, range-start, range-end, overload, direction, tracker-id]}
        nat/static: {key: [source-ip, translate-ip], order: [pool-name, source-ip, translate-ip, static-nat-direction, tracker-id]}
        nat/subnet-static: {key: [source-ip-subnet, translate-ip-subnet], order: [source-ip-subnet, translate-ip-subnet, prefix-length, static-nat-direction, tracker-id]}
        nat/port-forward: {key: [source-port, translate-port, source-ip, translate-ip, proto], order: [pool-name, source-port, translate-port, source-ip, translate-ip, proto]}
        route-import: {key: [protocol], order: [protocol, protocol-sub-type, route-policy, redistribute]}
        route-import/redistribute: {key: [protocol], order: [protocol, route-policy]}
        route-import-from: {key: [source-vpn, protocol], order: [source-vpn, protocol, protocol-sub-type, route-policy, redistribute]}
        route-import-from/redistribute: {key: [protocol], order: [protocol, route-policy]}
        route-export: {key: [protocol], order: [protocol, protocol-sub-type, route-policy, redistribute]}
        route-export/redistribute: {key: [protocol], order: [protocol, route-policy]}
      node-only: [ip/route/null0, ip/route/dhcp, ipv6/route/null0, nat64/v4/pool/overload]
      ordered: [ip/gre-route/interface, ip/ipsec-route/interface]
      lists:
        [host/ip, service/address, ip/gre-route/interface, ip/ipsec-route/interface, omp/advertise/protocol-sub-type,
         omp/ipv6-advertise/protocol-sub-type, route-import/protocol-sub-type, route-import-from/protocol-sub-type,
         route-export/protocol-sub-type]
      ignore:
        [name, omp-admin-distance-ipv4, omp-admin-distance-ipv6, ecmp-hash-key/layer4, dns, dns/role, dns-ipv6, dns-ipv6/role, host,
         service, service/track-enable, ip/service-route, ip/route, ip/route/next-hop/distance, ip/route/next-hop-with-track/distance,
         ipv6/route, ipv6/route/next-hop/distance, ip/gre-route, ip/gre-route/interface, ip/ipsec-route, ip/ipsec-route/interface,
         omp/advertise, omp/advertise/protocol, omp/advertise/route-policy, omp/advertise/protocol-sub-type, omp/advertise/prefix-list,
         omp/advertise/prefix-list/aggregate-only, omp/ipv6-advertise, omp/ipv6-advertise/protocol, omp/ipv6-advertise/route-policy,
         omp/ipv6-advertise/protocol-sub-type, omp/ipv6-advertise/prefix-list, omp/ipv6-advertise/prefix-list/aggregate-only, nat64/v4/pool,
         nat64/v4/pool/overload, nat/natpool, nat/natpool/overload, nat/natpool/tracker-id, nat/static, nat/static/pool-name,
         nat/static/tracker-id, nat/subnet-static, nat/subnet-static/tracker-id, nat/port-forward, nat/port-forward/pool-name, route-import,
         route-import/route-policy, route-import/redistribute, route-import/redistribute/route-policy, route-import-from,
         route-import-from/route-policy, route-import-from/redistribute, route-import-from/redistribute/route-policy, route-export,
         route-export/route-policy, route-export/redistribute, route-export/redistribute/route-policy]
