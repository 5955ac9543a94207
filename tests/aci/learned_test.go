package aci_test

import "testing"

func TestLearnedAddressesDoNotKeepAnEPG(t *testing.T) {
	f := converged(t, prod)
	f.put(db + "/cep-00:00:5E:00:53:01/ip-[192.0.2.10]")
	f.edit(dbLines, "")
	f.Converge("--allow", "all")
	f.exists(db, false)
}

func TestTheDomainThatAPICGivesEveryUserDoesNotKeepOne(t *testing.T) {
	const user = "uni/userext/user-ops"
	f := converged(t, "apic: {fabric_policies: {aaa: {users: [{username: ops, password: Long-passw0rd}]}}}")
	f.Run("plan").Exits(0).Omits("userdomain-common")
	f.Model("apic: {}")
	f.put(user + "/userdomain-common/role-tenant-admin")
	f.writesNothing("--allow", "all").Exits(4).Says("role-tenant-admin")
	if err := f.apic.Remove(user + "/userdomain-common/role-tenant-admin"); err != nil {
		t.Fatal(err)
	}
	f.Converge("--allow", "all")
	f.exists(user, false)
}
