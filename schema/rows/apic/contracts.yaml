tenant_contracts:
  description: The traffic allowed between groups.
  items:
    $ref: [contract, marking]
    x-class: vzBrCP
    x-module: aci_contract
    properties:
      subjects:
        items:
          $ref: marking
          x-set: {revFltPorts: "no"}
          properties:
            reverse_filter_ports: {$ref: yes_no, default: true, x-if: filters, x-attr: revFltPorts, description: Swap source and destination ports for the replies.}
            service_graph: {$ref: service_graph, x-child: vzRsSubjGraphAtt}
            consumer_label_match: {$ref: label_match, x-attr: consMatchT, description: How many subject labels a consumer must match. APIC's default is at_least_one.}
            provider_label_match: {$ref: label_match, x-attr: provMatchT, description: How many subject labels a provider must match. APIC's default is at_least_one.}
            consumer_to_provider: {$ref: direction, x-class: vzInTerm, properties: {service_graph: {x-child: vzRsInTermGraphAtt}}, description: Rules for traffic from the consumer alone.}
            provider_to_consumer: {$ref: direction, x-class: vzOutTerm, properties: {service_graph: {x-child: vzRsOutTermGraphAtt}}, description: Rules for traffic from the provider alone.}

imported_contracts:
  description: Other tenants' contracts that this one may consume.
  items:
    required: [name, tenant, contract]
    x-class: vzCPIf
    x-module: aci_imported_contract
    properties:
      name: {$ref: own_name}
      tenant: {$ref: name, description: The tenant that has the contract.}
      contract: {$ref: name, x-suffix-of: tenants.contracts, x-child: vzRsIf, x-attr: tDn, x-format: "uni/tn-{tenant}/brc-{}", description: The contract's name there.}

contract:
  required: [name]
  properties:
    name: {$ref: own_name}
    alias: {$ref: alias}
    description: {$ref: description}
    scope: {enum: [application-profile, context, tenant, global], default: context, x-attr: scope, description: How far apart provider and consumer may be. context is the VRF.}
    expected_state: {$ref: expected_state}
    subjects:
      description: Sets of filters that are treated alike.
      items:
        required: [name]
        x-class: vzSubj
        properties:
          name: {$ref: own_name}
          alias: {$ref: alias}
          description: {$ref: description}
          filters: {$ref: rules, items: {x-class: vzRsSubjFiltAtt}, description: Filters that apply in both directions.}

direction:
  $ref: marking
  x-always: true
  x-go: subjectDirection
  properties:
    filters: {$ref: rules, items: {x-class: vzRsFiltAtt}, description: Filters that apply in this direction.}
    service_graph: {$ref: service_graph}

rules:
  x-key: [filter]
  items:
    required: [filter]
    properties:
      filter: {$ref: name, x-suffix-of: tenants.filters, x-attr: tnVzFilterName, description: The filter.}
      action: {enum: [permit, deny], default: permit, x-attr: action, description: What happens to traffic that matches.}
      priority: {enum: [default, level1, level2, level3], default: default, x-attr: priorityOverride, description: The rank of a deny among other rules. level3 is highest.}
      log: {type: boolean, default: false, x-attr: directives, x-flag: log, description: Log the packets that match.}
      no_stats: {type: boolean, default: false, x-attr: directives, x-flag: no_stats, description: "Compress the rule in hardware, at the cost of its counters."}

marking:
  properties:
    qos_class: {$ref: qos_class}
    target_dscp: {$ref: dscp, default: unspecified, x-attr: targetDscp, description: The DSCP written into the packets.}

service_graph: {$ref: name, x-suffix-of: tenants.services.service_graph_templates, x-if: filters, x-attr: tnVnsAbsGraphName, description: The service graph that traffic of these filters passes through.}
