package mapping_test

import (
	"bufio"
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci"
	"github.com/nacconverge/nacconverge/schema"
)

const corpus = "../../../tests/aci/testdata/corpus"

type expectedObject struct {
	ID, Kind   string
	Attributes engine.Attributes
	Optional   bool
}

func expand(paths ...string) ([]*engine.Object, error) {
	model, err := schema.Load(schema.Options{Paths: paths})
	if err != nil {
		return nil, err
	}
	graph, err := engine.Expand(model, []engine.Driver{aci.New(nil)})
	if err != nil {
		return nil, err
	}
	return graph.Parts[0].Objects, nil
}

func readExpected(t *testing.T, name string) map[string]expectedObject {
	t.Helper()
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	expected := map[string]expectedObject{}
	for lines := bufio.NewScanner(file); lines.Scan(); {
		var object expectedObject
		if err := json.Unmarshal(lines.Bytes(), &object); err != nil {
			t.Fatal(err)
		}
		expected[object.ID] = object
	}
	return expected
}

func TestCorpusRendersExactly(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob(corpus + "/*/expected.jsonl")
	if len(files) == 0 {
		t.Fatal("no corpus")
	}
	for _, file := range files {
		t.Run(filepath.Base(filepath.Dir(file)), func(t *testing.T) {
			t.Parallel()
			objects, err := expand(filepath.Dir(file))
			if err != nil {
				t.Fatal(err)
			}
			compareObjects(t, objects, readExpected(t, file))
		})
	}
}

func compareObjects(t *testing.T, objects []*engine.Object, expected map[string]expectedObject) {
	t.Helper()
	for _, object := range objects {
		id := cmp.Or(object.PlainID, object.ID)
		want, known := expected[id]
		delete(expected, id)
		if !known || want.Kind != object.Kind {
			t.Errorf("extra %s %s %v", object.Kind, id, object.Attributes.Map())
			continue
		}
		both := object.Attributes.Copy()
		maps.Copy(both, want.Attributes)
		for _, attribute := range slices.Sorted(maps.Keys(both)) {
			got, sent := object.Attributes.Lookup(attribute)
			if value, wanted := want.Attributes[attribute]; got != value || sent != wanted {
				t.Errorf("%s: %s is %q (sent: %t), want %q (sent: %t)", id, attribute, got, sent, value, wanted)
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(expected)) {
		if !expected[id].Optional {
			t.Errorf("missing %s %s %v", expected[id].Kind, id, expected[id].Attributes)
		}
	}
}
