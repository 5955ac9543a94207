package apic

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
)

const (
	maxBody        = 1 << 20
	maxRequestLine = 4 << 10
)

// page is a refusal by the web server in front of APIC's API, which answers in HTML.
type page int

func (p page) Error() string { return fmt.Sprintf("%d %s", int(p), http.StatusText(int(p))) }

// ServeHTTP answers one request to the REST API.
func (s *Simulator) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Server", "Cisco APIC")
	w.Header().Set("Content-Type", "application/json")
	reply, err := s.serve(w.Header(), r)
	if refused, ok := errors.AsType[*apiError](err); ok {
		w.WriteHeader(refused.status)
		reply = fmt.Appendf(nil, `{"totalCount":"1","imdata":[{"error":{"attributes":{"code":"%d","text":%s}}}]}`, refused.code, appendString(nil, refused.text))
	} else if status, ok := errors.AsType[page](err); ok {
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(int(status))
		reply = fmt.Appendf(nil, "<html><body><center><h1>%s</h1></center><hr><center>Cisco APIC</center></body></html>\n", status)
	}
	_, _ = w.Write(reply) // a client that has gone needs no answer
}

// serve returns a reply, an *apiError or a page.
func (s *Simulator) serve(header http.Header, r *http.Request) ([]byte, error) {
	if len(r.RequestURI) > maxRequestLine {
		return nil, page(http.StatusRequestURITooLong)
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, maxBody+1))
	if err != nil {
		return nil, page(http.StatusBadRequest)
	}
	if len(body) > maxBody {
		return nil, page(http.StatusRequestEntityTooLarge)
	}
	path, isAPI := strings.CutPrefix(r.URL.Path, "/api/")
	if !isAPI {
		return s.serveMetadata(r.URL.Path)
	}
	path, isJSON := strings.CutSuffix(strings.TrimPrefix(path, "node/"), ".json")
	if !isJSON {
		return nil, refusal(codeBadRequest, "Request failed, the simulator serves only paths that end in .json")
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if path == "aaaLogin" && r.Method == http.MethodPost {
		return s.serveLogin(header, body)
	}
	current, err := s.authenticate(r, body)
	if err != nil {
		return nil, err
	}
	switch path {
	case "aaaRefresh":
		return s.issueToken(header, current), nil
	case "aaaLogout":
		delete(s.sessions, cookie(r, tokenCookie))
		return []byte(emptyReply), nil
	}
	return s.serveObjects(r, path, body, current.user)
}

func (s *Simulator) serveLogin(header http.Header, body []byte) ([]byte, error) {
	if s.throttled() {
		return nil, page(http.StatusServiceUnavailable)
	}
	current, err := s.login(body)
	if err != nil {
		return nil, err
	}
	return s.issueToken(header, current), nil
}

func (s *Simulator) serveObjects(r *http.Request, path string, body []byte, user User) ([]byte, error) {
	if r.Method != http.MethodGet {
		s.writes++
	}
	q, err := s.parseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, err
	}
	kind, name, _ := strings.Cut(path, "/")
	if q.user = user; r.Method != http.MethodGet {
		if err := user.mayWrite(name); err != nil {
			return nil, err
		}
		if s.writes <= s.options.WritesInProgress {
			return nil, refusal(codeInProgress, "Request in progress, please check state using URL: %s", r.URL.Path)
		}
	}
	switch r.Method + " " + kind {
	case "GET mo":
		return s.readObject(name, q)
	case "GET class":
		scope, class := cutDN(name)
		return s.readClass(scope, class, q)
	case "POST mo":
		return s.post(user.uid(), name, body, q)
	case "DELETE mo":
		return s.delete(user.uid(), name)
	}
	return nil, refusal(codeBadRequest, "Request failed, unsupported request %s %s", r.Method, r.URL.Path)
}
