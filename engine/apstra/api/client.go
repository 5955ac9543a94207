// Package api is a client for the parts of Apstra's REST API that the driver uses.
// A reply that is cut short or has the wrong shape is an error, never an empty result.
package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/nacconverge/nacconverge/engine/rest"
)

const (
	// Concurrency is how many requests, and how many tasks, the client has under way.
	Concurrency = 4

	retries = 4
	// The Terraform provider allows 10 s, but it never lists a large blueprint's networks in one request.
	defaultTimeoutSeconds = 60
)

// Client is a session with one Apstra server. It logs in when it first needs to, and is safe for concurrent use.
type Client struct {
	http           *rest.Client
	login          *rest.Login
	user, password string

	tasks rest.Rows[Task]

	mu sync.Mutex
	// tokens are those of every session so far, which no error may quote.
	tokens []string
}

// New configures a client from the Terraform provider's variables. It makes no request.
func New(env rest.Env, caFile string, log hclog.Logger) (*Client, error) {
	address := strings.TrimSpace(env("APSTRA_URL"))
	if address == "" {
		return nil, errors.New("APSTRA_URL is not set: give the Apstra server's address, or try the model with --sandbox")
	}
	parsed, err := rest.ParseURL(address)
	if err != nil {
		return nil, fmt.Errorf("cannot use APSTRA_URL: %w", err)
	}
	embedded, _ := parsed.User.Password()
	c := &Client{user: cmp.Or(parsed.User.Username(), env("APSTRA_USER")), password: cmp.Or(embedded, env("APSTRA_PASS"))}
	if c.user == "" || c.password == "" {
		return nil, errors.New("set APSTRA_USER and APSTRA_PASS to log in to Apstra")
	}
	insecure, insecureErr := env.Bool("APSTRA_TLS_VALIDATION_DISABLED")
	timeout, timeoutErr := env.Count("APSTRA_API_TIMEOUT", defaultTimeoutSeconds)
	if err := errors.Join(insecureErr, timeoutErr); err != nil {
		return nil, err
	}
	c.http, err = rest.New(rest.Config{
		URL: address, CAFile: caFile, Insecure: insecure, Retries: retries,
		Timeout: time.Duration(timeout) * time.Second, Concurrency: Concurrency, Log: log,
		Transient: func(reply *rest.Reply) bool { return reply.Status == http.StatusOK && reply.IsHTML() },
	})
	c.login = &rest.Login{Client: c.http, Obtain: c.logIn, Ended: func(reply *rest.Reply) bool { return reply.Status == http.StatusUnauthorized }}
	return c, err
}

// Host is the server's name and port.
func (c *Client) Host() string { return c.http.Host() }

// Login returns the user and password of the session.
func (c *Client) Login() (user, password string) { return c.user, c.password }

// Close ends the session.
func (c *Client) Close(ctx context.Context) (err error) {
	if session := c.login.End(); session != nil {
		_, err = c.http.Do(ctx, rest.Request{Method: http.MethodPost, Path: "/api/aaa/logout", Header: session.Header})
	}
	c.http.Close()
	return err
}

func headers(token string) http.Header {
	header := http.Header{"Accept": {"application/json"}, "Content-Type": {"application/json"}}
	if token != "" {
		header.Set("AuthToken", token)
	}
	return header
}

func (c *Client) logIn(ctx context.Context, _ *rest.Credentials) (*rest.Credentials, error) {
	body, err := rest.Marshal(map[string]string{"username": c.user, "password": c.password})
	if err != nil {
		return nil, err
	}
	reply, err := c.http.Do(ctx, rest.Request{Method: http.MethodPost, Path: "/api/aaa/login", Header: headers(""), Body: body, Repeatable: true})
	if err != nil {
		return nil, err
	}
	// The reply is never quoted, since it may repeat the login.
	var login struct{ Token string }
	switch {
	case reply.Status == http.StatusUnauthorized:
		return nil, &rest.DeniedError{Err: fmt.Errorf("%s refused the login: check APSTRA_USER and APSTRA_PASS", c.Host())}
	case json.Unmarshal(reply.Body, &login) != nil || login.Token == "":
		return nil, fmt.Errorf("%s answered the login with status %d and no token: check APSTRA_URL", c.Host(), reply.Status)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tokens = append(c.tokens, login.Token)
	return &rest.Credentials{Header: headers(login.Token)}, nil
}

// call sends body, if any, and decodes the reply into result, if any, or as the request's own Decoding says.
func (c *Client) call(ctx context.Context, request rest.Request, body, result any) (err error) {
	if body != nil {
		if request.Body, err = rest.Marshal(body); err != nil {
			return err
		}
	}
	if result != nil {
		request.Decoding = &rest.Decoding{Decode: rest.Unmarshal, Into: result}
	}
	reply, err := c.login.Do(ctx, request)
	if err != nil {
		return err
	}
	path, _, _ := strings.Cut(request.Path, "?")
	switch {
	case reply.Status >= http.StatusMultipleChoices:
		var refusal struct{ Errors json.RawMessage }
		_ = json.Unmarshal(reply.Body, &refusal) // without a reason, the status stands alone
		return fmt.Errorf("%s %s: %w", request.Method, path, c.refusal(reply.Status, refusal.Errors))
	case reply.IsHTML():
		return fmt.Errorf("%s %s: %s sent a web page instead of data", request.Method, path, c.Host())
	case request.Decoding == nil || len(reply.Body) == 0 && request.Method != http.MethodGet:
		return nil
	}
	if err := request.Decoding.Fill(reply.Body); err != nil {
		return fmt.Errorf("%s %s: cannot read the reply: %w", request.Method, path, err)
	}
	return nil
}

func (c *Client) get(ctx context.Context, path string, result any) error {
	return c.call(ctx, rest.Request{Method: http.MethodGet, Path: path}, nil, result)
}

// list reads a reply of the form {"items": [...]}.
func list[T any](ctx context.Context, c *Client, path string) ([]T, error) {
	var reply items[T]
	if err := c.get(ctx, path, &reply); err != nil {
		return nil, err
	}
	return reply.whole(path)
}

type items[T any] struct {
	Items []T
	Count int
}

func (l items[T]) whole(path string) ([]T, error) {
	if l.Items == nil || len(l.Items) < l.Count {
		return nil, incomplete(path)
	}
	return l.Items, nil
}

func incomplete(path string) error { return fmt.Errorf("%s: %w", path, ErrIncomplete) }

// ErrIncomplete marks a reply that lacks part of what it should hold.
var ErrIncomplete = errors.New("the reply is incomplete")
