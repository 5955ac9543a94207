pool:
  required: [name]
  properties:
    name: {minLength: 1, description: The pool's name.}
    asn: {$ref: ranges, description: Ranges of AS numbers.}
    vni: {$ref: ranges, description: Ranges of VNIs.}
    ipv4: {items: {$ref: prefix}, description: IPv4 subnets.}
    ipv6: {items: {$ref: prefix}, description: IPv6 subnets.}

ranges:
  items: {pattern: "^[1-9][0-9]{0,9}(-[1-9][0-9]{0,9})?$", x-hint: a number or a range such as 10000-19999}

property_set:
  required: [name]
  properties:
    name: {$ref: label, description: The set's name.}
    values:
      description: Text for each name that configlets use. A value whose name suggests a key or a password is never shown.
      additionalProperties: {minLength: 1}
    secret_values:
      description: More values, which are never shown. A plan does not need their variables to be set.
      additionalProperties: {minLength: 1, x-secret: true}

tag:
  required: [name]
  properties:
    name: {$ref: label, description: The tag's name.}
    description: {description: Free text.}

configlet:
  required: [name, generators]
  properties:
    name: {$ref: label, description: The configlet's name.}
    roles:
      description: Apply it to the switches of these roles.
      items: {enum: [superspine, spine, leaf, access]}
    hostnames:
      description: Apply it to the switches with these hostnames.
      items: {pattern: "^[A-Za-z0-9.-]+$", x-hint: a hostname}
    condition: {minLength: 1, description: "Apply it where this holds, in Apstra's own words. Give exactly one of roles, hostnames and condition."}
    generators:
      description: The text for each operating system and section, in order.
      x-key: []
      minItems: 1
      items:
        required: [style]
        properties:
          style: {enum: [junos, eos, nxos, sonic], description: The operating system.}
          section: {minLength: 1, default: system, description: "Where the text goes, such as system, set_based_system or set_based_interface."}
          section_condition: {description: Which interfaces a text for interfaces applies to.}
          text: {minLength: 1, description: "The configuration, as a Jinja template. One that seems to hold a secret is never shown."}
          negation_text: {description: The commands that take the text away again.}
          secret_text: {minLength: 1, x-secret: true, description: "In place of text, and never shown. A plan does not need its variable to be set."}
          secret_negation_text: {minLength: 1, x-secret: true, description: "In place of negation_text, and never shown."}
          filename: {description: "The file to write, on SONiC."}
