config_passphrase:
  x-secret: true
  minLength: 16
  maxLength: 32
  description: Encrypts the secrets in exported configuration. Without it they are left out.
  x-under: uni
  x-child: pkiExportEncryptionKey
  x-attr: passphrase
  x-set: {strongEncryptionEnabled: "yes"}
  x-module: aci_config_passphrase

remote_locations:
  description: File servers that exports go to.
  items:
    required: [name, hostname_ip, protocol]
    x-class: fileRemotePath
    x-module: aci_remote_location
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      hostname_ip: {$ref: fabric_policies#host, x-attr: host}
      protocol: {enum: [ftp, sftp, scp], x-attr: protocol, description: How files are sent.}
      port: {$ref: fabric_policies#server_port, default: 0, x-attr: remotePort}
      path: {maxLength: 512, default: /, x-attr: remotePath, description: The folder on the server.}
      auth_type: {enum: [password, ssh_keys], default: password, x-attr: authType, x-map: {password: usePassword, ssh_keys: useSshKeyContents}, description: How APIC logs in.}
      username: {x-if: username, x-attr: userName, description: The account on the server.}
      password: {x-secret: true, x-if: password, x-attr: userPasswd, description: Its password.}
      ssh_private_key: {x-secret: true, x-if: ssh_private_key, x-attr: identityPrivateKeyContents, description: Its private key.}
      ssh_public_key: {x-secret: true, x-if: ssh_public_key, x-attr: identityPublicKeyContents, description: Its public key.}
      ssh_passphrase: {x-secret: true, maxLength: 512, x-if: ssh_passphrase, x-attr: identityPrivateKeyPassphrase, description: The private key's passphrase.}
      mgmt_epg: {$ref: fabric_policies#mgmt_epg, x-child: fileRsARemoteHostToEpg}
      expected_state: {$ref: expected_state}

schedulers:
  description: Times at which exports and upgrades may run.
  items:
    required: [name]
    x-class: trigSchedP
    x-module: aci_fabric_scheduler
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      recurring_windows:
        description: Windows that open again and again.
        items:
          required: [name]
          x-class: trigRecurrWindowP
          properties:
            name: {$ref: own_name}
            day:
              enum: [every-day, odd-day, even-day, Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
              default: every-day
              x-attr: day
              description: The days on which the window opens.
            hour: {type: integer, minimum: 0, maximum: 23, default: 0, x-attr: hour, description: The hour at which it opens.}
            minute: {type: integer, minimum: 0, maximum: 59, default: 0, x-attr: minute, description: The minute at which it opens.}

config_exports:
  description: Backups of the configuration.
  items:
    required: [name]
    x-class: configExportP
    x-module: aci_config_export
    properties:
      name: {$ref: own_name}
      description: {$ref: description}
      format: {enum: [json, xml], default: json, x-attr: format, description: The format of the files.}
      snapshot: {$ref: yes_no, default: false, x-attr: snapshot, description: "Keep the backup on APIC, for rollback."}
      remote_location: {$ref: name, default: "", x-suffix-of: fabric_policies.remote_locations, x-child: configRsRemotePath, x-attr: tnFileRemotePathName, description: Where the backup goes.}
      scheduler: {$ref: name, default: "", x-suffix-of: fabric_policies.schedulers, x-child: configRsExportScheduler, x-attr: tnTrigSchedPName, description: When it is made.}
      expected_state: {$ref: expected_state}
