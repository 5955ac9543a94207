package safety_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/internal/clitest"
)

const sandboxLedger = ".converge/sandbox/ledger.json"

// upgraded is a working folder as the first release left it, with an edit for each controller planned but not applied.
// The files in testdata/format-1 are never regenerated.
func upgraded(t *testing.T) *clitest.Repo {
	t.Parallel()
	repo := clitest.New(t)
	repo.Copy("testdata/format-1", ".")
	repo.Copy("testdata/format-1/sandbox", ".converge/sandbox")
	return repo
}

func TestALedgerOfFormat1BecomesFormat2Whole(t *testing.T) {
	repo := upgraded(t)
	before := repo.Run("ledger", "list", "--sandbox", "--format", "json").Exits(0).Stdout
	unsalted := regexp.MustCompile(`\(secret:[0-9a-f]+\)`).FindAllString(repo.Read(sandboxLedger), -1)
	repo.Converge("--sandbox").Says("3 to update, 1 to delete").Omits("adopts", "releases", "is new", "by hand")

	after := repo.Run("ledger", "list", "--sandbox", "--format", "json").Exits(0).Stdout
	if was, is := strings.Count(before, "\n"), strings.Count(after, "\n"); is != was-1 || is < 50 {
		t.Errorf("the ledger owned %d objects, and after one delete owns %d", was, is)
	}
	stored := repo.Read(sandboxLedger)
	if !strings.HasPrefix(stored, `{"format":2,"id":"`) || len(unsalted) != 2 || strings.Contains(stored, unsalted[0]) || strings.Contains(stored, unsalted[1]) {
		t.Errorf("the ledger had the secret names %v, and is now %.80s", unsalted, stored)
	}
	// From now on it knows the files.
	repo.Write("data/snmp.nac.yaml", "")
	repo.Apply("--sandbox").Exits(4).Says("lost-file")
}

func TestASavedPlanOfFormat1AppliesToEveryController(t *testing.T) {
	repo := upgraded(t)
	repo.Run("apply", "--plan", "plan.json").Exits(0).Says("Applied and verified")
	repo.Run("plan", "--sandbox", "--detailed-exitcode").Exits(0)
}
