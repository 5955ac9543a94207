dhcp_relay_policies:
  description: Sets of DHCP servers to relay to.
  items:
    $ref: tenant_policies#policy
    x-class: dhcpRelayP
    x-module: aci_dhcp_relay_policy
    x-set: {owner: tenant}
    properties:
      providers:
        description: The servers.
        x-key: [ip, tenant, application_profile, endpoint_group, l3out, external_endpoint_group]
        items:
          $ref: tenant_policies#group_path
          required: [ip, type]
          x-class: dhcpRsProv
          properties:
            ip: {$ref: ip, x-attr: addr, description: The server's address.}
            type: {$ref: tenant_policies#group_type, description: Whether the server is in an EPG or behind an L3Out.}
            tenant: {$ref: name, description: The server's tenant. The default is this one.}

dhcp_option_policies:
  description: Options added to relayed DHCP requests.
  items:
    $ref: tenant_policies#policy
    x-class: dhcpOptionPol
    x-module: aci_dhcp_option_policy
    properties:
      options:
        description: The options.
        items:
          required: [name]
          x-class: dhcpOption
          properties:
            name: {$ref: own_name}
            id: {type: integer, minimum: 0, maximum: 255, default: 0, x-attr: id, description: The option's code.}
            data: {default: "", x-attr: data, description: The option's value.}

nd_interface_policies:
  description: IPv6 neighbour discovery settings.
  items:
    $ref: tenant_policies#policy
    x-class: ndIfPol
    x-module: aci_nd_interface_policy
    properties:
      controller_state:
        items: {enum: [managed-cfg, other-cfg, suppress-ra, suppress-ra-mtu, unsolicit-na-glean]}
        default: []
        x-attr: ctrl
        description: Flags to announce and messages to suppress.
      hop_limit: {type: integer, minimum: 0, maximum: 255, default: 64, x-attr: hopLimit, description: The hop limit that hosts are told to use.}
      mtu: {type: integer, minimum: 1280, maximum: 9000, default: 9000, x-attr: mtu, description: The MTU that hosts are told to use.}
      ns_tx_interval: {type: integer, minimum: 50, maximum: 3600000, default: 1000, x-attr: nsIntvl, description: Milliseconds between neighbour solicitations.}
      retransmit_retry_count: {type: integer, minimum: 1, maximum: 100, default: 3, x-attr: nsRetries, description: How often a solicitation is repeated.}
      nud_retransmit_base: {$ref: probing, maximum: 3, x-attr: nudRetryBase, x-go: unlessNetascodeDefault, description: The factor by which the wait between unreachability probes grows.}
      nud_retransmit_interval: {$ref: probing, maximum: 10000, x-attr: nudRetryInterval, x-go: unlessNetascodeDefault, description: Milliseconds between the first unreachability probes.}
      nud_retransmit_count: {$ref: probing, maximum: 10, x-attr: nudRetryMaxAttempts, x-go: unlessNetascodeDefault, description: Unanswered probes before a neighbour is given up.}
      route_advertise_interval: {type: integer, minimum: 4, maximum: 1800, default: 600, x-attr: raIntvl, description: Seconds between router advertisements.}
      router_lifetime: {type: integer, minimum: 0, maximum: 9000, default: 1800, x-attr: raLifetime, description: Seconds for which hosts keep the default route.}
      reachable_time: {type: integer, minimum: 0, maximum: 3600000, default: 0, x-attr: reachableTime, description: Milliseconds for which hosts trust a neighbour. 0 leaves it to them.}
      retransmit_timer: {type: integer, minimum: 0, maximum: 4294967295, default: 0, x-attr: retransTimer, description: Milliseconds between hosts' solicitations. 0 leaves it to them.}

nd_ra_prefix_policies:
  description: How a prefix appears in router advertisements.
  items:
    $ref: tenant_policies#policy
    x-class: ndPfxPol
    x-module: aci_nd_ra_prefix_policy
    properties:
      valid_lifetime: {type: integer, minimum: 0, maximum: 4294967295, default: 2592000, x-attr: lifetime, description: Seconds for which addresses stay valid.}
      preferred_lifetime: {type: integer, minimum: 0, maximum: 4294967295, default: 604800, x-attr: prefLifetime, description: Seconds for which they are used for new connections.}
      auto_configuration: {type: boolean, default: true, x-attr: ctrl, x-flag: auto-cfg, description: Let hosts make their own addresses (SLAAC).}
      on_link: {type: boolean, default: true, x-attr: ctrl, x-flag: on-link, description: Let hosts reach the prefix without the router.}
      router_address: {type: boolean, default: false, x-attr: ctrl, x-flag: router-address, description: Announce the router's whole address.}

trust_control_policies:
  description: What first-hop security lets an EPG's endpoints send.
  items:
    $ref: tenant_policies#policy
    x-class: fhsTrustCtrlPol
    x-module: aci_trust_control_policy
    properties:
      dhcp_v4_server: {$ref: yes_no, default: false, x-attr: hasDhcpv4Server, description: Allow DHCP servers.}
      dhcp_v6_server: {$ref: yes_no, default: false, x-attr: hasDhcpv6Server, description: Allow DHCPv6 servers.}
      ipv6_router: {$ref: yes_no, default: false, x-attr: hasIpv6Router, description: Allow IPv6 routers.}
      arp: {$ref: yes_no, default: false, x-attr: trustArp, description: Do not inspect ARP.}
      nd: {$ref: yes_no, default: false, x-attr: trustNd, description: Do not inspect neighbour discovery.}
      ra: {$ref: yes_no, default: false, x-attr: trustRa, description: Do not inspect router advertisements.}

# 0 leaves the setting to APIC.
probing: {type: integer, minimum: 0, x-map: {0: (none)}}
