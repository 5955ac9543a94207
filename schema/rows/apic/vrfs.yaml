vrfs:
  description: Routing tables.
  items:
    required: [name]
    x-class: fvCtx
    x-scope: vrf
    x-module: aci_vrf
    properties:
      name: {$ref: own_name}
      alias: {$ref: alias}
      description: {$ref: description}
      ndo_managed: {$ref: ndo_managed}
      data_plane_learning: {$ref: enabled, default: true, x-attr: ipDataPlaneLearning, description: Learn IP addresses from traffic.}
      enforcement_preference: {enum: [enforced, unenforced], default: enforced, x-attr: pcEnfPref, description: Whether traffic between groups needs a contract.}
      enforcement_direction: {enum: [ingress, egress], default: ingress, x-attr: pcEnfDir, x-unless: ndo_managed, description: Which leaf applies contracts to L3Out traffic. Left to the orchestrator if ndo_managed is true.}
      preferred_group: {$ref: enabled, default: false, x-child: vzAny, x-attr: prefGrMemb, x-set: {descr: ""}, description: Let preferred groups reach each other without contracts.}
      transit_route_tag_policy: {$ref: name, default: "", x-suffix-of: tenants.policies.route_tag_policies, x-child: fvRsCtxToExtRouteTagPol, x-attr: tnL3extRouteTagPolName, description: The tag that keeps transit routes from looping back.}
      endpoint_retention_policy: {$ref: name, x-suffix-of: tenants.policies.endpoint_retention_policies, x-child: fvRsCtxToEpRet, x-attr: tnFvEpRetPolName, description: The endpoint retention policy.}
      monitoring_policy: {$ref: tenant_monitoring_policy, x-child: fvRsCtxMonPol}
      expected_state: {$ref: expected_state}
      dns_labels:
        description: The fabric's DNS policies that the VRF uses.
        items: {$ref: name, x-suffix-of: fabric_policies.dns_policies, x-child: dnsLbl, x-attr: name, x-target: {dnsProfile: "uni/fabric/dnsp-{}"}}
      contracts:
        description: Contracts of every group in the VRF (vzAny).
        properties:
          consumers: {items: {$ref: contract_name, x-child: vzAny/vzRsAnyToCons}, description: Contracts consumed.}
          providers: {items: {$ref: contract_name, x-child: vzAny/vzRsAnyToProv}, x-go: providers, description: Contracts provided.}
          imported_consumers:
            items: {$ref: name, x-suffix-of: tenants.imported_contracts, x-child: vzAny/vzRsAnyToConsIf, x-attr: tnVzCPIfName}
            description: Imported contracts consumed.
          label_match: {$ref: label_match, x-child: vzAny, x-attr: matchT, description: How many of vzAny's labels must match. APIC's default is at_least_one.}
          provider_label_match: {$ref: provider_label_match}
      ospf:
        description: OSPF settings for all of the VRF's L3Outs.
        properties:
          timer_policy: {$ref: ospf_timers, default: "", x-child: fvRsOspfCtxPol, description: The timers of both address families.}
          ipv4_address_family_context_policy: {$ref: ospf_timers, x-child: fvRsCtxToOspfCtxPol, x-set: {af: ipv4-ucast}, description: The timers of IPv4 alone.}
          ipv6_address_family_context_policy: {$ref: ospf_timers, x-child: fvRsCtxToOspfCtxPol, x-set: {af: ipv6-ucast}, description: The timers of IPv6 alone.}
      bgp:
        description: BGP settings for all of the VRF's L3Outs.
        properties:
          timer_policy: {$ref: name, default: "", x-suffix-of: tenants.policies.bgp_timer_policies, x-child: fvRsBgpCtxPol, x-attr: tnBgpCtxPolName, description: The BGP timers.}
          ipv4_address_family_context_policy: {$ref: bgp_family, x-set: {af: ipv4-ucast}, description: Distances and ECMP limits for IPv4.}
          ipv6_address_family_context_policy: {$ref: bgp_family, x-set: {af: ipv6-ucast}, description: Distances and ECMP limits for IPv6.}
          ipv4_import_route_target: {items: {$ref: route_target, x-child: bgpRtTargetP=ipv4-ucast/bgpRtTarget, x-set: {type: import}}, description: The targets of IPv4 routes to import.}
          ipv4_export_route_target: {items: {$ref: route_target, x-child: bgpRtTargetP=ipv4-ucast/bgpRtTarget, x-set: {type: export}}, description: The targets put on exported IPv4 routes.}
          ipv6_import_route_target: {items: {$ref: route_target, x-child: bgpRtTargetP=ipv6-ucast/bgpRtTarget, x-set: {type: import}}, description: The targets of IPv6 routes to import.}
          ipv6_export_route_target: {items: {$ref: route_target, x-child: bgpRtTargetP=ipv6-ucast/bgpRtTarget, x-set: {type: export}}, description: The targets put on exported IPv6 routes.}
      snmp_context:
        description: An SNMP context that shows only this VRF.
        required: [name]
        x-class: snmpCtxP
        properties:
          name: {$ref: own_name}
          community_profiles:
            description: The communities that may read the context.
            items:
              required: [name]
              x-class: snmpCommunityP
              properties:
                name: {$ref: secret, x-suffix: true, x-attr: name, description: The community.}
                description: {$ref: description}
      pim: {$include: vrf_multicast#pim}
      pimv6: {$include: vrf_multicast#pimv6}
      leaked_internal_subnets: {$include: vrf_routes#leaked_internal_subnets}
      leaked_internal_prefixes: {$include: vrf_routes#leaked_internal_prefixes}
      leaked_external_prefixes: {$include: vrf_routes#leaked_external_prefixes}
      route_summarization_policies: {$include: vrf_routes#route_summarization_policies}
      vxlan_stretch: {$include: vxlan_stretch#vrf_stretch}

ospf_timers: {$ref: name, x-suffix-of: tenants.policies.ospf_timer_policies, x-attr: tnOspfCtxPolName}
bgp_family: {$ref: name, x-suffix-of: tenants.policies.bgp_address_family_context_policies, x-child: fvRsCtxToBgpCtxAfPol, x-attr: tnBgpCtxAfPolName}
route_target: {pattern: "^[a-zA-Z0-9_.:-]+$", x-hint: "a route target such as route-target:as2-nn2:65000:1", x-attr: rt}
