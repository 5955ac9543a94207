package safety_test

import (
	"encoding/json"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/internal/clitest"
)

const sandboxLedger = ".converge/sandbox/ledger.json"

// upgraded is a working folder as an earlier release left it, with an edit for each controller planned but not applied.
// The files in testdata/format-1 and testdata/format-2 are never regenerated.
func upgraded(t *testing.T, format string) *clitest.Repo {
	t.Parallel()
	repo := clitest.New(t)
	repo.Copy("testdata/format-"+format, ".")
	repo.Copy("testdata/format-"+format+"/sandbox", ".converge/sandbox")
	return repo
}

func TestALedgerOfFormat1BecomesFormat3Whole(t *testing.T) {
	repo := upgraded(t, "1")
	before := repo.Run("ledger", "list", "--sandbox", "--format", "json").Exits(0).Stdout
	unsalted := regexp.MustCompile(`\(secret:[0-9a-f]+\)`).FindAllString(repo.Read(sandboxLedger), -1)
	repo.Converge("--sandbox").Says("3 to update, 1 to delete").Omits("adopts", "releases", "is new", "by hand")

	after := repo.Run("ledger", "list", "--sandbox", "--format", "json").Exits(0).Stdout
	if was, is := strings.Count(before, "\n"), strings.Count(after, "\n"); is != was-1 || is < 50 {
		t.Errorf("the ledger owned %d objects, and after one delete owns %d", was, is)
	}
	stored := repo.Read(sandboxLedger)
	if !strings.HasPrefix(stored, `{"format":3,"id":"`) || len(unsalted) != 2 || strings.Contains(stored, unsalted[0]) || strings.Contains(stored, unsalted[1]) {
		t.Errorf("the ledger had the secret names %v, and is now %.80s", unsalted, stored)
	}
	// From now on it knows the files.
	repo.Write("data/snmp.nac.yaml", "")
	repo.Apply("--sandbox").Exits(4).Says("lost-file")
}

func TestALedgerOfFormat2BecomesFormat3Whole(t *testing.T) {
	repo := upgraded(t, "2")
	before, err := engine.DecodeLedger([]byte(repo.Read(sandboxLedger)))
	must(t, err)
	stored, err := before.Encode()
	must(t, err)
	after, err := engine.DecodeLedger(stored)
	must(t, err)
	if !reflect.DeepEqual(before, after) {
		t.Errorf("format 3 does not hold all that format 2 did: %s", stored)
	}
	var original struct {
		Controllers map[string]struct{ Records map[string]any }
	}
	must(t, json.Unmarshal([]byte(repo.Read(sandboxLedger)), &original))
	clitest.Same(t, "controllers", len(after.Controllers), 3)
	for name, own := range after.Controllers {
		encoded, err := json.Marshal(own.Records)
		must(t, err)
		var records map[string]any
		must(t, json.Unmarshal(encoded, &records))
		clitest.Same(t, "the records of "+name, records, original.Controllers[name].Records)
	}

	repo.Converge("--sandbox").Says("3 to update").Omits("adopts", "releases", "is new", "by hand", "password")
	repo.Run("undo", "2", "--sandbox", "--auto-approve").Exits(0).Says("- tenants[peers]")
}

func TestASavedPlanOfAnEarlierReleaseAppliesToEveryController(t *testing.T) {
	for _, format := range []string{"1", "2"} {
		t.Run(format, func(t *testing.T) {
			repo := upgraded(t, format)
			repo.Run("apply", "--plan", "plan.json").Exits(0).Says("Applied and verified")
			repo.Run("plan", "--sandbox", "--detailed-exitcode").Exits(0)
		})
	}
}
