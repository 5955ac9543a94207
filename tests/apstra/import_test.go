package apstra_test

import (
	"os"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/internal/clitest"
	"github.com/nacconverge/nacconverge/internal/recordings"
	"github.com/nacconverge/nacconverge/sandbox/apstra"
)

// recordedLab serves the blueprint terra, from the graph of a real one.
func recordedLab(t *testing.T) *lab {
	t.Parallel()
	graph, err := os.ReadFile(recordings.Path(t, "captures/apstra-connectivity/graph-2025/blueprint_graph_full.json"))
	l := &lab{Repo: clitest.New(t), t: t, simulator: apstra.New(apstra.Options{})}
	l.check(err)
	l.dc1, err = l.simulator.LoadGraph(graph)
	l.check(err)
	l.server = l.Serve(l.simulator, "APSTRA_URL", "APSTRA_USER", apstra.Username, "APSTRA_PASS", apstra.Password)
	return l
}

func TestTheRecordedBlueprintImportsAndPlansNothing(t *testing.T) {
	l := recordedLab(t)
	l.Run("import").Exits(0)
	file := l.Read("data/apstra-terra.nac.yaml")
	for text, count := range map[string]int{" vni: ": 23 + 9, "dhcp_servers: [10.0.200.200]": 1, "name: vn2222\n": 1, "leaf: border_1_pair": 22} {
		if got := strings.Count(file, text); got < count {
			t.Errorf("the file has %q %d times, want at least %d", text, got, count)
		}
	}
	l.plans()
	l.writesNothing().Exits(0)
	l.Run("import", "--out", "again").Exits(0)
	l.equal("the second import", l.Read("again/apstra-terra.nac.yaml"), file)
}

// importsWhole demands that what the server has imports, and that a new ledger then plans nothing.
func (l *lab) importsWhole(folder string) {
	l.t.Helper()
	l.Run("import", "--out", folder).Exits(0).Omits("dc1/")
	l.equal("plan", len(clitest.Steps(l.Plan(folder, "--ledger-name", folder))), 0)
}

func TestEveryKeyImports(t *testing.T) {
	l := start(t, "")
	for _, name := range []string{"first", "second"} {
		l.load("testdata/" + name + ".yaml")
		l.Converge(allowAll)
		l.importsWhole(name)
	}
}

func TestImportTakesWhatIsSelectedAndNamesWhatItCannotHold(t *testing.T) {
	t.Parallel()
	l := newLab(t, apstra.Options{DuplicateLabels: true})
	l.blueprint(twoNetworks)
	l.Converge()
	l.stagePolicy("admin", "twin")
	l.stagePolicy("admin", "twin")
	l.Run("import", "--out", "all").Exits(0).Says("dc1/routing-policies/twin", "rename it", "uncommitted changes")
	l.Run("import", "--out", "one", "--only", "dc1/virtual-networks/web").Exits(0)
	if file := l.Read("one/apstra-dc1.nac.yaml"); strings.Count(file, "- name:") != 2 || !strings.Contains(file, "name: web") {
		t.Errorf("want the blueprint and one network, got:\n%s", file)
	}
}
