external_endpoint_groups:
  description: Groups of outside prefixes, to which contracts apply.
  items:
    $ref: group
    x-module: aci_external_endpoint_group
    properties:
      ndo_managed: {$ref: ndo_managed}
      qos_class: {$ref: qos_class}
      target_dscp: {$ref: dscp, default: unspecified, x-attr: targetDscp, description: The DSCP value that traffic is marked with.}
      contracts:
        properties:
          masters:
            description: External EPGs whose contracts this one inherits.
            x-key: [l3out, external_endpoint_group]
            items:
              required: [external_endpoint_group]
              x-class: fvRsSecInherited
              x-set: {tDn: "uni/tn-{tenant}/out-{l3out}/instP-{external_endpoint_group}"}
              properties:
                l3out: {$ref: name, x-suffix-of: tenants.l3outs, description: The L3Out. The default is this one.}
                external_endpoint_group: {$ref: name, x-suffix-of: tenants.l3outs.external_endpoint_groups, description: The external EPG.}
      tag_annotations:
        description: Notes for other tools.
        x-key: [key]
        items:
          required: [key, value]
          x-class: tagAnnotation
          properties:
            key: {minLength: 1, maxLength: 64, x-attr: key, description: The annotation's key.}
            value: {minLength: 1, maxLength: 2048, x-attr: value, description: Its value.}
      route_control_profiles: {$ref: route_control_profiles, items: {x-class: l3extRsInstPToProfile}}
      subnets:
        items:
          x-go: externalSubnet
          properties:
            description: {$ref: description}
            ndo_managed: {$ref: ndo_managed, x-map: {true: "orchestrator:msc"}}
            export_route_control: {$ref: scope, x-flag: export-rtctrl, description: Advertise this route out of the L3Out.}
            import_route_control: {$ref: scope, x-flag: import-rtctrl, description: Accept this route if import control is enforced.}
            import_security: {$ref: scope, default: true, x-flag: import-security, description: Classify traffic of this prefix into the group.}
            shared_route_control: {$ref: leak}
            shared_security: {$ref: shared_security}
            aggregate_export_route_control: {$ref: aggregate, x-flag: export-rtctrl, description: Advertise longer prefixes too.}
            aggregate_import_route_control: {$ref: aggregate, x-flag: import-rtctrl, description: Accept longer prefixes too.}
            aggregate_shared_route_control: {$ref: leak_longer}
            bgp_route_summarization: {type: boolean, default: false, description: Advertise the prefix as a BGP summary.}
            bgp_route_summarization_policy: {$ref: name, x-suffix-of: tenants.policies.bgp_route_summarization_policies, description: The BGP summary's policy. The default is common's.}
            ospf_route_summarization: {type: boolean, default: false, description: Advertise the prefix as an OSPF summary.}
            ospf_route_summarization_policy: {$ref: name, x-suffix-of: tenants.policies.ospf_route_summarization_policies, description: The OSPF summary's policy. The default is common's.}
            eigrp_route_summarization: {type: boolean, default: false, description: Advertise the prefix as an EIGRP summary. This makes the tenant's policy eigrp_pol.}
            route_control_profiles: {$ref: route_control_profiles, items: {x-class: l3extRsSubnetToProfile}}

# What the external EPGs of every sort of L3Out have.
group:
  required: [name]
  x-class: l3extInstP
  properties:
    name: {$ref: own_name}
    alias: {$ref: alias}
    description: {$ref: description}
    preferred_group: {type: boolean, default: false, x-attr: prefGrMemb, x-flag: include, x-else: exclude, description: Reach other preferred groups without contracts.}
    contracts: {$ref: contracts}
    expected_state: {$ref: expected_state}
    subnets:
      description: Prefixes that are classified, advertised or leaked.
      x-key: [prefix]
      items:
        required: [prefix]
        x-class: l3extSubnet
        properties:
          prefix: {$ref: ip_or_prefix, x-attr: ip, description: The prefix.}
          name: {$ref: alias, x-attr: name, description: A name for the GUI to show.}

route_control_profiles:
  description: The L3Out's route maps that apply to these prefixes.
  x-key: [name, direction]
  items:
    required: [name]
    properties:
      name: {$ref: own_name, x-attr: tnRtctrlProfileName, x-go: ownRouteMap, description: The route map.}
      direction: {enum: [import, export], default: import, x-attr: direction, description: Whether it filters routes received or sent.}

scope: {type: boolean, default: false, x-attr: scope}
aggregate: {type: boolean, default: false, x-attr: aggregate}
leak: {$ref: scope, x-flag: shared-rtctrl, description: Leak this route to other VRFs.}
leak_longer: {$ref: aggregate, x-flag: shared-rtctrl, description: Leak longer prefixes too.}
shared_security: {$ref: scope, x-flag: shared-security, description: Classify the prefix in the VRFs that it is leaked to.}
