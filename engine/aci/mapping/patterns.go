package mapping

import (
	"strings"
	"unicode"

	"github.com/nacconverge/nacconverge/schema"
)

// patternName fills a name pattern such as LEAF\g<id> from pairs of field and value.
func (x *expander) patternName(pattern schema.Value, fields ...string) string {
	name := pattern.Text()
	for i := 0; i < len(fields); i += 2 {
		name = strings.ReplaceAll(name, `\g<`+fields[i]+">", fields[i+1])
	}
	if strings.Contains(name, `\`) {
		x.problems.Add(pattern, "this pattern has a field that is not known here, and gives the name %q", name)
	} else if name == "" || strings.ContainsFunc(name, notInNames) {
		x.problems.Add(pattern, "this pattern gives %q, which is not a name of letters, digits and _.:-", name)
	}
	// What is refused must not reach a DN template.
	return strings.Join(strings.FieldsFunc(name, notInNames), "")
}

func notInNames(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.:-", r)
}
