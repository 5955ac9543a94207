package mapping_test

import (
	"testing"

	"github.com/nacconverge/nacconverge/engine"
)

func TestFabricRulesThatTheModuleGetsWrong(t *testing.T) {
	t.Parallel()
	checkExamples(t, []example{{
		name: "a pod group keeps its MACsec policy",
		model: `
defaults: {apic: {fabric_policies: {macsec_interfaces_policies: {name_suffix: _MS}}}}
apic: {fabric_policies: {pod_policy_groups: [{name: G, macsec_policy: M}]}}`,
		want: map[string]engine.Attributes{"uni/fabric/funcprof/podpgrp-G/rsmacsecPol": {"tnMacsecFabIfPolName": "M_MS"}},
	}, {
		name:  "an LDAP console login gets its provider group",
		model: `apic: {fabric_policies: {aaa: {console_realm: ldap, console_login_domain: AD}}}`,
		want: map[string]engine.Attributes{
			"uni/userext/authrealm/consoleauth": {"realm": "ldap", "providerGroup": "AD"},
			"uni/userext/authrealm/defaultauth": nil,
		},
	}, {
		name:  "a local console login gets none",
		model: `apic: {fabric_policies: {aaa: {default_realm: ldap, default_login_domain: AD, console_realm: local, console_login_domain: AD}}}`,
		want: map[string]engine.Attributes{
			"uni/userext/authrealm/consoleauth": {"providerGroup": ""},
			"uni/userext/authrealm/defaultauth": {"providerGroup": "AD"},
		},
	}, {
		name:  "switch accounting can be turned off",
		model: `apic: {fabric_policies: {monitoring: {policies: [{name: common, tacacs: [{name: T, audit: false}]}, {name: P, tacacs: [{name: T, audit: false}]}]}}}`,
		want: map[string]engine.Attributes{
			"uni/fabric/moncommon/tacacssrc-T": {"switchAudit": "disabled"},
			"uni/fabric/monfab-P/tacacssrc-T":  {"switchAudit": "disabled"},
			"uni/fabric/monfab-common":         nil,
		},
	}, {
		name:  "a vCenter needs no credentials",
		model: `apic: {fabric_policies: {vmware_vmm_domains: [{name: D, vlan_pool: P, vcenters: [{name: V, hostname_ip: vc, datacenter: DC}]}]}}`,
		want: map[string]engine.Attributes{
			"uni/vmmp-VMware/dom-D/ctrlr-V":       {"hostOrIp": "vc"},
			"uni/vmmp-VMware/dom-D/ctrlr-V/rsacc": nil,
		},
	}, {
		name: "a name takes its own suffix, once",
		model: `
defaults:
  apic:
    fabric_policies:
      macsec_keychain_policies: {name_suffix: _KC}
      leaf_switch_profiles: {name_suffix: _SW}
      interface_policies: {link_level_policies: {name_suffix: _LL}}
apic:
  fabric_policies:
    macsec_keychain_policies: [{name: K}]
    leaf_switch_profiles: [{name: L}]
    interface_policies: {link_level_policies: [{name: F}]}`,
		want: map[string]engine.Attributes{
			"uni/fabric/macsecpcontfab/keychainp-K_KC": {}, "uni/fabric/leprof-L_SW": {}, "uni/fabric/fintfpol-F_LL": {},
		},
	}, {
		name: "a spine's group takes the suffix of spine groups",
		model: `
defaults: {apic: {fabric_policies: {leaf_switch_policy_groups: {name_suffix: _L}, spine_switch_policy_groups: {name_suffix: _S}}}}
apic:
  new_interface_configuration: true
  node_policies: {nodes: [{id: 201, role: spine, fabric_policy_group: G}]}`,
		want: map[string]engine.Attributes{"uni/fabric/nodeconfnode-201": {"assocGrp": "uni/fabric/funcprof/spnodepgrp-G_S"}},
	}, {
		name: "a reflector and a rack follow the default pod of nodes",
		model: `
defaults: {apic: {node_policies: {nodes: {pod: 2}}, fabric_policies: {fabric_bgp_rr: {pod_id: 1}}}}
apic:
  node_policies: {nodes: [{id: 201, role: spine}]}
  fabric_policies:
    fabric_bgp_as: 65000
    fabric_bgp_rr: [201]
    geolocation: {sites: [{name: S, buildings: [{name: B, floors: [{name: F, rooms: [{name: R, rows: [{name: W, racks: [{name: K, nodes: [201]}]}]}]}]}]}]}`,
		want: map[string]engine.Attributes{
			"uni/fabric/bgpInstP-default/rr/node-201":                                                           {"podId": "2"},
			"uni/fabric/site-S/building-B/floor-F/room-R/row-W/rack-K/rsnodeLocation-[topology/pod-2/node-201]": {},
		},
	}})
}

func TestFabricRulesThatTheCorpusLeavesOut(t *testing.T) {
	t.Parallel()
	checkExamples(t, []example{{
		name: "only the singletons that are named are managed",
		model: `
defaults: {apic: {fabric_policies: {ip_aging: false}}}
apic: {fabric_policies: {err_disabled_recovery: {ep_move: true}, aaa: {security_domains: [{name: D}]}}}`,
		want: map[string]engine.Attributes{
			"uni/infra/ipAgingP-default":                                     {"adminSt": "disabled"},
			"uni/infra/edrErrDisRecoverPol-default/edrEventP-event-ep-move":  {"recover": "yes"},
			"uni/infra/edrErrDisRecoverPol-default/edrEventP-event-mcp-loop": nil,
			"uni/infra/edrErrDisRecoverPol-default":                          nil,
			"uni/userext/authrealm/defaultauth":                              nil,
			"uni/fabric/l2pol-default":                                       nil,
		},
	}, {
		name: "APIC's own key ring and scheduler take no suffix",
		model: `
defaults: {apic: {fabric_policies: {schedulers: {name_suffix: _S}, aaa: {key_rings: {name_suffix: _K}}}}}
apic:
  node_policies: {update_groups: [{name: A}, {name: B, scheduler: NIGHT}]}
  fabric_policies: {pod_policies: {management_access_policies: [{name: A, https: {key_ring: default}}, {name: B, https: {key_ring: WEB}}]}}`,
		want: map[string]engine.Attributes{
			"uni/fabric/maintpol-A/rspolScheduler": {"tnTrigSchedPName": "default"},
			"uni/fabric/maintpol-B/rspolScheduler": {"tnTrigSchedPName": "NIGHT_S"},
			"uni/fabric/comm-A/https/rsKeyRing":    {"tnPkiKeyRingName": "default"},
			"uni/fabric/comm-B/https/rsKeyRing":    {"tnPkiKeyRingName": "WEB_K"},
		},
	}, {
		name: "a management EPG is found with or without its suffix",
		model: `
defaults: {apic: {tenants: {oob_endpoint_groups: {name_suffix: _O}, inb_endpoint_groups: {name_suffix: _I}}}}
apic:
  tenants: [{name: mgmt, oob_endpoint_groups: [{name: OUT}], inb_endpoint_groups: [{name: IN, vlan: 9, bridge_domain: inb}]}]
  node_policies: {oob_endpoint_group: OUT, inb_endpoint_group: IN_I}
  fabric_policies: {dns_policies: [{name: A, mgmt_epg: oob}, {name: B}]}`,
		want: map[string]engine.Attributes{
			"uni/fabric/dnsp-A/rsProfileToEpg": {"tDn": "uni/tn-mgmt/mgmtp-default/oob-OUT_O"},
			"uni/fabric/dnsp-B/rsProfileToEpg": {"tDn": "uni/tn-mgmt/mgmtp-default/inb-IN_I"},
		},
	}, {
		name:    "a vPC pair needs two leaves",
		model:   `apic: {node_policies: {vpc_groups: {groups: [{id: 1, name: V, switch_1: 101, switch_2: 101}]}}}`,
		refusal: "two different leaves",
	}, {
		name:    "a switch is not registered without a name",
		model:   `apic: {node_policies: {nodes: [{id: 101, role: leaf, serial_number: FAKE1}]}}`,
		refusal: "needs a name",
	}, {
		name:    "a pattern has only known fields",
		model:   `apic: {auto_generate_pod_profiles: true, fabric_policies: {pod_profile_name: 'P\g<name>'}, pod_policies: {pods: [{id: 1}]}}`,
		refusal: "a field that is not known here",
	}, {
		name:    "a syslog key of an older release names its new place",
		model:   `apic: {fabric_policies: {monitoring: {syslogs: [{name: S, audit: true}]}}}`,
		refusal: "monitoring.policies",
	}})
}
