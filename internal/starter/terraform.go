package starter

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclparse"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/gocty"
)

// module is a Terraform module block that reads netascode's YAML.
type module struct {
	name   string
	place  hcl.Range
	inputs hcl.Attributes
	values *hcl.EvalContext
}

func (m module) String() string {
	return fmt.Sprintf("%s:%d: module %q", m.place.Filename, m.place.Start.Line, m.name)
}

// input leaves the target as it is if the block does not set the input.
func (m module) input(name string, target any) error {
	attribute := m.inputs[name]
	if attribute == nil {
		return nil
	}
	value, problems := attribute.Expr.Value(m.values)
	if problems.HasErrors() || !value.IsWhollyKnown() {
		return fmt.Errorf("%s:%d: only Terraform can work out %s; write its value there, and run init again", attribute.Range.Filename, attribute.Range.Start.Line, name)
	}
	wanted, err := gocty.ImpliedType(target)
	if err == nil {
		value, err = convert.Convert(value, wanted)
	}
	if err == nil && !value.IsNull() {
		err = gocty.FromCtyValue(value, target)
	}
	if err != nil {
		return fmt.Errorf("%s:%d: %s: %w", attribute.Range.Filename, attribute.Range.Start.Line, name, err)
	}
	return nil
}

var topBlocks = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
	{Type: "module", LabelNames: []string{"name"}}, {Type: "variable", LabelNames: []string{"name"}}, {Type: "locals"},
}}

// readModules finds the blocks in the folder's own Terraform files.
func readModules(folder string) (modules []module, err error) {
	bodies, err := parseFiles(folder, "*.tf", "*.tf.json")
	if err != nil || len(bodies) == 0 {
		return nil, err
	}
	var blocks hcl.Blocks
	for _, body := range bodies {
		content, _, problems := body.PartialContent(topBlocks)
		if problems.HasErrors() {
			return nil, problems
		}
		blocks = append(blocks, content.Blocks...)
	}
	values, err := namedValues(folder, blocks)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, block := range blocks.OfType("module") {
		m := module{name: block.Labels[0], place: block.DefRange, inputs: attributesOf(block.Body), values: values}
		if seen[m.name] {
			return nil, fmt.Errorf("%s has a second block; join the two, and run init again", m)
		}
		if seen[m.name] = true; m.inputs["yaml_directories"] != nil || m.inputs["yaml_files"] != nil || m.inputs["model"] != nil {
			modules = append(modules, m)
		}
	}
	return modules, nil
}

// parseFiles reads the files of each pattern in turn. Like Terraform, it passes over hidden ones.
func parseFiles(folder string, patterns ...string) (bodies []hcl.Body, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	parser := hclparse.NewParser()
	for _, pattern := range patterns {
		for _, entry := range entries {
			if matches, _ := filepath.Match(pattern, entry.Name()); !matches || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
				continue
			}
			parse := parser.ParseHCLFile
			if strings.HasSuffix(pattern, ".json") {
				parse = parser.ParseJSONFile
			}
			file, problems := parse(filepath.Join(folder, entry.Name()))
			if problems.HasErrors() {
				return nil, problems
			}
			bodies = append(bodies, file.Body)
		}
	}
	return bodies, nil
}

// attributesOf passes over inner blocks, such as a variable's validation, which is all that the diagnostics are about.
func attributesOf(body hcl.Body) hcl.Attributes {
	attributes, _ := body.JustAttributes()
	return attributes
}

// namedValues has the variables, locals and paths that can be known without running Terraform.
func namedValues(folder string, blocks hcl.Blocks) (*hcl.EvalContext, error) {
	variables, locals := map[string]cty.Value{}, map[string]cty.Value{}
	here := cty.StringVal(".")
	values := &hcl.EvalContext{Variables: map[string]cty.Value{"path": cty.ObjectVal(map[string]cty.Value{"module": here, "root": here, "cwd": here})}}
	set := func(in map[string]cty.Value, name string, attribute *hcl.Attribute) bool {
		value, problems := attribute.Expr.Value(values)
		if !problems.HasErrors() {
			in[name] = value
		}
		return !problems.HasErrors()
	}
	for _, block := range blocks.OfType("variable") {
		// Terraform would take the environment's value in place of the default.
		_, overridden := os.LookupEnv("TF_VAR_" + block.Labels[0])
		if fallback := attributesOf(block.Body)["default"]; fallback != nil && !overridden {
			set(variables, block.Labels[0], fallback)
		}
	}
	bodies, err := parseFiles(folder, "terraform.tfvars", "terraform.tfvars.json", "*.auto.tfvars", "*.auto.tfvars.json")
	for _, body := range bodies {
		for name, attribute := range attributesOf(body) {
			set(variables, name, attribute)
		}
	}
	values.Variables["var"] = cty.ObjectVal(variables)

	var waiting []*hcl.Attribute
	for _, block := range blocks.OfType("locals") {
		for _, attribute := range attributesOf(block.Body) {
			waiting = append(waiting, attribute)
		}
	}
	// A local may use others, in any order.
	for before := -1; before != len(waiting); {
		before = len(waiting)
		waiting = slices.DeleteFunc(waiting, func(local *hcl.Attribute) bool { return set(locals, local.Name, local) })
		values.Variables["local"] = cty.ObjectVal(locals)
	}
	return values, err
}
