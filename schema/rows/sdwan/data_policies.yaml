data_policy:
  description: Definitions that act on traffic.
  properties:
    application_aware_routing: {items: {$ref: app_route}, description: Which tunnels applications use.}
    traffic_data: {items: {$ref: traffic_data}, description: "Rules that filter, mark and steer traffic."}
    cflowd: {items: {$ref: cflowd}, description: Where flow records go.}

traffic_match:
  $ref: [match, ports, ipv4_address_lists]
  properties:
    application_list: {x-refers: application_list, x-field: "entries[field=appList]/ref", description: The applications.}
    dns_application_list: {x-refers: application_list, x-field: "entries[field=dnsAppList]/ref", description: The applications whose DNS lookups match.}
    dns: {enum: [request, response], x-field: "entries[field=dns]/value", description: The kind of DNS message.}
    dscp: {$ref: match_dscp}
    plp: {$ref: loss_priority}
    protocols: {$ref: protocols}
    protocol_ranges: {$ref: ranges, x-field: "entries[field=protocol]/value", description: Ranges of protocol numbers.}
    source_data_prefix: {x-field: "entries[field=sourceIp]/value", description: The source prefix.}
    destination_data_prefix: {x-field: "entries[field=destinationIp]/value", description: The destination prefix.}
    destination_region: {enum: [primary-region, secondary-region, other-region], x-field: "entries[field=destinationRegion]/value", description: Where it is going.}
    traffic_to: {enum: [access, core, service], x-field: "entries[field=trafficTo]/value", description: Where a border router sends it.}

app_route:
  $ref: definition
  x-constants: {sequences: []}
  x-renamed: {default_action_type: default_action_sla_class_list}
  properties:
    default_action_sla_class_list:
      description: The SLA class of traffic that no rule matches.
      x-refers: sla_class
      x-field: defaultAction/ref
      x-constants: {defaultAction/type: slaClass}
    sequences:
      $ref: sequences
      items:
        $ref: sequence
        x-constants: {sequenceType: appRoute}
        properties:
          type: {enum: [app_route], x-info: true, description: The only kind of rule.}
          ip_type: {$ref: ip_type}
          match_criterias: {$ref: traffic_match}
          actions: {$ref: [actions, app_route_actions]}

app_route_actions:
  properties:
    counter_name: {$ref: counter}
    log: {$ref: log}
    cloud_sla: {$ref: flag, x-field: "actions[type=cloudSaas]/parameter", description: Follow Cloud OnRamp's choice of path.}
    backup_sla_preferred_colors: {$ref: colors, x-field: "actions[type=backupSlaPreferredColor]/parameter", description: The colors to use when no tunnel meets the SLA.}
    sla_class_list:
      description: The SLA that a tunnel must meet.
      x-field: "actions[type=slaClass]"
      properties:
        sla_class_list: {x-refers: sla_class, x-field: "parameter[field=name]/ref", description: The SLA class.}
        preferred_colors: {$ref: colors, x-field: "parameter[field=preferredColor]/value", description: The colors to prefer.}
        preferred_color_group: {x-refers: preferred_color_group, x-field: "parameter[field=preferredColorGroup]/ref", description: The group to prefer.}
        when_sla_not_met:
          description: What happens when no tunnel meets it.
          enum: [load_balance, strict_drop, fallback_to_best_path]
          x-also:
            - {x-if: {.: [strict_drop]}, x-constants: {"parameter[field=strict]": {}}}
            - {x-if: {.: [fallback_to_best_path]}, x-constants: {"parameter[field=fallbackToBestPath]": {}}}

traffic_data:
  $ref: definition
  x-constants: {sequences: []}
  properties:
    default_action_type: {$ref: default_drop}
    sequences:
      $ref: sequences
      items:
        $ref: sequence
        properties:
          type:
            description: The kind of rule.
            enum: [custom, application_firewall, qos, service_chaining, traffic_engineering]
            default: custom
            x-field: sequenceType
            x-map: {custom: data, application_firewall: applicationFirewall, service_chaining: serviceChaining, traffic_engineering: trafficEngineering}
          ip_type: {$ref: ip_type}
          base_action: {$ref: accept_or_drop}
          match_criterias:
            $ref: traffic_match
            properties:
              packet_length: {$ref: packet_length}
              tcp: {$ref: tcp}
          actions: {$ref: [actions, steering, traffic_actions]}

traffic_actions:
  properties:
    counter_name: {$ref: counter}
    log: {$ref: log}
    cflowd: {$ref: flag, x-field: "actions[type=cflowd]/parameter", description: Record the flow.}
    dscp: {$ref: dscp, x-field: "actions[type=set]/parameter[field=dscp]/value", description: The DSCP to give it.}
    forwarding_class: {x-field: "actions[type=set]/parameter[field=forwardingClass]/value", description: The forwarding class to give it.}
    vpn: {$ref: u16, x-field: "actions[type=set]/parameter[field=vpn]/value", description: The VPN to send it to.}
    policer_list: {x-refers: policer, x-field: "actions[type=set]/parameter[field=policer]/ref", description: The rate limit.}
    preferred_color_group:
      description: The colors to prefer.
      x-refers: preferred_color_group
      x-field: "actions[type=set]/parameter[field=preferredColorGroup]/ref"
    service:
      properties:
        tloc_list: {x-field: tlocList/ref}
        local: {$ref: flag, x-field: local, description: Use the service at this site.}
        restrict: {$ref: flag, x-field: restrict, description: Drop traffic while the service is unreachable.}
    local_tloc_list:
      description: The local TLOCs to send it from.
      x-field: "actions[type=set]/parameter[field=localTlocList]/value"
      properties:
        colors: {$ref: colors, x-field: color, description: Their colors.}
        encaps: {items: {$ref: encapsulation}, x-join: " ", x-field: encap, description: Their encapsulations.}
        restrict: {$ref: flag, x-field: restrict, description: Drop traffic while they are down.}
    next_hop:
      description: Where to forward it.
      properties:
        ip_address: {$ref: ip, x-field: "actions[type=set]/parameter[field=nextHop]/value", description: The next hop.}
        when_next_hop_is_not_available:
          description: What happens while it is unreachable.
          enum: [drop, route_table_entry]
          x-field: "actions[type=set]/parameter[field=nextHopLoose]/value"
          x-map: {route_table_entry: "true", drop: (none)}
    appqoe_optimization:
      description: WAN optimisation.
      properties:
        tcp: {$ref: flag, x-field: "actions[type=tcpOptimization]/parameter", description: Optimise TCP.}
        dre: {$ref: flag, x-field: "actions[type=dreOptimization]/parameter", description: Remove repeated data.}
        service_node_group: {x-field: "actions[type=serviceNodeGroup]/parameter", description: The nodes that do the work.}
    sig:
      description: The secure internet gateway.
      properties:
        enabled: {$ref: flag, x-field: "actions[type=sig]/parameter", description: Send it to the gateway.}
        fallback_to_routing: {$ref: flag, x-if: enabled, x-field: "actions[type=fallbackToRouting]/parameter", description: Route it while the gateway is down.}
    loss_correction:
      description: Protection against loss.
      properties:
        type:
          description: The method.
          enum: [fecAdaptive, fecAlways, packetDuplication]
          x-field: "actions[type=lossProtect]/parameter"
          x-also:
            - {x-if: {.: [fecAdaptive, fecAlways]}, x-field: "actions[type=lossProtectFec]/parameter"}
            - {x-if: {.: [packetDuplication]}, x-field: "actions[type=lossProtectPktDup]/parameter"}
        loss_threshold_percentage:
          $ref: percent
          description: The loss at which correction starts.
          x-if: {type: [fecAdaptive]}
          x-field: "actions[type=lossProtectFec]/value"
    redirect_dns:
      description: Where DNS lookups go.
      x-field: "actions[type=redirectDns]/parameter"
      properties:
        type:
          description: The kind of server.
          enum: [host, umbrella, ipAddress]
          x-field: field
          x-map: {host: dnsType, umbrella: dnsType}
          x-also: [{x-if: {.: [host, umbrella]}, x-field: value}]
        ip_address: {$ref: ip, x-if: {type: [ipAddress]}, x-field: value, description: The server.}
    nat_vpn:
      description: Send it straight to the internet.
      x-field: "actions[type=nat]"
      required: [vpn_id]
      properties:
        vpn_id: {type: integer, enum: [0], x-field: "parameter[field=useVpn]/value", description: The transport VPN.}
        nat_vpn_fallback: {type: boolean, default: false, x-map: {false: ""}, x-field: "parameter[field=fallback]/value", description: Use the overlay while that is down.}
    nat_pool:
      description: The NAT pool to translate it with.
      type: integer
      minimum: 1
      maximum: 31
      x-field: "actions[type=nat]/parameter/value"
      x-constants: {"actions[type=nat]/parameter/field": pool}

cflowd:
  $ref: definition
  properties:
    active_flow_timeout: {$ref: native_number, minimum: 30, maximum: 3600, x-field: definition/flowActiveTimeout, description: Seconds between reports of a live flow.}
    inactive_flow_timeout: {$ref: native_number, minimum: 1, maximum: 3600, x-field: definition/flowInactiveTimeout, description: Idle seconds that end a flow.}
    sampling_interval: {$ref: native_number, minimum: 1, maximum: 65536, x-field: definition/flowSamplingInterval, description: Sample one packet in this many.}
    flow_refresh: {$ref: native_number, minimum: 60, maximum: 86400, x-field: definition/templateRefresh, description: Seconds between record templates.}
    protocol: {enum: [ipv4, ipv6, both], default: ipv4, x-field: definition/protocol, description: The address family.}
    tos: {$ref: native_flag, default: false, x-field: definition/customizedIpv4RecordFields/collectTos, description: Record the type of service.}
    remarked_dscp: {$ref: native_flag, default: false, x-field: definition/customizedIpv4RecordFields/collectDscpOutput, description: Record the DSCP as sent.}
    collectors:
      description: The collectors.
      x-field: "definition/collectors[]"
      x-key: [vpn, ip_address, port]
      items:
        required: [vpn, ip_address, port, transport, source_interface]
        properties:
          vpn: {$ref: u16, x-field: vpn, description: The collector's VPN.}
          ip_address: {$ref: ip, x-field: address, description: Its address.}
          port: {$ref: native_number, minimum: 1024, maximum: 65535, x-field: port, description: Its port.}
          transport: {enum: [transport_tcp, transport_udp], x-field: transport, description: The protocol.}
          source_interface: {x-field: sourceInterface, description: The interface that records are sent from.}
          export_spreading: {enum: [enable, disable], x-field: exportSpread, description: Spread records over time.}
