// Package schema finds, parses, merges and validates netascode-style YAML. The result
// is a model in which every value knows its type, its default, its file and its line.
package schema

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/internal/cores"
)

const defaultsKey = "defaults"

// Options says what to load.
type Options struct {
	Paths   []string
	Exclude []string
	// NonStrict turns unknown keys into warnings.
	NonStrict bool
	// Env resolves !env. Nil means the process's environment.
	Env func(string) string
	// Contents stands in for files, by their names. With no Paths, it is the whole model.
	Contents map[string][]byte
}

// Load reads a model. If it is invalid, the error is Problems and lists everything wrong.
func Load(options Options) (*Model, error) {
	if options.Env == nil {
		options.Env = os.Getenv
	}
	sources, problems := findFiles(options.Paths, options.Exclude)
	if options.Paths == nil {
		for _, name := range slices.Sorted(maps.Keys(options.Contents)) {
			sources = append(sources, &source{name: name})
		}
	}
	model, err := load(sources, Root(), options, problems)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(model.root.children, isSection) {
		return nil, Problems{{
			Pos:     Pos{File: strings.Join(options.Paths, ", ")},
			Message: "the model is empty; to remove everything from a controller, leave its top key as {}",
		}}
	}
	return model, nil
}

// isSection tells a controller's data from defaults and switches.
func isSection(n *node) bool {
	row := Root().Property(n.key)
	return row != nil && row.definition.get("x-section") != nil
}

// LoadSettings reads a converge.yaml with the same care as a model.
func LoadSettings(path string) (Value, error) {
	model, err := load([]*source{{name: path}}, namedRow("settings"), Options{Env: os.Getenv}, nil)
	if err != nil {
		return Value{}, err
	}
	return model.Get(), nil
}

// loadedFile is one file, parsed and checked on its own.
type loadedFile struct {
	checker
	documents []*node
	fresh     *freshFile
	// broken files may lack keys that they appear to have.
	broken bool
}

func load(sources []*source, row *Row, options Options, problems Problems) (*Model, error) {
	tables := slices.DeleteFunc(slices.Clone(sources), func(from *source) bool { return !isTable(from) })
	sources = slices.DeleteFunc(sources, isTable)
	files := make([]loadedFile, len(sources))
	cores.Each(len(sources), func(i int) { files[i] = loadFile(sources[i], row, options, i == 0) })

	model := &Model{root: &node{shape: mapping, source: &source{}}, row: row}
	root := &place{node: model.root, row: row}
	var merged merger
	broken := problems.Err() != nil
	for i, file := range files {
		problems = append(problems, file.problems...)
		broken = broken || file.broken
		model.IgnoredKeys += file.ignored
		model.UnsetSecrets += file.unset
		model.Files = append(model.Files, sources[i].name)
		if file.fresh != nil {
			model.fresh = append(model.fresh, file.fresh)
		}
		for _, document := range file.documents {
			merged.merge(root, document)
		}
	}
	for _, table := range tables {
		model.Files = append(model.Files, table.name)
	}
	if !broken {
		problems = append(problems, addTables(model.root, tables)...)
	}
	merged.fold(root, model.root.get(defaultsKey))
	invalid, err := validate(model.root, row)
	if err != nil {
		return nil, fmt.Errorf("validating the model: %w", err)
	}
	if broken {
		invalid = slices.DeleteFunc(invalid, func(p Problem) bool { return strings.HasPrefix(p.Message, requiredMessage) })
	}
	problems = slices.Concat(problems, merged.problems, invalid)
	model.Warnings, model.repeated = problems.Warnings(), merged.repeated
	return model, problems.Err()
}

func loadFile(from *source, row *Row, options Options, first bool) loadedFile {
	file := loadedFile{checker: checker{nonStrict: options.NonStrict}}
	content, err := options.Contents[from.name], error(nil)
	if content == nil {
		content, err = readFile(from.name)
	}
	if err != nil {
		file.problems, file.broken = Problems{fileProblem(from.name, err)}, true
		return file
	}
	if first {
		go func() { row.readAhead(keysIn(content)) }()
	}
	documents, fresh, problems := parseCached(from, content, options.Env)
	file.problems, file.broken = problems, len(documents) == 0 && len(problems) > 0
	for _, document := range documents {
		if file.check(&place{node: document, row: row}); !document.invalid {
			file.checkFolder(document)
			file.documents = append(file.documents, document)
		}
	}
	// An unknown key may be a secret's, misspelt.
	if fresh != nil && len(file.problems) == 0 {
		file.fresh, fresh.freeNames = fresh, file.freeNames
	}
	return file
}

// checkFolder refuses data that Terraform would not have read, so that moving to
// converge never deploys an archive by surprise.
func (f *loadedFile) checkFolder(document *node) {
	if !document.source.nested {
		return
	}
	for _, section := range document.children {
		if section.key == defaultsKey {
			f.checkFolder(section)
		} else if Root().Property(section.key).definition.textOf("x-section") == "top-folder" {
			f.problems = append(f.problems, Problem{Pos: section.pos(), Message: fmt.Sprintf(
				"Terraform ignores %s data in a subfolder; give this folder as a PATH, or add it to paths or exclude in %s",
				section.key, SettingsFile)})
		}
	}
}
