package apstra_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/sandbox/apstra"
)

type body = map[string]any

// session talks to a simulator that has the blueprint dc1, with a lone leaf and a pair.
type session struct {
	*testing.T
	simulator *apstra.Simulator
	blueprint apstra.Blueprint
	token     string
}

func open(t *testing.T, options apstra.Options) *session {
	t.Parallel()
	s := &session{T: t, simulator: apstra.New(options)}
	s.blueprint, _ = s.simulator.AddBlueprint("dc1")
	s.blueprint.AddLeaf("leaf1")
	s.blueprint.AddLeaf("pair", "leaf2", "leaf3")
	s.simulator.AddPool(apstra.IPv4Pool, "loopbacks")
	s.login(apstra.Username)
	return s
}

func (s *session) login(user string) {
	s.token = s.must("POST", "/api/aaa/login", body{"username": user, "password": apstra.Password}).Get("token").Str
}

func (s *session) send(method, path string, content any) (int, gjson.Result) {
	if !strings.HasPrefix(path, "/") {
		path = "/api/blueprints/" + s.blueprint.ID() + "/" + path
	}
	encoded, _ := json.Marshal(content)
	request, reply := httptest.NewRequest(method, path, bytes.NewReader(encoded)), httptest.NewRecorder()
	request.Header.Set("AuthToken", s.token)
	s.simulator.ServeHTTP(reply, request)
	return reply.Code, gjson.Parse(reply.Body.String())
}

func (s *session) must(method, path string, content any) gjson.Result {
	s.Helper()
	status, reply := s.send(method, path, content)
	if status >= http.StatusBadRequest {
		s.Fatalf("%s %s: %d %s", method, path, status, reply)
	}
	return reply
}

func (s *session) refuses(want int, text, method, path string, content any) {
	s.Helper()
	if status, reply := s.send(method, path, content); status != want || !strings.Contains(reply.Raw, text) {
		s.Errorf("%s %s: got %d %s, want %d with %q", method, path, status, reply, want, text)
	}
}

func (s *session) reads(path, field, want string) {
	s.Helper()
	if got := s.must("GET", path, nil).Get(field).String(); got != want {
		s.Errorf("%s of %s is %q, want %q", field, path, got, want)
	}
}

func zone(name string, vni int) body {
	return body{"label": name, "vrf_name": name, "sz_type": "evpn", "vni_id": vni}
}

func network(zoneID string, leaves ...string) body {
	bindings := []body{}
	for _, leaf := range leaves {
		bindings = append(bindings, body{"system_id": apstra.SwitchID(leaf)})
	}
	return body{
		"label": "web", "vn_type": "vxlan", "vn_id": "7000", "security_zone_id": zoneID, "bound_to": bindings,
		"ipv4_enabled": true, "ipv4_subnet": "10.1.0.0/24", "dhcp_service": "dhcpServiceEnabled",
	}
}

func (s *session) addZone() string {
	return s.must("POST", "security-zones", zone("blue", 5000)).Get("id").Str
}

func TestTokensExpire(t *testing.T) {
	s := open(t, apstra.Options{Version: "4.2.1.1", MissingLists: 1})
	s.refuses(401, "Invalid", "POST", "/api/user/login", body{"username": "admin", "password": "wrong"})
	s.reads("/api/versions/api", "version", "4.2.1.1")
	s.refuses(404, "", "GET", "/api/blueprints", nil)
	s.reads("/api/blueprints", "items.0.label", "dc1")
	s.simulator.ExpireSessions()
	s.refuses(401, "token", "GET", "/api/blueprints", nil)
}

func TestTasksHoldTheOutcome(t *testing.T) {
	s := open(t, apstra.Options{TaskDelay: 1, ErrorsInSucceededTasks: true})
	task := "tasks/" + s.must("POST", "security-zones?async=full", zone("blue", 5000)).Get("task_id").Str
	s.reads(task, "status", "in_progress")
	s.reads(task, "status", "succeeded")
	s.reads(task, "detailed_status.api_response.id", s.blueprint.Staged().Zone("blue").ID)

	task = "tasks/" + s.must("POST", "security-zones?async=full", zone("red", 5000)).Get("task_id").Str
	s.reads(task, "status", "in_progress")
	s.reads(task, "status", "succeeded")
	s.reads(task, "detailed_status.error_code", "422")
}

func TestZoneUpdateWithoutPolicy(t *testing.T) {
	for reading, want := range map[apstra.OmittedPolicy]string{apstra.KeepPolicy: "rp", apstra.ResetPolicy: "Default_immutable", apstra.RefuseOmittedPolicy: ""} {
		t.Run(want, func(t *testing.T) {
			s := open(t, apstra.Options{OmittedPolicy: reading})
			created := zone("blue", 5000)
			created["routing_policy_id"] = s.must("POST", "routing-policies", body{"label": "rp", "policy_type": "user_defined"}).Get("id").Str
			path := "security-zones/" + s.must("POST", "security-zones", created).Get("id").Str
			s.refuses(422, "junos_evpn_irb_mode", "PUT", path, created)
			update := zone("blue", 5000)
			update["junos_evpn_irb_mode"] = "asymmetric"
			if want == "" {
				s.refuses(422, "routing_policy_id", "PUT", path, update)
				return
			}
			s.must("PUT", path, update)
			s.reads(path, "routing_policy_id", s.blueprint.Staged().Policy(want).ID)
		})
	}
}

func TestBindings(t *testing.T) {
	s := open(t, apstra.Options{})
	zoneID := s.addZone()
	s.refuses(422, "redundancy group", "POST", "virtual-networks", network(zoneID, "leaf2"))
	s.refuses(422, "does not exist", "POST", "virtual-networks", network("gone", "leaf1"))
	path := "virtual-networks/" + s.must("POST", "virtual-networks", network(zoneID, "leaf1", "pair")).Get("id").Str
	s.reads(path, "[vn_id,svi_ips.#,bound_to.0.vlan_id,route_target]", `["7000",3,3,"7000:1"]`)
	s.refuses(422, "not unique", "POST", "virtual-networks", network(zoneID, "leaf1"))
	s.refuses(422, "in use", "DELETE", "security-zones/"+zoneID, nil)
	s.must("PUT", path, network(zoneID))
	s.reads(path, "[ipv4_subnet,dhcp_service]", `[null,"dhcpServiceDisabled"]`)
	s.reads("nodes?type=config&node_type=virtual_network", "nodes.*.ipv4_subnet", "10.1.0.0/24")
}

func TestReadsLagWrites(t *testing.T) {
	s := open(t, apstra.Options{ReadLag: 2})
	s.must("POST", "virtual-networks", network(s.addZone(), "leaf1"))
	for _, want := range []string{"[]", "[]", "[null]", "[null]", `["7000"]`} {
		s.reads("virtual-networks", "virtual_networks.@values.#.vn_id", want)
	}
}

func TestCommitRevertAndRollback(t *testing.T) {
	s := open(t, apstra.Options{DeployDelay: 2})
	zoneID := s.addZone()
	s.must("POST", "virtual-networks", network(zoneID, "leaf1"))
	s.reads("errors", "nodes."+zoneID+".0.severity", "error")
	s.refuses(409, "build errors", "PUT", "deploy", body{"version": 3})
	s.must("PUT", "resource_groups/ip/sz:"+zoneID+",leaf_loopback_ips", body{"pool_ids": []string{apstra.PoolID(apstra.IPv4Pool, "loopbacks")}})
	s.refuses(409, "staging version", "PUT", "deploy", body{"version": 3})
	s.must("PUT", "deploy", body{"version": 4})
	s.reads("diff-status", "[status,deployed_version]", `["deploying",1]`)
	s.reads("/api/blueprints", "items.0.deployment_status.service_config.num_pending", "4")
	s.reads("deploy", "[state,version]", `["success",4]`)

	s.must("POST", "rollback", body{"revision_id": "1"})
	s.refuses(404, "No node", "GET", "security-zones/"+zoneID, nil)
	s.reads("security-zones/"+zoneID+"?type=deployed", "vrf_name", "blue")
	s.must("POST", "revert", nil)
	s.reads("security-zones/"+zoneID, "vrf_name", "blue")
	s.reads("/api/blueprints", "items.0.has_uncommitted_changes", "false")
}

func TestOnlyAnAdministratorOverridesALock(t *testing.T) {
	s := open(t, apstra.Options{})
	s.login("alice")
	s.addZone()
	s.login("bob")
	s.reads("lock-status", "[username,possible_override]", `["alice",false]`)
	s.refuses(403, "alice", "POST", "security-zones", zone("red", 5001))
	s.login(apstra.Username)
	s.must("POST", "security-zones", zone("red", 5001))
	s.reads("tasks", "items.#.user_name", `["alice","admin"]`)
}

func TestShortReplyKeepsItsCount(t *testing.T) {
	s := open(t, apstra.Options{})
	s.simulator.ShortenNextReply()
	query := body{"query": "node('redundancy_group', name='pair').out('composed_of_systems').node('system', name='member')"}
	for _, want := range []string{"[2,1]", "[2,2]"} {
		if got := s.must("POST", "qe", query).Get("[count,items.#]").Raw; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSavedStateLoads(t *testing.T) {
	s := open(t, apstra.Options{TaskDelay: 100})
	s.must("POST", "security-zones?async=full", zone("blue", 5000))
	s.must("POST", "/api/design/tags", body{"label": "held"})
	var saved bytes.Buffer
	if err := s.simulator.Save(&saved); err != nil {
		t.Fatal(err)
	}
	s.simulator = apstra.New(apstra.Options{})
	if err := s.simulator.Load(&saved); err != nil {
		t.Fatal(err)
	}
	s.login(apstra.Username)
	s.refuses(422, "not unique", "POST", "security-zones", zone("red", 5000))
	s.refuses(422, "already exists", "POST", "/api/design/tags", body{"label": "held"})
	s.reads("/api/blueprints", "items.0.has_uncommitted_changes", "true")
}
