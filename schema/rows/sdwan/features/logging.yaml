templates:
  description: Logging feature templates.
  items:
    $ref: template
    properties:
      disk_logging: {$ref: flag, x-field: disk/enable, description: Log to the local disk.}
      log_rotations: {$ref: number, minimum: 1, maximum: 10, x-field: disk/file/rotate, description: How many old files to keep.}
      max_size: {$ref: number, minimum: 1, maximum: 20, x-field: disk/file/size, description: Megabytes at which a file is rotated.}
      ipv4_servers:
        description: IPv4 syslog servers.
        x-field: "server[]"
        x-key: [hostname_ip, hostname_ip_variable]
        items:
          properties:
            hostname_ip: {$ref: text, x-field: name, description: The server's name or address.}
            enable_tls: {$ref: flag, x-field: tls/enable-tls, description: Send over TLS.}
            logging_level: {$ref: text, enum: [information, debugging, notice, warn, error, critical, alert, emergency], x-field: priority, description: The least severe level sent.}
            source_interface: {$ref: text, maxLength: 32, x-field: source-interface, description: The interface that packets are sent from.}
            tls_profile: {$ref: text, x-field: tls/tls-properties/profile, x-constants: {tls/tls-properties/custom-profile: true}, description: The TLS profile to use.}
            optional: {$ref: optional}
            vpn_id: {$ref: number, minimum: 0, maximum: 65530, x-field: vpn, description: The VPN.}
      ipv6_servers:
        description: IPv6 syslog servers.
        x-field: "ipv6-server[]"
        x-key: [hostname_ip, hostname_ip_variable]
        items:
          properties:
            hostname_ip: {$ref: text, x-field: name, description: The server's name or address.}
            enable_tls: {$ref: flag, x-field: tls/enable-tls, description: Send over TLS.}
            logging_level: {$ref: text, enum: [information, debugging, notification, warn, error, critical, alert, emergency], x-field: priority, description: The least severe level sent.}
            source_interface: {$ref: text, maxLength: 32, x-field: source-interface, description: The interface that packets are sent from.}
            tls_profile: {$ref: text, x-field: tls/tls-properties/profile, x-constants: {tls/tls-properties/custom-profile: true}, description: The TLS profile to use.}
            optional: {$ref: optional}
            vpn_id: {$ref: number, minimum: 0, maximum: 65530, x-field: vpn, description: The VPN.}
      tls_profiles:
        description: TLS profiles.
        x-field: "tls-profile[]"
        x-key: [name, name_variable]
        items:
          properties:
            name: {$ref: text, x-field: profile, description: The name.}
            version: {$ref: text, enum: [TLSv1.1, TLSv1.2], x-field: tls-version/version, description: The protocol version.}
            ciphersuites: {$ref: list, items: {$ref: text, enum: [aes-128-cbc-sha, aes-256-cbc-sha, dhe-aes-cbc-sha2, dhe-aes-gcm-sha2, ecdhe-ecdsa-aes-gcm-sha2, ecdhe-rsa-aes-cbc-sha2, ecdhe-rsa-aes-gcm-sha2, rsa-aes-cbc-sha2, rsa-aes-gcm-sha2]}, x-field: ciphersuite/ciphersuite-list, description: The cipher suites allowed.}
            authentication_type: {$ref: text, enum: [server, mutual], x-variable: false, x-field: auth-type, x-map: {server: Server, mutual: Mutual}, description: The authentication method.}
    x-layout:
      trees:
        tls-profile: {key: [profile], order: [profile, tls-version, auth-type, ciphersuite]}
        server: {key: [name], order: [name, vpn, source-interface, priority, tls]}
        ipv6-server: {key: [name], order: [name, vpn, source-interface, priority, tls]}
      ignore:
        [disk/enable, disk/file/size, disk/file/rotate, tls-profile, tls-profile/tls-version/version, tls-profile/auth-type,
         tls-profile/ciphersuite/ciphersuite-list, server, server/vpn, server/source-interface, server/priority, server/tls/enable-tls,
         server/tls/tls-properties/custom-profile, server/tls/tls-properties/profile, ipv6-server, ipv6-server/vpn,
         ipv6-server/source-interface, ipv6-server/priority, ipv6-server/tls/enable-tls, ipv6-server/tls/tls-properties/custom-profile,
         ipv6-server/tls/tls-properties/profile]
