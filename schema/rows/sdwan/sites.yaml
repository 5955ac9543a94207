sites:
  description: The sites.
  x-key: [id]
  items:
    properties:
      id: {$ref: u32, x-info: true, description: The site's number. A router takes its site from its own variables.}
      routers:
        description: The site's routers.
        x-key: [chassis_id]
        items:
          required: [chassis_id]
          properties:
            chassis_id: {minLength: 1, description: The router's chassis number in Manager.}
            model: {x-info: true, description: "The router's model, which must be the device template's."}
            device_template: {$ref: name, description: The device template to attach.}
            device_variables: {additionalProperties: {}, description: A value for each variable of the device template.}
            configuration_group: {$ref: model#groups}
            configuration_group_deploy: {$ref: model#groups}
            policy_group: {$ref: model#groups}
            policy_group_deploy: {$ref: model#groups}
            policy_variables: {$ref: model#groups}
            tags: {x-info: true, items: {$ref: name}, description: Names by which selectors pick the router. They are not written to Manager.}
            topology_label: {$ref: model#groups}
