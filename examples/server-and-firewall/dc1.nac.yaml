apstra:
  pools:
    - {name: loopbacks, ipv4: [10.254.0.0/24]}
  property_sets:
    - {name: ntp, values: {server: 192.0.2.123}}
  blueprints:
    - name: dc1
      routing_policies:
        - name: to_firewall
          export_policy: {export_l2_edge_subnets: true}
      routing_zones:
        - {name: shop, vni: 5001, leaf_loopback_pools: [loopbacks]}
      virtual_networks:
        - name: web
          routing_zone: shop
          vni: 10110
          ipv4_subnet: 10.1.0.0/24
          ipv4_virtual_gateway: 10.1.0.1
          bindings: [{leaf: leaf2, vlan_id: 110}]
        - name: db
          routing_zone: shop
          vni: 10120
          ipv4_subnet: 10.2.0.0/24
          ipv4_virtual_gateway: 10.2.0.1
          bindings: [{leaf: leaf2, vlan_id: 120}]

      connectivity_templates:
        - name: esx
          primitives:
            - networks: {tagged: [web, db]}
        - name: shop_firewall
          primitives:
            - ip_link:
                routing_zone: shop
                vlan_id: 900
                bgp: {bfd: true, routing_policy: to_firewall}
        # A static route on one switch.
        - name: backup_route
          primitives:
            - custom_routes: [{routing_zone: shop, network: 10.8.0.0/16, next_hop: 10.1.0.9}]
          switches: [leaf2]

      generic_systems:
        # A server with a link to each leaf of a pair.
        - name: esx1
          tags: [prod]
          links:
            - {switch: leaf2, port: xe-0/0/10, speed: 10G, lag: bond0}
            - {switch: leaf3, port: xe-0/0/10, speed: 10G, lag: bond0}
          lags:
            - {name: bond0, templates: [esx]}
        # A firewall that peers by BGP.
        - name: fw1
          external: true
          asn: 65100
          links:
            - switch: leaf2
              port: xe-0/0/47
              templates: [shop_firewall]
              addresses:
                - {routing_zone: shop, vlan_id: 900, switch: 10.255.1.0/31, system: 10.255.1.1/31}

      property_sets: [ntp]
      configlets:
        - name: ntp
          roles: [leaf]
          generators:
            - {style: junos, section: set_based_system, text: "set system ntp server {{ server }}"}
