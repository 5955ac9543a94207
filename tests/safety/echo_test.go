package safety_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/nacconverge/nacconverge/internal/clitest"
	"github.com/nacconverge/nacconverge/sandbox/gitlab"
	"github.com/nacconverge/nacconverge/sandbox/manager"
)

// quoting answers each request that holds the marker with an error that quotes it.
func (c controller) quoting(w http.ResponseWriter, r *http.Request) bool {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(strings.NewReader(string(body)))
	if !strings.Contains(string(body), marker) {
		return false
	}
	nested, _ := json.Marshal(string(body))
	text, _ := json.Marshal(fmt.Sprintf("echo of %s and %s", body, nested))
	w.WriteHeader(http.StatusBadRequest)
	fmt.Fprintf(w, c.refusal, text)
	return true
}

func TestASecretWithPunctuationIsStruckFromAnEchoedRequest(t *testing.T) {
	eachController(t, func(t *testing.T, c controller) {
		repo, _ := c.start(t, c.quoting)
		repo.Model(map[string]string{
			"aci":    "apic: {fabric_policies: {aaa: {users: [{username: ops, password: !env PRIVATE }]}}}",
			"sdwan":  "sdwan: {edge_feature_templates: {ntp_templates: [{name: n, description: d, authentication_keys: [{id: 1, value: !env PRIVATE }]}]}}",
			"apstra": c.model(t),
		}[c.name])
		repo.Env["PRIVATE"] = marker + `&"<\/`
		w := watched{repo, t, &echo{controller: c}}
		w.run("apply", "--auto-approve", "--reports", "reports").Exits(1).Says("echo of")

		repo.Env["PRIVATE"], repo.Env[c.passwordVariable] = "harmless", marker+`&"<\/ é`
		w.run("apply", "--auto-approve", "--reports", "reports").Exits(1)
	})
}

func TestATokenInALongErrorOfGitLabIsStruckBeforeTheErrorIsCut(t *testing.T) {
	t.Parallel()
	const token = "glpat-" + marker + marker + marker
	repo := clitest.New(t)
	repo.Model("apic: {tenants: [{name: prod}]}")
	server := repo.Serve(fronted{answered: func(w http.ResponseWriter, _ *http.Request) bool {
		w.WriteHeader(http.StatusForbidden)
		fmt.Fprintf(w, `{"message": "%s%s%[1]s"}`, strings.Repeat(".", 265), token)
		return true
	}}, "GITLAB")
	repo.Env["CONVERGE_LEDGER_TOKEN"], repo.Env["CONVERGE_GITLAB_TOKEN"] = token, token
	repo.Run("ledger", "list", "--ledger", server.URL+"/api/v4/projects/1/terraform/state/a").Exits(1).Omits(marker).Says("(secret)")
	maps.Copy(repo.Env, gitlab.JobVariables(server.URL))
	repo.Env["CI_MERGE_REQUEST_IID"], repo.Env["CONVERGE_GITLAB_TOKEN"] = "1", token
	repo.Run("plan", "--sandbox", "--note").Exits(1).Omits(marker).Says("(secret)")
}

func TestASecretInATasksLogIsStruckBeforeTheLogIsCut(t *testing.T) {
	t.Parallel()
	const secret = marker + " key rest"
	repo := clitest.New(t)
	simulator := manager.New(manager.Options{})
	simulator.AddRouter("C8K-STORE-101", manager.DefaultModel)
	repo.Serve(fronted{simulator, func(w http.ResponseWriter, r *http.Request) bool {
		asksForTask := strings.Contains(r.URL.Path, "/device/action/status/") && !strings.HasSuffix(r.URL.Path, "/tasks")
		if asksForTask {
			fmt.Fprintf(w, `{"summary": {"status": "done", "total": 1},
				"data": [{"uuid": "C8K-STORE-101", "statusId": "failure", "activity": ["Failed on %s"]}]}`, secret)
		}
		return asksForTask
	}}, "SDWAN_URL", "SDWAN_USERNAME", manager.Username, "SDWAN_PASSWORD", manager.Password, "CONVERGE_SDWAN_RATE", "0", "PRIVATE", secret)
	repo.Copy("../../examples/quickstart", "all")
	repo.Model(strings.Replace(repo.Read("all/sdwan.nac.yaml"), "Store identity", "!env PRIVATE", 1))
	repo.Apply().Exits(1).Omits(marker).Says("Failed on (secret)")
}

// behindProxy makes a simulator answer for every http:// address, so that no request leaves this machine.
func behindProxy(t *testing.T, repo *clitest.Repo, simulator http.Handler) *atomic.Int64 {
	t.Helper()
	requests := &atomic.Int64{}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		simulator.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	repo.Env["HTTP_PROXY"] = proxy.URL
	return requests
}

func TestALoginIsNeverSentOverPlainHTTP(t *testing.T) {
	eachController(t, func(t *testing.T, c controller) {
		p := c.startPair(t)

		requests := behindProxy(t, p.Repo, c.simulator())
		p.Env[c.urlVariable] = "http://controller.example.test"
		refused := p.Run("plan")
		if requests.Load() > 0 {
			t.Fatal("the login was sent")
		}
		refused.Exits(1).Says("unencrypted", "use https://")

		p.Env[c.urlVariable] = p.Env["HTTP_PROXY"] // It is on loopback.
		p.Run("plan").Exits(0)
		p.Env[c.urlVariable] = "http://controller.example.test"
		p.Env[map[string]string{"aci": "ACI_INSECURE", "sdwan": "SDWAN_INSECURE", "apstra": "APSTRA_TLS_VALIDATION_DISABLED"}[c.name]] = "true"
		p.Run("plan").Exits(0)
	})
}

func TestALedgersTokenIsSentOverPlainHTTPOnlyToTheJobsOwnGitLab(t *testing.T) {
	t.Parallel()
	repo := clitest.New(t)
	requests, job := behindProxy(t, repo, gitlab.New()), gitlab.JobVariables("http://gitlab.example.test")
	address := job["CI_API_V4_URL"] + "/projects/" + job["CI_PROJECT_ID"] + "/terraform/state/main"
	repo.Env["CONVERGE_LEDGER_TOKEN"] = marker
	refused := repo.Run("ledger", "list", "--ledger", address)
	if requests.Load() > 0 {
		t.Fatal("the token was sent")
	}
	refused.Exits(1).Says("unencrypted")

	repo.Env["CONVERGE_LEDGER_ALLOW_HTTP"] = "true"
	repo.Run("ledger", "list", "--ledger", address).Says("401")
	delete(repo.Env, "CONVERGE_LEDGER_ALLOW_HTTP")
	delete(repo.Env, "CONVERGE_LEDGER_TOKEN")
	maps.Copy(repo.Env, job)
	repo.Run("ledger", "list").Exits(0)
}
