package document

import "slices"

// bookkeeping lists the fields at the top of a document that say nothing of what it configures. Every other field is compared.
var bookkeeping = []string{
	// What it is, which its kind and id say already.
	"@rid", "definitionId", "listId", "templateId", "type", "templateType",
	// Who made it, and for which software.
	"createdBy", "createdOn", "lastUpdated", "lastUpdatedBy", "lastUpdatedOn", "owner", "infoTag", "resourceGroup", "factoryDefault", "readOnly",
	"version", "policyVersion", "templateMinVersion", "templateClass", "gTemplateClass", "feature", "isGlobal", "supportedDevices",
	// What uses it, and what it uses.
	"activatedId", "isActivatedByVsmart", "isPolicyActivated", "policyState", "referenceCount", "references",
	"attachedMastersCount", "devicesAttached", "mastersAttached", "templateAttached", "featureTemplateUidRange", "virtualApplicationTemplates",
	// The state of the GUI's editor.
	"copyEdited", "draftMode", "editedTemplateDefinition", "policyDefinitionEdit", "templateConfigurationEdited", "viewMode",
	// Choices for which the model has no key, and which Manager fills in itself.
	"connectionPreference", "connectionPreferenceRequired", "optimized",
}

func (k Kind) isBookkeeping(field string) bool {
	switch field {
	case k.NameField():
		return true
	case "policyId": // a policy's own id, but a device template's choice of policy
		return k.stage == policyStage
	case "configType":
		return k.isFeature()
	case "description":
		return k.stage == listStage
	}
	return slices.Contains(bookkeeping, field)
}
