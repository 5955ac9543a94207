global_settings:
  description: Checks and learning rules for the whole fabric.
  x-under: uni/infra
  x-class: infraSetPol
  x-always: true
  x-module: aci_fabric_wide_settings
  properties:
    domain_validation: {$ref: yes_no, default: true, x-attr: domainValidation, description: Deploy a static port only if its EPG has a domain. APIC cannot turn this off again.}
    enforce_subnet_check: {$ref: yes_no, default: true, x-attr: enforceSubnetCheck, description: Learn only addresses that lie in a subnet of the VRF.}
    opflex_authentication: {$ref: yes_no, default: false, x-attr: opflexpAuthenticateClients, description: Ask OpFlex clients for a certificate.}
    disable_remote_endpoint_learn: {$ref: yes_no, default: false, x-attr: unicastXrEpLearnDisable, description: Stop border leaves from learning remote IP addresses.}
    overlapping_vlan_validation: {$ref: yes_no, default: true, x-attr: validateOverlappingVlans, description: Refuse domains with overlapping VLAN pools on one EPG.}
    remote_leaf_direct: {$ref: yes_no, default: true, x-attr: enableRemoteLeafDirect, description: Let remote leaves forward to each other without a spine.}
    reallocate_gipo: {$ref: yes_no, default: false, x-attr: reallocateGipo, description: Move local bridge domains off the multicast groups that stretched ones need.}

ep_loop_protection:
  description: What happens when an endpoint keeps moving between the same two ports.
  x-under: uni/infra
  x-class: epLoopProtectP
  x-always: true
  x-module: aci_endpoint_loop_protection
  properties:
    admin_state: {$ref: enabled, default: false, x-attr: adminSt, description: Detect loops.}
    detection_interval: {type: integer, minimum: 30, maximum: 300, default: 60, x-attr: loopDetectIntvl, description: The seconds over which moves are counted.}
    detection_multiplier: {type: integer, minimum: 1, maximum: 255, default: 4, x-attr: loopDetectMult, description: The moves that make a loop.}
    action: {enum: [bd-learn-disable, port-disable], x-attr: action, description: The only action to take. It overrides bd_learn_disable and port_disable.}
    bd_learn_disable: {type: boolean, default: true, x-unless: action, x-attr: action, x-flag: bd-learn-disable, description: Stop learning in the bridge domain.}
    port_disable: {type: boolean, default: false, x-unless: action, x-attr: action, x-flag: port-disable, description: Shut the port.}

rogue_ep_control:
  description: Pins an endpoint that moves too often to its last port.
  x-under: uni/infra
  x-class: epControlP
  x-always: true
  x-module: aci_rogue_endpoint_control
  properties:
    admin_state: {$ref: enabled, default: true, x-attr: adminSt, description: Detect rogue endpoints.}
    hold_interval: {type: integer, minimum: 300, maximum: 3600, default: 1800, x-attr: holdIntvl, description: The seconds for which one stays pinned.}
    detection_interval: {type: integer, minimum: 30, maximum: 3600, default: 30, x-attr: rogueEpDetectIntvl, description: The seconds over which moves are counted.}
    detection_multiplier: {type: integer, minimum: 2, maximum: 65535, default: 10, x-attr: rogueEpDetectMult, description: The moves that make an endpoint rogue.}

ip_aging: {$ref: enabled, default: true, x-under: uni/infra, x-child: epIpAgingP, x-attr: adminSt, x-module: aci_ip_aging, description: Age each IP address of an endpoint on its own.}

err_disabled_recovery:
  description: Which error-disabled ports come back by themselves.
  x-under: uni/infra
  x-class: edrErrDisRecoverPol
  x-always: true
  x-module: aci_error_disabled_recovery
  x-set: {name: default}
  properties:
    interval: {type: integer, minimum: 30, maximum: 65535, default: 300, x-attr: errDisRecovIntvl, description: The seconds before a port is tried again.}
    mcp_loop: {$ref: recovery, x-child: edrEventP=event-mcp-loop, description: Recover ports that MCP shut.}
    ep_move: {$ref: recovery, x-child: edrEventP=event-ep-move, description: Recover ports that loop protection shut.}
    bpdu_guard: {$ref: recovery, x-child: edrEventP=event-bpduguard, description: Recover ports that BPDU guard shut.}
recovery: {$ref: yes_no, default: false, x-attr: recover}

port_tracking:
  description: Shuts a leaf's front ports when it loses its uplinks.
  x-under: uni/infra
  x-class: infraPortTrackPol
  x-always: true
  x-module: aci_port_tracking
  properties:
    admin_state: {$ref: on_off, default: true, x-attr: adminSt, description: Track uplinks.}
    delay: {type: integer, minimum: 1, maximum: 300, default: 120, x-attr: delay, description: The seconds before front ports come back.}
    min_links: {type: integer, minimum: 0, maximum: 48, default: 0, x-attr: minlinks, description: Shut front ports when this many uplinks or fewer are left.}
    include_apic: {$ref: yes_no, x-attr: includeApicPorts, x-go: unlessNetascodeDefault, description: Shut the ports that face an APIC too.}

coop_group_policy: {enum: [compatible, strict], default: strict, x-child: coopPol, x-attr: type, x-module: aci_coop_policy, description: Whether spines accept COOP messages that are not authenticated.}
use_infra_gipo: {$ref: enabled, default: false, x-under: uni/infra, x-child: fmcastSystemGIPoPol, x-attr: useConfiguredSystemGIPo, x-module: aci_system_global_gipo, description: Use the infra multicast group in place of 239.255.255.240 between pods.}
fabric_isis_redistribute_metric: {type: integer, minimum: 1, maximum: 63, default: 60, x-child: isisDomPol, x-attr: redistribMetric, x-module: aci_fabric_isis_policy, description: The IS-IS metric of routes from other pods.}
fabric_isis_bfd: {$ref: enabled, default: true, x-child: l3IfPol, x-attr: bfdIsis, x-module: aci_fabric_isis_bfd, description: Run BFD between leaves and spines.}

mtu: {type: integer, minimum: 576, maximum: 9216, default: 9000}
l2_port_mtu: {$ref: mtu, x-child: l2InstPol=default, x-attr: fabricMtu, x-module: aci_fabric_l2_mtu, x-go: unlessNetascodeDefault, description: The MTU of front ports.}
l2_mtu_policies:
  description: MTUs for virtual switches.
  items:
    required: [name]
    x-class: l2InstPol
    x-module: aci_l2_mtu_policy
    properties:
      name: {$ref: own_name}
      port_mtu_size: {$ref: mtu, x-attr: fabricMtu, description: The MTU in bytes.}

control_plane_mtu:
  description: The size of packets that nodes send themselves. Nothing here is managed unless mtu is given.
  x-if: mtu
  x-under: uni/infra
  x-class: infraCPMtuPol
  x-module: aci_control_plane_mtu
  properties:
    mtu: {type: integer, minimum: 576, maximum: 9216, x-attr: CPMtu, description: The MTU in bytes.}
    apic_mtu_apply: {type: boolean, x-attr: APICMtuApply, x-map: {true: "yes", false: (none)}, description: Use it on the APICs too.}
