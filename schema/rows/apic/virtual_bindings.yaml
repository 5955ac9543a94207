vmware_vmm_domains:
  description: VMware domains in which the EPG becomes a port group.
  items:
    $ref: vmware_domain
    x-set: {encap: unknown, primaryEncap: unknown, encapMode: auto}
    properties:
      vlan: {$ref: encap, x-unless: primary_vlan, description: A fixed VLAN in place of one from the domain's pool.}
      primary_vlan: {$ref: static_bindings#primary_vlan}
      secondary_vlan: {$ref: encap, x-if: primary_vlan, description: The secondary VLAN that goes with primary_vlan.}
      resolution_immediacy: {enum: [immediate, lazy, pre-provision], default: pre-provision, x-attr: resImedcy, description: "Send policy to a leaf when a host attaches, when a VM does, or beforehand."}
      u_segmentation: {type: boolean, default: false, x-attr: classPref, x-flag: useg, x-else: encap, description: Let microsegments take endpoints from this EPG.}
      delimiter: {maxLength: 1, default: "", x-attr: delimiter, description: The character between the parts of the port group's name.}
      custom_epg_name: {$ref: custom_name}
      allow_promiscuous: {$ref: security, x-attr: allowPromiscuous, description: Whether a VM may see other VMs' frames.}
      forged_transmits: {$ref: security, x-attr: forgedTransmits, description: Whether a VM may send from another MAC address.}
      mac_changes: {$ref: security, x-attr: macChanges, description: Whether a VM may change its MAC address.}
      skip_security_settings: {type: boolean, x-go: skipSecurity, description: "Send no allow_promiscuous, forged_transmits or mac_changes, as for a binding that was made without them."}

nutanix_vmm_domains:
  description: Nutanix domains in which the EPG becomes a subnet.
  items:
    required: [name]
    x-class: fvRsDomAtt
    x-set: {encap: unknown, encapMode: auto, resImedcy: pre-provision, ipamEnabled: "no"}
    properties:
      name: {$ref: name, x-suffix-of: fabric_policies.nutanix_vmm_domains, x-attr: tDn, x-format: "uni/vmmp-Nutanix/dom-{}", description: The domain.}
      vlan: {$ref: encap, description: A fixed VLAN in place of one from the domain's pool.}
      deployment_immediacy: {$ref: static_bindings#deployment_immediacy}
      custom_epg_name: {$ref: custom_name}
      ipam:
        description: Let Nutanix hand out addresses.
        properties:
          gateway_address:
            $ref: ip_or_prefix
            default: 0.0.0.0
            x-attr: ipamGateway
            x-also: [{x-unless: {gateway_address: [0.0.0.0]}, x-set: {ipamEnabled: "yes"}}]
            description: The gateway's address and prefix length. Giving it turns address management on.
          dhcp_server_address_override: {$ref: ip_or_prefix, default: 0.0.0.0, x-attr: ipamDhcpOverride, description: The address that the DHCP server answers from.}
          dhcp_address_pool: {$ref: name, x-child: fvAEPgAddrMgmtPoolAtt/fvRsAddrMgmtPool, x-attr: tDn, x-format: "uni/tn-{tenant}/ipampool-{}", description: The tenant's pool of addresses.}

vmware_domain:
  required: [name]
  x-class: fvRsDomAtt
  x-set: {switchingMode: native}
  properties:
    name: {$ref: name, x-suffix-of: fabric_policies.vmware_vmm_domains, x-attr: tDn, x-format: "uni/vmmp-VMware/dom-{}", description: The domain.}
    deployment_immediacy: {$ref: static_bindings#deployment_immediacy}
    netflow: {$ref: enabled, default: false, x-attr: netflowPref, description: Export the port group's flows.}
    port_binding:
      enum: [default, dynamic, ephemeral, static]
      default: default
      x-attr: bindingType
      x-map: {default: none, dynamic: dynamicBinding, static: staticBinding}
      description: When vCenter gives a VM its port.
    elag:
      $ref: name
      x-suffix-of: fabric_policies.vmware_vmm_domains.vswitch.enhanced_lags
      x-with: {fvAEPgLagPolAtt/fvRsVmmVSwitchEnhancedLagPol: {tDn: "uni/vmmp-VMware/dom-{name}/vswitchpolcont/enlacplagp-{elag}"}}
      description: The domain's enhanced LAG that carries the port group.
    active_uplinks_order: {$ref: uplinks, x-if: active_uplinks_order, description: "The uplinks in use, in order, such as 1,2."}
    standby_uplinks: {$ref: uplinks, x-if: standby_uplinks, description: "The uplinks held in reserve, such as 3,4."}

uplinks: {default: "", x-with: {fvUplinkOrderCont: {active: "{active_uplinks_order}", standby: "{standby_uplinks}"}}}
security: {enum: [accept, reject], default: reject, x-unless: skip_security_settings, x-child: vmmSecP}
custom_name: {maxLength: 80, default: "", x-attr: customEpgName, description: The name in the VM manager.}
