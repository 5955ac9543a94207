package gitlab_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/sandbox/apic"
	"github.com/nacconverge/nacconverge/sandbox/gitlab"
)

// pipeline is a repository from converge init, with a policy of its own and a second fabric.
type pipeline struct {
	*project
	second *apic.Simulator
	env    []string
}

func newPipeline(t *testing.T) *pipeline {
	t.Helper()
	need(t, "gitlab-ci-local", "git", "rsync")
	p := &pipeline{project: newProject(t).inJob(), second: apic.New(apic.Options{})}
	check(t, os.RemoveAll(filepath.Join(p.Dir, "data")))
	p.Run("init", ".").Exits(0)
	p.Run("policy", "new", "policies/ours").Exits(0)
	p.Replace("converge.yaml", "# policies:", "policies: [{path: policies/ours/policy.wasm}]")
	p.Replace(".gitlab-ci.yml", "# - {FABRIC: dc2", "- {FABRIC: dc2")
	p.Write("dc2.yaml", "paths: [dc2]\n")
	p.Write("dc2/model.yaml", "apic:\n  tenants:\n"+lab)
	p.Serve(p.second, "SECOND_URL")
	commitAll(t, p.Dir, filepath.Join(p.Dir, ".git"))

	// The variables are scoped as the pipeline's own comment asks.
	scoped := fmt.Sprintf("ACI_URL: {values: {'main/*': %q, 'dc2/*': %q}}\nACI_PASSWORD: {values: {'*/plan': %[3]q, '*/apply': %[3]q}}\n",
		p.Env["ACI_URL"], p.Env["SECOND_URL"], apic.Password)
	p.Write(".gitlab-ci-local-variables.yml", scoped)

	self, err := os.Executable()
	check(t, err)
	bin := t.TempDir()
	check(t, os.Symlink(self, filepath.Join(bin, "converge")))
	env := maps.Clone(p.Env)
	maps.DeleteFunc(env, func(name, _ string) bool {
		return name == "ACI_URL" || name == "ACI_PASSWORD" || strings.HasPrefix(name, "CI_")
	})
	env["PATH"], env["CONVERGE_POLICY_TIMEOUT"], env["GCL_HOME"] = bin+string(os.PathListSeparator)+env["PATH"], "2m", t.TempDir()
	for name, value := range env {
		p.env = append(p.env, name+"="+value)
	}
	return p
}

// start runs a pipeline with no container, and returns its log and whether it is green.
func (p *pipeline) start(source, branch string, args ...string) (string, bool) {
	p.t.Helper()
	variables := gitlab.JobVariables(p.gitlabServer.URL)
	maps.Copy(variables, map[string]string{"CI_PIPELINE_SOURCE": source, "CI_COMMIT_BRANCH": branch, "CI_DEFAULT_BRANCH": "main"})
	args = append(args, "--force-shell-executor", "--shell-isolation", "--no-artifacts-to-source", "--no-color")
	for name, value := range variables {
		args = append(args, "--variable", name+"="+value)
	}
	command := exec.CommandContext(p.t.Context(), "gitlab-ci-local", args...)
	command.Dir, command.Env = p.Dir, p.env
	output, err := command.CombinedOutput()
	if !errors.As(err, new(*exec.ExitError)) {
		check(p.t, err)
	}
	return string(output), err == nil
}

func (p *pipeline) ends(green bool, source, branch string, args ...string) string {
	p.t.Helper()
	log, passed := p.start(source, branch, args...)
	if passed != green {
		p.t.Fatalf("the %s pipeline's success is %t, want %t:\n%s", source, passed, green, log)
	}
	return log
}

func TestPipelineGoesFromMergeRequestToDrift(t *testing.T) {
	p := newPipeline(t)
	const example = "uni/tn-example/BD-web"
	apply := []string{"--manual", "apply: [main]", "--manual", "apply: [dc2,dc2.yaml]"}
	writes := p.apic.Writes()
	// GitLab gives protected variables only to the default branch's jobs.
	const protected = "PASSPHRASE=Only-for-pr0tected-jobs"
	p.Write("data/users.yaml", "apic:\n  fabric_policies:\n    aaa:\n      users: [{username: ops, password: !env PASSPHRASE }]\n")
	commitAll(t, p.Dir, filepath.Join(p.Dir, ".git"))

	log := p.ends(true, "merge_request_event", "", append(apply,
		"--variable", "CI_MERGE_REQUEST_IID="+gitlab.MergeRequest, "--variable", "CONVERGE_GITLAB_TOKEN="+gitlab.AccessToken)...)
	says(t, log, "The model is valid", "Policies: ours", "+ tenants[example]", "+ tenants[lab]", "PASSPHRASE: apic.fabric_policies.aaa.users[ops] (apply needs it)")
	if notes := p.gitlab.Notes(); len(notes) != 2 || p.apic.Writes() != writes {
		t.Fatalf("a merge request made %d notes and %d writes", len(notes), p.apic.Writes()-writes)
	}

	says(t, p.ends(true, "push", "main", append(apply, "--variable", protected)...), "Snapshots from before this run", "Applied and verified")
	for name, want := range map[string]string{"converge-main": example, "converge-dc2": "uni/tn-lab"} {
		if content, lock := p.gitlab.State(name); !strings.Contains(string(content), want) || strings.Count(string(content), "fvTenant") != 1 || lock != "" {
			t.Errorf("the ledger %s has the lock %q, and holds %s", name, lock, content)
		}
	}
	if _, made := p.second.Get("uni/tn-lab"); !made {
		t.Error("the second fabric lacks its tenant")
	}

	p.byHand(example, "descr", "by hand")
	log = p.ends(false, "schedule", "main", "--variable", protected)
	says(t, log, "changed by hand", "FAIL  drift: [main]", "PASS  drift: [dc2,dc2.yaml]")

	p.Replace("data/example.nac.yaml", "bridge_domain: web", "bridge_domain: web\n              physical_domains: [servers]\n"+
		"              static_ports: [{node_id: 101, port: 1, vlan: 10}]")
	p.apic.FailPort("topology/pod-1/paths-101/pathep-[eth1/1]", "Invalid Path Configuration")
	log = p.ends(false, "push", "main", "--manual", "apply: [main]", "--variable", protected)
	says(t, log, "F0467", "FAIL  apply: [main]")
	if strings.Contains(log, "PASS  apply: [dc2") {
		t.Error("an apply ran that nobody started")
	}
	records, err := filepath.Glob(filepath.Join(p.Dir, ".gitlab-ci-local/artifacts/apply*/reports/main/record.json"))
	if err != nil || len(records) != 1 {
		t.Fatalf("the failed job's artifacts hold the records %v", records)
	}
	says(t, p.Read(strings.TrimPrefix(records[0], p.Dir)), `"exit_code": 1`)
}

// gitlab-ci-local checks every file against GitLab's schema. This shows that the check is on.
func TestPipelineIsCheckedAgainstGitLabsSchema(t *testing.T) {
	p := newPipeline(t)
	p.Replace(".gitlab-ci.yml", "access: developer", "access: reporters")
	says(t, p.ends(false, "push", "main", "--list"), "access")
}
