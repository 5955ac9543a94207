# This repository's settings. Paths are relative to this file.
paths: [data]

# Rules that every plan must pass. `converge policy list` shows the shipped ones.
# Start your own with `converge policy new policies/NAME`, and list its module:
# the pipeline builds it, as `converge policy build policies` does here.
# policies:
#   - path: no-permit-any
#   - path: policies/NAME/policy.wasm

# Objects to leave alone for a while.
# skip:
#   - selector: uni/tn-example/BD-web
#     reason: Hand fix, to be copied into the model
#     expires: 2030-01-31
