package policy_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/internal/clitest"
)

// A block that follows "`FILE`:" is that file, and a console block is commands with some of what they print.
var codeBlock = regexp.MustCompile("(?s)(?:`([^`\n]+)`:\n\n)?```(\\w+)\n(.*?)```")

func TestTheTutorialRunsFromANewPolicyToARefusedApply(t *testing.T) {
	t.Parallel()
	_, tutorial, _ := strings.Cut(readDoc(t, "policies.md"), "\n## Tutorial\n")
	tutorial, _, _ = strings.Cut(tutorial, "\n## ")
	repo, refusals := newRepo(t), 0
	for _, block := range codeBlock.FindAllStringSubmatch(tutorial, -1) {
		if file, language, text := block[1], block[2], block[3]; language == "console" {
			refusals += typeIn(t, repo, text)
		} else {
			repo.Write(file, text)
		}
	}
	if refusals != 1 {
		t.Errorf("the tutorial showed %d refused applies", refusals)
	}
}

// typeIn demands that each command succeeds, unless the next one shows its status.
func typeIn(t *testing.T, repo *clitest.Repo, transcript string) (refusals int) {
	t.Helper()
	steps := strings.Split("\n"+strings.TrimSpace(transcript), "\n$ ")[1:]
	for i := 0; i < len(steps); i++ {
		lines := strings.Split(steps[i], "\n")
		args, isConverge := strings.CutPrefix(lines[0], "converge ")
		if !isConverge {
			runIn(t, repo.Dir, "sh", "-c", lines[0])
			continue
		}
		status := 0
		if i+1 < len(steps) && strings.HasPrefix(steps[i+1], "echo $?\n") {
			i, refusals = i+1, refusals+1
			status, _ = strconv.Atoi(strings.TrimPrefix(steps[i], "echo $?\n"))
		}
		repo.Run(strings.Fields(args)...).Exits(status).Says(lines[1:]...)
	}
	return refusals
}

func TestTheDocumentedParametersAreAccepted(t *testing.T) {
	t.Parallel()
	repo := newRepo(t)
	repo.Write("converge.yaml", codeBlock.FindStringSubmatch(readDoc(t, "shipped-policies.md"))[3])
	repo.Model("apic:\n  tenants:\n    - {name: lab, vrfs: [{name: main}], bridge_domains: [{name: web, vrf: main}]}\n")
	repo.Run("plan", "--sandbox").Exits(0).
		Says("Policies: protect, push-limit, keep-hand-edits, freeze, intent, no-permit-any, no-overlap, naming (5 findings)", "shop/web picks no group",
			`the name "web" does not match bd-.+`)
}

func TestTheDocumentedRegoRuleDenies(t *testing.T) {
	t.Parallel()
	need(t, "opa")
	_, section, _ := strings.Cut(readDoc(t, "policies.md"), "### In Rego")
	repo, _ := newFabric(t)
	repo.Write("policy.rego", codeBlock.FindStringSubmatch(section)[3])
	runIn(t, repo.Dir, "opa", "build", "-t", "wasm", "-e", "policy", "policy.rego")
	repo.Model("apic: {tenants: [{name: prod}, {name: lab}]}")
	repo.Converge("--policy", "bundle.tar.gz")
	repo.Model("apic: {tenants: [{name: lab}]}")
	repo.Apply("--policy", "bundle.tar.gz", "--allow", "all").Exits(4).Says("uni/tn-prod must stay")
}
