span:
  description: Mirroring of access ports.
  properties:
    destination_groups:
      $ref: fabric_span#destination_groups
      description: "Analysers, each on a leaf's port or reached by ERSPAN."
      items:
        $ref: [leaf_path, fabric_span#versioned_erspan]
        x-module: aci_access_span_destination_group
        x-go: localAnalyser
        properties:
          endpoint_group: {x-if: [tenant, application_profile, ip, source_prefix]}
    source_groups:
      description: What is mirrored.
      items:
        $ref: session
        x-class: spanSrcGrp
        x-module: aci_access_span_source_group
        properties:
          admin_state: {$ref: enabled}
          destination: {properties: {name: {x-suffix-of: access_policies.span.destination_groups, x-target: {spanDestGrp: "uni/infra/destgrp-{}"}}}}
          filter_group: {$ref: name, x-suffix-of: access_policies.span.filter_groups, x-child: spanRsSrcGrpToFilterGrp, x-attr: tDn, x-format: "uni/infra/filtergrp-{}", description: Mirror only what this filter group matches.}
          sources:
            items:
              x-class: spanSrc
              properties:
                span_drop: {$ref: yes_no, default: false, x-attr: spanOnDrop, description: Mirror only dropped packets.}
                l3out:
                  $ref: name
                  x-suffix-of: tenants.l3outs
                  x-if: [tenant, vlan]
                  x-child: spanRsSrcToL3extOut
                  x-attr: tDn
                  x-format: "uni/tn-{tenant}/out-{}"
                  x-set: {addr: 0.0.0.0, encap: "vlan-{vlan}"}
                  description: Mirror only this L3Out.
                vlan: {$ref: vlan, description: The L3Out's VLAN.}
                access_paths:
                  items:
                    properties:
                      type: {enum: [access, pc, vpc, component], description: component mirrors one leaf's half of a vPC.}
          expected_state: {$ref: expected_state}
    filter_groups:
      description: Flows to mirror.
      items:
        $ref: tenant_policies#policy
        x-class: spanFilterGrp
        x-module: aci_access_span_filter_group
        properties:
          entries:
            description: The flows.
            x-key: [name, source_ip, destination_ip, ip_protocol, source_from_port, source_to_port, destination_from_port, destination_to_port]
            items:
              required: [source_ip, destination_ip]
              x-class: spanFilterEntry
              properties:
                name: {$ref: own_name, default: ""}
                description: {$ref: description}
                source_ip: {$ref: ip_or_prefix, x-attr: srcAddr, description: The sources.}
                destination_ip: {$ref: ip_or_prefix, x-attr: dstAddr, description: The destinations.}
                ip_protocol: {$ref: filters#ip_protocol, default: unspecified, x-attr: ipProto}
                source_from_port: {$ref: l4_port, default: unspecified, x-attr: [srcPortFrom, srcPortTo], description: The first source port.}
                source_to_port: {$ref: l4_port, x-attr: srcPortTo, description: The last source port. The default is the first.}
                destination_from_port: {$ref: l4_port, default: unspecified, x-attr: [dstPortFrom, dstPortTo], description: The first destination port.}
                destination_to_port: {$ref: l4_port, x-attr: dstPortTo, description: The last destination port. The default is the first.}

vspan:
  description: Mirroring inside virtual switches.
  properties:
    destination_groups:
      description: Sets of analysers.
      items:
        $ref: tenant_policies#policy
        x-class: spanVDestGrp
        x-module: aci_vspan_destination_group
        properties:
          destinations:
            description: "The analysers, each a VM or reached by ERSPAN."
            items:
              $ref: [tenant_policies#policy, in_group, fabric_span#erspan]
              x-class: spanVDest
              properties:
                endpoint: {$ref: endpoint, x-child: spanRsDestToVPort, description: The analyser VM's MAC address.}
                ip:
                  $ref: ip_or_prefix
                  x-child: spanVEpgSummary
                  x-attr: dstIp
                  x-set: {srcIpPrefix: 0.0.0.0, dscp: "{dscp}", flowId: "{flow_id}", mtu: "{mtu}", ttl: "{ttl}"}
                  description: The ERSPAN analyser's address. The keys below are used only with it.
    sessions:
      description: What is mirrored.
      items:
        $ref: session
        x-class: spanVSrcGrp
        x-module: aci_vspan_session
        properties:
          admin_state: {x-map: {true: start, false: stop}}
          destination: {properties: {name: {x-suffix-of: access_policies.vspan.destination_groups, x-target: {spanVDestGrp: "uni/infra/vdestgrp-{}"}}}}
          sources:
            items:
              x-class: spanVSrc
              properties:
                endpoint_group: {x-unless: endpoint}
                endpoint: {$ref: endpoint, x-child: spanRsSrcToVPort, description: Mirror only the VM with this MAC address.}
          expected_state: {$ref: expected_state}

session:
  $ref: tenant_policies#policy
  required: [name, destination]
  properties:
    admin_state: {type: boolean, default: true, x-attr: adminSt, description: Mirror traffic.}
    destination:
      description: Where the copies go.
      required: [name]
      x-class: spanSpanLbl
      x-set: {tag: yellow-green}
      properties:
        name: {$ref: name, x-attr: name, description: The destination group.}
        description: {$ref: description}
    sources:
      description: Sets of ports.
      items:
        $ref: [tenant_policies#policy, in_group]
        properties:
          direction: {enum: [in, out, both], default: both, x-attr: dir, description: The direction to mirror.}
          endpoint_group: {x-child: spanRsSrcToEpg, x-attr: tDn, x-format: "uni/tn-{tenant}/ap-{application_profile}/epg-{}", description: Mirror only this EPG.}
          access_paths:
            $ref: paths
            description: The ports and channels.
            items: {$ref: fex_path, x-class: spanRsSrcToPathEp, x-go: mirroredPath}

in_group:
  properties:
    tenant: {$ref: name, description: The tenant.}
    application_profile: {$ref: name, x-suffix-of: tenants.application_profiles, description: The EPG's application profile.}
    endpoint_group: {$ref: name, x-suffix-of: tenants.application_profiles.endpoint_groups, description: The EPG.}

endpoint: {$ref: mac, x-attr: tDn, x-format: "uni/tn-{tenant}/ap-{application_profile}/epg-{endpoint_group}/cep-{}"}
