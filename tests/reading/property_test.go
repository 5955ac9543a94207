package reading_test

import (
	"context"
	"flag"
	"fmt"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-hclog"

	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/internal/clitest"
	"github.com/nacconverge/nacconverge/internal/run"
	"github.com/nacconverge/nacconverge/internal/simulate"
	"github.com/nacconverge/nacconverge/schema"
)

var (
	editSeed  = flag.Uint64("edit-seed", 1, "seed of the sample of edits")
	editCount = flag.Int("edits", 1, "edits tried on each model")
)

// applied is a model that has been applied to a sandbox, and is planned in this process.
type applied struct {
	t    *testing.T
	data string
}

// plan returns the text of the plan, or false if the model is refused.
func (a applied) plan(applying bool) (string, bool) {
	process := &run.Process{Context: context.Background(), Redactor: &secret.Redactor{}, Log: hclog.NewNullLogger(), Progress: io.Discard}
	r := run.New(process, run.Options{
		ModelOptions: run.ModelOptions{Paths: []string{a.data}}, LedgerOptions: run.LedgerOptions{Sandbox: true},
		PlanOptions: run.PlanOptions{AllowDangling: true}, Simulate: simulate.Resume, WithoutPolicies: true,
	})
	defer r.Close()
	if r.Prepare(applying) != nil {
		return "", false
	}
	var text strings.Builder
	check(a.t, report.Of(r.Plan).Text(report.Terminal{Writer: &text}))
	r.Plan.AllowEach()
	return text.String(), !applying || r.Plan.Refusal() == nil && r.Apply(report.Progress{To: report.Terminal{Writer: io.Discard}}, false) == nil
}

// try plans an edit, and reports whether the plan had changes to judge.
func (a applied) try(e edit) bool {
	check(a.t, os.WriteFile(e.at.File, []byte(e.after), 0o600))
	text, valid := a.plan(false)
	check(a.t, os.WriteFile(e.at.File, []byte(e.before), 0o600))
	if !valid || strings.Contains(text, "No changes") {
		return false
	}
	if fault := misreading(text, e); fault != "" {
		a.t.Errorf("after an edit of %s at line %d (removed: %t), the plan %s:\n%s", e.path, e.at.Line, e.removes, fault, text)
	}
	return true
}

// tryBack applies a removal in a copy of the folder, and plans putting the lines back.
func (a applied) tryBack(e edit) {
	root := a.t.TempDir()
	check(a.t, os.CopyFS(root, os.DirFS(filepath.Dir(a.data))))
	a.data = filepath.Join(root, "data")
	e.at.File = filepath.Join(a.data, filepath.Base(e.at.File))
	check(a.t, os.WriteFile(e.at.File, []byte(e.after), 0o600))
	if _, done := a.plan(true); done {
		a.try(e.reversed())
	}
}

const pathPattern = `((?:[^ :\[\n]|\[[^]]*])+)`

var (
	titleLine = regexp.MustCompile(`^ {2,4}([-+~]) ` + pathPattern)
	valueLine = regexp.MustCompile(`^( {2}| {6})` + pathPattern + `: .* -> `)
	// consequence matches a line that says of itself that it is none of the user's keys.
	consequence = regexp.MustCompile(`\(as a result\)|-> \(secret\) \(sent with this edit\)\n|\(for |\(replaced|each with the same change`)
)

// misreading says how a plan fails to name an edit at its line, or what else it names.
func misreading(plan string, e edit) string {
	_, edited, _ := strings.Cut(e.path, ".")
	var title string
	named := false
	for line := range strings.Lines(plan) {
		var path string
		if entry := titleLine.FindStringSubmatch(line); entry != nil {
			if title = entry[2]; entry[1] != "~" || title == edited && strings.Contains(line, "so it is reset") {
				path = title
			}
		} else if value := valueLine.FindStringSubmatch(line); value != nil {
			// A key is given from its item, unless it lies outside it or has no item above it.
			if path = value[2]; len(value[1]) > 2 && path != edited {
				path = title + "." + path
			}
		}
		if path == "" || consequence.MatchString(line) {
			continue
		}
		// A list of plain values may be shown whole.
		if !schema.Within(path, edited) && (!schema.IsItem(edited) || path != schema.Enclosing(edited)) {
			return "names " + path
		}
		named = named || e.removes || schema.IsItem(e.path) && strings.Contains(line, e.at.File) || strings.HasSuffix(line, fmt.Sprintf("  %s\n", e.at))
	}
	if !named {
		return "does not name it at its line"
	}
	return ""
}

func models(t *testing.T) []string {
	t.Helper()
	corpus, _ := filepath.Glob("../aci/testdata/corpus/*/expected.jsonl")
	if len(corpus) == 0 {
		t.Fatal("no corpus")
	}
	const sampleOneIn = 4
	folders := []string{"../../examples/quickstart", "../../examples/routing-zone", "../../examples/shared-template"}
	for i, file := range corpus {
		if clitest.FullSweep() || (uint64(i)+*editSeed)%sampleOneIn == 0 {
			folders = append(folders, filepath.Dir(file))
		}
	}
	return folders
}

func TestPlanNamesEachEditAtItsLineAndNothingElse(t *testing.T) {
	t.Parallel()
	for _, folder := range models(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			a := applied{t, filepath.Join(t.TempDir(), "data")}
			copyAsBlocks(t, folder, a.data)
			check(t, os.WriteFile(filepath.Join(a.data, "..", schema.SettingsFile), nil, 0o600))
			if text, done := a.plan(true); !done {
				t.Fatalf("the model does not apply:\n%s", text)
			}
			name := fnv.New64()
			name.Write([]byte(filepath.Base(folder)))
			edits, judged := editsOf(t, a.data), 0
			random := rand.New(rand.NewPCG(*editSeed, name.Sum64()))
			random.Shuffle(len(edits), func(i, j int) { edits[i], edits[j] = edits[j], edits[i] })
			for _, next := range slices.All(edits) {
				e, possible := next()
				if !possible || !a.try(e) {
					continue
				}
				if e.removes && random.IntN(4) == 0 {
					a.tryBack(e)
				}
				if judged++; judged == *editCount && !clitest.FullSweep() {
					break
				}
			}
			if t.Logf("judged %d edits", judged); judged == 0 {
				t.Error("no edit gave a plan")
			}
		})
	}
}
