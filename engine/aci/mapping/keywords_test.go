package mapping

import (
	"testing"

	"github.com/nacconverge/nacconverge/schema"
)

func TestEveryRowUsesKnownKeywords(t *testing.T) {
	t.Parallel()
	for _, section := range []string{"apic", "modules"} {
		if err := dialect.Check(schema.Root().Property(section)); err != nil {
			t.Error(err)
		}
	}
}
