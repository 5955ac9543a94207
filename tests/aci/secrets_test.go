package aci_test

import (
	"strings"
	"testing"
)

func withPeerPassword(t *testing.T) *fabric {
	t.Helper()
	f := stocked(t, quickstart(t))
	f.edit("remote_as: 64500", "remote_as: 64500\n                      password: !env PEER_PASSWORD")
	f.Env["PEER_PASSWORD"] = "first&secret"
	return f
}

func TestWriteOnlySecretIsSentWhenItChangesAndClearedWhenRemoved(t *testing.T) {
	f := withPeerPassword(t)
	f.Converge().Says("password: (secret)").Omits("first&secret")
	f.has(peer, "password", "first&secret")

	f.Env["PEER_PASSWORD"] = "second-secret"
	f.plans("post-esg update " + peer)
	f.Converge().Omits("second-secret")
	f.has(peer, "password", "second-secret")
	if strings.Contains(f.Read(".converge/ledger.json"), "second-secret") {
		t.Error("the ledger holds the secret")
	}

	f.Model(quickstart(t))
	f.Converge()
	f.has(peer, "password", "")
}

func TestSecretOfAnAdoptedObjectIsNotSentUnasked(t *testing.T) {
	f := withPeerPassword(t)
	f.Converge()
	f.put(peer, "password", "set-by-hand")
	model := f.Read(modelFile)
	f.Repo = f.Fork()
	f.Model(model)

	f.writesNothing("--rebind").Exits(0).Says("Unverified secrets", peer+": password")
	f.edit("remote_as: 64500", "remote_as: 64500\n                      ttl: 2")
	f.Converge().Says("Unverified secrets")
	f.has(peer, "password", "set-by-hand")

	f.Apply("--resend-secrets", "l3out=edge").Exits(0)
	f.has(peer, "password", "first&secret")
	f.Run("plan", "--detailed-exitcode").Exits(0).Omits("Unverified")
}

func TestSecretInsideADNIsNeverShownYetCanBeRemoved(t *testing.T) {
	const community = tenant + "/ctx-main/snmpctx/community-hunter22"
	f := stocked(t, prod)
	f.edit("- name: main", "- name: main\n          snmp_context: {name: ctx, community_profiles: [{name: hunter22}]}")
	f.Run("render").Exits(0).Says("community-(secret)").Omits("hunter22")
	f.Run("render", "--show-secrets").Says(community)
	f.Converge("--log-level", "trace").Omits("hunter22")
	f.exists(community, true)
	if strings.Contains(f.Read(".converge/ledger.json"), "hunter22") {
		t.Error("the ledger holds the community")
	}

	f.edit("hunter22", "hunter33")
	f.Run("plan", "--format", "json").Omits("hunter22", "hunter33")
	f.Converge("--log-level", "trace").Omits("hunter22", "hunter33")
	f.exists(community, false)
}

func TestUsersCurrentPasswordCanBeResent(t *testing.T) {
	f := converged(t, "apic:\n  fabric_policies:\n    aaa:\n      users:\n        - {username: ops, password: Long-passw0rd}\n")
	f.Apply("--resend-secrets", "all").Exits(0)
	f.plans()
}
