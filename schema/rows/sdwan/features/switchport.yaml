templates:
  description: Switch port feature templates.
  items:
    $ref: branch_template
    required: [name, description, module_type, slot, sub_slot]
    properties:
      age_out_time: {$ref: number, minimum: 0, maximum: 1000000, x-field: age-time, description: Seconds that a learnt MAC address lasts.}
      module_type: {$ref: text, enum: ["4", "8", "22", "50"], x-variable: false, x-field: module, description: The number of ports on the module.}
      slot: {$ref: number, minimum: 0, maximum: 31, x-variable: false, x-field: slot, description: The slot.}
      sub_slot: {$ref: number, minimum: 0, maximum: 31, x-variable: false, x-field: subslot, description: The sub-slot.}
      interfaces:
        description: The interfaces.
        x-field: "interface[]"
        x-key: [name, name_variable]
        items:
          properties:
            dot1x:
              description: 802.1X on the port.
              properties:
                control_direction: {$ref: text, enum: [both, in], x-field: dot1x/authentication/control-direction, description: Which directions are blocked before authentication.}
                critical_vlan: {$ref: number, minimum: 1, maximum: 4094, x-field: dot1x/authentication/event/critical-vlan, description: The VLAN while servers are unreachable.}
                enable: {$ref: flag, x-variable: false, x-field: dot1x/dot1x-enable, description: Switch it on.}
                enable_criticial_voice_vlan: {$ref: flag, x-field: dot1x/authentication/event/enable-voice, description: Allow voice while servers are unreachable.}
                enable_pae: {$ref: flag, x-field: dot1x/pae-enable, description: Act as authenticator.}
                enable_periodic_reauth: {$ref: flag, x-field: dot1x/authentication/enable-periodic-reauth, description: Authenticate again from time to time.}
                guest_vlan: {$ref: number, minimum: 1, maximum: 4094, x-field: dot1x/authentication/event/guest-vlan, description: The VLAN for clients without 802.1X.}
                host_mode: {$ref: text, enum: [single-host, multi-auth, multi-host, multi-domain], x-field: dot1x/authentication/host-mode, description: How many clients the port takes.}
                mac_authentication_bypass: {$ref: flag, x-field: dot1x/mac-authentication-bypass, description: Fall back on the MAC address.}
                periodic_reauth_inactivity_timeout: {$ref: number, minimum: 1, maximum: 1440, x-field: dot1x/authentication/periodic-reauthentication/inactivity, description: Idle time before a session ends.}
                periodic_reauth_interval: {$ref: number, minimum: 0, maximum: 1440, x-field: dot1x/authentication/periodic-reauthentication/reauthentication, description: Time between authentications.}
                port_control_mode: {$ref: text, enum: [auto, force-unauthorized, force-authorized], x-field: dot1x/port-control, description: "Whether the port is open, shut or authenticated."}
                restricted_vlan: {$ref: number, minimum: 1, maximum: 4094, x-field: dot1x/authentication/event/restricted-vlan, description: The VLAN for clients that fail.}
            voice_vlan: {$ref: number, minimum: 1, maximum: 4094, x-field: dot1x/voice-vlan, description: The voice VLAN.}
            duplex: {$ref: text, enum: [full, half], x-field: duplex, description: The duplex mode.}
            name: {$ref: text, x-field: if-name, description: The interface.}
            optional: {$ref: optional}
            shutdown: {$ref: flag, x-field: shutdown, description: Keep it switched off.}
            speed: {$ref: text, enum: ["10", "100", "1000", "2500", "10000"], x-field: speed, description: The speed.}
            mode: {$ref: text, enum: [access, trunk], x-variable: false, x-field: switchport/mode, description: The mode.}
            access_vlan: {$ref: number, minimum: 1, maximum: 4094, x-field: switchport/access/vlan/vlan, description: The access VLAN.}
            trunk_native_vlan: {$ref: number, minimum: 1, maximum: 4094, x-field: switchport/trunk/native/vlan, description: The trunk's untagged VLAN.}
            trunk_allowed_vlans: {$ref: list, x-field: switchport/trunk/allowed/vlan/vlans, x-join: ",", items: {type: integer, minimum: 1, maximum: 4094}, description: VLANs on the trunk.}
            trunk_allowed_vlans_ranges: {x-field: switchport/trunk/allowed/vlan/vlans, x-join: ",", x-key: [], items: {$ref: range}, description: Ranges of VLANs on the trunk.}
      static_mac_addresses:
        description: Fixed MAC addresses.
        x-field: "static-mac-address[]"
        x-key: [mac_address, mac_address_variable, vlan, vlan_variable]
        items:
          properties:
            interface_name: {$ref: text, maxLength: 32, x-field: if-name, description: The interface.}
            optional: {$ref: optional}
            vlan: {$ref: number, minimum: 1, maximum: 4094, x-field: vlan, description: The VLAN.}
            mac_address: {$ref: text, x-field: macaddr, x-as: dotted-mac, x-go: check-mac, description: The MAC address.}
    x-layout:
      trees:
        interface: {key: [if-name], order: [if-name, switchport, shutdown, speed, duplex, dot1x]}
        static-mac-address: {key: [macaddr, vlan], order: [macaddr, if-name, vlan]}
      lists: [interface/dot1x/auth-order]
      ignore:
        [interface/shutdown, interface/speed, interface/duplex, interface/switchport/access/vlan/vlan,
         interface/switchport/trunk/allowed/vlan/vlans, interface/switchport/trunk/native/vlan, interface/dot1x/port-control,
         interface/dot1x/auth-order, interface/dot1x/voice-vlan, interface/dot1x/mac-authentication-bypass,
         interface/dot1x/authentication/periodic-reauthentication/inactivity,
         interface/dot1x/authentication/periodic-reauthentication/reauthentication, interface/dot1x/authentication/event/restricted-vlan,
         interface/dot1x/authentication/event/guest-vlan, interface/dot1x/authentication/event/critical-vlan,
         interface/dot1x/authentication/event/enable-voice, age-time]
