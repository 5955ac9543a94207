package manager

const (
	tenantID      = "sandbox-tenant"
	tenantSession = "SANDBOXTENANTSESSION"
)

func (s *Simulator) server(r request) (any, error) {
	facts := object{"platformVersion": s.options.Version, "CSRFToken": r.session.xsrf, "user": Username, "roles": []string{"netadmin"},
		"tenancyMode": "SingleTenant", "userMode": "tenant"}
	if s.options.Tenant != "" {
		facts["tenancyMode"], facts["userMode"] = "MultiTenant", "provider"
	}
	return object{"data": facts}, nil
}

func (s *Simulator) listTenants(request) (any, error) {
	if s.options.Tenant == "" {
		return s.list(nil), nil
	}
	return s.list([]object{{"name": s.options.Tenant, "tenantId": tenantID}}), nil
}

func (s *Simulator) enterTenant(r request) (any, error) {
	if s.options.Tenant == "" || r.PathValue("id") != tenantID {
		return nil, refuse("Invalid tenant", r.PathValue("id"))
	}
	return object{"VSessionId": tenantSession}, nil
}
