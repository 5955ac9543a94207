name: {pattern: "^[A-Za-z0-9_-]+$", x-hint: "a name of letters, digits, underscores and dashes"}
vlan: {type: integer, minimum: 1, maximum: 4094}
vni: {type: integer, minimum: 4096, maximum: 16777214}
prefix: {format: prefix, x-hint: a prefix such as 10.1.0.0/24}
address: {format: ip, x-hint: an IP address}
off_by_default: {type: boolean, default: false}
on_by_default: {type: boolean, default: true}

pools:
  items: {minLength: 1}

route_targets:
  items:
    pattern: "^(0|[1-9][0-9]*|[0-9]+(\\.[0-9]+){3}):(0|[1-9][0-9]*)$"
    x-hint: a route target such as 65000:100 or 192.0.2.1:100

label: {pattern: '^[^/\[\]]+$', maxLength: 64, x-hint: a name without slashes and square brackets}
word: {pattern: '^[^/\[\]:@]+$', maxLength: 64, x-hint: "a name without slashes, square brackets, colons and @"}
asn: {type: integer, minimum: 1, maximum: 4294967295}
host_prefix: {format: prefix, x-hint: an address with its length such as 10.1.0.2/24}

labels:
  items: {$ref: label}
