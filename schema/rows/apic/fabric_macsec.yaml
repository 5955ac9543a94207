macsec_parameters_policies:
  description: How fabric links are encrypted.
  x-under: uni/fabric/macsecpcontfab
  items:
    required: [name]
    x-class: macsecFabParamPol
    x-module: aci_macsec_parameters_policy
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      cipher_suite: {enum: [gcm-aes-128, gcm-aes-256, gcm-aes-xpn-128, gcm-aes-xpn-256], default: gcm-aes-xpn-256, x-attr: cipherSuite, description: The cipher.}
      window_size: {type: integer, minimum: 0, maximum: 4294967295, default: 64, x-attr: replayWindow, description: How many frames may arrive out of order.}
      key_expiry_time: {type: integer, minimum: 0, maximum: 2592000, x-or: [disabled], default: disabled, x-attr: sakExpiryTime, x-map: {0: disabled}, description: "The seconds after which the session key changes, from 60."}
      security_policy: {enum: [must-secure, should-secure], default: should-secure, x-attr: secPolicy, description: Whether a link that cannot be encrypted is shut or used.}

macsec_keychain_policies:
  description: Keys for fabric links.
  x-under: uni/fabric/macsecpcontfab
  items:
    required: [name]
    x-class: macsecKeyChainPol
    x-module: aci_macsec_keychain_policies
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      key_policies:
        description: The keys.
        x-key: [key_name]
        items:
          required: [key_name, pre_shared_key]
          x-class: macsecKeyPol
          properties:
            name: {$ref: name, default: "", x-attr: name, description: A label for the key.}
            description: {$ref: description}
            key_name: {pattern: "^[0-9a-fA-F]{1,64}$", x-hint: up to 64 hexadecimal digits, x-attr: keyName, description: The name that both ends know the key by.}
            pre_shared_key: {$ref: secret, pattern: "^[0-9a-fA-F]{1,64}$", x-hint: up to 64 hexadecimal digits, x-attr: preSharedKey, description: The key.}
            start_time: {default: now, x-attr: startTime, description: "When the key becomes valid, such as 2031-01-20T10:00:00.000+00:00."}
            end_time: {default: infinite, x-attr: endTime, description: When it stops being valid.}

macsec_interfaces_policies:
  description: MACsec for a policy group to use.
  items:
    required: [name, macsec_keychain_policy, macsec_parameters_policy]
    x-class: macsecFabIfPol
    x-module: aci_macsec_interfaces_policy
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      admin_state: {$ref: enabled, default: true, x-attr: adminSt, description: Encrypt the links.}
      macsec_keychain_policy: {$ref: name, x-suffix-of: fabric_policies.macsec_keychain_policies, x-child: macsecRsToKeyChainPol, x-attr: tDn, x-format: "uni/fabric/macsecpcontfab/keychainp-{}", description: The keys.}
      macsec_parameters_policy: {$ref: name, x-suffix-of: fabric_policies.macsec_parameters_policies, x-child: macsecRsToParamPol, x-attr: tDn, x-format: "uni/fabric/macsecpcontfab/fabparamp-{}", description: The parameters.}
