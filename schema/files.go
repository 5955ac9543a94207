package schema

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// SettingsFile is the name of a repository's settings. It is never part of the model.
const SettingsFile = "converge.yaml"

// finder lists the model's files in merge order: each PATH as given, then by name.
type finder struct {
	// taken holds the real paths that are listed, excluded or already found.
	taken    map[string]bool
	found    []*source
	problems Problems
}

// Files yields the name and content of each of a model's YAML files that can be read, and is not too big to parse.
func Files(paths, exclude []string) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		sources, _ := findFiles(paths, exclude)
		for _, from := range slices.DeleteFunc(sources, isTable) {
			content, err := readFile(from.name)
			if err == nil && (&reader{source: from}).checkSeparators(string(content)) && !yield(from.name, content) {
				return
			}
		}
	}
}

func findFiles(paths, exclude []string) ([]*source, Problems) {
	f := &finder{taken: map[string]bool{}}
	for _, path := range exclude {
		f.take(path)
	}
	// Claiming every PATH first keeps a listed subfolder out of its parent's walk.
	fresh := make([]bool, len(paths))
	for i, path := range paths {
		fresh[i] = f.take(path)
	}
	for layer, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			f.problems = append(f.problems, fileProblem(path, err))
		case !fresh[layer]:
		case info.IsDir():
			f.addFolder(path, layer)
		default:
			f.found = append(f.found, &source{name: filepath.ToSlash(filepath.Clean(path)), layer: layer})
		}
	}
	return f.found, f.problems
}

// take reports whether this is the first time that a file or folder is met, by any name.
func (f *finder) take(path string) bool {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	fresh := !f.taken[path]
	f.taken[path] = true
	return fresh
}

func (f *finder) addFolder(folder string, layer int) {
	start := len(f.found)
	if met := f.walk(folder, layer, false); met == 0 {
		f.problems = append(f.problems, Problem{Pos: Pos{File: folder}, Message: "this folder holds no YAML file"})
	}
	slices.SortFunc(f.found[start:], func(a, b *source) int { return strings.Compare(a.name, b.name) })
}

// walk follows links, since a folder passed over in silence would read as a removal.
// It returns how many files and folders it met, even those listed elsewhere.
func (f *finder) walk(folder string, layer int, nested bool) (met int) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		f.problems = append(f.problems, fileProblem(folder, err))
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(folder, entry.Name())
		info, err := os.Stat(path)
		isFolder := err == nil && info.IsDir()
		switch {
		case !isFolder && looksLikeData(name) && f.take(path):
			f.problems = append(f.problems, Problem{Pos: Pos{File: filepath.ToSlash(path)}, Warning: true,
				Message: "this file is not read, since a model's files end in .yaml or .yml; convert it, or add it to exclude in " + SettingsFile})
		case isFolder && strings.HasPrefix(name, "."), !isFolder && !isModelFile(name):
		case !f.take(path):
			met++
		case isFolder:
			met += f.walk(path, layer, true)
		default:
			met++
			f.found = append(f.found, &source{name: filepath.ToSlash(path), layer: layer, nested: nested})
		}
	}
	return met
}

// isModelFile counts dotfiles, as Terraform does, but not what macOS and Emacs leave behind.
func isModelFile(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return (extension == ".yaml" || extension == ".yml") && name != SettingsFile && name != ".gitlab-ci.yml" &&
		!strings.HasPrefix(name, "._") && !strings.HasPrefix(name, ".#")
}

// looksLikeData picks tables, and YAML that Notepad has saved as text, but not the lock files of their editors.
func looksLikeData(name string) bool {
	endings := []string{".csv", ".tsv", ".xls", ".xlsx", ".xlsm", ".ods", ".yaml.txt", ".yml.txt"}
	return name[0] != '.' && name[0] != '~' && slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(name), ending) })
}

func readFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var content bytes.Buffer
	if info, err := file.Stat(); err == nil {
		content.Grow(int(min(info.Size(), MaxFileBytes)) + bytes.MinRead)
	}
	if _, err = content.ReadFrom(io.LimitReader(file, MaxFileBytes+1)); content.Len() > MaxFileBytes {
		return nil, fmt.Errorf("the file is over the limit of %d MiB; split it", MaxFileBytes>>20)
	}
	return content.Bytes(), err
}

func fileProblem(name string, err error) Problem {
	if wrapped, ok := errors.AsType[*fs.PathError](err); ok {
		err = wrapped.Err
	}
	return Problem{Pos: Pos{File: name}, Message: err.Error()}
}
