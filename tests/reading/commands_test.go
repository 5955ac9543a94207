package reading_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"

	"github.com/nacconverge/nacconverge/internal/clitest"
)

// applyAtTerminal types some lines at apply's prompt, and returns what it asked and its exit code.
func applyAtTerminal(t *testing.T, repo *clitest.Repo, typed string) (asked string, code int) {
	t.Helper()
	keyboard, terminal, err := pty.Open()
	if err != nil {
		t.Skip("there is no terminal:", err)
	}
	defer keyboard.Close()
	defer terminal.Close()
	_, err = keyboard.WriteString(typed)
	check(t, err)
	var stderr bytes.Buffer
	command := repo.Command("apply")
	command.Stdin, command.Stderr = terminal, &stderr
	_ = command.Run() // The exit code says how it went.
	return stderr.String(), command.ProcessState.ExitCode()
}

func TestPromptNamesTheControllerAndAsksAgainAfterTheWrongWord(t *testing.T) {
	repo := sandboxed(t, wan)
	repo.Converge()
	repo.Replace(modelFile, address, "")
	asked, code := applyAtTerminal(t, repo, "yes\nno\n")
	if code != 1 || !strings.Contains(asked, "Controller: aci at the sandbox") || !strings.Contains(asked, "ledger.json\nApply this plan, with") || repo.Plan().Empty() {
		t.Fatalf("yes and no gave exit code %d:\n%s", code, asked)
	}
	if asked, code = applyAtTerminal(t, repo, "yes\nY\nallow\n"); code != 0 || strings.Count(asked, "Only the word allow") != 2 || !repo.Plan().Empty() {
		t.Errorf("yes, Y and allow gave exit code %d:\n%s", code, asked)
	}
}

func TestSavedPlanAppliesHoweverThePathWasSpelt(t *testing.T) {
	repo := sandboxed(t, shop)
	data := filepath.Join(repo.Dir, "data")
	for i, spelling := range [][2][]string{{{data}, nil}, {{"./data/"}, {data}}, {{"../" + filepath.Base(repo.Dir) + "/data"}, nil}} {
		repo.Replace(modelFile, "Shop front", "Shop front"+string(rune('a'+i)))
		repo.Run(append([]string{"plan", "--out", "plan.json"}, spelling[0]...)...).Exits(0)
		repo.Run(append([]string{"apply", "--plan", "plan.json"}, spelling[1]...)...).Exits(0).Says("Applied and verified")
	}
	repo.Run("plan", data, "--out", "plan.json").Exits(0)
	repo.Replace(modelFile, "443", "8443")
	repo.Run("apply", "--plan", "plan.json").Exits(4).Says("the model has changed: the objects of data/model.yaml").Omits(data)
}

func TestEachLedgerNameHasItsOwnSandbox(t *testing.T) {
	repo := sandboxed(t, shop)
	repo.Converge("--ledger-name", "dc1")
	repo.Run("plan", "--ledger-name", "dc2", "--out", "plan.json").Says("+ tenants[t] ").Omits("adopts")
	repo.Run("apply", "--plan", "plan.json").Exits(0)
	repo.Run("plan", "--ledger-name", "dc2", "--detailed-exitcode").Exits(0)
	repo.Run("plan").Says("+ tenants[t] ")
	repo.Converge("--ledger-name", "../..")
	if _, err := os.Stat(filepath.Join(repo.Dir, "ledger.json")); err == nil {
		t.Error("a ledger's name led out of the sandbox's folder")
	}
}

func TestSandboxAlwaysSaysWhichNamesItMadeUp(t *testing.T) {
	repo := sandboxed(t, "apic:\n  access_policies:\n    leaf_interface_policy_groups: [{name: servers, type: access, cdp_policy: tpyo}]\n")
	repo.Converge()
	repo.Run("plan").Exits(0).Says("Not checked: the model names these without defining them, so the sandbox made them up:\n  uni/infra/cdpIfP-tpyo\n")
}
