apstra:
  description: Juniper Apstra.
  x-section: any-folder
  properties:
    pools:
      description: Resource pools. They belong to the server, so a change takes effect with no commit.
      items: {$ref: "resources#pool"}
    property_sets:
      description: Values for configlets. They belong to the server; a blueprint names those that it imports.
      items: {$ref: "resources#property_set"}
    blueprints:
      description: Datacenter blueprints. Each must exist already; converge manages what is listed inside it.
      items: {$ref: blueprint}

blueprint:
  required: [name]
  properties:
    name: {minLength: 1, description: The blueprint's name in Apstra.}
    evpn_l3_vni_pools: {$ref: pools, description: VNI pools for routing zones that have no vni.}
    vni_pools: {$ref: pools, description: VNI pools for virtual networks that have no vni.}
    generic_link_pools: {$ref: pools, description: IPv4 pools for IP links in the default zone that have no addresses.}
    tags:
      description: The blueprint's tags. One that a system or link names is made even if it is not listed.
      items: {$ref: "resources#tag"}
    routing_policies:
      description: What routing zones import from external routers and export to them.
      items: {$ref: "policy#routing_policy"}
    routing_zones:
      description: EVPN VRFs.
      items: {$ref: "zone#routing_zone"}
    virtual_networks:
      description: Layer 2 segments, with or without a gateway.
      items: {$ref: "network#virtual_network"}
    connectivity_templates:
      description: What to put on a port, such as networks, an IP link or a BGP session.
      items: {$ref: "template#connectivity_template"}
    generic_systems:
      description: Servers, firewalls and routers, with their links and the templates on them.
      items: {$ref: "system#generic_system"}
    property_sets:
      description: The names of the server's property sets that the blueprint imports and keeps fresh.
      items: {$ref: label}
    configlets:
      description: Configuration that Apstra adds to switches as it stands.
      items: {$ref: "resources#configlet"}
    security_policies: {type: any, x-unsupported: "converge does not manage security policies; make them in Apstra", description: Not supported.}
    remote_gateways: {type: any, x-unsupported: "converge does not manage remote gateways; make them in Apstra", description: Not supported.}
