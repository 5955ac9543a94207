update_groups:
  description: Switches that are upgraded together. converge sets groups up, and never starts an upgrade.
  x-under: uni/fabric
  items:
    required: [name]
    x-class: maintMaintP
    x-module: aci_maintenance_group
    x-set: {adminSt: untriggered, graceful: "no", notifCond: notifyOnlyOnFailures, runMode: pauseOnlyOnFailures}
    x-go: updateGroup
    properties:
      name: {$ref: own_name}
      target_version: {x-attr: version, x-if: target_version, description: "The image to upgrade to, such as n9000-16.0(8e)."}
      scheduler: {$ref: name, default: default, x-suffix-of: fabric_policies.schedulers, x-go: defaultInFull, x-child: maintRsPolScheduler, x-attr: tnTrigSchedPName, description: The scheduler whose windows an upgrade may use.}

vpc_groups:
  description: Which leaves form vPC pairs.
  x-under: uni/fabric
  x-class: fabricProtPol
  x-always: true
  x-module: aci_vpc_group
  x-set: {name: default}
  properties:
    mode: {enum: [explicit, consecutive, reciprocal], default: explicit, x-attr: pairT, description: "Pair the leaves listed in groups, or pair them by their numbers."}
    groups:
      description: The explicit pairs.
      x-key: [id]
      items:
        required: [id, switch_1, switch_2]
        x-class: fabricExplicitGEp
        x-go: vpcGroup
        properties:
          id: {type: integer, minimum: 1, maximum: 1000, x-attr: id, description: The vPC domain's number.}
          name: {$ref: name, x-attr: name, description: The name on APIC. The default comes from access_policies.vpc_group_name.}
          switch_1: {$ref: node_id, x-child: fabricNodePEp, x-attr: id, description: One leaf of the pair.}
          switch_2: {$ref: node_id, x-child: fabricNodePEp, x-attr: id, description: The other leaf.}
          policy: {$ref: name, default: "", x-suffix-of: access_policies.switch_policies.vpc_policies, x-child: fabricRsVpcInstPol, x-attr: tnVpcInstPolName, description: The vPC policy.}
    expected_state: {$ref: expected_state}
