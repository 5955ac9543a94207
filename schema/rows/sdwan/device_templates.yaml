device_templates:
  description: Device templates, each a choice of feature templates and policies for one router model.
  items:
    required: [name, description, device_model]
    x-constants: {configType: template, deviceRole: sdwan-edge, factoryDefault: false, policyId: "", featureTemplateUidRange: [], generalTemplates: []}
    properties:
      name: {$ref: template_name, x-field: templateName}
      description: {$ref: note, x-field: templateDescription}
      device_model: {x-field: deviceType, x-as: device-type, description: "The router model, such as C8000V."}
      localized_policy: {x-refers: localized_policy, x-field: policyId, description: The localized policy.}
      security_policy:
        description: The security policy and its container.
        properties:
          name: {x-refers: security_policy, x-field: securityPolicyId, description: The security policy.}
          container_profile: {x-refers: secure_app_hosting_template, x-field: "generalTemplates[templateType=virtual-application-utd]/templateId", description: The security container template.}
      system_template: {x-refers: system_template, x-field: "generalTemplates[templateType=cisco_system]/templateId", description: The system template.}
      logging_template:
        description: The logging template.
        x-refers: logging_template
        x-field: "generalTemplates[templateType=cisco_system]/subTemplates[templateType=cisco_logging]/templateId"
        x-if: system_template
      ntp_template:
        description: The NTP template.
        x-refers: ntp_template
        x-field: "generalTemplates[templateType=cisco_system]/subTemplates[templateType=cisco_ntp]/templateId"
        x-if: system_template
      aaa_template: {x-refers: aaa_template, x-field: "generalTemplates[templateType=cedge_aaa]/templateId", description: The AAA template.}
      bfd_template: {x-refers: bfd_template, x-field: "generalTemplates[templateType=cisco_bfd]/templateId", description: The BFD template.}
      omp_template: {x-refers: omp_template, x-field: "generalTemplates[templateType=cisco_omp]/templateId", description: The OMP template.}
      security_template: {x-refers: security_template, x-field: "generalTemplates[templateType=cisco_security]/templateId", description: The security template.}
      banner_template: {x-refers: banner_template, x-field: "generalTemplates[templateType=cisco_banner]/templateId", description: The banner template.}
      snmp_template: {x-refers: snmp_template, x-field: "generalTemplates[templateType=cisco_snmp]/templateId", description: The SNMP template.}
      global_settings_template: {x-refers: global_settings_template, x-field: "generalTemplates[templateType=cedge_global]/templateId", description: The global settings template.}
      cli_template: {x-refers: cli_template, x-field: "generalTemplates[templateType=cli-template]/templateId", description: The CLI add-on template.}
      thousandeyes_template: {x-refers: thousandeyes_template, x-field: "generalTemplates[templateType=cisco_thousandeyes]/templateId", description: The ThousandEyes template.}
      switchport_templates: {x-field: "generalTemplates[+templateType=switchport]", items: {$ref: switchport}, description: The switch port templates.}
      vpn_0_template: {$ref: transport_vpn, x-field: "generalTemplates[+templateType=cisco_vpn]", description: The transport VPN.}
      vpn_512_template: {$ref: vpn, x-field: "generalTemplates[+templateType=cisco_vpn]", description: The management VPN.}
      vpn_service_templates: {x-field: "generalTemplates[+templateType=cisco_vpn]", items: {$ref: service_vpn}, description: The service VPNs.}
      cellular_controller_templates: {x-field: "generalTemplates[+templateType=cellular-cedge-controller]", items: {$ref: cellular_controller}, description: The cellular controller templates.}

use:
  required: [name]
  properties:
    name: {x-field: templateId, description: The feature template.}

vpn:
  $ref: use
  properties:
    name: {x-refers: vpn_template}
    ethernet_interface_templates: {x-field: "subTemplates[+templateType=cisco_vpn_interface]", items: {$ref: ethernet_interface}, description: The ethernet interface templates.}
    svi_interface_templates: {x-field: "subTemplates[+templateType=vpn-interface-svi]", items: {$ref: svi_interface}, description: The SVI templates.}

routed_vpn:
  $ref: vpn
  properties:
    ospf_template: {x-refers: ospf_template, x-field: "subTemplates[templateType=cisco_ospf]/templateId", description: The OSPF template.}
    bgp_template: {x-refers: bgp_template, x-field: "subTemplates[templateType=cisco_bgp]/templateId", description: The BGP template.}
    ipsec_interface_templates: {x-field: "subTemplates[+templateType=cisco_vpn_interface_ipsec]", items: {$ref: ipsec_interface}, description: The IPsec interface templates.}

transport_vpn:
  $ref: routed_vpn
  properties:
    gre_interface_templates: {x-field: "subTemplates[+templateType=cisco_vpn_interface_gre]", items: {$ref: gre_interface}, description: The GRE interface templates.}
    cellular_interface_templates: {x-field: "subTemplates[+templateType=vpn-cedge-interface-cellular]", items: {$ref: cellular_interface}, description: The cellular interface templates.}
    secure_internet_gateway_template: {x-refers: secure_internet_gateway_template, x-field: "subTemplates[templateType=cisco_secure_internet_gateway]/templateId", description: The secure internet gateway template.}
    sig_credentials_template: {x-refers: sig_credentials_template, x-field: "/generalTemplates[templateType=cisco_sig_credentials]/templateId", description: The gateway credentials template.}

service_vpn:
  $ref: routed_vpn
  properties:
    igmp_template: {x-refers: igmp_template, x-field: "subTemplates[templateType=cedge_igmp]/templateId", description: The IGMP template.}
    multicast_template: {x-refers: multicast_template, x-field: "subTemplates[templateType=cedge_multicast]/templateId", description: The multicast template.}
    pim_template: {x-refers: pim_template, x-field: "subTemplates[templateType=cedge_pim]/templateId", description: The PIM template.}

with_dhcp:
  $ref: use
  properties:
    dhcp_server_template: {x-refers: dhcp_server_template, x-field: "subTemplates[templateType=cisco_dhcp_server]/templateId", description: The DHCP server template.}

cellular_controller:
  $ref: use
  properties:
    name: {x-refers: cellular_controller_template}
    cellular_profile_templates: {x-field: "subTemplates[+templateType=cellular-cedge-profile]", items: {$ref: cellular_profile}, description: The cellular profile templates.}

ethernet_interface: {$ref: with_dhcp, properties: {name: {x-refers: ethernet_interface_template}}}
svi_interface: {$ref: with_dhcp, properties: {name: {x-refers: svi_interface_template}}}
ipsec_interface: {$ref: with_dhcp, properties: {name: {x-refers: ipsec_interface_template}}}
gre_interface: {$ref: use, properties: {name: {x-refers: gre_interface_template}}}
cellular_interface: {$ref: use, properties: {name: {x-refers: cellular_interface_template}}}
cellular_profile: {$ref: use, properties: {name: {x-refers: cellular_profile_template}}}
switchport: {$ref: use, properties: {name: {x-refers: switchport_template}}}
