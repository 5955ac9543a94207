# Rows that the feature templates share. docs/mapping-sdwan.md explains the keywords.
template:
  required: [name, description]
  properties:
    name: {$ref: ../common#template_name, x-field: templateName}
    description: {$ref: ../common#note, x-field: templateDescription}
    device_types:
      description: The router models that may use the template.
      items: {}
      minItems: 1
      x-field: deviceType
      x-as: device-type
      default:
        [C8000V, C8300-1N1S-4T2X, C8300-1N1S-6T, C8300-2N2S-6T, C8300-2N2S-4T2X, C8500-12X4QC, C8500-12X, C8500-20X6C, C8500L-8S4X,
         C8200-1N-4T, C8200L-1N-4T]

branch_template:
  $ref: template
  properties:
    device_types: {default: [C8000V, C8300-1N1S-4T2X, C8300-1N1S-6T, C8300-2N2S-6T, C8300-2N2S-4T2X, C8200-1N-4T, C8200L-1N-4T]}

text: {x-variable: true}
secret: {x-variable: true, x-secret: true}
list: {x-variable: true}
flag: {x-variable: true, type: boolean}
number: {x-variable: true, type: integer}
decimal: {x-variable: true, type: number}
ip: {x-variable: true, $ref: ../common#ip}
prefix: {x-variable: true, format: ip-or-prefix, x-hint: an address or a prefix}
color: {x-variable: true, $ref: ../common#color}
container: {type: boolean, x-shape: container}
range: {$ref: ../common#range}
address_range:
  x-shape: range
  required: [from, to]
  properties:
    from: {$ref: ../common#ip, description: The first address.}
    to: {$ref: ../common#ip, description: The last address.}
optional: {type: boolean, x-field: vipOptional, description: Let a router leave this entry out by giving its variables no value.}
