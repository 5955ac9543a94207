package api

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine/rest"
)

// enterTenant adds the header with which a provider's session works for one tenant.
func (c *Client) enterTenant(ctx context.Context, header http.Header) error {
	reply, err := c.rest.Do(ctx, rest.Request{Method: http.MethodGet, Path: apiRoot + "/tenant", Header: header})
	if err != nil {
		return err
	}
	tenants := gjson.GetBytes(reply.Body, "data").Array()
	i := slices.IndexFunc(tenants, func(tenant gjson.Result) bool { return tenant.Get("name").Str == c.config.tenant })
	if i < 0 {
		return fmt.Errorf("%s shows this login no tenant %q: check CONVERGE_SDWAN_TENANT, which needs a provider's login", c.Host(), c.config.tenant)
	}
	c.tenantID = tenants[i].Get("tenantId").Str
	path := "/tenant/" + url.PathEscape(c.tenantID) + "/vsessionid"
	if reply, err = c.rest.Do(ctx, rest.Request{Method: http.MethodPost, Path: apiRoot + path, Header: header, Body: []byte("{}"), Repeatable: true}); err != nil {
		return err
	}
	session := gjson.GetBytes(reply.Body, "VSessionId").Str
	if session == "" {
		return oddReply(path, "it names no session")
	}
	c.options.Conceal(session)
	header.Set("VSessionId", session)
	return nil
}

// Tenant is the id of the tenant that a provider's login works for, or "".
func (c *Client) Tenant() string { return c.tenantID }

// Server is what Manager says of itself and of the login.
type Server struct {
	Release  string `json:"platformVersion"`
	Tenancy  string `json:"tenancyMode"`
	UserMode string `json:"userMode"`
}

// IsProvider reports whether the login is above the tenants of a multitenant Manager.
func (s Server) IsProvider() bool { return s.Tenancy == "MultiTenant" && s.UserMode == "provider" }

// Server asks Manager about itself.
func (c *Client) Server(ctx context.Context) (Server, error) {
	reply, err := getJSON[struct{ Data Server }](ctx, c, "/client/server")
	return reply.Data, err
}
