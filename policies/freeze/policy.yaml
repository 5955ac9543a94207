name: freeze
description: Refuses changes during a freeze. With no windows, the freeze is on until the policy is removed.
inputs: [plan, now]
params:
  windows:
    description: >-
      When nothing may change. from and to are both dates (2027-12-20; the last day is included),
      both dates with times (2027-12-20 18:00), or both weekly (Fri 16:00).
    type: array
    items:
      type: object
      required: [from, to]
      additionalProperties: false
      properties:
        from: {type: string}
        to: {type: string}
        reason: {type: string}
    default: []
  timezone:
    description: The zone that the windows are written in, such as Europe/Berlin.
    type: string
    default: UTC
  except:
    description: Selectors, such as tenant=lab, for what may change during a freeze.
    type: array
    items: {type: string, format: selector}
    default: []
