match_rules:
  description: Conditions that route maps select routes by.
  items:
    required: [name]
    x-class: rtctrlSubjP
    x-module: aci_match_rule
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      prefixes:
        description: Prefixes that match.
        x-key: [ip]
        items:
          required: [ip]
          x-class: rtctrlMatchRtDest
          properties:
            ip: {$ref: ip_or_prefix, x-attr: ip, description: The prefix.}
            description: {$ref: description}
            aggregate: {$ref: yes_no, default: false, x-attr: aggregate, description: Match longer prefixes inside it too.}
            from_length: {$ref: length, x-attr: fromPfxLen, description: "The shortest length that an aggregate matches, or 0 for any."}
            to_length: {$ref: length, x-attr: toPfxLen, description: "The longest length that an aggregate matches, or 0 for any."}
      community_terms:
        description: Sets of communities that match.
        items:
          required: [name]
          x-class: rtctrlMatchCommTerm
          properties:
            name: {$ref: own_name}
            description: {$ref: description}
            factors:
              description: The communities that a route must all have.
              x-key: [community]
              items:
                required: [community]
                x-class: rtctrlMatchCommFactor
                properties:
                  community: {$ref: community}
                  description: {$ref: description}
                  scope: {enum: [transitive, non-transitive], default: transitive, x-attr: scope, description: Whether the community crosses autonomous systems.}
      regex_community_terms:
        description: Patterns of communities that match. A rule has at most one of each type.
        items:
          required: [name, regex]
          x-class: rtctrlMatchCommRegexTerm
          properties:
            name: {$ref: own_name}
            description: {$ref: description}
            regex: {maxLength: 64, x-attr: regex, description: The regular expression.}
            type: {enum: [regular, extended], default: regular, x-attr: commType, description: The sort of community.}

set_rules:
  description: Changes that route maps make to routes.
  items:
    required: [name]
    x-class: rtctrlAttrP
    x-module: aci_set_rule
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      community: {$ref: community, x-child: rtctrlSetComm, x-set: {type: community}}
      community_mode: {enum: [append, replace, none], default: append, x-if: community, x-child: rtctrlSetComm, x-attr: setCriteria, description: What happens to the communities that the route has.}
      tag: {$ref: number, x-child: rtctrlSetTag, x-attr: tag, x-set: {type: rt-tag}, description: The route tag.}
      weight: {$ref: number, maximum: 65535, x-child: rtctrlSetWeight, x-attr: weight, x-set: {type: rt-weight}, description: The BGP weight.}
      preference: {$ref: number, x-child: rtctrlSetPref, x-attr: localPref, x-set: {type: local-pref}, description: The BGP local preference.}
      metric: {$ref: number, x-child: rtctrlSetRtMetric, x-attr: metric, x-set: {type: metric}, description: The metric or MED.}
      metric_type: {enum: [ospf-type1, ospf-type2], x-child: rtctrlSetRtMetricType, x-attr: metricType, x-set: {type: metric-type}, description: The type of OSPF external route.}
      next_hop: {$ref: ip, x-child: rtctrlSetNh, x-attr: addr, x-set: {type: ip-nh}, description: The next hop.}
      next_hop_propagation: {type: boolean, default: false, x-if: next_hop_propagation, x-with: {rtctrlSetNhUnchanged: {type: nh-unchanged}}, description: Keep the next hop that the route came with.}
      multipath:
        type: boolean
        default: false
        x-if: multipath
        x-with: {rtctrlSetNhUnchanged: {type: nh-unchanged}, rtctrlSetRedistMultipath: {type: redist-multipath}}
        description: Redistribute every next hop. This implies next_hop_propagation.
      dampening:
        description: Suppress routes that flap.
        x-class: rtctrlSetDamp
        x-go: unlessEmpty
        x-set: {type: dampening-pol}
        properties:
          half_life: {type: integer, minimum: 1, maximum: 60, default: 15, x-attr: halfLife, description: Minutes in which the penalty halves.}
          max_suppress_time: {type: integer, minimum: 1, maximum: 255, default: 60, x-attr: maxSuppressTime, description: The most minutes that a route stays suppressed.}
          reuse_limit: {type: integer, minimum: 1, maximum: 20000, default: 750, x-attr: reuse, description: The penalty below which a route is used again.}
          suppress_limit: {type: integer, minimum: 1, maximum: 20000, default: 2000, x-attr: suppress, description: The penalty above which a route is suppressed.}
      additional_communities:
        description: Further communities to append.
        x-key: [community]
        items:
          required: [community]
          x-class: rtctrlSetAddComm
          x-set: {setCriteria: append, type: community}
          properties:
            community: {$ref: community}
            description: {$ref: description}
      set_as_paths:
        description: AS path prepending.
        x-key: [criteria]
        items:
          x-class: rtctrlSetASPath
          x-set: {type: as-path}
          properties:
            criteria: {enum: [prepend, prepend-last-as], default: prepend, x-attr: criteria, description: Prepend the numbers in asns or repeat the last AS.}
            count: {type: integer, minimum: 0, maximum: 10, default: 0, x-attr: lastnum, description: How often the last AS is repeated.}
            asns:
              description: The AS numbers to prepend.
              x-key: [order]
              x-if: {criteria: [prepend]}
              items:
                required: [number]
                x-class: rtctrlSetASPathASN
                properties:
                  number: {$ref: asn, x-attr: asn, description: The autonomous system.}
                  order: {type: integer, minimum: 0, maximum: 31, default: 0, x-attr: order, description: Its place in the path.}
      external_endpoint_group:
        $ref: policy_tag
        description: Classify the routes' prefixes into an external EPG.
        required: [name, l3out]
        x-with: {rtctrlRsSetPolicyTagToInstP: {tDn: "uni/tn-{tenant}/out-{l3out}/instP-{name}"}}
        properties:
          name: {$ref: name, x-suffix-of: tenants.l3outs.external_endpoint_groups, description: The external EPG.}
          l3out: {$ref: name, x-suffix-of: tenants.l3outs, description: Its L3Out.}
      endpoint_security_group:
        $ref: policy_tag
        description: Classify the routes' prefixes into an ESG. It must be in the VRF of each L3Out that uses the rule.
        required: [name]
        x-go: tagSecurityGroup
        properties:
          name: {$ref: name, x-suffix-of: tenants.application_profiles.endpoint_security_groups, description: The ESG.}
          app: {$ref: profile, x-set: {tDn: "uni/tn-{tenant}/ap-{app}/esg-{name}"}, description: Its application profile.}
          application_profile: {$ref: profile, x-set: {tDn: "uni/tn-{tenant}/ap-{application_profile}/esg-{name}"}, description: Another spelling of app.}

policy_tag:
  x-class: rtctrlSetPolicyTag
  x-stage: post-esg
  x-set: {type: policy-tag}
  properties:
    tenant: {$ref: name, description: Its tenant. The default is the rule's.}
profile: {$ref: name, x-suffix-of: tenants.application_profiles, x-child: rtctrlRsSetPolicyTagToESg}
community: {pattern: "^[a-zA-Z0-9_.:-]+$", x-hint: "a community such as regular:as2-nn2:65000:100", x-attr: community, description: "A BGP community, such as regular:as2-nn2:65000:100 or no-export."}
length: {type: integer, minimum: 0, maximum: 128, default: 0}
number: {type: integer, minimum: 0, maximum: 4294967295}
