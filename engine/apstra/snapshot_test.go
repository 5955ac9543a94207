package apstra_test

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/go-hclog"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra"
	"github.com/nacconverge/nacconverge/engine/ledger"
	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/engine/secret"
	simulated "github.com/nacconverge/nacconverge/sandbox/apstra"
	"github.com/nacconverge/nacconverge/schema"
)

func TestTheSnapshotNamesTheRevisionToGoBackTo(t *testing.T) {
	t.Parallel()
	check := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	simulator := simulated.New(simulated.Options{})
	dc1, _ := simulator.AddBlueprint("dc1")
	simulator.AddBlueprint("unchanged")
	check(dc1.AddPolicy("earlier"))
	server := httptest.NewServer(simulator)
	defer server.Close()
	env := map[string]string{"APSTRA_URL": server.URL, "APSTRA_USER": simulated.Username, "APSTRA_PASS": simulated.Password}

	folder := t.TempDir()
	file := filepath.Join(folder, "model.yaml")
	check(nil, os.WriteFile(file, []byte("apstra: {blueprints: [{name: dc1, routing_policies: [{name: rp}]}, {name: unchanged}]}"), 0o600))
	model, err := schema.Load(schema.Options{Paths: []string{file}})
	check(nil, err)
	graph, err := engine.Expand(model, []engine.Driver{apstra.New(func(name string) string { return env[name] })})
	check(nil, err)
	session := engine.SessionOptions{Log: hclog.NewNullLogger(), Commit: func() string { return "" }, Conceal: func(string) {}}
	run, err := engine.Prepare(t.Context(), graph, engine.NewLedger(), engine.Options{Session: session, Redactor: &secret.Redactor{}, StableName: filepath.Base})
	check(nil, err)
	defer run.Close(t.Context())
	result, err := run.Apply(t.Context(), engine.ApplyOptions{
		Ledger: ledger.File(filepath.Join(folder, "ledger.json")), Observer: report.Progress{To: report.Terminal{Writer: t.Output()}}, Snapshot: true,
		Author: func() engine.Author { return engine.Author{} },
	})
	check(nil, err)

	if got := result.Snapshots[0]; got.Name != "revision 2 of dc1" || !strings.Contains(got.Restore, got.Name) {
		t.Fatalf("the snapshot is %+v, want revision 2 of dc1", got)
	}
	check(dc1.Do(simulated.Username, "POST", "rollback", map[string]string{"revision_id": "2"}))
	if staged := dc1.Staged(); staged.Policy("earlier") == nil || staged.Policy("rp") != nil {
		t.Error("that revision is not the blueprint as it was before the apply")
	}
}
