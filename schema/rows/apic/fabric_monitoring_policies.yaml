policies:
  description: What is sent to which group. The policy named common covers whatever has no other.
  items:
    required: [name]
    x-class: monFabricPol
    x-module: aci_monitoring_policy_custom
    x-go: fabricMonitoring
    properties:
      name: {$ref: own_name}
      description: {$ref: description, description: Free text. It is not used for common.}
      snmp_traps: {$ref: snmp_sources}
      syslogs: {$ref: syslog_sources}
      tacacs:
        description: Sources of accounting records.
        items:
          required: [name]
          x-class: tacacsSrc
          properties:
            name: {$ref: own_name}
            audit: {$ref: enabled, x-attr: switchAudit, description: Send the commands that are run on switches too.}
            destination_group: {$ref: destination, x-suffix-of: fabric_policies.monitoring.tacacs, x-child: tacacsRsDestGroup, x-format: "uni/fabric/tacacsgroup-{}"}
      fault_severity_policies:
        description: Other severities for some faults. They are not used for common.
        x-key: [class]
        items:
          required: [class]
          x-class: monFabricTarget
          properties:
            class: {$ref: name, x-attr: scope, description: "The class that raises the faults, such as l1PhysIf."}
            name_suffix: {$ref: name_suffix, x-info: true, description: "Has no effect, since a class takes no suffix."}
            faults:
              description: The faults.
              x-key: [fault_id]
              items:
                required: [fault_id]
                x-class: faultSevAsnP
                properties:
                  fault_id: {$ref: name, x-attr: code, description: "The fault's code, such as F1296."}
                  description: {$ref: description}
                  initial_severity: {enum: [inherit, squelched, warning, minor, major, critical], default: inherit, x-attr: initial, description: The severity when it is first seen. squelched hides it.}
                  target_severity: {enum: [inherit, warning, minor, major, critical], default: inherit, x-attr: target, description: The severity once it has lasted. It cannot be lower.}

destination: {$ref: name, x-attr: tDn, description: The group that receives them.}

snmp_sources:
  description: Sources of traps.
  items:
    required: [name]
    x-class: snmpSrc
    properties:
      name: {$ref: own_name}
      destination_group: {$ref: destination, x-suffix-of: fabric_policies.monitoring.snmp_traps, x-child: snmpRsDestGroup, x-format: "uni/fabric/snmpgroup-{}"}

syslog_sources:
  description: Sources of syslog messages.
  items:
    required: [name]
    x-class: syslogSrc
    properties:
      name: {$ref: own_name, x-also: [{x-if: [audit, events, faults, session], x-set: {incl: all}}]}
      audit: {type: boolean, default: true, x-attr: incl, x-flag: audit, description: Send configuration changes.}
      events: {type: boolean, default: true, x-attr: incl, x-flag: events, description: Send events.}
      faults: {type: boolean, default: true, x-attr: incl, x-flag: faults, description: Send faults.}
      session: {type: boolean, default: false, x-attr: incl, x-flag: session, description: Send logins and logouts.}
      minimum_severity: {$ref: fabric_monitoring#severity, x-attr: minSev, description: The least severe messages that are sent.}
      destination_group: {$ref: destination, x-suffix-of: fabric_policies.monitoring.syslogs, x-child: syslogRsDestGroup, x-format: "uni/fabric/slgroup-{}"}
