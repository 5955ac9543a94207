# Access policies that have a twin in tenants or in fabric policies.

dhcp_relay_policies:
  $ref: first_hop_policies#dhcp_relay_policies
  items:
    x-module: aci_infra_dhcp_relay_policy
    x-set: {owner: infra}
    properties:
      providers: {items: {required: [ip, type, tenant], properties: {tenant: {description: The server's tenant.}}}}

monitoring:
  $ref: tenant_monitoring#monitoring
  description: Where the faults and events of access ports are sent.
  properties:
    policies:
      items:
        x-class: monInfraPol
        x-module: aci_access_monitoring_policy
        properties:
          fault_severity_policies: {items: {x-class: monInfraTarget}}

data_plane_policing_policies: {$ref: tenant_policers#data_plane_policing_policies, description: Rate limits for ports.}

macsec_parameters_policies:
  $ref: fabric_macsec#macsec_parameters_policies
  description: How access links are encrypted.
  x-under: uni/infra/macsecpcont
  items:
    x-class: macsecParamPol
    properties:
      confidentiality_offset: {enum: [offset-0, offset-30, offset-50], default: offset-0, x-attr: confOffset, description: Bytes at the start of each frame that stay readable.}
      key_server_priority: {type: integer, minimum: 0, maximum: 255, default: 16, x-attr: keySvrPrio, description: The end with the lower number hands out session keys.}

macsec_keychain_policies: {$ref: fabric_macsec#macsec_keychain_policies, x-under: uni/infra/macsecpcont, description: Keys for access links.}

macsec_interfaces_policies:
  $ref: fabric_macsec#macsec_interfaces_policies
  items:
    x-class: macsecIfPol
    properties:
      macsec_keychain_policy: {x-suffix-of: access_policies.interface_policies.macsec_keychain_policies, x-format: "uni/infra/macsecpcont/keychainp-{}"}
      macsec_parameters_policy: {x-suffix-of: access_policies.interface_policies.macsec_parameters_policies, x-format: "uni/infra/macsecpcont/paramp-{}"}

netflow_exporters:
  $ref: tenant_netflow#netflow_exporters
  items:
    x-module: aci_netflow_exporter
    properties:
      tenant: {$ref: name, description: The collector's tenant.}

netflow_vmm_exporters:
  description: NetFlow collectors for virtual switches.
  items:
    $ref: tenant_netflow#collector
    x-class: netflowVmmExporterPol
    x-module: aci_netflow_vmm_exporter

netflow_monitors:
  $ref: tenant_netflow#netflow_monitors
  items:
    x-module: aci_netflow_monitor
    properties:
      flow_record: {x-suffix-of: access_policies.interface_policies.netflow_records}
      flow_exporters: {items: {x-suffix-of: access_policies.interface_policies.netflow_exporters}}

netflow_records: {$ref: tenant_netflow#netflow_records, items: {x-module: aci_netflow_record}}
