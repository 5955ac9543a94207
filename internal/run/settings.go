package run

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

// Settings is a repository's converge.yaml. Paths in it are relative to its folder.
type Settings struct {
	Paths       []string
	Exclude     []string
	Only        engine.Selectors
	Exclusive   engine.Selectors
	Staged      engine.Selectors
	Skip        []engine.Skip
	Policies    []PolicySetting
	Waivers     []engine.Waiver
	IgnoreLines []*regexp.Regexp
}

// Selectors lists those of only, exclusive, staged, the skips and the waivers.
func (s Settings) Selectors() engine.Selectors {
	all := slices.Concat(s.Only, s.Exclusive, s.Staged)
	for _, skip := range s.Skip {
		all = append(all, skip.Selector)
	}
	for _, waiver := range s.Waivers {
		all = append(all, waiver.Object)
	}
	return all
}

// PolicySetting lists a policy. Path is as written, since it may be a shipped policy's name.
type PolicySetting struct {
	Path   string
	Folder string
	Params json.RawMessage
	SHA256 string
	Source schema.Pos
}

// loadSettings reads a converge.yaml.
func loadSettings(path string) (Settings, error) {
	file, err := schema.LoadSettings(path)
	if err != nil {
		return Settings{}, err
	}
	var problems schema.Problems
	selector := func(v schema.Value) engine.Selector {
		parsed, err := engine.ParseSelector(v.Text())
		if err != nil {
			problems.Add(v, "%v", err)
		}
		parsed.Source = v.Pos()
		return parsed
	}
	folder := filepath.Dir(path)
	settings := Settings{Paths: below(folder, file.Get("paths")), Exclude: below(folder, file.Get("exclude"))}
	for _, item := range file.Get("only").Items() {
		settings.Only = append(settings.Only, selector(item))
	}
	for _, item := range file.Get("exclusive").Items() {
		settings.Exclusive = append(settings.Exclusive, selector(item))
	}
	for _, item := range file.Get("staged").Items() {
		settings.Staged = append(settings.Staged, selector(item))
	}
	for _, item := range file.Get("skip").Items() {
		settings.Skip = append(settings.Skip,
			engine.Skip{Selector: selector(item.Get("selector")), Reason: item.Get("reason").Text(), Expires: item.Get("expires").Text(), Source: item.Pos()})
	}
	for _, item := range file.Get("waivers").Items() {
		if named := slices.DeleteFunc([]string{"policy", "fault", "check"}, func(key string) bool { return !item.Get(key).Exists() }); len(named) != 1 {
			problems.Add(item, "a waiver names one policy, fault or check")
		}
		if item.Get("check").Exists() && !item.Get("expires").Exists() {
			problems.Add(item, "the waiver of a check needs expires")
		}
		settings.Waivers = append(settings.Waivers, engine.Waiver{
			Policy: item.Get("policy").Text(), Fault: item.Get("fault").Text(), Check: item.Get("check").Text(),
			Object: selector(item.Get("object")),
			Reason: item.Get("reason").Text(), Expires: item.Get("expires").Text(), Source: item.Pos(),
		})
	}
	for _, item := range file.Get("policies").Items() {
		policy := PolicySetting{Path: item.Get("path").Text(), Folder: folder, SHA256: item.Get("sha256").Text(), Source: item.Pos()}
		if params := item.Get("params"); params.Exists() {
			if policy.Params, err = params.JSON(); err != nil {
				problems.Add(params, "%v", err)
			}
		}
		settings.Policies = append(settings.Policies, policy)
	}
	for _, pattern := range file.Get("ignore_config_lines").Texts() {
		settings.IgnoreLines = append(settings.IgnoreLines, regexp.MustCompile(pattern)) // The schema has checked it.
	}
	return settings, problems.Err()
}

func below(folder string, paths schema.Value) []string {
	resolved := paths.Texts()
	for i, path := range resolved {
		if !filepath.IsAbs(path) {
			resolved[i] = filepath.Join(folder, path)
		}
	}
	return resolved
}
