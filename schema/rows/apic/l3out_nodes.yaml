nodes:
  description: The border leaves.
  x-key: [node_id]
  items:
    $ref: node
    required: [node_id, router_id]
    x-renamed: {loopback: "loopbacks, which is a list"}
    properties:
      router_id_as_loopback: {$ref: yes_no, default: true, x-attr: rtrIdLoopBack, description: Make a loopback with the router id as its address.}
      loopbacks: {items: {$ref: loopback}, description: Further loopback addresses.}
      static_routes:
        description: Static routes on the node.
        x-key: [prefix]
        items:
          required: [prefix]
          x-class: ipRouteP
          x-go: staticRoute
          properties:
            prefix: {$ref: ip_or_prefix, x-attr: ip, description: The destination.}
            description: {$ref: description}
            preference: {type: integer, minimum: 1, maximum: 255, default: 1, x-attr: pref, description: The administrative distance.}
            bfd: {type: boolean, default: false, x-attr: rtCtrl, x-flag: bfd, description: Watch the next hops with BFD.}
            track_list: {$ref: track_list, x-child: ipRsRouteTrack, description: The track list that must be up for the route to be used.}
            next_hops:
              description: "Where traffic goes. With none, it is discarded."
              x-key: [ip]
              items:
                required: [ip]
                x-class: ipNexthopP
                properties:
                  ip: {$ref: ip_or_prefix, x-attr: nhAddr, description: The next hop's address.}
                  description: {$ref: description}
                  preference: {type: integer, minimum: 0, maximum: 255, default: 1, x-attr: pref, x-map: {"0": unspecified}, description: "The administrative distance, or 0 for the route's."}
                  type: {enum: [prefix, none], default: prefix, x-attr: type, description: With none the traffic is discarded.}
                  track_list: {$ref: track_list, x-unless: ip_sla_policy, x-child: ipRsNexthopRouteTrack, description: The track list that must be up for the next hop to be used.}
                  ip_sla_policy: {$ref: name, x-suffix-of: tenants.policies.ip_sla_policies, x-go: trackNextHop, description: Probe the next hop with this policy. This makes a track list and member named VRF_ADDRESS.}

nodes_with_interfaces:
  $ref: nodes
  description: The border leaves. They give one node profile and one interface profile, named after the L3Out.
  items:
    properties:
      interfaces: {$include: l3out_interfaces#interfaces}

# What the nodes of every sort of L3Out have.
node:
  x-class: l3extRsNodeL3OutAtt
  x-scope: node
  x-go: borderNode
  properties:
    node_id: {$ref: node_id}
    pod_id: {$ref: pod_id, x-default-key: pod}
    router_id: {$ref: ipv4, x-attr: rtrId, description: The router id of the node in this VRF.}

loopback: {$ref: ip_or_prefix, x-child: l3extLoopBackIfP, x-attr: addr}
track_list: {$ref: name, x-suffix-of: tenants.policies.track_lists, x-attr: tDn, x-format: "uni/tn-{tenant}/tracklist-{}"}
