package reading_test

import (
	"testing"

	"github.com/nacconverge/nacconverge/internal/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

const modelFile = "data/model.yaml"

// sandboxed is a working folder whose commands all use the sandbox.
func sandboxed(t *testing.T, model string) *clitest.Repo {
	t.Helper()
	t.Parallel()
	repo := clitest.New(t)
	repo.Env["CONVERGE_SANDBOX"] = "true"
	repo.Model(model)
	return repo
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
