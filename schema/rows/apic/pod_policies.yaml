pod_policies:
  description: The fabric's pods.
  x-stage: fabric
  properties:
    pods:
      description: Each pod's addresses and policy group.
      x-key: [id]
      x-under: uni/controller/setuppol
      items: {$ref: pod}

pod:
  required: [id]
  x-class: fabricSetupP
  x-scope: pod
  x-module: aci_pod_setup
  x-set: {podType: physical}
  x-go: pod
  properties:
    id: {$ref: pod_id, x-attr: podId, description: The pod's number.}
    tep_pool: {$ref: prefix, x-attr: tepPool, description: The addresses of the pod's tunnel endpoints.}
    policy: {$ref: policy_group, description: The policy group that the pod's generated profile gives it.}
    data_plane_tep: {$ref: tep, x-child: "fvPodConnP={id}/fvIp", description: The anycast address at which other pods reach this one. It needs an external_connectivity_policy.}
    unicast_tep: {$ref: tep, x-child: "fvPodConnP={id}/fvExtRoutableUcastConnP", description: The address at which remote leaves reach this pod. It needs an external_connectivity_policy.}
    external_tep_pools:
      description: Routable addresses for the pod's spines, border leaves and APICs.
      x-key: [prefix]
      items:
        required: [prefix, reserved_address_count]
        x-class: fabricExtRoutablePodSubnet
        x-set: {state: active}
        properties:
          prefix: {$ref: prefix, x-attr: pool, description: The pool.}
          reserved_address_count: {type: integer, minimum: 0, x-attr: reserveAddressCount, description: How many of its first addresses APIC leaves unused.}
    remote_pools:
      description: Addresses for remote leaves.
      x-key: [id]
      items:
        required: [id, remote_pool]
        x-class: fabricExtSetupP
        properties:
          id: {$ref: pool_id, x-attr: extPoolId, description: The number that nodes give as remote_pool_id.}
          remote_pool: {$ref: prefix, x-attr: tepPool, description: The pool.}
    resiliency_groups:
      description: Remote leaves that keep forwarding to each other when the pod is out of reach.
      items:
        required: [name]
        x-class: fabricRlGroupP
        properties:
          name: {$ref: name, x-attr: name, description: The name on APIC.}
          description: {maxLength: 128, x-attr: descr, description: Free text.}
          remote_pool_ids:
            description: The remote pools whose leaves belong to the group.
            items: {$ref: pool_id, x-child: fabricRsRlGroupToExtSetup, x-attr: tDn, x-format: "uni/controller/setuppol/setupp-{pod.id}/extsetupp-{}"}
    expected_state: {$ref: expected_state}

pool_id: {type: integer, minimum: 1, maximum: 255}
tep:
  $ref: ip_or_prefix
  x-go: podTEP
  x-under: "uni/tn-infra/fabricExtConnP-{apic.fabric_policies.external_connectivity_policy.fabric_id}"
  x-attr: addr
  x-module: aci_external_connectivity_policy

policy_group:
  $ref: name
  description: The pod policy group.
  x-suffix-of: fabric_policies.pod_policy_groups
  x-child: fabricRsPodPGrp
  x-attr: tDn
  x-format: "uni/fabric/funcprof/podpgrp-{}"
