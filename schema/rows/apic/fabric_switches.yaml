switch_policies:
  description: Policies for whole switches.
  properties:
    psu_policies:
      description: Power supply redundancy.
      items:
        required: [name, admin_state]
        x-class: psuInstPol
        x-module: aci_psu_policy
        properties:
          name: {$ref: own_name}
          admin_state: {enum: [combined, nnred, n1red], x-attr: adminRdnM, x-map: {combined: comb, nnred: rdn, n1red: ps-rdn}, description: "No redundancy, N+N or N+1."}
    node_control_policies:
      description: Optics monitoring and flow export.
      items:
        required: [name]
        x-class: fabricNodeControl
        x-module: aci_node_control_policy
        properties:
          name: {$ref: own_name}
          dom: {type: boolean, default: true, x-attr: control, x-flag: Dom, description: Read the optics' light levels.}
          telemetry: {enum: [netflow, telemetry, analytics], default: telemetry, x-attr: featureSel, description: The feature that gets the flow table.}

interface_policies:
  description: Policies for the links between leaves and spines.
  properties:
    link_level_policies:
      description: Physical settings.
      items:
        required: [name]
        x-class: fabricFIfPol
        x-module: aci_fabric_link_level_policy
        properties:
          name: {$ref: own_name}
          description: {$ref: description}
          link_debounce_interval: {type: integer, minimum: 0, maximum: 5000, default: 0, x-attr: linkDebounce, description: The milliseconds before a lost link is reported.}

leaf_switch_policy_groups:
  description: Sets of fabric policies for a leaf.
  x-under: uni/fabric/funcprof
  items: {$ref: switch_group, x-class: fabricLeNodePGrp, x-module: aci_fabric_leaf_switch_policy_group}
spine_switch_policy_groups:
  description: Sets of fabric policies for a spine.
  x-under: uni/fabric/funcprof
  items: {$ref: switch_group, x-class: fabricSpNodePGrp, x-module: aci_fabric_spine_switch_policy_group}
switch_group:
  required: [name]
  properties:
    name: {$ref: own_name}
    psu_policy: {$ref: name, default: "", x-suffix-of: fabric_policies.switch_policies.psu_policies, x-child: fabricRsPsuInstPol, x-attr: tnPsuInstPolName, description: The power supply policy.}
    node_control_policy: {$ref: name, default: "", x-suffix-of: fabric_policies.switch_policies.node_control_policies, x-child: fabricRsNodeCtrl, x-attr: tnFabricNodeControlName, description: The node control policy.}

leaf_interface_policy_groups:
  description: Sets of policies for a leaf's uplinks.
  x-under: uni/fabric/funcprof
  items:
    $ref: interface_group
    x-class: fabricLePortPGrp
    x-module: aci_fabric_leaf_interface_policy_group
    properties:
      link_level_policy: {default: ""}
spine_interface_policy_groups:
  description: Sets of policies for a spine's links to leaves.
  x-under: uni/fabric/funcprof
  items:
    $ref: interface_group
    x-class: fabricSpPortPGrp
    x-module: aci_fabric_spine_interface_policy_group
    properties:
      macsec_policy: {$ref: name, x-suffix-of: fabric_policies.macsec_interfaces_policies, x-child: fabricRsMacsecFabIfPol, x-attr: tnMacsecFabIfPolName, description: The MACsec policy.}
interface_group:
  required: [name]
  properties:
    name: {$ref: own_name}
    description: {$ref: description}
    link_level_policy: {$ref: name, x-suffix-of: fabric_policies.interface_policies.link_level_policies, x-child: fabricRsFIfPol, x-attr: tnFabricFIfPolName, description: The link level policy.}
