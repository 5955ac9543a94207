package run

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/hashicorp/go-hclog"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan"
	"github.com/nacconverge/nacconverge/schema"
)

const dataFolder = "data"

// ModelOptions say which model to read.
type ModelOptions struct {
	Paths     []string
	Config    string
	Only      engine.Selectors
	NonStrict bool
}

// Workspace is a repository's settings and its model, expanded.
type Workspace struct {
	Repository
	settings Settings
	paths    []string
	// chosen is set if the settings are known to be meant for these paths.
	chosen  bool
	Only    engine.Selectors
	Graph   *engine.Graph
	routers sdwan.Options
	// expandFor, if set, lets the graph leave out what these selectors cannot pick. The log then says so.
	expandFor engine.Selectors
	log       hclog.Logger
	// Sandbox is the folder of the simulators that --sandbox uses.
	Sandbox string
	// env is what the drivers see of the environment. A sandbox replaces it.
	env func(string) string
}

// ReadSettings is the quick first half of loading, so that other work can start beside the second.
func (o ModelOptions) ReadSettings() (_ *Workspace, err error) {
	w := &Workspace{paths: o.Paths, env: os.Getenv}
	if w.Repository, err = FindRepository(o.Config, o.Paths); err != nil {
		return nil, err
	}
	if w.settingsFile != "" {
		if w.settings, err = loadSettings(w.settingsFile); err != nil {
			return nil, err
		}
	}
	w.Only, w.chosen = o.Only.Within(w.settings.Only), o.Config != ""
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
func (w *Workspace) listsOwnData() bool {
	return slices.ContainsFunc(w.settings.Paths, func(path string) bool {
		below, err := filepath.Rel(resolved(path), resolved(dataFolder))
		return err == nil && filepath.IsLocal(below)
	})
}

func (w *Workspace) loadOptions(nonStrict bool) schema.Options {
	exclude := w.settings.Exclude
	if w.settingsFile != "" {
		exclude = append(slices.Clone(exclude), w.settingsFile)
	}
	return schema.Options{Paths: w.paths, Exclude: exclude, NonStrict: nonStrict}
}

// ReadModel is the second half of loading.
func (w *Workspace) ReadModel(nonStrict bool) error {
	model, err := schema.Load(w.loadOptions(nonStrict))
	if err != nil {
		return err
	}
	if err := w.checkNoOtherSettings(model.Files); err != nil {
		return err
	}
	if err := w.expand(model); err != nil {
		return err
	}
	model.KeepParsed(false)
	return w.Graph.CheckSelectors(slices.Concat(w.Only, w.settings.Selectors())).Err()
}

func (w *Workspace) expand(model *schema.Model) (err error) {
	env := func(name string) string { return w.env(name) }
	w.Graph, err = engine.ExpandFor(model, func() []engine.Driver { return drivers(env, w.routers) }, w.expandFor, w.log)
	return err
}

// graphOf reads files that converge has written, and leaves the workspace's own model as it is.
func (w *Workspace) graphOf(options schema.Options) (*engine.Graph, error) {
	model, err := schema.Load(options)
	if err != nil {
		return nil, err
	}
	other := *w
	err = other.expand(model)
	return other.Graph, err
}

// checkNoOtherSettings refuses settings that lie below a PATH, where they would be passed over.
func (w *Workspace) checkNoOtherSettings(files []string) error {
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

// Load reads the settings and the model.
func (o ModelOptions) Load() (*Workspace, error) {
	w, err := o.ReadSettings()
	if err != nil {
		return nil, err
	}
	return w, w.ReadModel(o.NonStrict)
}

func (w *Workspace) stablePaths() []string {
	stable := make([]string, len(w.paths))
	for i, path := range w.paths {
		stable[i] = w.stableName(path)
	}
	return stable
}

// HasModel reports whether there is anything at the first path.
func (w *Workspace) HasModel() bool {
	_, err := os.Stat(w.paths[0])
	return err == nil
}

// LoadFile reads a model of one file, with no settings, whose drivers see only the given environment.
func LoadFile(file string, env rest.Env) (*Workspace, error) {
	w := &Workspace{paths: []string{file}, chosen: true, env: env}
	return w, w.ReadModel(false)
}
