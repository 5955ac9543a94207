templates:
  description: Security feature templates.
  items:
    $ref: template
    properties:
      extended_anti_replay_window: {$ref: number, minimum: 10, maximum: 2048, x-field: ipsec/extended-ar-window, description: Milliseconds in the extended replay window.}
      authentication_types: {$ref: list, items: {$ref: text, enum: [none, esp, ip-udp-esp, ip-udp-esp-no-id]}, x-field: ipsec/integrity-type, x-also: [{x-field: ipsec/authentication-type, x-map: {esp: sha1-hmac, ip-udp-esp: ah-sha1-hmac, ip-udp-esp-no-id: ah-no-id}}], description: The integrity checks allowed on tunnels.}
      pairwise_keying: {$ref: flag, x-field: ipsec/pairwise-keying, description: Use a key for each pair of routers.}
      rekey_interval: {$ref: number, minimum: 10, maximum: 1209600, x-field: ipsec/rekey, description: Seconds that a key lasts.}
      replay_window: {$ref: text, enum: ["64", "128", "256", "512", "1024", "2048", "4096", "8192"], x-field: ipsec/replay-window, description: Packets in the replay window.}
      key_chains:
        description: Key chains.
        x-field: "trustsec/keychain[]"
        x-key: [name, key_id]
        items:
          required: [key_id, name]
          properties:
            key_id: {$ref: number, minimum: 0, maximum: 2147483647, x-variable: false, x-field: keyid, description: The key's number.}
            name: {$ref: text, maxLength: 236, x-variable: false, x-field: name, description: The name.}
      keys:
        description: The keys of the chains.
        x-field: "key[]"
        x-key: [id, key_chain_name]
        items:
          required: [key_chain_name, id]
          properties:
            accept_ao_mismatch: {$ref: flag, x-field: accept-ao-mismatch, description: Accept segments whose authentication option differs.}
            accept_lifetime: {$ref: flag, x-field: accept-lifetime/lifetime-group-v1/local, description: Read the accept times as local time.}
            accept_lifetime_duration_seconds: {$ref: number, minimum: 1, maximum: 2147483646, x-variable: [accept_lifetime_duration_variable], x-field: accept-lifetime/lifetime-group-v1/duration, description: Seconds for which the key is accepted.}
            accept_lifetime_end_time_epoch: {$ref: text, x-variable: false, x-field: accept-lifetime/lifetime-group-v1/end-epoch, description: When it stops being accepted.}
            accept_lifetime_end_time_format: {$ref: text, enum: [infinite, duration, end-epoch], x-variable: false, x-field: accept-lifetime/lifetime-group-v1/end-choice, x-also: [{x-if: {.: [infinite]}, x-constants: {accept-lifetime/lifetime-group-v1/infinite: true}}], description: How that end is given.}
            accept_lifetime_start_time_epoch: {$ref: text, x-variable: false, x-field: accept-lifetime/lifetime-group-v1/start-epoch, description: When it starts being accepted.}
            key_chain_name: {$ref: text, x-variable: false, x-field: chain-name, description: The chain that holds the key.}
            crypto_algorithm: {$ref: text, enum: [aes-128-cmac, hmac-sha-1, hmac-sha-256], x-variable: false, x-field: cryptographic-algorithm-choice/tcp, description: The algorithm.}
            id: {$ref: text, x-variable: false, x-field: id, description: The number that identifies it.}
            include_tcp_options: {$ref: flag, x-variable: false, x-field: include-tcp-options, description: Cover TCP options too.}
            key_string: {$ref: secret, x-field: key-string, description: The key itself.}
            receive_id: {$ref: number, minimum: 0, maximum: 255, x-field: recv-id, description: The key's number in received segments.}
            send_id: {$ref: number, minimum: 0, maximum: 255, x-field: send-id, description: The key's number in sent segments.}
            send_lifetime: {$ref: flag, x-field: send-lifetime/lifetime-group-v1/local, description: Read the send times as local time.}
            send_lifetime_duration_seconds: {$ref: number, minimum: 1, maximum: 2147483646, x-variable: [send_lifetime_duration_variable], x-field: send-lifetime/lifetime-group-v1/duration, description: Seconds for which the key is sent.}
            send_lifetime_end_time_epoch: {$ref: text, x-variable: false, x-field: send-lifetime/lifetime-group-v1/end-epoch, description: When it stops being sent.}
            send_lifetime_end_time_format: {$ref: text, enum: [infinite, duration, end-epoch], x-variable: false, x-field: send-lifetime/lifetime-group-v1/end-choice, x-also: [{x-if: {.: [infinite]}, x-constants: {send-lifetime/lifetime-group-v1/infinite: true}}], description: How that end is given.}
            send_lifetime_start_time_epoch: {$ref: text, x-variable: false, x-field: send-lifetime/lifetime-group-v1/start-epoch, description: When it starts being sent.}
    x-layout:
      trees:
        trustsec/keychain: {key: [name, keyid], order: [name, keyid]}
        key: {key: [id, chain-name], order: [id, chain-name, send-id, recv-id, cryptographic-algorithm-choice, key-string, send-lifetime, accept-lifetime, include-tcp-options, accept-ao-mismatch]}
      node-only:
        [key/send-lifetime/lifetime-group-v1/local, key/send-lifetime/lifetime-group-v1/infinite,
         key/accept-lifetime/lifetime-group-v1/local, key/accept-lifetime/lifetime-group-v1/infinite]
      lists: [ipsec/authentication-type, ipsec/integrity-type]
      ignore:
        [ipsec/rekey, ipsec/replay-window, ipsec/extended-ar-window, ipsec/authentication-type, ipsec/integrity-type, ipsec/pairwise-keying,
         trustsec/keychain, key, key/send-lifetime/lifetime-group-v1/end-choice, key/accept-lifetime/lifetime-group-v1/end-choice,
         key/include-tcp-options, key/accept-ao-mismatch]
