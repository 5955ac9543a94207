package sdwan_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/schema"
)

type sampleMap = map[string]any

// sampleKey is one key of a kind of document, with items that differ only in that key.
type sampleKey struct {
	path     string
	variants []sampleMap
}

// sampleLists finds the lists of documents, by their dotted place below sdwan.
func sampleLists(row *schema.Row, place string, lists map[string]*schema.Row) map[string]*schema.Row {
	for name, child := range row.Properties() {
		if place == "" && slices.Contains([]string{"feature_profiles", "application_catalog", "settings"}, name) || place == "" && strings.HasSuffix(name, "_groups") {
			continue // These are not for templates.
		}
		if below := strings.TrimPrefix(place+"."+name, "."); child.Type == schema.Object {
			sampleLists(child, below, lists)
		} else if child.Type == schema.Array && name != "sites" {
			lists[below] = child.Items
		}
	}
	return lists
}

// sampleValues returns values that a row accepts: all of them, or two.
func sampleValues(key string, row *schema.Row) []any {
	var values []any
	switch low, _ := strconv.Atoi(row.Keyword("minimum").Text()); {
	case row.Type == schema.Array:
		for _, item := range sampleValues(key, row.Items) {
			values = append(values, []any{sampleNamed(row, item)})
		}
	case row.Keyword("x-shape").Text() == "range":
		ends := sampleValues(key, row.Property("to"))
		values = []any{sampleMap{"from": ends[0], "to": ends[1]}, sampleMap{"from": ends[0], "to": ends[0]}}
	case row.Type == schema.Object:
		values = []any{sampleRequired(row)}
	case row.Enum != nil:
		for _, word := range row.Enum {
			values = append(values, word)
		}
	case row.Type == schema.Boolean:
		values = []any{true, false}
	case row.Type != schema.String:
		values = []any{low, low + 1}
	case strings.HasSuffix(row.Keyword("format").Text(), "prefix"):
		values = []any{"192.0.2.0/24", "198.51.100.0/24"}
	case row.Keyword("format").Exists():
		values = []any{"192.0.2.1", "192.0.2.2"}
	case key == "mac_address":
		values = []any{"00:00:5e:00:53:01", "00:00:5e:00:53:02"}
	case key == "timezone":
		values = []any{"UTC", "Europe/Paris"}
	case key == "carrier":
		values = []any{"carrier1", "carrier2"}
	default:
		values = []any{"1", "2"}
	}
	return values
}

func sampleRequired(row *schema.Row) sampleMap {
	item := sampleMap{}
	for _, key := range row.Required {
		item[key] = sampleValues(key, row.Property(key))[0]
	}
	return item
}

// sampleNamed gives an item of a list of maps the first key of its identity, if it has none.
func sampleNamed(list *schema.Row, item any) any {
	keys, isMap := item.(sampleMap)
	if isMap && len(list.Identity) > 0 && !slices.ContainsFunc(list.Identity, func(key string) bool { return keys[key] != nil }) {
		first := list.Identity[0]
		keys[first] = sampleValues(first, list.Items.Property(first))[0]
	}
	return item
}

// sampleContext returns the other keys, of this map or one around it, without which a key does nothing.
func sampleContext(key string, row *schema.Row) sampleMap {
	context := sampleMap{}
	condition := row.Keyword("x-if")
	if other := condition.Text(); other != "" {
		context[other] = nil
	}
	for other, values := range condition.Fields() {
		context[other] = values.Texts()[0]
	}
	if key == "sig_provider" {
		context["interfaces"] = nil
	}
	return context
}

// sampleKeys lists the keys below a map. The maps that it returns may hold context for an enclosing map.
func sampleKeys(row *schema.Row) []sampleKey {
	var keys []sampleKey
	for name, child := range row.Properties() {
		inner := cmp.Or(child.Items, child)
		switch {
		case child.Informational, child.Unsupported != "":
		case inner.Type == schema.Object && inner.Keyword("x-shape").Text() != "range":
			for _, key := range sampleKeys(inner) {
				for i, variant := range key.variants {
					key.variants[i] = sampleWith(row, name, variant)
				}
				keys = append(keys, sampleKey{name + "." + key.path, key.variants})
			}
		default:
			key := sampleKey{path: name}
			if !slices.Contains(row.Required, name) && !child.Default().Exists() {
				key.variants = append(key.variants, sampleWith(row, name, nil))
			}
			for _, value := range sampleValues(name, child) {
				key.variants = append(key.variants, sampleWith(row, name, value))
			}
			keys = append(keys, key)
		}
	}
	return keys
}

// sampleWith returns the smallest map in which a key has a value, or none, and takes effect.
func sampleWith(row *schema.Row, name string, value any) sampleMap {
	item, child := sampleRequired(row), row.Property(name)
	context := sampleContext(name, child)
	for other, otherRow := range row.Properties() {
		if slices.Contains(otherRow.VariableKeys(other), name) {
			context = sampleContext(other, otherRow)
		}
	}
	if inner, isMap := value.(sampleMap); isMap {
		for key, wanted := range inner {
			if cmp.Or(child.Items, child).Property(key) == nil {
				context[key] = wanted
				delete(inner, key)
			}
		}
		if child.Items != nil {
			value = []any{sampleNamed(child, inner)}
		}
	}
	for other, wanted := range context {
		if item[other] = wanted; wanted == nil && row.Property(other) != nil {
			item[other] = sampleValues(other, row.Property(other))[0]
		}
	}
	if value != nil {
		item[name] = value
	}
	return item
}

// sampleFull returns a map with every key at once: as a constant or, where there is one, as a variable.
func sampleFull(row *schema.Row, variables bool) sampleMap {
	item, skipped := sampleMap{}, map[string]bool{}
	for name, child := range row.Properties() {
		twins := child.VariableKeys(name)
		for _, twin := range twins {
			skipped[twin] = true
		}
		switch inner := cmp.Or(child.Items, child); {
		case skipped[name], variables && inner.Keyword("x-shape").Text() == "range":
		case variables && twins != nil:
			item[twins[0]] = name
		case child.Unsupported != "":
		case inner.Type != schema.Object || inner.Keyword("x-shape").Text() == "range":
			item[name] = sampleValues(name, child)[0]
		case child.Items != nil:
			item[name] = []any{sampleFull(inner, variables)}
		default:
			item[name] = sampleFull(inner, variables)
		}
	}
	return item
}

// sampleSet expands items of one kind. The objects are in the same order.
func sampleSet(t *testing.T, place string, items []sampleMap) *document.Set {
	t.Helper()
	var lines []string
	for i, item := range items {
		item = maps.Clone(item)
		item["name"] = fmt.Sprint("item", i)
		line, err := json.Marshal(item)
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, string(line))
	}
	model := "sdwan: {" + strings.ReplaceAll(place, ".", ": {") + ": [\n  " + strings.Join(lines, ",\n  ") + "]"
	return docExpand(t, model+strings.Repeat("}", strings.Count(place, ".")+1))
}

// sampleAll expands every variant of every key of a kind, in order, and then a feature template's full items.
func sampleAll(t *testing.T, place string, row *schema.Row) ([]sampleKey, *document.Set) {
	t.Helper()
	keys := slices.DeleteFunc(sampleKeys(row), func(key sampleKey) bool { return key.path == "name" })
	var items []sampleMap
	for i := range keys {
		// A list with nothing but its name is refused.
		keys[i].variants = slices.DeleteFunc(keys[i].variants, func(item sampleMap) bool { return len(item) == 1 && strings.HasPrefix(place, "policy_objects") })
		items = append(items, keys[i].variants...)
	}
	if strings.HasPrefix(place, "edge_feature_templates") {
		items = append(items, sampleFull(row, false), sampleFull(row, true))
	}
	return keys, sampleSet(t, place, items)
}

func TestDocumentEveryKeyTakesEffectAndReadsBack(t *testing.T) {
	t.Parallel()
	lists := sampleLists(schema.Root().Property("sdwan"), "", map[string]*schema.Row{})
	if len(lists) != len(document.Kinds()) {
		t.Errorf("the rows have %d kinds of document, and the driver %d", len(lists), len(document.Kinds()))
	}
	for _, place := range sample(slices.Sorted(maps.Keys(lists))) {
		t.Run(place, func(t *testing.T) {
			t.Parallel()
			keys, set := sampleAll(t, place, lists[place])
			objects := set.Objects
			for _, key := range keys {
				inputs, outcomes := map[string]bool{}, map[string]bool{}
				for i, variant := range key.variants {
					inputs[fmt.Sprint(variant)], outcomes[fmt.Sprint(objects[i].Attributes.Map())] = true, true
				}
				// A key with one allowed value has nothing to be compared with.
				if objects = objects[len(key.variants):]; len(outcomes) < min(2, len(inputs)) {
					t.Errorf("%s changes nothing", key.path)
				}
			}
			for _, o := range set.Objects {
				docRoundTrip(t, set, o)
				for _, ref := range o.Refs {
					if _, known := document.KindNamed(ref.Kind); !known {
						t.Errorf("%s refers to the unknown kind %s", ref.From.Path(), ref.Kind)
					}
				}
			}
		})
	}
}
