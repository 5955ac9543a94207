// Package starter writes the files of a new repository, and pins its pipeline to a release.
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

const (
	// PipelineFile is where GitLab looks for a pipeline.
	PipelineFile = ".gitlab-ci.yml"
	// WaitingPipelineFile holds converge's pipeline while the repository still has another.
	WaitingPipelineFile = PipelineFile + ".new"
)

// Started says what Write found in the folder.
type Started struct {
	FromTerraform bool
	// HadPipeline is set if converge's pipeline is in WaitingPipelineFile.
	HadPipeline bool
}

// Write replaces no file, and adds no example to a model that is already there. It names each file to the log.
func Write(folder string, log io.Writer) (started Started, err error) {
	exists := func(name string) bool {
		_, err := os.Lstat(filepath.Join(folder, name))
		return err == nil
	}
	for _, name := range run.SettingsIn(folder) {
		if exists(name) {
			return started, fmt.Errorf("%s exists, so nothing was written; move it away, or run init in a new folder and copy what you need", filepath.Join(folder, name))
		}
	}
	modules, err := readModules(folder)
	if err != nil {
		return started, fmt.Errorf("%w; nothing was written", err)
	}
	files, err := starterFiles()
	if err != nil {
		return started, err
	}
	started = Started{FromTerraform: len(modules) > 0, HadPipeline: exists(PipelineFile)}
	if started.FromTerraform {
		if err := carryOver(folder, modules, files); err != nil {
			return started, fmt.Errorf("%w; nothing was written", err)
		}
	}
	for _, module := range modules {
		fmt.Fprintln(log, "read ", module)
	}
	if started.HadPipeline {
		files[WaitingPipelineFile] = files[PipelineFile]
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
				return started, err
			}
			fmt.Fprintln(log, "wrote", path)
		}
	}
	return started, nil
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
