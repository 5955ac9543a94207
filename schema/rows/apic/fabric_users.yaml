users:
  description: Accounts that APIC itself keeps.
  x-key: [username]
  x-module: aci_user
  items:
    required: [username, password]
    x-class: aaaUser
    properties:
      username: {$ref: name, x-attr: name, description: The login name.}
      password: {$ref: secret, maxLength: 256, x-attr: pwd, description: The password.}
      status: {enum: [active, inactive, blocked], default: active, x-attr: accountStatus, description: Whether the user may log in.}
      description: {$ref: description}
      first_name: {maxLength: 32, default: "", x-attr: firstName, description: The user's given name.}
      last_name: {maxLength: 32, default: "", x-attr: lastName, description: The user's family name.}
      email: {default: "", x-attr: email, description: The user's email address.}
      phone: {maxLength: 16, default: "", x-attr: phone, description: The user's telephone number.}
      expires: {$ref: yes_no, default: false, x-attr: expires, description: Close the account at expire_date.}
      expire_date: {x-attr: expiration, description: "A time such as 2031-01-20T10:00:00.000+00:00, or never."}
      certificate_name: {maxLength: 128, default: "", x-attr: certAttribute, description: The identity in the user's client certificate.}
      domains: {$ref: fabric_aaa#rights}
      certificates:
        description: Certificates whose keys may sign API requests.
        items:
          required: [name, data]
          x-class: aaaUserCert
          properties:
            name: {$ref: name, x-attr: name, description: The name that a signed request gives.}
            data: {x-attr: data, description: The certificate in PEM form.}
      ssh_keys:
        description: Keys that may log in over SSH.
        items:
          required: [name, data]
          x-class: aaaSshAuth
          properties:
            name: {$ref: name, x-attr: name, description: The name on APIC.}
            data: {maxLength: 16384, x-attr: data, description: The public key.}

ca_certificates:
  description: Certificate authorities that APIC trusts.
  x-under: uni/userext/pkiext
  x-module: aci_ca_certificate
  items:
    required: [name, certificate_chain]
    x-class: pkiTP
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      certificate_chain: {x-attr: certChain, description: The authority's certificates in PEM form.}

key_rings:
  description: Keys and certificates that the fabric presents.
  x-under: uni/userext/pkiext
  x-module: aci_keyring
  items:
    required: [name]
    x-class: pkiKeyRing
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      ca_certificate: {$ref: name, default: "", x-suffix-of: fabric_policies.aaa.ca_certificates, x-attr: tp, x-target: {pkiTP: "uni/userext/pkiext/tp-{}"}, description: The authority that signed the certificate.}
      certificate: {default: "", x-attr: cert, description: The certificate in PEM form.}
      private_key: {$ref: secret, x-attr: key, description: The key in PEM form. Without it APIC makes one.}
      modulus: {enum: [mod512, mod1024, mod1536, mod2048, mod3072, mod4096, ""], default: mod2048, x-if: modulus, x-attr: modulus, description: The RSA key's size.}
