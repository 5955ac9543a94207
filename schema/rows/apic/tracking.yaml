ip_sla_policies:
  description: Probes that tell whether a next hop or service device is up.
  items:
    required: [name]
    x-class: fvIPSLAMonitoringPol
    x-module: aci_ip_sla_policy
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      sla_type: {enum: [icmp, tcp, l2ping, http], default: icmp, x-attr: slaType, description: The sort of probe.}
      frequency: {type: integer, minimum: 1, maximum: 65535, default: 60, x-attr: slaFrequency, description: Seconds between probes.}
      multiplier: {type: integer, minimum: 1, maximum: 100, default: 3, x-attr: slaDetectMultiplier, description: How many probes must fail in a row.}
      port: {type: integer, minimum: 0, maximum: 65535, default: 0, x-attr: slaPort, description: The port of a TCP or HTTP probe.}
      http_method: {$ref: http, enum: [get], default: get, x-attr: httpMethod, description: The method of an HTTP probe.}
      http_version: {$ref: http, enum: [HTTP10, HTTP11], default: HTTP11, x-attr: httpVersion, description: The version of an HTTP probe.}
      http_uri: {$ref: http, default: /, x-attr: httpUri, description: The path that an HTTP probe asks for.}

track_lists:
  description: Sets of probed addresses on which a static route depends.
  items:
    required: [name]
    x-class: fvTrackList
    x-module: aci_track_list
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      type: {enum: [percentage, weight], default: percentage, x-attr: type, description: How members are counted.}
      percentage_up: {type: integer, minimum: 0, maximum: 100, default: 1, x-attr: percentageUp, description: The share of members at which the list comes up.}
      percentage_down: {type: integer, minimum: 0, maximum: 100, default: 0, x-attr: percentageDown, description: The share at which it goes down.}
      weight_up: {type: integer, minimum: 0, maximum: 255, default: 1, x-attr: weightUp, description: The weight of members at which the list comes up.}
      weight_down: {type: integer, minimum: 0, maximum: 255, default: 0, x-attr: weightDown, description: The weight at which it goes down.}
      track_members:
        description: The members.
        items: {$ref: name, x-suffix-of: tenants.policies.track_members, x-child: fvRsOtmListMember, x-attr: tDn, x-format: "uni/tn-{tenant}/trackmember-{}"}

track_members:
  description: Addresses to probe.
  items:
    required: [name, destination_ip, scope_type, scope, ip_sla_policy]
    x-class: fvTrackMember
    x-module: aci_track_member
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      destination_ip: {$ref: ip_or_prefix, x-attr: dstIpAddr, description: The address.}
      scope_type: {enum: [l3out, bd], description: Whether an L3Out or a bridge domain reaches the address.}
      scope: {$ref: name, x-go: trackScope, description: That L3Out or bridge domain.}
      ip_sla_policy: {$ref: probe, x-child: fvRsIpslaMonPol}

http: {x-if: {sla_type: [http]}}
probe: {$ref: name, x-suffix-of: tenants.policies.ip_sla_policies, x-go: probePolicy, description: The IP SLA policy. It may be in tenant common.}
