package manager

const factorySystemTemplate = "Factory_Default_Cisco_System_Template"

// addFactoryDefaults stores a few of the objects that every Manager starts with.
func (s *Simulator) addFactoryDefaults() {
	unnamed := object{"vipObjectType": "object", "vipType": "variable", "vipValue": ""}
	for _, template := range []struct {
		name, kind string
		definition object
	}{
		{factorySystemTemplate, "cisco_system", object{"host-name": unnamed, "system-ip": unnamed, "site-id": unnamed}},
		{"Factory_Default_Cisco_Logging_Template", "cisco_logging", object{}},
		{"Factory_Default_Cisco_BFD_Template", "cisco_bfd", object{}},
		{"Factory_Default_Cisco_OMP_ipv46_Template", "cisco_omp", object{}},
		{"Factory_Default_Cisco_Security_Template", "cisco_security", object{}},
		{"Factory_Default_AAA_CISCO_Template", "cedge_aaa", object{}},
		{"Factory_Default_Global_CISCO_Template", "cedge_global", object{}},
	} {
		s.store(&document{ID: newID(), Collection: featureTemplates, Factory: true, Body: object{
			"templateName": template.name, "templateDescription": template.name, "templateType": template.kind,
			"deviceType": []any{DefaultModel}, "templateMinVersion": "15.0.0", "templateDefinition": template.definition,
		}})
	}
	s.store(&document{ID: newID(), Collection: policyLists + "/sla", Factory: true, Body: object{
		"name": "Best-Effort", "type": "sla", "entries": []any{object{"jitter": "500", "latency": "500", "loss": "5"}},
	}})
	s.store(&document{ID: newID(), Collection: policyLists + "/app", Factory: true, Body: object{
		"name": "APP_BULK_DATA", "type": "app", "entries": []any{object{"app": "ftp"}, object{"app": "rsync"}},
	}})
}
