package plugins

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

func (h Host) regoModule(ctx context.Context, source Source) ([]byte, error) {
	files, err := source.regoFiles()
	if err != nil {
		return nil, err
	}
	return h.buildCached(source, buildSpec{
		variant: fmt.Sprintf("%q", files),
		build:   func(scratch string) ([]byte, error) { return buildRego(ctx, files, scratch) },
	})
}

// regoFiles reads the policy's rules and data. To miss one would be unsafe: in Rego, what is missing is merely
// undefined, and a rule that depends on it denies nothing.
func (s Source) regoFiles() (map[string]string, error) {
	files := map[string]string{}
	err := fs.WalkDir(s.files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (!s.nested || isForeign(entry.Name()) || name == casesDir):
			return fs.SkipDir
		case slices.Contains(s.code, name), s.nested && isRego(name),
			slices.Contains([]string{"data.json", "data.yaml", "data.yml"}, entry.Name()):
			content, err := readLimited(s.files, name, maxModule)
			files[name] = string(content)
			return err
		}
		return nil
	})
	return files, err
}

func buildRego(ctx context.Context, files map[string]string, scratch string) ([]byte, error) {
	const bundle = "bundle.tar.gz"
	entrypoints := regoEntrypoints(files)
	if len(entrypoints) == 0 {
		return nil, errors.New("its Rego has no rule named deny or warn")
	}
	if err := writeFiles(scratch, files); err != nil {
		return nil, err
	}
	if _, err := runTool(ctx, scratch, "opa", append([]string{"build", "--target=wasm", "--output=" + bundle, "."}, entrypoints...)...); err != nil {
		return nil, err
	}
	return readBundle(os.DirFS(scratch), bundle)
}

// regoEntrypoints returns opa's flag for each deny and warn rule.
func regoEntrypoints(files map[string]string) []string {
	packageClause := regexp.MustCompile(`(?m)^\s*package\s+(\S+)`)
	verdictRule := regexp.MustCompile(`(?m)^\s*(?:default\s+)?(deny|warn)(?:\s*(?:\[|:?=)|\s+(?:contains|if)\b|\.)`)
	asPath := strings.NewReplacer(".", "/", `["`, "/", `"]`, "")
	flags := map[string]bool{}
	for name, code := range files {
		if clause := packageClause.FindStringSubmatch(code); clause != nil && isRego(name) {
			for _, rule := range verdictRule.FindAllStringSubmatch(code, -1) {
				flags["--entrypoint="+asPath.Replace(clause[1])+"/"+rule[1]] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(flags))
}
