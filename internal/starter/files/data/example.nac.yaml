# An example to replace. Every YAML file in this folder is part of the model,
# under the top keys apic, sdwan and apstra. Give secrets as `!env NAME`.
apic:
  tenants:
    - name: example
      vrfs:
        - name: main
      bridge_domains:
        - name: web
          vrf: main
          subnets:
            - ip: 192.0.2.1/24
      application_profiles:
        - name: shop
          endpoint_groups:
            - name: web
              bridge_domain: web
