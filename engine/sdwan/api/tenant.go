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
