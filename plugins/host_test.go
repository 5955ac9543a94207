package plugins

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAFolderOfPoliciesRunsEveryOne(t *testing.T) {
	t.Parallel()
	dir := folderWith(t, map[string]string{
		"a.wasm":              denying("one"),
		"b.wasm":              denying("two"),
		"b.yaml":              "name: renamed",
		"c/policy.wasm":       denying("three"),
		"team/d/policy.wasm":  denying("four"),
		"team/d/policy.yaml":  "description: Named after its folder.",
		"library/library.go":  "package library",
		"node_modules/x.wasm": denying("not a policy"),
		".old/e.wasm":         denying("not a policy"),
	})
	got := messages(run(t, testHost(), emptyInput, Spec{Path: dir}, Spec{Path: filepath.Join(dir, "a.wasm")}))
	if diff := cmp.Diff([]string{"a: one", "renamed: two", "c: three", "d: four"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestWhatIsNotAPolicyIsAnError(t *testing.T) {
	t.Parallel()
	module := denying("x")
	const limit = "params:\n  limit: {type: integer, minimum: 1}\n"
	for name, test := range map[string]struct {
		files map[string]string
		spec  Spec
		want  string
	}{
		"missing":           {nil, Spec{Path: "gone"}, "is not a file, a folder or one of the shipped policies"},
		"empty folder":      {map[string]string{"README.md": ""}, Spec{}, "holds no policy"},
		"not built":         {map[string]string{"a.wasm": module, "b/policy.yaml": ""}, Spec{}, "has a manifest but no"},
		"not a module":      {map[string]string{"a.wasm": "version 1"}, Spec{}, "is not a WebAssembly module"},
		"not a bundle":      {map[string]string{"a.tar.gz": "text"}, Spec{}, "is not a bundle"},
		"unknown key":       {map[string]string{"a.wasm": module, "a.yaml": "name: a\r\nkind: [x]"}, Spec{}, `a.yaml:2: unknown field "kind"`},
		"two documents":     {map[string]string{"a.wasm": module, "a.yaml": "name: a\n---\n---\nsha256: 00"}, Spec{}, "more than one YAML document"},
		"deep nesting":      {map[string]string{"a.wasm": module, "a.yaml": "name: " + strings.Repeat("[", 100_000)}, Spec{}, "a.yaml:1: this is nested too deeply"},
		"alias":             {map[string]string{"a.wasm": module, "a.yaml": "name: &a x\ndescription: *a"}, Spec{}, "a.yaml:2: aliases"},
		"unknown input":     {map[string]string{"a.wasm": module, "a.yaml": "inputs: [plans]"}, Spec{}, `asks for input "plans"`},
		"no kinds":          {map[string]string{"a.wasm": module, "a.yaml": "kinds: []"}, Spec{}, "kinds select nothing"},
		"missing param":     {map[string]string{"a.wasm": module, "a.yaml": limit}, Spec{}, "parameter limit has no default"},
		"unknown param":     {map[string]string{"a.wasm": module, "a.yaml": limit}, Spec{Params: map[string]any{"limt": 1}}, `no parameter "limt"; it takes limit`},
		"wrong param":       {map[string]string{"a.wasm": module, "a.yaml": limit}, Spec{Params: map[string]any{"limit": 0}}, "parameter limit: must be >= 1"},
		"outside schema":    {map[string]string{"a.wasm": module, "a.yaml": "params: {a: {default: 1, $ref: 'file:///a.json'}}"}, Spec{}, "cannot refer to other files"},
		"params for many":   {map[string]string{"a.wasm": module, "b.wasm": module}, Spec{Params: map[string]any{"a": 1}}, "holds 2 policies"},
		"pin in the spec":   {map[string]string{"a.wasm": module}, Spec{SHA256: "00"}, "is pinned to 00"},
		"pin in manifest":   {map[string]string{"a.wasm": module, "a.yaml": "sha256: ab"}, Spec{}, "is pinned to ab"},
		"Go does not build": {map[string]string{"go.mod": "module a", "main.go": "package main\n\nfunc main() { oops }"}, Spec{}, "main.go:3:15: undefined: oops"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test.spec.Path = filepath.Join(folderWith(t, test.files), test.spec.Path)
			_, err := testHost().Load(t.Context(), []Spec{test.spec})
			wantError(t, err, test.want)
		})
	}
}

func TestParametersGetTheirDefaults(t *testing.T) {
	t.Parallel()
	dir := folderWith(t, map[string]string{"a.wasm": denying("x"), "a.yaml": "params: {a: {default: 1}, b: {default: [x]}, c: {default: true}}"})
	policies, err := testHost().Load(t.Context(), []Spec{{Path: dir, Params: map[string]any{"c": false}}, {Path: dir}})
	must(t, err)
	if len(policies) != 1 || string(policies[0].params) != `{"a":1,"b":["x"],"c":false}` {
		t.Errorf("got %d policies, the first with %s", len(policies), policies[0].params)
	}
}

func TestAFileBesideAPinnedModuleCannotBlindIt(t *testing.T) {
	t.Parallel()
	module, err := Manifest{Name: "inner"}.embedIn([]byte(denying("x")))
	must(t, err)
	dir := folderWith(t, map[string]string{"a.wasm": string(module), "a.yaml": "name: outer\nkinds: [nothing]"})
	policies, err := testHost().Load(t.Context(), []Spec{{Path: dir, SHA256: fmt.Sprintf("%X", sha256.Sum256(module))}})
	must(t, err)
	if diff := cmp.Diff(Manifest{Name: "inner"}, policies[0].Manifest); diff != "" {
		t.Error(diff)
	}
}

func TestSourceIsBuiltAgainOnlyWhenItOrAnImportChanges(t *testing.T) {
	t.Parallel()
	repository := folderWith(t, map[string]string{
		"go.mod":       "module team",
		"rule/main.go": "package main\nimport \"team/words\"\nfunc main() { println(words.Word) }",
		"words/a.go":   "package words\nconst Word = \"first-word\"",
	})
	var progress strings.Builder
	host := testHost()
	host.Progress = &progress
	expect := func(word string, builds int) {
		t.Helper()
		policies, err := host.Load(t.Context(), []Spec{{Path: filepath.Join(repository, "rule")}})
		must(t, err)
		if !strings.Contains(string(policies[0].Module), word) || strings.Count(progress.String(), "Building") != builds {
			t.Fatalf("want a module with %s after %d builds; progress:\n%s", word, builds, &progress)
		}
	}
	expect("first-word", 1)
	expect("first-word", 1)
	must(t, writeFiles(repository, map[string]string{"words/a.go": "package words\nconst Word = \"other-word\""}))
	expect("other-word", 2)
	must(t, writeFiles(repository, map[string]string{"rule/b.go": "package main\nfunc init() { println(\"third-word\") }"}))
	expect("third-word", 3)
}

func TestABuildGetsNoCredentials(t *testing.T) {
	t.Setenv("ACI_PASSWORD", "hunter2")
	t.Setenv("GOPROXY", "https://user:hunter2@proxy.invalid")
	seen, err := runTool(t.Context(), ".", "env")
	must(t, err)
	if strings.Contains(seen, "hunter2") || !strings.Contains(seen, "GOPROXY=off") {
		t.Errorf("the toolchain saw:\n%s", seen)
	}
}

func TestScaffoldingNeverOverwrites(t *testing.T) {
	t.Parallel()
	dir := folderWith(t, map[string]string{"main.go": "mine"})
	starter, err := Starter("go")
	must(t, err)
	wantError(t, Scaffold(dir, starter), "is not empty")
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder now holds %v", entries)
	}
}

func TestTheWholeSDKIsEmbedded(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("sdk/*.go")
	must(t, err)
	below, err := filepath.Glob("sdk/*/*.go")
	must(t, err)
	for _, file := range append(files, below...) {
		if _, err := embedded.ReadFile(filepath.ToSlash(file)); (err == nil) == strings.HasSuffix(file, "_test.go") {
			t.Errorf("%s: embedding it gives %v", file, err)
		}
	}
}
