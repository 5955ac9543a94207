vlan_pools:
  description: The VLANs that domains may use.
  items:
    required: [name]
    x-class: fvnsVlanInstP
    x-module: aci_vlan_pool
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      allocation: {$ref: allocation, x-attr: allocMode, description: "Whether people choose the VLANs, or APIC does. Changing it makes another pool."}
      ranges:
        $ref: vlan_ranges
        items:
          properties:
            description: {$ref: description}
            allocation: {enum: [inherit, static, dynamic], default: inherit, x-attr: allocMode, description: Who chooses the VLANs of this range.}
            role: {enum: [external, internal], default: external, x-attr: role, description: "Whether the VLANs go on the wire, or stay inside a virtual switch."}
      expected_state: {$ref: expected_state}

physical_domains:
  description: The VLANs that EPGs may use on bare ports.
  items: {$ref: domain, required: [name, vlan_pool], x-class: physDomP, x-module: aci_physical_domain}

routed_domains:
  description: The VLANs that L3Outs may use.
  items: {$ref: domain, x-class: l3extDomP, x-module: aci_routed_domain}

aaeps:
  description: Attachable access entity profiles, which say what domains a set of ports may carry.
  items:
    required: [name]
    x-class: infraAttEntityP
    x-module: aci_aaep
    x-managed: managed
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      managed: {type: boolean, default: true, description: "If false, the profile must exist and only its endpoint_groups are managed."}
      physical_domains: {items: {$ref: attached, x-suffix-of: access_policies.physical_domains, x-format: "uni/phys-{}"}, description: Physical domains.}
      routed_domains: {items: {$ref: attached, x-suffix-of: access_policies.routed_domains, x-format: "uni/l3dom-{}"}, description: Routed domains.}
      vmware_vmm_domains: {items: {$ref: attached, x-suffix-of: fabric_policies.vmware_vmm_domains, x-format: "uni/vmmp-VMware/dom-{}"}, description: VMware domains.}
      nutanix_vmm_domains: {items: {$ref: attached, x-suffix-of: fabric_policies.nutanix_vmm_domains, x-format: "uni/vmmp-Nutanix/dom-{}"}, description: Nutanix domains.}
      infra_vlan:
        type: boolean
        default: false
        description: Carry the VLAN that access_policies.infra_vlan gives.
        x-if: [infra_vlan, apic.access_policies.infra_vlan]
        x-unless: {apic.access_policies.infra_vlan: [0]}
        x-with:
          infraProvAcc: {name: provacc}
          infraProvAcc/dhcpInfraProvP: {mode: controller}
          infraProvAcc/infraRsFuncToEpg: {tDn: uni/tn-infra/ap-access/epg-default, encap: "vlan-{apic.access_policies.infra_vlan}", primaryEncap: unknown, mode: regular, instrImedcy: lazy}
      endpoint_groups:
        description: EPGs that all of the profile's ports carry.
        x-key: [tenant, application_profile, endpoint_group]
        x-go: boundGroups
        items:
          $ref: static_bindings#binding
          required: [tenant, application_profile, endpoint_group]
          x-class: infraGeneric=default/infraRsFuncToEpg
          x-set: {tDn: "uni/tn-{tenant}/ap-{application_profile}/epg-{endpoint_group}", encap: unknown, primaryEncap: unknown}
          properties:
            tenant: {$ref: name, description: The EPG's tenant.}
            application_profile: {$ref: name, x-suffix-of: tenants.application_profiles, description: The EPG's application profile.}
            endpoint_group: {$ref: name, x-suffix-of: tenants.application_profiles.endpoint_groups, description: The EPG.}
            vlan: {$ref: encap, x-unless: primary_vlan}
            primary_vlan: {$ref: static_bindings#primary_vlan}
            secondary_vlan: {$ref: encap, x-if: primary_vlan, description: The secondary VLAN that goes with primary_vlan.}
      expected_state: {$ref: expected_state}

domain:
  x-under: uni
  required: [name]
  properties:
    name: {$ref: own_name}
    vlan_pool: {$ref: name, x-if: vlan_pool, x-suffix-of: access_policies.vlan_pools, x-child: infraRsVlanNs, x-go: vlanPool, description: The VLAN pool.}
    allocation: {$ref: allocation, description: The pool's allocation. It counts only if the model does not define the pool.}
    security_domains:
      description: The security domains whose users may use this one.
      items: {$ref: name, x-child: aaaDomainRef, x-attr: name, x-target: {aaaDomain: "uni/userext/domain-{}"}}

vlan_ranges:
  description: Ranges of VLANs.
  x-key: [from]
  items:
    required: [from]
    x-class: fvnsEncapBlk
    properties:
      from: {$ref: encap, x-attr: [from, to], description: The first VLAN.}
      to: {$ref: encap, x-attr: to, description: The last VLAN. The default is the first.}

allocation: {enum: [static, dynamic], default: static}
attached: {$ref: name, x-child: infraRsDomP, x-attr: tDn}
