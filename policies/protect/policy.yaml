name: protect
description: Refuses to delete or change the objects that matter most.
inputs: [plan]
params:
  kinds:
    description: Objects of these kinds are never deleted or replaced.
    type: array
    items: {type: string, format: kind}
    default: [fvTenant, fvCtx, l3extOut, routing_zone]
  objects:
    description: Selectors, such as tenant=prod. Nothing that they pick is deleted or replaced.
    type: array
    items: {type: string, format: selector}
    default: []
  read_only:
    description: Selectors. Nothing that they pick is written at all.
    type: array
    items: {type: string, format: selector}
    default: []
