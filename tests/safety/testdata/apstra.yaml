# Every secret key. Any other value may come from the environment too.
apstra:
  blueprints:
    - name: dc1
      routing_policies: [{name: edge, description: !env PRIVATE}]
      routing_zones: [{name: blue, vni: 20000}]
      virtual_networks: [{name: web, routing_zone: blue, vni: 10000, ipv4_subnet: 10.1.0.0/24}]
      connectivity_templates:
        - name: over-web
          primitives: [{network: {name: web, bgp: {password: SECRET}}}]
        - name: routed
          primitives:
            - ip_link:
                routing_zone: blue
                bgp: {password: SECRET}
                bgp_endpoints: [{ipv4_address: 10.255.0.9, asn: 65009, password: SECRET}]
                bgp_dynamic: [{ipv4_prefix: 10.255.0.0/24, password: SECRET}]
        - name: cluster
          primitives: [{bgp_endpoints: [{ipv4_address: 10.1.0.20, asn: 65020, password: SECRET}]}]
        - name: anyone
          primitives: [{bgp_dynamic: [{ipv4_prefix: 10.1.0.0/24, password: SECRET}]}]
      configlets:
        - name: snmp
          condition: role in ["leaf"]
          generators: [{style: eos, secret_text: SECRET, secret_negation_text: SECRET}]
