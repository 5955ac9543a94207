params:
  keep: [{from: shop/web, to: shop/db, port: tcp/5432}]
  never: [{from: tenant=shop, to: shop/db, port: tcp/22}, {from: shop/wbe, to: shop/db}]
before:
  apic:
    tenants:
      - name: shop
        vrfs: [{name: main}]
        bridge_domains: [{name: servers, vrf: main}]
        contracts: [{name: db, subjects: [{name: s, filters: [{filter: db}]}]}]
        application_profiles:
          - name: shop
            endpoint_groups:
              - {name: web, bridge_domain: servers, contracts: {consumers: [db]}}
              - {name: db, bridge_domain: servers, contracts: {providers: [db]}}
        filters: [{name: db, entries: [{name: db, destination_from_port: 5432}]}]
model:
  apic:
    tenants:
      - name: shop
        vrfs: [{name: main}]
        bridge_domains: [{name: servers, vrf: main}]
        contracts: [{name: db, subjects: [{name: s, filters: [{filter: db}]}]}]
        application_profiles:
          - name: shop
            endpoint_groups:
              - {name: web, bridge_domain: servers, contracts: {consumers: [db]}}
              - {name: db, bridge_domain: servers, contracts: {providers: [db]}}
        filters: [{name: db, entries: [{name: db, destination_from_port: 22}]}]
findings:
  - {severity: deny, message: would cut shop/web -> shop/db on tcp/5432}
  - {severity: deny, message: would open shop/web -> shop/db on tcp/22}
  - {severity: warn, message: shop/wbe picks no group}
