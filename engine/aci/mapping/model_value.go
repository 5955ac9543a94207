package mapping

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// ToModelValue runs a row backwards, to show an attribute's value as the YAML would say it.
func ToModelValue(input engine.Input, value string) (string, bool) {
	for _, r := range dialect.Of(input.From.Row()).Targets() {
		m := &r.Own
		if !slices.Contains(m.attributes, input.Attribute) {
			continue
		}
		if m.flag != "" {
			return strconv.FormatBool(slices.Contains(strings.Split(value, ","), m.flag)), true
		}
		if before, after, _ := strings.Cut(m.format, "{}"); m.format != "" && value != "" {
			// Whatever a template put before the value ends with the template's last literal text.
			lead := before[strings.LastIndex(before, "}")+1:]
			_, rest, found := strings.Cut(value, lead)
			return strings.TrimSuffix(rest, after), found
		}
		for _, written := range slices.Sorted(maps.Keys(r.Map)) {
			if r.Map[written] == value {
				return written, true
			}
		}
		// A switch that sends nothing when it is off is off at every other value.
		if _, sent := r.Translate("false"); !sent {
			return "false", true
		}
		return value, true
	}
	return "", false
}
