// Package starter writes the files of a new repository.
package starter

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/internal/run"
	"github.com/nacconverge/nacconverge/schema"
)

//go:embed all:files
var embedded embed.FS

// Write replaces no file, and adds no example to a model that is already there. It names each file to the log.
func Write(folder string, log io.Writer) error {
	files, err := starterFiles()
	if err != nil {
		return err
	}
	exists := func(name string) bool {
		_, err := os.Lstat(filepath.Join(folder, name))
		return err == nil
	}
	for _, name := range append(run.SettingsIn(folder), ".gitlab-ci.yml") {
		if exists(name) {
			return fmt.Errorf("%s exists, so nothing was written; move it away, or run init in a new folder and copy what you need", filepath.Join(folder, name))
		}
	}
	model, _ := os.ReadDir(filepath.Join(folder, "data"))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(folder, name)
		switch {
		case len(model) > 0 && strings.HasPrefix(name, "data/"):
			fmt.Fprintln(log, "kept ", filepath.Dir(path))
		case exists(name):
			fmt.Fprintln(log, "kept ", path)
		default:
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, files[name], 0o666)); err != nil {
				return err
			}
			fmt.Fprintln(log, "wrote", path)
		}
	}
	return nil
}

func starterFiles() (map[string][]byte, error) {
	editorSchema, err := schema.JSONSchema()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{".vscode/converge.schema.json": editorSchema}
	return files, fs.WalkDir(embedded, "files", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(name, "files/")], err = embedded.ReadFile(name)
		}
		return err
	})
}
