package api

import (
	"context"
	"fmt"
	"net/http"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine/rest"
)

// tokenSeconds is short because a token cannot be logged out. Manager makes a refresh token last as many days.
const tokenSeconds = 600

// jwt is what a JWT login gives besides its access token. Both outlast a refresh.
type jwt struct{ refresh, xsrf string }

// jwtCredentials refreshes the access token or, if that is refused or this is the first, logs in.
func (c *Client) jwtCredentials(ctx context.Context) (http.Header, error) {
	var granted gjson.Result
	var err error
	if c.jwt.refresh != "" {
		if granted, err = c.askForToken(ctx, "/jwt/refresh", map[string]any{"refresh": c.jwt.refresh, "duration": tokenSeconds}); err != nil {
			return nil, err
		}
	}
	if !granted.Exists() {
		granted, err = c.askForToken(ctx, "/jwt/login", map[string]any{"username": c.config.username, "password": c.config.password, "duration": tokenSeconds})
		c.jwt = jwt{granted.Get("refresh").Str, granted.Get("csrf").Str}
	}
	header, err := c.bearer(granted, err, "SDWAN_USERNAME and SDWAN_PASSWORD")
	if err == nil && c.jwt.xsrf != "" {
		header.Set(xsrfHeader, c.jwt.xsrf)
	}
	return header, err
}

// gatewayCredentials logs in to the API gateway. It registers the client only if the gateway does not know it, since that is a write.
func (c *Client) gatewayCredentials(ctx context.Context) (http.Header, error) {
	granted, err := c.askForToken(ctx, "/apigw/login", c.config.gateway)
	if err == nil && !granted.Exists() {
		if _, err = c.askForToken(ctx, "/apigw/organization/registration", c.config.gateway); err == nil {
			granted, err = c.askForToken(ctx, "/apigw/login", c.config.gateway)
		}
	}
	header, err := c.bearer(granted, err, gatewayVariables)
	if err == nil {
		header.Set("sdwan-org", c.config.gateway.Organization)
	}
	return header, err
}

// askForToken returns the reply, which does not exist if it holds no token.
func (c *Client) askForToken(ctx context.Context, path string, request any) (none gjson.Result, _ error) {
	body, err := rest.Marshal(request)
	if err != nil {
		return none, err
	}
	reply, err := c.rest.Do(ctx, rest.Request{
		Method: http.MethodPost, Path: path, Header: http.Header{"Content-Type": {"application/json"}}, Body: body, Repeatable: true,
	})
	if err != nil {
		return none, err
	}
	granted := gjson.ParseBytes(reply.Body)
	switch {
	case reply.Status == http.StatusNotFound, reply.Status == http.StatusFound, reply.Status == http.StatusOK && reply.IsHTML():
		return none, fmt.Errorf("%s has no %s: check SDWAN_URL and CONVERGE_SDWAN_LOGIN", c.Host(), path)
	case reply.Status >= http.StatusInternalServerError, reply.Status == http.StatusTooManyRequests:
		return none, fmt.Errorf("the login to %s failed with HTTP %d", c.Host(), reply.Status)
	case granted.Get("token").Str == "":
		return none, nil
	}
	for _, field := range []string{"token", "refresh", "csrf"} {
		c.options.Conceal(granted.Get(field).Str)
	}
	return granted, nil
}

// bearer turns the outcome of a login into a header, or into an error that names the variables to check.
func (c *Client) bearer(granted gjson.Result, err error, variables string) (http.Header, error) {
	if err != nil {
		return nil, err
	}
	if !granted.Exists() {
		return nil, &rest.DeniedError{Err: fmt.Errorf("%s refused the login: check %s", c.Host(), variables)}
	}
	return http.Header{"Authorization": {"Bearer " + granted.Get("token").Str}}, nil
}
