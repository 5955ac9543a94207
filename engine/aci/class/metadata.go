package class

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/api"
)

// Disagreements holds a class's facts against APIC's metadata. Of what the facts leave out, only an attribute that can be sent counts.
func (c Catalogue) Disagreements(kind string, meta *api.ClassMetadata, canBeSent func(attribute string) bool) (found []string) {
	facts := c[kind]
	disagree := func(format string, args ...any) { found = append(found, kind+fmt.Sprintf(format, args...)) }
	if _, fits := (&Facts{RN: meta.RN}).ParseRN(facts.Named("x")); !fits {
		disagree(" has the RN %s, not %s", meta.RN, facts.RN)
	}
	if meta.Deletable == "never" && facts.Life == Ordinary {
		disagree(" cannot be deleted")
	} else if meta.Deletable == "always" && facts.Life == WithParent {
		disagree(" can be deleted")
	}
	for _, name := range slices.Sorted(maps.Keys(meta.Properties)) {
		property := meta.Properties[name]
		if !property.Configurable || property.Naming {
			continue
		}
		compare := func(quality string, is bool, listed []string) {
			if held := slices.Contains(listed, name); held && !is {
				disagree(".%s is not %s", name, quality)
			} else if is && !held && canBeSent(name) {
				disagree(".%s is %s", name, quality)
			}
		}
		compare("create-only", property.CreateOnly, facts.CreateOnly)
		compare("write-only", property.Secure, facts.WriteOnly)
		if ours, listed := facts.Defaults[name]; listed && !isDefault(c.Kind(kind).Equal, name, ours, property) {
			disagree(".%s has the default %v, not %q", name, property.Default, ours)
		}
	}
	return found
}

// isDefault allows for the metadata's own spelling: a constant by its number, and an address as a number or not at all.
func isDefault(equal func(attribute, a, b string) bool, attribute, value string, property api.PropertyMetadata) bool {
	theirs := fmt.Sprint(property.Default)
	isNumber := strings.Trim(theirs, "0123456789") == ""
	return property.Default == nil || equal(attribute, theirs, value) || isNumber && strings.ContainsAny(value, ".:") ||
		slices.ContainsFunc(property.Constants, func(c api.Constant) bool {
			return c.Name == value && c.Value == theirs || c.Name == theirs && c.Value == value
		})
}
