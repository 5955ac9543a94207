package cli

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/schema"
)

//go:embed all:starter
var starter embed.FS

type initCommand struct {
	Dir string `arg:"" optional:"" default:"." help:"The repository's folder. The default is this one."`
}

// Run replaces no file, and adds no example to a model that is already there.
func (c *initCommand) Run(a *app) error {
	files, err := starterFiles()
	if err != nil {
		return err
	}
	exists := func(name string) bool {
		_, err := os.Lstat(filepath.Join(c.Dir, name))
		return err == nil
	}
	for _, name := range append(settingsIn(c.Dir), ".gitlab-ci.yml") {
		if exists(name) {
			return fmt.Errorf("%s exists, so nothing was written; move it away, or run init in a new folder and copy what you need", filepath.Join(c.Dir, name))
		}
	}
	model, _ := os.ReadDir(filepath.Join(c.Dir, "data"))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(c.Dir, name)
		switch {
		case len(model) > 0 && strings.HasPrefix(name, "data/"):
			fmt.Fprintln(a.stdout, "kept ", filepath.Dir(path))
		case exists(name):
			fmt.Fprintln(a.stdout, "kept ", path)
		default:
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, files[name], 0o666)); err != nil {
				return err
			}
			fmt.Fprintln(a.stdout, "wrote", path)
		}
	}
	_, err = fmt.Fprintf(a.stdout, "\nTry it against simulators:\n  cd %s\n  converge apply --sandbox\n"+
		"The top of .gitlab-ci.yml lists what to set up in GitLab.\n", shellWord(c.Dir))
	return err
}

func starterFiles() (map[string][]byte, error) {
	editorSchema, err := schema.JSONSchema()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{".vscode/converge.schema.json": editorSchema}
	return files, fs.WalkDir(starter, "starter", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(name, "starter/")], err = starter.ReadFile(name)
		}
		return err
	})
}
