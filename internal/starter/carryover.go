package starter

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/nacconverge/nacconverge/schema"
)

// settings is the part of converge.yaml that a module's inputs decide.
type settings struct {
	Paths   []string `yaml:"paths,flow"`
	Exclude []string `yaml:"exclude,flow,omitempty"`
	Only    []string `yaml:"only,omitempty"`
}

// carryOver makes the starter's settings say what the modules' inputs say, and drops its example.
func carryOver(folder string, modules []module, files map[string][]byte) error {
	var carried settings
	paths := map[string][]string{}
	for _, m := range modules {
		controller, err := m.controller()
		if err != nil {
			return err
		}
		if paths[controller] != nil {
			return fmt.Errorf("%s is the second for %s; run init in a new folder, and give each its own settings file", m, controller)
		}
		if paths[controller], err = m.paths(); err != nil {
			return err
		}
		for _, path := range paths[controller] {
			if !slices.Contains(carried.Paths, path) {
				carried.Paths = append(carried.Paths, path)
			}
		}
		if controller == "aci" {
			if carried.Only, err = m.managed(); err != nil {
				return err
			}
		}
	}
	if carried.Only != nil && paths["sdwan"] != nil {
		carried.Only = append(carried.Only, "sdwan")
	}
	// The ACI module reads no subfolders, and the SD-WAN module does.
	for _, parent := range paths["aci"] {
		entries, _ := os.ReadDir(filepath.Join(folder, parent)) // It may be a file, and validate reports one that is missing.
		for _, entry := range entries {
			below := path.Join(parent, entry.Name())
			if entry.IsDir() && entry.Name()[0] != '.' && !slices.Contains(paths["sdwan"], parent) && !slices.Contains(carried.Paths, below) {
				carried.Exclude = append(carried.Exclude, below)
			}
		}
	}
	text, err := yaml.MarshalWithOptions(carried, yaml.IndentSequence(true))
	files[schema.SettingsFile] = bytes.Replace(files[schema.SettingsFile], []byte("paths: [data]\n"), text, 1)
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return strings.HasPrefix(name, "data/") })
	return err
}

// aciSections each have an input manage_SECTION, which is false unless the block sets it.
var aciSections = []string{"access_policies", "fabric_policies", "pod_policies", "node_policies", "interface_policies", "tenants"}

func (m module) controller() (string, error) {
	var source string
	if err := m.input("source", &source); err != nil {
		return "", err
	}
	switch {
	case m.inputs["model"] != nil:
		return "", fmt.Errorf("%s is given a model; save that as YAML, list it in yaml_files instead, and run init again", m)
	case m.inputs["count"] != nil, m.inputs["for_each"] != nil:
		return "", fmt.Errorf("%s has count or for_each; run init in a new folder, and give each instance its own settings file", m)
	case strings.Contains(source, "nac-sdwan"):
		return "sdwan", nil
	case strings.Contains(source, "nac-aci"), slices.ContainsFunc(aciSections, func(section string) bool { return m.inputs["manage_"+section] != nil }):
		return "aci", nil
	case strings.Contains(source, "sdwan"): // A local copy.
		return "sdwan", nil
	}
	return "", fmt.Errorf("%s is neither netascode's ACI module nor its SD-WAN module; run init in a new folder", m)
}

func (m module) paths() ([]string, error) {
	var folders, files []string
	if err := cmp.Or(m.input("yaml_directories", &folders), m.input("yaml_files", &files)); err != nil {
		return nil, err
	}
	paths := slices.Concat(folders, files)
	for i := range paths {
		paths[i] = path.Clean(strings.ReplaceAll(paths[i], `\`, "/"))
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s reads no YAML", m)
	}
	return paths, nil
}

// managed returns the selectors for what the ACI module manages, or none if that is everything.
func (m module) managed() (only []string, err error) {
	parts := map[string]struct{ input, selector string }{
		"tenants":            {"managed_tenants", "tenant=%s"},
		"interface_policies": {"managed_interface_policies_nodes", "apic.interface_policies.nodes[%s]"},
	}
	for _, section := range aciSections {
		var managed bool
		var names []string
		if err := cmp.Or(m.input("manage_"+section, &managed), m.input(parts[section].input, &names)); err != nil {
			return nil, err
		}
		if !managed {
			continue
		}
		if len(names) == 0 {
			only = append(only, section)
		}
		for _, name := range names {
			only = append(only, fmt.Sprintf(parts[section].selector, name))
		}
	}
	switch {
	case only == nil:
		return nil, fmt.Errorf("%s manages nothing, since no manage_ input is true; set the ones that your pipeline passes, and run init again", m)
	case slices.Equal(only, aciSections):
		return nil, nil
	}
	return only, nil
}
