# Keys that no corpus case uses in a way that lets one edit show their effect.
apic:
  access_policies:
    dhcp_relay_policies:
      - name: R
        providers:
          - {ip: 192.0.2.1, type: epg, tenant: T, application_profile: A, endpoint_group: E, l3out: L, external_endpoint_group: X}
  fabric_policies:
    external_connectivity_policy: {unnamed: true}
  tenants:
    - name: T
      policies:
        dhcp_relay_policies:
          - name: R
            providers:
              - {ip: 192.0.2.1, type: epg, application_profile: A, endpoint_group: E, l3out: L, external_endpoint_group: X}
        set_rules:
          - {name: S, endpoint_security_group: {name: G, app: A, tenant: T}}
          - {name: U, endpoint_security_group: {name: G, application_profile: A}}
