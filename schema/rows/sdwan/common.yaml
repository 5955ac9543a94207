# Rows that the SD-WAN files share. docs/mapping-sdwan.md explains the keywords.
template_name: {minLength: 1, maxLength: 128, pattern: '^[^<>!&" ]+$', x-hint: 'a name without spaces or any of < > ! & "', description: The name.}
name: {minLength: 1, maxLength: 128, description: The name.}
note: {minLength: 1, maxLength: 2048, description: What it is for.}

ip: {format: ip, x-hint: an IP address}
prefix: {format: prefix, x-hint: an address with a prefix length}
color:
  enum:
    [default, mpls, metro-ethernet, biz-internet, public-internet, lte, 3g, red, green, blue, gold, silver, bronze, custom1, custom2, custom3,
     private1, private2, private3, private4, private5, private6]
colors: {items: {$ref: color}, x-join: " "}
encapsulation: {enum: [ipsec, gre]}
u32: {type: integer, minimum: 0, maximum: 4294967295}
u16: {type: integer, minimum: 0, maximum: 65535}
dscp: {type: integer, minimum: 0, maximum: 63}
percent: {type: integer, minimum: 0, maximum: 100}
flag: {type: boolean, x-shape: flag}
native_flag: {type: boolean, x-shape: native}
native_number: {type: integer, x-shape: native}
numbers: {items: {$ref: u16}, x-join: " "}
ranges: {items: {$ref: range}, x-key: [], x-join: " "}
range:
  x-shape: range
  required: [from, to]
  properties:
    from: {$ref: u32, description: The first number.}
    to: {$ref: u32, description: The last number.}

definition:
  required: [name, description]
  properties:
    name: {$ref: name, x-field: name}
    description: {$ref: note, x-field: description}

policy:
  required: [name, description]
  x-constants: {policyType: feature, policyDefinition/assembly: []}
  properties:
    name: {$ref: name, x-field: policyName}
    description: {$ref: note, x-field: policyDescription}

sequences: {description: "The rules, tried in the order of their ids.", x-field: "sequences[]", x-key: [id]}
sequence:
  required: [id, name]
  x-constants: {match/entries: [], actions: []}
  properties:
    id: {$ref: native_number, minimum: 1, maximum: 65534, x-field: sequenceId, description: The rule's number.}
    name: {$ref: name, x-field: sequenceName}
ip_type: {enum: [ipv4, ipv6, all], default: ipv4, x-field: sequenceIpType, description: The address family.}
accept_or_drop: {enum: [accept, drop], x-field: baseAction, description: What happens to matching traffic.}
accept_or_reject: {enum: [accept, reject], x-field: baseAction, description: What happens to matching routes.}
default_drop: {enum: [accept, drop], x-field: defaultAction/type, description: What happens to traffic that no rule matches.}
default_reject: {enum: [accept, reject], x-field: defaultAction/type, description: What happens to routes that no rule matches.}
match: {x-field: match, description: What the rule matches. All of it must hold.}
actions: {description: What the rule does.}
counter: {x-field: "actions[type=count]/parameter", description: The counter that counts matches.}
log: {$ref: flag, x-field: "actions[type=log]/parameter", description: Log matches.}

ports:
  properties:
    source_ports: {$ref: numbers, x-field: "entries[field=sourcePort]/value", description: Source ports.}
    source_port_ranges: {$ref: ranges, x-field: "entries[field=sourcePort]/value", description: Ranges of source ports.}
    destination_ports: {$ref: numbers, x-field: "entries[field=destinationPort]/value", description: Destination ports.}
    destination_port_ranges: {$ref: ranges, x-field: "entries[field=destinationPort]/value", description: Ranges of destination ports.}
protocols: {$ref: numbers, x-field: "entries[field=protocol]/value", description: IP protocol numbers.}
match_dscp: {pattern: "^[0-9]+( [0-9]+)*$", x-hint: DSCP numbers with spaces between, x-field: "entries[field=dscp]/value", description: DSCP values.}
packet_length: {pattern: "^[0-9]+(-[0-9]+)?$", x-hint: a number or a range, x-field: "entries[field=packetLength]/value", description: The packet's length.}
loss_priority: {enum: [low, high], x-field: "entries[field=plp]/value", description: The loss priority.}
tcp: {enum: [syn], x-field: "entries[field=tcp]/value", description: The TCP flag.}

ipv4_addresses:
  properties:
    source_ip_prefix: {x-variable: true, x-field: "entries[field=sourceIp]/value", description: The source prefix.}
    destination_ip_prefix: {x-variable: true, x-field: "entries[field=destinationIp]/value", description: The destination prefix.}
ipv4_address_lists:
  properties:
    source_data_prefix_list: {x-refers: ipv4_data_prefix_list, x-field: "entries[field=sourceDataPrefixList]/ref", description: A list of sources.}
    destination_data_prefix_list: {x-refers: ipv4_data_prefix_list, x-field: "entries[field=destinationDataPrefixList]/ref", description: A list of destinations.}

tloc:
  required: [ip, color, encap]
  properties:
    ip: {$ref: ip, x-field: ip, description: The router's system address.}
    color: {$ref: color, x-field: color, description: The color.}
    encap: {enum: [ipsec, gre, ipsec gre], x-field: encap, description: The encapsulation.}
steering:
  properties:
    tloc: {$ref: tloc, x-field: "actions[type=set]/parameter[field=tloc]/value", description: The TLOC to send traffic to.}
    tloc_list: {x-refers: tloc_list, x-field: "actions[type=set]/parameter[field=tlocList]/ref", description: The TLOCs to send traffic to.}
    service:
      description: A service to send traffic through.
      x-field: "actions[type=set]/parameter[field=service]/value"
      properties:
        type: {enum: [FW, IDP, IDS, netsvc1, netsvc2, netsvc3, netsvc4, netsvc5], x-field: type, description: The kind of service.}
        vpn: {$ref: u16, x-field: vpn, description: The service's VPN.}
        tloc: {$ref: tloc, x-field: tloc, description: The TLOC that leads to it.}
        tloc_list: {x-refers: tloc_list, x-field: tlocList, description: The TLOCs that lead to it.}
