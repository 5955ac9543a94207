hand_edits:
  apic:
    tenants: [{name: prod, vrfs: [{name: main, enforcement_preference: unenforced}]}]
model:
  apic:
    tenants: [{name: prod, description: Production, vrfs: [{name: main}]}]
findings:
  - {severity: deny, id: uni/tn-prod/ctx-main, message: would lose pcEnfPref "unenforced"}
