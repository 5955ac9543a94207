package apstra

// KindNames implements engine.KindLister.
func (*Driver) KindNames() []string {
	return []string{kindBlueprint, kindPolicy, kindZone, kindNetwork}
}
