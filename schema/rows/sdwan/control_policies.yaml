control_policy:
  description: Definitions that shape routing.
  properties:
    custom_control_topology: {items: {$ref: custom}, description: Rules for routes and TLOCs.}
    hub_and_spoke_topology: {items: {$ref: hub_and_spoke}, description: Topologies in which spokes reach only hubs.}
    mesh_topology: {items: {$ref: mesh}, description: Topologies in which groups of sites reach each other.}
    vpn_membership: {items: {$ref: membership}, description: Which sites take part in which VPNs.}

custom:
  $ref: definition
  x-constants: {sequences: []}
  properties:
    default_action_type: {$ref: default_reject}
    sequences:
      $ref: sequences
      items:
        $ref: sequence
        properties:
          type: {enum: [route, tloc], x-field: sequenceType, description: What the rule looks at.}
          ip_type: {$ref: ip_type}
          base_action: {$ref: accept_or_reject}
          match_criterias: {$ref: [match, control_match]}
          actions: {$ref: [actions, steering, control_actions]}

control_match:
  properties:
    color_list: {x-refers: color_list, x-field: "entries[field=colorList]/ref", description: The color.}
    community_list: {x-refers: standard_community_list, x-field: "entries[field=community]/ref", description: A list of standard communities.}
    expanded_community_list: {x-refers: expanded_community_list, x-field: "entries[field=expandedCommunity]/ref", description: A list of expanded communities.}
    omp_tag: {$ref: u32, x-field: "entries[field=ompTag]/value", description: The OMP tag.}
    origin: {x-field: "entries[field=origin]/value", description: The protocol that the route came from.}
    originator: {$ref: ip, x-field: "entries[field=originator]/value", description: The router that announced it.}
    preference: {$ref: u32, x-field: "entries[field=preference]/value", description: The preference.}
    site_list: {x-refers: site_list, x-field: "entries[field=siteList]/ref", description: The sites.}
    site_id: {$ref: u32, x-field: "entries[field=siteId]/value", description: The site.}
    path_type: {enum: [hierarchical-path, direct-path, transport-gateway-path], x-field: "entries[field=pathType]/value", description: The kind of path.}
    tloc_list: {x-refers: tloc_list, x-field: "entries[field=tlocList]/ref", description: The TLOCs.}
    tloc: {$ref: tloc, x-field: "entries[field=tloc]/value", description: The TLOC.}
    vpn_list: {x-refers: vpn_list, x-field: "entries[field=vpnList]/ref", description: The VPNs.}
    vpn: {$ref: u16, x-field: "entries[field=vpn]/value", description: The VPN.}
    ipv4_prefix_list: {x-refers: ipv4_prefix_list, x-field: "entries[field=prefixList]/ref", description: The prefixes.}
    carrier: {pattern: "^(default|carrier[1-8])$", x-hint: default or carrier1 to carrier8, x-field: "entries[field=carrier]/value", description: The carrier.}
    domain_id: {$ref: u32, x-field: "entries[field=domainId]/value", description: The domain.}
    group_id: {$ref: u32, x-field: "entries[field=groupId]/value", description: The tunnel group.}
    region_id: {type: integer, minimum: 0, maximum: 63, x-field: "entries[field=regionId]/value", description: The region.}
    role: {enum: [border-router, edge-router], x-field: "entries[field=role]/value", description: The router's role in its region.}

control_actions:
  properties:
    community: {x-field: "actions[type=set]/parameter[field=community]/value", description: The community to give it.}
    community_additive: {type: boolean, x-field: "actions[type=set]/parameter[field=communityAdditive]/value", description: Keep the communities that it has.}
    omp_tag: {$ref: u32, x-field: "actions[type=set]/parameter[field=ompTag]/value", description: The new OMP tag.}
    preference: {$ref: u32, x-field: "actions[type=set]/parameter[field=preference]/value", description: The new preference.}
    tloc_action: {enum: [strict, primary, backup, ecmp], x-field: "actions[type=set]/parameter[field=tlocAction]/value", description: How the new TLOC ranks against the old.}
    export_to_vpn_list:
      description: The VPNs to leak the route to.
      x-refers: vpn_list
      x-field: "actions[type=exportTo]/parameter/ref"
      x-constants: {"actions[type=exportTo]/parameter/field": vpnList}

site_list: {x-refers: site_list, x-field: siteList, description: The sites.}
topology:
  $ref: definition
  properties:
    vpn_list: {x-refers: vpn_list, x-field: definition/vpnList, description: The VPNs that it applies to.}

hub_and_spoke:
  $ref: topology
  required: [name, description, vpn_list, hub_and_spoke_sites]
  properties:
    hub_and_spoke_sites:
      description: The groups of spokes and hubs.
      x-field: "definition/subDefinitions[]"
      items:
        required: [name]
        properties:
          name: {$ref: name, x-field: name}
          equal_preference: {$ref: native_flag, x-field: equalPreference, description: Treat all hubs alike.}
          advertise_tloc: {$ref: native_flag, x-field: advertiseTloc, description: Announce the hubs' TLOCs.}
          tloc_list: {x-refers: tloc_list, x-field: tlocList, description: The TLOCs to announce.}
          spokes:
            description: The spokes.
            x-field: "spokes[]"
            x-key: [site_list]
            items:
              required: [site_list]
              properties:
                site_list: {$ref: site_list}
                hubs: {x-field: "hubs[]", x-key: [], items: {$ref: hub}, description: Their hubs.}

hub:
  required: [site_list]
  properties:
    site_list: {$ref: site_list}
    preference: {$ref: u32, x-field: preference, description: Higher is preferred.}
    ipv4_prefix_lists: {items: {}, x-refers: ipv4_prefix_list, x-field: prefixLists, description: The IPv4 routes to take from it.}
    ipv6_prefix_lists: {items: {}, x-refers: ipv6_prefix_list, x-field: ipv6PrefixLists, description: The IPv6 routes to take from it.}

mesh:
  $ref: topology
  required: [name, description, vpn_list, mesh_groups]
  properties:
    mesh_groups:
      description: The meshes.
      x-field: "definition/regions[]"
      items:
        required: [name, site_lists]
        properties:
          name: {$ref: name, x-field: name}
          site_lists: {items: {}, x-refers: site_list, x-field: siteLists, description: The sites in the mesh.}

membership:
  $ref: definition
  required: [name, description, groups]
  properties:
    groups:
      description: Sites with their VPNs.
      x-field: "definition/sites[]"
      x-key: [site_list]
      items:
        required: [site_list, vpn_lists]
        properties:
          site_list: {$ref: site_list}
          vpn_lists: {items: {}, x-refers: vpn_list, x-field: vpnList, description: Their VPNs.}
