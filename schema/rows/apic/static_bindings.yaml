static_ports:
  $ref: paths
  description: Ports, port channels and vPCs that carry the EPG.
  items:
    $ref: [fex_path, binding]
    required: [vlan]
    x-class: fvRsPathAtt
    x-set: {primaryEncap: unknown}
    x-go: portPath
    properties:
      vlan: {$ref: encap}
      primary_vlan: {$ref: primary_vlan}
      description: {$ref: description}
      ptp:
        description: Serve PTP on the port.
        x-class: ptpEpgCfg
        x-if: profile
        x-always: true
        properties:
          profile: {$ref: name, x-suffix-of: access_policies.ptp_profiles, x-child: ptpRsProfile, x-attr: tDn, x-format: "uni/infra/ptpprofile-{}", description: The PTP profile. Without it PTP is off.}
          mode: {enum: [multicast, multicast-master, unicast-master], default: multicast, x-attr: ptpMode, description: The port's part in PTP.}
          source_ip: {$ref: ip, default: 0.0.0.0, x-attr: srcIp, description: The source address of PTP packets.}

static_leafs:
  description: Leaves that carry the EPG on every port.
  x-key: [node_id]
  items:
    $ref: [leaf, binding]
    required: [node_id, vlan]
    properties:
      vlan: {$ref: encap}

static_aaeps:
  description: AAEPs that carry the EPG on all of their ports.
  items:
    $ref: binding
    required: [name, encap]
    x-class: fvRsAepAtt
    x-set: {primaryEncap: unknown}
    properties:
      name: {$ref: name, x-suffix-of: access_policies.aaeps, x-attr: tnInfraAttEntityPName, description: The AAEP.}
      encap: {$ref: encap}
      primary_encap: {$ref: primary_vlan}

static_endpoints:
  description: Endpoints that the fabric knows without learning them.
  x-key: [mac, type]
  items:
    $ref: leaf_path
    required: [mac, type]
    x-class: fvStCEp
    x-set: {id: "0", encap: unknown}
    x-go: staticEndpoint
    properties:
      name: {$ref: own_name, default: ""}
      alias: {$ref: alias}
      mac: {$ref: mac, x-attr: mac, description: The endpoint's MAC address.}
      type: {enum: [silent-host, tep, vep], x-attr: type, description: "A host that sends nothing, a tunnel endpoint or a virtual one."}
      ip: {$ref: ip, default: 0.0.0.0, x-attr: ip, description: The endpoint's IP address.}
      additional_ips: {items: {$ref: ip, x-child: fvStIp, x-attr: addr}, description: Its other addresses.}
      vlan: {$ref: encap, x-unless: {type: [vep]}, description: The VLAN on the wire. A vep has none.}

leaf:
  x-class: fvRsNodeAtt
  x-go: nodePath
  properties:
    node_id: {$ref: node_id}
    pod_id: {$ref: pod_id}

binding:
  properties:
    mode: {enum: [regular, native, untagged], default: regular, x-attr: mode, description: "Trunk, native VLAN of a trunk (802.1p), or access."}
    deployment_immediacy: {$ref: deployment_immediacy}

deployment_immediacy: {$ref: immediacy, default: lazy, x-attr: instrImedcy, description: "Program contracts at once, or at the first packet."}
primary_vlan: {$ref: encap, x-attr: primaryEncap, description: The primary VLAN of an isolated or microsegmented EPG.}
