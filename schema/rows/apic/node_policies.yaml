node_policies:
  description: Switches and controllers, and the groups that they form.
  x-stage: fabric
  properties:
    oob_endpoint_group: {$ref: name, default: default, description: The out-of-band management EPG that node addresses and management services use.}
    inb_endpoint_group: {$ref: name, default: default, description: The in-band management EPG that node addresses and management services use.}
    update_groups: {$include: node_groups#update_groups}
    vpc_groups: {$include: node_groups#vpc_groups}
    nodes:
      description: The fabric's inventory.
      x-key: [id]
      items: {$ref: node}

node:
  required: [id, role]
  x-go: registerNode
  x-module: aci_node_registration
  x-under: uni/controller/nodeidentpol
  properties:
    id: {$ref: node_id, description: The node's number in the fabric.}
    pod: {$ref: pod_id, description: The node's pod. The default is 1.}
    role: {enum: [leaf, spine, apic], description: What the node is.}
    name: {$ref: name, description: The switch's host name.}
    serial_number: {pattern: "^[a-zA-Z0-9_.:-]{1,16}$", x-hint: "a serial number of up to 16 letters, digits and _.:-", description: Registers the switch that has this serial number.}
    set_role: {type: boolean, default: false, description: "Send the role when registering, for hardware that can be either leaf or spine."}
    type: {enum: [unspecified, remote-leaf-wan, virtual, tier-2-leaf, border-gateway], default: unspecified, description: A special kind of leaf.}
    remote_pool_id: {type: integer, minimum: 0, maximum: 255, default: 0, description: The pod's remote TEP pool that a remote leaf draws from.}
    update_group: {$ref: name, x-suffix-of: node_policies.update_groups, description: The group with which the switch is upgraded.}
    oob_address: {$ref: ip_or_prefix, description: The out-of-band IPv4 address and prefix length.}
    oob_gateway: {$ref: ip, description: The out-of-band IPv4 gateway.}
    oob_v6_address: {$ref: ip_or_prefix, description: The out-of-band IPv6 address and prefix length.}
    oob_v6_gateway: {$ref: ip, description: The out-of-band IPv6 gateway.}
    inb_address: {$ref: ip_or_prefix, description: The in-band IPv4 address and prefix length.}
    inb_gateway: {$ref: ip, description: The in-band IPv4 gateway.}
    inb_v6_address: {$ref: ip_or_prefix, description: The in-band IPv6 address and prefix length.}
    inb_v6_gateway: {$ref: ip, description: The in-band IPv6 gateway.}
    expected_state: {$ref: expected_state}
    security_domains:
      description: The security domains whose users may configure this leaf's ports.
      x-if: {role: [leaf]}
      x-under: uni/rbacdb
      x-module: aci_rbac_node_rule
      items: {$ref: name, x-child: "aaaRbacNodeRule={id}/aaaRbacPortRule", x-attr: [domain, name], x-target: {aaaDomain: "uni/userext/domain-{}"}}
    fabric_policy_group:
      $ref: name
      description: The switch's fabric policy group, used by generated profiles and by new_interface_configuration.
      x-if: apic.new_interface_configuration
      x-module: aci_switch_configuration
      x-under: uni/fabric
      x-child: fabricNodeConfig
      x-go: configureNode
    access_policy_group:
      $ref: name
      description: The switch's access policy group, used by generated profiles and by new_interface_configuration.
      x-if: apic.new_interface_configuration
      x-module: aci_switch_configuration
      x-stage: access
      x-under: uni/infra
      x-child: infraNodeConfig
      x-go: configureNode
