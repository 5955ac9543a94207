package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

// stateFolder holds what converge keeps between runs, in the working folder.
const stateFolder = ".converge"

// modelFlags say which model to read.
type modelFlags struct {
	Paths     []string         `arg:"" optional:"" name:"path" help:"Files and folders of the model. The default is data. A later one overrides an earlier one."`
	Config    string           `placeholder:"FILE" help:"The repository's settings. The default is converge.yaml, if there is one."`
	Only      engine.Selectors `placeholder:"SELECTOR" sep:"none" help:"Narrow the run, as in tenant=prod. Repeatable."`
	NonStrict bool             `help:"Only warn about unknown keys."`
}

// workspace is a repository's settings and its model, expanded.
type workspace struct {
	settings engine.Settings
	paths    []string
	only     engine.Selectors
	graph    *engine.Graph
	// env is what the drivers see of the environment. A sandbox replaces it.
	env func(string) string
}

// readSettings is the quick first half of loading, so that other work can start beside the second.
func (f *modelFlags) readSettings() (*workspace, error) {
	w := &workspace{paths: f.Paths, only: f.Only, env: os.Getenv}
	if _, err := os.Stat(schema.SettingsFile); f.Config != "" || !errors.Is(err, fs.ErrNotExist) {
		if w.settings, err = engine.LoadSettings(cmp.Or(f.Config, schema.SettingsFile)); err != nil {
			return nil, err
		}
	}
	if len(w.paths) == 0 {
		w.paths = w.settings.Paths
	}
	if len(w.paths) == 0 {
		w.paths = []string{"data"}
	}
	if len(w.only) == 0 {
		w.only = w.settings.Only
	}
	return w, nil
}

func (w *workspace) readModel(nonStrict bool) error {
	model, err := schema.Load(schema.Options{Paths: w.paths, Exclude: w.settings.Exclude, NonStrict: nonStrict})
	if err != nil {
		return err
	}
	var drivers []engine.Driver
	for _, c := range controllers() {
		drivers = append(drivers, c.driver(func(name string) string { return w.env(name) }))
	}
	w.graph, err = engine.Expand(model, drivers)
	return err
}

func (f *modelFlags) load() (*workspace, error) {
	w, err := f.readSettings()
	if err != nil {
		return nil, err
	}
	return w, w.readModel(f.NonStrict)
}

// stablePaths spells the PATHs the same way however they were typed, and wherever the repository is checked out.
func (w *workspace) stablePaths() []string {
	stable := make([]string, len(w.paths))
	for i, path := range w.paths {
		stable[i] = w.stableName(path)
	}
	return stable
}

func (w *workspace) stableName(path string) string {
	here, _ := os.Getwd()
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return filepath.ToSlash(filepath.Clean(path))
}
