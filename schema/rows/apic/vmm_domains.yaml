domain:
  x-class: vmmDomP
  x-scope: domain
  x-stage: access
  properties:
    name: {$ref: own_name}
    access_mode: {enum: [read-only, read-write], default: read-write, x-attr: accessMode, description: "Whether APIC configures the virtual switch, or only watches it."}
    vlan_pool: {$ref: name, x-suffix-of: access_policies.vlan_pools, x-child: infraRsVlanNs, x-go: vlanPool, description: The VLANs for port groups.}
    allocation: {enum: [static, dynamic], default: dynamic, description: The pool's allocation mode. The default is the pool's own if the model defines it.}
    expected_state: {$ref: expected_state}
    security_domains:
      description: The security domains whose users may use this domain.
      items: {$ref: fabric_policies#security_domain, x-child: aaaDomainRef}
    credential_policies:
      description: Accounts on the hypervisor's manager.
      items:
        required: [name, username, password]
        x-class: vmmUsrAccP
        properties:
          name: {$ref: own_name}
          username: {x-attr: usr, description: The account.}
          password: {$ref: secret, x-attr: pwd, description: Its password.}

controller:
  required: [name, hostname_ip, datacenter]
  x-class: vmmCtrlrP
  x-set: {inventoryTrigSt: untriggered, port: "0"}
  properties:
    name: {$ref: own_name}
    hostname_ip: {$ref: fabric_policies#host, x-attr: hostOrIp}
    datacenter: {maxLength: 512, x-attr: rootContName, description: The data centre's name on that server.}
    statistics: {$ref: enabled, default: false, x-attr: statsMode, description: Collect the virtual machines' counters.}

vmware_vmm_domains:
  description: Distributed switches that APIC runs on vCenter.
  x-under: uni/vmmp-VMware
  items:
    $ref: domain
    required: [name, vlan_pool]
    x-module: aci_vmware_vmm_domain
    x-set: {mode: default}
    properties:
      delimiter: {enum: ["", "|", "~", "!", "@", "^", "+", "=", "_"], default: "", x-attr: delimiter, description: The character between the parts of a port group's name. It cannot change.}
      tag_collection: {$ref: yes_no, default: false, x-attr: enableTag, description: "Read vCenter's tags, for selectors to match."}
      vswitch: {$ref: vswitch}
      vcenters:
        description: The vCenter servers.
        items:
          $ref: controller
          x-set: {mode: default, scope: vm}
          properties:
            dvs_version: {pattern: '^(unmanaged|[0-9]+\.[0-9]+)$', x-hint: unmanaged or a version such as 7.0, default: unmanaged, x-attr: dvsVersion, description: The switch's version. unmanaged leaves it to vCenter.}
            credential_policy:
              $ref: name
              description: The account that APIC logs in with.
              x-suffix-of: fabric_policies.vmware_vmm_domains.credential_policies
              x-child: vmmRsAcc
              x-attr: tDn
              x-format: "uni/vmmp-VMware/dom-{domain}/usracc-{}"
            mgmt_epg: {$ref: fabric_policies#mgmt_epg, x-if: {mgmt_epg: [inb]}, x-child: vmmRsMgmtEPg}
      uplinks:
        description: Names for the switch's uplinks.
        x-key: [id]
        x-if: uplinks
        x-go: vmmUplinks
        items:
          required: [id, name]
          x-class: vmmUplinkP
          properties:
            id: {type: integer, minimum: 1, maximum: 32, x-attr: uplinkId, description: The uplink's number.}
            name: {x-attr: uplinkName, description: Its name on vCenter.}
      trunk_port_groups: {$ref: trunk_port_groups}

vswitch:
  description: The virtual switch's own side of its uplinks.
  x-class: vmmVSwitchPolicyCont
  x-always: true
  properties:
    cdp_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.cdp_policies, x-child: vmmRsVswitchOverrideCdpIfPol, x-attr: tDn, x-format: "uni/infra/cdpIfP-{}", description: The CDP policy.}
    lldp_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.lldp_policies, x-child: vmmRsVswitchOverrideLldpIfPol, x-attr: tDn, x-format: "uni/infra/lldpIfP-{}", description: The LLDP policy.}
    port_channel_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.port_channel_policies, x-child: vmmRsVswitchOverrideLacpPol, x-attr: tDn, x-format: "uni/infra/lacplagp-{}", description: The port channel policy.}
    mtu_policy: {$ref: name, x-suffix-of: fabric_policies.l2_mtu_policies, x-child: vmmRsVswitchOverrideMtuPol, x-attr: tDn, x-format: "uni/fabric/l2pol-{}", description: The MTU policy.}
    netflow_exporter_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.netflow_vmm_exporters, x-child: vmmRsVswitchExporterPol, x-attr: tDn, x-format: "uni/infra/vmmexporterpol-{}", description: The NetFlow exporter.}
    enhanced_lags:
      description: LACP groups on the switch.
      items:
        required: [name]
        x-class: lacpEnhancedLagPol
        properties:
          name: {$ref: own_name, maxLength: 16}
          mode: {enum: [active, passive], default: active, x-attr: mode, description: Whether the switch starts LACP.}
          num_links: {type: integer, minimum: 2, maximum: 8, default: 2, x-attr: numLinks, description: The uplinks in the group.}
          lb_mode:
            description: The fields that choose a link.
            default: src-dst-ip
            x-attr: lbmode
            enum: [dst-ip, dst-ip-l4port, dst-ip-vlan, dst-ip-l4port-vlan, dst-mac, dst-l4port, src-ip, src-ip-l4port, src-ip-vlan, src-ip-l4port-vlan,
              src-mac, src-l4port, src-dst-ip, src-dst-ip-l4port, src-dst-ip-vlan, src-dst-ip-l4port-vlan, src-dst-mac, src-dst-l4port, src-port-id, vlan]

trunk_port_groups:
  description: Port groups that pass many VLANs to a virtual machine.
  items:
    required: [name]
    x-class: vmmUsrAggr
    properties:
      name: {$ref: own_name}
      immediacy: {$ref: immediacy, default: lazy, x-attr: aggrImedcy, description: "Program the leaves at once, or when a machine attaches."}
      promiscuous_mode: {$ref: allowed, x-attr: promMode, description: Let a machine see others' frames.}
      mac_change: {$ref: allowed, x-attr: macChange, description: Let a machine change its MAC address.}
      forged_transmit: {$ref: allowed, x-attr: forgedTransmit, description: Let a machine send from other MAC addresses.}
      enhanced_lag_policy:
        $ref: name
        description: The LACP group that carries the trunk.
        x-suffix-of: fabric_policies.vmware_vmm_domains.vswitch.enhanced_lags
        x-child: vmmRsUsrAggrLagPolAtt
        x-attr: tDn
        x-format: "uni/vmmp-VMware/dom-{domain}/vswitchpolcont/enlacplagp-{}"
      vlan_ranges:
        description: The VLANs on the trunk.
        x-key: [from, to]
        items:
          required: [from, to]
          x-class: fvnsEncapBlk
          properties:
            from: {$ref: encap, x-attr: from, description: The first VLAN.}
            to: {$ref: encap, x-attr: to, description: The last VLAN.}
allowed: {type: boolean, default: false, x-map: {true: Enabled, false: Disabled}}

nutanix_vmm_domains:
  description: Virtual switches that APIC runs on Nutanix.
  x-under: uni/vmmp-Nutanix
  items:
    $ref: domain
    required: [name]
    x-module: aci_nutanix_vmm_domain
    x-set: {mode: nutanix_pc}
    x-with: {infraRsVlanNs: {}}
    properties:
      custom_vswitch_name: {default: "", x-attr: customSwitchName, description: "The virtual switch's name, if not the domain's."}
      controller_profile:
        $ref: controller
        description: Prism Central.
        required: [name, hostname_ip, datacenter, credentials]
        x-set: {mode: nutanix_pc, scope: nutanix}
        properties:
          aos_version: {pattern: '^(unknown|[0-9]+\.[0-9]+)$', x-hint: unknown or a version such as 6.5, default: unknown, x-attr: aosVersion, description: The cluster's AOS release.}
          credentials: {$ref: prism_account, x-child: vmmRsAcc}
          cluster_controller:
            description: Prism Element.
            required: [name, hostname_ip, cluster_name, credentials]
            x-class: vmmClusterCtrlrP
            properties:
              name: {$ref: own_name}
              hostname_ip: {$ref: fabric_policies#host, x-attr: hostOrIp}
              cluster_name: {x-attr: rootContName, description: The cluster's name on Prism.}
              port: {$ref: fabric_policies#server_port, default: 0}
              credentials: {$ref: prism_account, x-child: vmmRsClusterAcc}
      expected_state: {$ref: expected_state}
prism_account:
  $ref: name
  description: The credential policy that APIC logs in with.
  x-suffix-of: fabric_policies.nutanix_vmm_domains.credential_policies
  x-attr: tDn
  x-format: "uni/vmmp-Nutanix/dom-{domain}/usracc-{}"
