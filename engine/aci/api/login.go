package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/nacconverge/nacconverge/engine/rest"
)

// login is a session that a password opens. Its token is refreshed when half its life has passed.
type login struct {
	rest.Login
	user, password string
	conceal        func(string)

	mu     sync.Mutex
	cookie string
	grant  Grant
}

// loginName accepts the doubled backslash that Terraform's documentation shows for a login domain.
func loginName(user string) string { return strings.Replace(user, `\\`, `\`, 1) }

func newLogin(client *rest.Client, user, password string, conceal func(string)) *login {
	l := &login{user: user, password: password, conceal: conceal}
	l.Client, l.Obtain, l.Ended = client, l.obtain, expired
	return l
}

func (l *login) header(ctx context.Context, _ rest.Request) (http.Header, error) {
	err := l.Start(ctx)
	l.mu.Lock()
	defer l.mu.Unlock()
	return headerWith(l.cookie), err
}

func (l *login) obtain(ctx context.Context, due *rest.Credentials) (*rest.Credentials, error) {
	if due != nil {
		if refreshed, err := l.ask(ctx, rest.Request{Method: http.MethodGet, Path: "/api/aaaRefresh.json", Header: due.Header}); err == nil {
			return refreshed, nil
		}
	}
	body, err := rest.Marshal(Tree{Class: "aaaUser", Attributes: map[string]string{"name": l.user, "pwd": l.password}}.wire())
	if err != nil {
		return nil, err
	}
	granted, err := l.ask(ctx, rest.Request{Method: http.MethodPost, Path: "/api/aaaLogin.json", Body: body, Repeatable: true})
	if err == nil {
		return granted, nil
	}
	err = fmt.Errorf("logging in as %s: %w", l.user, err)
	if refusal, ok := errors.AsType[*Error](err); ok && refusal.Status == http.StatusUnauthorized {
		return nil, &rest.DeniedError{Err: err}
	}
	return nil, err
}

// ask sends a request that APIC answers with a token.
func (l *login) ask(ctx context.Context, request rest.Request) (*rest.Credentials, error) {
	reply, err := l.Client.Do(ctx, request)
	if err != nil {
		return nil, err
	}
	body, err := decode(reply)
	if err != nil {
		return nil, err
	}
	granted := body.Get("imdata.0.aaaLogin.attributes")
	token := granted.Get("token").String()
	if token == "" {
		return nil, errors.New("APIC's reply has no token")
	}
	l.conceal(token)
	l.mu.Lock()
	defer l.mu.Unlock()
	fingerprint := granted.Get("siteFingerprint").String()
	life := time.Duration(max(granted.Get("refreshTimeoutSeconds").Int(), 1)) * time.Second
	if l.cookie == "" {
		l.grant = Grant{Version: granted.Get("version").String(), Fingerprint: fingerprint, TokenLife: life}
		for _, domain := range body.Get("imdata.0.aaaLogin.children.#.aaaUserDomain.attributes").Array() {
			l.grant.Domains = append(l.grant.Domains, Domain{domain.Get("name").Str, domain.Get("rolesR").Str, domain.Get("rolesW").Str})
		}
	} else if fingerprint != "" && l.grant.Fingerprint != "" && fingerprint != l.grant.Fingerprint {
		return nil, &rest.DeniedError{Err: errors.New("another fabric answered than at the start of the run; ACI_URL may list only the APICs of one cluster")}
	}
	l.cookie = "APIC-cookie=" + token
	return &rest.Credentials{Header: headerWith(l.cookie), RenewAt: time.Now().Add(life / 2)}, nil
}

// Accepts reports whether a local user can log in with a password.
func (c *Client) Accepts(ctx context.Context, user, password string) bool {
	return newLogin(c.rest, user, password, func(string) {}).Start(ctx) == nil
}
