span:
  description: Mirroring of the links between leaves and spines.
  properties:
    destination_groups: {$ref: destination_groups}
    source_groups: {$ref: source_groups}

destination_groups:
  description: ERSPAN collectors.
  items:
    $ref: versioned_erspan
    required: [name]
    x-class: spanDestGrp
    x-module: aci_fabric_span_destination_group
    x-with: {"spanDest={name}": {descr: ""}}
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      tenant: {$ref: name, description: The collector's tenant.}
      application_profile: {$ref: name, x-suffix-of: tenants.application_profiles, description: The collector's application profile.}
      endpoint_group:
        $ref: name
        description: The collector's EPG. The keys below are used only with it.
        x-suffix-of: tenants.application_profiles.endpoint_groups
        x-if: [tenant, application_profile]
        x-child: "spanDest={name}/spanRsDestEpg"
        x-attr: tDn
        x-format: "uni/tn-{tenant}/ap-{application_profile}/epg-{}"
        x-set: {ip: "{ip}", srcIpPrefix: "{source_prefix}", dscp: "{dscp}", flowId: "{flow_id}", mtu: "{mtu}", ttl: "{ttl}", ver: "ver{version}", verEnforced: "{enforce_version}"}
      ip: {$ref: ip_or_prefix, default: "", description: The collector's address.}
      source_prefix: {$ref: ip_or_prefix, default: "", description: The source of mirrored packets. Each switch adds its number to a prefix.}

source_groups:
  description: What is mirrored.
  items:
    required: [name, destination]
    x-class: spanSrcGrp
    x-module: aci_fabric_span_source_group
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      admin_state: {$ref: enabled, default: true, x-attr: adminSt, description: Mirror traffic.}
      destination:
        description: Where the copies go.
        required: [name]
        x-class: spanSpanLbl
        x-set: {tag: yellow-green}
        properties:
          name: {$ref: name, x-suffix-of: fabric_policies.span.destination_groups, x-attr: name, x-target: {spanDestGrp: "uni/fabric/destgrp-{}"}, description: The destination group.}
          description: {$ref: description}
      sources:
        description: Sets of ports.
        items:
          required: [name]
          x-class: spanSrc
          properties:
            name: {$ref: own_name}
            description: {$ref: description}
            direction: {enum: [in, out, both], default: both, x-attr: dir, description: The direction to mirror.}
            span_drop: {$ref: yes_no, default: false, x-attr: spanOnDrop, description: Mirror only dropped packets.}
            tenant: {$ref: name, description: The tenant of the VRF or bridge domain.}
            vrf: {$ref: name, x-suffix-of: tenants.vrfs, x-if: tenant, x-child: spanRsSrcToCtx, x-attr: tDn, x-format: "uni/tn-{tenant}/ctx-{}", description: Mirror only this VRF.}
            bridge_domain: {$ref: name, x-suffix-of: tenants.bridge_domains, x-if: tenant, x-child: spanRsSrcToBD, x-attr: tDn, x-format: "uni/tn-{tenant}/BD-{}", description: Mirror only this bridge domain.}
            access_paths: {type: any, x-defaults-only: true, x-info: true, description: Has no effect. See fabric_paths.}
            fabric_paths:
              description: The ports.
              x-key: [node_id, module, port]
              items:
                required: [node_id, port]
                x-class: spanRsSrcToPathEp
                x-go: portPath
                properties:
                  pod_id: {$ref: pod_id}
                  node_id: {$ref: node_id}
                  module: {$ref: module}
                  port: {$ref: port}
      expected_state: {$ref: expected_state}

erspan:
  properties:
    dscp: {$ref: dscp, default: unspecified, description: The DSCP of mirrored packets.}
    flow_id: {type: integer, minimum: 1, maximum: 1023, default: 1, description: The ERSPAN session number.}
    mtu: {type: integer, minimum: 64, maximum: 9216, default: 1518, description: The size at which packets are cut.}
    ttl: {type: integer, minimum: 1, maximum: 255, default: 64, description: The TTL of mirrored packets.}
versioned_erspan:
  $ref: erspan
  properties:
    version: {type: integer, minimum: 1, maximum: 2, default: 2, description: The ERSPAN type.}
    enforce_version: {$ref: yes_no, default: false, description: Mirror nothing on a switch that lacks that type.}
