package apic

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

const (
	tokenCookie = "APIC-cookie"
	// maxSessionAge ends a session however often it is refreshed.
	maxSessionAge = 24 * time.Hour
)

// User is an account for Options. The aaaUser objects in the tree can log in as well, with their
// pwd or one of their aaaUserCert children.
type User struct {
	Name     string
	Password string
	// Domain is the login domain of a remote user, who logs in as apic#DOMAIN\NAME or apic:DOMAIN\NAME.
	Domain string
	// Certificates maps names to PEM certificates. Only local users can sign requests.
	Certificates map[string]string
	// Tenants, if set, are all that the user can see besides common, which the user can only read.
	Tenants  []string
	ReadOnly bool
}

type session struct {
	user    User
	started time.Time
	expires time.Time
}

func (u User) uid() string {
	if u.Name == Username && u.Domain == "" {
		return adminUID
	}
	return otherUserUID
}

// ExpireSessions makes every token issued so far invalid.
func (s *Simulator) ExpireSessions() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.sessions)
}

// throttled counts a login, and reports whether it is one too many for this second.
func (s *Simulator) throttled() bool {
	if s.options.LoginsPerSecond == 0 {
		return false
	}
	now := s.now()
	s.logins = slices.DeleteFunc(s.logins, func(login time.Time) bool { return now.Sub(login) >= time.Second })
	if len(s.logins) >= s.options.LoginsPerSecond {
		return true
	}
	s.logins = append(s.logins, now)
	return false
}

func (s *Simulator) login(body []byte) (session, error) {
	object, err := parseBody(string(body))
	if err != nil {
		return session{}, err
	}
	user := parseLoginName(valueOf(object.attributes, "name"))
	user.Password = valueOf(object.attributes, "pwd")
	accounts := s.accounts(user.Name)
	accepted := slices.IndexFunc(accounts, func(account User) bool {
		return account.Domain == user.Domain && account.Password == user.Password
	})
	if object.class != "aaaUser" || user.Password == "" || accepted < 0 {
		return session{}, denial(http.StatusUnauthorized, "Username or password is incorrect - FAILED local authentication")
	}
	return session{user: accounts[accepted], started: s.now()}, nil
}

func parseLoginName(name string) User {
	for _, prefix := range []string{"apic#", "apic:"} {
		if qualified, ok := strings.CutPrefix(name, prefix); ok {
			domain, name, _ := strings.Cut(qualified, `\`)
			if domain == "fallback" { // the built-in domain of local users
				domain = ""
			}
			return User{Name: name, Domain: domain}
		}
	}
	return User{Name: name}
}

// accounts lists the users of that name.
func (s *Simulator) accounts(name string) []User {
	users := append([]User{{Name: Username, Password: Password}}, s.options.Users...)
	if local := s.tree.byDN["uni/userext/user-"+name]; local.is("aaaUser") && local.get("accountStatus") == "active" {
		user := User{Name: name, Password: local.get("pwd"), Certificates: map[string]string{}}
		for _, certificate := range local.childrenOf("aaaUserCert") {
			user.Certificates[certificate.get("name")] = certificate.get("data")
		}
		users = append(users, user)
	}
	return slices.DeleteFunc(users, func(user User) bool { return user.Name != name })
}

// issueToken answers a login or a refresh. Both replies are of class aaaLogin.
func (s *Simulator) issueToken(header http.Header, current session) []byte {
	token := rand.Text()
	current.expires = s.now().Add(s.options.TokenLifetime)
	s.sessions[token] = current
	header.Add("Set-Cookie", (&http.Cookie{Name: tokenCookie, Value: token, Path: "/", HttpOnly: true, Secure: true}).String())
	return fmt.Appendf(nil, `{"totalCount":"1","imdata":[{"aaaLogin":{"attributes":{"token":"%s","siteFingerprint":%s,"refreshTimeoutSeconds":"%d",`+
		`"maximumLifetimeSeconds":"%d","restTimeoutSeconds":"90","creationTime":"%d","firstLoginTime":"%d","userName":%s,`+
		`"remoteUser":"%t","unixUserId":"%s","version":%s,"node":"%s"},"children":%s}}]}`,
		token, appendString(nil, s.fingerprint), s.options.TokenLifetime/time.Second, maxSessionAge/time.Second, s.now().Unix(), current.started.Unix(),
		appendString(nil, current.user.Name), current.user.Domain != "", current.user.uid(), appendString(nil, s.options.Version), controllerDN, current.user.domains())
}

// authenticate identifies a request's user by its signature or its token.
func (s *Simulator) authenticate(r *http.Request, body []byte) (session, error) {
	if cookie(r, "APIC-Request-Signature") != "" {
		return s.verifySignature(r, body)
	}
	token := cookie(r, tokenCookie)
	if token == "" {
		return session{}, denial(http.StatusForbidden, "Need a valid webtoken cookie (named APIC-Cookie) or a signed request with signature in the cookie APIC-Request-Signature for all REST API requests")
	}
	current := s.sessions[token]
	if now := s.now(); !now.Before(current.expires) || now.Sub(current.started) >= maxSessionAge {
		return session{}, denial(http.StatusForbidden, "Token was invalid (Error: Token timeout)")
	}
	return current, nil
}

func (s *Simulator) verifySignature(r *http.Request, body []byte) (session, error) {
	owner, rooted := strings.CutPrefix(cookie(r, "APIC-Certificate-DN"), "uni/userext/user-")
	name, certificate, _ := strings.Cut(owner, "/usercert-")
	signature, err := base64.StdEncoding.DecodeString(cookie(r, "APIC-Request-Signature"))
	if rooted && err == nil && cookie(r, "APIC-Certificate-Algorithm") == "v1.0" && cookie(r, "APIC-Certificate-Fingerprint") == "fingerprint" {
		digest := sha256.Sum256(append([]byte(r.Method+r.RequestURI), body...))
		for _, user := range s.accounts(name) {
			key := publicKey(user.Certificates[certificate])
			if user.Domain == "" && key != nil && rsa.VerifyPKCS1v15(key, crypto.SHA256, digest[:], signature) == nil {
				return session{user: user, started: s.now()}, nil
			}
		}
	}
	return session{}, denial(http.StatusForbidden, "Failed to verify the request signature")
}

// publicKey returns nil unless text is a PEM certificate of an RSA key.
func publicKey(text string) *rsa.PublicKey {
	block, _ := pem.Decode([]byte(text))
	if block == nil {
		return nil
	}
	certificate, err := x509.ParseCertificate(block.Bytes)
	if err != nil {
		return nil
	}
	key, _ := certificate.PublicKey.(*rsa.PublicKey)
	return key
}

// cookie ignores the case of the name, as APIC does: clients send both APIC-cookie and APIC-Cookie.
func cookie(r *http.Request, name string) string {
	for _, c := range r.Cookies() {
		if strings.EqualFold(c.Name, name) {
			return c.Value
		}
	}
	return ""
}
