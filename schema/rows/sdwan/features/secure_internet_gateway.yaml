templates:
  description: Secure internet gateway feature templates.
  items:
    $ref: template
    required: [name, description, sig_provider]
    x-constants: {vpn-id: 0, "service[svc-type=sig]": {}}
    properties:
      tracker_source_ip: {$ref: prefix, x-field: tracker-src-ip, description: The address that trackers probe from.}
      interfaces:
        description: The interfaces.
        x-field: "interface[]"
        x-key: [name, name_variable]
        items:
          x-also:
            - {x-if: {sig_provider: [umbrella]}, x-constants: {auto: true, tunnel-set: secure-internet-gateway-umbrella, tunnel-destination: dynamic}}
            - {x-if: {sig_provider: [zscaler]}, x-constants: {auto: true, tunnel-set: secure-internet-gateway-zscaler, tunnel-destination: dynamic}}
            - {x-if: {sig_provider: [other]}, x-constants: {auto: false, tunnel-set: secure-internet-gateway-other}}
          required: [tunnel_type]
          x-constants: {application: sig, ip/unnumbered: true}
          properties:
            description: {$ref: text, maxLength: 128, x-field: description, description: A description.}
            dpd_interval: {$ref: number, minimum: 0, maximum: 65535, x-field: dead-peer-detection/dpd-interval, description: Seconds between dead peer checks.}
            dpd_retries: {$ref: number, minimum: 0, maximum: 255, x-field: dead-peer-detection/dpd-retries, description: Missed checks before the peer is down.}
            mtu: {$ref: number, minimum: 576, maximum: 2000, x-field: mtu, default: 1400, description: The MTU in bytes.}
            name: {$ref: text, maxLength: 8, x-field: if-name, description: The interface.}
            shutdown: {$ref: flag, x-variable: false, x-field: shutdown, default: false, description: Keep it switched off.}
            tcp_mss: {$ref: number, minimum: 500, maximum: 1460, x-field: tcp-mss-adjust, description: The largest TCP segment in bytes.}
            track: {$ref: flag, x-variable: false, x-field: track-enable, description: Watch the tunnel's health.}
            tracker: {$ref: text, x-variable: false, x-field: tracker, description: The tracker to follow.}
            tunnel_dc_preference: {$ref: text, enum: [primary-dc, secondary-dc], x-variable: false, x-field: tunnel-dc-preference, description: Which of the provider's data centers to use.}
            tunnel_source_interface: {$ref: text, maxLength: 32, x-field: tunnel-route-via, x-also: [{x-field: tunnel-source-interface}], description: The interface that the tunnel starts from.}
            tunnel_type: {enum: [ipsec, gre], x-also: [{x-if: {.: [ipsec]}, x-constants: {ike/ike-version: 2}}, {x-if: {.: [ipsec], sig_provider: [umbrella, zscaler]}, x-constants: {ike/authentication-type/pre-shared-key-dynamic: true}}], description: The encapsulation.}
            tunnel_destination: {$ref: text, x-field: tunnel-destination, x-if: {sig_provider: [other]}, description: The tunnel's far end.}
            tunnel_public_source_ip: {$ref: ip, x-field: tunnel-public-ip, x-if: {tunnel_type: [gre]}, description: The public address of a GRE tunnel.}
            ike_ciphersuite: {$ref: text, enum: [aes256-cbc-sha1, aes256-cbc-sha2, aes128-cbc-sha1, aes128-cbc-sha2], x-field: ike/ike-ciphersuite, x-if: {tunnel_type: [ipsec]}, default: aes256-cbc-sha1, description: The IKE cipher suite.}
            ike_group: {$ref: text, enum: ["2", "14", "15", "16"], x-field: ike/ike-group, x-if: {tunnel_type: [ipsec]}, default: 14, description: The Diffie-Hellman group.}
            ike_pre_shared_key: {$ref: secret, x-field: ike/authentication-type/pre-shared-key/pre-shared-secret, x-if: {tunnel_type: [ipsec]}, description: The pre-shared key.}
            ike_pre_shared_key_local_id: {$ref: text, x-field: ike/authentication-type/pre-shared-key/ike-local-id, x-if: {tunnel_type: [ipsec]}, description: This end's IKE identity.}
            ike_pre_shared_key_remote_id: {$ref: text, x-field: ike/authentication-type/pre-shared-key/ike-remote-id, x-if: {tunnel_type: [ipsec]}, description: The far end's IKE identity.}
            ike_rekey_interval: {$ref: number, minimum: 300, maximum: 1209600, x-field: ike/ike-rekey-interval, x-if: {tunnel_type: [ipsec]}, default: 14400, description: Seconds that an IKE key lasts.}
            ipsec_ciphersuite: {$ref: text, enum: [aes256-cbc-sha1, aes256-cbc-sha384, aes256-cbc-sha256, aes256-cbc-sha512, aes256-gcm, null-sha1, null-sha384, null-sha256, null-sha512], x-field: ipsec/ipsec-ciphersuite, x-if: {tunnel_type: [ipsec]}, default: aes256-gcm, description: The IPsec cipher suite.}
            ipsec_perfect_forward_secrecy: {$ref: text, enum: [group-2, group-14, group-15, group-16, none], x-field: ipsec/perfect-forward-secrecy, x-if: {tunnel_type: [ipsec]}, default: none, description: The group for forward secrecy.}
            ipsec_rekey_interval: {$ref: number, minimum: 300, maximum: 1209600, x-field: ipsec/ipsec-rekey-interval, x-if: {tunnel_type: [ipsec]}, default: 3600, description: Seconds that an IPsec key lasts.}
            ipsec_replay_window: {$ref: number, minimum: 64, maximum: 4096, x-field: ipsec/ipsec-replay-window, x-if: {tunnel_type: [ipsec]}, default: 512, description: Packets in the replay window.}
      trackers:
        description: Health probes.
        x-field: "tracker[]"
        x-key: [name, name_variable]
        items:
          x-constants: {tracker-type: SIG}
          properties:
            endpoint_api_url: {$ref: text, maxLength: 512, x-field: endpoint-api-url, description: The URL to probe.}
            multiplier: {$ref: number, minimum: 1, maximum: 10, x-field: multiplier, description: Missed probes before it is down.}
            interval: {$ref: number, minimum: 20, maximum: 600, x-field: interval, description: Seconds between messages.}
            name: {$ref: text, maxLength: 128, x-field: name, description: The name.}
            threshold: {$ref: number, minimum: 100, maximum: 1000, x-field: threshold, description: Milliseconds to wait for a reply.}
      umbrella_primary_data_center: {$ref: text, x-field: "service[svc-type=sig]/umbrella-data-center/data-center-primary", description: The first Umbrella data center.}
      umbrella_secondary_data_center: {$ref: text, x-field: "service[svc-type=sig]/umbrella-data-center/data-center-secondary", description: The second Umbrella data center.}
      zscaler_aup_block_internet_until_accepted: {$ref: flag, x-variable: false, x-field: "service[svc-type=sig]/zscaler-location-settings/aup/block-internet-until-accepted", description: Block users until they accept the use policy.}
      zscaler_aup_enabled: {$ref: flag, x-variable: false, x-field: "service[svc-type=sig]/zscaler-location-settings/aup/enabled", description: Show the acceptable use policy.}
      zscaler_aup_force_ssl_inspection: {$ref: flag, x-variable: false, x-field: "service[svc-type=sig]/zscaler-location-settings/aup/force-ssl-inspection", description: Inspect TLS in order to show it.}
      zscaler_aup_timeout: {$ref: number, x-variable: false, x-field: "service[svc-type=sig]/zscaler-location-settings/aup/timeout", description: Days before it is shown again.}
      zscaler_authentication_required: {$ref: flag, x-variable: false, x-field: "service[svc-type=sig]/zscaler-location-settings/auth-required", description: Make users log in.}
      zscaler_caution_enabled: {$ref: flag, x-variable: false, x-field: "service[svc-type=sig]/zscaler-location-settings/caution-enabled", description: Show caution pages.}
      zscaler_firewall_enabled: {$ref: flag, x-variable: false, x-field: "service[svc-type=sig]/zscaler-location-settings/ofw-enabled", description: Use Zscaler's firewall.}
      zscaler_ips_control_enabled: {$ref: flag, x-variable: false, x-field: "service[svc-type=sig]/zscaler-location-settings/ips-control", description: Use Zscaler's intrusion prevention.}
      zscaler_primary_data_center: {$ref: text, x-field: "service[svc-type=sig]/zscaler-location-settings/datacenters/primary-data-center", description: The first Zscaler data center.}
      zscaler_secondary_data_center: {$ref: text, x-field: "service[svc-type=sig]/zscaler-location-settings/datacenters/secondary-data-center", description: The second Zscaler data center.}
      zscaler_surrogate_idle_time: {$ref: number, minimum: 0, x-variable: false, x-field: "service[svc-type=sig]/zscaler-location-settings/surrogate/idle-time", description: Idle time before an address loses its user.}
      zscaler_surrogate_ip: {$ref: flag, x-variable: false, x-field: "service[svc-type=sig]/zscaler-location-settings/surrogate/ip", description: Know users by their address.}
      zscaler_surrogate_ip_enforce_for_known_browsers: {$ref: flag, x-variable: false, x-field: "service[svc-type=sig]/zscaler-location-settings/surrogate/ip-enforced-for-known-browsers", description: Do so for browsers too.}
      zscaler_surrogate_refresh_time: {$ref: number, minimum: 0, x-variable: false, x-field: "service[svc-type=sig]/zscaler-location-settings/surrogate/refresh-time", description: Time before the user is checked again.}
      zscaler_xff_forward: {$ref: flag, x-variable: false, x-field: "service[svc-type=sig]/zscaler-location-settings/xff-forward-enabled", description: Honour X-Forwarded-For.}
      high_availability_interface_pairs:
        description: Active and backup tunnels.
        x-field: "service[svc-type=sig]/ha-pairs/interface-pair[]"
        x-key: [active_interface, backup_interface]
        items:
          properties:
            active_interface: {$ref: text, x-variable: false, x-field: active-interface, description: The active tunnel.}
            active_interface_weight: {$ref: number, minimum: 1, maximum: 255, x-variable: false, x-field: active-interface-weight, description: The active tunnel's share of traffic.}
            backup_interface_weight: {$ref: number, minimum: 1, maximum: 255, x-variable: false, x-field: backup-interface-weight, description: The backup tunnel's share of traffic.}
            backup_interface: {$ref: text, x-variable: false, x-field: backup-interface, x-map: {none: None}, description: "The backup tunnel, or none."}
      zscaler_location_name: {$ref: text, x-field: "service[svc-type=sig]/zscaler-location-settings/location-name", x-unsupported: Manager takes this only as a variable; use zscaler_location_name_variable, description: The location's name at Zscaler.}
      sig_provider: {enum: [umbrella, zscaler, other], description: Who runs the gateway.}
      zscaler_surrogate_display_time_unit: {$ref: text, enum: [minute, hour, day, MINUTE, HOUR, DAY], x-variable: false, x-field: "service[svc-type=sig]/zscaler-location-settings/surrogate/display-time-unit", x-as: upper, description: The unit of the idle time.}
      zscaler_surrogate_refresh_time_unit: {$ref: text, enum: [minute, hour, day, MINUTE, HOUR, DAY], x-variable: false, x-field: "service[svc-type=sig]/zscaler-location-settings/surrogate/refresh-time-unit", x-as: upper, description: The unit of the refresh time.}
    x-layout:
      trees:
        interface: {key: [if-name], order: [if-name, auto, shutdown, description, ip, tunnel-source, tunnel-source-interface, tunnel-route-via, tunnel-destination, application, tunnel-set, tunnel-dc-preference, tcp-mss-adjust, mtu, dead-peer-detection, ike, ipsec, tracker, track-enable, tunnel-public-ip]}
        service: {key: [svc-type], order: [svc-type, ha-pairs, zscaler-location-settings, umbrella-data-center]}
        service/ha-pairs/interface-pair: {key: [active-interface, backup-interface], order: [active-interface, backup-interface, active-interface-weight, backup-interface-weight]}
        tracker: {key: [tracker-type, name], order: [tracker-type, name, endpoint-api-url, threshold, interval, multiplier]}
      node-only: [interface/ip/unnumbered, interface/ike/authentication-type/pre-shared-key-dynamic]
      ignore:
        [interface, interface/description, interface/tcp-mss-adjust, interface/dead-peer-detection/dpd-interval,
         interface/dead-peer-detection/dpd-retries, interface/ike/authentication-type/pre-shared-key/pre-shared-secret,
         interface/ike/authentication-type/pre-shared-key/ike-local-id, interface/ike/authentication-type/pre-shared-key/ike-remote-id,
         interface/tracker, interface/track-enable, interface/tunnel-public-ip, service, service/ha-pairs/interface-pair,
         service/zscaler-location-settings/surrogate/refresh-time, tracker, tracker/threshold, tracker/interval, tracker/multiplier]
