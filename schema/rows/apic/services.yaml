services:
  description: Firewalls, load balancers and other devices that contracts send traffic through.
  properties:
    l4l7_devices: {$include: service_devices#l4l7_devices}
    imported_l4l7_devices: {$include: service_devices#imported_l4l7_devices}
    redirect_policies: {$include: service_redirects#redirect_policies}
    redirect_backup_policies: {$include: service_redirects#redirect_backup_policies}
    redirect_health_groups: {$include: service_redirects#redirect_health_groups}
    service_epg_policies: {$include: service_redirects#service_epg_policies}
    service_graph_templates: {$include: service_graphs#service_graph_templates}
    device_selection_policies: {$include: service_selection#device_selection_policies}

device_name: {$ref: name, x-suffix-of: tenants.services.l4l7_devices, description: The L4-L7 device.}
interface_name:
  pattern: '^[a-zA-Z0-9\\!#$%()*,./:;@ _{|}~?&+-]{1,256}$'
  x-hint: 'a name of up to 256 letters, digits, spaces and \!#$%()*,./:;@_{|}~?&+-'
concrete_device: {$ref: name, x-suffix-of: tenants.services.l4l7_devices.concrete_devices, description: The appliance.}
concrete_interface: {$ref: interface_name, x-suffix-of: tenants.services.l4l7_devices.concrete_devices.interfaces, description: The appliance's interface.}
