route_control_route_maps:
  description: Route maps for BGP peers, redistribution and dampening.
  items:
    $ref: named_route_map
    x-module: aci_route_control_route_map
    properties:
      contexts: {items: {properties: {set_rule: {x-also: [{x-child: rtctrlScope, x-set: {descr: ""}}]}}}}

l3out_route_maps:
  description: The L3Out's own route maps. Those named default-import and default-export apply to all its routes.
  items: {$ref: named_route_map}

import_route_map:
  $ref: default_route_map
  description: The route map for routes that the L3Out receives. It is made only if it has contexts.
  properties:
    name: {default: default-import}

export_route_map:
  $ref: default_route_map
  description: The route map for routes that the L3Out advertises. It is made only if it has contexts.
  properties:
    name: {default: default-export}

named_route_map:
  $ref: route_map
  required: [name]
  properties:
    name: {$ref: own_name}

default_route_map:
  $ref: route_map
  x-if: contexts
  properties:
    name: {$ref: name, x-attr: name, description: The name on APIC.}
    type: {default: global}

route_map:
  x-class: rtctrlProfile
  properties:
    description: {$ref: description}
    type: {enum: [combinable, global], default: combinable, x-attr: type, description: With combinable the subnets of bridge domains and external EPGs are matched as well as the match rules.}
    contexts:
      description: The entries of the route map.
      items:
        required: [name]
        x-class: rtctrlCtxP
        x-renamed: {match_rule: "match_rules, which is a list"}
        properties:
          name: {$ref: own_name}
          description: {$ref: description}
          order: {type: integer, minimum: 0, maximum: 9, default: 0, x-attr: order, description: Lower entries are tried first.}
          action: {enum: [permit, deny], default: permit, x-attr: action, description: What happens to routes that match.}
          match_rules:
            description: The rules that select routes.
            items: {$ref: name, x-suffix-of: tenants.policies.match_rules, x-child: rtctrlRsCtxPToSubjP, x-attr: tnRtctrlSubjPName}
          set_rule: {$ref: name, x-suffix-of: tenants.policies.set_rules, x-child: rtctrlScope/rtctrlRsScopeToAttrP, x-attr: tnRtctrlAttrPName, description: The rule that changes routes that match.}
