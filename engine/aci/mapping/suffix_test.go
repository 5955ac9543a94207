package mapping_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

// everySuffix is the defaults: that give each name_suffix at or below a row its own value.
func everySuffix(row *schema.Row, count *int) map[string]any {
	for row.Items != nil {
		row = row.Items
	}
	defaults := map[string]any{}
	for key, below := range row.Properties() {
		if key == "name_suffix" {
			*count++
			defaults[key] = fmt.Sprintf("_%d", *count)
		} else if inside := everySuffix(below, count); len(inside) > 0 {
			defaults[key] = inside
		}
	}
	return defaults
}

// resolvedNames lists the keys that name another object of the model.
func resolvedNames(t *testing.T, paths ...string) map[string]bool {
	t.Helper()
	objects, err := expand(paths...)
	if err != nil {
		t.Fatal(err)
	}
	defined := map[string]bool{}
	for _, object := range objects {
		defined[object.ID] = true
	}
	resolved := map[string]bool{}
	for _, object := range objects {
		for _, ref := range object.Refs {
			if slices.ContainsFunc(ref.Candidates, func(id string) bool { return defined[id] }) {
				resolved[nameOf(object, ref)] = true
			}
		}
	}
	return resolved
}

func nameOf(object *engine.Object, ref engine.Ref) string {
	return fmt.Sprintf("%s %s: %s", object.Path, ref.From.Key(), ref.Kind)
}

func TestReferencesFollowEverySuffix(t *testing.T) {
	t.Parallel()
	model, err := schema.Load(schema.Options{Paths: []string{modelFile(t, inTenant("alias: any"))}})
	if err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(map[string]any{"defaults": map[string]any{"apic": everySuffix(model.Get("apic").Row(), new(int))}})
	if err != nil {
		t.Fatal(err)
	}
	suffixes := modelFile(t, string(text))
	files, _ := filepath.Glob(corpus + "/*/expected.jsonl")
	for _, file := range files {
		folder := filepath.Dir(file)
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			suffixed := resolvedNames(t, folder, suffixes)
			for name := range resolvedNames(t, folder) {
				if !suffixed[name] {
					t.Errorf("%s is lost once names have suffixes", name)
				}
			}
		})
	}
}
