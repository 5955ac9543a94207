package schema_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine/sdwan"
	"github.com/nacconverge/nacconverge/schema"
)

// Rows stay in memory once they are read, so each model is expanded in a process of its own.
func TestAModelReadsOnlyTheRowsOfTheFeaturesThatItNames(t *testing.T) {
	const modelVariable = "CONVERGE_TEST_MODEL"
	if path := os.Getenv(modelVariable); path != "" {
		model, err := schema.Load(schema.Options{Paths: []string{path}})
		if err != nil {
			t.Fatal(err)
		}
		driver := sdwan.New(os.Getenv, sdwan.Options{})
		expansion, _ := driver.Expand(model)
		for _, o := range expansion.Objects {
			for attribute := range o.Attributes.All {
				driver.Kind(o.Kind).Equal(attribute, "a", "b")
			}
		}
		fmt.Println(schema.RowFilesRead())
		return
	}
	t.Parallel()
	for model, want := range map[string]string{
		"sdwan: {edge_feature_templates: {banner_templates: [{name: b, description: d}]}, sites: [{id: 1, routers: [{chassis_id: r}]}]}": "",
		"sdwan: {feature_profiles: {system_profiles: [{name: p, omp: {ecmp_limit: 8}}]}}":                                                "common profiles system system_overlay",
	} {
		path := filepath.Join(t.TempDir(), "model.yaml")
		if err := os.WriteFile(path, []byte(model), 0o600); err != nil {
			t.Fatal(err)
		}
		child := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$")
		child.Env = append(os.Environ(), modelVariable+"="+path)
		output, err := child.Output()
		var read []string
		for _, match := range regexp.MustCompile(`rows/sdwan/profiles/(\w+)`).FindAllSubmatch(output, -1) {
			read = append(read, string(match[1]))
		}
		if got := strings.Join(read, " "); err != nil || got != want {
			t.Errorf("%s reads %q, and not %q: %v\n%s", model, got, want, err, output)
		}
	}
}
