device_selection_policies:
  description: The devices, interfaces and networks with which a contract's service graph is deployed.
  x-key: [contract, service_graph_template]
  items:
    $ref: connectors
    required: [contract, service_graph_template]
    x-module: aci_device_selection_policy
    x-go: deviceSelection
    properties:
      contract:
        $ref: contract_name
        x-attr: ctrctNameOrLbl
        x-also: [{x-unless: {contract: [any]}, x-attr: ctrctNameOrLbl, x-target: {vzBrCP: ["uni/tn-{tenant}/brc-{}", "uni/tn-common/brc-{}"], vzCPIf: "uni/tn-{tenant}/cif-{}"}}]
        description: "The contract, or any."
      service_graph_template:
        $ref: name
        x-suffix-of: tenants.services.service_graph_templates
        x-attr: graphNameOrLbl
        x-also: [{x-unless: {service_graph_template: [any]}, x-attr: graphNameOrLbl, x-target: {vnsAbsGraph: ["uni/tn-{tenant}/AbsGraph-{}", "uni/tn-common/AbsGraph-{}"]}}]
        description: "The service graph, or any."
      device_name: {$ref: services#device_name, description: The L4-L7 device. The default is the graph's.}
      node_name: {$ref: name, description: "The node of the graph. The default is N1, or the node of a copy device."}
      devices:
        description: One entry for each node of a graph with several. It is ignored if the keys for a single device are given.
        x-key: [name, node_name]
        items:
          $ref: connectors
          required: [name]
          x-scope: selected
          properties:
            name: {$ref: services#device_name}
            node_name: {$ref: name, description: The node of the graph. The default is the device's name.}
      expected_state: {$ref: expected_state}

connectors:
  properties:
    consumer: {$ref: routed_connector, x-class: vnsLIfCtx=consumer, description: The device's side towards the consumer.}
    provider: {$ref: routed_connector, x-class: vnsLIfCtx=provider, description: The device's side towards the provider.}
    copy_service: {$ref: connector, x-class: vnsLIfCtx=copy, description: The interface of a copy device.}

connector:
  x-if: logical_interface
  properties:
    logical_interface: {$ref: name, x-suffix-of: tenants.services.l4l7_devices.logical_interfaces, x-child: vnsRsLIfCtxToLIf, x-go: clusterInterface, description: The device's interface. The other keys need it.}
    l3_destination: {$ref: yes_no, default: true, x-attr: l3Dest, description: Traffic may be addressed to the device itself.}
    permit_logging: {$ref: yes_no, default: false, x-attr: permitLog, description: Log permitted traffic.}
    service_epg_policy: {$ref: name, x-suffix-of: tenants.services.service_epg_policies, x-child: vnsRsLIfCtxToSvcEPgPol, x-attr: tDn, x-format: "uni/tn-{tenant}/svcCont/svcEPgPol-{}", description: The service EPG policy.}
    custom_qos_policy: {$ref: name, x-suffix-of: tenants.policies.qos, x-child: vnsRsLIfCtxToCustQosPol, x-attr: tnQosCustomPolName, description: The policy that maps DSCP and CoS to QoS levels.}

routed_connector:
  $ref: connector
  properties:
    redirect_policy:
      $ref: target
      description: Where traffic is redirected.
      x-class: vnsRsLIfCtxToSvcRedirectPol
      x-set: {tDn: "uni/tn-{tenant}/svcCont/svcRedirectPol-{name}"}
      properties:
        name: {$ref: name, x-suffix-of: tenants.services.redirect_policies, description: The redirect policy.}
    bridge_domain:
      $ref: target
      description: The bridge domain that the interface is in.
      x-class: vnsRsLIfCtxToBD
      x-set: {tDn: "uni/tn-{tenant}/BD-{name}"}
      properties:
        name: {$ref: name, x-suffix-of: tenants.bridge_domains, description: The bridge domain.}
    external_endpoint_group:
      $ref: target
      description: The external EPG that the interface is behind.
      required: [name, l3out]
      x-class: vnsRsLIfCtxToInstP
      x-set: {tDn: "uni/tn-{tenant}/out-{l3out}/instP-{name}"}
      properties:
        name: {$ref: name, x-suffix-of: tenants.l3outs.external_endpoint_groups, description: The external EPG.}
        l3out: {$ref: name, x-suffix-of: tenants.l3outs, description: Its L3Out.}
        redistribute:
          description: The routes that the device redistributes.
          properties:
            bgp: {$ref: redistribute, x-flag: bgp, description: BGP routes.}
            connected: {$ref: redistribute, x-flag: connected, description: Connected subnets.}
            ospf: {$ref: redistribute, x-flag: ospf, description: OSPF routes.}
            static: {$ref: redistribute, x-flag: static, description: Static routes.}

target:
  required: [name]
  x-go: connectorTarget
  properties:
    tenant: {$ref: name, description: "Its tenant. The default is this one or, under devices, the one that the device is imported from."}
redistribute: {type: boolean, default: false, x-attr: redistribute}
