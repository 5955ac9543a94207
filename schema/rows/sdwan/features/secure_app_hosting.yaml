templates:
  description: Security container feature templates.
  items:
    $ref: template
    x-constants: {"virtual-application[1]/instance-id": "1"}
    properties:
      device_types: {default: [C8000V, C8300-1N1S-4T2X, C8300-1N1S-6T, C8300-2N2S-6T, C8300-2N2S-4T2X, C8500-20X6C, C8500L-8S4X, C8200-1N-4T, C8200L-1N-4T]}
      nat: {$ref: flag, x-field: "virtual-application[1]/utd/nat", description: Translate addresses.}
      download_url_database_on_device: {$ref: flag, x-field: "virtual-application[1]/utd/database-url", description: Keep the URL database on the router.}
      resource_profile: {$ref: text, enum: [low, medium, high], x-field: "virtual-application[1]/utd/resource-profile", description: How much of the router the container may use.}
    x-layout:
      trees:
        virtual-application: {key: [instance-id], order: [instance-id, application-type, utd]}
      ignore:
        [virtual-application, virtual-application/utd/nat, virtual-application/utd/resource-profile,
         virtual-application/utd/service-gateway-ip, virtual-application/utd/service-ip, virtual-application/utd/data-gateway-ip,
         virtual-application/utd/data-service-ip]
