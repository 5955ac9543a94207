package mapping_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/mapping"
	"github.com/nacconverge/nacconverge/schema"
)

// A key that is accepted and then dropped would let apply succeed without doing what the model says.
func TestEveryKeyChangesTheOutputOrSaysThatItDoesNot(t *testing.T) {
	t.Parallel()
	unproven := map[string]*schema.Row{}
	listKeys(unproven, "apic", schema.Root().Property("apic"))
	folders, _ := filepath.Glob(corpus + "/*")
	var specimens []*specimen
	for _, folder := range slices.Concat([]string{"testdata/rare_keys"}, folders) {
		if files, _ := filepath.Glob(folder + "/*.yaml"); files != nil {
			one := newSpecimen(t, files)
			maps.DeleteFunc(unproven, func(key string, _ *schema.Row) bool { return one.fed[key] })
			specimens = append(specimens, one)
		}
	}
	// Smaller models expand sooner.
	slices.SortStableFunc(specimens[1:], func(a, b *specimen) int { return len(a.output) - len(b.output) })
	// A key is likeliest to count where it is written, so those places come first.
	for _, written := range []bool{true, false} {
		for _, one := range specimens {
			maps.DeleteFunc(unproven, func(key string, row *schema.Row) bool { return one.respondsTo(key, row, written) })
		}
	}
	for _, key := range slices.Sorted(maps.Keys(unproven)) {
		t.Errorf("%s changes nothing: map it, mark it x-info, or use it in testdata/rare_keys", key)
	}
}

// listKeys finds the keys that hold values. An expected_state counts as one, since it is read whole.
func listKeys(keys map[string]*schema.Row, path string, row *schema.Row) {
	holder := row
	if row.Items != nil {
		holder = row.Items
	}
	switch {
	case row.Informational || row.DefaultsOnly || row.Unsupported != "":
	case path == "apic.objects": // Its keys are the object itself.
	case holder.Type != schema.Object || strings.HasSuffix(path, ".expected_state"):
		keys[path] = row
	default:
		for name, below := range holder.Properties() {
			listKeys(keys, path+"."+name, below)
		}
	}
}

// specimen is a valid model whose files can be edited.
type specimen struct {
	t         *testing.T
	folder    string
	documents map[string]map[string]any
	output    string
	// fed holds the keys that some object lists among its inputs.
	fed map[string]bool
}

func newSpecimen(t *testing.T, files []string) *specimen {
	t.Helper()
	s := &specimen{t: t, folder: t.TempDir(), documents: map[string]map[string]any{}, fed: map[string]bool{}}
	for _, file := range files {
		var document map[string]any
		content, err := os.ReadFile(file)
		if err == nil {
			err = yaml.Unmarshal(content, &document)
		}
		if err != nil {
			t.Fatal(err)
		}
		s.documents[filepath.Base(file)] = document
		s.save(filepath.Base(file))
	}
	objects, err := expand(s.folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, object := range objects {
		for _, input := range object.Inputs {
			if input.From.Exists() {
				s.fed[itemLabel.ReplaceAllString(input.From.Path(), "")] = true
			}
		}
	}
	s.output = s.render()
	return s
}

var itemLabel = regexp.MustCompile(`\[[^]]*]`)

func (s *specimen) save(name string) {
	content, err := yaml.Marshal(s.documents[name])
	if err == nil {
		err = os.WriteFile(filepath.Join(s.folder, name), content, 0o600)
	}
	if err != nil {
		s.t.Fatal(err)
	}
}

// render gives all that the model asks of a fabric, or "" if it is invalid.
func (s *specimen) render() string {
	model, err := schema.Load(schema.Options{Paths: []string{s.folder}})
	if err != nil {
		return ""
	}
	expansion, problems := mapping.Expand(class.NewCatalogue(), model)
	if slices.ContainsFunc(problems, func(p schema.Problem) bool { return !p.Warning }) {
		return ""
	}
	var text strings.Builder
	for _, expectation := range expansion.Expectations {
		fmt.Fprintln(&text, expectation.DN)
	}
	for _, object := range expansion.Objects {
		fmt.Fprintln(&text, object.ID, object.Attributes.Map(), object.Unmanaged)
	}
	return text.String()
}

// respondsTo reports whether another value for the key, where it is or is not written, gives another valid output.
func (s *specimen) respondsTo(key string, row *schema.Row, written bool) bool {
	path := strings.Split(key, ".")
	above, last := path[:len(path)-1], path[len(path)-1]
	for name, document := range s.documents {
		for _, holder := range mapsAt(document, above) {
			if (holder[last] != nil) == written && s.changesWith(name, holder, last, row) {
				return true
			}
		}
	}
	return false
}

func (s *specimen) changesWith(file string, holder map[string]any, key string, row *schema.Row) bool {
	original := holder[key]
	defer func() {
		holder[key] = original
		s.save(file)
	}()
	return slices.ContainsFunc(otherValues(row, original), func(value any) bool {
		holder[key] = value
		s.save(file)
		output := s.render()
		return output != "" && output != s.output
	})
}

func mapsAt(value any, path []string) []map[string]any {
	var found []map[string]any
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			found = append(found, mapsAt(item, path)...)
		}
	case map[string]any:
		if len(path) > 0 {
			return mapsAt(value[path[0]], path[1:])
		}
		found = append(found, value)
	}
	return found
}

// otherValues lists values to try in place of the current one, which is nil if the key is left out.
func otherValues(row *schema.Row, current any) []any {
	var values []any
	switch {
	case row.Items != nil:
		for _, item := range otherValues(row.Items, nil) {
			values = append(values, []any{item})
		}
	case row.Type == schema.Object:
		values = []any{map[string]any{"minimum_health": 50}}
	case row.Type == schema.Boolean:
		values = []any{true, false}
	case row.Enum != nil:
		values = []any{row.Enum[0], row.Enum[len(row.Enum)-1]}
	case row.Type == schema.Integer || row.Type == schema.Number:
		values = []any{row.Keyword("maximum").Int(), row.Keyword("minimum").Int()}
	case row.Keyword("format").Exists():
		values = []any{"192.0.2.77", "192.0.2.77/24"}
	default:
		values = []any{"OTHER"}
	}
	if current != nil {
		values = append(values, nil)
	}
	return slices.DeleteFunc(values, func(value any) bool { return fmt.Sprint(value) == fmt.Sprint(current) })
}
