package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan"
	"github.com/nacconverge/nacconverge/schema"
)

const dataFolder = "data"

// modelFlags say which model to read.
type modelFlags struct {
	Paths     []string         `arg:"" optional:"" name:"path" help:"Files and folders of the model. The default is data. A later one overrides an earlier one."`
	Config    string           `placeholder:"FILE" help:"The repository's settings. The default is the converge.yaml in or above the model's folder."`
	Only      engine.Selectors `placeholder:"SELECTOR" sep:"none" help:"Narrow the run, as in tenant=prod. Repeatable."`
	NonStrict bool             `help:"Only warn about unknown keys."`
}

// workspace is a repository's settings and its model, expanded.
type workspace struct {
	repository
	settings engine.Settings
	paths    []string
	// chosen is set if the settings are known to be meant for these paths.
	chosen  bool
	only    engine.Selectors
	graph   *engine.Graph
	routers sdwan.Options
	// env is what the drivers see of the environment. A sandbox replaces it.
	env func(string) string
}

// readSettings is the quick first half of loading, so that other work can start beside the second.
func (f *modelFlags) readSettings() (_ *workspace, err error) {
	w := &workspace{paths: f.Paths, env: os.Getenv}
	if w.repository, err = findRepository(f.Config, f.Paths); err != nil {
		return nil, err
	}
	if w.settingsFile != "" {
		if w.settings, err = engine.LoadSettings(w.settingsFile); err != nil {
			return nil, err
		}
	}
	w.only, w.chosen = f.Only.Within(w.settings.Only), f.Config != ""
	switch {
	case len(w.paths) > 0:
	case len(w.settings.Paths) > 0 && (w.chosen || w.root == "." || !isFolder(dataFolder) || w.listsOwnData()):
		w.paths, w.chosen = w.settings.Paths, true
	case isFolder(dataFolder): // Settings further up do not put another model in the place of this folder's own.
		w.paths = []string{dataFolder}
	default:
		w.paths = []string{filepath.Join(w.root, dataFolder)}
	}
	return w, nil
}

// listsOwnData reports whether the settings' paths hold the working folder's data.
func (w *workspace) listsOwnData() bool {
	return slices.ContainsFunc(w.settings.Paths, func(path string) bool {
		below, err := filepath.Rel(resolved(path), resolved(dataFolder))
		return err == nil && filepath.IsLocal(below)
	})
}

func (w *workspace) readModel(nonStrict bool) error {
	exclude := w.settings.Exclude
	if w.settingsFile != "" {
		exclude = append(slices.Clone(exclude), w.settingsFile)
	}
	model, err := schema.Load(schema.Options{Paths: w.paths, Exclude: exclude, NonStrict: nonStrict})
	if err != nil {
		return err
	}
	if err := w.checkNoOtherSettings(model.Files); err != nil {
		return err
	}
	var drivers []engine.Driver
	for _, c := range controllers() {
		drivers = append(drivers, c.driver(func(name string) string { return w.env(name) }, w.routers))
	}
	if w.graph, err = engine.Expand(model, drivers); err != nil {
		return err
	}
	return w.graph.CheckSelectors(slices.Concat(w.only, w.settings.Selectors())).Err()
}

// checkNoOtherSettings refuses settings that lie below a PATH, where they would be passed over.
func (w *workspace) checkNoOtherSettings(files []string) error {
	checked := map[string]bool{}
	for _, file := range files {
		if w.chosen || checked[filepath.Dir(file)] {
			continue
		}
		checked[filepath.Dir(file)] = true
		own, err := settingsAbove(filepath.Dir(file))
		if err != nil {
			return err
		}
		if own != "" && own != w.settingsFile {
			return fmt.Errorf("%s has its own settings in %s; run converge in that folder, or choose the settings with --config", file, own)
		}
	}
	return nil
}

func (f *modelFlags) load() (*workspace, error) {
	w, err := f.readSettings()
	if err != nil {
		return nil, err
	}
	return w, w.readModel(f.NonStrict)
}

func (w *workspace) stablePaths() []string {
	stable := make([]string, len(w.paths))
	for i, path := range w.paths {
		stable[i] = w.stableName(path)
	}
	return stable
}
