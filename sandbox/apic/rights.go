package apic

import (
	"fmt"
	"slices"
	"strings"
)

// sees reports whether an object is in one of the user's security domains.
func (u User) sees(dn string) bool {
	tenant, inTenant := strings.CutPrefix(dn, "uni/tn-")
	tenant, _, _ = strings.Cut(tenant, "/")
	return u.Tenants == nil || dn == "uni" || inTenant && (tenant == "common" || slices.Contains(u.Tenants, tenant))
}

func (u User) mayWrite(dn string) error {
	if u.ReadOnly || u.Tenants != nil && (!u.sees(dn) || dn == "uni" || strings.HasPrefix(dn+"/", "uni/tn-common/")) {
		return refusal(codeNoAccess, "user %s does not have domain access to config Mo, at %s", u.Name, dn)
	}
	return nil
}

// domains is the children of the reply to a login.
func (u User) domains() string {
	name, role := "all", "admin"
	if u.Tenants != nil {
		name, role = "tenants", "tenant-admin"
	}
	writes := role
	if u.ReadOnly {
		writes = ""
	}
	return fmt.Sprintf(`[{"aaaUserDomain":{"attributes":{"name":%q,"rolesR":%q,"rolesW":%q}}}]`, name, role, writes)
}
