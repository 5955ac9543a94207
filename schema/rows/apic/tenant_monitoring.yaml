monitoring:
  description: Where the tenant's faults and events are sent.
  properties:
    policies:
      description: Monitoring policies.
      items:
        $ref: tenant_policies#policy
        x-class: monEPGPol
        x-module: aci_tenant_monitoring_policy
        properties:
          snmp_traps: {$ref: fabric_monitoring_policies#snmp_sources}
          syslogs: {$ref: fabric_monitoring_policies#syslog_sources}
          fault_severity_policies:
            description: Other severities for some faults.
            x-key: [class]
            items:
              required: [class]
              x-class: monEPGTarget
              properties:
                class: {$ref: name, x-attr: scope, description: "The class that raises the faults, such as fvAEPg."}
                initial_severity: {$ref: initial_severity, x-defaults-only: true}
                target_severity: {$ref: target_severity, x-defaults-only: true}
                faults:
                  description: The faults.
                  x-key: [fault_id]
                  items:
                    required: [fault_id]
                    x-class: faultSevAsnP
                    x-go: faultSeverity
                    properties:
                      fault_id: {$ref: name, x-attr: code, description: "The fault's code, such as F0467."}
                      description: {$ref: description}
                      initial_severity: {$ref: initial_severity}
                      target_severity: {$ref: target_severity}

span:
  description: Copies of EPGs' traffic, sent by ERSPAN.
  properties:
    destination_groups:
      description: The analysers.
      items:
        $ref: [tenant_policies#policy, fabric_span#versioned_erspan]
        required: [name, application_profile, endpoint_group, ip, source_prefix]
        x-class: spanDestGrp
        x-module: aci_tenant_span_destination_group
        x-go: spanAnalyser
        properties:
          tenant: {$ref: name, description: The analyser's tenant. The default is this one.}
          application_profile: {$ref: name, x-suffix-of: tenants.application_profiles, description: The analyser's application profile.}
          endpoint_group: {$ref: span_group, x-format: "uni/tn-{tenant}/ap-{application_profile}/epg-{}", description: The analyser's EPG.}
          ip: {$ref: ip_or_prefix, x-attr: ip, description: The analyser's address.}
          source_prefix: {$ref: ip_or_prefix, x-attr: srcIpPrefix, description: The prefix from which each leaf takes its source address.}
          dscp: {x-attr: dscp}
          flow_id: {x-attr: flowId}
          mtu: {x-attr: mtu}
          ttl: {x-attr: ttl}
          version: {x-attr: ver, x-format: "ver{}"}
          enforce_version: {x-attr: verEnforced}
    source_groups:
      description: The traffic to copy.
      items:
        $ref: tenant_policies#policy
        required: [name, destination]
        x-class: spanSrcGrp
        x-module: aci_tenant_span_source_group
        properties:
          admin_state: {$ref: enabled, default: false, x-attr: adminSt, description: Run the session.}
          destination:
            $ref: name
            x-suffix-of: tenants.policies.span.destination_groups
            x-child: spanSpanLbl
            x-attr: name
            x-target: {spanDestGrp: ["uni/tn-{tenant}/destgrp-{}", "uni/tn-common/destgrp-{}"]}
            description: The destination group.
          sources:
            description: The EPGs to copy from.
            items:
              required: [name]
              x-class: spanSrc
              properties:
                name: {$ref: name, x-attr: name, description: The name on APIC.}
                description: {$ref: description}
                direction: {enum: [in, out, both], default: both, x-attr: dir, description: "Copy what enters the fabric, what leaves it, or both."}
                application_profile: {$ref: name, x-suffix-of: tenants.application_profiles, description: The EPG's application profile.}
                endpoint_group: {$ref: span_group, x-child: spanRsSrcToEpg, x-format: "uni/tn-{tenant}/ap-{application_profile}/epg-{}", description: The EPG.}
          expected_state: {$ref: expected_state}

span_group: {$ref: name, x-suffix-of: tenants.application_profiles.endpoint_groups, x-attr: tDn}
initial_severity: {enum: [inherit, squelched, warning, minor, major, critical], description: The severity when the fault appears. squelched hides it.}
target_severity: {enum: [inherit, warning, minor, major, critical], description: The severity if the fault persists.}
