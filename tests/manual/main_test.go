// Package manual_test follows a newcomer: through the manual's task pages, and away from Terraform.
package manual_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nacconverge/nacconverge/internal/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

func newRepo(t *testing.T) *clitest.Repo {
	t.Helper()
	t.Parallel()
	return clitest.New(t)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same(t *testing.T, got, want string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func inProject(path string) string { return filepath.Join("..", "..", path) }

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return string(content)
}
