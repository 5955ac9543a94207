package engine

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/nacconverge/nacconverge/schema"
)

// Settings is a repository's converge.yaml. Paths in it are relative to its folder.
type Settings struct {
	Paths       []string
	Exclude     []string
	Only        Selectors
	Skip        []Skip
	Policies    []PolicySetting
	Waivers     []Waiver
	IgnoreLines []*regexp.Regexp
}

// Selectors lists those of only, the skips and the waivers.
func (s Settings) Selectors() Selectors {
	all := slices.Clone(s.Only)
	for _, skip := range s.Skip {
		all = append(all, skip.Selector)
	}
	for _, waiver := range s.Waivers {
		all = append(all, waiver.Object)
	}
	return all
}

// Skip leaves objects alone, until the end of the day Expires (UTC) if that is set.
type Skip struct {
	Selector Selector
	Reason   string
	Expires  string
	Source   schema.Pos
}

// PolicySetting lists a policy. Path is as written, since it may be a shipped policy's name.
type PolicySetting struct {
	Path   string
	Folder string
	Params json.RawMessage
	SHA256 string
	Source schema.Pos
}

// Waiver excuses one policy's findings, or one fault, on some objects. It may expire as a skip does.
type Waiver struct {
	Policy, Fault string
	Object        Selector
	Reason        string
	Expires       string
	Source        schema.Pos
}

// Excuses reports whether the waiver covers the subject today.
func (w Waiver) Excuses(subject Subject) bool {
	return !expired(w.Expires, time.Now()) && w.Object.Matches(subject)
}

func expired(lastDay string, now time.Time) bool {
	return lastDay != "" && lastDay < now.UTC().Format(time.DateOnly)
}

// LoadSettings reads a converge.yaml.
func LoadSettings(path string) (Settings, error) {
	file, err := schema.LoadSettings(path)
	if err != nil {
		return Settings{}, err
	}
	var problems schema.Problems
	selector := func(v schema.Value) Selector {
		parsed, err := ParseSelector(v.Text())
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
	for _, item := range file.Get("skip").Items() {
		settings.Skip = append(settings.Skip,
			Skip{selector(item.Get("selector")), item.Get("reason").Text(), item.Get("expires").Text(), item.Pos()})
	}
	for _, item := range file.Get("waivers").Items() {
		if item.Get("policy").Exists() == item.Get("fault").Exists() {
			problems.Add(item, "a waiver names either a policy or a fault")
		}
		settings.Waivers = append(settings.Waivers, Waiver{
			Policy: item.Get("policy").Text(), Fault: item.Get("fault").Text(), Object: selector(item.Get("object")),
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
