templates:
  description: ThousandEyes feature templates.
  items:
    $ref: template
    x-constants: {"virtual-application[application-type=te]/instance-id": "1"}
    properties:
      device_types: {default: [C8300-1N1S-4T2X, C8300-1N1S-6T, C8300-2N2S-6T, C8300-2N2S-4T2X, C8500-12X4QC, C8500-12X, C8500L-8S4X, C8200-1N-4T, C8200L-1N-4T]}
      account_group_token: {$ref: secret, x-field: "virtual-application[application-type=te]/te/token", description: The agent's account token.}
      ip: {$ref: prefix, x-field: "virtual-application[application-type=te]/te/te-mgmt-ip", description: The address.}
      default_gateway: {$ref: ip, x-field: "virtual-application[application-type=te]/te/te-vpg-ip", description: The default gateway.}
      hostname: {$ref: text, maxLength: 235, x-field: "virtual-application[application-type=te]/te/hostname", description: The host name.}
      name_server: {$ref: ip, x-field: "virtual-application[application-type=te]/te/name-server", description: The DNS server.}
      proxy_pac_url: {$ref: text, maxLength: 183, x-field: "virtual-application[application-type=te]/te/proxy_pac/pac_url", description: The address of the proxy's PAC file.}
      proxy_host: {$ref: text, maxLength: 174, x-field: "virtual-application[application-type=te]/te/proxy_static/proxy_host", description: The proxy.}
      proxy_port: {$ref: number, minimum: 0, maximum: 65535, x-field: "virtual-application[application-type=te]/te/proxy_static/proxy_port", description: The proxy's port.}
      vpn_id: {$ref: number, minimum: 1, maximum: 65535, x-field: "virtual-application[application-type=te]/te/vpn", description: The VPN.}
      proxy_type: {$ref: text, enum: [none, static, pac], x-variable: false, x-field: "virtual-application[application-type=te]/te/proxy_type", description: How the proxy is found.}
    x-layout:
      trees:
        virtual-application: {key: [application-type], order: [instance-id, application-type, te]}
      ignore: [virtual-application, virtual-application/te/vpn, virtual-application/te/name-server, virtual-application/te/hostname]
