templates:
  description: System feature templates.
  items:
    $ref: template
    properties:
      admin_tech_on_failure: {$ref: flag, x-field: admin-tech-on-failure, description: Collect diagnostics after a crash.}
      affinity_group_number: {$ref: number, minimum: 1, maximum: 255, x-field: affinity-group/affinity-group-number, description: The router's affinity group.}
      affinity_group_preferences: {$ref: list, items: {$ref: number, minimum: 1, maximum: 255}, x-field: affinity-group/preference, description: "Affinity groups, best first."}
      console_baud_rate: {$ref: text, enum: ["1200", "2400", "4800", "9600", "19200", "38400", "57600", "115200"], x-field: console-baud-rate, description: The console's speed.}
      control_session_pps: {$ref: number, minimum: 1, maximum: 65535, x-field: control-session-pps, description: The most control packets a second.}
      controller_groups: {$ref: list, items: {$ref: number, minimum: 1, maximum: 100}, x-field: controller-group-list, description: The controller groups to connect to.}
      device_groups: {$ref: list, items: {}, x-field: device-groups, description: Groups that the router is listed in.}
      enable_mrf_migration: {$ref: text, enum: [enabled, enabled-from-bgp-core], x-variable: false, x-field: enable-mrf-migration, description: The mode of migration to a multi-region fabric.}
      geo_fencing: {$ref: flag, x-variable: false, x-field: gps-location/geo-fencing/enable, description: Watch whether the router is moved.}
      geo_fencing_sms_phone_numbers:
        description: Who gets a text message if it is.
        x-field: "gps-location/geo-fencing/sms/mobile-number[]"
        x-key: [number, number_variable]
        x-constants: {gps-location/geo-fencing/sms/enable: true}
        items:
          properties:
            number: {$ref: text, maxLength: 20, x-field: number, description: The phone number.}
      geo_fencing_range: {$ref: number, minimum: 100, maximum: 10000, x-field: gps-location/geo-fencing/range, description: Metres that it may move.}
      idle_timeout: {$ref: number, minimum: 0, maximum: 300, x-field: idle-timeout, description: Minutes before an idle session ends.}
      latitude: {$ref: decimal, minimum: -90, maximum: 90, x-field: gps-location/latitude, description: The latitude.}
      location: {$ref: text, maxLength: 128, x-field: location, description: Where the router is.}
      longitude: {$ref: decimal, minimum: -180, maximum: 180, x-field: gps-location/longitude, description: The longitude.}
      max_omp_sessions: {$ref: number, minimum: 1, maximum: 100, x-field: max-omp-sessions, description: The most controllers to peer with.}
      migration_bgp_community: {$ref: number, minimum: 1, maximum: 4294967295, x-variable: false, x-field: migration-bgp-community, description: The community used during migration.}
      multi_tenant: {$ref: flag, x-field: multi-tenant, description: Serve several tenants.}
      on_demand_tunnel: {$ref: flag, x-field: on-demand/enable, description: Build tunnels only when there is traffic.}
      on_demand_tunnel_idle_timeout: {$ref: number, minimum: 1, maximum: 65535, x-field: on-demand/idle-timeout, description: Minutes before an idle tunnel ends.}
      overlay_id: {$ref: number, minimum: 1, maximum: 4294967295, x-field: overlay-id, description: The overlay.}
      port_hopping: {$ref: flag, x-field: port-hop, description: Try other ports when a connection fails.}
      port_offset: {$ref: number, minimum: 0, maximum: 19, x-field: port-offset, description: The offset from the base port.}
      region_id: {$ref: number, minimum: 1, maximum: 63, x-field: region-id, description: The region.}
      role: {$ref: text, enum: [edge-router, border-router], x-field: role, description: The role in its region.}
      secondary_region_id: {$ref: number, minimum: 1, maximum: 63, x-field: secondary-region, description: The second region.}
      site_id: {$ref: number, minimum: 1, maximum: 4294967295, x-field: site-id, description: The site.}
      system_description: {$ref: text, maxLength: 32, x-field: description, description: A description of the router.}
      timezone: {$ref: text, x-field: clock/timezone, description: The time zone.}
      track_default_gateway: {$ref: flag, x-field: track-default-gateway, description: Check that the default gateway answers.}
      track_interface_omp_tag: {$ref: number, minimum: 1, maximum: 4294967295, x-field: track-interface-tag, description: The OMP tag of routes on a tracked interface.}
      track_transport: {$ref: flag, x-field: track-transport, description: Check the path to the validator.}
      transport_gateway: {$ref: flag, x-field: transport-gateway, description: Relay between separate transports.}
      enhanced_app_aware_routing: {$ref: text, enum: [disabled, aggressive, moderate, conservative], x-field: epfr, description: How quickly to react to tunnel quality.}
      object_trackers:
        description: Trackers of interfaces and routes.
        x-field: "object-track[]"
        x-key: [id, id_variable]
        items:
          properties:
            id: {$ref: number, minimum: 1, maximum: 1000, x-field: object-number, description: The number that identifies it.}
            group_criteria: {$ref: text, enum: [and, or], x-field: boolean, description: "Whether all members must be up, or any."}
            group_trackers: {x-field: "object[]", items: {type: integer, x-field: number, minimum: 1, maximum: 1000}, description: The members of a tracker group.}
            interface: {$ref: text, maxLength: 32, x-field: interface, description: The interface.}
            ip: {$ref: ip, x-field: ip, description: The address.}
            mask: {$ref: ip, x-field: mask, description: The route's mask.}
            optional: {$ref: optional}
            vpn_id: {$ref: number, minimum: 0, maximum: 65527, x-variable: false, x-field: vpn, description: The VPN.}
      endpoint_trackers:
        description: Trackers that probe a host.
        x-field: "tracker[]"
        x-key: [name, name_variable]
        items:
          properties:
            name: {$ref: text, maxLength: 128, x-field: name, description: The name.}
            group_criteria: {$ref: text, enum: [or, and], x-field: boolean, description: "Whether all members must be up, or any."}
            group_trackers: {$ref: list, items: {$ref: text, maxLength: 257}, x-field: elements, x-constants: {type: tracker-group}, description: The members of a tracker group.}
            endpoint_api_url: {$ref: text, maxLength: 512, x-field: endpoint-api-url, description: The URL to probe.}
            endpoint_dns_name: {$ref: text, maxLength: 63, x-field: endpoint-dns-name, description: The name to probe.}
            endpoint_ip: {$ref: ip, x-field: endpoint-ip, description: The address to probe.}
            optional: {$ref: optional}
            interval: {$ref: number, minimum: 20, maximum: 600, x-field: interval, default: 60, description: Seconds between messages.}
            multiplier: {$ref: number, minimum: 1, maximum: 10, x-field: multiplier, default: 3, description: Missed probes before it is down.}
            threshold: {$ref: number, minimum: 100, maximum: 1000, x-field: threshold, default: 300, description: Milliseconds to wait for a reply.}
            type: {$ref: text, enum: [tracker-group, interface, static-route], x-field: type, default: interface, x-unless: group_trackers, description: The type.}
            transport_endpoint_ip: {$ref: ip, x-field: endpoint-ip-transport-port/endpoint-ip, description: The address to probe over TCP or UDP.}
            transport_endpoint_protocol: {$ref: text, enum: [tcp, udp], x-field: endpoint-ip-transport-port/protocol, description: The protocol to probe with.}
            transport_endpoint_port: {$ref: number, minimum: 1, maximum: 65535, x-field: endpoint-ip-transport-port/port, description: The port to probe.}
      hostname: {$ref: text, maxLength: 32, x-field: host-name, x-unsupported: Manager takes this only as a variable; use hostname_variable, description: The host name.}
      system_ip: {$ref: text, x-field: system-ip, x-unsupported: Manager takes this only as a variable; use system_ip_variable, description: The system address.}
    x-layout:
      trees:
        gps-location/geo-fencing/sms/mobile-number: {key: [number], order: [number]}
        tracker: {key: [name], order: [name, endpoint-ip, endpoint-dns-name, endpoint-api-url, elements, boolean, threshold, interval, multiplier, type]}
        object-track: {key: [object-number], order: [object-number, interface, sig, ip, mask, vpn, object, boolean]}
        object-track/object: {key: [number], order: [number]}
      node-only: [multi-tenant]
      ordered: [affinity-group/preference, controller-group-list]
      lists: [device-groups, controller-group-list, tracker/elements, affinity-group/preference]
      ignore:
        [clock/timezone, description, location, gps-location/latitude, gps-location/longitude, gps-location/geo-fencing/enable,
         gps-location/geo-fencing/range, gps-location/geo-fencing/sms/enable, gps-location/geo-fencing/sms/mobile-number, device-groups,
         controller-group-list, overlay-id, port-offset, port-hop, control-session-pps, track-transport, track-interface-tag,
         max-omp-sessions, track-default-gateway, admin-tech-on-failure, idle-timeout, tracker, tracker/threshold, tracker/interval,
         tracker/multiplier, tracker/type, object-track, on-demand/enable, on-demand/idle-timeout, region-id, secondary-region, role,
         affinity-group/affinity-group-number, affinity-group/preference, transport-gateway, enable-mrf-migration, migration-bgp-community]
