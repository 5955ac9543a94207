# Every key of templates, systems, tags, pools, property sets and configlets.
apstra:
  pools:
    - {name: own, asn: [65000-65099, 65200], vni: [30000-30999], ipv4: [10.200.0.0/16], ipv6: ["fd00:200::/48"]}
  property_sets:
    - {name: snmp, values: {location: east, community: !env COMMUNITY}}
  blueprints:
    - name: dc1
      generic_link_pools: [own]
      tags: [{name: prod, description: In service}]
      routing_policies: [{name: edge}, {name: second}]
      routing_zones: [{name: blue, leaf_loopback_pools: [own], leaf_loopback_ipv6_pools: [own], generic_link_pools: [own]}]
      virtual_networks:
        - name: web
          routing_zone: blue
          ipv4_subnet: 10.1.0.0/24
          ipv6_connectivity_enabled: true
          ipv6_subnet: 2001:db8:1::/64
          bindings:
            - {leaf: leaf1, access_switches: [access1], svi_ipv4: 10.1.0.2/24}
            - {leaf: leaf2, svi_ipv4: 10.1.0.3/24, svi_ipv6: "2001:DB8:1::3/64"}
            - {leaf: leaf3, svi_ipv4: 10.1.0.4/24}
        - {name: underlay, routing_zone: default, ipv4_connectivity_enabled: false, bindings: [{leaf: pair}]}
      connectivity_templates:
        - name: peer over web
          description: A session over a network
          tags: [prod]
          primitives:
            - network: {name: web, tagged: false, bgp: {}, static_routes: [{network: 10.7.0.0/16, share_ip_endpoint: true}]}
        - name: trunk
          primitives: [{networks: {tagged: [underlay], untagged: web}}]
        - name: routed
          primitives:
            - ip_link: {routing_zone: default}
            - ip_link:
                routing_zone: blue
                vlan_id: 900
                l3_mtu: 9000
                ipv6_addressing: numbered
                bgp:
                  {ipv6: true, bfd: true, ttl: 0, password: !env BGP_KEY, keepalive_time: 10, hold_time: 30, local_asn: 64999, neighbor_asn_type: dynamic,
                   peer_from: loopback, peer_to: loopback, ipv6_addressing: addressed, routing_policy: edge, routing_policies: [second]}
                bgp_endpoints: [{ipv4_address: 10.255.0.9, ipv6_address: "2001:db8::9", asn: 65009, routing_policy: edge}]
                bgp_dynamic: [{ipv4_prefix: 10.255.0.0/24, ipv6_prefix: "2001:db8::/64", ipv6_peering: true}]
                static_routes: [{network: 10.9.0.0/16}, {network: "2001:db8:9::/48"}]
        - name: routes
          primitives: [{custom_routes: [{routing_zone: blue, network: 10.8.0.0/16, next_hop: 10.1.0.9}]}]
          switches: [leaf1, leaf2]
        - name: cluster
          primitives: [{bgp_endpoints: [{ipv4_address: 10.1.0.20, asn: 65020}]}]
          svis: [{switch: leaf2, network: web}]
          loopbacks: [{switch: leaf1, routing_zone: blue}]
        - name: policy only
          primitives: [{routing_policy: edge}]
      generic_systems:
        - name: esx1
          hostname: esx1.example.com
          tags: [prod, blue]
          links:
            - {switch: leaf2, port: xe-0/0/10, speed: 1G, lag: bond0, tags: [left]}
            - {switch: leaf3, port: xe-0/0/10, speed: 1G, lag: bond0}
            - {switch: access1, port: "xe-0/0/48:1", templates: [peer over web]}
          lags: [{name: bond0, mode: static_lag, templates: [trunk]}]
        - name: fw1
          external: true
          asn: 65100
          loopback_ipv4: 10.250.0.1/32
          loopback_ipv6: 2001:db8:250::1/128
          links:
            - {switch: leaf1, port: xe-0/0/46, lag: up}
            - {switch: leaf1, port: xe-0/0/47, lag: up}
          lags:
            - name: up
              templates: [routed]
              addresses:
                - {routing_zone: blue, vlan_id: 900, switch: 10.255.0.0/31, system: 10.255.0.1/31, switch_ipv6: "2001:db8::/127", system_ipv6: "2001:db8::1/127"}
      property_sets: [snmp]
      configlets:
        - name: snmp
          hostnames: [leaf1]
          generators:
            - {style: junos, section: set_based_system, text: "set snmp location {{ location }}\nset snmp client {{ community }}"}
            - {style: sonic, section: file, filename: /etc/motd, text: !env BANNER, negation_text: none, section_condition: all}
        - name: any
          condition: role in ["leaf"] and hostname not in ["leaf3"]
          generators: [{style: eos, text: "ntp server 192.0.2.1"}]
