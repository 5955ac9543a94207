interface_policies:
  description: Policies that interface policy groups name.
  properties:
    cdp_policies:
      description: CDP settings.
      items:
        required: [name, admin_state]
        x-class: cdpIfPol
        x-module: aci_cdp_policy
        properties:
          name: {$ref: own_name}
          admin_state: {$ref: enabled, x-attr: adminSt, description: Run CDP.}
    lldp_policies:
      description: LLDP settings.
      items:
        required: [name, admin_rx_state, admin_tx_state]
        x-class: lldpIfPol
        x-module: aci_lldp_policy
        properties:
          name: {$ref: own_name}
          admin_rx_state: {$ref: enabled, x-attr: adminRxSt, description: Listen to LLDP.}
          admin_tx_state: {$ref: enabled, x-attr: adminTxSt, description: Send LLDP.}
          dcbxp_version: {enum: [CEE, IEEE], x-attr: portDCBXPVer, description: The dialect of data centre bridging.}
    link_level_policies:
      description: Speed and negotiation.
      items:
        required: [name]
        x-class: fabricHIfPol
        x-module: aci_link_level_policy
        properties:
          name: {$ref: own_name}
          speed: {enum: [inherit, auto, 100M, 1G, 10G, 25G, 40G, 50G, 100G, 200G, 400G, 800G], default: inherit, x-attr: speed, description: The speed. inherit takes the transceiver's.}
          auto: {$ref: on_off, default: true, x-attr: autoNeg, description: Negotiate with the other end.}
          auto_enforce: {type: boolean, default: false, x-attr: autoNeg, x-map: {true: on-enforce, false: (none)}, description: Keep the link down unless negotiation succeeds.}
          fec_mode: {enum: [inherit, auto-fec, disable-fec, cl74-fc-fec, cl91-rs-fec, cons16-rs-fec, ieee-rs-fec, kp-fec], default: inherit, x-attr: fecMode, description: Forward error correction.}
          link_debounce_interval: {type: integer, minimum: 0, maximum: 5000, default: 100, x-attr: linkDebounce, description: Milliseconds for which a loss of signal is ignored.}
          link_delay_interval: {type: integer, minimum: 0, maximum: 10000, x-attr: dfeDelayMs, x-go: unlessNetascodeDefault, description: Milliseconds to wait before tuning a link that comes up.}
          physical_media_type: {enum: [auto, sfp-10g-tx], x-attr: portPhyMediaType, description: sfp-10g-tx powers a 10GBASE-T transceiver.}
    port_channel_policies:
      description: How ports are bundled.
      items:
        required: [name, mode]
        x-class: lacpLagPol
        x-module: aci_port_channel_policy
        properties:
          name: {$ref: own_name}
          mode: {enum: ["off", active, passive, mac-pin, mac-pin-nicload, explicit-failover], x-attr: mode, description: The LACP mode. off bundles without LACP.}
          min_links: {type: integer, minimum: 1, maximum: 16, default: 1, x-attr: minLinks, description: The fewest links with which the channel stays up.}
          max_links: {type: integer, minimum: 1, maximum: 16, default: 16, x-attr: maxLinks, description: The most links in use.}
          fast_select_standby: {type: boolean, default: true, x-attr: ctrl, x-flag: fast-sel-hot-stdby, description: Bring in a standby link at once.}
          graceful_convergence: {type: boolean, default: true, x-attr: ctrl, x-flag: graceful-conv, description: Use a link only once both ends are ready.}
          load_defer: {type: boolean, default: false, x-attr: ctrl, x-flag: load-defer, description: Wait before sending traffic on a new link.}
          suspend_individual: {type: boolean, default: true, x-attr: ctrl, x-flag: susp-individual, description: Suspend a port that hears no LACP.}
          symmetric_hash: {type: boolean, default: false, x-attr: ctrl, x-flag: symmetric-hash, description: Keep both directions of a flow on one link.}
          hash_key: {enum: ["", src-ip, dst-ip, l4-src-port, l4-dst-port], default: "", x-if: symmetric_hash, x-child: l2LoadBalancePol, x-attr: hashFields, description: What the symmetric hash reads.}
    port_channel_member_policies:
      description: LACP settings of single links.
      items:
        required: [name]
        x-class: lacpIfPol
        x-module: aci_port_channel_member_policy
        properties:
          name: {$ref: own_name}
          priority: {type: integer, minimum: 1, maximum: 65535, default: 32768, x-attr: prio, description: Links with lower numbers are used first.}
          rate: {enum: [normal, fast], default: normal, x-attr: txRate, description: "Ask for LACP packets every 30 seconds, or every second."}
    spanning_tree_policies:
      description: What a port does with BPDUs.
      items:
        required: [name]
        x-class: stpIfPol
        x-module: aci_spanning_tree_policy
        properties:
          name: {$ref: own_name}
          bpdu_filter: {type: boolean, default: false, x-attr: ctrl, x-flag: bpdu-filter, description: Drop BPDUs.}
          bpdu_guard: {type: boolean, default: false, x-attr: ctrl, x-flag: bpdu-guard, description: Shut a port that receives one.}
    l2_policies:
      description: How a port treats VLAN tags.
      items:
        required: [name]
        x-class: l2IfPol
        x-module: aci_l2_policy
        properties:
          name: {$ref: own_name}
          vlan_scope: {enum: [global, portlocal], default: global, x-attr: vlanScope, description: Whether a VLAN means one EPG on the whole leaf or on each port.}
          qinq: {enum: [disabled, edgePort, corePort, doubleQtagPort], default: disabled, x-attr: qinq, description: The port's part in double tagging.}
          reflective_relay: {$ref: enabled, default: false, x-attr: vepa, description: Let frames go back out of the port that they came in by.}
    mcp_policies: {$include: access_port_guards#mcp_policies}
    storm_control_policies: {$include: access_port_guards#storm_control_policies}
    port_security_policies: {$include: access_port_guards#port_security_policies}
    priority_flow_control_policies: {$include: access_port_guards#priority_flow_control_policies}
    data_plane_policing_policies: {$include: access_shared#data_plane_policing_policies}
    macsec_parameters_policies: {$include: access_shared#macsec_parameters_policies}
    macsec_keychain_policies: {$include: access_shared#macsec_keychain_policies}
    macsec_interfaces_policies: {$include: access_shared#macsec_interfaces_policies}
    netflow_exporters: {$include: access_shared#netflow_exporters}
    netflow_vmm_exporters: {$include: access_shared#netflow_vmm_exporters}
    netflow_monitors: {$include: access_shared#netflow_monitors}
    netflow_records: {$include: access_shared#netflow_records}
