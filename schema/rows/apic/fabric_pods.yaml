pod_policies:
  description: Services that a pod policy group gives to every node of a pod.
  properties:
    date_time_policies: {$ref: date_time_policies}
    snmp_policies: {$include: fabric_snmp#snmp_policies}
    management_access_policies: {$include: fabric_management_access#management_access_policies}

date_time_policies:
  description: Time servers.
  items:
    required: [name]
    x-class: datetimePol
    x-scope: policy
    x-module: aci_date_time_policy
    properties:
      name: {$ref: own_name}
      ntp_admin_state: {$ref: enabled, default: true, x-attr: adminSt, description: Run NTP.}
      ntp_auth_state: {$ref: enabled, default: false, x-attr: authSt, description: Accept only authenticated servers.}
      apic_ntp_server_state: {$ref: enabled, default: false, x-attr: serverState, description: Let the switches serve time.}
      apic_ntp_server_master_mode: {$ref: enabled, default: false, x-attr: masterMode, description: Serve the local clock while no server answers.}
      apic_ntp_server_master_stratum: {type: integer, minimum: 1, maximum: 14, default: 8, x-attr: StratumValue, description: The stratum of that clock.}
      ntp_servers:
        description: The servers.
        x-key: [hostname_ip]
        items:
          required: [hostname_ip]
          x-class: datetimeNtpProv
          properties:
            hostname_ip: {$ref: fabric_policies#host, x-attr: name}
            preferred: {$ref: yes_no, default: true, x-attr: preferred, description: Prefer this server.}
            mgmt_epg: {$ref: fabric_policies#mgmt_epg, x-child: datetimeRsNtpProvToEpg}
            auth_key_id:
              $ref: key_id
              description: The entry of ntp_keys that authenticates the server.
              x-child: datetimeRsNtpProvToNtpAuthKey
              x-attr: tnDatetimeNtpAuthKeyId
              x-target: {datetimeNtpAuthKey: "uni/fabric/time-{policy}/ntpauth-{}"}
      ntp_keys:
        description: Keys shared with the servers.
        x-key: [id]
        items:
          required: [id, key, auth_type, trusted]
          x-class: datetimeNtpAuthKey
          properties:
            id: {$ref: key_id, x-attr: id, description: The key's number.}
            key: {$ref: secret, x-attr: key, description: The shared secret.}
            auth_type: {enum: [md5, sha1], x-attr: keyType, description: The digest.}
            trusted: {$ref: yes_no, x-attr: trusted, description: Take time from servers that use this key.}
      expected_state: {$ref: expected_state}
key_id: {type: integer, minimum: 1, maximum: 65535}

pod_policy_groups:
  description: "Sets of policies for a pod. They are written last, since one of those governs management access."
  x-stage: admin-access
  x-under: uni/fabric/funcprof
  items:
    required: [name]
    x-class: fabricPodPGrp
    x-module: aci_fabric_pod_policy_group
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      snmp_policy: {$ref: name, default: "", x-suffix-of: fabric_policies.pod_policies.snmp_policies, x-child: fabricRsSnmpPol, x-attr: tnSnmpPolName, description: The SNMP policy.}
      date_time_policy: {$ref: name, default: "", x-suffix-of: fabric_policies.pod_policies.date_time_policies, x-child: fabricRsTimePol, x-attr: tnDatetimePolName, description: The time policy.}
      macsec_policy: {$ref: name, default: "", x-suffix-of: fabric_policies.macsec_interfaces_policies, x-child: fabricRsMacsecPol, x-attr: tnMacsecFabIfPolName, description: The MACsec policy of every fabric link in the pod.}
      bgp_route_reflector_policy: {$ref: name, x-or: [""], default: default, x-child: fabricRsPodPGrpBGPRRP, x-attr: tnBgpInstPolName, description: The route reflector policy. APIC has only default.}
      management_access_policy:
        $ref: name
        default: ""
        description: The management access policy.
        x-suffix-of: fabric_policies.pod_policies.management_access_policies
        x-child: fabricRsCommPol
        x-attr: tnCommPolName

pod_profiles:
  description: Which pods get which policy group.
  x-stage: admin-access
  items:
    required: [name]
    x-class: fabricPodP
    x-module: aci_fabric_pod_profile
    properties:
      name: {$ref: own_name}
      selectors:
        description: Sets of pods.
        items:
          required: [name]
          x-class: fabricPodS
          properties:
            name: {$ref: own_name}
            type: {enum: [all, range], default: range, x-attr: type, x-map: {all: ALL}, description: "Select every pod, or those of pod_blocks."}
            policy: {$ref: pod_policies#policy_group}
            pod_blocks:
              description: Ranges of pods.
              items:
                required: [name, from]
                x-class: fabricPodBlk
                properties:
                  name: {$ref: own_name}
                  from: {$ref: pod_id, x-attr: [from_, to_], description: The first pod.}
                  to: {$ref: pod_id, x-attr: to_, description: The last pod. The default is the first.}
