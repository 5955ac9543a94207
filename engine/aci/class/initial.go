package class

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
)

//go:embed initial.txt
var initialTable string

var initialValues = sync.OnceValue(func() map[string]engine.Attributes {
	all := map[string]engine.Attributes{}
	for line := range strings.Lines(factoryTable + initialTable) {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		if all[fields[0]] == nil {
			all[fields[0]] = engine.Attributes{}
		}
		for _, field := range fields[1:] {
			attribute, value, _ := strings.Cut(field, "=")
			all[fields[0]][attribute] = value
		}
	}
	return all
})

// InitialValues is what a new object of a class has where it is given no value. The caller must not change it.
func InitialValues(kind string) engine.Attributes { return initialValues()[kind] }
