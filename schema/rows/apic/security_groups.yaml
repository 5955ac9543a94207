endpoint_security_groups:
  description: Security zones that span a VRF.
  items:
    required: [name, vrf]
    x-class: fvESg
    x-stage: esg
    x-module: aci_endpoint_security_group
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      vrf: {$ref: name, x-suffix-of: tenants.vrfs, x-child: fvRsScope, x-attr: tnFvCtxName, description: The VRF.}
      shutdown: {$ref: yes_no, default: false, x-attr: shutdown, description: Drop all of the group's traffic.}
      intra_esg_isolation: {type: boolean, default: false, x-attr: pcEnfPref, x-flag: enforced, x-else: unenforced, description: Keep members from reaching each other.}
      preferred_group: {type: boolean, default: false, x-attr: prefGrMemb, x-flag: include, x-else: exclude, description: Reach other preferred groups without contracts.}
      deployment_immediacy: {$ref: immediacy, x-attr: instrImedcy, description: When leaves program the group's rules.}
      normalized_pctag: {type: integer, minimum: 16, maximum: 65535, x-child: fvRemoteSGT, x-attr: remotePcTag, description: The tag by which remote VXLAN fabrics know the group.}
      expected_state: {$ref: expected_state}
      contracts:
        $ref: contracts
        properties:
          intra_esgs: {items: {$ref: contract_name, x-child: fvRsIntraEpg}, description: Contracts between the group's own members.}
          masters:
            description: ESGs whose contracts this one inherits.
            x-key: [application_profile, endpoint_security_group]
            items:
              required: [endpoint_security_group]
              x-class: fvRsSecInherited
              x-set: {tDn: "uni/tn-{tenant}/ap-{application_profile}/esg-{endpoint_security_group}"}
              properties:
                application_profile: {$ref: application_profiles#other_profile}
                endpoint_security_group: {$ref: name, x-suffix-of: tenants.application_profiles.endpoint_security_groups, description: The ESG.}
      tag_selectors:
        description: Endpoints that join by a policy tag.
        x-key: [key, value]
        items:
          required: [key, value]
          x-class: fvTagSelector
          properties:
            key: {minLength: 1, maxLength: 64, x-attr: matchKey, description: The tag's key.}
            operator: {enum: [equals, contains, regex], default: equals, x-attr: valueOperator, description: How the value is compared.}
            value: {minLength: 1, maxLength: 128, x-attr: matchValue, description: The tag's value.}
            description: {$ref: description}
      epg_selectors:
        description: EPGs whose endpoints all join.
        x-key: [application_profile, endpoint_group]
        items:
          required: [endpoint_group]
          x-class: fvEPgSelector
          x-set: {matchEpgDn: "uni/tn-{tenant}/ap-{application_profile}/epg-{endpoint_group}"}
          properties:
            application_profile: {$ref: application_profiles#other_profile}
            endpoint_group: {$ref: name, x-suffix-of: tenants.application_profiles.endpoint_groups, description: The EPG.}
            description: {$ref: description}
      ip_subnet_selectors:
        description: Endpoints that join by address.
        x-key: [value]
        items:
          required: [value]
          x-class: fvEPSelector
          properties:
            value: {$ref: ip_or_prefix, x-attr: matchExpression, x-format: "ip=='{}'", description: An address or prefix.}
            description: {$ref: description}
      ip_external_subnet_selectors:
        description: Prefixes outside the fabric that join.
        x-key: [ip]
        items:
          required: [ip]
          x-class: fvExternalSubnetSelector
          properties:
            ip: {$ref: ip_or_prefix, x-naming: ip, description: The prefix.}
            description: {$ref: description}
            shared: {$ref: yes_no, default: false, x-attr: shared, description: Classify the prefix in other VRFs too.}
