policy_objects:
  description: The lists and classes that policies name.
  properties:
    app_probe_classes:
      description: How probes are marked for a class of traffic.
      items:
        $ref: list
        required: [name, forwarding_class, mappings]
        properties:
          forwarding_class: {x-field: "entries[1]/forwardingClass", description: The class map's name.}
          mappings:
            description: The DSCP on each color.
            x-field: "entries[1]/map[]"
            x-key: [color]
            items:
              required: [color]
              properties:
                color: {$ref: color, x-field: color, description: The color.}
                dscp: {$ref: dscp, x-shape: native, x-field: dscp, description: The DSCP of probes.}
    application_lists:
      description: Applications for centralized policies.
      items:
        $ref: applications
    local_application_lists:
      description: Applications for firewall policies.
      items:
        $ref: applications
    as_path_lists:
      description: Lists of AS paths.
      items:
        $ref: list
        required: [name, as_paths]
        properties:
          as_paths: {x-field: "entries[]", minItems: 1, items: {x-field: asPath}, description: Patterns of AS paths.}
    class_maps:
      description: Forwarding classes.
      items:
        $ref: list
        required: [name, queue]
        properties:
          queue: {type: integer, minimum: 0, maximum: 7, x-field: "entries[1]/queue", description: The queue.}
    color_lists:
      description: Lists of colors.
      items:
        $ref: list
        required: [name, colors]
        properties:
          colors: {x-field: "entries[]", minItems: 1, items: {$ref: color, x-field: color}, description: The colors.}
    standard_community_lists:
      description: Lists of standard communities.
      items:
        $ref: list
        required: [name, standard_communities]
        properties:
          standard_communities: {x-field: "entries[]", minItems: 1, items: {x-field: community}, description: The communities.}
    expanded_community_lists:
      description: Lists of expanded communities.
      items:
        $ref: list
        required: [name, expanded_communities]
        properties:
          expanded_communities: {x-field: "entries[]", minItems: 1, items: {x-field: community}, description: The communities.}
    extended_community_lists:
      description: Lists of extended communities.
      items:
        $ref: list
        required: [name, extended_communities]
        properties:
          extended_communities: {x-field: "entries[]", minItems: 1, items: {x-field: community}, description: The communities.}
    fqdn_lists:
      description: Lists of domain names.
      items:
        $ref: list
        required: [name, fqdns]
        properties:
          fqdns: {x-field: "entries[]", minItems: 1, items: {x-field: pattern}, description: Patterns of names.}
    ipv4_data_prefix_lists:
      description: IPv4 prefixes that traffic is matched with.
      items:
        $ref: list
        required: [name, prefixes]
        properties:
          prefixes: {x-field: "entries[]", minItems: 1, items: {$ref: prefix, x-field: ipPrefix}, description: The prefixes.}
    ipv4_prefix_lists:
      description: IPv4 prefixes that routes are matched with.
      items:
        $ref: list
        required: [name, entries]
        properties:
          entries:
            description: The prefixes.
            x-field: "entries[]"
            x-key: [prefix, ge, le]
            items:
              required: [prefix]
              properties:
                prefix: {$ref: prefix, x-field: ipPrefix, description: The prefix.}
                ge: {type: integer, minimum: 0, maximum: 32, x-field: ge, description: The shortest length that matches.}
                le: {type: integer, minimum: 0, maximum: 32, x-field: le, description: The longest length that matches.}
    ipv6_data_prefix_lists:
      description: IPv6 prefixes that traffic is matched with.
      items:
        $ref: list
        required: [name, prefixes]
        properties:
          prefixes: {x-field: "entries[]", minItems: 1, items: {$ref: prefix, x-field: ipv6Prefix}, description: The prefixes.}
    ipv6_prefix_lists:
      description: IPv6 prefixes that routes are matched with.
      items:
        $ref: list
        required: [name, entries]
        properties:
          entries:
            description: The prefixes.
            x-field: "entries[]"
            x-key: [prefix, ge, le]
            items:
              required: [prefix]
              properties:
                prefix: {$ref: prefix, x-field: ipv6Prefix, description: The prefix.}
                ge: {type: integer, minimum: 0, maximum: 128, x-field: ge, description: The shortest length that matches.}
                le: {type: integer, minimum: 0, maximum: 128, x-field: le, description: The longest length that matches.}
    mirror_lists:
      description: Where copies of traffic go.
      items:
        $ref: list
        required: [name, remote_destination_ip, source_ip]
        properties:
          remote_destination_ip: {$ref: ip, x-field: "entries[1]/remoteDest", description: The receiver.}
          source_ip: {$ref: ip, x-field: "entries[1]/source", description: The address that copies come from.}
    policers:
      description: Rate limits.
      items:
        $ref: list
        required: [name, burst_bytes, exceed_action, rate_bps]
        properties:
          burst_bytes: {type: integer, minimum: 15000, maximum: 10000000, x-field: "entries[1]/burst", description: The largest burst.}
          exceed_action: {enum: [drop, remark], x-field: "entries[1]/exceed", description: What happens above the rate.}
          rate_bps: {type: integer, minimum: 8, maximum: 100000000000, x-field: "entries[1]/rate", description: The rate.}
    port_lists:
      description: Lists of ports.
      items:
        $ref: list
        required: [name, ports]
        properties:
          ports: {x-field: "entries[]", minItems: 1, items: {x-field: port}, description: Ports or ranges such as 80-88.}
    preferred_color_groups:
      description: Colors in order of preference.
      items:
        $ref: list
        required: [name, primary_colors]
        properties:
          primary_colors: {$ref: colors, x-field: "entries[1]/primaryPreference/colorPreference", description: The colors to try first.}
          primary_path: {$ref: path, x-field: "entries[1]/primaryPreference/pathPreference", description: The kind of path for them.}
          secondary_colors: {$ref: colors, x-field: "entries[1]/secondaryPreference/colorPreference", description: The colors to try second.}
          secondary_path: {$ref: path, x-field: "entries[1]/secondaryPreference/pathPreference", description: The kind of path for them.}
          tertiary_colors: {$ref: colors, x-field: "entries[1]/tertiaryPreference/colorPreference", description: The colors to try third.}
          tertiary_path: {$ref: path, x-field: "entries[1]/tertiaryPreference/pathPreference", description: The kind of path for them.}
    region_lists:
      description: Lists of regions.
      items:
        $ref: list
        properties:
          region_ids: {x-field: "entries[]", items: {$ref: u16, x-field: regionId}, description: Single regions.}
          region_id_ranges: {x-field: "entries[]", x-key: [], items: {$ref: range, x-field: regionId}, description: Ranges of regions.}
    site_lists:
      description: Lists of sites.
      items:
        $ref: list
        properties:
          site_ids: {x-field: "entries[]", items: {$ref: u32, x-field: siteId}, description: Single sites.}
          site_id_ranges: {x-field: "entries[]", x-key: [], items: {$ref: range, x-field: siteId}, description: Ranges of sites.}
    vpn_lists:
      description: Lists of VPNs.
      items:
        $ref: list
        properties:
          vpn_ids: {x-field: "entries[]", items: {$ref: u16, x-field: vpn}, description: Single VPNs.}
          vpn_id_ranges: {x-field: "entries[]", x-key: [], items: {$ref: range, x-field: vpn}, description: Ranges of VPNs.}
    sla_classes:
      description: What a tunnel must achieve.
      items:
        $ref: list
        properties:
          app_probe_class: {x-refers: app_probe_class, x-field: "entries[1]/appProbeClass", description: The class whose probes measure it.}
          jitter_ms: {type: integer, minimum: 1, maximum: 1000, x-field: "entries[1]/jitter", description: The most jitter.}
          latency_ms: {type: integer, minimum: 1, maximum: 1000, x-field: "entries[1]/latency", description: The most latency.}
          loss_percentage: {$ref: percent, x-field: "entries[1]/loss", description: The most loss.}
          fallback_best_tunnel_criteria: {$ref: criteria, x-field: "entries[1]/fallbackBestTunnel/criteria", description: How to rank tunnels if none does.}
          fallback_best_tunnel_jitter: {type: integer, minimum: 1, maximum: 1000, x-field: "entries[1]/fallbackBestTunnel/jitterVariance", description: The difference in jitter that counts as none.}
          fallback_best_tunnel_latency: {type: integer, minimum: 1, maximum: 1000, x-field: "entries[1]/fallbackBestTunnel/latencyVariance", description: The difference in latency that counts as none.}
          fallback_best_tunnel_loss: {type: integer, minimum: 1, maximum: 100, x-field: "entries[1]/fallbackBestTunnel/lossVariance", description: The difference in loss that counts as none.}
    tloc_lists:
      description: Lists of TLOCs.
      items:
        $ref: list
        required: [name, tlocs]
        properties:
          tlocs:
            description: The TLOCs.
            x-field: "entries[]"
            x-key: [tloc_ip, color, encapsulation]
            items:
              required: [tloc_ip, color, encapsulation]
              properties:
                tloc_ip: {$ref: ip, x-field: tloc, description: The router's system address.}
                color: {$ref: color, x-field: color, description: The color.}
                encapsulation: {$ref: encapsulation, x-field: encap, description: The encapsulation.}
                preference: {$ref: u32, x-field: preference, description: Higher is preferred.}
    zones:
      description: Firewall zones.
      items:
        $ref: list
        properties:
          vpn_ids: {x-field: "entries[]", items: {$ref: u16, x-field: vpn}, description: The zone's VPNs.}
          interfaces: {x-field: "entries[]", items: {x-field: interface}, description: The zone's interfaces.}

list:
  required: [name]
  properties:
    name: {$ref: name, x-field: name}

applications:
  $ref: list
  properties:
    applications: {x-field: "entries[]", items: {x-field: app}, description: Single applications.}
    application_families: {x-field: "entries[]", items: {x-field: appFamily}, description: Whole families.}

path: {enum: [direct-path, multi-hop-path, all-paths]}
criteria:
  enum:
    [loss, latency, jitter, loss-latency, loss-jitter, latency-loss, latency-jitter, jitter-latency, jitter-loss, loss-latency-jitter,
     loss-jitter-latency, latency-loss-jitter, latency-jitter-loss, jitter-latency-loss, jitter-loss-latency]
