templates:
  description: Ethernet interface feature templates.
  items:
    $ref: template
    properties:
      ipv4_address: {$ref: prefix, x-field: ip/address, description: The IPv4 address and prefix length.}
      arp_timeout: {$ref: number, minimum: 0, maximum: 2147483, x-field: arp-timeout, description: Seconds that an ARP entry lasts.}
      bandwidth_auto_detect: {$ref: flag, x-field: auto-bandwidth-detect, description: Measure the link's bandwidth.}
      autonegotiate: {$ref: flag, x-field: autonegotiate, description: Negotiate speed and duplex.}
      bandwidth_downstream: {$ref: number, minimum: 1, maximum: 2147483647, x-field: bandwidth-downstream, description: Kilobits a second that the link can receive.}
      bandwidth_upstream: {$ref: number, minimum: 1, maximum: 2147483647, x-field: bandwidth-upstream, description: Kilobits a second that the link can send.}
      block_non_source_ip: {$ref: flag, x-field: block-non-source-ip, description: Forward only traffic from the interface's own subnet.}
      tunnel_interface:
        description: Makes the interface a TLOC.
        properties:
          core_region: {$ref: text, enum: [core, core-shared], x-field: tunnel-interface/core-region, description: Whether the TLOC serves only the core region.}
          enable_core_region: {$ref: flag, x-variable: false, x-field: tunnel-interface/enable-core-region, description: Connect to the core region.}
          secondary_region: {$ref: text, enum: ["off", secondary-only, secondary-shared], x-field: tunnel-interface/secondary-region, description: Whether the TLOC serves the second region.}
          per_tunnel_qos_bandwidth_percent: {$ref: number, minimum: 1, maximum: 99, x-field: tunnel-interface/tunnels-bandwidth, description: The share of bandwidth for tunnels.}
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
          gre_preference: {$ref: number, minimum: 0, maximum: 4294967295, x-field: "tunnel-interface/encapsulation[encap=gre]/preference", x-if: gre_encapsulation, description: The GRE TLOC's preference.}
          gre_weight: {$ref: number, minimum: 1, maximum: 255, x-field: "tunnel-interface/encapsulation[encap=gre]/weight", x-if: gre_encapsulation, description: The GRE TLOC's weight.}
          ipsec_preference: {$ref: number, minimum: 0, maximum: 4294967295, x-field: "tunnel-interface/encapsulation[encap=ipsec]/preference", x-if: ipsec_encapsulation, description: The IPsec TLOC's preference.}
          ipsec_weight: {$ref: number, minimum: 1, maximum: 255, x-field: "tunnel-interface/encapsulation[encap=ipsec]/weight", x-if: ipsec_encapsulation, description: The IPsec TLOC's weight.}
          exclude_controller_groups: {$ref: list, items: {$ref: number, minimum: 0, maximum: 100}, x-field: tunnel-interface/exclude-controller-group-list, description: Controller groups not to connect to.}
          gre_tunnel_destination_ip: {$ref: ip, x-field: tunnel-interface/tloc-extension-gre-to/dst-ip, description: The far end of a TLOC extension over GRE.}
          group: {$ref: number, minimum: 1, maximum: 4294967295, x-shape: list, x-field: tunnel-interface/group, description: The tunnel group.}
          hello_interval: {$ref: number, minimum: 100, maximum: 600000, x-field: tunnel-interface/hello-interval, description: Milliseconds between hellos.}
          hello_tolerance: {$ref: number, minimum: 12, maximum: 6000, x-field: tunnel-interface/hello-tolerance, description: Seconds of silence before a control connection is down.}
          last_resort_circuit: {$ref: flag, x-field: tunnel-interface/last-resort-circuit, description: Use it only when all others are down.}
          low_bandwidth_link: {$ref: flag, x-field: tunnel-interface/low-bandwidth-link, description: Send less control traffic.}
          max_control_connections: {$ref: number, minimum: 0, maximum: 100, x-field: tunnel-interface/max-control-connections, description: The most controllers to connect to.}
          nat_refresh_interval: {$ref: number, minimum: 1, maximum: 60, x-field: tunnel-interface/nat-refresh-interval, description: Seconds between packets that keep NAT open.}
          network_broadcast: {$ref: flag, x-field: tunnel-interface/network-broadcast, description: Accept broadcasts to the subnet.}
          port_hop: {$ref: flag, x-field: tunnel-interface/port-hop, description: Try other ports when a connection fails.}
          propagate_sgt: {$ref: flag, x-field: tunnel-interface/propagate-sgt, description: Carry security group tags.}
          tcp_mss: {$ref: number, minimum: 500, maximum: 1460, x-field: tunnel-interface/tunnel-tcp-mss-adjust, description: The largest TCP segment in bytes.}
          vbond_as_stun_server: {$ref: flag, x-field: tunnel-interface/vbond-as-stun-server, description: Learn the public address from the validator.}
          vmanage_connection_preference: {$ref: number, minimum: 0, maximum: 8, x-field: tunnel-interface/vmanage-connection-preference, description: How much to prefer it for reaching Manager.}
          per_tunnel_qos_mode: {$ref: text, enum: [hub, spoke], x-field: tunnel-interface/tunnel-qos/mode, x-also: [{x-if: {.: [hub]}, x-constants: {tunnel-interface/tunnels-bandwidth: 50}}], description: The role in per-tunnel QoS.}
          gre_encapsulation: {type: boolean, x-constants: {"tunnel-interface/encapsulation[encap=gre]": {}}, description: Offer GRE.}
          ipsec_encapsulation: {type: boolean, x-constants: {"tunnel-interface/encapsulation[encap=ipsec]": {}}, description: Offer IPsec.}
      dhcp_distance: {$ref: number, minimum: 1, maximum: 65536, x-field: ip/dhcp-distance, description: The distance of routes learnt by DHCP.}
      duplex: {$ref: text, enum: [full, half, auto], x-field: duplex, description: The duplex mode.}
      enable_sgt: {$ref: flag, x-variable: false, x-field: trustsec/enable, description: Use TrustSec.}
      gre_tunnel_source_ip: {$ref: ip, x-field: tloc-extension-gre-from/src-ip, description: The source of a TLOC extension over GRE.}
      gre_tunnel_xconnect: {$ref: text, x-field: tloc-extension-gre-from/xconnect, description: The interface that it is joined to.}
      icmp_redirect_disable: {$ref: flag, x-field: icmp-redirect-disable, description: Send no ICMP redirects.}
      interface_description: {$ref: text, maxLength: 128, x-field: description, description: A description of the interface.}
      mtu: {$ref: number, minimum: 1500, maximum: 9216, x-field: intrf-mtu, description: The MTU in bytes.}
      interface_name: {$ref: text, maxLength: 32, x-field: if-name, description: The interface.}
      ip_directed_broadcast: {$ref: flag, x-field: ip-directed-broadcast, description: Forward directed broadcasts.}
      ip_mtu: {$ref: number, minimum: 576, maximum: 9216, x-field: mtu, description: The IP MTU in bytes.}
      iperf_server: {$ref: ip, x-field: iperf-server, description: The server that bandwidth is measured against.}
      ipv4_dhcp_helpers: {$ref: list, items: {$ref: ip}, x-field: dhcp-helper, description: Where to relay DHCP requests.}
      ipv6_address: {$ref: prefix, x-field: ipv6/address, description: The IPv6 address and prefix length.}
      ipv6_nat: {$ref: flag, x-variable: false, x-field: nat64/enable, x-also: [{x-if: {.: [true]}, x-constants: {nat: {}}}], description: Translate IPv6 addresses.}
      load_interval: {$ref: number, minimum: 30, maximum: 600, x-field: load-interval, description: Seconds over which load is averaged.}
      mac_address: {$ref: text, x-field: mac-address, description: The MAC address.}
      media_type: {$ref: text, enum: [auto-select, rj45, sfp], x-field: media-type, description: The connector.}
      ipv4_nat_inside_source_loopback_interface: {$ref: text, maxLength: 32, x-field: nat/interface/loopback-interface, description: The loopback whose address NAT uses.}
      ipv4_nat_overload: {$ref: flag, x-field: nat/overload, description: Share addresses by port.}
      ipv4_nat_pool_prefix_length: {$ref: number, x-field: nat/natpool/prefix-length, description: The NAT pool's prefix length.}
      ipv4_nat_pool_range_end: {$ref: ip, x-field: nat/natpool/range-end, description: The NAT pool's last address.}
      ipv4_nat_pool_range_start: {$ref: ip, x-field: nat/natpool/range-start, description: The NAT pool's first address.}
      ipv4_nat_type: {$ref: text, enum: [interface, pool, loopback], x-field: nat/nat-choice, description: Where translated addresses come from.}
      sgt_propagation: {$ref: flag, x-variable: false, x-field: trustsec/propagate/sgt, description: Carry security group tags.}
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
      adaptive_qos_period: {$ref: number, minimum: 1, maximum: 720, x-field: qos-adaptive/period, description: Minutes between adjustments.}
      qos_map: {$ref: text, maxLength: 128, x-field: qos-map, description: The QoS map.}
      vpn_qos_map: {$ref: text, maxLength: 128, x-field: qos-map-vpn, description: The per-VPN QoS map.}
      rewrite_rule: {$ref: text, maxLength: 128, x-field: rewrite-rule/rule-name, description: The rewrite rule.}
      sgt_enforcement: {$ref: flag, x-variable: false, x-field: trustsec/enforcement/enable, description: Enforce security group rules.}
      sgt_enforcement_tag: {$ref: number, minimum: 2, maximum: 65519, x-field: trustsec/enforcement/sgt, description: The tag to enforce them with.}
      shaping_rate: {$ref: number, minimum: 8, maximum: 100000000, x-field: shaping-rate, description: Kilobits a second to shape to.}
      shutdown: {$ref: flag, x-field: shutdown, description: Keep it switched off.}
      speed: {$ref: text, enum: ["10", "100", "1000", "2500", "10000"], x-field: speed, description: The speed.}
      static_sgt: {$ref: number, minimum: 2, maximum: 65519, x-field: trustsec/static/sgt, description: The tag for received traffic.}
      sgt_trusted: {$ref: flag, x-variable: false, x-field: trustsec/static/trusted, description: Trust received tags.}
      tcp_mss: {$ref: number, minimum: 500, maximum: 1460, x-field: tcp-mss-adjust, description: The largest TCP segment in bytes.}
      ipv4_nat_tcp_timeout: {$ref: number, minimum: 1, maximum: 8947, x-field: nat/tcp-timeout, description: Minutes before an idle TCP translation ends.}
      tloc_extension: {$ref: text, x-field: tloc-extension, description: The WAN interface shared with the other router.}
      tracker: {$ref: text, x-shape: list, x-field: tracker, description: The tracker to follow.}
      ipv4_nat_udp_timeout: {$ref: number, minimum: 1, maximum: 8947, x-field: nat/udp-timeout, description: Minutes before an idle UDP translation ends.}
      ipv4_ingress_access_list: {$ref: text, maxLength: 127, x-field: "access-list[direction=in]/acl-name", description: The IPv4 access list for received traffic.}
      ipv4_egress_access_list: {$ref: text, maxLength: 127, x-field: "access-list[direction=out]/acl-name", description: The IPv4 access list for sent traffic.}
      ipv4_secondary_addresses:
        description: Further addresses.
        x-field: "ip/secondary-address[]"
        x-key: [address, address_variable]
        items:
          properties:
            address: {$ref: prefix, x-field: address, description: The address.}
      ipv4_vrrp_groups:
        description: IPv4 VRRP groups.
        x-field: "vrrp[]"
        x-key: [id, id_variable]
        items:
          properties:
            id: {$ref: number, minimum: 1, maximum: 255, x-field: grp-id, description: The number that identifies it.}
            address: {$ref: ip, x-field: ipv4/address, description: The address.}
            secondary_addresses:
              description: Further addresses.
              x-field: "ipv4-secondary[]"
              x-key: [address, address_variable]
              items:
                properties:
                  address: {$ref: ip, x-field: address, description: The address.}
            optional: {$ref: optional}
            priority: {$ref: number, minimum: 1, maximum: 254, x-field: priority, description: The priority in elections.}
            timer: {$ref: number, minimum: 100, maximum: 40950, x-field: timer, description: Milliseconds between advertisements.}
            tloc_preference_change: {$ref: flag, x-variable: false, x-field: tloc-change-pref, description: Raise the TLOC preference while primary.}
            tloc_preference_change_value: {$ref: number, minimum: 1, maximum: 4294967295, x-field: value, description: By how much.}
            track_omp: {$ref: flag, x-variable: false, x-field: track-omp, description: Step down when OMP is lost.}
            track_prefix_list: {$ref: text, x-field: track-prefix-list, description: Step down when these prefixes are lost.}
            tracking_objects:
              description: Trackers that the group follows.
              x-field: "tracking-object[]"
              x-key: [id, id_variable]
              items:
                properties:
                  decrement_value: {$ref: number, minimum: 1, maximum: 255, x-field: decrement, description: How far the priority falls.}
                  action: {$ref: text, enum: [decrement, shutdown], x-field: track-action, description: What to do when the tracker is down.}
                  id: {$ref: number, minimum: 1, maximum: 1000, x-field: name, description: The number that identifies it.}
      ipv6_ingress_access_list: {$ref: text, maxLength: 127, x-field: "ipv6/access-list[direction=in]/acl-name", description: The IPv6 access list for received traffic.}
      ipv6_egress_access_list: {$ref: text, maxLength: 127, x-field: "ipv6/access-list[direction=out]/acl-name", description: The IPv6 access list for sent traffic.}
      ipv6_dhcp_helpers:
        description: Where to relay DHCP requests.
        x-field: "ipv6/dhcp-helper-v6[]"
        x-key: [address, address_variable]
        items:
          properties:
            address: {$ref: ip, x-field: address, description: The address.}
            vpn_id: {$ref: number, minimum: 1, maximum: 65536, x-field: vpn, description: The VPN.}
      ipv6_secondary_addresses:
        description: Further addresses.
        x-field: "ipv6/secondary-address[]"
        x-key: [address, address_variable]
        items:
          properties:
            address: {$ref: prefix, x-field: address, description: The address.}
      ipv6_vrrp_groups:
        description: IPv6 VRRP groups.
        x-field: "ipv6-vrrp[]"
        x-key: [id, id_variable]
        items:
          properties:
            id: {$ref: number, minimum: 1, maximum: 255, x-field: grp-id, description: The number that identifies it.}
            link_local_address: {$ref: ip, x-field: "ipv6[1]/ipv6-link-local", description: The virtual link-local address.}
            global_prefix: {$ref: prefix, x-field: "ipv6[1]/prefix", description: The virtual global prefix.}
            optional: {$ref: optional}
            priority: {$ref: number, minimum: 1, maximum: 254, x-field: priority, description: The priority in elections.}
            timer: {$ref: number, minimum: 100, maximum: 40950, x-field: timer, description: Milliseconds between advertisements.}
            track_omp: {$ref: flag, x-field: track-omp, description: Step down when OMP is lost.}
            track_prefix_list: {$ref: text, maxLength: 32, x-field: track-prefix-list, description: Step down when these prefixes are lost.}
      static_arps:
        description: Fixed ARP entries.
        x-field: "arp/ip[]"
        x-key: [ip_address, ip_address_variable]
        items:
          properties:
            ip_address: {$ref: ip, x-field: addr, description: The IP address.}
            mac_address: {$ref: text, x-field: mac, description: The MAC address.}
            optional: {$ref: optional}
      ipv6_static_nat_rules:
        description: Fixed translations.
        x-field: "nat66/static-nat66[]"
        x-key:
          [source_prefix, source_prefix_variable, translated_source_prefix, translated_source_prefix_variable, source_vpn_id,
           source_vpn_id_variable]
        items:
          properties:
            source_prefix: {$ref: prefix, x-field: source-prefix, description: The original prefix.}
            source_vpn_id: {$ref: number, minimum: 0, maximum: 65530, x-field: source-vpn-id, description: The VPN that it comes from.}
            translated_source_prefix: {$ref: text, x-field: translated-source-prefix, description: The translated prefix.}
            optional: {$ref: optional}
      ipv4_static_nat_rules:
        description: Fixed translations.
        x-field: "nat/static[]"
        x-key: [source_ip, source_ip_variable, translate_ip, translate_ip_variable]
        items:
          x-constants: {static-nat-direction: inside}
          properties:
            source_ip: {$ref: ip, x-field: source-ip, description: The original address.}
            source_vpn_id: {$ref: number, minimum: 0, maximum: 65530, x-field: source-vpn, description: The VPN that it comes from.}
            translate_ip: {$ref: ip, x-field: translate-ip, description: The translated address.}
            optional: {$ref: optional}
      ipv4_port_forwarding_rules:
        description: Forwarded ports.
        x-field: "nat/static-port-forward[]"
        x-key:
          [source_ip, source_ip_variable, translate_ip, translate_ip_variable, protocol, protocol_variable, source_port,
           source_port_variable, translate_port, translate_port_variable]
        items:
          x-constants: {static-nat-direction: inside}
          properties:
            protocol: {$ref: text, enum: [tcp, udp], x-field: proto, description: The protocol.}
            source_ip: {$ref: ip, x-field: source-ip, description: The original address.}
            source_port: {$ref: number, minimum: 0, maximum: 65535, x-field: source-port, description: The original port.}
            source_vpn_id: {$ref: number, minimum: 0, maximum: 65530, x-field: source-vpn, description: The VPN that it comes from.}
            translate_ip: {$ref: ip, x-field: translate-ip, description: The translated address.}
            translate_port: {$ref: number, minimum: 0, maximum: 65535, x-field: translate-port, description: The translated port.}
            optional: {$ref: optional}
      ipv4_address_dhcp: {$ref: flag, x-variable: false, x-field: ip/dhcp-client, x-map: {"false": (none)}, description: Get the IPv4 address by DHCP.}
      ipv4_nat: {$ref: container, x-field: nat, description: Translate IPv4 addresses.}
      ipv6_nat_type: {enum: [nat64, nat66], x-also: [{x-if: {.: [nat64]}, x-constants: {nat64: {}}}, {x-if: {.: [nat66]}, x-constants: {nat66: {}}}], description: The kind of IPv6 translation.}
    x-layout:
      trees:
        ip/secondary-address: {key: [address], order: [address]}
        ipv6/secondary-address: {key: [address], order: [address]}
        ipv6/access-list: {key: [direction], order: [direction, acl-name]}
        ipv6/dhcp-helper-v6: {key: [address], order: [address, vpn]}
        nat66/static-nat66: {key: [source-prefix, translated-source-prefix, source-vpn-id], order: [source-prefix, translated-source-prefix, source-vpn-id]}
        nat/static: {key: [source-ip, translate-ip], order: [source-ip, translate-ip, static-nat-direction, source-vpn]}
        nat/static-port-forward: {key: [source-ip, translate-ip, proto, source-port, translate-port], order: [source-ip, translate-ip, static-nat-direction, source-port, translate-port, proto, source-vpn]}
        tunnel-interface/encapsulation: {key: [encap], order: [encap, preference, weight]}
        access-list: {key: [direction], order: [direction, acl-name]}
        arp/ip: {key: [addr], order: [addr, mac]}
        vrrp: {key: [grp-id], order: [grp-id, priority, timer, track-omp, track-prefix-list, ipv4, ipv4-secondary, tloc-change-pref, value, tracking-object]}
        vrrp/ipv4-secondary: {key: [address], order: [address]}
        vrrp/tracking-object: {key: [name], order: [name, track-action, decrement]}
        ipv6-vrrp: {key: [grp-id], order: [grp-id, priority, timer, track-omp, track-prefix-list, ipv6]}
        ipv6-vrrp/ipv6: {key: [ipv6-link-local], order: [ipv6-link-local, prefix]}
      node-only: [nat64/enable, tunnel-interface/color/restrict, vrrp/track-omp, ipv6-vrrp/track-omp, trustsec/static/trusted]
      containers: [nat, nat64, nat66]
      lists: [dhcp-helper, tracker, tunnel-interface/group, tunnel-interface/exclude-controller-group-list]
      ignore:
        [description, poe, ip/secondary-address, ip/secondary-address/address, ip/dhcp-client, ip/dhcp-distance, ipv6/address,
         ipv6/dhcp-client, ipv6/secondary-address, ipv6/secondary-address/address, ipv6/access-list, dhcp-helper, ipv6/dhcp-helper-v6,
         ipv6/dhcp-helper-v6/vpn, tracker, auto-bandwidth-detect, iperf-server, nat66/static-nat66/source-prefix,
         nat66/static-nat66/translated-source-prefix, nat66/static-nat66/source-vpn-id, nat/static/source-vpn,
         nat/static-port-forward/source-vpn, tunnel-interface/encapsulation/preference, tunnel-interface/encapsulation/weight, media-type,
         intrf-mtu, mtu, tcp-mss-adjust, tloc-extension, load-interval, tloc-extension-gre-from/src-ip, tloc-extension-gre-from/xconnect,
         mac-address, speed, duplex, shutdown, arp-timeout, autonegotiate, ip-directed-broadcast, icmp-redirect-disable, shaping-rate,
         qos-map, qos-map-vpn, bandwidth-upstream, bandwidth-downstream, block-non-source-ip, rewrite-rule/rule-name, access-list, arp/ip,
         vrrp, vrrp/priority, vrrp/timer, vrrp/track-omp, vrrp/track-prefix-list, vrrp/ipv4/address, vrrp/ipv4-secondary,
         vrrp/tloc-change-pref, vrrp/tracking-object, ipv6-vrrp, ipv6-vrrp/priority, ipv6-vrrp/timer, ipv6-vrrp/track-omp,
         ipv6-vrrp/track-prefix-list, ipv6-vrrp/ipv6, ipv6-vrrp/ipv6/prefix, trustsec/propagate/sgt, trustsec/static/sgt,
         trustsec/static/trusted, trustsec/enable, trustsec/enforcement/enable, trustsec/enforcement/sgt]
