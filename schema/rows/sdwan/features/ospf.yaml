templates:
  description: OSPF feature templates.
  items:
    $ref: template
    properties:
      auto_cost_reference_bandwidth: {$ref: number, minimum: 1, maximum: 4294967, x-field: ospf/auto-cost/reference-bandwidth, description: Megabits a second that cost 1.}
      compatible_rfc1583: {$ref: flag, x-field: ospf/compatible/rfc1583, description: Cost summaries as RFC 1583 does.}
      default_information_originate: {$ref: container, x-field: ospf/default-information/originate, description: Announce a default route.}
      default_information_originate_always: {$ref: flag, x-field: ospf/default-information/originate/always, description: Announce it even with no default route.}
      default_information_originate_metric: {$ref: number, minimum: 0, maximum: 16777214, x-field: ospf/default-information/originate/metric, description: The default route's metric.}
      default_information_originate_metric_type: {$ref: text, enum: [type1, type2], x-field: ospf/default-information/originate/metric-type, description: The default route's metric type.}
      distance_inter_area: {$ref: number, minimum: 1, maximum: 255, x-field: ospf/distance/inter-area, description: The distance of routes from other areas.}
      distance_intra_area: {$ref: number, minimum: 1, maximum: 255, x-field: ospf/distance/intra-area, description: The distance of routes within an area.}
      distance_external: {$ref: number, minimum: 1, maximum: 255, x-field: ospf/distance/external, description: The distance of external routes.}
      router_id: {$ref: ip, x-field: ospf/router-id, description: The router id.}
      timers_spf_delay: {$ref: number, minimum: 1, maximum: 600000, x-field: ospf/timers/spf/delay, description: Milliseconds from a change to the first calculation.}
      timers_spf_initial_hold: {$ref: number, minimum: 1, maximum: 600000, x-field: ospf/timers/spf/initial-hold, description: Milliseconds between the first calculations.}
      timers_spf_max_hold: {$ref: number, minimum: 1, maximum: 600000, x-field: ospf/timers/spf/max-hold, description: The most milliseconds between calculations.}
      areas:
        description: The areas.
        x-field: "ospf/area[]"
        x-key: [area_number, area_number_variable]
        items:
          properties:
            area_number: {$ref: number, minimum: 0, maximum: 4294967295, x-field: a-num, description: The area.}
            interfaces:
              description: The interfaces.
              x-field: "interface[]"
              x-key: [name, name_variable]
              items:
                properties:
                  name: {$ref: text, maxLength: 32, x-field: name, description: The interface.}
                  authentication_type: {$ref: text, enum: [simple, message-digest, "null"], x-field: authentication/type, description: The authentication method.}
                  authentication_message_digest_key: {$ref: secret, x-field: authentication/message-digest/md5, description: The MD5 key.}
                  authentication_message_digest_key_id: {$ref: number, minimum: 1, maximum: 255, x-field: authentication/message-digest/message-digest-key, description: The MD5 key's number.}
                  cost: {$ref: number, minimum: 1, maximum: 65535, x-field: cost, description: The cost.}
                  dead_interval: {$ref: number, minimum: 1, maximum: 65535, x-variable: [dead_interval_variable, dead_intervale_variable], x-field: dead-interval, description: Seconds of silence before a neighbour is down.}
                  hello_interval: {$ref: number, minimum: 1, maximum: 65535, x-field: hello-interval, description: Seconds between hellos.}
                  network_type: {$ref: text, enum: [broadcast, point-to-point, non-broadcast, point-to-multipoint], x-field: network, description: The kind of link.}
                  passive_interface: {$ref: flag, x-field: passive-interface, description: Form no adjacency here.}
                  priority: {$ref: number, minimum: 0, maximum: 255, x-field: priority, description: The priority in elections.}
                  retransmit_interval: {$ref: number, minimum: 1, maximum: 65535, x-field: retransmit-interval, description: Seconds before an LSA is sent again.}
            ranges:
              description: Prefixes to summarise.
              x-field: "range[]"
              x-key: [address, address_variable]
              items:
                properties:
                  address: {$ref: prefix, x-field: address, description: The address.}
                  cost: {$ref: number, minimum: 0, maximum: 16777214, x-field: cost, description: The cost.}
                  no_advertise: {$ref: flag, x-field: no-advertise, description: Hide the range.}
            optional: {$ref: optional}
            area_type: {enum: [normal, stub, nssa], x-also: [{x-if: {.: [stub]}, x-constants: {stub/no-summary: false}}, {x-if: {.: [nssa]}, x-constants: {nssa/no-summary: false}}], description: The kind of area.}
            no_summary: {type: boolean, x-if: {area_type: [stub, nssa]}, x-also: [{x-if: {area_type: [stub]}, x-field: stub/no-summary}, {x-if: {area_type: [nssa]}, x-field: nssa/no-summary}], description: Keep summaries out of a stub or NSSA area.}
      max_metric_router_lsas:
        description: When to turn transit traffic away.
        x-field: "ospf/max-metric/router-lsa[]"
        x-key: [type]
        items:
          required: [type]
          properties:
            type: {$ref: text, enum: [administrative, on-startup], x-variable: false, x-field: ad-type, description: The type.}
            time: {$ref: number, minimum: 5, maximum: 86400, x-field: time, description: Seconds after start-up.}
      redistributes:
        description: Routes to take from other protocols.
        x-field: "ospf/redistribute[]"
        x-key: [protocol, protocol_variable]
        items:
          properties:
            protocol: {$ref: text, enum: [static, connected, bgp, omp, nat, eigrp], x-field: protocol, description: The protocol.}
            route_policy: {$ref: text, maxLength: 32, x-field: route-policy, description: The route policy to apply.}
            nat_dia: {$ref: flag, x-field: dia, description: Include NAT routes for direct internet access.}
            optional: {$ref: optional}
      route_policy: {$ref: text, x-field: "ospf/route-policy[direction=in]/pol-name", description: The route policy to apply.}
    x-layout:
      trees:
        ospf/redistribute: {key: [protocol], order: [protocol, route-policy, dia]}
        ospf/max-metric/router-lsa: {key: [ad-type], order: [ad-type, time]}
        ospf/route-policy: {key: [direction], order: [direction, pol-name]}
        ospf/area: {key: [a-num], order: [a-num, stub, nssa, interface, range]}
        ospf/area/interface: {key: [name], order: [name, hello-interval, dead-interval, retransmit-interval, cost, priority, network, passive-interface, authentication]}
        ospf/area/range: {key: [address], order: [address, cost, no-advertise]}
      node-only:
        [ospf/default-information/originate/always, ospf/area/stub/no-summary, ospf/area/nssa/no-summary,
         ospf/area/interface/passive-interface, ospf/area/range/no-advertise]
      containers: [ospf/default-information/originate, ospf/area/stub, ospf/area/nssa]
      ignore:
        [ospf/router-id, ospf/auto-cost/reference-bandwidth, ospf/compatible/rfc1583, ospf/distance/external, ospf/distance/inter-area,
         ospf/distance/intra-area, ospf/timers/spf/delay, ospf/timers/spf/initial-hold, ospf/timers/spf/max-hold, ospf/redistribute,
         ospf/redistribute/route-policy, ospf/redistribute/dia, ospf/max-metric/router-lsa, ospf/area, ospf/area/interface,
         ospf/area/interface/hello-interval, ospf/area/interface/dead-interval, ospf/area/interface/retransmit-interval,
         ospf/area/interface/cost, ospf/area/interface/priority, ospf/area/interface/network, ospf/area/interface/passive-interface,
         ospf/area/interface/authentication/type, ospf/area/interface/authentication/message-digest/message-digest-key,
         ospf/area/interface/authentication/message-digest/md5, ospf/area/range, ospf/area/range/cost, ospf/area/range/no-advertise]
