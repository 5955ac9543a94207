# Rows that many keys start from.

name:
  pattern: "^[a-zA-Z0-9_.:-]{1,64}$"
  x-hint: "a name of 1 to 64 letters, digits and _.:-"
  x-blank: true
own_name: {$ref: name, x-suffix: true, x-attr: name, description: The name on APIC.}
alias:
  pattern: "^[a-zA-Z0-9_.:-]{0,64}$"
  x-hint: "an alias of up to 64 letters, digits and _.:-"
  default: ""
  x-attr: nameAlias
  description: Another name for the GUI to show.
description:
  pattern: '^[a-zA-Z0-9\\!#$%()*,./:;@ _{|}~?&+-]{0,128}$'
  x-hint: 'a description of up to 128 letters, digits, spaces and \!#$%()*,./:;@_{|}~?&+-'
  default: ""
  x-attr: descr
  description: Free text.
secret: {x-secret: true, minLength: 1}
name_suffix: {x-defaults-only: true, description: "Text appended to these objects' names, and to references to them."}

boolean: {type: boolean}
yes_no: {type: boolean, x-map: {true: "yes", false: "no"}}
enabled: {type: boolean, x-map: {true: enabled, false: disabled}}
on_off: {type: boolean, x-map: {true: "on", false: "off"}}

ip: {format: ip, x-hint: an IP address}
ipv4: {format: ipv4, x-hint: an IPv4 address}
prefix: {format: prefix, x-hint: "an IP address with a length, such as 192.0.2.1/24"}
ip_or_prefix: {format: ip-or-prefix, x-hint: an IP address or prefix}
mac: {pattern: "^([0-9a-fA-F]{2}[:-]){5}[0-9a-fA-F]{2}$", x-hint: "a MAC address such as 00:22:BD:F8:19:FF"}
vlan: {type: integer, minimum: 1, maximum: 4096}
encap: {$ref: vlan, x-attr: encap, x-format: "vlan-{}", description: The VLAN on the wire.}
asn: {type: integer, minimum: 0, maximum: 4294967295}
l4_port: {type: integer, minimum: 0, maximum: 65535, x-or: [unspecified, ftpData, ssh, smtp, dns, http, pop3, https, rtsp], x-as: port}
dscp:
  type: integer
  minimum: 0
  maximum: 63
  x-or: [unspecified, CS0, CS1, AF11, AF12, AF13, CS2, AF21, AF22, AF23, CS3, AF31, AF32, AF33, CS4, AF41, AF42, AF43, CS5, VA, EF, CS6, CS7]
qos_class: {enum: [level1, level2, level3, level4, level5, level6, unspecified], default: unspecified, x-attr: prio, description: The QoS level.}
immediacy: {enum: [immediate, lazy]}

node_id: {type: integer, minimum: 1, maximum: 16000, description: The switch.}
pod_id: {type: integer, minimum: 1, maximum: 255, description: The pod. The default is the node's pod in node_policies.}
fex_id: {type: integer, minimum: 101, maximum: 199, description: The FEX.}
module: {type: integer, minimum: 1, maximum: 255, default: 1, description: The line card.}
port: {type: integer, minimum: 1, maximum: 128, description: The port's number.}
sub_port: {type: integer, minimum: 1, maximum: 64, description: The lane of a breakout port.}

# The keys that the portPath hook reads.
leaf_path:
  properties:
    pod_id: {$ref: pod_id}
    node_id: {$ref: node_id}
    node2_id: {$ref: node_id, description: The second switch of a vPC.}
    module: {$ref: module}
    port: {$ref: port}
    sub_port: {$ref: sub_port}
    channel: {$ref: name, description: The policy group of a port channel or vPC.}
fex_path:
  $ref: leaf_path
  properties:
    fex_id: {$ref: fex_id}
    fex2_id: {$ref: fex_id, description: The second FEX of a vPC.}
paths:
  x-key: [node_id, node2_id, fex_id, fex2_id, module, port, sub_port, channel]

ndo_managed:
  type: boolean
  default: false
  x-attr: annotation
  x-map: {true: "orchestrator:msc-shadow:no", false: (none)}
  description: Mark the object as Nexus Dashboard Orchestrator's.
tenant_monitoring_policy: {$ref: name, x-suffix-of: tenants.policies.monitoring.policies, x-attr: tnMonEPGPolName, description: The monitoring policy.}

# A DHCP label's scope says where its relay policy is.
dhcp_relay_policy:
  $ref: name
  description: The relay policy.
  x-suffix-of: tenants.policies.dhcp_relay_policies
  x-attr: name
  x-if: {scope: [tenant]}
  x-target: {dhcpRelayP: ["uni/tn-{tenant}/relayp-{}", "uni/tn-common/relayp-{}"]}
  x-also:
    - {x-attr: name, x-if: {scope: [infra]}, x-target: {dhcpRelayP: ["uni/tn-infra/relayp-{}", "uni/infra/relayp-{}"]}}

contract_name: {$ref: name, x-suffix-of: tenants.contracts, x-attr: tnVzBrCPName}
label_match:
  enum: [all, at_least_one, at_most_one, none]
  x-map: {all: All, at_least_one: AtleastOne, at_most_one: AtmostOne, none: None}
provider_label_match: {$ref: label_match, description: How many labels must match on each contract in providers. APIC's default is at_least_one.}
contracts:
  description: The contracts that apply.
  properties:
    consumers: {items: {$ref: contract_name, x-child: fvRsCons}, description: Contracts consumed.}
    providers: {items: {$ref: contract_name, x-child: fvRsProv}, x-go: providers, description: Contracts provided.}
    imported_consumers:
      items: {$ref: name, x-suffix-of: tenants.imported_contracts, x-child: fvRsConsIf, x-attr: tnVzCPIfName}
      description: Imported contracts consumed.
    label_match: {$ref: label_match, x-attr: matchT, description: How many of the group's labels must match. APIC's default is at_least_one.}
    provider_label_match: {$ref: provider_label_match}

expected_state:
  description: Limits that apply checks on the object and everything inside it.
  x-go: expectedState
  properties:
    maximum_critical_faults: {type: integer, minimum: 0, description: The most critical faults allowed.}
    maximum_major_faults: {type: integer, minimum: 0, description: The most major faults allowed.}
    maximum_minor_faults: {type: integer, minimum: 0, description: The most minor faults allowed.}
    minimum_health: {type: integer, minimum: 0, maximum: 100, description: The lowest health score allowed.}
