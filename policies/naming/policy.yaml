name: naming
description: Checks names against your conventions, and warns of names that differ only in case.
inputs: [model]
params:
  rules:
    description: >-
      For each list, such as apic.tenants.bridge_domains, a regular expression that the whole of every name must match.
    type: object
    propertyNames: {format: model-keys}
    additionalProperties: {type: string}
    default: {}
  severity:
    description: What a name that breaks a rule gets.
    enum: [deny, warn]
    default: deny
