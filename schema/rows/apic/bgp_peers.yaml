interface_peers:
  description: BGP neighbours that are reached from this interface.
  x-key: [ip]
  items: {$ref: full_peer, x-go: interfacePeer}

loopback_peers:
  description: BGP neighbours that are reached from the nodes' loopbacks. Tenant infra uses bgp_infra_peers instead.
  x-key: [ip]
  x-unless: {tenant: [infra]}
  items: {$ref: full_peer}

infra_peers:
  description: BGP EVPN neighbours of the spines. Only tenant infra has them.
  x-key: [ip]
  x-if: {tenant: [infra]}
  items:
    $ref: [peer, controls]
    x-class: bgpInfraPeerP
    x-unless: {peer_type: [sr-mpls, vxlan-bgw]}
    x-set: {srcIfT: l3out-loopback}
    properties:
      name_suffix: {$ref: name_suffix, description: Has no effect since a peer has no name.}
      bfd: {$ref: bfd}
      ttl: {$ref: ttl, default: 2}
      peer_type: {enum: [wan, mdp-wan, sr-mpls, vxlan-bgw], default: wan, x-attr: peerT, description: The neighbour's role. Types sr-mpls and vxlan-bgw have their own lists and are skipped here.}
      source_interface_type: {enum: [l3out-loopback, routable-loopback], default: l3out-loopback, x-if: {peer_type: [wan]}, x-attr: srcIfT, description: The source of a wan session.}
      data_plane_address: {$ref: ip_or_prefix, x-if: {peer_type: [wan], source_interface_type: [routable-loopback]}, x-attr: dataPlaneAddr, description: The next hop advertised from a routable loopback.}

# What every sort of neighbour has.
peer:
  required: [ip, remote_as]
  x-class: bgpPeerP
  properties:
    ip: {$ref: ip_or_prefix, x-attr: addr, description: "The neighbour's address, or a prefix from which sessions are accepted."}
    description: {$ref: description}
    remote_as: {$ref: asn, x-child: bgpAsP, x-attr: asn, description: The neighbour's autonomous system.}
    local_as: {$ref: asn, x-child: bgpLocalAsnP, x-attr: localAsn, description: The autonomous system that the neighbour sees in place of the fabric's.}
    as_propagate: {enum: [none, no-prepend, replace-as, dual-as], default: none, x-if: local_as, x-child: bgpLocalAsnP, x-attr: asnPropagate, description: How local_as appears in AS paths.}
    password: {$ref: secret, x-attr: password, description: The session's MD5 password.}
    admin_state: {$ref: enabled, default: true, x-attr: adminSt, description: If false the session is shut down.}
    peer_prefix_policy: {$ref: name, x-suffix-of: tenants.policies.bgp_peer_prefix_policies, x-child: bgpRsPeerPfxPol, x-attr: tnBgpPeerPfxPolName, description: The limit on prefixes received.}

evpn_peer:
  $ref: peer
  x-class: bgpInfraPeerP
  x-go: evpnPeer
  properties:
    allow_self_as: {$ref: allow_self_as}
    disable_peer_as_check: {$ref: disable_peer_as_check}
    ttl: {$ref: ttl, default: 2}

controls:
  properties:
    allow_self_as: {$ref: allow_self_as}
    as_override: {$ref: control, x-flag: as-override, description: Replace the neighbour's AS with ours in paths sent to it.}
    disable_peer_as_check: {$ref: disable_peer_as_check}
    next_hop_self: {$ref: control, x-flag: nh-self, description: Advertise routes with our address as the next hop.}
    send_community: {$ref: send_community}
    send_ext_community: {$ref: send_ext_community}

full_peer:
  $ref: [peer, controls]
  properties:
    allowed_self_as_count: {type: integer, minimum: 1, maximum: 10, default: 3, x-attr: allowedSelfAsCnt, description: How often our AS may appear in a path.}
    bfd: {$ref: bfd}
    disable_connected_check: {type: boolean, default: false, x-attr: peerCtrl, x-flag: dis-conn-check, description: Allow a one-hop eBGP neighbour outside the connected subnets.}
    ttl: {$ref: ttl, default: 1}
    weight: {type: integer, minimum: 0, maximum: 65535, default: 0, x-attr: weight, description: The weight of routes received.}
    remove_all_private_as: {$ref: private_as, x-flag: remove-all, description: Remove private AS numbers even from paths that have public ones.}
    remove_private_as: {$ref: private_as, x-flag: remove-exclusive, description: Remove private AS numbers from paths sent.}
    replace_private_as_with_local_as: {$ref: private_as, x-flag: replace-as, description: Put our AS in place of each private one.}
    multicast_address_family: {type: boolean, default: true, x-attr: addrTCtrl, x-flag: af-mcast, description: Exchange multicast routes.}
    unicast_address_family: {$ref: unicast_address_family}
    import_route_control: {$ref: route_control, x-set: {direction: import}, description: The tenant's route map for routes received.}
    export_route_control: {$ref: route_control, x-set: {direction: export}, description: The tenant's route map for routes sent.}

control: {type: boolean, default: false, x-attr: ctrl}
allow_self_as: {$ref: control, x-flag: allow-self-as, description: Accept paths that hold our own AS.}
disable_peer_as_check: {$ref: control, x-flag: dis-peer-as-check, description: Send routes whose path holds the neighbour's AS.}
send_community: {$ref: control, x-flag: send-com, description: Send standard communities.}
send_ext_community: {$ref: control, x-flag: send-ext-com, description: Send extended communities.}
bfd: {type: boolean, default: false, x-attr: peerCtrl, x-flag: bfd, description: Watch the neighbour with BFD.}
ttl: {type: integer, minimum: 1, maximum: 255, x-attr: ttl, description: The most hops to an eBGP neighbour.}
unicast_address_family: {type: boolean, default: true, x-attr: addrTCtrl, x-flag: af-ucast, description: Exchange unicast routes.}
private_as: {type: boolean, default: false, x-attr: privateASctrl}
route_control: {$ref: name, x-suffix-of: tenants.policies.route_control_route_maps, x-child: bgpRsPeerToProfile, x-attr: tDn, x-format: "uni/tn-{tenant}/prof-{}"}
