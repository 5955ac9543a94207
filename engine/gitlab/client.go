// Package gitlab is what converge needs of GitLab: the facts of a CI job, a client for
// its API, and the merge request note.
package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine/rest"
)

// Access is how to reach one GitLab URL.
type Access struct {
	URL string
	// CAFile adds to the system's authorities, since it may be meant for the controllers alone.
	CAFile string
	// Header carries the credentials.
	Header http.Header
	// AllowHTTP accepts an http:// address on another machine.
	AllowHTTP bool
	// Redact strikes the credentials from what the server says.
	Redact func(string) string
	Log    hclog.Logger
}

// Client calls the paths below one URL.
type Client struct {
	rest   *rest.Client
	header http.Header
	redact func(string) string
}

// NewClient makes no request.
func NewClient(access Access) (*Client, error) {
	client, err := rest.New(rest.Config{
		URL: access.URL, CAFile: access.CAFile, SystemRoots: true, AllowHTTP: access.AllowHTTP,
		Retries: 3, Timeout: time.Minute, Log: access.Log,
	})
	header := http.Header{"Content-Type": {"application/json"}}
	for name := range access.Header {
		header.Set(name, access.Header.Get(name))
	}
	return &Client{client, header, access.Redact}, err
}

// Do sends a request. A web page with a status of success comes from something in front
// of GitLab, and is an error. The caller judges any other status.
func (c *Client) Do(ctx context.Context, request rest.Request) (*rest.Reply, error) {
	request.Header = c.header
	reply, err := c.rest.Do(ctx, request)
	if err == nil && reply.Status < http.StatusMultipleChoices && reply.IsHTML() {
		return nil, fmt.Errorf("%s answered with a web page, not with GitLab's API", c.rest.Host())
	}
	return reply, err
}

// Refusal words a reply that was not the expected one. It redacts before it cuts, since half of a token would not be recognised.
func (c *Client) Refusal(reply *rest.Reply) error {
	message := cmp.Or(gjson.GetBytes(reply.Body, "message").String(), gjson.GetBytes(reply.Body, "error").String(), http.StatusText(reply.Status))
	return fmt.Errorf("the server answered %d (%.300s)", reply.Status, c.redact(message))
}
