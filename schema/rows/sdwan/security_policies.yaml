security_policies:
  description: Firewalls and intrusion prevention.
  properties:
    feature_policies: {items: {$ref: feature_policy}, description: The policies that device templates name.}
    definitions:
      description: The parts that those policies are made of.
      properties:
        zone_based_firewall: {items: {$ref: firewall}, description: Firewall rules.}
        intrusion_prevention: {items: {$ref: intrusion_prevention}, description: Intrusion prevention settings.}

mode: {enum: [security, unified], default: security, description: Whether it is a classic or a unified policy.}
classic: {x-if: {mode: [security]}}
unified: {x-if: {mode: [unified]}}
on_off: {type: boolean, x-map: {true: "on", false: "off"}}
zone: {x-refers: zone, x-map: {self_zone: self}}
zone_pairs: {x-key: [source_zone, destination_zone], description: The pairs of zones that it lies between.}
zone_pair:
  required: [source_zone, destination_zone]
  properties:
    source_zone: {$ref: zone, x-field: sourceZone, description: "Where traffic comes from, or self_zone for the router."}
    destination_zone: {$ref: zone, x-field: destinationZone, description: "Where it goes, or self_zone for the router."}

feature_policy:
  $ref: policy
  properties:
    mode: {$ref: mode, x-field: policyMode}
    use_case:
      description: The purpose that Manager shows.
      enum: [custom, compliance, guestAccess, directCloudAccess, directInternetAccess]
      default: custom
      x-field: policyUseCase
    firewall_policies:
      $ref: classic
      description: The firewall policies.
      x-field: "policyDefinition/assembly[+type=zoneBasedFW]"
      items: {x-refers: zone_based_firewall, x-field: definitionId}
    unified_firewall_policies:
      $ref: unified
      description: The firewall policies, each with its zones.
      x-field: "policyDefinition/assembly[+type=zoneBasedFW]"
      x-key: [firewall_policy]
      items:
        required: [firewall_policy]
        properties:
          firewall_policy: {x-refers: zone_based_firewall, x-field: definitionId, description: The firewall policy.}
          zones:
            $ref: zone_pairs
            x-field: "entries[]"
            items: {$ref: zone_pair, properties: {source_zone: {x-field: srcZoneListId}, destination_zone: {x-field: dstZoneListId}}}
    intrusion_prevention_policy:
      description: The intrusion prevention policy.
      x-refers: intrusion_prevention
      x-field: "policyDefinition/assembly[type=intrusionPrevention]/definitionId"
    additional_settings:
      description: Settings for the whole policy.
      x-field: policyDefinition/settings
      properties:
        firewall: {$ref: firewall_settings}
        ips_url_amp:
          description: Settings of the inspection container.
          properties:
            failure_mode: {enum: [open, close], x-field: failureMode, description: Whether traffic passes while it is down.}
            external_syslog_server:
              description: Where it logs.
              x-field: "logging[1]"
              required: [server_ip, vpn_id]
              properties:
                server_ip: {x-field: serverIP, description: The server.}
                vpn_id: {$ref: u16, x-field: vpn, description: The server's VPN.}

firewall_settings:
  description: Settings of the firewall.
  properties:
    direct_internet_applications:
      $ref: classic
      description: Let direct internet traffic bypass the firewall.
      type: boolean
      x-field: zoneToNozoneInternet
      x-map: {true: allow, false: deny}
    tcp_syn_flood_limit: {$ref: u32, x-field: tcpSynFloodLimit, description: The most half-open sessions to one host.}
    audit_trail: {$ref: on_off, x-field: auditTrail, description: Log each session.}
    match_stats_per_filter: {$ref: [on_off, classic], x-field: platformMatch, description: Count matches for each filter.}
    max_incomplete_icmp_limit: {$ref: [u32, unified], x-field: maxIncompleteIcmpLimit, description: The most half-open ICMP sessions.}
    max_incomplete_tcp_limit: {$ref: [u32, unified], x-field: maxIncompleteTcpLimit, description: The most half-open TCP sessions.}
    max_incomplete_udp_limit: {$ref: [u32, unified], x-field: maxIncompleteUdpLimit, description: The most half-open UDP sessions.}
    unified_logging: {$ref: [on_off, unified], x-field: unifiedLogging, description: Log all features in one record.}
    session_reclassify_allow: {$ref: [on_off, unified], x-field: sessionReclassifyAllow, description: Apply changed rules to open sessions.}
    icmp_unreachable_allow: {$ref: [on_off, unified], x-field: icmpUnreachableAllow, description: Let ICMP unreachables through.}
    high_speed_logging:
      $ref: classic
      description: Where session records go.
      x-field: highSpeedLogging
      properties:
        vpn_id: {$ref: u16, x-field: vrf, description: The collector's VPN.}
        server_ip: {$ref: ip, x-field: serverIp, description: Its address.}
        server_port: {$ref: u16, x-field: port, description: Its port.}

firewall:
  $ref: definition
  required: [name, description, default_action_type]
  x-constants: {definition/sequences: []}
  properties:
    mode: {$ref: mode, x-field: mode}
    default_action_type: {$ref: default_drop, enum: [pass, drop], x-field: definition/defaultAction/type}
    zone_pairs: {$ref: [zone_pairs, classic], x-field: "definition/entries[]", items: {$ref: zone_pair}}
    rules:
      $ref: sequences
      x-field: "definition/sequences[]"
      items:
        $ref: sequence
        required: [id, name, base_action]
        x-constants: {sequenceType: zoneBasedFW, sequenceIpType: ipv4}
        properties:
          base_action: {$ref: accept_or_drop, enum: [pass, drop, inspect]}
          ip_type: {$ref: [ip_type, unified], enum: [ipv4, ipv6]}
          match_criterias: {$ref: [match, ports, ipv4_addresses, firewall_match]}
          actions:
            $ref: actions
            properties:
              log:
                description: Log matches.
                type: boolean
                x-also:
                  - {x-if: {mode: [security]}, x-constants: {"actions[type=log]": {}}}
                  - {x-if: {mode: [unified], base_action: [pass, drop]}, x-constants: {"actions[type=log]": {}}}
                  - {x-if: {mode: [unified], base_action: [inspect]}, x-constants: {"actions[type=connectionEvents]": {}}}

words: {items: {}, x-join: " "}
firewall_match:
  properties:
    source_data_prefix_lists: {$ref: words, x-refers: ipv4_data_prefix_list, x-field: "entries[field=sourceDataPrefixList]/ref", description: Lists of sources.}
    source_fqdn: {x-field: "entries[field=sourceFqdn]/value", description: The source's domain name.}
    source_fqdn_lists: {$ref: words, x-refers: fqdn_list, x-field: "entries[field=sourceFqdnList]/ref", description: Lists of such names.}
    source_geo_locations: {$ref: words, x-field: "entries[field=sourceGeoLocation]/value", description: The source's countries or continents.}
    source_port_lists: {$ref: words, x-refers: port_list, x-field: "entries[field=sourcePortList]/ref", description: Lists of source ports.}
    destination_data_prefix_lists: {$ref: words, x-refers: ipv4_data_prefix_list, x-field: "entries[field=destinationDataPrefixList]/ref", description: Lists of destinations.}
    destination_fqdn: {x-field: "entries[field=destinationFqdn]/value", description: The destination's domain name.}
    destination_fqdn_lists: {$ref: words, x-refers: fqdn_list, x-field: "entries[field=destinationFqdnList]/ref", description: Lists of such names.}
    destination_geo_locations: {$ref: words, x-field: "entries[field=destinationGeoLocation]/value", description: The destination's countries or continents.}
    destination_port_lists: {$ref: words, x-refers: port_list, x-field: "entries[field=destinationPortList]/ref", description: Lists of destination ports.}
    protocols: {$ref: protocols}
    protocol_names:
      $ref: words
      description: Protocols by name.
      x-field: "entries[field=protocolName]/value"
      x-also:
        - {x-if: protocols, x-join: " ", x-field: "entries[field=protocol]/app"}
        - {x-if: destination_ports, x-join: " ", x-field: "entries[field=destinationPort]/app"}
        - {x-if: destination_port_ranges, x-unless: destination_ports, x-join: " ", x-field: "entries[field=destinationPort]/app"}
    local_application_list:
      description: The applications.
      x-also:
        - {x-if: {mode: [security]}, x-refers: local_application_list, x-field: "entries[field=appList]/ref"}
        - {x-if: {mode: [unified]}, x-refers: local_application_list, x-field: "entries[field=appListFlat]/ref"}

intrusion_prevention:
  $ref: definition
  x-constants: {mode: security}
  properties:
    inspection_mode: {enum: [protection, detection], x-field: definition/inspectionMode, description: Whether to block or only report.}
    log_level: {enum: [emergency, alert, critical, error, warning, notice, info, debug], x-field: definition/logLevel, description: The least severe level logged.}
    signature_set: {enum: [balanced, connectivity, security], x-field: definition/signatureSet, description: Which signatures to use.}
    target_vpns: {items: {$ref: u16}, x-field: definition/targetVpns, description: The VPNs to inspect.}
