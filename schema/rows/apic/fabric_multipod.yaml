external_connectivity_policy:
  description: How the fabric peers with other pods and sites. Nothing here is managed unless name or unnamed is given.
  x-go: connectivityPolicy
  x-under: uni/tn-infra
  x-class: fvFabricExtConnP
  x-module: aci_external_connectivity_policy
  properties:
    name: {$ref: own_name}
    unnamed: {type: boolean, description: "Manage a policy that has no name, as the GUI makes it."}
    fabric_id: {type: integer, minimum: 1, maximum: 65535, default: 1, x-attr: id, description: The fabric's number.}
    site_id: {type: integer, minimum: 0, maximum: 1000, default: 1, x-attr: siteId, description: The site's number in Multi-Site.}
    route_target: {default: "extended:as2-nn4:5:16", x-attr: rt, description: The community that pods exchange EVPN routes with.}
    peering_type:
      enum: [full_mesh, route_reflector]
      default: full_mesh
      description: How the spines of different pods peer.
      x-child: fvPeeringP
      x-attr: type
      x-map: {full_mesh: automatic_with_full_mesh, route_reflector: automatic_with_rr}
    bgp_password: {$ref: secret, x-child: fvPeeringP, x-attr: password, description: The password of those sessions.}
    routing_profiles:
      description: The subnets of the network between pods.
      items:
        required: [name]
        x-class: l3extFabricExtRoutingP
        properties:
          name: {$ref: own_name}
          description: {$ref: description}
          subnets:
            description: Prefixes of the links between spines and that network.
            items: {$ref: ip_or_prefix, x-child: l3extSubnet, x-attr: ip, x-set: {scope: import-security}}

infra_dscp_translation_policy:
  description: The DSCP that each class of traffic carries between pods.
  x-under: uni/tn-infra
  x-class: qosDscpTransPol
  x-always: true
  x-module: aci_infra_dscp_translation_policy
  properties:
    admin_state: {$ref: enabled, default: false, x-attr: adminSt, description: Mark traffic that leaves a pod.}
    control_plane: {$ref: dscp, default: CS7, x-attr: control, description: The DSCP of control traffic.}
    policy_plane: {$ref: dscp, default: CS4, x-attr: policy, description: The DSCP of APIC's traffic.}
    level_1: {$ref: dscp, default: EF, x-attr: level1, description: The DSCP of QoS level 1.}
    level_2: {$ref: dscp, default: CS3, x-attr: level2, description: The DSCP of QoS level 2.}
    level_3: {$ref: dscp, default: CS0, x-attr: level3, description: The DSCP of QoS level 3.}
    level_4: {$ref: dscp, default: AF11, x-attr: level4, description: The DSCP of QoS level 4.}
    level_5: {$ref: dscp, default: AF21, x-attr: level5, description: The DSCP of QoS level 5.}
    level_6: {$ref: dscp, default: AF31, x-attr: level6, description: The DSCP of QoS level 6.}
    span: {$ref: dscp, default: CS1, x-attr: span, description: The DSCP of mirrored traffic.}
    traceroute: {$ref: dscp, default: CS2, x-attr: traceroute, description: The DSCP of traceroute probes.}

remote_leaf_pod_redundancy_policy:
  description: What remote leaves do when their pod fails.
  x-under: uni/infra
  x-class: infraRlPodRedPol
  x-always: true
  x-module: aci_remote_leaf_pod_redundancy_policy
  x-set: {name: default}
  properties:
    enable_policy: {$ref: yes_no, default: false, x-attr: enableRlPodRedPol, description: Fail over to another pod.}
    preemption: {$ref: yes_no, default: false, x-attr: enablePodRedPreemption, description: Go back once the first pod returns.}

sr_mpls_global_configuration:
  description: The segment routing global block.
  x-under: uni/tn-infra/mplslabelpol-default
  x-class: mplsSrgbLabelPol
  x-module: aci_sr_mpls_global_configuration
  x-set: {localId: "1"}
  properties:
    sr_global_block_minimum: {type: integer, minimum: 16000, maximum: 471804, default: 16000, x-attr: minSrgbLabel, description: The first label.}
    sr_global_block_maximum: {type: integer, minimum: 16000, maximum: 471804, default: 23999, x-attr: maxSrgbLabel, description: The last label.}
