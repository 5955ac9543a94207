templates:
  description: Cellular interface feature templates.
  items:
    $ref: branch_template
    x-constants: {ip/address: {}} # The GUI cannot save the template without it.
    properties:
      interface_name: {$ref: text, x-field: if-name, description: The interface.}
      interface_description: {$ref: text, maxLength: 128, x-field: description, description: A description of the interface.}
      shutdown: {$ref: flag, x-field: shutdown, description: Keep it switched off.}
      dhcp_helpers: {$ref: list, items: {$ref: ip}, x-field: dhcp-helper, description: Where to relay DHCP requests.}
      bandwidth_downstream: {$ref: number, minimum: 1, maximum: 2147483647, x-field: bandwidth-downstream, description: Kilobits a second that the link can receive.}
      bandwidth_upstream: {$ref: number, minimum: 1, maximum: 2147483647, x-field: bandwidth-upstream, description: Kilobits a second that the link can send.}
      ip_mtu: {$ref: number, minimum: 68, maximum: 1500, x-field: mtu, description: The IP MTU in bytes.}
      tunnel_interface:
        description: Makes the interface a TLOC.
        properties:
          allow_service_all: {$ref: flag, x-field: tunnel-interface/allow-service/all, description: Let every service in.}
          allow_service_bgp: {$ref: flag, x-field: tunnel-interface/allow-service/bgp, description: Let BGP in.}
          allow_service_dhcp: {$ref: flag, x-field: tunnel-interface/allow-service/dhcp, description: Let DHCP in.}
          allow_service_dns: {$ref: flag, x-field: tunnel-interface/allow-service/dns, description: Let DNS in.}
          allow_service_https: {$ref: flag, x-field: tunnel-interface/allow-service/https, description: Let HTTPS in.}
          allow_service_icmp: {$ref: flag, x-field: tunnel-interface/allow-service/icmp, description: Let ICMP in.}
          allow_service_netconf: {$ref: flag, x-field: tunnel-interface/allow-service/netconf, description: Let NETCONF in.}
          allow_service_ntp: {$ref: flag, x-field: tunnel-interface/allow-service/ntp, description: Let NTP in.}
          allow_service_ospf: {$ref: flag, x-field: tunnel-interface/allow-service/ospf, description: Let OSPF in.}
          allow_service_snmp: {$ref: flag, x-field: tunnel-interface/allow-service/snmp, description: Let SNMP in.}
          allow_service_ssh: {$ref: flag, x-field: tunnel-interface/allow-service/sshd, description: Let SSH in.}
          allow_service_stun: {$ref: flag, x-field: tunnel-interface/allow-service/stun, description: Let STUN in.}
          bind_loopback_tunnel: {$ref: text, maxLength: 32, x-field: tunnel-interface/bind, description: The physical interface behind a loopback.}
          border: {$ref: flag, x-field: tunnel-interface/border, description: Make it a border TLOC.}
          carrier: {$ref: text, enum: [default, carrier1, carrier2, carrier3, carrier4, carrier5, carrier6, carrier7, carrier8], x-field: tunnel-interface/carrier, description: The carrier.}
          clear_dont_fragment: {$ref: flag, x-field: tunnel-interface/clear-dont-fragment, description: Clear the don't-fragment bit.}
          color: {$ref: color, x-field: tunnel-interface/color/value, description: The TLOC color.}
          restrict: {$ref: flag, x-field: tunnel-interface/color/restrict, description: Build tunnels only to the same color.}
          core_region: {$ref: text, enum: [core, core-shared], x-field: tunnel-interface/core-region, description: Whether the TLOC serves only the core region.}
          enable_core_region: {$ref: flag, x-field: tunnel-interface/enable-core-region, description: Connect to the core region.}
          exclude_controller_groups: {$ref: list, items: {$ref: number, minimum: 0, maximum: 100}, x-field: tunnel-interface/exclude-controller-group-list, description: Controller groups not to connect to.}
          gre_preference: {$ref: number, minimum: 0, maximum: 4294967295, x-field: "tunnel-interface/encapsulation[encap=gre]/preference", x-if: gre_encapsulation, description: The GRE TLOC's preference.}
          gre_weight: {$ref: number, minimum: 1, maximum: 255, x-field: "tunnel-interface/encapsulation[encap=gre]/weight", x-if: gre_encapsulation, description: The GRE TLOC's weight.}
          ipsec_preference: {$ref: number, minimum: 0, maximum: 4294967295, x-field: "tunnel-interface/encapsulation[encap=ipsec]/preference", x-if: ipsec_encapsulation, description: The IPsec TLOC's preference.}
          ipsec_weight: {$ref: number, minimum: 1, maximum: 255, x-field: "tunnel-interface/encapsulation[encap=ipsec]/weight", x-if: ipsec_encapsulation, description: The IPsec TLOC's weight.}
          group: {$ref: number, minimum: 1, maximum: 4294967295, x-shape: list, x-field: tunnel-interface/group, description: The tunnel group.}
          hello_interval: {$ref: number, minimum: 100, maximum: 600000, x-field: tunnel-interface/hello-interval, description: Milliseconds between hellos.}
          hello_tolerance: {$ref: number, minimum: 12, maximum: 6000, x-field: tunnel-interface/hello-tolerance, description: Seconds of silence before a control connection is down.}
          last_resort_circuit: {$ref: flag, x-field: tunnel-interface/last-resort-circuit, description: Use it only when all others are down.}
          low_bandwidth_link: {$ref: flag, x-field: tunnel-interface/low-bandwidth-link, description: Send less control traffic.}
          max_control_connections: {$ref: number, minimum: 0, maximum: 8, x-field: tunnel-interface/max-control-connections, description: The most controllers to connect to.}
          nat_refresh_interval: {$ref: number, minimum: 1, maximum: 60, x-field: tunnel-interface/nat-refresh-interval, description: Seconds between packets that keep NAT open.}
          network_broadcast: {$ref: flag, x-field: tunnel-interface/network-broadcast, description: Accept broadcasts to the subnet.}
          port_hop: {$ref: flag, x-field: tunnel-interface/port-hop, description: Try other ports when a connection fails.}
          tcp_mss: {$ref: number, minimum: 500, maximum: 1460, x-field: tunnel-interface/tunnel-tcp-mss-adjust, description: The largest TCP segment in bytes.}
          per_tunnel_qos_mode: {$ref: text, enum: [hub, spoke], x-field: tunnel-interface/tunnel-qos/mode, description: The role in per-tunnel QoS.}
          secondary_region: {$ref: text, enum: ["off", secondary-only, secondary-shared], x-field: tunnel-interface/secondary-region, description: Whether the TLOC serves the second region.}
          vbond_as_stun_server: {$ref: flag, x-field: tunnel-interface/vbond-as-stun-server, description: Learn the public address from the validator.}
          vmanage_connection_preference: {$ref: number, minimum: 0, maximum: 8, x-field: tunnel-interface/vmanage-connection-preference, description: How much to prefer it for reaching Manager.}
          gre_encapsulation: {type: boolean, x-constants: {"tunnel-interface/encapsulation[encap=gre]": {}}, description: Offer GRE.}
          ipsec_encapsulation: {type: boolean, x-constants: {"tunnel-interface/encapsulation[encap=ipsec]": {}}, description: Offer IPsec.}
      nat: {$ref: container, x-field: nat, description: Translate addresses.}
      nat_refresh_mode: {$ref: text, enum: [outbound, bi-directional], x-field: nat/refresh, description: Which traffic keeps a translation alive.}
      nat_tcp_timeout: {$ref: number, minimum: 1, maximum: 8947, x-field: nat/tcp-timeout, description: Minutes before an idle TCP translation ends.}
      nat_udp_timeout: {$ref: number, minimum: 1, maximum: 8947, x-field: nat/udp-timeout, description: Minutes before an idle UDP translation ends.}
      nat_block_icmp: {$ref: flag, x-field: nat/block-icmp-error, description: Drop incoming ICMP errors.}
      nat_respond_to_ping: {$ref: flag, x-field: nat/respond-to-ping, description: Answer pings from outside.}
      nat_port_forwarding_rules:
        description: Forwarded ports.
        x-field: "nat/port-forward[]"
        x-key: [port_range_start, port_range_end, protocol]
        items:
          properties:
            port_range_start: {$ref: number, minimum: 0, maximum: 65535, x-variable: false, x-field: port-start, description: The first port.}
            port_range_end: {$ref: number, minimum: 0, maximum: 65535, x-variable: false, x-field: port-end, description: The last port.}
            protocol: {$ref: text, enum: [tcp, udp], x-variable: false, x-field: proto, description: The protocol.}
            vpn: {$ref: number, minimum: 0, maximum: 65535, x-field: private-vpn, description: The VPN.}
            private_ip: {$ref: ip, x-field: private-ip-address, description: The inside address.}
      adaptive_qos_period: {$ref: number, minimum: 1, maximum: 720, x-field: qos-adaptive/period, description: Minutes between adjustments.}
      adaptive_qos_shaping_rate_downstream:
        description: Adaptive shaping of received traffic.
        properties:
          default: {$ref: number, minimum: 8, maximum: 100000000, x-field: qos-adaptive/downstream/bandwidth-down, description: The starting rate in kilobits a second.}
          maximum: {$ref: number, minimum: 8, maximum: 100000000, x-field: qos-adaptive/downstream/range/dmax, description: The highest rate.}
          minimum: {$ref: number, minimum: 8, maximum: 100000000, x-field: qos-adaptive/downstream/range/dmin, description: The lowest rate.}
      adaptive_qos_shaping_rate_upstream:
        description: Adaptive shaping of sent traffic.
        properties:
          default: {$ref: number, minimum: 8, maximum: 100000000, x-field: qos-adaptive/upstream/bandwidth-up, description: The starting rate in kilobits a second.}
          maximum: {$ref: number, minimum: 8, maximum: 100000000, x-field: qos-adaptive/upstream/range/umax, description: The highest rate.}
          minimum: {$ref: number, minimum: 8, maximum: 100000000, x-field: qos-adaptive/upstream/range/umin, description: The lowest rate.}
      shaping_rate: {$ref: number, minimum: 8, maximum: 100000000, x-field: shaping-rate, description: Kilobits a second to shape to.}
      qos_map: {$ref: text, maxLength: 128, x-field: qos-map, description: The QoS map.}
      vpn_qos_map: {$ref: text, maxLength: 128, x-field: qos-map-vpn, description: The per-VPN QoS map.}
      rewrite_rule: {$ref: text, maxLength: 128, x-field: rewrite-rule/rule-name, description: The rewrite rule.}
      ipv4_ingress_access_list: {$ref: text, maxLength: 127, x-field: "access-list[direction=in]/acl-name", description: The IPv4 access list for received traffic.}
      ipv4_egress_access_list: {$ref: text, maxLength: 127, x-field: "access-list[direction=out]/acl-name", description: The IPv4 access list for sent traffic.}
      ipv6_ingress_access_list: {$ref: text, maxLength: 127, x-field: "ipv6/access-list[direction=in]/acl-name", description: The IPv6 access list for received traffic.}
      ipv6_egress_access_list: {$ref: text, maxLength: 127, x-field: "ipv6/access-list[direction=out]/acl-name", description: The IPv6 access list for sent traffic.}
      ingress_policer_name: {$ref: text, maxLength: 32, x-variable: false, x-field: "policer[direction=in]/policer-name", description: The policer for received traffic.}
      egress_policer_name: {$ref: text, maxLength: 32, x-variable: false, x-field: "policer[direction=out]/policer-name", description: The policer for sent traffic.}
      static_arps:
        description: Fixed ARP entries.
        x-field: "arp/ip[]"
        x-key: [ip_address, ip_address_variable]
        items:
          properties:
            ip_address: {$ref: ip, x-field: addr, description: The IP address.}
            mac_address: {$ref: text, x-field: mac, description: The MAC address.}
            optional: {$ref: optional}
      path_mtu_discovery: {$ref: flag, x-field: pmtu, description: Find the path's MTU.}
      tcp_mss: {$ref: number, minimum: 552, maximum: 1960, x-field: tcp-mss-adjust, description: The largest TCP segment in bytes.}
      clear_dont_fragment: {$ref: flag, x-field: clear-dont-fragment, description: Clear the don't-fragment bit.}
      static_ingress_qos: {$ref: number, minimum: 0, maximum: 7, x-field: static-ingress-qos, description: The queue for received traffic.}
      autonegotiate: {$ref: flag, x-field: autonegotiate, description: Negotiate speed and duplex.}
      tloc_extension: {$ref: text, maxLength: 32, x-field: tloc-extension, description: The WAN interface shared with the other router.}
      tracker: {$ref: text, x-shape: list, x-field: tracker, description: The tracker to follow.}
      ip_directed_broadcast: {$ref: flag, x-field: ip-directed-broadcast, description: Forward directed broadcasts.}
    x-layout:
      trees:
        ipv6/access-list: {key: [direction], order: [direction, acl-name]}
        nat/port-forward: {key: [port-start, port-end, proto], order: [port-start, port-end, proto, private-vpn, private-ip-address]}
        tunnel-interface/encapsulation: {key: [encap], order: [encap, preference, weight]}
        access-list: {key: [direction], order: [direction, acl-name]}
        policer: {key: [policer-name, direction], order: [direction, policer-name]}
        arp/ip: {key: [addr], order: [addr, mac]}
      node-only: [tunnel-interface/color/restrict]
      containers: [nat]
      lists: [dhcp-helper, tracker, tunnel-interface/group, tunnel-interface/exclude-controller-group-list]
      ignore:
        [description, ipv6/access-list, dhcp-helper, tracker, tunnel-interface/encapsulation/preference,
         tunnel-interface/encapsulation/weight, tunnel-interface/group, clear-dont-fragment, pmtu, mtu, static-ingress-qos, tcp-mss-adjust,
         tloc-extension, ip-directed-broadcast, shutdown, autonegotiate, shaping-rate, qos-map, qos-map-vpn, bandwidth-upstream,
         bandwidth-downstream, rewrite-rule/rule-name, access-list, policer, arp/ip]
