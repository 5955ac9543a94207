package document

import (
	"testing"

	"github.com/nacconverge/nacconverge/schema"
)

func TestRowsHaveNoUnknownKeyword(t *testing.T) {
	t.Parallel()
	if err := dialect.Check(schema.Root().Property("sdwan")); err != nil {
		t.Error(err)
	}
}
