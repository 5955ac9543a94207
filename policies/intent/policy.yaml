name: intent
description: Refuses a plan that cuts a flow which must stay, or opens one which must never exist.
inputs: [model, plan]
params:
  keep:
    description: 'Flows that must stay, each as in {from: shop/web, to: shop/db, port: tcp/5432}.'
    type: array
    items:
      type: object
      required: [from, to]
      additionalProperties: false
      properties:
        from: {type: string, minLength: 1}
        to: {type: string, minLength: 1}
        port: {type: string, pattern: '^((tcp|udp)(/[0-9]{1,5}(-[0-9]{1,5})?)?|any|icmp|icmpv6|igmp|egp|igp|eigrp|ospfigp|pim|l2tp)$'}
    default: []
  never:
    description: Flows that must never exist, in the same form. Without a port, each means all traffic.
    type: array
    items:
      type: object
      required: [from, to]
      additionalProperties: false
      properties:
        from: {type: string, minLength: 1}
        to: {type: string, minLength: 1}
        port: {type: string, pattern: '^((tcp|udp)(/[0-9]{1,5}(-[0-9]{1,5})?)?|any|icmp|icmpv6|igmp|egp|igp|eigrp|ospfigp|pim|l2tp)$'}
    default: []
