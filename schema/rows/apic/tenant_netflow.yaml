netflow_exporters:
  description: NetFlow collectors.
  items:
    $ref: [collector, tenant_policies#group_path]
    x-class: netflowExporterPol
    x-module: aci_tenant_netflow_exporter
    properties:
      source_type: {enum: [custom-src-ip, inband-mgmt-ip, oob-mgmt-ip, ptep], default: custom-src-ip, x-attr: sourceIpType, description: Which address the leaves send from.}
      dscp: {$ref: dscp, default: CS2, x-attr: dscp, description: The DSCP of the exported packets.}
      epg_type: {$ref: tenant_policies#group_type, x-child: netflowRsExporterToEPg, description: Whether the collector is in an EPG or behind an L3Out.}
      vrf: {$ref: name, x-suffix-of: tenants.vrfs, x-child: netflowRsExporterToCtx, x-attr: tDn, x-format: "uni/tn-{tenant}/ctx-{}", description: The collector's VRF.}

netflow_monitors:
  description: Pairings of a record with collectors.
  items:
    $ref: tenant_policies#policy
    x-class: netflowMonitorPol
    x-module: aci_tenant_netflow_monitor
    properties:
      flow_record: {$ref: name, x-suffix-of: tenants.policies.netflow_records, x-child: netflowRsMonitorToRecord, x-attr: tnNetflowRecordPolName, description: The record.}
      flow_exporters:
        description: The collectors.
        items: {$ref: name, x-suffix-of: tenants.policies.netflow_exporters, x-child: netflowRsMonitorToExporter, x-attr: tnNetflowExporterPolName}

netflow_records:
  description: What tells one flow from another.
  items:
    $ref: tenant_policies#policy
    x-class: netflowRecordPol
    x-module: aci_tenant_netflow_record
    properties:
      match_parameters:
        items: {enum: [src-ip, src-ipv4, src-ipv6, src-mac, src-port, dst-ip, dst-ipv4, dst-ipv6, dst-mac, dst-port, ethertype, proto, tos, vlan, unspecified]}
        default: []
        x-attr: match
        x-go: sortedWords
        description: The fields that identify a flow.

collector:
  $ref: tenant_policies#policy
  required: [name, destination_ip, destination_port]
  x-set: {ver: v9}
  properties:
    destination_ip: {$ref: ip_or_prefix, x-attr: dstAddr, description: The collector's address.}
    destination_port: {type: integer, minimum: 0, maximum: 65535, x-attr: dstPort, description: The collector's UDP port.}
    source_ip: {$ref: ip_or_prefix, default: 0.0.0.0, x-attr: srcAddr, description: The prefix from which each leaf takes a custom source address.}
