package aci_test

import "testing"

func TestRotatingAnSNMPKeyReplacesItsUser(t *testing.T) {
	const user = "uni/fabric/snmppol-noc/user-poller"
	f := converged(t, `
apic:
  fabric_policies:
    pod_policies:
      snmp_policies:
        - name: noc
          users: [{name: poller, authorization_key: first-auth-key, privacy_key: first-privacy-key}]`)
	f.edit("first-auth-key", "second-auth-key")
	f.plans("release delete "+user, "fabric create "+user)
	f.Converge().Omits("second-auth-key", "first-privacy-key")
	f.has(user, "authKey", "second-auth-key")
	f.has(user, "privKey", "first-privacy-key")
}

func TestValuesThatAPICActsOnAreNoDrift(t *testing.T) {
	const key = "uni/fabric/macsecpcontfab/keychainp-links/keyp-aa"
	f := converged(t, `
apic:
  fabric_policies:
    smart_licensing: {registration_token: a-token}
    nutanix_vmm_domains: [{name: prism}]
    macsec_keychain_policies: [{name: links, key_policies: [{key_name: aa, pre_shared_key: abcdabcdabcdabcdabcdabcdabcdabcd}]}]
    aaa: {key_rings: [{name: web}]}`)
	f.has("uni/fabric/licensepol", "regTokenId", "a-token")
	f.put("uni/fabric/licensepol", "regAdminState", "not-applicable")
	f.put("uni/vmmp-Nutanix/dom-prism", "customSwitchName", "prism")
	f.put("uni/userext/pkiext/keyring-web", "cert", "signed later")
	f.put(key, "startTime", "2020-01-01T10:00:00.000+00:00")
	f.writesNothing().Exits(0)

	f.put(key, "startTime", "2999-01-01T10:00:00.000+00:00")
	f.plans("fabric update " + key)
}

func TestAFailedSwitchIsSwappedOnlyWithConsent(t *testing.T) {
	const registered = "uni/controller/nodeidentpol/nodep-"
	f := converged(t, `apic: {node_policies: {nodes: [{id: 101, role: leaf, name: leaf1, serial_number: FAKE1}]}}`)
	f.edit("FAKE1", "FAKE2")
	f.writesNothing().Exits(4).Says(registered + "FAKE1")
	f.Converge("--allow", "all")
	f.exists(registered+"FAKE1", false)
	f.has(registered+"FAKE2", "nodeId", "101")
}

func TestALeafMovesBetweenVPCPairsAndUpdateGroups(t *testing.T) {
	f := converged(t, `
apic:
  node_policies:
    update_groups: [{name: odd}, {name: even}]
    vpc_groups: {groups: [{id: 1, name: old, switch_1: 101, switch_2: 102}]}
    nodes: [{id: 101, role: leaf, update_group: odd}]`)
	f.edit("name: old, switch_1: 101, switch_2: 102", "name: new, switch_1: 101, switch_2: 103")
	f.edit("update_group: odd", "update_group: even")
	f.Converge("--allow", "all")
	f.exists("uni/fabric/protpol/expgep-old", false)
	f.exists("uni/fabric/protpol/expgep-new/nodepep-101", true)
	f.exists("uni/fabric/maintgrp-odd/nodeblk-blk101-101", false)
	f.exists("uni/fabric/maintgrp-even/nodeblk-blk101-101", true)
}

func TestRemoteLoginFallsBackToLocalWhenItLeavesTheModel(t *testing.T) {
	const login = "uni/userext/authrealm/defaultauth"
	f := stocked(t, `
apic:
  fabric_policies:
    aaa:
      default_realm: tacacs
      default_login_domain: corp
      login_domains: [{name: corp, realm: tacacs}]`)
	f.put(login, "realm", "tacacs", "providerGroup", "corp")
	f.Converge()
	f.Model("apic: {}")
	f.Converge("--allow", "guard=lost-file", "--allow", "guard=traffic")
	f.has(login, "realm", "local")
	f.has(login, "providerGroup", "")
}

func TestProxyAndTrapSecretsAreNeverShown(t *testing.T) {
	f := stocked(t, `
apic:
  fabric_policies:
    proxy_policy: {http: {url: "http://proxy.example.net", username: apic, password: proxy-secret}}
    monitoring: {snmp_traps: [{name: noc, destinations: [{hostname_ip: 192.0.2.1, community: trap-secret}]}]}`)
	f.Run("render").Exits(0).Omits("proxy-secret", "trap-secret")
	f.Converge().Omits("proxy-secret", "trap-secret")
	f.has("uni/fabric/server", "httpUrl", "http://apic:proxy-secret@proxy.example.net")
	f.edit(", username: apic, password: proxy-secret", "")
	f.edit("trap-secret", "other")
	f.Run("plan", "--format", "json").Exits(0).Omits("proxy-secret", "trap-secret")
}

func TestEncryptionIsNeverTurnedOnWithoutItsPassphrase(t *testing.T) {
	f := converged(t, `apic: {fabric_policies: {config_passphrase: sixteen-characters}}`)
	f.has("uni/exportcryptkey", "passphrase", "sixteen-characters")
}

func TestAdminKeepsItsRoleWhenItLeavesTheModel(t *testing.T) {
	f := converged(t, `
apic:
  fabric_policies:
    aaa: {users: [{username: admin, password: not-sent, domains: [{name: all, roles: [{name: admin}]}]}]}`)
	f.Model("apic: {}")
	f.Converge()
	f.has("uni/userext/user-admin/userdomain-all/role-admin", "privType", "writePriv")
}
