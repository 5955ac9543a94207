objects:
  description: Objects and attributes that no other key can say, by their names in APIC's API.
  x-key: [dn]
  x-go: objects
  items:
    required: [dn, class]
    properties:
      dn: {pattern: '^uni/[^\x00-\x1f]+$', maxLength: 1000, x-hint: "a DN such as uni/tn-prod/taboo-no-telnet", description: The object's DN.}
      class: {pattern: "^[a-z][a-zA-Z0-9]{2,63}$", x-hint: "a class such as vzTaboo", description: Its class.}
      attributes:
        description: Its attributes, spelt as APIC returns them. If another key makes the DN, these are added to that object.
        additionalProperties: {description: An attribute's value.}
