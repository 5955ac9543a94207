package mapping_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
)

// example is a small model, and what must come of it.
type example struct {
	name, model string
	// want gives some attributes of some objects, by DN. A nil map says that the object is not made.
	want map[string]engine.Attributes
	// refusal is part of the error, if the model is invalid.
	refusal string
}

// notSent is an example's value for an attribute that the object lacks.
const notSent = "(not sent)"

func modelFile(t *testing.T, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "model.nac.yaml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func checkExamples(t *testing.T, examples []example) {
	t.Helper()
	for _, one := range examples {
		t.Run(one.name, func(t *testing.T) {
			t.Parallel()
			objects, err := expand(modelFile(t, one.model))
			switch {
			case one.refusal != "" && (err == nil || !strings.Contains(err.Error(), one.refusal)):
				t.Fatalf("the error is %v, want %q", err, one.refusal)
			case one.refusal == "" && err != nil:
				t.Fatal(err)
			}
			one.check(t, objects)
		})
	}
}

func (e example) check(t *testing.T, objects []*engine.Object) {
	t.Helper()
	byDN := map[string]*engine.Object{}
	for _, object := range objects {
		byDN[cmp.Or(object.PlainID, object.ID)] = object
	}
	for dn, attributes := range e.want {
		object := byDN[dn]
		if (object != nil) != (attributes != nil) {
			t.Errorf("%s: made is %t, want %t", dn, object != nil, attributes != nil)
			continue
		}
		for attribute, want := range attributes {
			got, sent := object.Attributes.Lookup(attribute)
			if !sent {
				got = notSent
			}
			if got != want {
				t.Errorf("%s: %s is %q, want %q", dn, attribute, got, want)
			}
		}
	}
}
