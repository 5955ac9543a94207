application_profiles:
  description: Groups of EPGs and ESGs.
  items:
    required: [name]
    x-class: fvAp
    x-scope: application_profile
    x-module: aci_application_profile
    x-managed: managed
    properties:
      name: {$ref: own_name}
      alias: {$ref: alias}
      description: {$ref: description}
      managed: {type: boolean, default: true, description: "If false, the profile must exist and only what is inside it is managed."}
      ndo_managed: {$ref: ndo_managed}
      monitoring_policy: {$ref: tenant_monitoring_policy, x-child: fvRsApMonPol}
      expected_state: {$ref: expected_state}
      endpoint_groups: {$include: endpoint_groups#endpoint_groups}
      useg_endpoint_groups: {$include: microsegments#useg_endpoint_groups}
      endpoint_security_groups: {$include: security_groups#endpoint_security_groups}

other_profile: {$ref: name, x-suffix-of: tenants.application_profiles, description: The application profile. The default is this one.}
