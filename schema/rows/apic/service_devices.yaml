l4l7_devices:
  description: Service devices. Each is a cluster of appliances.
  items:
    required: [name]
    x-class: vnsLDevVip
    x-scope: l4l7_device
    x-module: aci_l4l7_device
    x-set: {mode: legacy-Mode, packageModel: ""}
    x-renamed: {description: "a YAML comment, since APIC has no description for a device"}
    properties:
      name: {$ref: own_name}
      alias: {$ref: alias}
      type: {enum: [PHYSICAL, VIRTUAL, CLOUD], default: PHYSICAL, x-attr: devtype, description: What the appliances are.}
      service_type: {enum: [FW, ADC, OTHERS, COPY, NATIVELB], default: FW, x-attr: svcType, description: The service that they provide.}
      function: {enum: [GoTo, GoThrough, L1, L2, None], default: GoTo, x-attr: funcType, description: Whether they route (GoTo) or are transparent.}
      context_aware: {enum: [single-Context, multi-Context], default: single-Context, x-attr: contextAware, description: Whether tenants can share the device.}
      copy_device: {$ref: yes_no, default: false, x-attr: isCopy, description: The device gets a copy of the traffic.}
      managed: {$ref: yes_no, default: false, x-attr: managed, description: APIC configures the appliances through a device package.}
      promiscuous_mode: {$ref: yes_no, default: false, x-attr: promMode, description: Make the port groups promiscuous.}
      trunking: {$ref: yes_no, default: false, x-attr: trunking, description: Use trunk port groups.}
      active_active: {type: boolean, default: false, x-attr: activeActive, x-map: {true: "yes", false: (none)}, description: All appliances of a layer 1 or 2 device carry traffic.}
      physical_domain: {$ref: name, x-suffix-of: access_policies.physical_domains, x-if: {type: [PHYSICAL]}, x-child: vnsRsALDevToPhysDomP, x-attr: tDn, x-format: "uni/phys-{}", description: The domain of a physical device.}
      vmware_vmm_domain: {$ref: name, x-suffix-of: fabric_policies.vmware_vmm_domains, x-if: {type: [VIRTUAL]}, x-child: vnsRsALDevToDomP, x-attr: tDn, x-format: "uni/vmmp-VMware/dom-{}", description: The domain of a virtual device.}
      expected_state: {$ref: expected_state}
      concrete_devices:
        description: The appliances.
        items:
          required: [name]
          x-class: vnsCDev
          x-set: {cloneCount: "0", devCtxLbl: "", host: "", isCloneOperation: "no", isTemplate: "no"}
          properties:
            name: {$ref: own_name}
            alias: {$ref: alias}
            description: {x-info: true, description: Free text that is not sent.}
            vcenter_name: {$ref: vmware_name, x-attr: vcenterName, description: The vCenter of a virtual appliance.}
            vm_name: {$ref: vmware_name, x-attr: vmName, description: Its virtual machine.}
            interfaces:
              description: The appliance's interfaces.
              items:
                $ref: leaf_path
                required: [name]
                x-class: vnsCIf
                x-go: applianceInterface
                properties:
                  name: {$ref: services#interface_name, x-suffix: true, x-attr: name, description: The name on APIC.}
                  alias: {$ref: alias}
                  fex_id: {$ref: fex_id, description: The FEX of a port. A channel does not use it.}
                  vnic_name: {$ref: vmware_name, x-attr: vnicName, description: The network adapter of a virtual appliance.}
                  vlan: {$ref: encap, x-if: active_active, description: The VLAN in an active-active device.}
      logical_interfaces:
        description: The cluster's interfaces, which service graphs connect to.
        items:
          required: [name]
          x-class: vnsLIf
          x-set: {encap: unknown}
          properties:
            name: {$ref: own_name}
            alias: {$ref: alias}
            vlan: {$ref: encap}
            concrete_interfaces:
              description: The interface of each appliance.
              x-key: [device, interface_name]
              items:
                required: [device, interface_name]
                x-class: vnsRsCIfAttN
                x-set: {tDn: "uni/tn-{tenant}/lDevVip-{l4l7_device}/cDev-{device}/cIf-[{interface_name}]"}
                properties:
                  name_suffix: {$ref: name_suffix, description: Has no effect. References take the suffix of the appliances' interfaces.}
                  device: {$ref: services#concrete_device}
                  interface_name: {$ref: services#concrete_interface}

imported_l4l7_devices:
  description: Other tenants' devices that this tenant uses.
  x-key: [tenant, name]
  items:
    required: [tenant, name]
    x-class: vnsLDevIf
    x-module: aci_imported_l4l7_device
    x-set: {ldev: "uni/tn-{tenant}/lDevVip-{name}"}
    properties:
      tenant: {$ref: name, description: The tenant that has the device.}
      name: {$ref: services#device_name}
      description: {$ref: description, x-attr: description}

vmware_name: {maxLength: 512, default: ""}
