endpoint_groups:
  description: EPGs, whose endpoints join by port and VLAN.
  items:
    $ref: group
    x-module: aci_endpoint_group
    properties:
      ndo_managed: {$ref: ndo_managed, x-also: [{x-if: ndo_managed, x-with: {fvRsBd: {annotation: "{ndo_managed}"}}}]}
      proxy_arp: {type: boolean, default: false, x-attr: fwdCtrl, x-flag: proxy-arp, description: Answer ARP for isolated members.}
      data_plane_policing_policy: {$ref: name, x-suffix-of: tenants.policies.data_plane_policing_policies, x-child: fvRsDppPol, x-attr: tnQosDppPolName, description: The policer of the group's traffic.}
      static_ports: {$include: static_bindings#static_ports}
      static_leafs: {$include: static_bindings#static_leafs}
      static_aaeps: {$include: static_bindings#static_aaeps}
      static_endpoints: {$include: static_bindings#static_endpoints}
      vmware_vmm_domains: {$include: virtual_bindings#vmware_vmm_domains}
      nutanix_vmm_domains: {$include: virtual_bindings#nutanix_vmm_domains}
      l4l7_virtual_ips:
        description: Addresses that a load balancer's servers answer for directly.
        x-key: [ip]
        items:
          required: [ip]
          x-class: fvVip
          properties:
            ip: {$ref: ip_or_prefix, x-attr: addr, description: The virtual address.}
            description: {$ref: description}

# What an EPG and a microsegment have in common.
group:
  required: [name]
  x-class: fvAEPg
  properties:
    name: {$ref: own_name}
    alias: {$ref: alias}
    description: {$ref: description}
    bridge_domain: {$ref: name, default: "", x-suffix-of: tenants.bridge_domains, x-child: fvRsBd, x-attr: tnFvBDName, description: The bridge domain.}
    flood_in_encap: {$ref: enabled, default: false, x-attr: floodOnEncap, description: "Flood within the VLAN, not the whole bridge domain."}
    intra_epg_isolation: {type: boolean, default: false, x-attr: pcEnfPref, x-flag: enforced, x-else: unenforced, description: Keep members from reaching each other.}
    preferred_group: {type: boolean, default: false, x-attr: prefGrMemb, x-flag: include, x-else: exclude, description: Reach other preferred groups without contracts.}
    qos_class: {$ref: qos_class}
    custom_qos_policy: {$ref: name, x-suffix-of: tenants.policies.qos, x-child: fvRsCustQosPol, x-attr: tnQosCustomPolName, description: The policy that classifies by DSCP and CoS.}
    trust_control_policy: {$ref: name, x-suffix-of: tenants.policies.trust_control_policies, x-child: fvRsTrustCtrl, x-attr: tnFhsTrustCtrlPolName, description: What first-hop security trusts the members to send.}
    monitoring_policy: {$ref: tenant_monitoring_policy, x-child: fvRsAEPgMonPol}
    expected_state: {$ref: expected_state}
    physical_domains:
      description: The domains whose VLANs and ports the group may use.
      items: {$ref: name, x-suffix-of: access_policies.physical_domains, x-child: fvRsDomAtt, x-attr: tDn, x-format: "uni/phys-{}"}
      x-go: physicalDomains
    physical_domain_resolution_immediacy: {enum: [immediate, lazy, pre-provision], description: The resolution immediacy of each domain in physical_domains. APIC's default is lazy.}
    subnets: {$include: subnets#group_subnets}
    contracts:
      $ref: contracts
      properties:
        intra_epgs: {items: {$ref: contract_name, x-child: fvRsIntraEpg}, description: Contracts between the group's own members.}
        masters:
          description: EPGs whose contracts this one inherits.
          x-key: [application_profile, endpoint_group]
          items:
            required: [endpoint_group]
            x-class: fvRsSecInherited
            x-go: contractMaster
            properties:
              application_profile: {$ref: application_profiles#other_profile}
              endpoint_group: {$ref: name, description: The EPG or microsegment.}
    tags: {items: {$ref: name, x-child: tagInst, x-attr: name}, description: Words to search by.}
    tag_annotations:
      description: Keys and values for other tools to read.
      x-key: [key]
      items:
        required: [key, value]
        x-class: tagAnnotation
        properties:
          key: {minLength: 1, maxLength: 64, x-attr: key, description: The annotation's key.}
          value: {minLength: 1, maxLength: 2048, x-attr: value, description: The annotation's value.}
    l4l7_address_pools:
      description: Addresses that service devices may take.
      items:
        required: [name, gateway_address]
        x-class: vnsAddrInst
        properties:
          name: {$ref: name, x-attr: name, description: The name on APIC.}
          gateway_address: {$ref: ip_or_prefix, x-attr: addr, description: The gateway's address and prefix length.}
          from: {$ref: ip, x-if: to, x-child: fvnsUcastAddrBlk, x-attr: from, x-set: {to: "{to}"}, description: The first address.}
          to: {$ref: ip, description: The last address.}
