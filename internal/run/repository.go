package run

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/schema"
)

// stateFolder holds what converge keeps between runs, in the repository's root.
const stateFolder = ".converge"

// Repository is where a model's settings are. Its paths are relative to the working folder.
type Repository struct {
	// root is the folder of converge.yaml, or the working folder if there is none.
	root         string
	settingsFile string
}

// FindRepository looks for the settings in and above each PATH, and failing that the working folder.
func FindRepository(config string, paths []string) (Repository, error) {
	if config != "" {
		own, err := settingsAbove(filepath.Dir(config))
		return Repository{filepath.Dir(own), config}, err
	}
	here, err := settingsAbove(".")
	if err != nil {
		return Repository{}, err
	}
	var found []string
	if here != "" && filepath.Dir(here) == "." {
		found = append(found, here)
	}
	for _, path := range paths {
		file, err := settingsAbove(path)
		if err != nil {
			return Repository{}, err
		}
		if file != "" && !slices.Contains(found, file) {
			found = append(found, file)
		}
	}
	if len(found) > 1 {
		return Repository{}, rivalSettings(found)
	}
	file := cmp.Or(append(found, here)...)
	return Repository{filepath.Dir(file), file}, nil
}

func rivalSettings(files []string) error {
	return fmt.Errorf("both %s could be this model's settings; choose one with --config", strings.Join(files, " and "))
}

// settingsAbove returns the nearest settings file in or above a path, or "". It does not leave a git repository.
func settingsAbove(path string) (string, error) {
	here := absolute(".")
	for _, folder := range slices.Compact([]string{absolute(path), resolved(path)}) {
		for ; ; folder = filepath.Dir(folder) {
			if names := SettingsIn(folder); len(names) > 0 {
				shown, err := filepath.Rel(here, resolved(folder))
				if err != nil { // It is on another drive.
					shown = folder
				}
				if len(names) > 1 {
					return "", fmt.Errorf("%s and %s are both settings; keep one", filepath.Join(shown, names[0]), names[1])
				}
				return filepath.Join(shown, names[0]), nil
			}
			if isFolder(filepath.Join(folder, ".git")) || folder == filepath.Dir(folder) {
				break
			}
		}
	}
	return "", nil
}

// SettingsIn knows converge.yaml by the other names that people give it, too.
func SettingsIn(folder string) (names []string) {
	entries, _ := os.ReadDir(folder) // A file, or a folder that is closed to us, has none.
	for _, entry := range entries {
		if name := strings.TrimPrefix(strings.ToLower(entry.Name()), "."); name == schema.SettingsFile || name == "converge.yml" {
			names = append(names, entry.Name())
		}
	}
	return names
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// absolute starts from the real working folder, as the system does when it meets "..".
func absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	here, _ := os.Getwd()
	here, _ = filepath.EvalSymlinks(here)
	return filepath.Join(here, path)
}

func resolved(path string) string {
	target, _ := filepath.EvalSymlinks(absolute(path))
	return cmp.Or(target, absolute(path))
}

// stableName spells a path from the root, the same way however it was typed and wherever the repository is checked out.
func (r Repository) stableName(path string) string {
	for _, spelling := range []string{absolute(path), resolved(path)} {
		if name, err := filepath.Rel(absolute(r.root), spelling); err == nil && (filepath.IsLocal(name) || !filepath.IsAbs(path)) {
			return filepath.ToSlash(name)
		}
	}
	return filepath.ToSlash(filepath.Clean(path))
}

// State is a path in the state folder.
func (r Repository) State(names ...string) string {
	return filepath.Join(r.root, stateFolder, filepath.Join(names...))
}

// MakeStateFolder makes git ignore it, whatever the repository's own .gitignore says.
func (r Repository) MakeStateFolder() error {
	if _, err := os.Lstat(r.State(".gitignore")); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(r.State(), 0o700); err != nil {
		return err
	}
	return os.WriteFile(r.State(".gitignore"), []byte("*\n"), 0o666)
}
