package run

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/nacconverge/nacconverge/engine"
)

// Consent saves a plan again, as if it had been made with --allow for each guard that waits, and returns those guards.
// Like any saved consent, it lifts no guard that is new at apply.
func Consent(file, out string) (lifted []engine.Guard, err error) {
	var made request
	saved, err := readSavedPlan(file, func(text []byte) error { return json.Unmarshal(text, &made) })
	if err != nil {
		return nil, err
	}
	for i, guard := range saved.Guards {
		if guard.Consent && !guard.Allowed {
			lifted, made.Allow = append(lifted, guard), append(made.Allow, engine.GuardConsent(guard.Name).Strings()...)
			saved.Guards[i].Allowed = true
		}
	}
	if err := saved.Refusal(); err != nil {
		return nil, err
	}
	saved.Preconditions.Request, _ = json.Marshal(made) // It has only text, numbers and switches.
	content, err := saved.Encode()
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(out), 0o777)); err != nil {
		return nil, err
	}
	return lifted, os.WriteFile(out, content, 0o666)
}
