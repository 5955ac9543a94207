package manager

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"time"
)

// The credentials of a client of the API gateway.
const (
	ClientID     = "sandbox-client"
	ClientSecret = "sandbox-client-secret"
	Organization = "sandbox"
)

const defaultTokenSeconds = 1800

// token is an access token from /jwt or /apigw.
type token struct {
	session
	expires time.Time
	// organization must come with each request, if the gateway gave the token.
	organization string
}

// tokenRequest has the fields of all the calls that give tokens.
type tokenRequest struct {
	Username     string `json:"username"`
	Password     string `json:"password"`
	Refresh      string `json:"refresh"`
	Duration     int    `json:"duration"`
	ClientID     string `json:"client_id"`
	ClientSecret string `json:"client_secret"`
	Organization string `json:"org_name"`
}

func (s *Simulator) routeTokens() {
	s.tokens, s.refreshTokens = map[string]*token{}, map[string]string{}
	if !olderThan(s.options.Version, 20, 18) {
		s.routeToken("/jwt/login", s.jwtLogin)
		s.routeToken("/jwt/refresh", s.jwtRefresh)
	}
	if s.options.Gateway {
		s.routeToken("/apigw/organization/registration", s.register)
		s.routeToken("/apigw/login", s.gatewayLogin)
	}
}

// routeToken answers 401 where the handler gives no reply.
func (s *Simulator) routeToken(path string, handle func(tokenRequest) object) {
	s.routes.HandleFunc("POST "+path, func(w http.ResponseWriter, r *http.Request) {
		var asked tokenRequest
		if r.Header.Get("Content-Type") != "application/json" || json.NewDecoder(r.Body).Decode(&asked) != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		if reply := handle(asked); reply == nil {
			w.WriteHeader(http.StatusUnauthorized)
		} else {
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(reply)
		}
	})
}

func (s *Simulator) issue(seconds int, xsrf, organization string) string {
	text := rand.Text()
	s.tokens[text] = &token{session{xsrf: xsrf}, time.Now().Add(time.Duration(cmp.Or(seconds, defaultTokenSeconds)) * time.Second), organization}
	return text
}

func (s *Simulator) jwtLogin(asked tokenRequest) object {
	if asked.Username != Username || asked.Password != Password {
		return nil
	}
	refresh, xsrf := rand.Text(), rand.Text()
	s.refreshTokens[refresh] = xsrf
	return object{"token": s.issue(asked.Duration, xsrf, ""), "refresh": refresh, "csrf": xsrf, "duration": cmp.Or(asked.Duration, defaultTokenSeconds)}
}

func (s *Simulator) jwtRefresh(asked tokenRequest) object {
	xsrf, known := s.refreshTokens[asked.Refresh]
	if !known {
		return nil
	}
	return object{"token": s.issue(asked.Duration, xsrf, ""), "refresh": asked.Refresh}
}

func (r tokenRequest) isClient() bool {
	return r.ClientID == ClientID && r.ClientSecret == ClientSecret && r.Organization == Organization
}

func (s *Simulator) register(asked tokenRequest) object {
	if !asked.isClient() {
		return nil
	}
	s.registered = true
	return object{}
}

func (s *Simulator) gatewayLogin(asked tokenRequest) object {
	if !asked.isClient() || !s.registered {
		return nil
	}
	return object{"token": s.issue(0, rand.Text(), Organization)}
}

// ExpireTokens ends every access token, and leaves the refresh tokens.
func (s *Simulator) ExpireTokens() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.tokens)
}

func (t *token) admits(r *http.Request) bool {
	return t != nil && time.Now().Before(t.expires) && t.organization == r.Header.Get("sdwan-org")
}
