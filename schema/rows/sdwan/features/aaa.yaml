templates:
  description: AAA feature templates.
  items:
    $ref: template
    properties:
      dot1x_authentication: {$ref: flag, x-field: authentication/dot1x/default/authentication_group, description: Authenticate 802.1X clients.}
      dot1x_accounting: {$ref: flag, x-field: accounting/dot1x/default/start-stop/accounting_group, description: Keep accounts of 802.1X sessions.}
      users:
        description: The user accounts.
        x-field: "user[]"
        items:
          required: [name, password, secret]
          properties:
            name: {$ref: text, maxLength: 64, x-variable: false, x-field: name, description: The login name.}
            password: {$ref: secret, x-variable: false, x-field: password, description: "The password, as a type 6 hash."}
            secret: {$ref: secret, x-variable: false, x-field: secret, description: "The password, as a type 9 hash."}
            privilege_level: {$ref: text, enum: ["1", "15"], x-field: privilege, description: The privilege level.}
            optional: {$ref: optional}
            ssh_rsa_keys: {x-field: "pubkey-chain[]", items: {x-field: key-string, x-constants: {key-type: rsa}}, description: Public keys that may log in as this user.}
      radius_server_groups:
        description: Groups of RADIUS servers.
        x-field: "radius[]"
        items:
          required: [name]
          properties:
            name: {$ref: text, maxLength: 32, x-variable: false, x-field: group-name, description: The name.}
            vpn_id: {$ref: number, minimum: 0, maximum: 65530, x-variable: false, x-field: vpn, description: The VPN.}
            source_interface: {$ref: text, maxLength: 32, x-field: source-interface, description: The interface that packets are sent from.}
            servers:
              description: The servers.
              x-field: "server[]"
              x-key: [address]
              items:
                required: [address, key, secret_key]
                x-constants: {key-enum: "6"}
                properties:
                  address: {$ref: ip, x-variable: false, x-field: address, description: The address.}
                  authentication_port: {$ref: number, minimum: 1, maximum: 65534, x-field: auth-port, description: The port for authentication.}
                  accounting_port: {$ref: number, minimum: 1, maximum: 65534, x-field: acct-port, description: The port for accounting.}
                  timeout: {$ref: number, minimum: 1, maximum: 1000, x-field: timeout, description: Seconds to wait for a reply.}
                  retransmit_count: {$ref: number, minimum: 1, maximum: 100, x-field: retransmit, description: How often to ask again.}
                  key_type: {$ref: text, enum: [key, pac], x-field: key-type, description: The kind of key.}
                  key: {$ref: secret, x-variable: false, x-field: key, description: The shared key.}
                  secret_key: {$ref: secret, x-variable: false, x-field: secret-key, description: The shared key in encrypted form.}
      radius_dynamic_author:
        description: RADIUS change of authorization.
        properties:
          clients:
            description: Servers that may send changes.
            x-field: "radius-dynamic-author/radius-client[]"
            x-key: [ip, ip_variable]
            items:
              properties:
                ip: {$ref: ip, x-field: ip, description: The address.}
                vpn_id: {$ref: number, x-field: "vpn[1]/name", description: The VPN.}
                server_key: {$ref: secret, x-variable: false, x-field: "vpn[1]/server-key", description: The shared key.}
          server_key: {$ref: secret, x-field: radius-dynamic-author/rda-server-key, description: The shared key.}
          domain_stripping: {$ref: text, enum: ["yes", "no", right-to-left], x-field: radius-dynamic-author/domain-stripping, description: Whether and how to cut the domain from user names.}
          authentication_type: {$ref: text, enum: [any, all, session-key], x-field: radius-dynamic-author/auth-type, description: The authentication method.}
          port: {$ref: number, minimum: 0, maximum: 65535, x-field: radius-dynamic-author/port, description: The port.}
      radius_trustsec:
        description: RADIUS for TrustSec.
        properties:
          cts_authorization_list: {$ref: text, maxLength: 64, x-field: radius-trustsec/cts-auth-list, description: The authorization list.}
          server_group: {$ref: text, x-variable: false, x-field: radius-trustsec/radius-trustsec-group, description: The server group.}
      tacacs_server_groups:
        description: Groups of TACACS+ servers.
        x-field: "tacacs[]"
        items:
          required: [name]
          properties:
            name: {$ref: text, maxLength: 32, x-variable: false, x-field: group-name, description: The name.}
            vpn_id: {$ref: number, minimum: 0, maximum: 65530, x-variable: false, x-field: vpn, description: The VPN.}
            source_interface: {$ref: text, maxLength: 32, x-field: source-interface, description: The interface that packets are sent from.}
            servers:
              description: The servers.
              x-field: "server[]"
              x-key: [address]
              items:
                required: [address, key, secret_key]
                x-constants: {key-enum: "6"}
                properties:
                  address: {$ref: ip, x-variable: false, x-field: address, description: The address.}
                  key: {$ref: secret, x-variable: false, x-field: key, description: The shared key.}
                  secret_key: {$ref: secret, x-variable: false, x-field: secret-key, description: The shared key in encrypted form.}
                  port: {$ref: number, minimum: 1, maximum: 65535, x-field: port, description: The port.}
                  timeout: {$ref: number, minimum: 1, maximum: 1000, x-field: timeout, description: Seconds to wait for a reply.}
      accounting_rules:
        description: What to keep accounts of.
        x-field: "accounting/accounting-rule[]"
        x-key: []
        items:
          x-index: rule-id
          required: [method, groups]
          properties:
            method: {$ref: text, enum: [commands, exec, network, system], x-variable: false, x-field: method, description: The kind of activity.}
            privilege_level: {$ref: text, enum: ["1", "15"], x-variable: false, x-field: level, description: The privilege level.}
            start_stop: {$ref: flag, x-field: start-stop, description: Record both the start and the end.}
            groups: {$ref: list, x-variable: false, x-field: group, x-join: ",", items: {}, description: "The server groups, in the order tried."}
      authorization_console: {$ref: flag, x-field: authorization/authorization-console, description: Authorize on the console too.}
      authorization_config_commands: {$ref: flag, x-field: authorization/authorization-config-commands, description: Authorize configuration commands.}
      authorization_rules:
        description: What needs authorization.
        x-field: "authorization/authorization-rule[]"
        x-key: []
        items:
          x-index: rule-id
          required: [method, privilege_level, groups]
          properties:
            method: {$ref: text, enum: [commands], x-variable: false, x-field: method, description: The kind of activity.}
            privilege_level: {$ref: text, enum: ["1", "15"], x-variable: false, x-field: level, description: The privilege level.}
            authenticated: {$ref: flag, x-variable: false, x-field: if-authenticated, description: Allow any user who has logged in.}
            groups: {$ref: list, x-variable: false, x-field: group, x-join: ",", items: {}, description: "The server groups, in the order tried."}
      authentication_and_authorization_order: {$ref: list, x-variable: false, x-field: server-auth-order, x-join: ",", items: {}, default: [local], description: "Server groups and local, in the order tried."}
    x-layout:
      trees:
        user: {key: [name], order: [name, password, secret, privilege, pubkey-chain]}
        user/pubkey-chain: {key: [key-string], order: [key-string, key-type]}
        radius: {key: [group-name], order: [group-name, vpn, source-interface, server]}
        radius/server: {key: [address], order: [address, auth-port, acct-port, timeout, retransmit, key, secret-key, key-enum, key-type]}
        radius-dynamic-author/radius-client: {key: [ip], order: [ip, vpn]}
        radius-dynamic-author/radius-client/vpn: {key: [name], order: [name, server-key]}
        tacacs: {key: [group-name], order: [group-name, vpn, source-interface, server]}
        tacacs/server: {key: [address], order: [address, port, timeout, key, secret-key, key-enum]}
        accounting/accounting-rule: {key: [rule-id], order: [rule-id, method, level, start-stop, group]}
        authorization/authorization-rule: {key: [rule-id], order: [rule-id, method, level, group, if-authenticated]}
      ordered: [radius/server, tacacs/server]
      ignore:
        [authentication/dot1x/default/authentication_group, accounting/dot1x/default/start-stop/accounting_group, user, user/privilege,
         user/pubkey-chain, user/pubkey-chain/key-type, radius, radius/vpn, radius/source-interface, radius/server, radius/server/auth-port,
         radius/server/acct-port, radius/server/timeout, radius/server/retransmit, radius/server/secret-key, radius/server/key-enum,
         radius/server/key-type, radius-dynamic-author/radius-client, radius-dynamic-author/radius-client/vpn,
         radius-dynamic-author/radius-client/vpn/server-key, radius-dynamic-author/rda-server-key, radius-dynamic-author/domain-stripping,
         radius-dynamic-author/auth-type, radius-dynamic-author/port, radius-trustsec/cts-auth-list, radius-trustsec/radius-trustsec-group,
         tacacs, tacacs/vpn, tacacs/source-interface, tacacs/server, tacacs/server/port, tacacs/server/timeout, tacacs/server/key-enum,
         accounting/accounting-rule, accounting/accounting-rule/level, authorization/authorization-console,
         authorization/authorization-config-commands, authorization/authorization-rule]
