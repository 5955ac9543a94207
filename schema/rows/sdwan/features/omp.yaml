templates:
  description: OMP feature templates.
  items:
    $ref: template
    properties:
      advertisement_interval: {$ref: number, minimum: 0, maximum: 65535, x-field: timers/advertisement-interval, description: Seconds between updates.}
      ecmp_limit: {$ref: number, minimum: 1, maximum: 16, x-field: ecmp-limit, description: How many equal paths to install.}
      eor_timer: {$ref: number, minimum: 1, maximum: 3600, x-field: timers/eor-timer, description: Seconds to wait for the end of a peer's routes.}
      graceful_restart: {$ref: flag, x-field: graceful-restart, description: Keep routes while controllers are away.}
      graceful_restart_timer: {$ref: number, minimum: 1, maximum: 604800, x-field: timers/graceful-restart-timer, description: Seconds to keep them.}
      holdtime: {$ref: number, x-field: timers/holdtime, description: Seconds of silence before a peer is down.}
      ignore_region_path_length: {$ref: flag, x-field: ignore-region-path-length, description: Leave the region path out of best-path choice.}
      omp_admin_distance_ipv4: {$ref: number, minimum: 1, maximum: 255, x-field: omp-admin-distance-ipv4, description: The distance of IPv4 OMP routes.}
      omp_admin_distance_ipv6: {$ref: number, minimum: 1, maximum: 255, x-field: omp-admin-distance-ipv6, description: The distance of IPv6 OMP routes.}
      overlay_as: {$ref: number, minimum: 1, maximum: 4294967295, x-field: overlay-as, description: The AS number that stands for the overlay.}
      send_path_limit: {$ref: number, minimum: 1, maximum: 16, x-field: send-path-limit, description: How many paths to announce for a prefix.}
      shutdown: {$ref: flag, x-field: shutdown, description: Keep it switched off.}
      transport_gateway: {$ref: text, enum: [prefer, ecmp-with-direct-path], x-field: transport-gateway, description: How to rank paths through a transport gateway.}
      ipv4_advertise_protocols: {x-field: "advertise[]", items: {enum: [bgp, ospf, ospfv3, connected, static, eigrp, lisp, isis], x-field: protocol, x-also: [{x-if: {.: [ospf]}, x-constants: {route: external}}]}, description: Sources of IPv4 routes to announce.}
      ipv6_advertise_protocols: {x-field: "ipv6-advertise[]", items: {enum: [bgp, ospf, connected, static, eigrp, lisp, isis], x-field: protocol}, description: Sources of IPv6 routes to announce.}
    x-layout:
      trees:
        advertise: {key: [protocol], order: [protocol, route]}
        ipv6-advertise: {key: [protocol], order: [protocol]}
      ignore:
        [graceful-restart, overlay-as, send-path-limit, ecmp-limit, shutdown, omp-admin-distance-ipv4, omp-admin-distance-ipv6,
         timers/advertisement-interval, timers/graceful-restart-timer, timers/eor-timer, timers/holdtime, ignore-region-path-length,
         transport-gateway, advertise, advertise/route, ipv6-advertise]
