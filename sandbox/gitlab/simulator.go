// Package gitlab simulates the parts of GitLab's API that converge and its pipeline use: a project's
// Terraform states and generic packages, and the notes of one merge request.
package gitlab

import (
	"encoding/json"
	"net/http"
	"sync"
)

// The one project and its merge request.
const (
	Project      = "42"
	MergeRequest = "7"
)

// The tokens that a simulator accepts.
const (
	MaintainerJobToken = "job-token-of-a-maintainer"
	DeveloperJobToken  = "job-token-of-a-developer"
	AccessToken        = "access-token-of-a-bot"
)

// User is an account, as the API shows it.
type User struct {
	ID       int    `json:"id"`
	Username string `json:"username"`
}

// caller is whom a token stands for.
type caller struct {
	User
	maintainer, job bool
}

var callers = map[string]caller{
	MaintainerJobToken: {User{1, "maya"}, true, true},
	DeveloperJobToken:  {User{2, "devi"}, false, true},
	AccessToken:        {User{3, "project_bot"}, true, false},
}

// Simulator is one GitLab instance. It is safe for concurrent use.
type Simulator struct {
	routes *http.ServeMux

	mu       sync.Mutex
	states   map[string]*state
	notes    []Note
	packages map[string][]byte
}

// answer is a status, and a body that is sent as JSON unless it is nil or bytes.
type answer struct {
	status int
	body   any
}

func refuse(status int, message string) answer {
	return answer{status, map[string]string{"message": message}}
}

// New returns an instance with no states and no notes.
func New() *Simulator {
	s := &Simulator{routes: http.NewServeMux(), states: map[string]*state{}, packages: map[string][]byte{}}
	const (
		state = " /api/v4/projects/{project}/terraform/state/{name}"
		notes = " /api/v4/projects/{project}/merge_requests/" + MergeRequest + "/notes"
		file  = " /api/v4/projects/{project}/packages/generic/{name}/{version}/{file}"
	)
	s.route("GET"+state, s.getState)
	s.route("POST"+state, maintainersOnly(s.postState))
	s.route("POST"+state+"/lock", maintainersOnly(s.lockState))
	s.route("DELETE"+state+"/lock", maintainersOnly(s.unlockState))
	s.route("GET /api/v4/user", func(who caller, _ *http.Request) answer { return answer{http.StatusOK, who.User} })
	s.route("GET"+notes, s.listNotes)
	s.route("POST"+notes, s.writeNote)
	s.route("PUT"+notes+"/{note}", s.writeNote)
	s.route("PUT"+file, s.putPackage)
	s.route("GET"+file, s.getPackage)
	s.route("/", func(caller, *http.Request) answer {
		return answer{http.StatusNotFound, map[string]string{"error": "404 Not Found"}}
	})
	return s
}

// JobVariables are what a maintainer's job would have, for a simulator at that address.
func JobVariables(url string) map[string]string {
	return map[string]string{"CI_API_V4_URL": url + "/api/v4", "CI_PROJECT_ID": Project, "CI_JOB_TOKEN": MaintainerJobToken}
}

func (s *Simulator) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.routes.ServeHTTP(w, r) }

type handler func(caller, *http.Request) answer

func maintainersOnly(next handler) handler {
	return func(who caller, r *http.Request) answer {
		if !who.maintainer {
			return refuse(http.StatusForbidden, "403 Forbidden")
		}
		return next(who, r)
	}
}

func (s *Simulator) route(pattern string, handle handler) {
	s.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		reply := s.answer(handle, r)
		if page, isPage := reply.body.(notePage); isPage {
			w.Header().Set("X-Next-Page", page.next)
			reply.body = page.notes
		}
		body, raw := reply.body.([]byte)
		if !raw && reply.body != nil {
			body, _ = json.Marshal(reply.body)
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(reply.status)
		_, _ = w.Write(body) // a client that has gone needs no answer
	})
}

func (s *Simulator) answer(handle handler, r *http.Request) answer {
	name, token, basic := r.BasicAuth()
	if !basic {
		token = r.Header.Get("Private-Token")
	}
	who, known := callers[token]
	if !known || who.job != (name == "gitlab-ci-token") {
		return refuse(http.StatusUnauthorized, "401 Unauthorized")
	}
	if project := r.PathValue("project"); project != "" && project != Project {
		return refuse(http.StatusNotFound, "404 Project Not Found")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return handle(who, r)
}
