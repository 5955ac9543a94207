package plugins

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// Format says what a name stands for. It is also the format of a parameter that holds such a name.
type Format string

// The formats.
const (
	KindFormat     Format = "kind"
	SelectorFormat Format = "selector"
	KeysFormat     Format = "model-keys" // as in apic.tenants.bridge_domains
)

// Name is a word of converge's that a policy relies on. A wrong one would turn a rule off in silence.
type Name struct {
	Format Format
	Text   string
	Place  string // where the policy has it
}

// Names lists those in the manifest and the parameters.
func (p *Policy) Names() []Name {
	var names []Name
	for _, kind := range p.Kinds {
		names = append(names, Name{KindFormat, kind, "the manifest's kinds"})
	}
	var given map[string]any
	_ = json.Unmarshal(p.params, &given) // resolveParams encoded it
	for _, param := range slices.Sorted(maps.Keys(p.Params)) {
		names = append(names, namesIn(p.Params[param], given[param], "parameter "+param)...)
	}
	return names
}

// namesIn follows a value and its JSON Schema down together.
func namesIn(schema, value any, place string) (names []Name) {
	rule, _ := schema.(map[string]any)
	switch value := value.(type) {
	case string:
		if format, _ := rule["format"].(string); slices.Contains([]Format{KindFormat, SelectorFormat, KeysFormat}, Format(format)) {
			names = append(names, Name{Format(format), value, place})
		}
	case []any:
		for _, item := range value {
			names = append(names, namesIn(rule["items"], item, place)...)
		}
	case map[string]any:
		properties, _ := rule["properties"].(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			inner, listed := properties[key]
			if !listed {
				inner = rule["additionalProperties"]
			}
			names = slices.Concat(names, namesIn(rule["propertyNames"], key, place), namesIn(inner, value[key], place))
		}
	}
	return names
}

// checkUsed checks the names that a result says the rule has used. Its error reads on from "the policy".
func checkUsed(output []byte, check func(Name) error) error {
	var result struct {
		Used map[Format][]string `json:"used"`
	}
	if check == nil || json.Unmarshal(output, &result) != nil {
		return nil //nolint:nilerr // A result may have keys of its own.
	}
	for _, format := range []Format{KindFormat, SelectorFormat, KeysFormat} {
		for _, text := range result.Used[format] {
			if err := check(Name{Format: format, Text: text}); err != nil {
				return fmt.Errorf("looks for %q, which cannot exist: %w", text, err)
			}
		}
	}
	return nil
}
