model:
  apic:
    tenants:
      - name: prod
        vrfs: [{name: main}, {name: backup}]
        bridge_domains:
          - {name: web, vrf: main, subnets: [{ip: 10.0.0.1/23}]}
          - {name: copy, vrf: backup, subnets: [{ip: 10.0.1.1/24}]}
        l3outs:
          - {name: wan, vrf: main, domain: routers, nodes: [{node_id: 101, router_id: 192.0.2.1, interfaces: [{port: 1, ip: 10.0.1.1/24}]}]}
findings:
  - severity: deny
    message: overlaps 10.0.0.1/23 on bridge domain prod/web
