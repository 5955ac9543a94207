leaf_switch_profiles:
  description: Which leaves get which fabric policies. Not used with new_interface_configuration.
  x-unless: apic.new_interface_configuration
  items:
    required: [name]
    x-class: fabricLeafP
    x-module: aci_fabric_leaf_switch_profile
    properties:
      name: {$ref: own_name}
      selectors:
        description: Sets of leaves.
        items:
          $ref: switch_selector
          x-class: fabricLeafS
          properties:
            policy: {x-suffix-of: fabric_policies.leaf_switch_policy_groups, x-child: fabricRsLeNodePGrp, x-format: "uni/fabric/funcprof/lenodepgrp-{}"}
      interface_profiles:
        description: The interface profiles of those leaves.
        items: {$ref: name, x-suffix-of: fabric_policies.leaf_interface_profiles, x-child: fabricRsLePortP, x-attr: tDn, x-format: "uni/fabric/leportp-{}"}

leaf_interface_profiles:
  description: Which of a leaf's fabric ports get which policy group. Not used with new_interface_configuration.
  x-unless: apic.new_interface_configuration
  items:
    required: [name]
    x-class: fabricLePortP
    x-module: aci_fabric_leaf_interface_profile
    properties:
      name: {$ref: own_name}
      selectors:
        description: Sets of ports.
        items:
          $ref: port_selector
          x-class: fabricLFPortS
          x-module: aci_fabric_leaf_interface_selector
          properties:
            policy_group: {x-suffix-of: fabric_policies.leaf_interface_policy_groups, x-child: fabricRsLePortPGrp, x-format: "uni/fabric/funcprof/leportgrp-{}"}

spine_switch_profiles:
  description: Which spines get which fabric policies. Not used with new_interface_configuration.
  x-unless: apic.new_interface_configuration
  items:
    required: [name]
    x-class: fabricSpineP
    x-module: aci_fabric_spine_switch_profile
    properties:
      name: {$ref: own_name}
      selectors:
        description: Sets of spines.
        items:
          $ref: switch_selector
          x-class: fabricSpineS
          properties:
            policy: {x-suffix-of: fabric_policies.spine_switch_policy_groups, x-child: fabricRsSpNodePGrp, x-format: "uni/fabric/funcprof/spnodepgrp-{}"}
      interface_profiles:
        description: The interface profiles of those spines.
        items: {$ref: name, x-suffix-of: fabric_policies.spine_interface_profiles, x-child: fabricRsSpPortP, x-attr: tDn, x-format: "uni/fabric/spportp-{}"}

spine_interface_profiles:
  description: Which of a spine's fabric ports get which policy group. Not used with new_interface_configuration.
  x-unless: apic.new_interface_configuration
  items:
    required: [name]
    x-class: fabricSpPortP
    x-module: aci_fabric_spine_interface_profile
    properties:
      name: {$ref: own_name}
      selectors:
        description: Sets of ports.
        items:
          $ref: port_selector
          x-class: fabricSFPortS
          x-module: aci_fabric_spine_interface_selector
          properties:
            policy_group: {x-suffix-of: fabric_policies.spine_interface_policy_groups, x-child: fabricRsSpPortPGrp, x-format: "uni/fabric/funcprof/spportgrp-{}"}

switch_selector: {$ref: node_selector, x-set: {type: range}}

node_selector:
  required: [name]
  properties:
    name: {$ref: own_name}
    policy: {$ref: name, x-attr: tDn, description: The switch policy group.}
    node_blocks:
      description: Ranges of switches.
      items:
        required: [name, from]
        x-class: fabricNodeBlk
        properties:
          name: {$ref: own_name}
          from: {$ref: node_id, x-attr: [from_, to_], description: The first switch.}
          to: {$ref: node_id, x-attr: to_, description: The last switch. The default is the first.}

port_selector:
  required: [name]
  x-set: {type: range}
  properties:
    name: {$ref: own_name}
    description: {$ref: description}
    policy_group: {$ref: name, x-attr: tDn, description: The interface policy group.}
    port_blocks:
      description: Ranges of ports.
      items: {$ref: port_block}
    sub_port_blocks:
      description: Ranges of breakout lanes.
      items:
        $ref: port_block
        required: [name, from_port, from_sub_port]
        x-class: fabricSubPortBlk
        properties:
          from_sub_port: {$ref: sub_port, x-attr: [fromSubPort, toSubPort], description: The first lane.}
          to_sub_port: {$ref: sub_port, x-attr: toSubPort, description: The last lane. The default is the first.}

port_block:
  required: [name, from_port]
  x-class: fabricPortBlk
  properties:
    name: {$ref: own_name}
    description: {$ref: description}
    from_module: {$ref: module, x-attr: [fromCard, toCard], description: The first line card.}
    to_module: {type: integer, minimum: 1, maximum: 255, x-attr: toCard, description: The last line card. The default is the first.}
    from_port: {$ref: port, x-attr: [fromPort, toPort], description: The first port.}
    to_port: {$ref: port, x-attr: toPort, description: The last port. The default is the first.}
