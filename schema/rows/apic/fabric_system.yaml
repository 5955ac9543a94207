apic_conn_pref:
  enum: [inband, ooband]
  default: inband
  description: The interface that APICs prefer for connections that they open.
  x-child: mgmtConnectivityPrefs
  x-attr: interfacePref
  x-stage: admin-access
  x-module: aci_apic_connectivity_preference

banners:
  description: What people see when they log in.
  x-under: uni/userext
  x-class: aaaPreLoginBanner
  x-always: true
  x-module: aci_banner
  x-set: {isGuiMessageText: "no", showBannerMessage: "no"}
  properties:
    apic_gui_banner_url: {default: "", x-unless: apic_gui_banner_message, x-attr: guiMessage, description: "A page to show before GUI login, unless there is a message."}
    apic_gui_banner_message: {x-if: apic_gui_banner_message, x-attr: guiMessage, x-set: {isGuiMessageText: "yes"}, description: Text to show before GUI login.}
    apic_gui_alias: {default: "", x-attr: guiTextMessage, description: The fabric's name in the GUI's title.}
    apic_cli_banner: {default: "", x-attr: message, description: Text to show before SSH login to an APIC.}
    switch_cli_banner: {default: "", x-attr: switchMessage, description: Text to show before SSH login to a switch.}
    apic_app_banner: {default: "", x-attr: bannerMessage, x-also: [{x-if: apic_app_banner, x-set: {showBannerMessage: "yes"}}], description: Text across the top of the GUI.}
    apic_app_banner_severity: {enum: [info, warning, minor, major, critical], default: info, x-attr: bannerMessageSeverity, description: That text's colour.}
    escape_html: {type: boolean, x-info: true, description: A Terraform setting. converge always sends text as written.}

date_time_format:
  description: How times are shown.
  x-class: datetimeFormat
  x-always: true
  x-module: aci_date_time_format
  properties:
    display_format: {enum: [local, utc], default: local, x-attr: displayFormat, description: Show local time or UTC.}
    timezone: {default: p0_UTC, x-attr: tz, description: "The zone as APIC spells it, such as p60_Europe-Vienna."}
    show_offset: {$ref: enabled, default: true, x-attr: showOffset, description: Show the offset from UTC.}

ptp:
  description: Precision Time Protocol between the switches.
  x-class: latencyPtpMode
  x-always: true
  x-module: aci_ptp
  properties:
    admin_state: {$ref: enabled, default: false, x-attr: state, description: Run PTP.}
    global_domain: {type: integer, minimum: 0, maximum: 128, x-attr: globalDomain, x-go: unlessNetascodeDefault, description: The PTP domain.}
    profile: {enum: [aes67, default, smpte, telecom_full_path], x-attr: fabProfileTemplate, x-go: unlessNetascodeDefault, description: The profile on fabric links. It narrows the intervals' ranges.}
    announce_interval: {type: integer, minimum: -3, maximum: 4, x-attr: fabAnnounceIntvl, x-go: unlessNetascodeDefault, description: "The seconds between announcements, as a power of 2."}
    announce_timeout: {type: integer, minimum: 2, maximum: 10, x-attr: fabAnnounceTimeout, x-go: unlessNetascodeDefault, description: The announcements that may be missed.}
    sync_interval: {type: integer, minimum: -7, maximum: 1, x-attr: fabSyncIntvl, x-go: unlessNetascodeDefault, description: "The seconds between sync messages, as a power of 2."}
    delay_interval: {type: integer, minimum: -7, maximum: 5, x-attr: fabDelayIntvl, x-go: unlessNetascodeDefault, description: "The seconds between delay requests, as a power of 2."}

dns_policies:
  description: Name servers. The APICs use the policy named default.
  items:
    required: [name]
    x-class: dnsProfile
    x-module: aci_dns_policy
    properties:
      name: {$ref: own_name}
      mgmt_epg: {$ref: fabric_policies#mgmt_epg, x-child: dnsRsProfileToEpg}
      mgmt_epg_oob: {x-defaults-only: true, x-info: true, description: Has no effect. See node_policies.oob_endpoint_group.}
      providers:
        description: The servers.
        x-key: [ip]
        items:
          required: [ip]
          x-class: dnsProv
          properties:
            ip: {$ref: ip, x-attr: addr, description: The server's address.}
            preferred: {$ref: yes_no, default: false, x-attr: preferred, description: Ask this server first.}
      domains:
        description: The search list.
        items:
          required: [name]
          x-class: dnsDomain
          properties:
            name: {$ref: fabric_policies#host, x-attr: name, description: The domain.}
            default: {$ref: yes_no, default: true, x-attr: isDefault, description: Try this domain first. Only one may be the default.}
      expected_state: {$ref: expected_state}

proxy_policy:
  description: The proxy through which APICs reach the internet.
  x-class: proxyServer
  x-module: aci_proxy_policy
  properties:
    http: {$ref: proxy, description: The proxy for HTTP.}
    https: {$ref: proxy, description: The proxy for HTTPS.}
    ignore_hosts:
      description: Hosts that are reached directly.
      items: {minLength: 1, maxLength: 255, x-child: proxyIgnoreHost, x-attr: hosts}
proxy:
  x-go: proxyURL
  properties:
    url: {pattern: "^(https?://|$)", maxLength: 512, x-hint: "a URL that starts with http:// or https://", description: The proxy's address and port.}
    username: {maxLength: 128, description: The account on the proxy.}
    password: {x-secret: true, maxLength: 128, description: "Its password. It becomes part of the URL, so percent-encode any of @:/?#%."}

smart_licensing:
  description: How the fabric reports its licences. Nothing here is managed unless there is a token or a URL, or the mode is offline.
  x-class: licenseLicPolicy
  x-always: true
  x-module: aci_smart_licensing
  x-set: {regAdminState: register}
  x-go: smartLicensing
  properties:
    mode: {enum: [cslu, smart-licensing, offline, plr, proxy, satellite, transport-gateway], default: smart-licensing, x-attr: mode, description: The way to Cisco's licence service.}
    registration_token: {x-secret: true, default: "", x-attr: regTokenId, description: The token from the smart account.}
    url: {x-attr: url, description: The licence service's address.}
    proxy:
      description: The proxy for mode proxy.
      properties:
        hostname_ip: {maxLength: 255, default: "", x-attr: ipAddr, description: The proxy's name or address.}
        port: {$ref: fabric_policies#server_port, default: 443, description: The proxy's port.}

ignore_acked_faults:
  $ref: yes_no
  default: false
  description: Leave acknowledged faults out of health scores.
  x-under: uni/fabric/hsPols
  x-child: healthEvalP
  x-attr: ignoreAckedFaults
  x-module: aci_health_score_evaluation_policy

system_performance:
  description: Measures how quickly APIC answers API requests.
  x-under: uni/fabric/comm-default
  x-class: commApiRespTime
  x-always: true
  x-module: aci_system_performance
  properties:
    admin_state: {$ref: enabled, default: false, x-attr: enableCalculation, description: Measure response times.}
    response_threshold: {type: integer, minimum: 40, maximum: 85000, default: 85000, x-attr: respTimeThreshold, description: The milliseconds above which a request is slow.}
    top_slowest_requests: {type: integer, minimum: 1, maximum: 10, default: 5, x-attr: topNRequests, description: How many slow requests to list.}
    calculation_window: {type: integer, minimum: 30, maximum: 900, default: 300, x-attr: calcWindow, description: "The seconds to average over, in steps of 30."}

atomic_counter:
  description: Continuous packet counts between leaves. Nothing here is managed unless admin_state is given.
  x-if: {admin_state: ["true", "false"]}
  x-class: dbgOngoingAcMode
  x-always: true
  x-module: aci_atomic_counter
  x-set: {name: default}
  properties:
    admin_state: {$ref: enabled, x-attr: adminSt, description: Count packets.}
    mode: {enum: [trail, path], default: trail, x-attr: mode, description: "Count through each spine (trail), or only end to end (path)."}
