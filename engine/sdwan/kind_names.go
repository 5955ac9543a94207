package sdwan

import "github.com/nacconverge/nacconverge/engine/sdwan/document"

// KindNames implements engine.KindLister.
func (*Driver) KindNames() []string {
	names := []string{document.RouterKind, document.ActivationKind}
	for _, kind := range document.Kinds() {
		names = append(names, kind.Name)
	}
	return names
}
