templates:
  description: GRE interface feature templates.
  items:
    $ref: template
    properties:
      interface_name: {$ref: text, maxLength: 6, x-field: if-name, description: The interface.}
      interface_description: {$ref: text, maxLength: 128, x-field: description, description: A description of the interface.}
      shutdown: {$ref: flag, x-field: shutdown, description: Keep it switched off.}
      tunnel_source_interface: {$ref: text, maxLength: 32, x-field: tunnel-source-interface, description: The interface that the tunnel starts from.}
      tunnel_source_ip: {$ref: ip, x-field: tunnel-source, description: The address that the tunnel starts from.}
      tunnel_destination: {$ref: ip, x-field: tunnel-destination, description: The tunnel's far end.}
      ip_address: {$ref: prefix, x-field: ip/address, description: The IP address.}
      ip_mtu: {$ref: number, minimum: 64, maximum: 18000, x-field: mtu, description: The IP MTU in bytes.}
      tcp_mss: {$ref: number, minimum: 500, maximum: 1460, x-field: tcp-mss-adjust, description: The largest TCP segment in bytes.}
      clear_dont_fragment: {$ref: flag, x-field: clear-dont-fragment, description: Clear the don't-fragment bit.}
      rewrite_rule: {$ref: text, maxLength: 32, x-field: rewrite-rule/rule-name, description: The rewrite rule.}
      tracker: {$ref: text, x-shape: list, x-field: tracker, description: The tracker to follow.}
      application: {$ref: text, enum: [none, sig], x-field: application, description: What the tunnel is for.}
      ipv4_ingress_access_list: {$ref: text, maxLength: 127, x-field: "access-list[direction=in]/acl-name", description: The IPv4 access list for received traffic.}
      ipv4_egress_access_list: {$ref: text, maxLength: 127, x-field: "access-list[direction=out]/acl-name", description: The IPv4 access list for sent traffic.}
    x-layout:
      trees:
        access-list: {key: [direction], order: [direction, acl-name]}
      lists: [tracker]
      ignore: [description, ip/address, shutdown, mtu, tcp-mss-adjust, clear-dont-fragment, rewrite-rule/rule-name, access-list, tracker]
