endpoint_retention_policies:
  description: How long leaves remember endpoints.
  items:
    $ref: tenant_policies#policy
    x-class: fvEpRetPol
    x-module: aci_endpoint_retention_policy
    properties:
      hold_interval: {type: integer, minimum: 5, maximum: 65535, default: 300, x-attr: holdIntvl, description: Seconds for which learning stops after too many moves.}
      move_frequency: {type: integer, minimum: 0, maximum: 65535, default: 256, x-attr: moveFreq, x-map: {0: none}, description: How many moves a second are too many. 0 sets no limit.}
      bounce_entry_aging_interval: {$ref: age, default: 630, x-attr: bounceAgeIntvl, description: Seconds for which the old leaf forwards to a moved endpoint. 0 is for ever.}
      local_endpoint_aging_interval: {$ref: age, default: 900, x-attr: localEpAgeIntvl, description: Seconds for which a leaf keeps its own silent endpoint. 0 is for ever.}
      remote_endpoint_aging_interval: {$ref: age, default: 300, x-attr: remoteEpAgeIntvl, description: Seconds for which a leaf keeps another's silent endpoint. 0 is for ever.}

endpoint_mac_tags:
  description: "Policy tags on MAC addresses, for ESGs to select."
  x-key: [mac, bridge_domain, vrf]
  items:
    $ref: tagged
    required: [mac]
    x-class: fvEpMacTag
    x-module: aci_endpoint_mac_tag_policy
    properties:
      mac: {$ref: mac, x-go: upperCaseMAC, description: The address.}
      bridge_domain:
        $ref: name
        default: all
        x-suffix-of: tenants.bridge_domains
        x-attr: bdName
        x-target: {fvBD: ["uni/tn-{tenant}/BD-{}", "uni/tn-common/BD-{}"]}
        x-go: taggedBridgeDomain
        description: "The address's bridge domain, or all for any in the VRF."
      vrf: {$ref: tagged_vrf, x-if: {bridge_domain: [all]}, description: "The VRF, if bridge_domain is all."}

endpoint_ip_tags:
  description: "Policy tags on IP addresses, for ESGs to select."
  x-key: [ip, vrf]
  items:
    $ref: tagged
    required: [ip, vrf]
    x-class: fvEpIpTag
    x-module: aci_endpoint_ip_tag_policy
    properties:
      ip: {$ref: ip_or_prefix, x-attr: ip, description: The address.}
      vrf: {$ref: tagged_vrf, description: The address's VRF.}

tagged:
  x-under: "uni/tn-{tenant}/eptags"
  properties:
    tags:
      description: The tags.
      x-key: [key]
      items:
        required: [key, value]
        x-class: tagTag
        properties:
          key: {minLength: 1, maxLength: 64, x-attr: key, description: The tag's key.}
          value: {maxLength: 128, x-attr: value, description: The tag's value.}

tagged_vrf: {$ref: name, x-suffix-of: tenants.vrfs, x-attr: ctxName, x-target: {fvCtx: ["uni/tn-{tenant}/ctx-{}", "uni/tn-common/ctx-{}"]}}
age: {type: integer, minimum: 0, maximum: 65535, x-map: {0: infinite}}
