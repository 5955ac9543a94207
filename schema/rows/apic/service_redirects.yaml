redirect_policies:
  description: Where policy-based redirect sends traffic.
  items:
    $ref: policy
    x-class: vnsSvcRedirectPol
    x-module: aci_redirect_policy
    properties:
      alias: {$ref: alias}
      type: {enum: [L3, L2, L1], default: L3, x-attr: destType, description: The layer at which the destinations work.}
      hashing: {enum: [sip-dip-prototype, sip, dip], default: sip-dip-prototype, x-attr: hashingAlgorithm, description: The fields that choose a destination.}
      anycast: {$ref: yes_no, default: false, x-attr: AnycastEnabled, description: The destination is a cluster with one address in several pods.}
      pod_aware: {$ref: yes_no, default: false, x-attr: programLocalPodOnly, description: Prefer destinations in the local pod.}
      resilient_hashing: {$ref: yes_no, default: false, x-attr: resilientHashEnabled, description: Move only the flows of a destination that fails.}
      rewrite_source_mac: {$ref: yes_no, x-attr: srcMacRewriteEnabled, description: Send redirected frames from the fabric's MAC address.}
      threshold: {$ref: yes_no, default: false, x-attr: thresholdEnable, description: Stop redirecting when too few destinations are up.}
      min_threshold: {$ref: percentage, x-attr: minThresholdPercent, description: The percentage of destinations below which redirect stops.}
      max_threshold: {$ref: percentage, x-attr: maxThresholdPercent, description: The percentage at which it starts again.}
      threshold_down_action: {enum: [permit, deny, bypass], default: permit, x-attr: thresholdDownAction, description: What happens to traffic while it is stopped.}
      ip_sla_policy: {$ref: tracking#probe, x-child: vnsRsIPSLAMonitoringPol}
      redirect_backup_policy:
        $ref: name
        x-suffix-of: tenants.services.redirect_backup_policies
        x-if: resilient_hashing
        x-child: vnsRsBackupPol
        x-attr: tDn
        x-format: "uni/tn-{tenant}/svcCont/backupPol-{}"
        description: The standby destinations. It needs resilient_hashing.
      l3_destinations:
        $ref: l3_destinations
        items:
          x-go: redirectDestination
          properties:
            name: {$ref: destination_name}
            pod: {$ref: pod, default: 1}
      l1l2_destinations:
        description: Transparent devices.
        items:
          required: [name, concrete_interface]
          x-class: vnsL1L2RedirectDest
          properties:
            name: {$ref: name, x-attr: destName, description: The name on APIC.}
            description: {$ref: description}
            mac: {$ref: mac, x-attr: mac, description: The MAC address that frames are sent to. APIC picks one if it is left out.}
            weight: {type: integer, minimum: 1, maximum: 10, x-attr: weight, description: The destination's share of the traffic.}
            pod: {$ref: pod}
            redirect_health_group: {$ref: health_group, x-child: vnsRsL1L2RedirectHealthGroup}
            concrete_interface:
              description: The interface that frames leave by.
              required: [l4l7_device, concrete_device, interface]
              x-class: vnsRsToCIf
              x-set: {tDn: "uni/tn-{tenant}/lDevVip-{l4l7_device}/cDev-{concrete_device}/cIf-[{interface}]"}
              properties:
                l4l7_device: {$ref: services#device_name}
                concrete_device: {$ref: services#concrete_device}
                interface: {$ref: services#concrete_interface}
      expected_state: {$ref: expected_state}

redirect_backup_policies:
  description: Standby destinations for redirect policies.
  items:
    $ref: policy
    x-class: vnsBackupPol
    x-module: aci_redirect_backup_policy
    properties:
      l3_destinations:
        $ref: l3_destinations
        items:
          properties:
            destination_name: {$ref: destination_name}
      expected_state: {$ref: expected_state}

redirect_health_groups:
  description: Destinations that go down together, such as the two sides of a firewall.
  items:
    $ref: policy
    x-class: vnsRedirectHealthGroup
    x-module: aci_redirect_health_group

service_epg_policies:
  description: Settings of the EPGs that APIC makes for a device's interfaces.
  items:
    $ref: policy
    x-class: vnsSvcEPgPol
    x-module: aci_service_epg_policy
    properties:
      preferred_group: {type: boolean, default: false, x-attr: prefGrMemb, x-flag: include, x-else: exclude, description: Reach other preferred groups without contracts.}

l3_destinations:
  description: Routed devices.
  x-key: [ip]
  items:
    required: [ip]
    x-class: vnsRedirectDest
    properties:
      ip: {$ref: ip, x-attr: ip, description: The device's address.}
      ip_2: {$ref: ip, default: 0.0.0.0, x-attr: ip2, description: A second address of the device.}
      mac: {$ref: mac, default: "00:00:00:00:00:00", x-attr: mac, description: The device's MAC address. With all zeros an IP SLA probe finds it.}
      description: {$ref: description}
      redirect_health_group: {$ref: health_group, x-child: vnsRsRedirectHealthGroup}

policy: {$ref: routing_policies#policy, x-under: "uni/tn-{tenant}/svcCont"}
destination_name: {$ref: alias, x-attr: destName, description: A name for the GUI to show.}
health_group: {$ref: name, x-suffix-of: tenants.services.redirect_health_groups, x-attr: tDn, x-format: "uni/tn-{tenant}/svcCont/redirectHealthGroup-{}", description: The health group.}
percentage: {type: integer, minimum: 0, maximum: 100, default: 0}
pod: {$ref: pod_id, x-attr: podId, description: The device's pod.}
