centralized_policies:
  description: Policies that the controllers apply to the whole overlay.
  properties:
    activated_policy: {$ref: name, description: The policy that is in force.}
    feature_policies: {items: {$ref: feature_policy}, description: The policies that can be activated.}
    definitions:
      description: The parts that those policies are made of.
      properties:
        control_policy: {$include: control_policies#control_policy}
        data_policy: {$include: data_policies#data_policy}

parts: {x-key: [policy_definition]}
part:
  required: [policy_definition]
  properties:
    policy_definition: {x-field: definitionId, description: The definition's name.}

site_lists: {items: {}, x-refers: site_list, x-field: siteLists, description: The sites that it applies to.}
region_lists: {items: {}, x-refers: region_list}
region: {$ref: u16, x-shape: list}
reach:
  properties:
    site_lists: {$ref: site_lists}
    vpn_lists: {items: {}, x-refers: vpn_list, x-field: vpnLists, description: The VPNs that it applies to.}
    region_list: {x-refers: region_list, x-shape: list, x-field: regionLists, description: The regions that it applies to.}
    region: {$ref: region, x-field: regionIds, description: The region that it applies to.}

feature_policy:
  $ref: policy
  properties:
    custom_control_topology:
      $ref: parts
      description: Control policies.
      x-field: "policyDefinition/assembly[+type=control]"
      items:
        $ref: part
        properties:
          policy_definition: {x-refers: custom_control_topology}
          site_region:
            description: Whose routes it applies to. In means from them, and out means to them.
            properties:
              region_in: {$ref: region, x-field: "entries[+direction=in]/regionIds", description: A region that sends.}
              region_lists_in: {$ref: region_lists, x-field: "entries[+direction=in]/regionLists", description: Regions that send.}
              region_lists_out: {$ref: region_lists, x-field: "entries[+direction=out]/regionLists", description: Regions that receive.}
              region_out: {$ref: region, x-field: "entries[+direction=out]/regionIds", description: A region that receives.}
              site_lists_in: {$ref: site_lists, x-field: "entries[+direction=in]/siteLists", description: Sites that send.}
              site_lists_out: {$ref: site_lists, x-field: "entries[+direction=out]/siteLists", description: Sites that receive.}
    hub_and_spoke_topology:
      $ref: parts
      description: Hub-and-spoke topologies.
      x-field: "policyDefinition/assembly[+type=hubAndSpoke]"
      items: {$ref: part, properties: {policy_definition: {x-refers: hub_and_spoke_topology}}}
    mesh_topology:
      $ref: parts
      description: Mesh topologies.
      x-field: "policyDefinition/assembly[+type=mesh]"
      items: {$ref: part, properties: {policy_definition: {x-refers: mesh_topology}}}
    vpn_membership:
      $ref: parts
      description: VPN membership policies.
      x-field: "policyDefinition/assembly[+type=vpnMembershipGroup]"
      items: {$ref: part, properties: {policy_definition: {x-refers: vpn_membership}}}
    traffic_data:
      $ref: parts
      description: Traffic data policies.
      x-field: "policyDefinition/assembly[+type=data]"
      items:
        $ref: part
        properties:
          policy_definition: {x-refers: traffic_data}
          site_region_vpn:
            description: Where it applies.
            x-field: "entries[]"
            x-key: []
            items:
              $ref: reach
              properties:
                direction: {enum: [service, tunnel, all], x-field: direction, description: The side that traffic comes from.}
    cflowd:
      $ref: parts
      description: Cflowd policies.
      x-field: "policyDefinition/assembly[+type=cflowd]"
      items:
        $ref: part
        properties:
          policy_definition: {x-refers: cflowd}
          site_lists: {$ref: site_lists, x-field: "entries[1]/siteLists"}
    application_aware_routing:
      $ref: parts
      description: Application-aware routing policies.
      x-field: "policyDefinition/assembly[+type=appRoute]"
      x-key: []
      items:
        $ref: part
        properties:
          policy_definition: {x-refers: application_aware_routing}
          site_region_vpn: {$ref: reach, x-field: "entries[1]", description: Where it applies.}
