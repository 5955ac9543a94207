templates:
  description: Gateway credentials feature templates.
  items:
    $ref: template
    required: [name]
    properties:
      name: {x-also: [{x-if: {.: [Cisco-Umbrella-Global-Credentials]}, x-constants: {templateDescription: Global credentials for umbrella}}, {x-unless: {.: [Cisco-Umbrella-Global-Credentials]}, x-constants: {templateDescription: Global credentials for zscaler}}]}
      description: {x-field: [], x-info: true, description: A note. These templates have a fixed description.}
      umbrella_api_key: {$ref: secret, x-field: umbrella/api-key, description: The Umbrella API key.}
      umbrella_api_secret: {$ref: secret, x-field: umbrella/api-secret, description: The Umbrella API secret.}
      umbrella_organization_id: {$ref: text, x-field: umbrella/org-id, description: The Umbrella organization.}
      zscaler_organization: {$ref: text, x-field: zscaler/organization, description: The Zscaler organization.}
      zscaler_partner_api_key: {$ref: secret, x-field: zscaler/partner-key, description: The Zscaler partner key.}
      zscaler_partner_base_uri: {$ref: text, x-field: zscaler/partner-base-uri, description: The address of Zscaler's API.}
      zscaler_password: {$ref: secret, x-field: zscaler/password, description: The Zscaler password.}
      zscaler_username: {$ref: text, x-field: zscaler/username, description: The Zscaler user.}
