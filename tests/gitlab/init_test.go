package gitlab_test

import (
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/internal/clitest"
)

func TestInitKeepsWhatIsThere(t *testing.T) {
	p := newProject(t)
	p.Write(".gitignore", "mine\n")
	p.Run("init", ".").Exits(0).Says("kept  data", "kept  .gitignore")
	p.Run("plan").Exits(0).Says("tenants[prod]").Omits("example")
	says(t, p.Read(".vscode/settings.json"), "converge.schema.json")
	says(t, p.Read(".vscode/converge.schema.json"), "bridge_domains")

	p.Write("converge.yaml", "only: [aci]\n")
	p.Run("init", ".").Exits(1).Says("converge.yaml exists")
	if p.Read(".gitignore") != "mine\n" || p.Read("converge.yaml") != "only: [aci]\n" {
		t.Error("init replaced a file")
	}
}

func TestPinChangesThreeValuesAndNothingElse(t *testing.T) {
	t.Parallel()
	repo := clitest.New(t)
	const older, newer, forMac = "converge_1.0.0_linux_amd64.tar.gz", "converge_1.1.0_linux_arm64.tar.gz", "converge_1.1.0_darwin_arm64.tar.gz"
	repo.Write(older, "older")
	repo.Write(newer, "abc")
	repo.Run("pin", older).Exits(1).Says("converge init")
	repo.Run("init").Exits(0).Says("converge pin ARCHIVE", "Expand variable reference")
	edited := strings.ReplaceAll(strings.Replace(repo.Read(".gitlab-ci.yml"), `VERSION: ""`, `VERSION: "" # ours`, 1), "\n", "\r\n")
	repo.Write(".gitlab-ci.yml", edited)
	repo.Run("pin", forMac).Exits(1).Says("Linux")
	repo.Run("pin", older).Exits(0)
	repo.Run("pin", newer).Exits(0).Says("packages/generic/converge/1.1.0/" + newer)
	want := strings.NewReplacer(`VERSION: ""`, `VERSION: "1.1.0"`, `PLATFORM: ""`, `PLATFORM: "linux_arm64"`,
		`SHA256: ""`, `SHA256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"`).Replace(edited)
	if got := repo.Read(".gitlab-ci.yml"); got != want {
		t.Errorf("the pipeline is now:\n%s", got)
	}
}

func TestShellCompletesCommandsFlagsAndValues(t *testing.T) {
	t.Parallel()
	repo := clitest.New(t)
	repo.Run("completion", "bash").Exits(0).Says("-C converge converge")
	for line, want := range map[string]string{"converge ledger f": "forget\n", "converge apply --sna": "--snapshot\n", "converge plan --format m": "markdown\n"} {
		repo.Env["COMP_LINE"] = line
		if got := repo.Run("converge").Exits(0).Stdout; got != want {
			t.Errorf("%q completes to %q, want %q", line, got, want)
		}
	}
}
