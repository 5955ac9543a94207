subnet:
  required: [ip]
  x-class: fvSubnet
  properties:
    ip: {$ref: ip_or_prefix, x-attr: ip, description: The gateway's address and prefix length.}
    description: {$ref: description}
    public: {type: boolean, default: false, x-attr: scope, x-flag: public, x-else: private, description: Advertise the subnet outside the fabric.}
    shared: {type: boolean, default: false, x-attr: scope, x-flag: shared, description: Leak the subnet to other VRFs.}

gateway:
  $ref: subnet
  properties:
    nd_ra_prefix: {type: boolean, default: true, x-attr: ctrl, x-flag: nd, description: Announce the prefix in router advertisements.}
    no_default_gateway: {type: boolean, default: false, x-attr: ctrl, x-flag: no-default-gateway, description: Do not put the address on the leaves.}
    igmp_querier: {type: boolean, default: false, x-attr: ctrl, x-flag: querier, description: Send IGMP queries from this address.}
    ip_dataplane_learning: {$ref: enabled, x-attr: ipDPLearning, description: Learn this subnet's addresses from traffic.}
    nd_ra_prefix_policy: {$ref: name, x-suffix-of: tenants.policies.nd_ra_prefix_policies, x-child: fvRsNdPfxPol, x-attr: tnNdPfxPolName, description: The router advertisement policy.}

bridge_domain_subnets:
  description: Gateway addresses.
  x-key: [ip]
  items:
    $ref: gateway
    properties:
      primary_ip: {$ref: yes_no, default: false, x-attr: preferred, description: Use this address as the source of relayed DHCP.}
      virtual: {$ref: yes_no, default: false, x-attr: virtual, description: The address is shared between fabrics.}

group_subnets:
  description: "Subnets of this EPG alone: to leak them, or to pin a host route."
  x-key: [ip]
  items:
    $ref: gateway
    properties:
      primary_ip: {$ref: bridge_domain_only}
      virtual: {$ref: bridge_domain_only}
      next_hop_ip: {$ref: ip, x-child: fvEpReachability/ipNexthopEpP, x-attr: nhAddr, description: The endpoint behind which this address lies.}
      anycast_mac: {$ref: mac, x-child: fvEpAnycast, x-attr: mac, description: The MAC address that an anycast service shares.}
      nlb_mode:
        enum: [mode-uc, mode-mcast-static, mode-mcast-igmp]
        x-child: fvEpNlb
        x-attr: mode
        x-map: {mode-mcast-static: mode-mcast--static}
        x-set: {group: "{nlb_group}", mac: "{nlb_mac}"}
        description: Make this the address of a Microsoft NLB cluster in this mode.
      nlb_group: {$ref: ip, default: 0.0.0.0, description: The NLB cluster's multicast group.}
      nlb_mac: {$ref: mac, default: "00:00:00:00:00:00", description: The NLB cluster's MAC address.}
      ip_pools:
        description: Addresses that a VM manager hands out.
        items:
          required: [name]
          x-class: fvCepNetCfgPol
          properties:
            name: {$ref: own_name}
            start_ip: {$ref: ip, default: 0.0.0.0, x-attr: startIp, description: The first address.}
            end_ip: {$ref: ip, default: 0.0.0.0, x-attr: endIp, description: The last address.}
            dns_server: {default: "", x-attr: dnsServers, description: The DNS servers given to clients.}
            dns_suffix: {default: "", x-attr: dnsSuffix, description: The clients' own domain.}
            dns_search_suffix: {default: "", x-attr: dnsSearchSuffix, description: The domains that clients search.}
            wins_server: {default: "", x-attr: winsServers, description: The WINS servers given to clients.}

bridge_domain_only: {type: boolean, x-info: true, description: Has an effect only on a bridge domain's subnet.}
