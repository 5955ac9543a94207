switch_policies:
  description: Policies for whole switches.
  properties:
    vpc_policies:
      description: Timers of vPC pairs.
      x-under: uni/fabric
      x-stage: fabric
      items:
        required: [name]
        x-class: vpcInstPol
        x-module: aci_vpc_policy
        properties:
          name: {$ref: own_name}
          peer_dead_interval: {type: integer, minimum: 5, maximum: 600, default: 200, x-attr: deadIntvl, description: Seconds of silence before the peer counts as dead.}
          delay_restore_timer: {type: integer, minimum: 120, maximum: 600, x-attr: delayRestoreTmr, description: Seconds that a restarted leaf keeps its vPCs down.}
    forwarding_scale_policies:
      description: How a leaf shares out its tables. A change needs a reload.
      items:
        required: [name]
        x-class: topoctrlFwdScaleProfilePol
        x-module: aci_forwarding_scale_policy
        properties:
          name: {$ref: own_name}
          profile: {enum: [dual-stack, ipv4, high-dual-stack, high-lpm, high-policy, high-ipv4-ep, mcast-heavy, max-lpm], default: dual-stack, x-attr: profType, description: What gets most room.}
    mst_policies:
      description: "The MST regions of attached switches, so that their topology changes flush the right VLANs."
      x-under: uni/infra/mstpInstPol-default
      items:
        required: [name, region, revision]
        x-class: stpMstRegionPol
        x-module: aci_mst_policy
        properties:
          name: {$ref: own_name}
          region: {$ref: name, x-attr: regName, description: The region's name.}
          revision: {type: integer, minimum: 0, maximum: 65535, x-attr: rev, description: The region's revision.}
          instances:
            description: The region's spanning trees.
            items:
              required: [name, id]
              x-class: stpMstDomPol
              properties:
                name: {$ref: name, x-attr: name, description: The name on APIC.}
                id: {type: integer, minimum: 1, maximum: 4096, x-attr: id, description: The instance's number.}
                vlan_ranges: {$ref: access_domains#vlan_ranges, items: {x-set: {allocMode: inherit, role: external}}}
    bfd_ipv4_policies: {items: {$ref: bfd, x-class: bfdIpv4InstPol}, description: A switch's BFD timers for IPv4.}
    bfd_ipv6_policies: {items: {$ref: bfd, x-class: bfdIpv6InstPol}, description: A switch's BFD timers for IPv6.}

leaf_switch_policy_groups:
  description: Sets of policies for leaves.
  items:
    $ref: switch_group
    x-class: infraAccNodePGrp
    x-module: aci_access_leaf_switch_policy_group
    properties:
      bfd_ipv4_policy: {x-child: infraRsBfdIpv4InstPol}
      bfd_ipv6_policy: {x-child: infraRsBfdIpv6InstPol}
      cdp_policy: {x-child: infraRsLeafPGrpToCdpIfPol}
      lldp_policy: {x-child: infraRsLeafPGrpToLldpIfPol}
      forwarding_scale_policy:
        $ref: name
        x-suffix-of: access_policies.switch_policies.forwarding_scale_policies
        x-child: infraRsTopoctrlFwdScaleProfPol
        x-attr: tnTopoctrlFwdScaleProfilePolName
        description: The forwarding scale policy.

spine_switch_policy_groups:
  description: Sets of policies for spines.
  items:
    $ref: switch_group
    x-class: infraSpineAccNodePGrp
    x-module: aci_access_spine_switch_policy_group
    properties:
      bfd_ipv4_policy: {x-child: infraRsSpineBfdIpv4InstPol}
      bfd_ipv6_policy: {x-child: infraRsSpineBfdIpv6InstPol}
      cdp_policy: {x-child: infraRsSpinePGrpToCdpIfPol}
      lldp_policy: {x-child: infraRsSpinePGrpToLldpIfPol}

switch_group:
  required: [name]
  x-under: uni/infra/funcprof
  properties:
    name: {$ref: own_name}
    bfd_ipv4_policy: {$ref: name, x-suffix-of: access_policies.switch_policies.bfd_ipv4_policies, x-attr: tnBfdIpv4InstPolName, description: The BFD timers for IPv4.}
    bfd_ipv6_policy: {$ref: name, x-suffix-of: access_policies.switch_policies.bfd_ipv6_policies, x-attr: tnBfdIpv6InstPolName, description: The BFD timers for IPv6.}
    cdp_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.cdp_policies, x-attr: tnCdpIfPolName, description: CDP on the management port.}
    lldp_policy: {$ref: name, x-suffix-of: access_policies.interface_policies.lldp_policies, x-attr: tnLldpIfPolName, description: LLDP on the management port.}

bfd:
  required: [name]
  x-module: aci_bfd_policy
  properties:
    name: {$ref: own_name}
    description: {$ref: description}
    detection_multiplier: {type: integer, minimum: 1, maximum: 50, default: 3, x-attr: detectMult, description: Lost packets before a session is down.}
    min_transmit_interval: {type: integer, minimum: 50, maximum: 999, default: 50, x-attr: minTxIntvl, description: The fewest milliseconds between packets sent.}
    min_receive_interval: {type: integer, minimum: 50, maximum: 999, default: 50, x-attr: minRxIntvl, description: The fewest milliseconds between packets received.}
    slow_timer_interval: {type: integer, minimum: 1000, maximum: 30000, default: 2000, x-attr: slowIntvl, description: Milliseconds between control packets while echo runs.}
    startup_timer_interval: {type: integer, minimum: 0, maximum: 60, x-attr: startupIntvl, description: Seconds to wait before starting a session.}
    echo_receive_interval: {type: integer, minimum: 0, maximum: 999, default: 50, x-attr: echoRxIntvl, description: The fewest milliseconds between echo packets.}
    echo_frame_source_address: {$ref: ip_or_prefix, default: 0.0.0.0, x-attr: echoSrcAddr, description: The source address of echo packets.}
