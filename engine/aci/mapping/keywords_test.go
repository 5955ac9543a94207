package mapping

import (
	"slices"
	"testing"

	"github.com/nacconverge/nacconverge/schema"
)

func TestEveryHookSaysHowItIsUndone(t *testing.T) {
	t.Parallel()
	if made, undone := sortedKeys(hooks), sortedKeys(inverses); !slices.Equal(made, undone) {
		t.Errorf("the hooks are\n%v, and their inverses\n%v", made, undone)
	}
}

func TestEveryRowUsesKnownKeywords(t *testing.T) {
	t.Parallel()
	for _, section := range []string{"apic", "modules"} {
		if err := dialect.Check(schema.Root().Property(section)); err != nil {
			t.Error(err)
		}
	}
}
