package kind

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/emit"
)

var configletKind = Kind{
	Name: Configlet, Collection: api.Configlets, Needs: Configlets, list: "configlets", whole: true,
	blank: func() Resource { return &configlet{} }, expand: (*expansion).configlet, read: readConfiglets,
}

const (
	keyCondition  = "condition"
	keyGenerators = "generators"
)

// generatorFields gives Apstra's name for each key of a generator.
var generatorFields = map[string]string{
	"style": "config_style", "section": "section", "section_condition": "section_condition",
	"text": "template_text", "negation_text": "negation_template_text", "filename": "filename",
}

// conditionKeys gives the property of a switch that each short form of a condition tests.
var conditionKeys = map[string]string{"roles": "role", "hostnames": "hostname"}

type configlet struct {
	settings
	displayName string
}

func generatorKey(index int) string { return itemKey(keyGenerators, strconv.Itoa(index+1)) }

// keyFor returns a key, or its twin that holds a secret.
func keyFor(key string, isSecret bool) string {
	if isSecret {
		return "secret_" + key
	}
	return key
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{\s*[\w.]+\s*}}`) })

// seemsSecret reports whether configuration has a line that would be masked. The name of a value gives nothing away.
func seemsSecret(text string) bool {
	return slices.ContainsFunc(strings.Split(placeholder().ReplaceAllString(text, ""), "\n"), func(line string) bool { return secret.MaskConfig(line) != strings.TrimSpace(line) })
}

func readConfiglets(_ *Contents, r *Replies) []stored {
	return Convert(r.Configlets, func(listed api.Configlet) stored {
		c := &configlet{settings{keyCondition: listed.Condition}, listed.Content.Name}
		for i, generator := range listed.Content.Generators {
			for key, name := range generatorFields {
				c.settings[generatorKey(i)+key] = generator[name]
			}
		}
		return stored{listed.ID, listed.Label, c}
	})
}

func (c *configlet) With(attributes engine.Attributes) Resource {
	return &configlet{c.merged(attributes), c.displayName}
}

func (c *configlet) Body(to Destination) any {
	body := api.Configlet{Label: to.Name, Condition: c.settings[keyCondition]}
	body.Content.Name = cmp.Or(c.displayName, to.Name)
	for i := range c.items(keyGenerators) {
		generator := map[string]string{}
		for key, name := range generatorFields {
			if text := c.settings[generatorKey(i)+key]; text != "" || key != "section_condition" {
				generator[name] = text
			}
		}
		body.Content.Generators = append(body.Content.Generators, generator)
	}
	return body
}

func (c *configlet) describe(live *engine.Live) {
	for attribute, text := range c.settings {
		if strings.HasSuffix(attribute, "text") && seemsSecret(text) {
			live.Secret = append(live.Secret, attribute)
		}
	}
}

func (c *configlet) extras() any { return &struct{ DisplayName *string }{&c.displayName} }

func formatCondition(property string, values []string) string {
	return property + " in [" + strings.Join(Convert(values, strconv.Quote), ", ") + "]"
}

func (c *configlet) export(x *Export, item *emit.Value) string {
	condition := c.settings[keyCondition]
	item.Set(keyCondition, emit.Text(condition))
	for key, property := range conditionKeys {
		var values []string
		if json.Unmarshal([]byte(strings.TrimPrefix(condition, property+" in ")), &values) == nil && len(values) > 0 && formatCondition(property, values) == condition {
			item.Set(keyCondition, nil).Set(key, listOf(values))
		}
	}
	for i := range c.items(keyGenerators) {
		generator := item.Append(keyGenerators, emit.Map())
		for _, key := range slices.Sorted(maps.Keys(generatorFields)) {
			text := c.settings[generatorKey(i)+key]
			isSecret := strings.HasSuffix(key, "text") && seemsSecret(text)
			generator.Set(keyFor(key, isSecret), x.text(generatorKey(i)+key, text, isSecret))
		}
	}
	return ""
}

func (e *expansion) configlet(object *engine.Object, v schema.Value) {
	given := slices.DeleteFunc([]string{"roles", "hostnames", keyCondition}, func(key string) bool { return len(v.Get(key).Items()) == 0 })
	switch {
	case len(given) != 1:
		e.problems.Add(v, "say where this configlet applies with exactly one of roles, hostnames and condition")
	case given[0] == keyCondition:
		setKeys(object, "", v, keyCondition)
	default:
		setAttribute(object, keyCondition, formatCondition(conditionKeys[given[0]], v.Get(given[0]).Texts()), v.Get(given[0]))
	}
	for i, generator := range v.Get(keyGenerators).Items() {
		setGiven(object, generatorKey(i), generator, slices.Sorted(maps.Keys(generatorFields))...)
		for _, key := range []string{"text", "negation_text"} {
			open, hidden := generator.Get(key), generator.Get(keyFor(key, true))
			switch {
			case open.Exists() && hidden.Exists(), key == "text" && !open.Exists() && !hidden.Exists():
				e.problems.Add(generator, "give either %s or %s", key, keyFor(key, true))
			case hidden.Exists():
				setAttribute(object, generatorKey(i)+key, hidden.Text(), hidden)
			case seemsSecret(open.Text()):
				markSecret(object, generatorKey(i)+key)
			}
		}
	}
}
