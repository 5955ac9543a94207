apic:
  description: Cisco ACI.
  x-section: top-folder
  properties:
    version: {x-info: true, description: The APIC release. converge asks the controller instead.}
    auto_generate_switch_pod_profiles: {type: boolean, default: false, description: Generate every kind of switch and pod profile from the nodes and pods.}
    auto_generate_pod_profiles: {type: boolean, default: false, description: Generate a profile for each pod.}
    auto_generate_fabric_leaf_switch_interface_profiles: {type: boolean, default: false, description: Generate fabric switch and interface profiles for each leaf.}
    auto_generate_fabric_spine_switch_interface_profiles: {type: boolean, default: false, description: Generate fabric switch and interface profiles for each spine.}
    auto_generate_access_leaf_switch_interface_profiles: {type: boolean, default: false, description: Generate access switch and interface profiles for each leaf.}
    auto_generate_access_spine_switch_interface_profiles: {type: boolean, default: false, description: Generate access switch and interface profiles for each spine.}
    new_interface_configuration: {type: boolean, default: false, description: "Configure ports and nodes directly, without profiles and selectors."}
    interface_selector_description: {type: boolean, default: false, description: Copy a port's description to its generated selector.}
    bulk_static_ports: {type: boolean, default: false, x-info: true, description: A Terraform speed-up. converge always writes in bulk.}
    fabric_policies: {$include: fabric_policies#fabric_policies}
    pod_policies: {$include: pod_policies#pod_policies}
    node_policies: {$include: node_policies#node_policies}
    access_policies: {$include: access_policies#access_policies}
    interface_policies: {$include: interface_policies#interface_policies}
    tenants: {$include: tenants#tenants}
    objects: {$include: objects#objects}
