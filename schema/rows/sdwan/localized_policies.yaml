localized_policies:
  description: Policies that run on a router.
  properties:
    feature_policies: {items: {$ref: feature_policy}, description: The policies that device templates name.}
    definitions:
      description: The parts that those policies are made of.
      properties:
        ipv4_access_control_lists: {items: {$ref: ipv4_acl}, description: Filters for IPv4 traffic on an interface.}
        ipv6_access_control_lists: {items: {$ref: ipv6_acl}, description: Filters for IPv6 traffic on an interface.}
        ipv4_device_access_policies: {items: {$ref: ipv4_device_acl}, description: Filters for IPv4 traffic to the router itself.}
        ipv6_device_access_policies: {items: {$ref: ipv6_device_acl}, description: Filters for IPv6 traffic to the router itself.}
        qos_maps: {items: {$ref: qos_map}, description: How queues share an interface.}
        rewrite_rules: {items: {$ref: rewrite_rule}, description: How sent traffic is marked.}
        route_policies: {items: {$ref: route_policy}, description: Filters and changes for routes.}

setting: {$ref: native_flag, default: false}
cache_size: {$ref: native_number, minimum: 16, maximum: 2000000}
feature_policy:
  $ref: policy
  properties:
    ipv4_flow_visibility: {$ref: setting, x-field: policyDefinition/settings/flowVisibility, description: Record IPv4 flows.}
    ipv6_flow_visibility: {$ref: setting, x-field: policyDefinition/settings/flowVisibilityIPv6, description: Record IPv6 flows.}
    ipv4_application_visibility: {$ref: setting, x-field: policyDefinition/settings/appVisibility, description: Recognise applications over IPv4.}
    ipv6_application_visibility: {$ref: setting, x-field: policyDefinition/settings/appVisibilityIPv6, description: Recognise applications over IPv6.}
    implicit_acl_logging: {$ref: setting, x-field: policyDefinition/settings/implicitAclLogging, description: Log what a tunnel interface drops.}
    cloud_qos: {$ref: setting, x-field: policyDefinition/settings/cloudQos, description: Use QoS on a virtual router.}
    cloud_qos_service_side: {$ref: setting, x-field: policyDefinition/settings/cloudQosServiceSide, description: Use it on the service side too.}
    log_frequency: {$ref: native_number, minimum: 1, maximum: 2147483647, x-field: policyDefinition/settings/logFrequency, description: Log one packet in this many.}
    ipv4_visibility_cache_entries: {$ref: cache_size, x-field: policyDefinition/settings/ipVisibilityCacheEntries, description: How many IPv4 flows to hold.}
    ipv6_visibility_cache_entries: {$ref: cache_size, x-field: policyDefinition/settings/ipV6VisibilityCacheEntries, description: How many IPv6 flows to hold.}
    definitions:
      description: The policy's parts, by name.
      x-field: policyDefinition
      properties:
        qos_maps: {x-field: "assembly[+type=qosMap]", items: {x-refers: qos_map, x-field: definitionId}, description: QoS maps.}
        rewrite_rules: {x-field: "assembly[+type=rewriteRule]", items: {x-refers: rewrite_rule, x-field: definitionId}, description: Rewrite rules.}
        route_policies: {x-field: "assembly[+type=vedgeRoute]", items: {x-refers: route_policy, x-field: definitionId}, description: Route policies.}
        ipv4_access_control_lists: {x-field: "assembly[+type=acl]", items: {x-refers: ipv4_access_control_list, x-field: definitionId}, description: IPv4 access lists.}
        ipv6_access_control_lists: {x-field: "assembly[+type=aclv6]", items: {x-refers: ipv6_access_control_list, x-field: definitionId}, description: IPv6 access lists.}
        ipv4_device_access_policies: {x-field: "assembly[+type=deviceAccessPolicy]", items: {x-refers: ipv4_device_access_policy, x-field: definitionId}, description: IPv4 device access policies.}
        ipv6_device_access_policies: {x-field: "assembly[+type=deviceAccessPolicyv6]", items: {x-refers: ipv6_device_access_policy, x-field: definitionId}, description: IPv6 device access policies.}

filter:
  $ref: definition
  x-constants: {sequences: []}
  properties:
    default_action: {$ref: default_drop}
filter_sequence:
  $ref: sequence
  required: [id, base_action]
  properties:
    base_action: {$ref: accept_or_drop}

ipv6_addresses:
  properties:
    source_ip_prefix: {x-field: "entries[field=sourceIpv6]/value", description: The source prefix.}
    destination_ip_prefix: {x-field: "entries[field=destinationIpv6]/value", description: The destination prefix.}
    source_data_prefix_list: {x-refers: ipv6_data_prefix_list, x-field: "entries[field=sourceDataIpv6PrefixList]/ref", description: A list of sources.}
    destination_data_prefix_list: {x-refers: ipv6_data_prefix_list, x-field: "entries[field=destinationDataIpv6PrefixList]/ref", description: A list of destinations.}

acl_sequence:
  $ref: filter_sequence
  properties:
    name: {default: Access Control List}
    match_criterias:
      $ref: [match, ports]
      properties:
        class: {x-refers: class_map, x-field: "entries[field=class]/ref", description: The forwarding class.}
        packet_length: {$ref: packet_length}
        priority: {$ref: loss_priority}
        tcp: {$ref: tcp}
    actions:
      $ref: actions
      properties:
        counter_name: {$ref: counter}
        log: {$ref: log}
        class: {x-refers: class_map, x-field: "actions[type=class]/parameter/ref", description: The forwarding class to give it.}
        mirror_list: {x-refers: mirror_list, x-field: "actions[type=mirror]/parameter/ref", description: Where to send a copy.}
        policer: {x-refers: policer, x-field: "actions[type=policer]/parameter/ref", description: The rate limit.}
        next_hop: {$ref: ip, x-field: "actions[type=set]/parameter[field=nextHop]/value", description: Where to forward it.}

ipv4_acl:
  $ref: filter
  properties:
    sequences:
      $ref: sequences
      items:
        $ref: acl_sequence
        x-constants: {sequenceType: acl}
        properties:
          match_criterias:
            $ref: [match, ports, ipv4_addresses, ipv4_address_lists]
            properties:
              dscp: {$ref: match_dscp}
              protocols: {$ref: protocols}
          actions:
            properties:
              dscp: {$ref: dscp, x-field: "actions[type=set]/parameter[field=dscp]/value", description: The DSCP to give it.}

ipv6_acl:
  $ref: filter
  properties:
    sequences:
      $ref: sequences
      items:
        $ref: acl_sequence
        x-constants: {sequenceType: aclv6, sequenceIpType: ipv6}
        properties:
          match_criterias:
            $ref: [match, ports, ipv6_addresses]
            properties:
              next_header: {type: integer, minimum: 0, maximum: 255, x-field: "entries[field=nextHeader]/value", description: The protocol number.}
              traffic_class: {$ref: dscp, x-field: "entries[field=trafficClass]/value", description: The traffic class.}
          actions:
            properties:
              traffic_class: {$ref: dscp, x-field: "actions[type=set]/parameter[field=trafficClass]/value", description: The traffic class to give it.}

device_sequence:
  $ref: filter_sequence
  properties:
    name: {default: Device Access Control List}
    counter_name: {$ref: counter}
    match_criterias:
      properties:
        source_ports: {$ref: numbers, x-field: "entries[field=sourcePort]/value", description: Source ports.}
        destination_port: {$ref: u16, x-field: "entries[field=destinationPort]/value", description: "The service's port: 22 or 161."}

ipv4_device_acl:
  $ref: filter
  properties:
    sequences:
      $ref: sequences
      items:
        $ref: device_sequence
        x-constants: {sequenceType: deviceaccesspolicy}
        properties:
          match_criterias: {$ref: [match, ipv4_addresses, ipv4_address_lists]}

ipv6_device_acl:
  $ref: filter
  properties:
    sequences:
      $ref: sequences
      items:
        $ref: device_sequence
        x-constants: {sequenceType: deviceaccesspolicyv6, sequenceIpType: ipv6}
        properties:
          match_criterias: {$ref: [match, ipv6_addresses]}

qos_map:
  $ref: definition
  required: [name, description, qos_schedulers]
  properties:
    qos_schedulers:
      description: The queues.
      x-field: "definition/qosSchedulers[]"
      x-key: [queue]
      items:
        required: [queue, bandwidth_percent, buffer_percent, drop_type, scheduling_type]
        properties:
          queue: {type: integer, minimum: 0, maximum: 7, x-field: queue, description: The queue.}
          class_map: {x-refers: class_map, x-field: classMapRef, description: Its forwarding class.}
          bandwidth_percent: {$ref: percent, x-field: bandwidthPercent, description: Its share of the bandwidth.}
          buffer_percent: {$ref: percent, x-field: bufferPercent, description: Its share of the buffers.}
          burst_bytes: {type: integer, minimum: 5000, maximum: 10000000, x-field: burst, description: The largest burst.}
          drop_type: {enum: [tail-drop, red-drop], x-field: drops, description: How a full queue drops.}
          scheduling_type: {enum: [llq, wrr], x-field: scheduling, description: "Low latency, or a weighted share."}

rewrite_rule:
  $ref: definition
  required: [name, description, rules]
  properties:
    rules:
      description: The marking of each class.
      x-field: "definition/rules[]"
      x-key: [class, priority]
      items:
        required: [class, priority, dscp]
        properties:
          class: {x-refers: class_map, x-field: class, description: The forwarding class.}
          priority: {enum: [low, high], x-field: plp, description: The loss priority.}
          dscp: {$ref: dscp, x-field: dscp, description: The DSCP to write.}
          layer2_cos: {type: integer, minimum: 0, maximum: 7, x-field: layer2Cos, description: The class of service to write.}

origin: {enum: [igp, egp, incomplete]}
route_policy:
  $ref: definition
  x-constants: {sequences: []}
  properties:
    default_action: {$ref: default_reject}
    sequences:
      $ref: sequences
      items:
        $ref: sequence
        required: [id, base_action]
        x-constants: {sequenceType: vedgeRoute}
        properties:
          name: {default: Route}
          ip_type: {$ref: ip_type, enum: [ipv4, ipv6]}
          base_action: {$ref: accept_or_reject}
          match_criterias: {$ref: [match, route_match]}
          actions: {$ref: [actions, route_actions]}

route_match:
  properties:
    prefix_list:
      description: The route's prefix.
      x-also:
        - {x-if: {ip_type: [ipv4]}, x-refers: ipv4_prefix_list, x-field: "entries[field=address]/ref"}
        - {x-if: {ip_type: [ipv6]}, x-refers: ipv6_prefix_list, x-field: "entries[field=address]/ref"}
    next_hop_prefix_list:
      description: The route's next hop.
      x-also:
        - {x-if: {ip_type: [ipv4]}, x-refers: ipv4_prefix_list, x-field: "entries[field=nextHop]/ref"}
        - {x-if: {ip_type: [ipv6]}, x-refers: ipv6_prefix_list, x-field: "entries[field=nextHop]/ref"}
    as_path_list: {x-refers: as_path_list, x-field: "entries[field=asPath]/ref", description: The AS path.}
    standard_community_lists: {items: {}, x-go: communities, description: Lists of standard communities.}
    standard_community_lists_criteria: {enum: [or, and, exact], default: or, x-if: standard_community_lists, description: How many of them the route must have.}
    expanded_community_list: {x-refers: expanded_community_list, x-field: "entries[field=expandedCommunity]/ref", description: A list of expanded communities.}
    expanded_community_list_variable: {x-field: "entries[field=expandedCommunityInline]/vipVariableName", description: A variable that holds such communities.}
    extended_community_list: {x-refers: extended_community_list, x-field: "entries[field=extCommunity]/ref", description: A list of extended communities.}
    bgp_local_preference: {$ref: u32, x-field: "entries[field=localPreference]/value", description: The local preference.}
    metric: {$ref: u32, x-field: "entries[field=metric]/value", description: The metric.}
    origin: {$ref: origin, x-field: "entries[field=origin]/value", description: The BGP origin.}
    peer: {$ref: ip, x-field: "entries[field=peer]/value", description: The peer that sent it.}
    omp_tag: {$ref: u32, x-field: "entries[field=ompTag]/value", description: The OMP tag.}
    ospf_tag: {$ref: u32, x-field: "entries[field=ospfTag]/value", description: The OSPF tag.}

route_actions:
  x-field: "actions[type=set]"
  properties:
    aggregator: {$ref: u32, x-if: aggregator_ip, x-field: "parameter[field=aggregator]/value/aggregator", description: The aggregator's AS number.}
    aggregator_ip: {$ref: ip, x-if: aggregator, x-field: "parameter[field=aggregator]/value/ipAddress", description: The aggregator's address.}
    prepend_as_paths: {items: {}, x-join: " ", x-field: "parameter[field=asPath]/value/prepend", description: AS numbers to put in front.}
    exclude_as_paths: {items: {}, x-join: " ", x-field: "parameter[field=asPath]/value/exclude", description: AS numbers to take out.}
    atomic_aggregate: {type: boolean, x-field: "parameter[field=atomicAggregate]/value", description: Mark it as an aggregate.}
    communities: {items: {}, x-join: " ", x-variable: [community_variable], x-field: "parameter[field=community]/value", description: The communities to give it.}
    community_additive: {type: boolean, x-field: "parameter[field=communityAdditive]/value", description: Keep the communities that it has.}
    local_preference: {$ref: u32, x-field: "parameter[field=localPreference]/value", description: The new local preference.}
    metric: {$ref: u32, x-field: "parameter[field=metric]/value", description: The new metric.}
    metric_type: {enum: [type1, type2], x-field: "parameter[field=metricType]/value", description: The new OSPF metric type.}
    weight: {$ref: u32, x-field: "parameter[field=weight]/value", description: The new weight.}
    next_hop: {$ref: ip, x-field: "parameter[field=nextHop]/value", description: The new next hop.}
    omp_tag: {$ref: u32, x-field: "parameter[field=ompTag]/value", description: The new OMP tag.}
    ospf_tag: {$ref: u32, x-field: "parameter[field=ospfTag]/value", description: The new OSPF tag.}
    origin: {$ref: origin, x-field: "parameter[field=origin]/value", description: The new BGP origin.}
    originator: {$ref: ip, x-field: "parameter[field=originator]/value", description: The new originator.}
