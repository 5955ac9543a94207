policies:
  description: Policies that the tenant's objects name.
  $ref: routing_policies#routing_policies
  properties:
    dhcp_relay_policies: {$include: first_hop_policies#dhcp_relay_policies}
    dhcp_option_policies: {$include: first_hop_policies#dhcp_option_policies}
    nd_interface_policies: {$include: first_hop_policies#nd_interface_policies}
    nd_ra_prefix_policies: {$include: first_hop_policies#nd_ra_prefix_policies}
    trust_control_policies: {$include: first_hop_policies#trust_control_policies}
    endpoint_retention_policies: {$include: endpoint_policies#endpoint_retention_policies}
    endpoint_mac_tags: {$include: endpoint_policies#endpoint_mac_tags}
    endpoint_ip_tags: {$include: endpoint_policies#endpoint_ip_tags}
    igmp_interface_policies: {$include: multicast_policies#igmp_interface_policies}
    igmp_snooping_policies: {$include: multicast_policies#igmp_snooping_policies}
    pim_policies: {$include: multicast_policies#pim_policies}
    multicast_route_maps: {$include: multicast_policies#multicast_route_maps}
    qos: {$include: tenant_qos#qos}
    mpls_custom_qos_policies: {$include: tenant_qos#mpls_custom_qos_policies}
    vxlan_custom_qos_policies: {$include: tenant_qos#vxlan_custom_qos_policies}
    data_plane_policing_policies: {$include: tenant_policers#data_plane_policing_policies}
    monitoring: {$include: tenant_monitoring#monitoring}
    span: {$include: tenant_monitoring#span}
    netflow_exporters: {$include: tenant_netflow#netflow_exporters}
    netflow_monitors: {$include: tenant_netflow#netflow_monitors}
    netflow_records: {$include: tenant_netflow#netflow_records}
    custom_qos:
      x-defaults-only: true
      x-info: true
      description: Unused. References to a custom QoS policy take the suffix under qos.
      properties:
        name_suffix: {$ref: name_suffix}

policy:
  required: [name]
  properties:
    name: {$ref: own_name}
    description: {$ref: description}

# The keys that the groupPath hook reads.
group_path:
  properties:
    application_profile: {$ref: name, x-suffix-of: tenants.application_profiles, description: The EPG's application profile.}
    endpoint_group: {$ref: name, x-suffix-of: tenants.application_profiles.endpoint_groups, description: The EPG.}
    l3out: {$ref: name, x-suffix-of: tenants.l3outs, description: The external EPG's L3Out.}
    external_endpoint_group: {$ref: name, x-suffix-of: tenants.l3outs.external_endpoint_groups, description: The external EPG.}
group_type: {enum: [epg, external_epg], x-go: groupPath}
