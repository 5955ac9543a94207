// Package api talks to Catalyst SD-WAN Manager. It holds every REST path and the shape of each request
// and reply, and knows nothing of the model or of plans.
package api

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"

	"github.com/hashicorp/go-hclog"

	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/secret"
)

const apiRoot = "/dataservice"

// Options are what a client needs besides the SDWAN_ variables.
type Options struct {
	CAFile string
	Log    hclog.Logger
	// Conceal is given each credential.
	Conceal func(secret string)
	// Secrets knows the model's, which Manager may repeat in the log of a task.
	Secrets func() *secret.Redactor
}

// Client is a logged-in Manager. It is safe for concurrent use.
type Client struct {
	options  Options
	config   config
	rest     *rest.Client
	login    *rest.Login
	jwt      jwt
	tenantID string
	server   Server

	devices  rest.Rows[Device]
	outlined rest.Rows[Parcel]
	// documents holds a *rest.Rows[Document] for each collection.
	documents sync.Map
}

// Connect logs in to the Manager that the environment names.
func Connect(ctx context.Context, env rest.Env, options Options) (*Client, error) {
	config, err := configFromEnv(env)
	if err != nil {
		return nil, err
	}
	options.Conceal(config.password)
	options.Conceal(config.token)
	options.Conceal(config.gateway.Secret)
	config.rest.CAFile, config.rest.Log = options.CAFile, options.Log
	c := &Client{options: options, config: config}
	if c.rest, err = rest.New(config.rest); err != nil {
		return nil, fmt.Errorf("SDWAN_URL: %w", err)
	}
	c.login = &rest.Login{Client: c.rest, Obtain: c.logIn, Ended: signedOut}
	if err := c.login.Start(ctx); err != nil {
		_ = c.Close(context.WithoutCancel(ctx)) // The first error is the one that matters.
		return nil, err
	}
	return c, nil
}

// Host is Manager's name and port.
func (c *Client) Host() string { return c.rest.Host() }

// call makes a request below the API's root, logging in as needed, and returns the reply's body.
func (c *Client) call(ctx context.Context, request rest.Request, body any) ([]byte, error) {
	name := request.Method + " " + request.Path
	request.Path = apiRoot + request.Path
	if body != nil {
		compact, err := rest.Marshal(body)
		if err != nil {
			return nil, err
		}
		// Manager fails on a large body that is all one line.
		var indented bytes.Buffer
		if err := json.Indent(&indented, compact, "", " "); err != nil {
			return nil, err
		}
		request.Body = indented.Bytes()
	}
	reply, err := c.login.Do(ctx, request)
	if err != nil {
		return nil, unanswered{err}
	}
	switch refusal := refusalIn(reply); {
	case signedOut(reply):
		return nil, fmt.Errorf("%s on %s: access is denied: check the account's role, or SDWAN_API_TOKEN", name, c.Host())
	case refusal != nil:
		return nil, refusal
	case reply.Status == http.StatusNotFound:
		return nil, fmt.Errorf("%s on %s: %w", name, c.Host(), errNoSuchCall)
	case reply.Status >= http.StatusMultipleChoices:
		return nil, unanswered{fmt.Errorf("%s on %s: HTTP %d %s", name, c.Host(), reply.Status, http.StatusText(reply.Status))}
	}
	return reply.Body, nil
}

func (c *Client) get(ctx context.Context, path string) ([]byte, error) {
	return c.call(ctx, rest.Request{Method: http.MethodGet, Path: path}, nil)
}

// ask makes a POST that only reads.
func (c *Client) ask(ctx context.Context, path string, body any) ([]byte, error) {
	return c.call(ctx, rest.Request{Method: http.MethodPost, Path: path, Repeatable: true}, body)
}

func (c *Client) write(ctx context.Context, method, path string, body any) ([]byte, error) {
	return c.call(ctx, rest.Request{Method: method, Path: path}, body)
}

// getJSON decodes the reply to a GET.
func getJSON[T any](ctx context.Context, c *Client, path string) (T, error) {
	return getDecoded[T](ctx, c, path, rest.Unmarshal)
}

// decoder is a function like rest.Unmarshal.
type decoder func(reply []byte, into any) error

func getDecoded[T any](ctx context.Context, c *Client, path string, decode decoder) (none T, err error) {
	var reply T
	decoding := &rest.Decoding{Decode: decode, Into: &reply}
	data, err := c.call(ctx, rest.Request{Method: http.MethodGet, Path: path, Decoding: decoding}, nil)
	if err != nil {
		return none, err
	}
	if decoding.Fill(data) != nil {
		return none, oddReply(path, "it is not the expected JSON")
	}
	return reply, nil
}

// getList returns the rows of a list. A reply without the list is an error, never an empty one.
func getList[T any](ctx context.Context, c *Client, path string) ([]T, error) {
	return getDecodedList[T](ctx, c, path, rest.Unmarshal)
}

// getRows is getList for a list that a run reads again and again.
func getRows[T any](ctx context.Context, c *Client, path string, known *rest.Rows[T], decode func(text []byte, row *T) error) ([]*T, error) {
	return getDecodedList[*T](ctx, c, path, func(reply []byte, into any) error { return known.Unmarshal(reply, into, decode) })
}

func getDecodedList[T any](ctx context.Context, c *Client, path string, decode decoder) ([]T, error) {
	reply, err := getDecoded[struct{ Data []T }](ctx, c, path, decode)
	if err == nil && reply.Data == nil {
		err = oddReply(path, "it holds no list")
	}
	return reply.Data, err
}
