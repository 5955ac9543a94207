leaked_internal_subnets:
  description: Bridge domain and EPG subnets that other VRFs learn.
  x-key: [prefix]
  items: {$ref: internal_leak, x-class: leakRoutes/leakInternalSubnet}

leaked_internal_prefixes:
  description: Ranges of the VRF's own subnets that other VRFs learn.
  x-key: [prefix]
  items:
    $ref: [internal_leak, lengths]
    x-class: leakRoutes/leakInternalPrefix
    properties:
      from_prefix_length: {default: unspecified}
      to_prefix_length: {default: unspecified}

leaked_external_prefixes:
  description: Routes from L3Outs that other VRFs learn.
  x-key: [prefix]
  items:
    $ref: [leak, lengths]
    x-class: leakRoutes/leakExternalPrefix
    properties:
      from_prefix_length: {x-go: unlessNetascodeDefault}
      to_prefix_length: {x-go: unlessNetascodeDefault}

route_summarization_policies:
  description: Summaries that BGP announces inside the fabric.
  items:
    required: [name]
    x-class: fvCtxRtSummPol
    properties:
      name: {$ref: own_name}
      nodes:
        description: The border leaves that summarise.
        x-key: [id]
        items:
          required: [id]
          x-class: fvRsNodeRtSummAtt
          x-go: summarizingNode
          properties:
            id: {$ref: node_id}
            pod: {$ref: pod_id}
      subnets:
        description: The summaries.
        x-key: [prefix]
        items:
          required: [prefix]
          x-class: fvRtSummSubnet
          x-with: {fvRsSubnetToRtSummPol: {tDn: uni/tn-common/bgprtsum-default}}
          properties:
            prefix: {$ref: ip_or_prefix, x-attr: prefix, description: The summary's prefix.}
            bgp_route_summarization_policy:
              $ref: name
              x-suffix-of: tenants.policies.bgp_route_summarization_policies
              x-child: fvRsSubnetToRtSummPol
              x-attr: tDn
              x-format: "uni/tn-{tenant}/bgprtsum-{}"
              description: How to summarise. The default is the policy named default in common.

leak:
  required: [prefix]
  properties:
    prefix: {$ref: ip_or_prefix, x-attr: ip, description: The prefix to leak.}
    destinations:
      description: The VRFs that learn it.
      x-key: [tenant, vrf]
      items:
        required: [tenant, vrf]
        x-class: leakTo
        properties:
          tenant: {$ref: name, x-attr: tenantName, description: The VRF's tenant.}
          vrf: {$ref: name, x-suffix-of: tenants.vrfs, x-attr: ctxName, x-target: {fvCtx: "uni/tn-{tenant}/ctx-{}"}, description: The VRF.}
          description: {$ref: description}

internal_leak:
  $ref: leak
  properties:
    public: {$ref: advertised, default: false, description: Let the other VRFs advertise it through their L3Outs.}
    destinations:
      items:
        x-set: {scope: inherit}
        properties:
          public: {$ref: advertised, x-go: unlessNetascodeDefault, description: "Let this VRF advertise it, whatever the prefix says. Under defaults, only true counts."}

advertised: {type: boolean, x-attr: scope, x-map: {true: public, false: private}}
length: {type: integer, minimum: 0, maximum: 128, x-or: [unspecified]}
lengths:
  properties:
    from_prefix_length: {$ref: length, x-attr: ge, description: The shortest prefix that matches.}
    to_prefix_length: {$ref: length, x-attr: le, description: The longest prefix that matches.}
