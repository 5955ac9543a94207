package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine/rest"
)

const (
	sessionCookie = "JSESSIONID"
	xsrfHeader    = "X-XSRF-TOKEN"
)

// logIn starts a session. If a later step fails, the session comes with the error, so that Close frees it.
func (c *Client) logIn(ctx context.Context, _ *rest.Credentials) (*rest.Credentials, error) {
	header, err := c.credentials(ctx)
	if err != nil {
		return nil, err
	}
	header.Set("Content-Type", "application/json")
	err = c.readServer(ctx, header)
	if err == nil && c.config.tenant != "" {
		err = c.enterTenant(ctx, header)
	}
	return &rest.Credentials{Header: header}, err
}

// readServer learns what Manager says of itself, and adds the XSRF token to the header.
// Without a token, the session's first write is refused and leads to a new login.
func (c *Client) readServer(ctx context.Context, header http.Header) error {
	reply, err := c.rest.Do(ctx, rest.Request{Method: http.MethodGet, Path: apiRoot + "/client/server", Header: header})
	if err != nil {
		return err
	}
	facts := gjson.GetBytes(reply.Body, "data")
	if facts.Exists() {
		c.server = Server{facts.Get("platformVersion").Str, facts.Get("tenancyMode").Str == "MultiTenant" && facts.Get("userMode").Str == "provider"}
	}
	token := cmp.Or(header.Get(xsrfHeader), facts.Get("CSRFToken").Str)
	if token == "" {
		reply, err = c.rest.Do(ctx, rest.Request{Method: http.MethodGet, Path: apiRoot + "/client/token", Header: header})
		if err != nil || reply.Status != http.StatusOK || signedOut(reply) {
			return err
		}
		token = strings.TrimSpace(string(reply.Body))
	}
	c.options.Conceal(token)
	header.Set(xsrfHeader, token)
	return nil
}

// Server is what Manager says of itself and of the login.
type Server struct {
	Release string
	// Provider is set if the login is above the tenants of a multitenant Manager.
	Provider bool
}

// Server is empty if Manager did not say.
func (c *Client) Server() Server { return c.server }

func (c *Client) credentials(ctx context.Context) (http.Header, error) {
	switch {
	case c.config.token != "":
		return http.Header{"Authorization": {"Bearer " + c.config.token}}, nil
	case c.config.login == jwtLogin:
		return c.jwtCredentials(ctx)
	case c.config.login == gatewayLogin:
		return c.gatewayCredentials(ctx)
	}
	reply, err := c.rest.Do(ctx, rest.Request{
		Method: http.MethodPost, Path: "/j_security_check", Repeatable: true,
		Header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}},
		Body:   []byte(url.Values{"j_username": {c.config.username}, "j_password": {c.config.password}}.Encode()),
	})
	if err != nil {
		return nil, err
	}
	cookie := cookieOf(reply)
	switch {
	case reply.Status != http.StatusOK:
		return nil, fmt.Errorf("the login to %s failed with HTTP %d: check SDWAN_URL", c.rest.Host(), reply.Status)
	case reply.IsHTML() || cookie == nil:
		return nil, &rest.DeniedError{Err: fmt.Errorf("%s refused the login: check SDWAN_USERNAME and SDWAN_PASSWORD, and that Manager has a free session", c.rest.Host())}
	}
	c.options.Conceal(cookie.Value)
	return http.Header{"Cookie": {sessionCookie + "=" + cookie.Value}}, nil
}

func cookieOf(reply *rest.Reply) *http.Cookie {
	for _, line := range reply.Header.Values("Set-Cookie") {
		if cookie, err := http.ParseSetCookie(line); err == nil && cookie.Name == sessionCookie {
			return cookie
		}
	}
	return nil
}

// signedOut reports whether Manager turned a request away, unprocessed, for want of a session.
func signedOut(reply *rest.Reply) bool {
	if cookie := cookieOf(reply); cookie != nil && (cookie.Value == "" || cookie.MaxAge < 0) {
		return true
	}
	switch reply.Status {
	case http.StatusOK:
		return reply.IsHTML()
	case http.StatusUnauthorized, http.StatusFound:
		return true
	case http.StatusForbidden:
		return refusalIn(reply) == nil // A missing role comes with an error object; a bad XSRF token does not.
	}
	return false
}

// Close frees the session, of which Manager has only 250.
func (c *Client) Close(ctx context.Context) error {
	defer c.rest.Close()
	session := c.login.End()
	if session == nil || session.Header.Get("Cookie") == "" {
		return nil
	}
	for _, method := range []string{http.MethodPost, http.MethodGet} { // Releases before 20.12 take only GET.
		reply, err := c.rest.Do(ctx, rest.Request{Method: method, Path: "/logout", Header: session.Header, Repeatable: true})
		if err != nil || reply.Status == http.StatusFound {
			return err
		}
	}
	return errors.New("manager did not confirm the logout")
}
