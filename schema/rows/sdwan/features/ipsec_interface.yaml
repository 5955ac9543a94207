templates:
  description: IPsec interface feature templates.
  items:
    $ref: template
    properties:
      application: {$ref: text, enum: [none, sig], x-field: application, description: What the tunnel is for.}
      clear_dont_fragment: {$ref: flag, x-field: clear-dont-fragment, description: Clear the don't-fragment bit.}
      dead_peer_detection_interval: {$ref: number, minimum: 10, maximum: 3600, x-field: dead-peer-detection/dpd-interval, description: Seconds between dead peer checks.}
      dead_peer_detection_retries: {$ref: number, minimum: 2, maximum: 60, x-field: dead-peer-detection/dpd-retries, description: Missed checks before the peer is down.}
      ike:
        description: Key exchange.
        properties:
          ciphersuite: {$ref: text, enum: [aes256-cbc-sha1, aes256-cbc-sha2, aes128-cbc-sha1, aes128-cbc-sha2], x-field: ike/ike-ciphersuite, description: The cipher suite.}
          group: {$ref: text, enum: ["2", "14", "15", "16", "19", "20", "21", "24"], x-field: ike/ike-group, description: The Diffie-Hellman group.}
          mode: {$ref: text, enum: [main, aggressive], x-field: ike/ike-mode, description: The mode.}
          pre_shared_key: {$ref: secret, x-field: ike/authentication-type/pre-shared-key/pre-shared-secret, description: The pre-shared key.}
          pre_shared_key_local_id: {$ref: text, x-field: ike/authentication-type/pre-shared-key/ike-local-id, description: This end's identity.}
          pre_shared_key_remote_id: {$ref: text, x-field: ike/authentication-type/pre-shared-key/ike-remote-id, description: The far end's identity.}
          rekey_interval: {$ref: number, minimum: 60, maximum: 86400, x-field: ike/ike-rekey-interval, description: Seconds that a key lasts.}
          version: {$ref: number, minimum: 1, maximum: 2, x-variable: false, x-field: ike/ike-version, description: The protocol version.}
      interface_description: {$ref: text, maxLength: 240, x-field: description, description: A description of the interface.}
      interface_name: {$ref: text, maxLength: 8, x-field: if-name, description: The interface.}
      ip_address: {$ref: prefix, x-field: ip/address, description: The IP address.}
      ipsec:
        description: Protection of the traffic.
        properties:
          ciphersuite: {$ref: text, enum: [aes256-cbc-sha1, aes256-cbc-sha384, aes256-cbc-sha256, aes256-cbc-sha512, aes256-gcm, null-sha1, null-sha384, null-sha256, null-sha512], x-field: ipsec/ipsec-ciphersuite, description: The cipher suite.}
          perfect_forward_secrecy: {$ref: text, enum: [group-1, group-2, group-5, group-14, group-15, group-16, group-19, group-20, group-21, group-24, none], x-field: ipsec/perfect-forward-secrecy, description: The group for forward secrecy.}
          rekey_interval: {$ref: number, minimum: 120, maximum: 2592000, x-field: ipsec/ipsec-rekey-interval, description: Seconds that a key lasts.}
          replay_window: {$ref: number, minimum: 64, maximum: 4096, x-field: ipsec/ipsec-replay-window, description: Packets in the replay window.}
      mtu: {$ref: number, minimum: 68, maximum: 9216, x-field: mtu, description: The MTU in bytes.}
      shutdown: {$ref: flag, x-field: shutdown, description: Keep it switched off.}
      tcp_mss: {$ref: number, minimum: 500, maximum: 1460, x-field: tcp-mss-adjust, description: The largest TCP segment in bytes.}
      tracker: {$ref: text, x-shape: list, x-field: tracker, description: The tracker to follow.}
      tunnel_destination: {$ref: text, x-field: tunnel-destination, description: The tunnel's far end.}
      tunnel_source_interface: {$ref: text, maxLength: 32, x-field: tunnel-source-interface, description: The interface that the tunnel starts from.}
      tunnel_source_ip: {$ref: ip, x-field: tunnel-source, description: The address that the tunnel starts from.}
    x-layout:
      lists: [tracker]
      ignore:
        [shutdown, description, ip/address, tcp-mss-adjust, clear-dont-fragment, mtu, dead-peer-detection/dpd-interval,
         dead-peer-detection/dpd-retries, ike/ike-version, ike/ike-mode, ike/ike-rekey-interval, ike/ike-ciphersuite, ike/ike-group,
         ike/authentication-type/pre-shared-key/pre-shared-secret, ike/authentication-type/pre-shared-key/ike-local-id,
         ike/authentication-type/pre-shared-key/ike-remote-id, ipsec/ipsec-rekey-interval, ipsec/ipsec-replay-window,
         ipsec/ipsec-ciphersuite, ipsec/perfect-forward-secrecy, tracker]
