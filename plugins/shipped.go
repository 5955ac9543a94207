package plugins

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ShippedNames lists the policies that come with the program.
func (h Host) ShippedNames() []string {
	if h.Shipped == nil {
		return nil
	}
	names, _ := fs.Glob(h.Shipped, "*/"+ManifestFile) // fails only for an invalid pattern
	for i := range names {
		names[i] = strings.TrimSuffix(names[i], "/"+ManifestFile)
	}
	return names
}

func (h Host) findShipped(name string) ([]Source, error) {
	names := h.ShippedNames()
	if !slices.Contains(names, name) {
		return nil, fmt.Errorf("policy %s is not a file, a folder or one of the shipped policies (%s)", name, strings.Join(names, ", "))
	}
	files, err := fs.Sub(h.Shipped, name)
	return []Source{{Path: name, form: shippedForm, name: name, files: files, manifestFile: ManifestFile}}, err
}

// Copyable returns the files of a shipped policy, for [Scaffold].
func (h Host) Copyable(name string) (fs.FS, error) {
	sources, err := h.findShipped(name)
	if err != nil {
		return nil, fmt.Errorf("no shipped policy is named %s; choose from %s", name, strings.Join(h.ShippedNames(), ", "))
	}
	return sources[0].files, nil
}

func (h Host) shippedModule(ctx context.Context, source Source) ([]byte, error) {
	// A release archive holds the modules beside the program, so that its users need no Go.
	if program, err := os.Executable(); err == nil {
		module, err := readModule(os.DirFS(filepath.Dir(program)), "policies/"+source.name+".wasm")
		if !errors.Is(err, fs.ErrNotExist) {
			return module, err
		}
	}
	return h.buildCached(source, buildSpec{
		folders: []fs.FS{source.files, sdkFiles()},
		build: func(scratch string) ([]byte, error) {
			dir := filepath.Join(scratch, source.name)
			if err := writeGoPolicy(dir, source.files); err != nil {
				return nil, err
			}
			return buildGo(ctx, dir, scratch)
		},
	})
}

// ShippedManifests describes the policies that come with the program, without building them.
func (h Host) ShippedManifests() ([]Manifest, error) {
	names := h.ShippedNames()
	manifests := make([]Manifest, len(names))
	for i, name := range names {
		if _, err := readYAML(h.Shipped, name+"/"+ManifestFile, &manifests[i]); err != nil {
			return nil, err
		}
	}
	return manifests, nil
}
