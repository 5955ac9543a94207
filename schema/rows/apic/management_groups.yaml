inb_endpoint_groups:
  $ref: management
  description: EPGs of the nodes' in-band addresses. Only in tenant mgmt.
  items:
    required: [name, vlan, bridge_domain]
    x-under: uni/tn-mgmt/mgmtp-default
    x-class: mgmtInB
    x-module: aci_inband_endpoint_group
    properties:
      name: {$ref: own_name}
      vlan: {$ref: encap}
      bridge_domain: {$ref: name, x-suffix-of: tenants.bridge_domains, x-child: mgmtRsMgmtBD, x-attr: tnFvBDName, description: The bridge domain.}
      contracts: {$ref: contracts}
      static_routes: {$ref: static_routes}
      subnets: {x-key: [ip], items: {$ref: subnets#subnet}, description: Subnets of the group alone.}
      expected_state: {$ref: expected_state}

oob_endpoint_groups:
  $ref: management
  description: EPGs of the nodes' management ports. Only in tenant mgmt.
  items:
    x-under: uni/tn-mgmt/mgmtp-default
    x-class: mgmtOoB
    x-module: aci_oob_endpoint_group
    properties:
      name: {$ref: own_name, default: default, x-go: suffixIfWritten}
      static_routes: {$ref: static_routes}
      expected_state: {$ref: expected_state}
      oob_contracts:
        description: What may reach the management ports.
        properties:
          providers: {items: {$ref: oob_contract, x-child: mgmtRsOoBProv}, description: Out-of-band contracts provided.}

ext_mgmt_instances:
  $ref: management
  description: The outside networks that may reach the management ports. Only in tenant mgmt.
  items:
    required: [name]
    x-under: uni/tn-mgmt/extmgmt-default
    x-class: mgmtInstP
    x-module: aci_oob_external_management_instance
    properties:
      name: {$ref: own_name}
      subnets: {items: {$ref: ip_or_prefix, x-child: mgmtSubnet, x-attr: ip}, description: The networks.}
      oob_contracts:
        description: What these networks may reach.
        properties:
          consumers: {items: {$ref: oob_contract, x-child: mgmtRsOoBCons}, description: Out-of-band contracts consumed.}
      expected_state: {$ref: expected_state}

oob_contracts:
  $ref: management
  description: The traffic allowed to the management ports. Only in tenant mgmt.
  items: {$ref: contracts#contract, x-class: vzOOBBrCP, x-module: aci_oob_contract}

management: {x-go: inManagementTenant}
static_routes: {items: {$ref: ip_or_prefix, x-child: mgmtStaticRoute, x-attr: prefix}, description: Prefixes that the nodes reach through this group's gateway.}
oob_contract: {$ref: name, x-suffix-of: tenants.oob_contracts, x-attr: tnVzOOBBrCPName}
