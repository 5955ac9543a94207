management_access_policies:
  description: The protocols over which the nodes are managed. They are written last.
  x-stage: admin-access
  items:
    required: [name]
    x-class: commPol
    x-module: aci_management_access_policy
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      telnet:
        description: The Telnet server.
        x-class: commTelnet
        x-always: true
        x-set: {name: telnet}
        properties:
          admin_state: {$ref: listens, default: false}
          port: {$ref: listening_port, default: 23}
      ssh: {$ref: ssh}
      https: {$ref: https}
      http:
        description: The web server without TLS.
        x-class: commHttp
        x-always: true
        x-set: {name: http, visoreAccess: enabled}
        properties:
          admin_state: {$ref: listens, default: false}
          port: {$ref: listening_port, default: 80}
          allow_origins: {$ref: allow_origins}

ssh:
  description: The SSH server.
  x-class: commSsh
  x-always: true
  x-set: {name: ssh}
  x-go: sshServer
  properties:
    admin_state: {$ref: listens, default: true}
    port: {$ref: listening_port, default: 22}
    password_auth: {$ref: enabled, default: true, x-attr: passwordAuth, description: Accept passwords as well as keys.}
    aes128_ctr: {$ref: cipher, x-flag: aes128-ctr}
    aes128_gcm: {$ref: cipher, x-flag: aes128-gcm@openssh.com}
    aes192_ctr: {$ref: cipher, x-flag: aes192-ctr}
    aes256_ctr: {$ref: cipher, x-flag: aes256-ctr}
    aes256_gcm: {$ref: cipher, x-flag: aes256-gcm@openssh.com}
    chacha: {$ref: cipher, default: false, x-flag: chacha20-poly1305@openssh.com}
    hmac_sha1: {$ref: digest, default: false, x-flag: hmac-sha1}
    hmac_sha2_256: {$ref: digest, x-flag: hmac-sha2-256}
    hmac_sha2_512: {$ref: digest, x-flag: hmac-sha2-512}
    curve25519_sha256: {$ref: exchange, x-flag: curve25519-sha256}
    curve25519_sha256_libssh: {$ref: exchange, x-flag: curve25519-sha256@libssh.org}
    dh1_sha1: {$ref: exchange, default: false, x-flag: diffie-hellman-group1-sha1}
    dh14_sha1: {$ref: exchange, default: false, x-flag: diffie-hellman-group14-sha1}
    dh14_sha256: {$ref: exchange, x-flag: diffie-hellman-group14-sha256}
    dh16_sha512: {$ref: exchange, x-flag: diffie-hellman-group16-sha512}
    ecdh_sha2_nistp256: {$ref: exchange, x-flag: ecdh-sha2-nistp256}
    ecdh_sha2_nistp384: {$ref: exchange, x-flag: ecdh-sha2-nistp384}
    ecdh_sha2_nistp521: {$ref: exchange, x-flag: ecdh-sha2-nistp521}

https:
  description: The web server that the GUI, the API and converge use.
  x-class: commHttps
  x-always: true
  x-set: {name: https, visoreAccess: enabled}
  properties:
    admin_state: {$ref: listens, default: true}
    port: {$ref: listening_port, default: 443}
    allow_origins: {$ref: allow_origins}
    client_cert_auth_state: {$ref: enabled, default: false, x-attr: clientCertAuthState, description: Ask clients for a certificate.}
    dh: {enum: [none, "1024", "2048", "4096"], default: none, x-attr: dhParam, description: The size of the Diffie-Hellman parameters.}
    tlsv1: {$ref: tls, x-flag: TLSv1}
    tlsv1_1: {$ref: tls, x-flag: TLSv1.1}
    tlsv1_2: {$ref: tls, default: true, x-flag: TLSv1.2}
    tlsv1_3: {$ref: tls, x-flag: TLSv1.3}
    key_ring: {$ref: name, default: default, x-suffix-of: fabric_policies.aaa.key_rings, x-go: defaultInFull, x-child: commRsKeyRing, x-attr: tnPkiKeyRingName, description: The key ring with the server's certificate.}

listens: {$ref: enabled, x-attr: adminSt, description: Accept connections.}
listening_port: {type: integer, minimum: 1, maximum: 65535, x-attr: port, description: The port to listen on.}
allow_origins: {maxLength: 256, default: "", x-attr: accessControlAllowOrigins, description: "The web origins that may call the API, with commas between them."}
cipher: {type: boolean, default: true, x-attr: sshCiphers, description: Offer this cipher.}
digest: {type: boolean, default: true, x-attr: sshMacs, description: Offer this message authentication code.}
exchange: {type: boolean, default: true, x-attr: kexAlgos, description: "Offer this key exchange. If all are off, APIC's own list stays."}
tls: {type: boolean, default: false, x-attr: sslProtocols, description: Accept this version of TLS.}
