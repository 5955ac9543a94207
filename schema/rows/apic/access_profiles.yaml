leaf_switch_profiles:
  description: Which leaves get which access policies. Not used with new_interface_configuration.
  x-unless: apic.new_interface_configuration
  items:
    required: [name]
    x-class: infraNodeP
    x-module: aci_access_leaf_switch_profile
    properties:
      name: {$ref: own_name}
      selectors:
        description: Sets of leaves.
        items:
          $ref: switch_selector
          x-class: infraLeafS
          properties:
            policy: {x-suffix-of: access_policies.leaf_switch_policy_groups, x-child: infraRsAccNodePGrp, x-format: "uni/infra/funcprof/accnodepgrp-{}"}
      interface_profiles:
        description: The interface profiles of those leaves.
        items: {$ref: name, x-suffix-of: access_policies.leaf_interface_profiles, x-child: infraRsAccPortP, x-attr: tDn, x-format: "uni/infra/accportprof-{}"}

spine_switch_profiles:
  description: Which spines get which access policies. Not used with new_interface_configuration.
  x-unless: apic.new_interface_configuration
  items:
    required: [name]
    x-class: infraSpineP
    x-module: aci_access_spine_switch_profile
    properties:
      name: {$ref: own_name}
      selectors:
        description: Sets of spines.
        items:
          $ref: switch_selector
          x-class: infraSpineS
          properties:
            policy: {x-suffix-of: access_policies.spine_switch_policy_groups, x-child: infraRsSpineAccNodePGrp, x-format: "uni/infra/funcprof/spaccnodepgrp-{}"}
      interface_profiles:
        description: The interface profiles of those spines.
        items: {$ref: name, x-suffix-of: access_policies.spine_interface_profiles, x-child: infraRsSpAccPortP, x-attr: tDn, x-format: "uni/infra/spaccportprof-{}"}

leaf_interface_profiles:
  description: Which of a leaf's ports get which policy group. Not used with new_interface_configuration.
  x-unless: apic.new_interface_configuration
  items:
    required: [name]
    x-class: infraAccPortP
    x-module: aci_access_leaf_interface_profile
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      selectors:
        description: Sets of ports.
        items:
          $ref: host_selector
          x-module: aci_access_leaf_interface_selector
          properties:
            policy_group: {x-unless: fex_id}
            fex_id: {$ref: fex_id, x-go: fexUplink, description: The number to give the FEX that these ports lead to.}
            fex_profile: {$ref: name, x-suffix-of: access_policies.fex_interface_profiles, description: That FEX's profile.}
            port_blocks:
              items:
                properties:
                  port_channel_member_policy: {$ref: member, x-child: infraRsAccBndlSubgrp}
            sub_port_blocks:
              description: Ranges of breakout lanes.
              items:
                $ref: fabric_profiles#port_block
                required: [name, from_port, from_sub_port]
                x-class: infraSubPortBlk
                properties:
                  from_sub_port: {$ref: sub_port, x-attr: [fromSubPort, toSubPort], description: The first lane.}
                  to_sub_port: {$ref: sub_port, x-attr: toSubPort, description: The last lane. The default is the first.}
                  port_channel_member_policy: {$ref: member, x-child: infraRsSubPortAccBndlSubgrp}

fex_interface_profiles:
  description: Which of a FEX's ports get which policy group. Not used with new_interface_configuration.
  x-unless: apic.new_interface_configuration
  items:
    required: [name]
    x-class: infraFexP
    x-module: aci_access_fex_interface_profile
    x-with: {infraFexBndlGrp: {name: "{name}"}}
    properties:
      name: {$ref: own_name}
      selectors: {items: {$ref: host_selector, x-module: aci_access_fex_interface_selector}, description: Sets of ports.}

spine_interface_profiles:
  description: Which of a spine's ports get which policy group. Not used with new_interface_configuration.
  x-unless: apic.new_interface_configuration
  items:
    required: [name]
    x-class: infraSpAccPortP
    x-module: aci_access_spine_interface_profile
    properties:
      name: {$ref: own_name}
      selectors:
        description: Sets of ports.
        items:
          $ref: port_selector
          x-class: infraSHPortS
          x-module: aci_access_spine_interface_selector
          properties:
            policy_group: {x-suffix-of: access_policies.spine_interface_policy_groups, x-child: infraRsSpAccGrp, x-attr: tDn, x-format: "uni/infra/funcprof/spaccportgrp-{}"}

switch_selector:
  $ref: fabric_profiles#node_selector
  properties:
    node_blocks: {items: {x-class: infraNodeBlk}}

port_selector:
  required: [name]
  x-set: {type: range}
  properties:
    name: {$ref: own_name}
    policy_group: {$ref: name, description: The interface policy group.}
    port_blocks: {items: {$ref: fabric_profiles#port_block, x-class: infraPortBlk}, description: Ranges of ports.}

host_selector:
  $ref: port_selector
  x-class: infraHPortS
  x-scope: selector
  properties:
    description: {$ref: description}
    policy_group: {x-if: policy_group, x-go: hostPortGroup}

member: {$ref: access_port_groups#member_policy, x-if: [port_channel_member_policy, selector.policy_group], x-go: chooseMemberOverride, description: The channel's LACP settings for these ports.}
