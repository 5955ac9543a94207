package mapping_test

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/mapping"
	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// disturbed drops some of a case's objects, and gives others values that no key would.
func disturbed(t *testing.T, file string, random *rand.Rand) (objects []api.Object) {
	t.Helper()
	expected, classes, dropped := readExpected(t, file), class.NewCatalogue(), map[string]bool{}
	for _, dn := range slices.Sorted(maps.Keys(expected)) {
		object := api.Object{Class: expected[dn].Kind, DN: dn, Attributes: expected[dn].Attributes.Values()}
		if dropped[dn] = random.IntN(12) == 0; dropped[dn] || class.AnyAncestor(dn, dropped) {
			continue
		}
		for _, attribute := range object.Attributes.Names() {
			names := classes[object.Class].Names(attribute) || strings.HasSuffix(dn, "-"+object.Attributes.Get(attribute))
			// APIC itself refuses a SPAN destination without its addresses.
			if random.IntN(25) == 0 && !names && object.Class != "spanRsDestEpg" {
				object.Attributes.Set(attribute, []string{"", "odd one: #1", "7", "no"}[random.IntN(4)])
			}
		}
		objects = append(objects, object)
	}
	return objects
}

func TestWhateverAFabricHoldsIsImportedWhole(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob(corpus + "/*/expected.jsonl")
	if len(files) == 0 {
		t.Fatal("no corpus")
	}
	for i, file := range files {
		t.Run(filepath.Base(filepath.Dir(file)), func(t *testing.T) {
			classes := class.NewCatalogue()
			tree := classes.NewTree(disturbed(t, file, rand.New(rand.NewPCG(uint64(i), 1))), true)
			imported, err := mapping.Import(classes, tree, nil)
			if err != nil {
				t.Fatal(err)
			}
			for n := range tree.Root.All() {
				if n.Changed && !slices.Contains(imported.Covered, n.DN) && !classes.HoldsSecretName(n.DN) {
					t.Errorf("%s is not covered; left out: %v", n.DN, imported.LeftOut)
				}
			}
			if len(imported.Files) > 0 {
				compareImport(t, imported)
			}
		})
	}
}

func compareImport(t *testing.T, imported *engine.Imported) {
	t.Helper()
	folder := t.TempDir()
	for name, content := range imported.Files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	model, err := schema.Load(schema.Options{Paths: []string{folder}})
	if err != nil {
		t.Fatal(err)
	}
	graph, err := engine.Expand(model, []engine.Driver{aci.New(nil)})
	if err != nil {
		t.Fatal(err)
	}
	if differences, err := graph.CompareImport("aci", imported, &secret.Redactor{}); err != nil || differences != nil {
		t.Errorf("%v\n%s", err, strings.Join(differences, "\n"))
	}
}
